/* The quickest fill: line by line, for tile sets in which one line seldom dooms the next. */
#ifndef INLAY_GENERATE_SWEEP_H
#define INLAY_GENERATE_SWEEP_H

#include "generate/fill/block.h"

/*
 * Fills as much of an open layer as it can, which may be nothing. It leaves the last line, and a
 * margin before each seam or border that has to be met. There is a frame for each thread.
 */
void sweep_layer(struct odds *odds, const struct layer *layer, struct frame *frames,
                 uint32_t threads, uint64_t seed);

#endif
