/*
 * Where noise draws the terrain, a sea could cut the world in two. So the ground that the ways of a
 * [connect] need is favoured along a winding line from the middle of each chunk to that of the
 * next.
 */
#include <stdlib.h>

#include "base/random.h"
#include "chunk/tuning.h"
#include "chunk/world.h"
#include "generate/odds/logarithm.h"

struct place {
    int64_t x, y;
};

struct tracer {
    const struct map *map;
    uint8_t *mask;
    uint64_t seed;
    int32_t radius;
};

/* From -most to most, by a place and a purpose alone. */
static int64_t stray(const struct tracer *tracer, struct place at, uint64_t purpose, int64_t most)
{
    const uint64_t key =
        random_hash(random_hash(tracer->seed + purpose, (uint64_t)at.x), (uint64_t)at.y);
    return (int64_t)(key % (uint64_t)(2 * most + 1)) - most;
}

static struct place hub_of(const struct tracer *tracer, const struct map *home, int64_t x,
                           int64_t y)
{
    const struct place middle = {x * home->width + home->width / 2,
                                 y * home->height + home->height / 2};
    return (struct place){middle.x + stray(tracer, middle, 0, home->width / 3),
                          middle.y + stray(tracer, middle, 1, home->height / 3)};
}

/* The factor falls off with the square of the distance, so the pass is widest where it is easiest.
 */
static void mark(const struct tracer *tracer, struct place at)
{
    const struct map *map = tracer->map;
    const int32_t radius = tracer->radius, most = radius * radius;
    const int32_t x = (int32_t)(at.x - map->left), y = (int32_t)(at.y - map->top);
    for (int32_t row = MAX(y - radius, 0); row <= MIN(y + radius, map->height - 1); row++)
        for (int32_t column = MAX(x - radius, 0); column <= MIN(x + radius, map->width - 1);
             column++) {
            const int32_t left = MAX(most - (row - y) * (row - y) - (column - x) * (column - x), 0);
            uint8_t *own = &tracer->mask[map_cell(map, column, row)];
            *own = (uint8_t)MAX(*own, MASK_WHITE * left * left / most / most);
        }
}

/* Midpoint displacement. */
static void trace(const struct tracer *tracer, struct place from, struct place to)
{
    const struct map *map = tracer->map;
    const int64_t length = MAX(llabs(to.x - from.x), llabs(to.y - from.y));
    const int64_t reach = 2 * length + tracer->radius;
    if (from.x + reach < map->left || from.x - reach > map->left + map->width ||
        from.y + reach < map->top || from.y - reach > map->top + map->height)
        return;
    if (length < 2) {
        mark(tracer, from);
        return;
    }
    const struct place half = {from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2};
    const struct place bent = {half.x + stray(tracer, half, 2, length / 4),
                               half.y + stray(tracer, half, 3, length / 4)};
    trace(tracer, from, bent);
    trace(tracer, bent, to);
}

const uint8_t *mask_of_passes(const struct scenario *home, const struct map *map,
                              struct arena *arena)
{
    const struct map *chunk = &home->map;
    const struct tracer tracer = {map, ARENA_NEW(arena, uint8_t, map_cells(map)), home->seed,
                                  MIN(PASS_RADIUS, MIN(chunk->width, chunk->height) / 4)};
    const int64_t right = period_of(map->left + map->width, chunk->width) + 1;
    const int64_t bottom = period_of(map->top + map->height, chunk->height) + 1;
    for (int64_t y = period_of(map->top, chunk->height) - 1; tracer.mask && y <= bottom; y++)
        for (int64_t x = period_of(map->left, chunk->width) - 1; x <= right; x++) {
            trace(&tracer, hub_of(&tracer, chunk, x, y), hub_of(&tracer, chunk, x + 1, y));
            trace(&tracer, hub_of(&tracer, chunk, x, y), hub_of(&tracer, chunk, x, y + 1));
        }
    return tracer.mask;
}

/* What the heaviest way stands on; or the ways themselves, if they are a terrain. Else NULL. */
static const struct selector *ground_of(const struct scenario *home, const struct walk *walk)
{
    const struct part *best = NULL;
    for (const struct part *part = home->parts + 1; part < home->parts + home->part_count; part++) {
        if (part->is_piece || !selector_has(&walk->through, (uint32_t)(part - home->parts)))
            continue;
        if (part->layer == 0)
            return walk->via ? NULL : &walk->through;
        best = !best || part->weight > best->weight ? part : best;
    }
    return best && best->on.parts ? &best->on : NULL;
}

bool find_passes(const struct scenario *home, struct steering *passes)
{
    int64_t height = 0;
    for (const struct steering *at = home->steerings; at < home->steerings + home->steering_count;
         at++)
        height += at->noise && at->times ? abs(log_of_factor(at->times)) : 0;
    EACH_CONSTRAINT (each, home) {
        const struct selector *ground =
            each->primitive == GRAPH_CONNECTED ? ground_of(home, &each->connected.walk) : NULL;
        if (ground && height) {
            *passes = (struct steering){*ground, .times = log_scale(WEIGHT_ONE, height + LOG_TWO)};
            return true;
        }
    }
    return false;
}
