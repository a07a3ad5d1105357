#include "scenario/constraint.h"

#include <assert.h>

static struct profile profile_pins(const struct constraint *constraint)
{
    return (struct profile){0, .is_same_under_shifts = constraint->pins.pin_count == 0};
}

static struct profile profile_mask(const struct constraint *constraint)
{
    return (struct profile){0, !constraint->in.cells, .of = &constraint->selector};
}

static struct profile profile_group(const struct constraint *constraint)
{
    const struct group_sum *sum = &constraint->group;
    return (struct profile){REACH_ANY, !constraint->in.cells && sum->per == PER_MAP,
                            .of = &sum->of};
}

static struct profile profile_vicinity(const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    return (struct profile){sum->radius, true, &sum->of, &sum->to, .obliged = &sum->of};
}

static struct profile profile_pattern(const struct constraint *constraint)
{
    int32_t reach = 0;
    for (uint32_t p = 0; p < constraint->pattern.pattern_count; p++) {
        const struct pattern *pattern = &constraint->pattern.patterns[p];
        struct box box = {0};
        for (uint32_t i = 0; i < pattern->cell_count; i++)
            box = box_union(box, (struct box){pattern->cells[i].x, pattern->cells[i].y, 1, 1});
        reach = MAX(reach, MAX(box.width, box.height) - 1);
    }
    return (struct profile){reach, .is_same_under_shifts = !constraint->in.cells};
}

static struct profile profile_connected(const struct constraint *constraint)
{
    const struct connectivity *graph = &constraint->connected;
    const struct selector *joined = graph->join.parts ? &graph->join : &graph->walk.through;
    return (struct profile){REACH_ANY, true, &graph->join, NULL, joined, &graph->walk};
}

static struct profile profile_distance(const struct constraint *constraint)
{
    const struct distance *graph = &constraint->distance;
    return (struct profile){REACH_ANY, true, &graph->from, &graph->to, &graph->from, &graph->walk};
}

struct profile constraint_profile(const struct constraint *constraint)
{
    static struct profile (*const PROFILES[])(const struct constraint *) = {
        [MASK_PINS] = profile_pins,
        [MASK_MATCH] = profile_mask,
        [MASK_CONFINE] = profile_mask,
        [SUM_GROUP] = profile_group,
        [SUM_VICINITY] = profile_vicinity,
        [SUM_PATTERN] = profile_pattern,
        [GRAPH_CONNECTED] = profile_connected,
        [GRAPH_DISTANCE] = profile_distance};
    static_assert(COUNT_OF(PROFILES) == PRIMITIVES, "each primitive has a profile");
    return PROFILES[constraint->primitive](constraint);
}

static int32_t blocks(int32_t cells, int32_t block)
{
    return (cells - 1) / block + 1;
}

uint32_t count_group_total(const struct group_sum *sum, const struct map *map)
{
    switch (sum->per) {
    case PER_ROW:
        return (uint32_t)map->height;
    case PER_COLUMN:
        return (uint32_t)map->width;
    case PER_DIAGONAL:
        return (uint32_t)(2 * (map->width + map->height - 1));
    case PER_BLOCK:
        return (uint32_t)(blocks(map->width, sum->block_width) *
                          blocks(map->height, sum->block_height));
    default:
        return 1;
    }
}

uint32_t count_groups_of(const struct group_sum *sum, const struct map *map, uint32_t cell,
                         uint32_t groups[2])
{
    const int32_t x = map_x(map, cell), y = map_y(map, cell);
    switch (sum->per) {
    case PER_ROW:
        groups[0] = (uint32_t)y;
        return 1;
    case PER_COLUMN:
        groups[0] = (uint32_t)x;
        return 1;
    case PER_DIAGONAL:
        groups[0] = (uint32_t)(x + y);
        groups[1] = (uint32_t)(map->width + map->height - 1 + x + map->height - 1 - y);
        return 2;
    case PER_BLOCK:
        groups[0] = (uint32_t)(y / sum->block_height * blocks(map->width, sum->block_width) +
                               x / sum->block_width);
        return 1;
    default:
        groups[0] = 0;
        return 1;
    }
}

struct range count_bounds(const struct group_sum *sum, uint32_t cells)
{
    if (!sum->is_share)
        return sum->is;
    if (sum->is_nearest) {
        const int64_t nearest = (sum->is.low * cells + SHARE_WHOLE / 2) / SHARE_WHOLE;
        return (struct range){nearest, nearest};
    }
    const int64_t low = (sum->is.low * cells + SHARE_WHOLE - 1) / SHARE_WHOLE;
    if (sum->is.high == RANGE_OPEN)
        return (struct range){low, RANGE_OPEN};
    return (struct range){low, sum->is.high * cells / SHARE_WHOLE};
}
