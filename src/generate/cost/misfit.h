/* Tracks what a face owes its cell and its neighbours. A key is layer * cells + cell. */
#ifndef INLAY_GENERATE_MISFIT_H
#define INLAY_GENERATE_MISFIT_H

#include "generate/cost/draft.h"

/* A bit for each side on which a face in a cell would not fit. */
uint32_t misfit_sides(const struct board *board, const struct layer *layer, uint32_t cell,
                      uint32_t face);

/* Whether the image of a cell shows an image of its face. */
bool fits_image(const struct board *board, const struct layer *layer, uint32_t cell);

#endif
