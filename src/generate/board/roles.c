#include "generate/board/roles.h"

#include "generate/areas/plan.h"
#include "generate/cost/graph.h"
#include "generate/odds/logarithm.h"

static bool weigh_faces(struct board *board)
{
    const struct scenario *scenario = board->scenario;
    uint64_t *weights = BOARD_NEW(board, uint64_t, scenario->face_count);
    if (!weights)
        return false;
    weights[BLANK] = WEIGHT_ONE;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        weights[face] = MIN(orientation_of(board, face)->weight, MOST_WEIGHT);
    for (uint32_t i = 0; i < scenario->steering_count && board_goes_on(board); i++) {
        const struct steering *steering = &scenario->steerings[i];
        if (steering->noise || steering->in.cells || steering->mask)
            continue;
        const int32_t factor = log_of_factor(steering->times);
        for (uint32_t face = 1; face < scenario->face_count; face++)
            if (weights[face] && selector_covers(&steering->of, &scenario->faces[face]))
                weights[face] = steering->times ? log_scale(weights[face], factor) : 0;
    }
    board->weights = weights;
    return true;
}

bool is_tile_of(const struct board *board, uint32_t layer, uint32_t number)
{
    const struct face *face = &board->scenario->faces[number];
    return face->layer == layer && face->piece == BLANK && board->scenario->parts[face->tile].alone;
}

/* Whether it is a tile of the lowest layer that fits itself on all sides. */
static bool fills_map(const struct board *board, uint32_t face)
{
    EACH_SIDE (side, board->map)
        if (!faces_fit(board->scenario, face, side, face))
            return false;
    return is_tile_of(board, 0, face);
}

/* Whether each side of a face can do without a thing of the selector across it. */
static bool stands_apart(const struct board *board, const struct selector *of, uint32_t face)
{
    const struct scenario *scenario = board->scenario;
    const uint32_t layer = scenario->faces[face].layer;
    EACH_SIDE (side, board->map) {
        bool found = false;
        for (uint32_t other = layer == 0; !found && other < scenario->face_count; other++)
            found = (other == BLANK || scenario->faces[other].layer == layer) &&
                    !selector_covers(of, &scenario->faces[other]) &&
                    faces_fit(scenario, face, side, other);
        if (!found)
            return false;
    }
    return true;
}

bool sum_is_chained(const struct board *board, const struct group_sum *sum)
{
    const struct scenario *scenario = board->scenario;
    for (uint32_t number = 1; !sum->each && number < scenario->part_count; number++) {
        const struct part *part = &scenario->parts[number];
        const uint32_t face = scenario->orientations[part->first_orientation].first_face;
        if (selector_has(&sum->of, number) &&
            (part->is_piece || !part->alone || stands_apart(board, &sum->of, face)))
            return false;
    }
    return !sum->each;
}

bool sum_is_dense(const struct board *board, const struct constraint *constraint)
{
    const struct scenario *scenario = board->scenario;
    const struct group_sum *sum = &constraint->group;
    bool has_tile[2] = {false, false}, has_piece = false;
    for (uint32_t number = 1; number < scenario->part_count; number++) {
        const struct part *part = &scenario->parts[number];
        const bool is_tile = !part->is_piece && part->alone;
        has_tile[selector_has(&sum->of, number)] |= is_tile && part->layer == 0;
        has_piece |= !is_tile && selector_has(&sum->of, number);
        if (selector_has(&sum->of, number) && !sum->each &&
            (board->roles[scenario->orientations[part->first_orientation].first_face] &
             ROLE_SHAPED))
            return true;
    }
    if (!(selector_layers(scenario, &sum->of, SELECTOR_CHOSEN) & 1))
        return false;
    if (sum->is_share)
        return has_tile[true] || !has_tile[false];
    const int64_t most = sum->is.high == RANGE_OPEN ? sum->is.low : sum->is.high;
    const int64_t cells = constraint->in.size / count_group_total(sum, board->map);
    return !has_piece && most >= DENSE_NUMBER &&
           (most >= cells * DENSE_PERCENT / 100 || sum_is_chained(board, sum));
}

