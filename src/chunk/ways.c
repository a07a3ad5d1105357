#include "chunk/ways.h"

#include "chunk/terms.h"
#include "chunk/tuning.h"
#include "generate/board/roles.h"

bool ways_have(const struct ways *ways, uint32_t cell)
{
    return marks_match(
               layout_marks(ways->scenario, ways->layout, &ways->net->walk.through, cell)) ||
           layout_covers(ways->scenario, ways->layout, &ways->net->join, cell);
}

static const struct face *face_in(const struct ways *ways, uint32_t layer, uint32_t cell)
{
    return &ways->scenario->faces[layout_layer(ways->layout, layer)[cell]];
}

uint32_t ways_step(const struct ways *ways, uint32_t cell, enum side side)
{
    const uint32_t next = map_neighbour(&ways->scenario->map, cell, side);
    const bool *via = ways->net->walk.via;
    if (next == NO_CELL || !ways_have(ways, next))
        return NO_CELL;
    for (uint32_t layer = 0; via && layer < ways->layout->layer_count; layer++) {
        const struct face *near = face_in(ways, layer, cell), *far = face_in(ways, layer, next);
        if ((via[near->edges[side]] && via[far->edges[map_opposite(&ways->scenario->map, side)]]) ||
            own_look_goes_on(ways->scenario, near, side))
            return next;
    }
    return via ? NO_CELL : next;
}

/* Whether a piece of several cells covers a cell. */
static bool is_in_piece(const struct ways *ways, uint32_t cell)
{
    for (uint32_t layer = 0; layer < ways->layout->layer_count; layer++)
        if (ways->scenario->orientations[face_in(ways, layer, cell)->orientation].face_count > 1)
            return true;
    return false;
}

/* Whether a piece covers a cell that has cells in another chunk too. */
static bool straddles(const struct ways *ways, const struct map *home, uint32_t cell)
{
    const struct scenario *scenario = ways->scenario;
    for (uint32_t layer = 0; layer < ways->layout->layer_count; layer++) {
        const struct face *face = face_in(ways, layer, cell);
        const struct orientation *shape = &scenario->orientations[face->orientation];
        const struct face *first = &scenario->faces[shape->first_face];
        for (const struct face *other = first;
             shape->face_count > 1 && other < first + shape->face_count; other++)
            if (sibling_cell(home, home_cell(home, &scenario->map, cell), face, other) == NO_CELL)
                return true;
    }
    return false;
}

enum course { WITHIN_CHUNKS, WITHIN_STRADDLERS, ANYWHERE };

/* Spreads flags along the ways, and returns them. NULL when memory runs out. */
static bool *spread(const struct ways *ways, const struct map *home, enum course course,
                    bool *flags, struct arena *arena)
{
    const struct map *map = &ways->scenario->map;
    uint32_t *queue = flags ? ARENA_NEW(arena, uint32_t, map_cells(map)) : NULL, count = 0;
    for (uint32_t cell = 0; queue && cell < map_cells(map); cell++)
        if (flags[cell] && (course != WITHIN_STRADDLERS || straddles(ways, home, cell)))
            queue[count++] = cell;
    for (uint32_t done = 0; done < count; done++)
        EACH_SIDE (side, map) {
            const uint32_t next = ways_step(ways, queue[done], side);
            if (next == NO_CELL || flags[next] ||
                (course == WITHIN_STRADDLERS && !straddles(ways, home, next)) ||
                (course == WITHIN_CHUNKS &&
                 map_step(home, home_cell(home, map, queue[done]), side, 1) == NO_CELL))
                continue;
            flags[next] = true;
            queue[count++] = next;
        }
    return queue ? flags : NULL;
}

bool ways_are_terrain(const struct scenario *home, const struct connectivity *net)
{
    for (const struct face *face = home->faces + 1; face < home->faces + home->face_count; face++)
        if (face->layer == 0 && selector_covers(&net->walk.through, face) && has_noise(home, face))
            return true;
    return false;
}

