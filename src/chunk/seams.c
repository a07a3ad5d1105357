/*
 * Draws the corners and the strips. Only what they have at the seams lasts. So the rules of each
 * chunk are only aimed at, to make the seams look like the rest, and a block that fails stays as it
 * was.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "base/random.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "chunk/ways.h"
#include "chunk/world.h"
#include "verify/verify.h"

/* A gap in a long side of a strip. */
struct opening {
    int32_t along, z; /* the first is 0 for none */
};

/* What the tries at one block share. */
struct drafting {
    struct world *world;
    struct block block;
    struct tract *tract;  /* the best so far */
    struct scenario view; /* `home` on the block's map */
    struct arena arena;
    struct tract before;
    int32_t *depths;
    uint32_t try;
    bool *is_free;                 /* the gaps in the rim through which ways are made to cross */
    struct opening (*openings)[2]; /* for each rule and each long side */
    const uint8_t *passes;         /* or NULL */
    bool *is_shut_in;              /* ways that a chunk could not have reached */
    bool mends;                    /* this try changes `tract` only round those */
    bool is_crowded;               /* the seams had too many things for some count */
};

static int32_t seam_depth(const struct world *world, const struct map *map, uint32_t cell)
{
    return rim_distance(&world->home->map, home_cell(&world->home->map, map, cell));
}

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

/* The cell of a strip at a place along its seam. `across` is 0 just south or east of the seam. */
static uint32_t strip_cell(const struct map *map, enum block_kind kind, int32_t along,
                           int32_t across, int32_t z)
{
    return map_locate(map, kind == BLOCK_NORTH
                               ? (struct point){along, map_rows(map) / 2 + across, z}
                               : (struct point){map->width / 2 + across, along, z});
}

static int32_t strip_length(const struct map *map, enum block_kind kind)
{
    return kind == BLOCK_NORTH ? map->width : map_rows(map);
}

static int32_t strip_reach(const struct map *map, enum block_kind kind)
{
    return (kind == BLOCK_NORTH ? map_rows(map) : map->width) / 2;
}

/* Ways */

/* Ways that go straight on count most. */
static uint64_t gate_rank(const struct ways *ways, struct gate gate, uint32_t far)
{
    const struct map *map = &ways->scenario->map;
    uint64_t rank = rim_distance(map, gate.cell) ? 32 : 1;
    EACH_SIDE (side, map)
        rank += (side == gate.side || side == map_opposite(map, gate.side) ? 4U : 1U) *
                (uint64_t)((ways_step(ways, gate.cell, side) != NO_CELL) +
                           (ways_step(ways, far, side) != NO_CELL));
    return rank;
}

/* The step south or east across a strip's seam at which both chunks can best take up a way. */
static struct gate find_gate(struct world *world, const struct ways *ways, enum block_kind kind)
{
    const struct map *map = &ways->scenario->map, *home = &world->home->map;
    struct arena arena = {0};
    const bool *leads_in = ways_reaching_inside(ways, world->home, &arena);
    const int32_t length = strip_length(map, kind);
    struct gate best = {NO_CELL, NORTH};
    uint64_t highest = 0;
    for (int32_t i = 0; leads_in && i < length * map_depth(map); i++) {
        const int32_t along = i % length, z = i / length;
        const uint32_t near = strip_cell(map, kind, along, -1, z);
        EACH_UPRIGHT_SIDE(side, map)
        {
            const uint32_t far = leads_in[near] ? ways_step(ways, near, side) : NO_CELL;
            if (far == NO_CELL || !leads_in[far] ||
                seam_crossed(home, home_cell(home, map, near), side) !=
                    (kind == BLOCK_NORTH ? SOUTH : EAST))
                continue;
            const uint64_t rank = gate_rank(ways, (struct gate){near, side}, far) << 32 |
                                  (uint32_t)random_hash((uint64_t)(map->left + along),
                                                        (uint64_t)world_row(map, 0, z));
            if (rank > highest) {
                highest = rank;
                best = (struct gate){near, side};
            }
        }
    }
    world_had_memory(world, leads_in);
    arena_free(&arena);
    return best;
}

/* Whether a cell is walkable, or could be made so with no change below. */
static bool suits_way(const struct ways *ways, uint32_t cell)
{
    const struct scenario *scenario = ways->scenario;
    for (uint32_t number = 1; number < scenario->part_count; number++) {
        const struct part *part = &scenario->parts[number];
        if (selector_has(&ways->net->walk.through, number) && part->on.parts &&
            marks_match(layout_marks(scenario, ways->layout, &part->on, cell)))
            return true;
    }
    return ways_have(ways, cell);
}

