#include "generate/areas/plan.h"

#include "generate/areas/tuning.h"
#include "generate/board/roles.h"
#include "generate/cost/graph.h"

static uint32_t sides_fitting(const struct board *board, uint32_t face, uint32_t other)
{
    uint32_t count = 0;
    EACH_UPRIGHT_SIDE (side, board->map)
        count += faces_fit(board->scenario, face, side, other);
    return count;
}

bool is_solid(const struct board *board, uint32_t face)
{
    const uint32_t *edges = board->scenario->faces[face].edges;
    return edges[NORTH] == edges[EAST] &&
           sides_fitting(board, face, face) == board->map->lattice->turn_count;
}

/* Whether all the tiles of one are among those of the other, which has more. */
static bool lies_in(const struct board *board, const struct figure *inner,
                    const struct figure *outer)
{
    uint32_t shared = 0, more = 0;
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        if (figure_has(board, inner, face) && !figure_has(board, outer, face))
            return false;
        shared += figure_has(board, inner, face);
        more += figure_has(board, outer, face);
    }
    return shared && more > shared;
}

/*
 * Sets `is_own`, `face` and `is_solid`, and returns whether it holds a figure. The plainest tile is
 * the one that fits itself best, then one that is not scarce, and then the heaviest.
 */
static bool find_own(const struct board *board, struct figure *figure)
{
    bool holds_figure = false;
    uint64_t best = 0;
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        figure->is_own[face] =
            is_tile_of(board, figure->layer, face) && figure_has(board, figure, face);
    EACH_FIGURE (inner, board)
        if (inner->casting == FIGURE && lies_in(board, inner, figure)) {
            holds_figure = true;
            for (uint32_t face = 1; face < board->scenario->face_count; face++)
                figure->is_own[face] &= !figure_has(board, inner, face);
        }
    figure->face = NO_FACE;
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        const uint64_t rank =
            (uint64_t)(sides_fitting(board, face, face) + is_solid(board, face)) << 60 |
            (uint64_t) !(board->roles[face] & ROLE_SCARCE) << 59 |
            (2 * board->weights[face] + 1 +
             (figure->is_own[face] && is_wanted_densely(board, &board->scenario->faces[face])));
        if (figure->is_own[face] && rank > best) {
            best = rank;
            figure->face = face;
        }
    }
    figure->is_solid = best && is_solid(board, figure->face);
    return holds_figure;
}

/* Whether it is kept to less than half of the map. */
static bool is_confined(const struct board *board, uint32_t face)
{
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == MASK_CONFINE && each->in.size < board->cells / 2 &&
            selector_covers(&each->selector, &board->scenario->faces[face]))
            return true;
    return false;
}

/* The heaviest tile that could fill the layer round a figure's areas, or NO_FACE. */
static uint32_t find_filler(const struct board *board, const struct figure *figure)
{
    uint32_t best = figure->layer > 0 ? BLANK : NO_FACE;
    for (uint32_t face = 1; figure->layer == 0 && face < board->scenario->face_count; face++)
        if (is_tile_of(board, 0, face) && !board->roles[face] && !figure_has(board, figure, face) &&
            (best == NO_FACE || board->weights[face] > board->weights[best]) &&
            is_solid(board, face) && !is_confined(board, face))
            best = face;
    return best;
}

/* How much of the map a dense sum gives to one face and not the other, in percent, or -1. */
static int64_t counted_share(const struct board *board, uint32_t face, uint32_t other)
{
    EACH_CONSTRAINT (each, board->scenario) {
        const struct group_sum *sum = &each->group;
        if (each->primitive != SUM_GROUP || sum->per != PER_MAP || each->in.cells ||
            !sum_is_dense(board, each))
            continue;
        const struct range bounds = count_bounds(sum, each->in.size);
        const int64_t share = (bounds.low + MIN(bounds.high, each->in.size)) * 50 / board->cells;
        const bool has_face = selector_covers(&sum->of, &board->scenario->faces[face]);
        if (has_face != selector_covers(&sum->of, &board->scenario->faces[other]))
            return has_face ? share : 100 - share;
    }
    return -1;
}

/* Whether a count gives a face an upper end, and none asks for much of it. */
static bool is_only_capped(const struct board *board, uint32_t number)
{
    const struct face *face = &board->scenario->faces[number];
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == SUM_GROUP && selector_covers(&each->group.of, face))
            return !is_wanted_densely(board, face);
    return false;
}

