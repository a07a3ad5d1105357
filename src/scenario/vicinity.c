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

bool vicinity_reaches(struct vicinity vicinity, struct point offset)
{
    return vicinity.lattice->compare(vicinity.metric, offset, vicinity.distance) <
           !vicinity.is_strict;
}

static bool visit_lines(const struct map *map, struct vicinity vicinity, uint32_t cell,
                        cell_visitor *visit, void *data)
{
    const int32_t most = MIN(vicinity.distance, map_longest_line(map));
    for (uint32_t sides = vicinity.sides; sides; sides &= sides - 1)
        for (int32_t steps = 1; steps <= most; steps++) {
            const uint32_t other = map_step(map, cell, (enum side)word_lowest(sides), steps);
            if (other != NO_CELL && !visit(data, other))
                return false;
        }
    return true;
}

static bool is_another(void *data, uint32_t cell)
{
    return cell != *(const uint32_t *)data;
}

bool cell_is_near(const struct map *map, struct vicinity vicinity, uint32_t from, uint32_t to)
{
    if (vicinity.sides)
        return !visit_lines(map, vicinity, from, is_another, &to);
    struct point offsets[MAX_READINGS];
    for (uint32_t i = map_offsets_between(map, from, to, offsets); i-- > 0;)
        if (vicinity_reaches(vicinity, offsets[i]))
            return true;
    return false;
}

/* The columns, rows or storeys within reach of one. Round a seam it goes half way each way. */
static struct range lines_round(int32_t at, int32_t reach, int32_t size, bool wraps)
{
    return (struct range){at - MIN(reach, wraps ? size / 2 : at),
                          at + MIN(reach, wraps ? size / 2 : size - 1 - at)};
}

/* No step goes further than one column, row or storey. */
bool vicinity_visit(const struct map *map, struct vicinity vicinity, uint32_t cell,
                    cell_visitor *visit, void *data)
{
    if (vicinity.sides)
        return visit_lines(map, vicinity, cell, visit, data);
    const struct point middle = map_position(map, cell), start = position_as_offset(map, middle);
    const struct range xs = lines_round(middle.x, vicinity.distance, map->width, map->wrap_x);
    const struct range ys = lines_round(middle.y, vicinity.distance, map_rows(map), map->wrap_y);
    const struct range zs = lines_round(middle.z, vicinity.distance, map_depth(map), false);
    for (struct point at = {.z = (int32_t)zs.low}; at.z <= zs.high; at.z++)
        for (at.y = (int32_t)ys.low; at.y <= ys.high; at.y++)
            for (at.x = (int32_t)xs.low; at.x <= xs.high; at.x++) {
                const uint32_t other = map_locate(map, at);
                if (other != NO_CELL &&
                    vicinity_reaches(vicinity, point_minus(position_as_offset(map, at), start)) &&
                    !visit(data, other))
                    return false;
            }
    return true;
}
