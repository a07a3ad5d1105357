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

/* Each choice has its own numbers. */
enum purpose { HUB_X, HUB_Y, BEND_X, BEND_Y, CROSSING, SLANT, PAIRING };

struct tracer {
    const struct map *map;
    uint8_t *mask;
    uint64_t seed;
    int32_t radius;
};

/* From -most to most, by a place and a purpose alone. */
static int64_t stray(const struct tracer *tracer, struct place at, enum purpose purpose,
                     int64_t most)
{
    const uint64_t key =
        random_hash(random_hash(tracer->seed + purpose, (uint64_t)at.x), (uint64_t)at.y);
    return (int64_t)(key % (uint64_t)(2 * most + 1)) - most;
}

/* A chunk has two hubs, each for two of its sides, so that its passes meet in threes. */
static struct place hub_of(const struct tracer *tracer, const struct map *home, int64_t x,
                           int64_t y, enum side side)
{
    const struct place middle = {x * home->width + home->width / 2,
                                 y * map_rows(home) + map_rows(home) / 2};
    const bool north_is_with_west = stray(tracer, middle, PAIRING, INT32_MAX) < 0;
    const bool is_upper = side == NORTH || side == (north_is_with_west ? WEST : EAST);
    const int64_t across = is_upper == north_is_with_west ? -1 : 1, down = is_upper ? -1 : 1;
    const struct place quarter = {middle.x + across * home->width / 6,
                                  middle.y + down * map_rows(home) / 6};
    return (struct place){quarter.x + stray(tracer, quarter, HUB_X, home->width / 5),
                          quarter.y + stray(tracer, quarter, HUB_Y, map_rows(home) / 5)};
}

/* The factor falls off with the square of the distance, so the pass is widest where it is easiest.
 */
static void mark(const struct tracer *tracer, struct place at)
{
    const struct map *map = tracer->map;
    const int32_t radius = tracer->radius, most = radius * radius;
    const int32_t x = (int32_t)(at.x - map->left), y = (int32_t)(at.y - map->top);
    for (int32_t row = MAX(y - radius, 0); row <= MIN(y + radius, map_rows(map) - 1); row++)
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
        from.y + reach < map->top || from.y - reach > map->top + map_rows(map))
        return;
    if (length < 2) {
        mark(tracer, from);
        return;
    }
    const struct place half = {from.x + (to.x - from.x) / 2, from.y + (to.y - from.y) / 2};
    const struct place bent = {half.x + stray(tracer, half, BEND_X, length / 4),
                               half.y + stray(tracer, half, BEND_Y, length / 4)};
    trace(tracer, from, bent);
    trace(tracer, bent, to);
}

/* From the hub of a chunk to that of the next. It crosses their seam within the strip. */
static void trace_pass(const struct tracer *tracer, const struct world *world, struct block next)
{
    const struct map *home = &world->home->map;
    const struct extent strip = block_extent(world, next);
    const bool is_north = next.kind == BLOCK_NORTH;
    const int32_t length = is_north ? strip.width : strip.height;
    const int32_t leeway = MAX(length / 2 - OPENING_RADIUS - 1, 0);
    const struct place key = {strip.x, strip.y};
    const int64_t along = length / 2 + stray(tracer, key, CROSSING, leeway);
    const int64_t slant = stray(tracer, key, SLANT, leeway - llabs(along - length / 2));
    const struct place in = {strip.x + (is_north ? along - slant : 0),
                             strip.y + (is_north ? 0 : along - slant)};
    const struct place out = {strip.x + (is_north ? along + slant : strip.width),
                              strip.y + (is_north ? strip.height : along + slant)};
    trace(tracer,
          hub_of(tracer, home, next.x - !is_north, next.y - is_north, is_north ? SOUTH : EAST), in);
    trace(tracer, in, out);
    trace(tracer, out, hub_of(tracer, home, next.x, next.y, is_north ? NORTH : WEST));
}

const uint8_t *mask_of_passes(const struct world *world, const struct map *map, struct arena *arena)
{
    const struct scenario *home = world->home;
    const struct map *chunk = &home->map;
    const struct tracer tracer = {map, ARENA_NEW(arena, uint8_t, map_cells(map)), home->seed,
                                  MIN(PASS_RADIUS, MIN(chunk->width, map_rows(chunk)) / 4)};
    const int64_t right = period_of(map->left + map->width, chunk->width) + 1;
    const int64_t bottom = period_of(map->top + map_rows(map), map_rows(chunk)) + 1;
    for (int64_t y = period_of(map->top, map_rows(chunk)) - 1; tracer.mask && y <= bottom; y++)
        for (int64_t x = period_of(map->left, chunk->width) - 1; x <= right; x++) {
            trace_pass(&tracer, world, (struct block){BLOCK_NORTH, x, y});
            trace_pass(&tracer, world, (struct block){BLOCK_WEST, x, y});
            trace(&tracer, hub_of(&tracer, chunk, x, y, NORTH),
                  hub_of(&tracer, chunk, x, y, SOUTH));
        }
    const size_t storey = (size_t)map->width * (size_t)map_rows(map);
    for (size_t cell = storey; tracer.mask && cell < map_cells(map); cell++)
        tracer.mask[cell] = tracer.mask[cell - storey];
    return tracer.mask;
}

/* What the heaviest way stands on. NULL for ways of the lowest layer, which a route can dig. */
static const struct selector *ground_of(const struct scenario *home, const struct walk *walk)
{
    const struct part *best = NULL;
    for (const struct part *part = home->parts + 1; part < home->parts + home->part_count; part++) {
        if (part->is_piece || !selector_has(&walk->through, (uint32_t)(part - home->parts)))
            continue;
        if (part->layer == 0)
            return NULL;
        best = !best || part->weight > best->weight ? part : best;
    }
    return best && best->on.parts ? &best->on : NULL;
}

void find_passes(struct world *world)
{
    const struct scenario *home = world->home;
    int64_t height = 0;
    for (const struct steering *at = home->steerings; at < home->steerings + home->steering_count;
         at++)
        height += at->noise && at->times ? abs(log_of_factor(at->times)) : 0;
    EACH_CONSTRAINT (each, home) {
        const struct selector *ground =
            each->primitive == GRAPH_CONNECTED ? ground_of(home, &each->connected.walk) : NULL;
        if (ground && height && !world->passing) {
            world->passing = each;
            world->passes = (struct steering){
                *ground, .times = log_scale(WEIGHT_ONE, height * 2 / 3 + LOG_TWO)};
        }
    }
}
