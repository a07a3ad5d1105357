/* Upper bounds on how many things fit into some cells when no two may be near each other. */
#ifndef INLAY_PROVE_GRID_PACKING_H
#define INLAY_PROVE_GRID_PACKING_H

#include "prove/grid/reach.h"

/*
 * Cells by their offsets. Seams only bring cells closer, so each bound holds on a wrapped map too.
 */
struct cell_patch {
    bool *cells;
    int32_t width, height; /* the latter counts the rows of all storeys */
    int32_t rows;          /* of one storey */
};

/* An empty patch, whose cells are to be given to free(). Without memory it has no rows. */
struct cell_patch patch_new(struct grid *grid, int32_t width, int32_t height);
struct cell_patch patch_of_size(struct grid *grid, struct point size);
bool *patch_cell(const struct cell_patch *patch, int32_t x, int32_t y);
bool *patch_at(const struct cell_patch *patch, struct point at);

/* An empty one with room for the map, and the place in it of a cell of the map. */
struct cell_patch patch_of_map(struct grid *grid);
bool *patch_place(const struct cell_patch *patch, const struct map *map, uint32_t cell);

/*
 * The cells that one fixed block sweeps when it is moved over the patch. Two things that are not
 * near each other sweep no cell in common.
 */
int64_t swept_area(struct grid *grid, const struct cell_patch *patch, struct vicinity vicinity);

/* The same for the cells of an orientation, or for BLANK of one cell. It is never 0. */
int64_t footprint(struct grid *grid, uint32_t orientation, struct vicinity vicinity);

struct packing {
    int64_t blocks; /* into which the patch divides, each with its cells all near each other */
    int64_t most;   /* as many, or fewer where its box or trying all ways shows that */
};

/* It empties the patch. */
struct packing most_apart(struct grid *grid, const struct cell_patch *patch,
                          struct vicinity vicinity);

#endif
