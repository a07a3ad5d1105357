/* The cells that lie near a shape, as runs along the rows. */
#ifndef INLAY_PROVE_GRID_REACH_H
#define INLAY_PROVE_GRID_REACH_H

#include "prove/grid/selection.h"
#include "scenario/vicinity.h"

/* From the top left corner of the shape's box. No two hold one cell, even round a seam. */
struct row_run {
    int32_t x, y, length;
};

struct reach {
    const struct row_run *runs;
    uint32_t run_count;
    struct box box;
    int64_t cells;
};

/* Whether all that is near by `inner` is near by `outer`. */
bool vicinity_within(const struct map *map, struct vicinity inner, struct vicinity outer);

/* The reach of an orientation, or for BLANK of one cell. It lasts as long as the grid. */
struct reach reach_new(struct grid *grid, struct vicinity vicinity, uint32_t orientation);

/*
 * A number for each cell, summed along each row: entry y * (width + 1) + x is the total to the left
 * of cell x, y. It is to be given to free(), or NULL without memory.
 */
uint32_t *sums_of_things(struct grid *grid, struct weighing weighing, bool certain);

/* The total over a reach that is laid at x, y; or `enough` or more, once it comes to that. */
int64_t reach_total(struct grid *grid, const struct reach *reach, const uint32_t *sums, int32_t x,
                    int32_t y, int64_t enough);

#endif
