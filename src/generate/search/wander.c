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

/* The shorter way, round a seam too. */
static int64_t offset_along(int32_t from, int32_t to, int32_t size, bool wraps)
{
    return wraps ? modulo(to - from + size / 2, size) - size / 2 : to - from;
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

/* How many cells a cell lies to one side of a curve: a few wide bends, with small ones on them. */
static int64_t cells_astray(const struct map *map, const struct bearing_line *line, uint32_t cell)
{
    const int32_t x = map_x(map, line->from), y = map_y(map, line->from);
    const int64_t dx = offset_along(x, map_x(map, line->to), map->width, map->wrap_x),
                  dy = offset_along(y, map_y(map, line->to), map->height, map->wrap_y),
                  px = offset_along(x, map_x(map, cell), map->width, map->wrap_x),
                  py = offset_along(y, map_y(map, cell), map->height, map->wrap_y);
    const int64_t length = MAX(llabs(dx), llabs(dy)) + MIN(llabs(dx), llabs(dy)) * 3 / 8 + 1;
    const int64_t at = (px * dx + py * dy) / length, end = (dx * dx + dy * dy) / length + 1;
    const int64_t lobes = 2 + (int64_t)(line->seed % 2) + length / WIDE_BEND;
    const int64_t swing = wave(line->seed / 2, lobes, at, end) * length * 2 / (3 * lobes) +
                          wave(~line->seed, 1 + length / SMALL_BEND, at, end) * SMALL_BEND / 3;
    return llabs((px * dy - py * dx) * ONE / length -
                 swing * line->wishes->wander / (int64_t)WEIGHT_ONE) /
           ONE;
}

uint32_t toll_of_wishes(const struct board *board, const struct bearing_line *line, uint32_t cell)
{
    const struct way_wishes *wishes = line->wishes;
    uint32_t toll = 0;
    if (wishes->avoid.parts && board_matches(board, &wishes->avoid, cell))
        toll += AVOIDED_TOLL;
    if (wishes->has_wander && line->from != NO_CELL && line->to != NO_CELL)
        toll += (uint32_t)MIN(cells_astray(board->map, line, cell), FURTHEST_ASTRAY) * ASTRAY_TOLL;
    return toll;
}