/* Nothing lasts of the long sides of a strip, so one that is hard to draw need not fit there. */
static void free_long_sides(const struct drafting *drafting)
{
    const struct map *map = &drafting->view.map;
    const enum block_kind kind = drafting->block.kind;
    const int32_t depth = bound_depth(drafting->world->home), reach = strip_reach(map, kind);
    for (int32_t z = 0; z < map_depth(map); z++)
        for (int32_t along = depth; along < strip_length(map, kind) - depth; along++)
            for (int32_t across = -reach; across < reach; across++)
                drafting->is_free[strip_cell(map, kind, along, across, z)] = true;
}

/* Where a way has least to cut through to a long side: in a pass, or else as the strip was drawn.
 */
static struct opening best_opening(const struct drafting *drafting,
                                   const struct constraint *connect, int32_t side)
{
    const struct ways ways = {&drafting->view, &drafting->tract->layout, &connect->connected};
    const struct map *map = &drafting->view.map;
    const enum block_kind kind = drafting->block.kind;
    const int32_t length = strip_length(map, kind), reach = strip_reach(map, kind);
    const int32_t end = MIN(OPENING_RADIUS + bound_depth(drafting->world->home), (length - 1) / 2);
    uint64_t highest = 0;
    struct opening best = {0};
    for (int32_t z = 0; z < map_depth(map); z++)
        for (int32_t along = end; along < length - end; along++) {
            uint64_t rank = 1;
            for (int32_t across = -reach; across < reach; across++)
                rank += suits_way(&ways, strip_cell(map, kind, along, across, z));
            if (connect == drafting->world->passing)
                rank += (uint64_t)drafting
                            ->passes[strip_cell(map, kind, along, side ? reach - 1 : -reach, z)];
            const uint64_t place =
                random_hash((uint64_t)(map->left + along), (uint64_t)world_row(map, 0, z));
            rank = rank << 32 | (uint32_t)random_hash(place, drafting->view.seed + drafting->try);
            if (rank > highest) {
                highest = rank;
                best = (struct opening){along, z};
            }
        }
    return best;
}

/* Opens the rim of a strip on both long sides, for a way that is to lead from one to the other. */
static void open_strip(struct drafting *drafting, const struct constraint *connect)
{
    const struct scenario *home = drafting->world->home;
    const struct map *map = &drafting->view.map;
    const enum block_kind kind = drafting->block.kind;
    const int32_t bound = bound_depth(home), reach = strip_reach(map, kind);
    const int32_t radius = MAX(OPENING_RADIUS, ways_fixed_depth(home, &connect->connected));
    for (int32_t side = 0; side < 2; side++) {
        const struct opening opening = best_opening(drafting, connect, side);
        const int32_t last = MIN(opening.along + radius, strip_length(map, kind) - 1 - bound);
        drafting->openings[connect->rule - home->rules][side] = opening;
        for (int32_t z = 0; z < map_depth(map); z++)
            for (int32_t along = MAX(opening.along - radius, bound); along <= last; along++)
                for (int32_t across = 0; across < reach; across++)
                    drafting
                        ->is_free[strip_cell(map, kind, along, side ? across : -1 - across, z)] =
                        true;
    }
}

/* Lines seldom cross a strip unasked, and the terrain under noise needs no rim to hold on to. */
static void prepare_strip(struct drafting *drafting)
{
    const struct scenario *home = drafting->world->home;
    if (drafting->passes)
        free_long_sides(drafting);
    EACH_CONSTRAINT (each, home)
        if (each->primitive == GRAPH_CONNECTED && !ways_are_terrain(home, &each->connected) &&
            (each->connected.join.parts || first_piece(home) != BLANK))
            open_strip(drafting, each);
}

/* Whether a block keeps what the ways of the passes join in them. */
static bool keeps_to_passes(const struct world *world)
{
    return world->passing && world->passing->connected.join.parts;
}

/* What lay on an islet beside a seam would make its chunk build a causeway. */
static void confine_to_passes(const struct drafting *drafting, struct excerpt *excerpt,
                              const struct constraint *connect, const struct selector *of)
{
    const struct map *map = &drafting->view.map;
    bool *flags = ARENA_NEW(&excerpt->arena, bool, map_cells(map));
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++)
        flags[cell] =
            drafting->passes[cell] || layout_covers(&excerpt->scenario, &excerpt->layout, of, cell);
    excerpt_pose(excerpt, connect->rule,
                 (struct constraint){MASK_CONFINE, area_of_flags(map, flags, &excerpt->arena),
                                     .selector = *of});
}

