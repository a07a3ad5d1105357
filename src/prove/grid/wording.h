/* Phrases for the reason of a conflict. Like grid_text(), each is empty unless explaining. */
#ifndef INLAY_PROVE_GRID_WORDING_H
#define INLAY_PROVE_GRID_WORDING_H

#include "prove/grid/reach.h"

/* "3,4" */
const char *cell_text(struct grid *grid, uint32_t cell);

/* "sea, beach or plain", and likewise the labels that the faces show on a side. */
const char *faces_text(struct grid *grid, faceset faces);
const char *labels_text(struct grid *grid, faceset faces, enum side side);

/* " on floor", with its space, if the first of the faces has an `on`. */
const char *footing_text(struct grid *grid, faceset faces);

/* " in row 3", with its space; empty for the whole map. */
const char *group_text(struct grid *grid, const struct group_sum *sum, const struct area *in,
                       uint32_t group);

/* "within 3" */
const char *vicinity_text(struct grid *grid, struct vicinity vicinity);

#endif
