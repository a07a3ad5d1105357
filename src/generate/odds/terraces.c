#include "generate/odds/terraces.h"

#include <string.h>

#include "generate/odds/tuning.h"

void terraces_plan(struct terraces *terraces)
{
    for (uint32_t by = 0; by < terraces->count; by++)
        for (uint32_t from = 0; from < terraces->count; from++)
            for (uint32_t to = 0; to < terraces->count; to++) {
                const uint8_t first = terraces->steps[from][by], second = terraces->steps[by][to];
                uint8_t *steps = &terraces->steps[from][to];
                if (from != to && first && second && (!*steps || first + second < *steps)) {
                    *steps = (uint8_t)(first + second);
                    terraces->has_cliffs = true;
                }
            }
}

/* What a cell of one terrain becomes beside another. */
static uint8_t give_way(const struct terraces *terraces, uint8_t base, uint8_t own, uint8_t other)
{
    if (own == NO_TERRAIN || other == NO_TERRAIN || terraces->steps[other][own] <= 1)
        return own;
    const uint8_t *heights = terraces->steps[base];
    if (heights[own] < heights[other] || (heights[own] == heights[other] && own < other))
        return own;
    uint8_t between = 0;
    while (terraces->steps[other][between] != 1 ||
           terraces->steps[between][own] + 1 != terraces->steps[other][own])
        between++;
    return between;
}

/* The most offsets within a reach of 1 in 3D, or of 2 on hexagons. */
enum { MOST_NEAR = 27 };

static uint32_t list_near(const struct map *map, int32_t reach, struct point near[MOST_NEAR])
{
    uint32_t count = 0;
    for (struct point by = {.z = -map_is_3d(map)}; by.z <= map_is_3d(map); by.z++)
        for (by.y = -reach; by.y <= reach; by.y++)
            for (by.x = -reach; by.x <= reach; by.x++)
                if (map->lattice->compare(METRIC_CHEBYSHEV, by, reach) <= 0)
                    near[count++] = by;
    return count;
}

static void level_cliffs(struct board *board, const struct terraces *terraces, uint8_t base,
                         uint8_t *wishes)
{
    const struct map *map = board->map;
    struct point offsets[MOST_NEAR];
    const uint32_t count = list_near(map, terraces->reach, offsets);
    bool again = terraces->has_cliffs;
    for (uint32_t pass = 0; again && pass < MOST_TERRACE_PASSES; pass++) {
        again = false;
        uint8_t *own = wishes;
        for (int32_t y = 0; y < map->height && (y % 16 || board_goes_on(board)); y++)
            for (struct point at = {0, y % map_rows(map), y / map_rows(map)}; at.x < map->width;
                 at.x++, own++)
                for (uint32_t i = 0; i < count; i++) {
                    const uint32_t near = map_locate(map, position_shifted(map, at, offsets[i]));
                    const uint8_t before = *own;
                    *own =
                        near == NO_CELL ? before : give_way(terraces, base, before, wishes[near]);
                    again |= *own != before;
                }
    }
}

/* Of the terrains in the set `open` that may stand in some gaps, the nearest, then the heaviest. */
static uint8_t stand_in(const struct terraces *terraces, uint8_t own, uint64_t open, uint32_t gaps)
{
    const uint8_t *steps = terraces->steps[own];
    uint8_t best = own;
    for (; open; open &= open - 1) {
        const uint8_t other = (uint8_t)word_lowest(open);
        const struct terrace_tile *terrain = &terraces->terrains[other];
        if (steps[other] && !(terrain->shunning & gaps) &&
            (best == own || steps[other] < steps[best] ||
             (steps[other] == steps[best] && terrain->weight > terraces->terrains[best].weight)))
            best = other;
    }
    return best;
}

static uint8_t lowest_of(const uint8_t *heights, uint64_t set)
{
    uint8_t lowest = (uint8_t)word_lowest(set);
    for (; set; set &= set - 1)
        if (heights[word_lowest(set)] < heights[lowest])
            lowest = (uint8_t)word_lowest(set);
    return lowest;
}

/* From the base upward, each terrain is settled and then clears its gaps of those still open. */
static void clear_gaps(struct board *board, const struct terraces *terraces, uint8_t base,
                       uint8_t *wishes)
{
    const struct gaps *gaps = &terraces->gaps;
    memset(gaps->cells, 0, board->cells * sizeof *gaps->cells);
    for (uint64_t open = UINT64_MAX >> (64 - terraces->count); open;) {
        const uint8_t settled = lowest_of(terraces->steps[base], open);
        const uint32_t round = terraces->terrains[settled].round;
        open &= ~(UINT64_C(1) << settled);
        if (!round || !board_goes_on(board))
            continue;
        gaps_mark(board, gaps, round, wishes, settled);
        for (uint32_t cell = 0; cell < board->cells; cell++)
            if (wishes[cell] != NO_TERRAIN && (open >> wishes[cell] & 1) &&
                (terraces->terrains[wishes[cell]].shunning & gaps->cells[cell]))
                wishes[cell] = stand_in(terraces, wishes[cell], open, gaps->cells[cell]);
    }
}

void terraces_build(struct board *board, const struct terraces *terraces, uint8_t base,
                    uint8_t *wishes)
{
    level_cliffs(board, terraces, base, wishes);
    if (terraces->gaps.count)
        clear_gaps(board, terraces, base, wishes);
}