/* Whether it has the tiles of areas, or no other tile is heavier. */
static bool covers_most(const struct board *board, const struct selector *of)
{
    uint64_t heaviest[2] = {0};
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        const bool is_covered = selector_covers(of, &board->scenario->faces[face]);
        if (is_covered && (board->roles[face] & ROLE_SHAPED))
            return true;
        if (fills_map(board, face))
            heaviest[is_covered] = MAX(heaviest[is_covered], board->weights[face]);
    }
    return heaviest[true] > heaviest[false];
}

bool makes_scarce(const struct board *board, const struct constraint *constraint)
{
    const struct group_sum *sum = &constraint->group;
    if (constraint->primitive == SUM_AREAS)
        return groups_are_things(&constraint->area_sum) && sum->is.high != RANGE_OPEN &&
               !sum->is_share && sum->is.high > 0 && !covers_most(board, &sum->of);
    return constraint->primitive == SUM_GROUP && sum->is.high != RANGE_OPEN &&
           !sum_is_dense(board, constraint) &&
           (sum->is.high < DENSE_NUMBER || !sum_is_chained(board, sum));
}

bool placement_has(const struct board *board, const struct selector *selector, uint32_t face)
{
    const struct orientation *shape = orientation_of(board, face);
    for (uint32_t i = 0; i < shape->face_count; i++)
        if (selector_covers(selector, &board->scenario->faces[shape->first_face + i]))
            return true;
    return false;
}

/* Whether a local sum has an upper end that a face counts toward. */
static bool sum_limits_face(const struct constraint *constraint, const struct face *face)
{
    const struct vicinity_sum *vicinity = &constraint->vicinity;
    if (constraint->primitive == SUM_VICINITY)
        return vicinity->is.high != RANGE_OPEN &&
               (selector_covers(&vicinity->of, face) || selector_covers(&vicinity->to, face));
    const struct pattern_sum *sum = &constraint->pattern;
    for (uint32_t p = 0; constraint->primitive == SUM_PATTERN && p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count; i++)
            if (selector_covers(sum->patterns[p].cells[i].selector, face))
                return true;
    return false;
}

/* Gives a role to every face of each placement that the selector covers. */
static void give_role(const struct board *board, uint8_t *roles, const struct selector *selector,
                      uint32_t tile_role, uint32_t piece_role)
{
    const struct scenario *scenario = board->scenario;
    for (uint32_t number = 1; number < scenario->orientation_count; number++) {
        const struct orientation *shape = &scenario->orientations[number];
        const uint32_t role = scenario->parts[shape->part].is_piece ? piece_role : tile_role;
        const bool is_covered = placement_has(board, selector, shape->first_face);
        for (uint32_t i = 0; is_covered && i < shape->face_count; i++)
            roles[shape->first_face + i] |= (uint8_t)role;
    }
}

bool has_noise(const struct scenario *scenario, const struct face *face)
{
    for (uint32_t i = 0; i < scenario->steering_count; i++)
        if (scenario->steerings[i].noise && selector_covers(&scenario->steerings[i].of, face))
            return true;
    return false;
}

bool is_wanted_densely(const struct board *board, const struct face *face)
{
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == SUM_GROUP && each->group.is.low > 0 &&
            selector_covers(&each->group.of, face) && sum_is_dense(board, each))
            return true;
    return false;
}

bool is_limited(const struct board *board, const struct face *face)
{
    EACH_CONSTRAINT (each, board->scenario) {
        const struct vicinity_sum *sum = &each->vicinity;
        if (sum_limits_face(each, face) &&
            (each->primitive != SUM_VICINITY ||
             (selector_layers(board->scenario, &sum->of, SELECTOR_CHOSEN) &
              selector_layers(board->scenario, &sum->to, SELECTOR_CHOSEN) & 1)))
            return true;
    }
    return false;
}

/*
 * The ways of a graph on the lowest layer are sparse where they are there to join things: pieces,
 * or scarce tiles where the ways must also keep a length or a local sum. Every third attempt takes
 * all ways with a `via` for sparse. Some other tile must be able to fill the map, and without a
 * `via` it must outweigh them. Ways that have wishes are there to be routed.
 */