/* Whether the rules put a face all round the map, and the other nowhere there. */
static bool is_rim(const struct board *board, uint32_t face, uint32_t other)
{
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == MASK_MATCH && each->in.box.width == board->map->width &&
            each->in.box.height == board->map->height &&
            selector_covers(&each->selector, &board->scenario->faces[face]) &&
            !selector_covers(&each->selector, &board->scenario->faces[other]))
            return true;
    return false;
}

static bool holds_pieces(const struct board *board, const struct figure *figure)
{
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        if (board->scenario->faces[face].piece != BLANK && figure_has(board, figure, face))
            return true;
    return false;
}

/* Whether a line of its tiles can end. */
static bool has_ends(const struct board *board, const struct figure *figure, uint32_t filler)
{
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        if (figure->is_own[face] &&
            sides_fitting(board, face, filler) >=
                board->map->lattice->turn_count - 2 + !!figure->shapes->of->walk.via)
            return true;
    return false;
}

/* Whether a quest in 3D steps freely within a storey, and leaves one only by other moves. */
static bool goes_by_storey(const struct board *board, const struct constraint *each)
{
    uint32_t steps = 0;
    if (each->primitive != GRAPH_QUEST || !map_is_3d(board->map))
        return false;
    const struct posed_move *moves = each->quest.moves.moves;
    for (uint32_t i = 0; i < each->quest.moves.count; i++)
        EACH_SIDE (side, board->map)
            if (!moves[i].cell_count &&
                points_equal(move_offset(&moves[i]), board->map->lattice->steps[side]))
                steps |= 1U << side;
    return steps == ALL_SIDES;
}

/* The steps that a constraint wants to be able to take all through, or NULL. */
static const struct walk *walk_of(const struct board *board, const struct constraint *each)
{
    if (each->primitive == GRAPH_AREAS)
        return each->areas.is.high == 1 ? &each->areas.of->walk : NULL;
    if (each->primitive == GRAPH_QUEST)
        return each->quest.moves.has_only_steps || goes_by_storey(board, each) ? &each->quest.walk
                                                                               : NULL;
    return each->primitive == GRAPH_DISTANCE && each->distance.none ? NULL
                                                                    : constraint_profile(each).walk;
}

/* Whether each of its areas may be small and must touch just two others, as a bridge does. */
static bool is_span(const struct board *board, const struct area_shapes *shapes)
{
    if (shapes->cells.low > PASSAGE_CELLS ||
        MIN(shapes->width.low, shapes->height.low) > WIDEST_PASSAGE - 1)
        return false;
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == SUM_SIGHT && classes_have(each->sight.of_areas, shapes->of) &&
            each->sight.to_areas.count && !classes_have(each->sight.to_areas, shapes->of) &&
            each->sight.sum.is.low == 2 && each->sight.sum.radius <= 1)
            return true;
    return false;
}

static bool is_room(const struct board *board, const struct area_shapes *shapes)
{
    return !is_span(board, shapes) &&
           (shapes->is_rectangle ||
            (shapes->is.low > 1 &&
             (shapes->cells.low > PASSAGE_CELLS || (shapes->thickness > 1 && is_bounded(shapes)))));
}

/* Whether its areas are the corridors or bridges on a walk through rooms. Links then draw them. */
static bool is_passage(const struct board *board, const struct figure *figure, uint32_t filler)
{
    const struct area_shapes *shapes = figure->shapes;
    const struct face *faces = board->scenario->faces;
    if (is_room(board, shapes) || (shapes->is.high == 1 ? shapes->thickness > WIDEST_PASSAGE
                                                        : shapes->cells.low > PASSAGE_CELLS))
        return false;
    EACH_CONSTRAINT (each, board->scenario) {
        const struct walk *walk = walk_of(board, each);
        if (!walk || !selector_covers(&walk->through, &faces[figure->face]) ||
            selector_covers(&walk->through, &faces[filler]))
            continue;
        EACH_FIGURE (room, board)
            if (room->casting == FIGURE && is_room(board, room->shapes) &&
                room->shapes->is.high > 1 &&
                (room->shapes->is_rectangle || shapes->is.low <= 1 || is_span(board, shapes)) &&
                !lies_in(board, room, figure) &&
                selector_covers(&walk->through, &faces[room->face]))
                return true;
    }
    return false;
}

/* Whether a count asks for many pieces of a selector. */
static bool has_many_pieces(const struct board *board, const struct selector *of)
{
    const struct scenario *scenario = board->scenario;
    EACH_CONSTRAINT (each, scenario)
        for (uint32_t part = 1; each->primitive == SUM_GROUP && !each->group.is_share &&
                                each->group.is.low >= STREET_PIECES && part < scenario->part_count;
             part++)
            if (scenario->parts[part].is_piece && selector_has(of, part) &&
                selector_has(&each->group.of, part))
                return true;
    return false;
}

