/*
 * Draws the corners and the strips. Only what they have at the seams lasts. So the rules of each
 * chunk are only aimed at, to make the seams look like the rest, and a block that fails stays as it
 * was.
 */
#include <inttypes.h>

#include "chunk/drafting.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"

/* Corners share the world out in boxes, and strips in diamonds. */
static int32_t depth_in_share(const struct drafting *drafting, uint32_t cell)
{
    const struct map *home = &drafting->world->home->map, *map = &drafting->view.map;
    const struct point own = map_position(home, home_cell(home, map, cell));
    const int32_t x = MIN(own.x, home->width - 1 - own.x),
                  y = MIN(own.y, map_rows(home) - 1 - own.y);
    if (drafting->block.kind == BLOCK_CORNER)
        return MIN(home->width / 2 - 1 - x, map_rows(home) / 2 - 1 - y);
    const int32_t lead = (x - drafting->world->strip_x) - (y - drafting->world->strip_y);
    return drafting->block.kind == BLOCK_NORTH ? MIN(lead / 2, map_rows(home) / 2 - 1 - y)
                                               : MIN(-lead / 2, home->width / 2 - 1 - x);
}

static void keep_all_but_shut_in(const struct drafting *drafting, struct excerpt *excerpt)
{
    const struct map *map = &drafting->view.map;
    const int32_t side = 2 * MENDED_RADIUS + 1, storeys = map_is_3d(map) ? 3 : 1;
    for (uint32_t cell = 0; cell < map_cells(map); cell++) {
        bool is_near = false;
        for (int32_t i = 0; !is_near && i < side * side * storeys; i++) {
            const struct point offset = {i % side - side / 2, i / side % side - side / 2,
                                         i / side / side - storeys / 2};
            const uint32_t other = map_shift(map, cell, offset);
            is_near = other != NO_CELL && drafting->is_shut_in[other];
        }
        if (!is_near)
            excerpt_keep(excerpt, excerpt->layout.layer_count - 1, cell);
    }
}

/* Returns how many of the rules must hold. The others come after them. */
static uint32_t pose_block(const struct drafting *drafting, struct excerpt *excerpt)
{
    const struct world *world = drafting->world;
    const struct map *map = &drafting->view.map;
    const int32_t x = drafting->block.kind == BLOCK_NORTH ? 0 : world->spare / 2;
    const int32_t y = drafting->block.kind == BLOCK_WEST ? 0 : world->spare / 2;
    if (drafting->mends)
        keep_all_but_shut_in(drafting, excerpt);
    world_steer(world, excerpt, true);
    excerpt_pose_masks(excerpt, (struct box){x, y, map->width - 2 * x, map_rows(map) - 2 * y});
    terms_pose(excerpt, &(struct terms){&drafting->before, drafting->depths, drafting->is_free,
                                        .is_draft = true});
    const uint32_t firm = excerpt->scenario.rule_count;
    const bool aims = drafting->try + 1 < BLOCK_TRIES;
    EACH_CONSTRAINT (each, world->home) {
        if (each->primitive == GRAPH_CONNECTED)
            aim_at_ways(drafting, excerpt, each);
        else if (each->primitive == SUM_GROUP && aims)
            aim_at_count(drafting, excerpt, each);
        else if (each->primitive == GRAPH_AREAS && drafting->try < BLOCK_TRIES / 2)
            keep_areas_off_seams(drafting, excerpt, each);
    }
    return firm;
}

static bool review(struct drafting *drafting)
{
    bool is_good = true;
    drafting->mends = false;
    EACH_CONSTRAINT (each, drafting->world->home) {
        if (each->primitive == GRAPH_CONNECTED)
            is_good &= review_ways(drafting, each);
        else if (each->primitive == SUM_GROUP)
            is_good &= review_count(drafting, each);
    }
    return is_good;
}