static bool ways_are_sparse(const struct board *board, const struct constraint *constraint,
                            struct profile profile)
{
    const struct scenario *scenario = board->scenario;
    bool joins_pieces = false, joins_tiles = false;
    bool is_strict = constraint->primitive != GRAPH_CONNECTED;
    uint64_t ways = 0, filler = 0;
    for (uint32_t number = 1; number < scenario->face_count; number++) {
        const struct face *face = &scenario->faces[number];
        const bool is_way = face->layer == 0 && selector_covers(&profile.walk->through, face);
        const bool is_end = selector_covers(profile.of, face);
        joins_pieces |= face->piece != BLANK && !is_strict && (is_way || is_end);
        joins_tiles |=
            face->layer == 0 && (is_way || is_end) && (board->roles[number] & ROLE_SCARCE);
        if (is_way && has_noise(scenario, face))
            return false;
        if (is_way && is_tile_of(board, 0, number))
            ways += board->weights[number];
        else if (fills_map(board, number))
            filler += board->weights[number];
    }
    if (has_wishes(profile.walk) && filler > (profile.walk->via ? 0 : ways))
        return true;
    if (!profile.walk->via)
        return joins_pieces && filler > ways;
    for (uint32_t face = 1; joins_tiles && !is_strict && face < scenario->face_count; face++)
        is_strict = selector_covers(&profile.walk->through, &scenario->faces[face]) &&
                    is_limited(board, &scenario->faces[face]);
    return filler > 0 &&
           (joins_pieces || (joins_tiles && is_strict) || board->sampling->attempt % 3 == 1);
}

/* Whether things of a higher layer must stand on a face, or near it. */
static bool is_needed_above(const struct board *board, const struct face *face)
{
    const struct scenario *scenario = board->scenario;
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (scenario->parts[part].on.parts && selector_covers(&scenario->parts[part].on, face))
            return true;
    EACH_CONSTRAINT (each, scenario)
        if (each->primitive == SUM_VICINITY && each->vicinity.is.low > 0 &&
            selector_covers(&each->vicinity.to, face) &&
            top_layer(selector_layers(scenario, &each->vicinity.of, SELECTOR_CHOSEN)) > 0)
            return true;
    return false;
}

/* Whether a graph's ways are light and plain tiles, which only things of higher layers ask for. */
static bool ways_wait(const struct board *board, const struct constraint *graph)
{
    const struct walk *walk = constraint_profile(graph).walk;
    uint64_t ways = 0, filler = 0;
    bool is_needed = false;
    if ((graph->primitive != GRAPH_CONNECTED &&
         (graph->primitive != GRAPH_DISTANCE || graph->distance.none)) ||
        walk->via)
        return false;
    for (uint32_t number = 1; number < board->scenario->face_count; number++) {
        const struct face *face = &board->scenario->faces[number];
        if (face->layer > 0 || !selector_covers(&walk->through, face)) {
            filler +=
                fills_map(board, number) && !board->roles[number] ? board->weights[number] : 0;
            continue;
        }
        if (!fills_map(board, number) || (board->roles[number] & ROLE_SHAPED) ||
            board->is_learnt[number] || has_noise(board->scenario, face) ||
            is_wanted_densely(board, face))
            return false;
        ways += board->weights[number];
        is_needed |= is_needed_above(board, face);
    }
    return is_needed && filler > 0 && filler >= SPARSE_ODDS * ways;
}

static void find_ways(const struct board *board, uint8_t *roles, const struct selector *through)
{
    for (uint32_t number = 1; number < board->scenario->face_count; number++) {
        const struct face *face = &board->scenario->faces[number];
        if (face->layer > 0 || board->is_learnt[number] || !selector_covers(through, face))
            continue;
        if (face->piece == BLANK && !is_wanted_densely(board, face))
            roles[number] |= ROLE_WAY;
    }
}