/* Whether no rule keeps a tile of a way from being changed for one with a further arm. */
static bool can_branch(const struct scenario *home, const struct connectivity *net)
{
    /* Few sets of hexagons have a tile for each choice of arms. */
    if (net->walk.via && map_is_of_hexagons(&home->map))
        return false;
    EACH_CONSTRAINT (each, home)
        if (each->primitive == TABLE_WINDOWS ||
            (each->primitive == SUM_VICINITY &&
             selectors_overlap(home, &each->vicinity.of, &net->walk.through)))
            return false;
    return true;
}

int32_t ways_fixed_depth(const struct scenario *home, const struct connectivity *net)
{
    int32_t depth = 0;
    if (net->walk.via && !ways_are_terrain(home, net))
        depth = can_branch(home, net)
                    ? 1
                    : MIN(WAY_DEPTH, MIN(home->map.width, map_rows(&home->map)) / 8);
    return MAX(depth, held_depth(home));
}

/* Not the corner of a chunk, since the seams may leave nothing beside that to be walked on. */
static bool is_drawn_anew(const struct ways *ways, const struct map *home, uint32_t cell,
                          int32_t fixed)
{
    if (cell == NO_CELL || is_in_piece(ways, cell))
        return false;
    const uint32_t own = home_cell(home, &ways->scenario->map, cell);
    return rim_distance(home, own) >= fixed && (map_x(home, own) % (home->width - 1) ||
                                                map_position(home, own).y % (map_rows(home) - 1));
}

const bool *ways_reaching_inside(const struct ways *ways, const struct scenario *home,
                                 struct arena *arena)
{
    const struct map *map = &ways->scenario->map;
    const int32_t fixed = ways_fixed_depth(home, ways->net);
    const bool branches = can_branch(home, ways->net);
    bool *flags = ARENA_NEW(arena, bool, map_cells(map));
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++) {
        if (!ways_have(ways, cell))
            continue;
        flags[cell] = rim_distance(map, cell) == 0 || is_drawn_anew(ways, &home->map, cell, fixed);
        EACH_SIDE (side, map)
            flags[cell] |=
                branches && !is_in_piece(ways, cell) &&
                is_drawn_anew(ways, &home->map, map_step(map, cell, side, 1), MAX(fixed, 1));
    }
    return spread(ways, &home->map, WITHIN_CHUNKS, flags, arena);
}

const bool *ways_through_straddlers(const struct ways *ways, const struct map *home,
                                    const bool *from, struct arena *arena)
{
    bool *flags = from ? arena_copy(arena, from, ways->layout->cells, sizeof *from) : NULL;
    return spread(ways, home, WITHIN_STRADDLERS, flags, arena);
}

/* Flags the walkable cells outside the pieces that lie across seams, and those of the rim. */
static bool *flag_open_ways(const struct ways *ways, const struct map *home, bool with_rim,
                            struct arena *arena)
{
    bool *flags = ARENA_NEW(arena, bool, ways->layout->cells);
    for (uint32_t cell = 0; flags && cell < ways->layout->cells; cell++)
        flags[cell] =
            ways_have(ways, cell) && (!straddles(ways, home, cell) ||
                                      (with_rim && rim_distance(&ways->scenario->map, cell) == 0));
    return flags;
}

const bool *ways_reached(const struct ways *ways, const struct map *home, struct arena *arena)
{
    return spread(ways, home, ANYWHERE, flag_open_ways(ways, home, true, arena), arena);
}

static const struct area *new_area(struct excerpt *excerpt, const bool *flags)
{
    const struct area area = area_of_flags(&excerpt->scenario.map, flags, &excerpt->arena);
    return area.size ? arena_copy(&excerpt->arena, &area, 1, sizeof area) : NULL;
}

/* In a corner or a strip, what is cut off in a cut piece is left to the blocks beside it. */
static bool *spare_in_draft(struct excerpt *excerpt, const struct connectivity *net)
{
    const struct ways ways = {&excerpt->scenario, &excerpt->layout, net};
    bool *flags = ARENA_NEW(&excerpt->arena, bool, excerpt->layout.cells);
    for (uint32_t cell = 0; flags && cell < excerpt->layout.cells; cell++) {
        flags[cell] = ways_have(&ways, cell);
        for (uint32_t layer = 0; layer < excerpt->layout.layer_count; layer++)
            flags[cell] &= !excerpt_is_cut(excerpt, layer, cell);
    }
    flags = spread(&ways, &excerpt->home->map, ANYWHERE, flags, &excerpt->arena);
    for (uint32_t cell = 0; flags && cell < excerpt->layout.cells; cell++)
        flags[cell] = !flags[cell] && ways_have(&ways, cell);
    return flags;
}

