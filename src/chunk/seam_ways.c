/* Makes the ways of each [connect] cross a strip, where both chunks can take them up. */
#include "base/random.h"
#include "chunk/drafting.h"
#include "chunk/terms.h"
#include "chunk/tuning.h"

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

struct gate find_gate(struct world *world, const struct ways *ways, enum block_kind kind)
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
        EACH_UPRIGHT_SIDE (side, map) {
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

void free_long_sides(const struct drafting *drafting)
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
    const uint8_t *passes = connect == drafting->world->passing ? drafting->passes : NULL;
    uint64_t highest = 0;
    struct opening best = {0};
    for (int32_t z = 0; z < map_depth(map); z++)
        for (int32_t along = end; along < length - end; along++) {
            uint64_t rank = 1;
            for (int32_t across = -reach; across < reach; across++)
                rank += suits_way(&ways, strip_cell(map, kind, along, across, z));
            if (passes)
                rank += passes[strip_cell(map, kind, along, side ? reach - 1 : -reach, z)];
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
void prepare_strip(struct drafting *drafting)
{
    const struct scenario *home = drafting->world->home;
    if (drafting->passes)
        free_long_sides(drafting);
    EACH_CONSTRAINT (each, home)
        if (each->primitive == GRAPH_CONNECTED && !ways_are_terrain(home, &each->connected) &&
            (each->connected.join.parts || first_piece(home) != BLANK))
            open_strip(drafting, each);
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

void aim_at_ways(const struct drafting *drafting, struct excerpt *excerpt,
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

/*
 * False for a tile that a strip will be drawn over, if its ends keep `held` cells. A piece may
 * reach out of what lasts.
 */
static bool may_last(const struct drafting *drafting, uint32_t cell, int32_t held)
{
    const struct layout *layout = &drafting->tract->layout;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        if (drafting->view.faces[layout_layer(layout, layer)[cell]].piece != BLANK)
            return true;
    return drafting->block.kind != BLOCK_CORNER ||
           rim_distance(&drafting->view.map, cell) >= drafting->world->spare - held;
}

/* For each cell, whether a chunk can reach it. NULL when memory runs out. */
static const bool *find_reached(struct drafting *drafting, const struct ways *ways)
{
    const struct scenario *home = drafting->world->home;
    return ways_through_straddlers(
        ways, &home->map, ways_reaching_inside(ways, home, &drafting->arena), &drafting->arena);
}

/*
 * Under a sample, the ends of the strips keep more of a corner. A strip can neither change a way
 * there nor see where it leads, so it must lead inside through cells that last.
 */
static bool needs_no_strip(struct drafting *drafting, const struct connectivity *net)
{
    const int32_t held = table_depth(drafting->world->home);
    if (drafting->block.kind != BLOCK_CORNER || held == 0 || net->join.parts)
        return true;
    struct layout lasting = drafting->tract->layout;
    lasting.faces =
        arena_copy(&drafting->arena, lasting.faces, layout_slots(&lasting), sizeof *lasting.faces);
    if (!lasting.faces)
        return true;
    for (size_t slot = 0; slot < layout_slots(&lasting); slot++)
        if (!may_last(drafting, (uint32_t)(slot % lasting.cells), held))
            lasting.faces[slot] = BLANK;
    const struct ways ways = {&drafting->view, &lasting, net};
    const bool *is_reached = find_reached(drafting, &ways);
    for (uint32_t cell = 0; is_reached && cell < lasting.cells; cell++)
        if (!is_reached[cell] && ways_have(&ways, cell))
            return false;
    return true;
}

bool review_ways(struct drafting *drafting, const struct constraint *connect)
{
    const struct ways ways = {&drafting->view, &drafting->tract->layout, &connect->connected};
    if (drafting->block.kind != BLOCK_CORNER &&
        find_gate(drafting->world, &ways, drafting->block.kind).cell == NO_CELL) {
        open_strip(drafting, connect);
        return false;
    }
    const bool *is_reached = find_reached(drafting, &ways);
    for (uint32_t cell = 0; is_reached && cell < ways.layout->cells; cell++)
        if (!is_reached[cell] && ways_have(&ways, cell) && !ways.net->join.parts &&
            may_last(drafting, cell, 0))
            drafting->mends = drafting->is_shut_in[cell] = true;
    return !drafting->mends && needs_no_strip(drafting, ways.net);
}
