#include "scenario/vicinity.h"

struct vicinity vicinity_of(const struct map *map, const struct vicinity_sum *sum)
{
    if (sum->sides && sum->is_strict)
        return (struct vicinity){map->lattice, sum->metric, MAX(sum->radius - 1, 0), false,
                                 sum->sides};
    return (struct vicinity){map->lattice, sum->metric, sum->radius, sum->is_strict, sum->sides};
}

bool vicinity_has(struct vicinity vicinity, int32_t dx, int32_t dy)
{
    const struct lattice *lattice = vicinity.lattice;
    if (!vicinity.sides)
        return lattice->compare(vicinity.metric, (struct point){dx, dy, 0}, vicinity.distance) <
               !vicinity.is_strict;
    const int32_t steps = MAX(MAX(dx, -dx), MAX(dy, -dy));
    for (uint32_t sides = vicinity.sides; sides; sides &= sides - 1) {
        const struct point step = lattice->steps[word_lowest(sides)];
        if (dx == steps * step.x && dy == steps * step.y)
            return steps > 0 && steps <= vicinity.distance;
    }
    return false;
}
