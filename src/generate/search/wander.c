#include "generate/search/wander.h"

#include <stdlib.h>

#include "generate/cost/graph.h"
#include "generate/quests/tuning.h"

enum { ONE = 256 };

const struct way_wishes *wishes_of_ways(const struct search *search, uint64_t walks)
{
    EACH_TRACKER (each, search->draft)
        if ((each->interest & walks) && graph_of(each) && has_wishes(graph_of(each)->walk))
            return &graph_of(each)->walk->wishes;
    return NULL;
}

struct guide_line guide_line_to(const struct search *search, const struct way_wishes *wishes,
                                uint32_t to, uint64_t seed)
{
    const struct map *map = search->board->map;
    struct guide_line line = {wishes, NO_CELL, to, seed};
    for (size_t i = 0; wishes && to != NO_CELL && i < search->cells.count; i++)
        if (i == 0 || cells_apart(map, search->cells.at[i], to) < cells_apart(map, line.from, to))
            line.from = search->cells.at[i];
    return line;
}

/*
 * From -ONE to ONE, and 0 at both ends. It swings from side to side in `lobes` arcs of random
 * height. `at` runs from 0 to `length`.
 */
static int64_t wave(uint64_t seed, int64_t lobes, int64_t at, int64_t length)
{
    const int64_t place = MIN(MAX(at, 0), length) * lobes * ONE / length, part = place % ONE;
    const int64_t height =
        ONE / 3 + (int64_t)(random_hash(seed, (uint64_t)(place / ONE)) % (2 * ONE / 3));
    return ((uint64_t)(place / ONE) + seed) % 2 ? 4 * part * (ONE - part) / ONE * height / ONE
                                                : -4 * part * (ONE - part) / ONE * height / ONE;
}

/*
 * How many cells a cell lies to one side of a curve, seen from above: a few wide bends, with small
 * ones on them.
 */
static int64_t cells_astray(const struct map *map, const struct guide_line *line, uint32_t cell)
{
    const struct point from = map_position(map, line->from), to = map_position(map, line->to),
                       own = map_position(map, cell);
    const int32_t x = from.x, y = from.y, rows = map_rows(map);
    const int64_t dx = offset_along(x, to.x, map->width, map->wrap_x),
                  dy = offset_along(y, to.y, rows, map->wrap_y),
                  px = offset_along(x, own.x, map->width, map->wrap_x),
                  py = offset_along(y, own.y, rows, map->wrap_y);
    const int64_t length = MAX(llabs(dx), llabs(dy)) + MIN(llabs(dx), llabs(dy)) * 3 / 8 + 1;
    const int64_t at = (px * dx + py * dy) / length, end = (dx * dx + dy * dy) / length + 1;
    const int64_t lobes = 2 + (int64_t)(line->seed % 2) + length / WIDE_BEND;
    const int64_t wander = (int64_t)line->wishes->wander * ONE / (int64_t)WEIGHT_ONE;
    const int64_t width = length * 2 * wander / (3 * lobes);
    /* A wide bend whose tip would lie off the map goes to the other side. */
    const int64_t tip = (2 * (MIN(MAX(at, 0), end - 1) * lobes / end) + 1) * end / (2 * lobes);
    const int64_t out = wave(line->seed / 2, lobes, tip, end) * width / ONE / ONE;
    const int64_t tip_x = x + dx * tip / end + dy * out / length;
    const int64_t tip_y = y + dy * tip / end - dx * out / length;
    const bool is_off = (!map->wrap_x && (tip_x < 1 || tip_x > map->width - 2)) ||
                        (!map->wrap_y && (tip_y < 1 || tip_y > rows - 2));
    const int64_t swing =
        wave(line->seed / 2, lobes, at, end) * (is_off ? -width : width) +
        wave(~line->seed, 1 + length / SMALL_BEND, at, end) * SMALL_BEND * wander / 3;
    return llabs((px * dy - py * dx) * ONE / length - swing / ONE) / ONE;
}

uint32_t toll_of_wishes(const struct board *board, const struct guide_line *line, uint32_t cell)
{
    const struct way_wishes *wishes = line->wishes;
    uint32_t toll = 0;
    if (wishes->avoid.parts && board_matches(board, &wishes->avoid, cell))
        toll += AVOIDED_TOLL;
    if (wishes->has_wander && line->from != NO_CELL && line->to != NO_CELL)
        toll += (uint32_t)MIN(cells_astray(board->map, line, cell), FURTHEST_ASTRAY) * ASTRAY_TOLL;
    return toll;
}

uint32_t toll_of_straight(const struct way_wishes *wishes, uint32_t steps)
{
    const uint64_t excess = MIN(steps - MIN(steps, FREE_STRAIGHT), FURTHEST_ASTRAY);
    return wishes->has_wander ? (uint32_t)(excess * STRAIGHT_TOLL * wishes->wander / WEIGHT_ONE)
                              : 0;
}
