/* The cells that lie near a shape, as runs along the rows. */
#ifndef INLAY_PROVE_GRID_REACH_H
#define INLAY_PROVE_GRID_REACH_H

#include "prove/grid/selection.h"
#include "scenario/vicinity.h"

/* Offsets from the corner of the shape's box. */
struct row_run {
    int32_t x, y, z, length;
};

struct reach {
    const struct row_run *runs;
    uint32_t run_count;
    struct point least, size; /* of the box round it */
    int64_t cells;
    bool may_lap; /* hold a cell twice, which happens only round the seams of hexagons */
};

/* Cell `i` of a run whose reach is laid at a position, or NO_CELL. */
static inline uint32_t run_cell(const struct map *map, struct point at, const struct row_run *run,
                                int32_t i)
{
    return map_locate(map, position_shifted(map, at, (struct point){run->x + i, run->y, run->z}));
}

/* False for a line of hexagons that may wind round the seams again and again. */
bool has_reach(const struct map *map, struct vicinity vicinity);

/* Whether all that is near by `inner` is near by `outer`. */
bool vicinity_within(const struct map *map, struct vicinity inner, struct vicinity outer);

/* The cells that are at most so many steps away. */
static inline struct vicinity within_steps(const struct map *map, int32_t steps)
{
    return (struct vicinity){map->lattice, METRIC_MANHATTAN, steps, false, 0};
}

/* Whether it reaches no further than the neighbours across a side. */
static inline bool is_beside(const struct map *map, struct vicinity vicinity)
{
    return vicinity_within(map, vicinity, within_steps(map, 1));
}

/* The reach of an orientation, or for BLANK of one cell. It lasts as long as the grid. */
struct reach reach_new(struct grid *grid, struct vicinity vicinity, uint32_t orientation);

/*
 * A number for each cell, summed along each row: entry y * (width + 1) + x is the total to the left
 * of cell x, y. It is to be given to free(), or NULL without memory.
 */
uint32_t *sums_of_things(struct grid *grid, struct weighing weighing, bool certain);

/* The total over a reach that is laid at a position; or `enough` or more, once it comes to that. */
int64_t reach_total(struct grid *grid, const struct reach *reach, const uint32_t *sums,
                    struct point at, int64_t enough);

#endif