/*
 * Whether something else on its layer must lie right beside it, as doors do at a street. Many
 * pieces of another layer count too.
 */
static bool is_frontage(const struct board *board, const struct figure *figure)
{
    const struct face *face = &board->scenario->faces[figure->face];
    EACH_CONSTRAINT (each, board->scenario) {
        const struct vicinity_sum *sum = &each->vicinity;
        if ((each->primitive == SUM_VICINITY || each->primitive == SUM_SIGHT) && sum->is.low > 0 &&
            sum->radius <= 1 && selector_covers(&sum->to, face) &&
            !selector_covers(&sum->of, face) &&
            ((selector_layers(board->scenario, &sum->of, SELECTOR_CHOSEN) >> figure->layer & 1) ||
             (figure->shapes->thickness == 1 && has_many_pieces(board, &sum->of))))
            return true;
    }
    return false;
}

/* Whether it is no more than the way of a walk that has wishes. A route then draws it. */
static bool is_routed(const struct board *board, const struct figure *figure, uint32_t filler)
{
    const struct face *faces = board->scenario->faces;
    EACH_CONSTRAINT (each, board->scenario) {
        const struct walk *walk = each->primitive == GRAPH_AREAS ? NULL : walk_of(board, each);
        if (walk && has_wishes(walk) && selector_covers(&walk->through, &faces[figure->face]) &&
            !selector_covers(&walk->through, &faces[filler]))
            return !is_bounded(figure->shapes) && figure->shapes->thickness == 1 &&
                   figure->shapes->is.low <= 1;
    }
    return false;
}

/* Whether a local sum keeps it narrow, and a path goes along it. */
static bool is_lane(const struct board *board, const struct figure *figure, uint32_t filler)
{
    const struct face *faces = board->scenario->faces;
    EACH_CONSTRAINT (each, board->scenario) {
        const struct distance *path = each->primitive == GRAPH_DISTANCE ? &each->distance
                                      : each->primitive == GRAPH_TRAVEL ? &each->travel.distance
                                                                        : NULL;
        if (path && !path->none && selector_covers(&path->walk.through, &faces[figure->face]) &&
            !selector_covers(&path->walk.through, &faces[filler]))
            return figure->shapes->thickness == 1 && is_limited(board, &faces[figure->face]);
    }
    return false;
}

/* Whether it must be one area, whose own tiles are too thin or too light to be more than ways. */
static bool is_network(const struct board *board, const struct figure *figure, uint32_t filler,
                       bool holds_figure)
{
    const uint64_t own = board->weights[figure->face], other = board->weights[filler];
    if (figure->shapes->is.high != 1 ||
        has_noise(board->scenario, &board->scenario->faces[figure->face]))
        return false;
    if (!figure->is_solid)
        return true;
    if (holds_figure)
        return figure->layer > 0 || own <= other;
    return (own <= other && holds_pieces(board, figure)) ||
           (own < other && figure->shapes->cells.low <= PASSAGE_CELLS &&
            (is_frontage(board, figure) || is_lane(board, figure, filler)));
}

/* Whether a count, or else its weight, gives it most of the lowest layer. */
static bool is_ground(const struct board *board, const struct figure *figure, uint32_t filler,
                      bool holds_figure)
{
    const uint64_t own = board->weights[figure->face], other = board->weights[filler];
    const int64_t share = counted_share(board, figure->face, filler);
    if (figure->layer > 0 || figure->shapes->is.low > 1)
        return false;
    if (share >= 0)
        return share >= GROUND_PERCENT;
    return own * 100 >= (own + other) * GROUND_PERCENT || (holds_figure && own > other);
}

/* Whether noise draws its outline, and any number of areas that noise is likely to give will do. */
static bool is_left_to_noise(const struct board *board, const struct figure *figure,
                             uint32_t filler)
{
    const struct scenario *scenario = board->scenario;
    if (has_noise(scenario, &scenario->faces[figure->face]))
        return figure->shapes->is.high == RANGE_OPEN;
    return figure->shapes->is.low <= 1 && has_noise(scenario, &scenario->faces[filler]);
}

