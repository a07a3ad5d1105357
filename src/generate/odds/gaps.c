#include "generate/odds/gaps.h"

#include "generate/odds/tuning.h"

static void add_both_ways(const struct scenario *scenario, struct gaps *gaps, struct gap gap)
{
    if (gap.distance < 2 || gaps->count == MAX_GAPS ||
        !(selector_layers(scenario, gap.round, SELECTOR_CHOSEN) &
          selector_layers(scenario, gap.shunned, SELECTOR_CHOSEN) & 1))
        return;
    gap.distance = MIN(gap.distance, WIDEST_GAP);
    gaps->list[gaps->count++] = gap;
    gaps->list[gaps->count++] = (struct gap){gap.shunned, gap.round, gap.metric, gap.distance};
}

/* Two neighbours that are forbidden in all turns are a spacing of 2. */
static void add_forbid(const struct scenario *scenario, struct gaps *gaps,
                       const struct constraint *forbid)
{
    const struct pattern *pattern = forbid->pattern.patterns;
    if (forbid->in.cells || forbid->pattern.pattern_count < scenario->map.lattice->turn_count ||
        pattern->cell_count != 2)
        return;
    const struct pattern_cell *a = &pattern->cells[0], *b = &pattern->cells[1];
    const struct point offset = {a->x - b->x, a->y - b->y, 0};
    if (a->z == b->z && scenario->map.lattice->compare(METRIC_CHEBYSHEV, offset, 1) == 0)
        add_both_ways(scenario, gaps,
                      (struct gap){a->selector, b->selector,
                                   offset.x && offset.y ? METRIC_CHEBYSHEV : METRIC_MANHATTAN, 2});
}

void gaps_list(const struct scenario *scenario, struct gaps *gaps)
{
    EACH_CONSTRAINT (each, scenario)
        if (each->primitive == SUM_PATTERN)
            add_forbid(scenario, gaps, each);
        else if (keeps_distance(each))
            add_both_ways(scenario, gaps,
                          (struct gap){&each->vicinity.of, &each->vicinity.to,
                                       each->vicinity.metric, each->vicinity.radius});
}

uint32_t gaps_shunning(const struct gaps *gaps, const struct face *face)
{
    uint32_t set = 0;
    for (uint32_t i = 0; i < gaps->count; i++)
        set |= (uint32_t)selector_covers(gaps->list[i].shunned, face) << i;
    return set;
}

/* A tile that is kept apart from itself is only dotted over its patch, and needs no gap. */
uint32_t gaps_round(const struct gaps *gaps, const struct face *face)
{
    uint32_t set = 0;
    for (uint32_t i = 0; i < gaps->count; i++)
        set |= (uint32_t)selector_covers(gaps->list[i].round, face) << i;
    return set & ~gaps_shunning(gaps, face);
}

static bool is_on_rim(const struct map *map, const uint8_t *wishes, uint32_t cell)
{
    EACH_SIDE (side, map) {
        const uint32_t near = map_neighbour(map, cell, side);
        if (near != NO_CELL && wishes[near] != wishes[cell])
            return true;
    }
    return false;
}

static void mark_round(struct board *board, const struct gaps *gaps, uint32_t number, uint32_t cell)
{
    const struct gap *gap = &gaps->list[number];
    const struct map *map = board->map;
    const struct point at = map_position(map, cell);
    const int32_t reach = gap->distance - 1, top = MIN(reach, map_depth(map) - 1 - at.z);
    for (struct point by = {.z = -MIN(reach, at.z)}; by.z <= top; by.z++) {
        for (by.y = -reach; by.y <= reach; by.y++)
            for (by.x = -reach; by.x <= reach; by.x++) {
                const uint32_t near = map_locate(map, position_shifted(map, at, by));
                if (near != NO_CELL && map->lattice->compare(gap->metric, by, gap->distance) < 0)
                    gaps->cells[near] |= 1U << number;
            }
        board_spend(board, (uint64_t)gap->distance * (uint64_t)gap->distance / 32);
    }
}

void gaps_mark(struct board *board, const struct gaps *gaps, uint32_t set, const uint8_t *wishes,
               uint8_t terrain)
{
    for (uint32_t cell = 0; cell < board->cells && board_polls(board, cell); cell++) {
        if (wishes[cell] != terrain)
            continue;
        gaps->cells[cell] |= set;
        for (uint32_t left = is_on_rim(board->map, wishes, cell) ? set : 0;
             left && board_spend(board, 0); left &= left - 1)
            mark_round(board, gaps, word_lowest(left), cell);
    }
}
