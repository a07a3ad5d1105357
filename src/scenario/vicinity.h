/* Which cells are close to a cell. */
#ifndef INLAY_SCENARIO_VICINITY_H
#define INLAY_SCENARIO_VICINITY_H

#include "scenario/constraint.h"

struct vicinity {
    const struct lattice *lattice;
    enum metric metric;
    int32_t distance;
    bool is_strict; /* less than `distance` away, and not just at most that. Never with `sides` */
    uint32_t sides; /* as in struct vicinity_sum */
};

struct vicinity vicinity_of(const struct map *map, const struct vicinity_sum *sum);

/* Whether a cell at that offset within a storey is near. Seams are the caller's business. */
bool vicinity_has(struct vicinity vicinity, int32_t dx, int32_t dy);

/* The same with storeys, for a vicinity that has no `sides`. */
bool vicinity_reaches(struct vicinity vicinity, struct point offset);

/* Whether one cell is near another, in any way round the seams. */
bool cell_is_near(const struct map *map, struct vicinity vicinity, uint32_t from, uint32_t to);

/* False ends the visit. */
typedef bool cell_visitor(void *data, uint32_t cell);

/*
 * Visits the cells near one, on any lattice; round a seam, some more than once. False if that was
 * ended. Flat squares have quicker ways, row by row.
 */
bool vicinity_visit(const struct map *map, struct vicinity vicinity, uint32_t cell,
                    cell_visitor *visit, void *data);

#endif