/* True if no further try is needed. */
static bool try_block(struct drafting *drafting)
{
    struct world *world = drafting->world;
    struct excerpt excerpt;
    struct layout layout = {0};
    enum outcome outcome = OUTCOME_UNDECIDED;
    const struct tract *from = drafting->mends ? drafting->tract : &drafting->before;
    if (world_had_memory(world, excerpt_start(&excerpt, world->home, from, drafting->tract->at))) {
        const uint32_t firm = pose_block(drafting, &excerpt);
        const uint64_t slots =
            (uint64_t)excerpt.layout.cells * excerpt.layout.layer_count + BLOCK_SPARE_SLOTS;
        world_sample(world, &excerpt, drafting->block, drafting->try,
                     slots * BLOCK_NODES_FOR_A_SLOT << drafting->try / 2, &layout);
        excerpt.scenario.rule_count = firm;
        struct faults faults = {0};
        outcome = world_verify(world, &excerpt, &layout, &faults);
        faults_free(&faults);
    }
    if (outcome == OUTCOME_FOUND) {
        excerpt_restore(&excerpt, &layout);
        tract_paste(drafting->tract, &(struct tract){drafting->tract->at, layout});
    }
    layout_free(&layout);
    excerpt_free(&excerpt);
    if (outcome != OUTCOME_FOUND && drafting->block.kind != BLOCK_CORNER)
        free_long_sides(drafting);
    const bool is_good = outcome == OUTCOME_FOUND && review(drafting);
    static const char *const NAMES[] = {"corner", "north strip", "west strip"};
    clock_trace(world->deciding->clock, "%s of chunk %" PRId64 ",%" PRId64 ", try %" PRIu32 ": %s",
                NAMES[drafting->block.kind], drafting->block.x, drafting->block.y, drafting->try,
                is_good                    ? "drawn"
                : outcome == OUTCOME_FOUND ? "not fit for the chunks"
                                           : "failed");
    return is_good;
}

/*
 * Under a sample, no chunk can mend a corner that is not fit. So that goes back to the background,
 * if the masks allow it.
 */
static void undo_corner(struct drafting *drafting)
{
    struct world *world = drafting->world;
    struct excerpt excerpt;
    struct faults faults = {0};
    drafting->mends = false;
    if (world_had_memory(
            world, excerpt_start(&excerpt, world->home, &drafting->before, drafting->tract->at))) {
        const uint32_t firm = pose_block(drafting, &excerpt);
        excerpt.scenario.rule_count = firm;
        if (world_had_memory(world, !excerpt.arena.failed) &&
            world_verify(world, &excerpt, &excerpt.layout, &faults) == OUTCOME_FOUND)
            tract_paste(drafting->tract, &drafting->before);
    }
    faults_free(&faults);
    excerpt_free(&excerpt);
}

static void draw_block(struct world *world, struct block block, struct tract *tract)
{
    struct drafting drafting = {world, block, tract, .view = *world->home};
    const struct extent at = block_extent(world, block);
    drafting.view.map = open_map(&world->home->map, at);
    const uint32_t cells = map_cells(&drafting.view.map);
    drafting.depths = ARENA_NEW(&drafting.arena, int32_t, cells);
    drafting.is_free = ARENA_NEW(&drafting.arena, bool, cells);
    drafting.is_shut_in = ARENA_NEW(&drafting.arena, bool, cells);
    drafting.openings =
        arena_new(&drafting.arena, world->home->rule_count, sizeof *drafting.openings);
    drafting.passes =
        world->passing ? mask_of_passes(world, &drafting.view.map, &drafting.arena) : NULL;
    if (world_had_memory(world, !drafting.arena.failed && tract_init(tract, world->home, at)) &&
        world_before(world, block, &drafting.before)) {
        tract_paste(tract, &drafting.before);
        for (uint32_t cell = 0; cell < cells; cell++)
            drafting.depths[cell] = depth_in_share(&drafting, cell);
        if (block.kind != BLOCK_CORNER)
            prepare_strip(&drafting);
        while (drafting.try < BLOCK_TRIES && world_goes_on(world) && !try_block(&drafting))
            drafting.try++;
        if (block.kind == BLOCK_CORNER && drafting.try == BLOCK_TRIES && table_depth(world->home) &&
            world->background.layout.faces)
            undo_corner(&drafting);
    }
    world_had_memory(world, !drafting.arena.failed);
    layout_free(&drafting.before.layout);
    arena_free(&drafting.arena);
}

