/*
 * Makes noise come out in patches. A factor on one tile alone gives speckle, since that tile is
 * live only where its neighbours agree already. So each cell of the lowest layer wishes for the
 * heaviest tile there that fits itself, and a row loses weight for each corner or edge in which it
 * differs from the wishes.
 */
#ifndef INLAY_GENERATE_WISHES_H
#define INLAY_GENERATE_WISHES_H

#include "generate/odds/odds.h"

/* Sets `odds->wishes`, unless no noise bears on a tile that fits itself. */
bool wishes_start(struct odds *odds);

/* After a fill: whether a dense count is so far out that new wishes were made for another fill. */
bool wishes_correct(struct odds *odds);

void wishes_weigh(const struct odds *odds, uint32_t cell, const uint64_t *rows, uint32_t words,
                  uint64_t *weights);

#endif