static void pose_connect(const struct drafting *drafting, struct excerpt *excerpt,
                         const struct constraint *connect)
{
    const struct map *map = &drafting->view.map;
    const enum block_kind kind = drafting->block.kind;
    const struct opening *openings = drafting->openings[connect->rule - drafting->view.rules];
    bool *gates = ARENA_NEW(&excerpt->arena, bool, map_cells(map));
    const struct selector through = ways_through(excerpt, &connect->connected);
    if (!gates)
        return;
    if (openings[0].along) {
        gates[strip_cell(map, kind, openings[0].along, -strip_reach(map, kind), openings[0].z)] =
            true;
        gates[strip_cell(map, kind, openings[1].along, strip_reach(map, kind) - 1, openings[1].z)] =
            true;
        excerpt_pose(excerpt, connect->rule,
                     (struct constraint){MASK_MATCH, area_of_flags(map, gates, &excerpt->arena),
                                         .selector = through});
    }
    if (connect == drafting->world->passing && keeps_to_passes(drafting->world))
        confine_to_passes(drafting, excerpt, connect, &connect->connected.join);
    if (!connect->connected.join.parts)
        pose_mismatch(excerpt, connect->rule, &through,
                      area_of_flags(map, drafting->is_shut_in, &excerpt->arena));
    ways_flag_exits(excerpt, &connect->connected, gates);
    ways_pose(excerpt, connect, gates, NULL);
}

/* False for a tile that a strip will be drawn over. A piece may reach out of what lasts. */
static bool may_last(const struct drafting *drafting, uint32_t cell)
{
    const struct layout *layout = &drafting->tract->layout;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        if (drafting->view.faces[layout_layer(layout, layer)[cell]].piece != BLANK)
            return true;
    return drafting->block.kind != BLOCK_CORNER ||
           rim_distance(&drafting->view.map, cell) >= drafting->world->spare;
}

/* Whether each chunk can join the ways of the block. If not, the next try is told what to change.
 */
static bool review_ways(struct drafting *drafting, const struct constraint *connect)
{
    struct world *world = drafting->world;
    const struct ways ways = {&drafting->view, &drafting->tract->layout, &connect->connected};
    const struct map *home = &world->home->map;
    if (drafting->block.kind != BLOCK_CORNER &&
        find_gate(world, &ways, drafting->block.kind).cell == NO_CELL) {
        open_strip(drafting, connect);
        return false;
    }
    const bool *leads_in = ways_through_straddlers(
        &ways, home, ways_reaching_inside(&ways, world->home, &drafting->arena), &drafting->arena);
    for (uint32_t cell = 0; leads_in && cell < ways.layout->cells; cell++)
        if (!leads_in[cell] && ways_have(&ways, cell) && !ways.net->join.parts &&
            may_last(drafting, cell))
            drafting->mends = drafting->is_shut_in[cell] = true;
    return !drafting->mends;
}

/* Counts */

/* The most things that a count allows a group of a chunk, or RANGE_OPEN. */
static int64_t most_things(const struct scenario *home, const struct constraint *count)
{
    const struct group_sum *sum = &count->group;
    uint32_t largest = 1;
    for (uint32_t i = 1; sum->is_share && i < home->orientation_count; i++)
        if (selector_has(&sum->of, home->orientations[i].part))
            largest = MAX(largest, home->orientations[i].face_count);
    const int64_t most =
        count_bounds(sum, count->in.size / count_group_total(sum, &home->map)).high;
    return most == RANGE_OPEN ? most : most / largest;
}

/* Keeps the things of a count out of its area, within some cells of the seams. */
static void ban(const struct drafting *drafting, struct excerpt *excerpt,
                const struct constraint *count, int32_t depth)
{
    const struct map *map = &drafting->view.map;
    bool *flags = flags_of_home_area(&excerpt->home->map, &count->in, map, &excerpt->arena);
    const struct selector *of = constraint_profile(count).of;
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++) {
        flags[cell] = !flags[cell] || seam_depth(drafting->world, map, cell) >= depth;
        flags[cell] |= (rim_distance(map, cell) == 0 || excerpt->keep[cell]) &&
                       layout_covers(&excerpt->scenario, &excerpt->layout, of, cell);
    }
    excerpt_pose(excerpt, count->rule,
                 (struct constraint){MASK_CONFINE, area_of_flags(map, flags, &excerpt->arena),
                                     .selector = *of});
}