/*
 * A chunk spares only what a walk through the piece reaches from a way of another chunk. That one
 * sees the same, and so does not spare its part.
 */
static bool *spare_in_chunk(struct excerpt *excerpt, const struct connectivity *net,
                            const struct tract *before)
{
    const struct map *home = &excerpt->home->map, *map = &excerpt->scenario.map;
    struct arena *arena = &excerpt->arena;
    struct scenario view = *excerpt->home;
    view.map = open_map(home, before->at);
    const struct ways ways = {&view, &before->layout, net};
    const bool *joined =
        spread(&ways, home, WITHIN_CHUNKS, flag_open_ways(&ways, home, false, arena), arena);
    const bool *reached = ways_through_straddlers(&ways, home, joined, arena);
    bool *flags = reached ? ARENA_NEW(arena, bool, map_cells(map)) : NULL;
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++) {
        const uint32_t same = same_cell(&view.map, map, cell);
        flags[cell] = reached[same] && !joined[same];
    }
    return flags;
}

/*
 * A selector such as `!rock` chooses things of higher layers too, which says nothing where each
 * tile under them is chosen or barred. Without them, the ways are joined as the ground is drawn.
 */
struct selector ways_through(struct excerpt *excerpt, const struct connectivity *net)
{
    const struct scenario *home = excerpt->home;
    struct selector through = net->walk.through;
    for (uint32_t part = 1; part < home->part_count; part++)
        if (home->parts[part].layer == 0 && !through.parts[part])
            return through;
    uint8_t *fewer = arena_copy(&excerpt->arena, through.parts, home->part_count, sizeof *fewer);
    for (uint32_t part = 1; fewer && part < home->part_count; part++)
        fewer[part] &= home->parts[part].layer ? (uint8_t)SELECTOR_BARRED : UINT8_MAX;
    through.parts = fewer ? fewer : through.parts;
    return through;
}

void ways_pose(struct excerpt *excerpt, const struct constraint *connect, const bool *gates,
               const struct tract *before)
{
    struct constraint posed = *connect;
    posed.connected.walk.through = ways_through(excerpt, &connect->connected);
    if (excerpt->originals)
        posed.connected.spared =
            new_area(excerpt, before ? spare_in_chunk(excerpt, &connect->connected, before)
                                     : spare_in_draft(excerpt, &connect->connected));
    posed.connected.gates = posed.connected.join.parts ? new_area(excerpt, gates) : NULL;
    excerpt_pose(excerpt, connect->rule, posed);
}

void ways_flag_exits(const struct excerpt *excerpt, const struct connectivity *net, bool *flags)
{
    const struct map *map = &excerpt->scenario.map;
    for (uint32_t cell = 0; net->walk.via && cell < map_cells(map); cell++)
        for (enum side side = NORTH;
             rim_distance(map, cell) == 0 && side_is_upright(map->lattice, side); side++)
            for (uint32_t layer = 0; layer < excerpt->layout.layer_count; layer++) {
                const struct face *face = excerpt_face(excerpt, layer, cell);
                flags[cell] |= map_neighbour(map, cell, side) == NO_CELL && face->piece == BLANK &&
                               face->tile != BLANK && net->walk.via[face->edges[side]];
            }
}

/* A tile whose edge says that a way goes on is held by that edge, and may turn as it must. */
void ways_hold_gate(struct excerpt *excerpt, const struct constraint *connect, uint32_t cell,
                    enum side side)
{
    const struct walk *walk = &connect->connected.walk;
    for (uint32_t layer = 0; walk->via && layer < excerpt->layout.layer_count; layer++) {
        const struct face *face = excerpt_face(excerpt, layer, cell);
        if (face->piece == BLANK && face->tile != BLANK && walk->via[face->edges[side]] &&
            marks_match(selector_marks(&walk->through, face)) &&
            (layer == 0 || !labels_fit(excerpt->home, face->edges[side], side, LABEL_EMPTY)))
            return;
    }
    excerpt_keep(excerpt, excerpt->layout.layer_count - 1, cell);
}