static enum casting casting_of(const struct board *board, const struct figure *figure,
                               bool holds_figure, bool has_rule)
{
    const struct area_shapes *shapes = figure->shapes;
    const uint32_t filler = find_filler(board, figure);
    if (figure->face == NO_FACE || filler == NO_FACE || board->is_learnt[figure->face] ||
        (board->roles[figure->face] & ROLE_WAY))
        return LOOSE;
    if (!holds_figure &&
        (is_routed(board, figure, filler) || (has_rule && is_passage(board, figure, filler))))
        return LOOSE;
    const bool can_be_painted =
        has_rule && (figure->is_solid || figure->is_box || has_ends(board, figure, filler));
    if (is_bounded(shapes))
        return can_be_painted ? FIGURE : LOOSE;
    if (shapes->is.low <= 1 && shapes->is.high == RANGE_OPEN && is_rim(board, figure->face, filler))
        return LOOSE;
    if (is_network(board, figure, filler, holds_figure)) {
        /* Links alone would not meet a count of its tiles. */
        if (counted_share(board, figure->face, filler) < 0 || is_only_capped(board, figure->face) ||
            (holds_figure && is_limited(board, &board->scenario->faces[figure->face])))
            return NETWORK;
        return holds_figure && can_be_painted ? FIGURE : LOOSE;
    }
    const bool has_demands = shapes->is.high != RANGE_OPEN || shapes->is.low > 0 ||
                             shapes->cells.low > 1 || shapes->thickness > 1;
    return can_be_painted && has_demands && !is_ground(board, figure, filler, holds_figure) &&
                   !is_left_to_noise(board, figure, filler)
               ? FIGURE
               : LOOSE;
}

static bool must_be_near(const struct board *board, uint32_t face)
{
    EACH_CONSTRAINT (each, board->scenario)
        if ((each->primitive == SUM_VICINITY || each->primitive == SUM_SIGHT) &&
            each->vicinity.is.low > 0 &&
            selector_covers(&each->vicinity.of, &board->scenario->faces[face]))
            return true;
    return false;
}

/* A figure's tiles come in whole areas, unless only some of them are counted. Doors are ways. */
static void give_roles(const struct board *board, const struct figure *figure, uint8_t *roles)
{
    const bool are_all_scarce = roles[figure->face] & ROLE_SCARCE;
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        if (!figure->is_own[face] || board->is_learnt[face])
            continue;
        else if (figure->casting == NETWORK ||
                 (figure->is_joined && face != figure->face &&
                  (!board->weights[face] || must_be_near(board, face))))
            roles[face] |= ROLE_WAY;
        else if (figure->casting == FIGURE && (are_all_scarce || !roles[face]))
            roles[face] = ROLE_WAY | ROLE_SHAPED;
}

/* Adds a figure. That of a walk has no `rule`, and is added only if it joins others anew. */
static void cast(struct board *board, uint8_t *roles, const struct area_shapes *shapes,
                 const struct rule *rule)
{
    const bool has_rule = rule != NULL;
    const uint32_t layers =
        selector_layers(board->scenario, &shapes->of->walk.through, SELECTOR_CHOSEN);
    struct figure figure = {
        shapes,
        .is_box = shapes->is_rectangle || shapes->width.high == 1 || shapes->height.high == 1,
        .layer = layers ? word_lowest(layers) : 0,
        .is_own = BOARD_NEW(board, bool, board->scenario->face_count), .shore = NO_FACE};
    if (!figure.is_own)
        return;
    bool holds_figure = find_own(board, &figure);
    if (holds_figure && figure.face == NO_FACE && top_layer(layers) > figure.layer) {
        figure.layer = top_layer(layers);
        holds_figure = find_own(board, &figure);
    }
    figure.casting = casting_of(board, &figure, holds_figure, has_rule);
    figure.is_joined = holds_figure && shapes->is.high == 1 && figure.face != NO_FACE;
    bool is_new = has_rule || figure.is_joined;
    EACH_FIGURE (each, board)
        is_new &= has_rule || !each->is_joined || !figure_has(board, each, figure.face);
    if (!is_new)
        return;
    if (figure.face != NO_FACE)
        give_roles(board, &figure, roles);
    if (rule && shapes->is.high == 1 && !shapes->of->in.cells && figure.casting != FIGURE &&
        (figure.casting == NETWORK || figure.is_joined || shapes->of->walk.via || !figure.is_solid))
        figure.connected =
            arena_copy(&board->arena,
                       &(struct constraint){GRAPH_CONNECTED, shapes->of->in,
                                            .connected = {.walk = shapes->of->walk}, .rule = rule},
                       1, sizeof *figure.connected);
    EACH_FIGURE (inner, board)
        if (figure.casting == FIGURE && !inner->outer && lies_in(board, inner, &figure))
            inner->outer = &board->figures[board->figure_count];
    board->figures[board->figure_count++] = figure;
}

