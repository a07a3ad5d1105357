/* Draws a range of chunks, and the margin that its art needs. */
#include "chunk/chunk.h"

#include <inttypes.h>

#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "chunk/world.h"

/* A strip has room for what lasts of it, for a piece across the seam, and for a margin as wide. */
static int32_t choose_strip_reach(const struct scenario *home, int32_t side)
{
    int32_t reach = MAX(MIN(side / SIDE_FOR_A_STRIP, WIDEST_STRIP),
                        count_constraints(home) ? NARROWEST_STRIP : NARROWEST_PLAIN_STRIP);
    EACH_CONSTRAINT (each, home)
        reach = MAX(reach, 2 * MIN(policy_depth(home, each), side) +
                               (policy_of(home, each) == POLICY_APART ? 0 : 2));
    for (uint32_t i = 1; i < home->orientation_count; i++)
        reach =
            MAX(reach,
                lines_spanned(&home->map,
                              MAX(home->orientations[i].width, home->orientations[i].height) - 1) +
                    3);
    return MIN(reach, side / 4);
}

static void world_start(struct world *world, uint32_t columns)
{
    const struct scenario *home = world->home;
    world->strip_x = choose_strip_reach(home, home->map.width);
    world->strip_y = choose_strip_reach(home, map_rows(&home->map));
    world->spare = MIN(MIN(world->strip_x, world->strip_y), bound_depth(home) + CORNER_SPARE);
    world->columns = columns + 1;
    world->drawn =
        ARENA_NEW(&world->arena, struct drawn_block, (size_t)world->columns * 2 * BLOCK_CHUNK);
    find_passes(world);
    fit_climate(world);
}

static void world_free(struct world *world)
{
    for (size_t i = 0; world->drawn && i < (size_t)world->columns * 2 * BLOCK_CHUNK; i++)
        layout_free(&world->drawn[i].tract.layout);
    layout_free(&world->background.layout);
    arena_free(&world->arena);
}

struct ranging {
    struct world world;
    const struct scenario *range;
    struct box chunks;
    struct decision *decision;
    struct tract own, around;
};

/* Says of the range what was found of one chunk. */
static void take_over(const struct ranging *ranging, struct block chunk, struct decision *failed)
{
    struct decision *decision = ranging->decision;
    const struct layout layout = decision->layout;
    layout_free(&failed->layout);
    *decision = *failed;
    *failed = (struct decision){0};
    decision->layout = layout;
    const struct map *map = &ranging->range->map;
    decision->conflict.where = (struct box){0, 0, map->width, map_rows(map)};
    decision->conflict.storey = 0;
    decision->conflict.storeys = map_depth(map);
    decision->conflict.cells = ARENA_NEW(&decision->arena, uint64_t, bitset_words(layout.cells));
    decision->gave_up = arena_format(
        &decision->arena, "chunk %" PRId64 ",%" PRId64 " could not be fitted to its seams", chunk.x,
        chunk.y);
}

/* A chunk beside the range is only for its art. Where one fails, its seams stand in for it. */
static enum outcome add_chunk(struct ranging *ranging, struct block chunk)
{
    struct world *world = &ranging->world;
    const struct box chunks = ranging->chunks;
    const bool is_own = chunk.x >= chunks.x && chunk.x - chunks.x < chunks.width &&
                        chunk.y >= chunks.y && chunk.y - chunks.y < chunks.height;
    struct decision one = {0};
    enum outcome outcome = draw_chunk(world, chunk, &one);
    world->stats.attempts += one.stats.attempts;
    const struct tract drawn = {block_extent(world, chunk), one.layout};
    if (drawn.layout.faces) {
        tract_paste(&ranging->own, &drawn);
        tract_paste(&ranging->around, &drawn);
    }
    if (outcome != OUTCOME_FOUND && is_own)
        take_over(ranging, chunk, &one);
    decision_free(&one);
    return is_own ? outcome : OUTCOME_FOUND;
}

static enum outcome draw_range(struct ranging *ranging, int32_t more)
{
    struct world *world = &ranging->world;
    const struct box chunks = ranging->chunks;
    find_background(world);
    struct decision refuted = {0};
    if (world_goes_on(world) && refute_by_tiles(world, &refuted)) {
        take_over(ranging, (struct block){0}, &refuted);
        return OUTCOME_NONE;
    }
    decision_free(&refuted);
    world_start(world, (uint32_t)(chunks.width + 2 * more));
    enum outcome outcome = OUTCOME_FOUND;
    for (int64_t y = -more; y < chunks.height + more; y++)
        for (int64_t x = -more;
             outcome == OUTCOME_FOUND && x < chunks.width + more && world_goes_on(world); x++) {
            clock_progress(world->deciding->clock, "drawing chunks",
                           (double)(y + more) / (chunks.height + 2 * more));
            outcome = add_chunk(ranging, (struct block){BLOCK_CHUNK, chunks.x + x, chunks.y + y});
        }
    if (outcome != OUTCOME_FOUND || !world_goes_on(world))
        return outcome == OUTCOME_NONE ? outcome : OUTCOME_UNDECIDED;
    outcome = verify_map_or_chunks(
        ranging->range, &ranging->own.layout,
        (struct verifying){.threads = world->deciding->threads, .clock = world->deciding->clock});
    ranging->decision->gave_up = "the chunks that were drawn break a rule";
    return outcome == OUTCOME_NONE ? OUTCOME_UNDECIDED : outcome;
}

enum outcome decide_chunks(const struct scenario *range, const struct deciding *deciding,
                           struct decision *decision)
{
    struct scenario home = *range->world;
    home.seed = deciding->seed;
    const struct map *map = &range->map;
    struct ranging ranging = {
        {&home, .deciding = deciding}, range, chunks_of(range), .decision = decision};
    *decision = (struct decision){0};
    if (!layout_init(&decision->layout, range) ||
        (range->padded && !tract_init(&ranging.around, &home, map_extent(&range->padded->map))))
        return decision->outcome = OUTCOME_NO_MEMORY;
    decision->layout.seed = deciding->seed;
    ranging.own = (struct tract){map_extent(map), decision->layout};
    decision->layout.surround = ranging.around.layout.faces;
    enum outcome outcome = draw_range(&ranging, range->padded != NULL);
    struct world *world = &ranging.world;
    if (!world_goes_on(world))
        decision->gave_up = NULL;
    if (world->out_of_memory || world->arena.failed || decision->arena.failed)
        outcome = OUTCOME_NO_MEMORY;
    if (decision->stats.attempts)
        world->stats.attempts = decision->stats.attempts;
    decision->stats = world->stats;
    if (deciding->clock)
        decision->stop_reason = (enum stop_reason)atomic_load(&deciding->clock->stop_reason);
    world_free(world);
    return decision->outcome = outcome;
}