/* NULL unless the world goes on. */
static const struct tract *drawn(struct world *world, struct block block)
{
    const int32_t place =
        phase_of(block.y, 2) * (int32_t)world->columns + phase_of(block.x, (int32_t)world->columns);
    struct drawn_block *own = &world->drawn[(size_t)place * BLOCK_CHUNK + block.kind];
    if (!own->tract.layout.faces || own->block.x != block.x || own->block.y != block.y) {
        layout_free(&own->tract.layout);
        own->block = block;
        draw_block(world, block, &own->tract);
    }
    return world_goes_on(world) ? &own->tract : NULL;
}

bool world_before(struct world *world, struct block block, struct tract *before)
{
    const int32_t margin = MIN(world->strip_x, world->strip_y);
    if (!world_had_memory(world, tract_init(before, world->home,
                                            extent_grown(block_extent(world, block), margin))))
        return false;
    if (world->background.layout.faces)
        tract_repeat(before, &world->background);
    static const struct {
        struct block block;
        uint32_t users; /* a bit for each kind */
    } EARLIER[] = {{{BLOCK_CORNER, 0, 0}, 1 << BLOCK_NORTH | 1 << BLOCK_WEST | 1 << BLOCK_CHUNK},
                   {{BLOCK_CORNER, 1, 0}, 1 << BLOCK_NORTH | 1 << BLOCK_CHUNK},
                   {{BLOCK_CORNER, 0, 1}, 1 << BLOCK_WEST | 1 << BLOCK_CHUNK},
                   {{BLOCK_CORNER, 1, 1}, 1 << BLOCK_CHUNK},
                   {{BLOCK_NORTH, 0, 0}, 1 << BLOCK_CHUNK},
                   {{BLOCK_NORTH, 0, 1}, 1 << BLOCK_CHUNK},
                   {{BLOCK_WEST, 0, 0}, 1 << BLOCK_CHUNK},
                   {{BLOCK_WEST, 1, 0}, 1 << BLOCK_CHUNK}};
    for (size_t i = 0; i < COUNT_OF(EARLIER) && world_goes_on(world); i++) {
        const struct block other = {EARLIER[i].block.kind, block.x + EARLIER[i].block.x,
                                    block.y + EARLIER[i].block.y};
        const struct tract *tract = EARLIER[i].users >> block.kind & 1 ? drawn(world, other) : NULL;
        if (tract)
            tract_paste(before, tract);
    }
    return world_goes_on(world);
}

struct gate gate_of(struct world *world, struct block chunk, enum side seam,
                    const struct connectivity *net)
{
    const struct block block = {side_dx(seam) ? BLOCK_WEST : BLOCK_NORTH, chunk.x + (seam == EAST),
                                chunk.y + (seam == SOUTH)};
    const struct tract *strip = drawn(world, block);
    if (!strip)
        return (struct gate){NO_CELL, NORTH};
    struct scenario view = *world->home;
    view.map = open_map(&world->home->map, strip->at);
    struct gate gate = find_gate(world, &(struct ways){&view, &strip->layout, net}, block.kind);
    if (gate.cell == NO_CELL)
        return gate;
    if (seam == NORTH || seam == WEST)
        gate = (struct gate){map_neighbour(&view.map, gate.cell, gate.side),
                             map_opposite(&view.map, gate.side)};
    gate.cell = home_cell(&world->home->map, &view.map, gate.cell);
    return gate;
}
