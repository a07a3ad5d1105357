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

/* Whether a cell that is `dx` and `dy` from another is near it. Seams are the caller's business. */
bool vicinity_has(struct vicinity vicinity, int32_t dx, int32_t dy);

#endif
