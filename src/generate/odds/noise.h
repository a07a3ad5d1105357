/* Value noise, in integers: smooth, seamless where the map wraps, and as symmetric as the map. */
#ifndef INLAY_GENERATE_NOISE_H
#define INLAY_GENERATE_NOISE_H

#include "generate/board/board.h"

/* Adds between -height and height to the cells of `field` in a box, in patches `size` wide. */
void noise_add(struct board *board, uint64_t seed, int32_t size, int32_t height, struct box box,
               int32_t *field);

#endif
