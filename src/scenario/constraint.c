#include "scenario/constraint.h"

#include <assert.h>

static int32_t pattern_reach(const struct pattern_sum *sum)
{
    int32_t reach = 0;
    for (uint32_t p = 0; p < sum->pattern_count; p++) {
        const struct pattern *pattern = &sum->patterns[p];
        struct box box = {0};
        for (uint32_t i = 0; i < pattern->cell_count; i++)
            box = box_union(box, (struct box){pattern->cells[i].x, pattern->cells[i].y, 1, 1});
        reach = MAX(reach, MAX(box.width, box.height) - 1);
        reach = MAX(reach, pattern->cells[pattern->cell_count - 1].z);
    }
    return reach;
}

static bool lie_anywhere(struct area_classes classes)
{
    for (uint32_t i = 0; i < classes.count; i++)
        if (classes.at[i]->in.cells)
            return false;
    return true;
}

static bool area_sum_shifts(const struct area_sum *sum)
{
    return sum->sum.per == PER_MAP && lie_anywhere(sum->of_areas) &&
           !(sum->per_area && sum->per_area->in.cells);
}

struct profile constraint_profile(const struct constraint *constraint)
{
    const bool is_everywhere = !constraint->in.cells;
    const struct group_sum *group = &constraint->group;
    const struct vicinity_sum *near = &constraint->vicinity;
    const struct connectivity *graph = &constraint->connected;
    const struct distance *path = &constraint->distance, *travel = &constraint->travel.distance;
    const struct sight_sum *sight = &constraint->sight;
    const struct quest *quest = &constraint->quest;
    switch (constraint->primitive) {
    case MASK_PINS:
        return (struct profile){0, .is_same_under_shifts = constraint->pins.pin_count == 0};
    case MASK_MATCH:
    case MASK_CONFINE:
        return (struct profile){0, is_everywhere, .of = &constraint->selector};
    case SUM_GROUP:
        return (struct profile){REACH_ANY, is_everywhere && group->per == PER_MAP,
                                .of = &group->of};
    case SUM_VICINITY:
        return (struct profile){near->radius, true, &near->of, &near->to, .obliged = &near->of};
    case SUM_PATTERN:
        return (struct profile){pattern_reach(&constraint->pattern),
                                .is_same_under_shifts = is_everywhere};
    case TABLE_WINDOWS:
        return (struct profile){table_reach(&constraint->table),
                                .is_same_under_shifts = is_everywhere};
    case GRAPH_CONNECTED:
        return (struct profile){REACH_ANY,
                                true,
                                &graph->join,
                                NULL,
                                graph->join.parts ? &graph->join : &graph->walk.through,
                                &graph->walk};
    case GRAPH_DISTANCE:
        return (struct profile){REACH_ANY, true, &path->from, &path->to, &path->from, &path->walk};
    case GRAPH_AREAS:
        return (struct profile){REACH_ANY, !constraint->areas.of->in.cells,
                                .of = &constraint->areas.of->walk.through};
    case SUM_AREAS:
        return (struct profile){REACH_ANY, is_everywhere && area_sum_shifts(&constraint->area_sum),
                                .of = &constraint->area_sum.sum.of};
    case SUM_SIGHT:
        return (struct profile){REACH_ANY,
                                lie_anywhere(sight->of_areas) && lie_anywhere(sight->to_areas),
                                &sight->sum.of, &sight->sum.to, .obliged = &sight->sum.of};
    case GRAPH_TRAVEL:
        return (struct profile){REACH_ANY, true, &travel->from, &travel->to,
                                .obliged = &travel->from};
    case GRAPH_QUEST:
        return (struct profile){REACH_ANY, true, &quest->from, &quest->to, .obliged = &quest->from};
    case PRIMITIVES:
        break;
    }
    assert(false);
    return (struct profile){.reach = REACH_ANY};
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
        return (uint32_t)(map->width * map_depth(map));
    case PER_STOREY:
        return (uint32_t)map_depth(map);
    case PER_DIAGONAL:
        return (uint32_t)(2 * (map->width + map->height - 1));
    case PER_BLOCK:
        return (uint32_t)(blocks(map->width, sum->block_width) *
                          blocks(map_rows(map), sum->block_height) *
                          (map_is_3d(map) ? blocks(map_depth(map), sum->block_depth) : 1));
    default:
        return 1;
    }
}

uint32_t count_groups_of(const struct group_sum *sum, const struct map *map, uint32_t cell,
                         uint32_t groups[2])
{
    const struct point at = map_position(map, cell);
    const int32_t x = at.x, y = at.y;
    switch (sum->per) {
    case PER_ROW:
        groups[0] = (uint32_t)(at.z * map_rows(map) + y);
        return 1;
    case PER_COLUMN:
        groups[0] = (uint32_t)(at.z * map->width + x);
        return 1;
    case PER_STOREY:
        groups[0] = (uint32_t)at.z;
        return 1;
    case PER_DIAGONAL:
        groups[0] = (uint32_t)(x + y);
        groups[1] = (uint32_t)(map->width + map->height - 1 + x + map->height - 1 - y);
        return 2;
    case PER_BLOCK:
        groups[0] = (uint32_t)(y / sum->block_height);
        if (at.z)
            groups[0] +=
                (uint32_t)(at.z / sum->block_depth * blocks(map_rows(map), sum->block_height));
        groups[0] = groups[0] * (uint32_t)blocks(map->width, sum->block_width) +
                    (uint32_t)(x / sum->block_width);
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