/* The heaviest tile that fits itself, of those that no role is given to if there are any. */
static uint32_t find_background(const struct board *board)
{
    uint32_t best = NO_FACE;
    uint64_t highest = 0;
    for (uint32_t face = 1; face < board->scenario->face_count; face++) {
        const uint32_t *edges = board->scenario->faces[face].edges;
        const uint64_t rank = (uint64_t)(board->weights[face] && !board->roles[face]) << 62 |
                              (uint64_t)(edges[NORTH] == edges[EAST]) << 61 |
                              (board->weights[face] + 1);
        if (rank > highest && fills_map(board, face)) {
            highest = rank;
            best = face;
        }
    }
    return best;
}

/* Gives the pieces that sparse ways join the role of being held back. */
static void assign_ways(struct board *board, uint8_t *roles, const struct constraint *graph)
{
    struct profile profile = constraint_profile(graph);
    if (graph->primitive == GRAPH_QUEST &&
        (graph->quest.moves.has_only_steps || has_wishes(&graph->quest.walk)))
        profile.walk = &graph->quest.walk;
    if (graph->primitive == GRAPH_TRAVEL &&
        (graph->travel.moves.has_only_steps || has_wishes(&graph->travel.distance.walk)))
        profile.walk = &graph->travel.distance.walk;
    const bool waits = ways_wait(board, graph);
    board->ways_wait |= waits;
    if (!profile.walk ||
        !(selector_layers(board->scenario, &profile.walk->through, SELECTOR_CHOSEN) & 1) ||
        !(waits || ways_are_sparse(board, graph, profile)))
        return;
    find_ways(board, roles, &profile.walk->through);
    give_role(board, roles, &profile.walk->through, 0, ROLE_HELD_BACK);
    give_role(board, roles, profile.of, 0, ROLE_HELD_BACK);
}

static bool find_learnt(struct board *board)
{
    const struct scenario *scenario = board->scenario;
    bool *is_learnt = BOARD_NEW(board, bool, scenario->face_count);
    bool *looks = BOARD_NEW(board, bool, scenario->orientation_count);
    if (board->arena.failed)
        return false;
    EACH_CONSTRAINT (each, scenario)
        for (size_t i = 0; each->primitive == TABLE_WINDOWS &&
                           i < (size_t)each->table.stacks.count * each->table.stacks.length;
             i++)
            looks[each->table.stacks.members[i]] = true;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        is_learnt[face] = looks[look_of(scenario->faces, face)];
    board->is_learnt = is_learnt;
    return true;
}

bool roles_assign(struct board *board)
{
    const struct scenario *scenario = board->scenario;
    uint8_t *roles = BOARD_NEW(board, uint8_t, scenario->face_count);
    board->roles = roles;
    if (!roles || !weigh_faces(board) || !find_learnt(board))
        return false;
    EACH_CONSTRAINT (each, scenario)
        if (board_goes_on(board) && makes_scarce(board, each))
            give_role(board, roles, &each->group.of, ROLE_SCARCE,
                      ROLE_SCARCE | (each->in.cells ? 0 : ROLE_HELD_BACK));
    if (!figures_cast(board, roles))
        return false;
    EACH_CONSTRAINT (each, scenario)
        if (attempt_holds_back(board) && board_goes_on(board))
            assign_ways(board, roles, each);
    EACH_FIGURE (each, board)
        if (each->connected && attempt_holds_back(board))
            assign_ways(board, roles, each->connected);
    board->layers->background = find_background(board);
    if (!figures_fringe(board, roles))
        return false;
    for (uint32_t face = 1; face < scenario->face_count; face++) {
        if (orientation_of(board, face)->face_count > LARGEST_FILL_PIECE)
            roles[face] |= ROLE_HELD_BACK;
        if (!attempt_holds_back(board) ||
            (scenario->faces[face].layer == 0 && board->layers->background == NO_FACE))
            roles[face] &= (uint8_t)~ROLE_HELD_BACK;
    }
    /* Only the fill can put the pieces that a table shows together. */
    for (uint32_t face = 1; face < scenario->face_count; face++)
        for (uint32_t i = 0; board->is_learnt[face] && i < orientation_of(board, face)->face_count;
             i++)
            roles[orientation_of(board, face)->first_face + i] &= (uint8_t)~ROLE_HELD_BACK;
    return true;
}
