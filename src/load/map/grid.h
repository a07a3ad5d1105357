/* The keys of [map] that choose its grid, and what a rule file cannot use there. */
#ifndef INLAY_LOAD_MAP_GRID_H
#define INLAY_LOAD_MAP_GRID_H

#include "load/sections.h"

/* Sets the lattice, once the map has its size and its seams. */
void load_grid(struct loader *loader, const struct section *section);

/* Reports each section and key that scenario/support.c lists for the map's grid. */
void refuse_unsupported(struct loader *loader);

#endif