/* What a walk goes through is taken for a class that must be one area. */
static void cast_walk(struct board *board, uint8_t *roles, const struct constraint *each)
{
    const uint32_t number = board->figure_count;
    const struct range any = {0, RANGE_OPEN};
    struct area_class *class = BOARD_NEW(board, struct area_class, 1);
    struct area_shapes *shapes = BOARD_NEW(board, struct area_shapes, 1);
    if (board->arena.failed)
        return;
    *class =
        (struct area_class){NULL, *walk_of(board, each), {NULL, map_box(board->map), board->cells}};
    *shapes = (struct area_shapes){class, {0, 1}, any, any, any, any, any, false, 1};
    cast(board, roles, shapes, NULL);
    if (board->figure_count > number)
        board->figures[number].is_by_storey = goes_by_storey(board, each);
}

/* The last to be cast may be left to be the ground: those that are one area, or the largest. */
static bool goes_before(const struct board *board, const struct area_shapes *a,
                        const struct area_shapes *b)
{
    const struct figure first = {.shapes = a}, second = {.shapes = b};
    if (lies_in(board, &first, &second) || lies_in(board, &second, &first))
        return lies_in(board, &first, &second);
    if (is_span(board, a) != is_span(board, b))
        return is_span(board, b);
    if (is_bounded(a) != is_bounded(b) || a->is_rectangle != b->is_rectangle)
        return is_bounded(a) && !b->is_rectangle;
    if (is_room(board, a) != is_room(board, b))
        return is_room(board, a);
    return (a->is.high == 1) != (b->is.high == 1) ? b->is.high == 1 : a->cells.high < b->cells.high;
}

/* Whether a spacing keeps a face from lying beside a figure. */
static bool shuns(const struct board *board, const struct figure *figure, uint32_t other)
{
    const struct face *own = &board->scenario->faces[figure->face],
                      *far = &board->scenario->faces[other];
    EACH_CONSTRAINT (each, board->scenario) {
        const struct vicinity_sum *sum = &each->vicinity;
        if ((each->primitive != SUM_VICINITY && each->primitive != SUM_SIGHT) || sum->is.high > 0 ||
            sum->sides || sum->radius <= sum->is_strict)
            continue;
        const struct sight_sum sight =
            each->primitive == SUM_SIGHT ? each->sight : (struct sight_sum){0};
        if (((selector_covers(&sum->of, own) || classes_have(sight.of_areas, figure->shapes->of)) &&
             selector_covers(&sum->to, far)) ||
            ((selector_covers(&sum->to, own) || classes_have(sight.to_areas, figure->shapes->of)) &&
             selector_covers(&sum->of, far)))
            return true;
    }
    return false;
}

/* A figure that may not touch the ground is painted on one that has holes: at best, one that it may
 * touch. */
static const struct figure *find_ring(const struct board *board, const struct figure *inner)
{
    const uint32_t filler = find_filler(board, inner);
    if (filler == NO_FACE || !shuns(board, inner, filler))
        return NULL;
    const struct figure *shunned = NULL;
    EACH_FIGURE (ring, board) {
        const struct figure *round = ring;
        while (round && round != inner)
            round = round->outer;
        if (round || ring->casting != FIGURE || ring->layer != inner->layer || !ring->is_solid ||
            ring->shapes->loops.low == 0 || figure_has(board, inner, ring->face))
            continue;
        if (!shuns(board, inner, ring->face))
            return ring;
        shunned = ring;
    }
    return shunned;
}

bool figures_cast(struct board *board, uint8_t *roles)
{
    const uint32_t count = count_constraints(board->scenario);
    const struct constraint **waiting = BOARD_NEW(board, const struct constraint *, count);
    uint32_t left = 0;
    EACH_CONSTRAINT (each, board->scenario)
        if (waiting && each->primitive == GRAPH_AREAS)
            waiting[left++] = each;
    board->figures = BOARD_NEW(board, struct figure, left ? count : 0);
    while (left && board_goes_on(board)) {
        uint32_t best = 0;
        for (uint32_t i = 1; i < left; i++)
            best = goes_before(board, &waiting[i]->areas, &waiting[best]->areas) ? i : best;
        cast(board, roles, &waiting[best]->areas, waiting[best]->rule);
        waiting[best] = waiting[--left];
    }
    EACH_FIGURE (each, board)
        if (each->casting == FIGURE && !each->outer)
            each->outer = find_ring(board, each);
    EACH_CONSTRAINT (each, board->scenario)
        if (board->figure_count && each->primitive != GRAPH_AREAS && walk_of(board, each) &&
            board_goes_on(board))
            cast_walk(board, roles, each);
    return !board->arena.failed;
}