/* Asks for as many things to a cell as a chunk has. */
static void pose_count(const struct drafting *drafting, struct excerpt *excerpt,
                       const struct constraint *count)
{
    const struct world *world = drafting->world;
    const struct map *map = &drafting->view.map;
    const int64_t groups = count_group_total(&count->group, &world->home->map);
    for (uint32_t i = 0; i < world->climate_size; i++)
        if (world->climate_counts[i] == count)
            return;
    const int64_t most = most_things(world->home, count);
    if (most < FEW_THINGS || (drafting->is_crowded && most != RANGE_OPEN))
        ban(drafting, excerpt, count, most < FEW_THINGS && groups == 1 ? INT32_MAX : 1);
    struct constraint posed = {
        SUM_GROUP, area_in_each_chunk(&world->home->map, &count->in, map, &excerpt->arena),
        .group = count->group};
    if ((most < FEW_THINGS && groups == 1) || posed.in.size == 0)
        return;
    const int64_t cells = MAX(count->in.size / groups, 1);
    const struct range bounds = count_bounds(&count->group, (uint32_t)cells);
    const int64_t chance =
        (int64_t)(random_hash((uint64_t)map->left, (uint64_t)map->top ^ drafting->view.seed) %
                  (uint64_t)cells);
    struct range is = {(MIN(bounds.low, cells) * posed.in.size + chance) / cells, RANGE_OPEN};
    if (bounds.high != RANGE_OPEN)
        is.high = (MIN(bounds.high, cells * MAX_LAYERS) * posed.in.size + chance) / cells;
    if (keeps_to_passes(world) &&
        selectors_overlap(world->home, &count->group.of, &world->passing->connected.join))
        is.low = 0;
    if (count->group.is_share) {
        const int64_t slack =
            most == RANGE_OPEN ? 0 : MAX(cells / MAX(most, 1), 1) * bounds.high / cells;
        is.low = MAX(is.low - slack / 2, 0) * SHARE_WHOLE / posed.in.size;
        is.high =
            is.high == RANGE_OPEN
                ? is.high
                : MIN(((is.high + slack / 2) * SHARE_WHOLE + posed.in.size - 1) / posed.in.size,
                      SHARE_WHOLE);
    }
    posed.group =
        (struct group_sum){count->group.of, is, count->group.is_share, .each = count->group.each};
    excerpt_pose(excerpt, count->rule, posed);
}

/* A chunk inherits the pieces on its rim from four corners and four strips. Each gets a part. */
static bool review_count(struct drafting *drafting, const struct constraint *count)
{
    const struct scenario *view = &drafting->view;
    const struct layout *layout = &drafting->tract->layout;
    const int64_t most = most_things(drafting->world->home, count), corner = most / 12;
    int64_t left = drafting->block.kind == BLOCK_CORNER ? corner : most / 4 - corner;
    if (most == RANGE_OPEN || count->group.per != PER_MAP || first_piece(view) == BLANK)
        return true;
    const struct map *home = &drafting->world->home->map;
    const int32_t spare = drafting->world->spare;
    const struct box lasting = {spare, spare, view->map.width - 2 * spare,
                                map_rows(&view->map) - 2 * spare};
    for (struct placed_piece piece = {0}; next_piece(layout, view, &piece);) {
        const struct point size = piece.size;
        const bool straddles =
            phase_of(view->map.left + piece.x, home->width) + size.x > home->width ||
            phase_of(view->map.top + piece.y, map_rows(home)) + size.y > map_rows(home);
        const bool is_own =
            drafting->block.kind == BLOCK_CORNER
                ? piece.x + size.x > lasting.x && piece.x < lasting.x + lasting.width &&
                      piece.y + size.y > lasting.y && piece.y < lasting.y + lasting.height
                : piece.x >= 0 && piece.y >= 0 && piece.x + size.x <= view->map.width &&
                      piece.y + size.y <= map_rows(&view->map);
        left -= straddles && is_own && selector_has(&count->group.of, piece.orientation->part);
    }
    drafting->is_crowded |= left < 0 && drafting->try > 0;
    return left >= 0;
}

/* One block */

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

/* Areas keep off the seams, which would cut them, unless they are what the world is made of. */
static bool is_background(const struct world *world, const struct selector *of)
{
    const struct layout *background = &world->background.layout;
    return background->faces && layout_covers(world->home, background, of, 0);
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
            pose_connect(drafting, excerpt, each);
        else if (each->primitive == SUM_GROUP && aims)
            pose_count(drafting, excerpt, each);
        else if (each->primitive == GRAPH_AREAS && drafting->try < BLOCK_TRIES / 2 &&
                 !is_background(world, constraint_profile(each).of))
            ban(drafting, excerpt,
                &(struct constraint){GRAPH_AREAS, .areas = each->areas, .rule = each->rule}, 1);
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
