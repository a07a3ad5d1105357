/* Which rows of a layer are turned or mirrored forms of each other. */
#ifndef INLAY_GENERATE_ORBITS_H
#define INLAY_GENERATE_ORBITS_H

#include "generate/odds/odds.h"

/*
 * For each row of the stencil, the first row of its orbit. The faces of a part with several
 * orientations are one orbit. So are rows that change places when the whole tile set, with its
 * weights, is the same in another pose. In the board's arena; NULL when memory runs out.
 */
const uint32_t *orbits_find(const struct odds *odds, const struct layer *layer);

#endif
