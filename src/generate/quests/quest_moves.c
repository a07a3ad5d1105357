/* Moves for a quest that has a flaw, and for a path with moves that has the wrong length. */
#include <stdlib.h>

#include "generate/areas/plan.h"
#include "generate/board/roles.h"
#include "generate/quests/locks.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/quests.h"
#include "generate/quests/travel.h"
#include "generate/search/anneal.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

static bool draw_any(struct search *search, const struct index *index, struct item *item)
{
    return draw_thing(search, index, &(struct wanted){.box = map_box(search->board->map)}, item);
}

static bool shift_thing(struct search *search, struct item item, site_toll *toll, const void *data)
{
    return may_move(search, item) &&
           move_thing(
               search, item,
               &(struct wanted){.box = map_box(search->board->map), .toll = toll, .data = data});
}

/* Once moving things has not helped, the terrain may change on whatever layer it lies. */
static bool may_reshape(struct search *search, const struct mover *mover)
{
    if (search->stall >= RESHAPING_STALL)
        search->lowest = 0;
    return search_may_change(search, mover->terrain | 1U);
}

/* Paves a route from one thing to another, if there is none. */
static bool connect_things(struct search *search, const struct tracker *tracker, struct item from)
{
    struct item goal;
    return travel_from(tracker->mover, from) == NO_VISIT &&
           draw_thing(search, tracker->mover->to,
                      &(struct wanted){.box = travel_box(tracker->mover, from)}, &goal) &&
           item_key(search->board, goal) != item_key(search->board, from) &&
           pave_route(search, tracker, goal.cell);
}

/* Opens or closes a cell near another. In a side view it is a short platform. */
static bool toggle_near(struct search *search, struct mover *mover, uint32_t near)
{
    const struct board *board = search->board;
    const uint32_t cell =
        draw_cell(search, box_grown(cell_box(board->map, near), search_draw_size(search, 1, 3)));
    if (cell == NO_CELL)
        return false;
    if (search_chance(search, 3))
        return stir(search, &mover->graph.walk->through, cell);
    const uint64_t facts = facts_at(mover, cell) & IS_OPEN ? IS_SOLID : IS_OPEN | IS_SAFE;
    const bool is_made = pave(search, mover, cell, facts, NO_FACE);
    for (int32_t dx = -1; is_made && find_gait(mover, 0) && dx <= 1; dx += 2)
        pave(search, mover, board_offset(board, cell, dx, 0), facts, NO_FACE);
    fit_edges(search, mover, 0);
    return is_made;
}

/* Paths */

/* Each site is judged by toll_of_play(). */
static bool move_start(struct search *search, const struct tracker *tracker, uint64_t key)
{
    (void)tracker;
    return shift_thing(search, item_of_key(search->board, key), NULL, NULL);
}

static bool move_goal(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    const uint32_t end = travel_from(mover, item_of_key(search->board, key));
    struct item goals[MOST_ITEMS_IN_CELL];
    return (end == NO_VISIT || (mover->visits.at[end].length > travel_range(mover).high &&
                                search_chance(search, 2))
                ? draw_any(search, mover->to, goals)
                : items_covering(search->board, mover->to->selector, mover->visits.at[end].cell,
                                 goals) > 0) &&
           may_move(search, *goals) &&
           move_thing(search, *goals,
                      &(struct wanted){.box = travel_box(mover, item_of_key(search->board, key))});
}

void bring_goals(struct search *search, struct item item)
{
    const uint32_t stall = search->stall;
    search->stall = MIN(stall, RESHAPING_STALL - 1);
    EACH_TRACKER (each, search->draft) {
        const size_t since = search->draft->changes.count;
        if (stall < RESHAPING_STALL || each->kind != GRAPH_TRAVEL || !each->is_active ||
            each->constraint->travel.distance.none || index_count(each->mover->to) < 2 ||
            !selector_has(each->mover->from->selector, item_part(search->board, item)))
            continue;
        const uint32_t end = travel_from(each->mover, item);
        if ((end == NO_VISIT ||
             !range_has(travel_range(each->mover), each->mover->visits.at[end].length)) &&
            !move_goal(search, each, item_key(search->board, item)))
            draft_rewind(search->draft, since);
    }
    search->stall = stall;
}

/* A walk that is too long gets a short cut between two of its cells. */
static bool route_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    const struct item item = item_of_key(search->board, key);
    if (tracker->constraint->travel.distance.none || !may_reshape(search, mover))
        return false;
    const uint32_t end = travel_from(mover, item);
    if (end == NO_VISIT)
        return connect_things(search, tracker, item);
    uint32_t cells[2] = {item.cell, mover->visits.at[end].cell}, seen = 0;
    for (uint32_t place = end; place != NO_VISIT; place = mover->visits.at[place].before) {
        const struct visit *visit = &mover->visits.at[place];
        if (search_chance(search, ++seen))
            cells[2 * visit->length > mover->visits.at[end].length] = visit->cell;
    }
    if (mover->visits.at[end].length <= travel_range(mover).high)
        return false;
    mover_begin(mover);
    mover_offer(mover, (struct visit){*cells, .before = NO_VISIT});
    return pave_route(search, tracker, cells[1]);
}

/* Those who must still get through are given a new way, by moves that the cut may not have. */
static bool cut_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    const struct item item = item_of_key(search->board, key);
    const bool is_none = tracker->constraint->travel.distance.none;
    if (!may_reshape(search, mover))
        return false;
    uint32_t end = travel_from(mover, item), near = NO_CELL;
    if (end == NO_VISIT || (!is_none && mover->visits.at[end].length >= travel_range(mover).low))
        return false;
    for (uint32_t cuts = 0; cuts < (is_none ? MOST_BYPASSES : 1) && end != NO_VISIT; cuts++) {
        if (wall_walk(search, mover, end, near) == NO_CUT)
            return false;
        near = search->draft->changes.at[search->draft->changes.count - 1].cell;
        end = travel_from(mover, item);
    }
    if (is_none && end != NO_VISIT)
        return false;
    fit_edges(search, mover, 0);
    EACH_TRACKER (each, search->draft) {
        struct item from;
        if (mover_of(each) && each->is_active &&
            (each->mover->plays || !each->constraint->travel.distance.none) &&
            draw_any(search, each->mover->from, &from)) {
            each->mover->shunned = is_none ? mover : NULL;
            connect_things(search, each, from);
            each->mover->shunned = NULL;
        }
    }
    return true;
}

static bool stir_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    uint32_t place = travel_from(mover, item_of_key(search->board, key)), drawn = 0, seen = 0;
    if (mover->visits.count == 0)
        return false;
    if (place == NO_VISIT)
        drawn = search_draw(search, mover->visits.count);
    for (; place != NO_VISIT; place = mover->visits.at[place].before)
        drawn = search_chance(search, ++seen) ? place : drawn;
    return toggle_near(search, mover, mover->visits.at[drawn].cell);
}

const struct move travel_moves[MOST_MOVES] = {{"move start", move_start, .least_stall = 0},
                                              {"move goal", move_goal, .least_stall = 0},
                                              {"route", route_walk, .least_stall = 0},
                                              {"cut", cut_walk, 2, .paves_way = true},
                                              {"stir", stir_walk, .least_stall = 2}};

/* Quests */

static int64_t toll_unless_entered(struct search *search, const void *data, uint32_t cell)
{
    (void)search;
    return plays_enter(data, cell) ? 0 : TOO_COSTLY;
}

static int64_t toll_of_visit(const struct mover *mover, uint32_t cell)
{
    return !plays_enter(mover, cell) ? INT64_C(2) * VIOLATION
           : mover->has_course       ? toll_of_footing(mover, cell)
                                     : 0;
}

/* On a course a hazard lies on the ground, where one comes by. */
static int64_t toll_of_hazard(const struct mover *mover, uint32_t cell, uint32_t face)
{
    const struct board *board = mover->draft->board;
    const struct orientation *shape = orientation_of(board, face);
    int64_t toll = 0;
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++) {
        const uint32_t at = face_cell(board, cell, face, own);
        if (at != NO_CELL && (mover->facts[own].chosen & IS_DEADLY))
            toll +=
                facts_at(mover, board_step(board, at, SOUTH)) & IS_SOLID && plays_enter(mover, at)
                    ? mover->lanes[at] != LANE_COURSE
                    : VIOLATION / 4;
    }
    return toll;
}

/* Whether a move could be made with a tile that its legend names, such as a chute, in a cell. */
static bool serves_a_move(const struct mover *mover, uint32_t cell, uint64_t named)
{
    const struct board *board = mover->draft->board;
    for (const struct stride *stride = mover->strides;
         stride < mover->strides + mover->stride_count; stride++) {
        const struct need *end = stride->needs + stride->need_count;
        for (const struct need *own = stride->needs; own < end; own++) {
            bool fits = own->facts & named;
            for (const struct need *other = stride->needs; fits && other < end; other++)
                fits = (other->facts & named) ||
                       has_facts(facts_at(mover, board_shift(board, cell,
                                                             point_minus(need_offset(other),
                                                                         need_offset(own)))),
                                 other->facts);
            if (fits)
                return true;
        }
    }
    return false;
}

/* The course has laid all that is of use. More come only for a rule, and not in mid-air. */
static bool suits_course(const struct search *search, const struct mover *mover, uint32_t cell,
                         uint64_t named)
{
    return draft_total(search->draft) > 0 &&
           (facts_at(mover, board_step(search->board, cell, SOUTH)) & (IS_SOLID | named));
}

bool is_out_of_play(const struct search *search, uint32_t cell, uint32_t face)
{
    bool is_named = false;
    if (!(search->board->roles[face] & ROLE_SCARCE) ||
        search->board->scenario->faces[face].piece != BLANK || search->stall >= RESHAPING_STALL)
        return false;
    EACH_TRACKER (each, search->draft) {
        const uint64_t named =
            mover_of(each) ? each->mover->facts[face].chosen & ~(uint64_t)(FIRST_LEGEND - 1) : 0;
        if (named && serves_a_move(each->mover, cell, named) &&
            (!each->mover->has_course || suits_course(search, each->mover, cell, named)))
            return false;
        is_named |= named != 0;
    }
    return is_named;
}

bool is_visited_on_course(const struct search *search, uint32_t part)
{
    const struct scenario *scenario = search->board->scenario;
    const struct orientation *shape =
        &scenario->orientations[scenario->parts[part].first_orientation];
    EACH_TRACKER (each, search->draft)
        for (uint32_t i = 0;
             each->kind == GRAPH_QUEST && each->mover->has_course && i < shape->face_count; i++)
            if (each->mover->facts[shape->first_face + i].chosen & IS_VISIT)
                return true;
    return false;
}

int64_t toll_of_play(const struct search *search, uint32_t cell, uint32_t face)
{
    int64_t toll = 0;
    EACH_TRACKER (each, search->draft) {
        const struct mover *mover = mover_of(each);
        if (!mover)
            continue;
        const uint64_t facts = mover->facts[face].chosen;
        if (mover->plays && (each->is_active || mover->has_course))
            toll += facts & IS_VISIT    ? toll_of_visit(mover, cell)
                    : mover->has_course ? toll_of_hazard(mover, cell, face)
                                        : 0;
        else if (!mover->plays && (facts & (IS_START | IS_GOAL)) &&
                 mover->stage <= search->draft->stage &&
                 (each->is_active || index_count(mover->from) < MOST_FORECAST))
            toll += travel_forecast(each, cell, facts & (IS_START | IS_GOAL));
    }
    return toll;
}

/* A goal or a key that no play comes to; else any of them. */
static bool draw_prize(struct search *search, const struct tracker *tracker, struct item *item)
{
    const uint32_t locks = tracker->constraint->quest.lock_count;
    bool is_drawn = false;
    for (uint32_t try = 0;
         try < FEWEST_SITES / 4 && (!is_drawn || plays_enter(tracker->mover, item->cell)); try++) {
        const uint32_t lock = search_draw(search, locks + 1);
        is_drawn = draw_any(
            search, lock < locks ? lock_things(tracker->mover, lock, true) : tracker->mover->to,
            item);
    }
    return is_drawn;
}

static int64_t toll_behind_gate(struct search *search, const void *data, uint32_t cell)
{
    return visit_of(data, cell) ? TOO_COSTLY : toll_unless_entered(search, data, cell);
}

/* Something deadly that a play runs into, and that a count holds. */
static bool draw_obstacle(struct search *search, struct mover *mover, uint32_t start,
                          struct item *item)
{
    const struct board *board = search->board;
    uint32_t seen = 0;
    for (uint32_t i = 0, count = mover_reach(mover, start); i < count; i++)
        for (uint32_t layer = 0, cell = mover->visits.at[i].cell; layer < board->layer_count;
             layer++) {
            const uint32_t face = board->layers[layer].grid[cell];
            if ((mover->facts[face].chosen & IS_DEADLY) && (board->roles[face] & ROLE_SCARCE) &&
                search_chance(search, ++seen))
                *item = placement_at(board, layer, cell, face);
        }
    return seen > 0;
}

/* A needless gate gets something to guard. */
static bool move_prize(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    struct mover *mover = tracker->mover;
    const struct quest *quest = &tracker->constraint->quest;
    struct item item = {.cell = NO_CELL}, start;
    if (key >> 32 == FLAW_UNWON && (uint32_t)key != NO_CELL && quest->deadly.parts &&
        search_chance(search, 2) && draw_obstacle(search, mover, (uint32_t)key, &item))
        return shift_thing(search, item, NULL, NULL);
    if (key >> 32 == FLAW_UNVISITED)
        return shift_thing(search, item_of_key(board, (uint32_t)key), toll_unless_entered, mover);
    if (!draw_any(search, mover->from, &start) || !draw_prize(search, tracker, &item))
        return false;
    if (key >> 32 != FLAW_NEEDLESS)
        return search_chance(search, 4) ? shift_thing(search, start, NULL, NULL)
                                        : shift_thing(search, item, toll_unless_entered, mover);
    if (!search_chance(search, 4))
        draw_any(search, index_for(search->draft, &quest->visit), &item);
    block(mover, item_of_key(board, (uint32_t)key), true);
    mover_reach(mover, start.cell);
    block(mover, item_of_key(board, (uint32_t)key), false);
    return shift_thing(search, item, toll_behind_gate, mover);
}

/* From where plays go to what they miss, or out of a trap. */
static bool route_play(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    struct item item = item_of_key(search->board, 0);
    if (!may_reshape(search, mover))
        return false;
    if (key >> 32 == FLAW_TRAP)
        return pave_way_out(search, tracker, (uint32_t)key);
    if (key >> 32 == FLAW_UNVISITED)
        item = item_of_key(search->board, (uint32_t)key);
    else if (key >> 32 != FLAW_UNWON || (uint32_t)key == NO_CELL ||
             !draw_prize(search, tracker, &item))
        return false;
    /* With several starts, what they all reach may be nothing. */
    struct item start = {.cell = (uint32_t)key};
    if (key >> 32 == FLAW_UNVISITED && !draw_any(search, mover->from, &start))
        return false;
    mover_reach(mover, start.cell);
    return !visit_of(mover, item.cell) && pave_route(search, tracker, item.cell);
}

/* Raises the floor of a pit until the way out is found, or fills in a small dead end. */
static bool fill_trap(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    const uint64_t facts = search_chance(search, 4) ? IS_DEADLY : IS_SOLID;
    uint32_t cell = (uint32_t)key;
    if (key >> 32 != FLAW_TRAP || !may_reshape(search, mover))
        return false;
    if (!find_gait(mover, 0) && mover_reach(mover, cell) <= (uint32_t)SMALLEST_ZONE
                                                                << MIN(search->stall / 4, 8))
        for (size_t i = 0; i < mover->visits.count; i++)
            pave(search, mover, mover->visits.at[i].cell, facts, NO_FACE);
    for (int32_t rows = facts == IS_SOLID ? search_draw_size(search, 1, LONGEST_RUN) : 1;
         find_gait(mover, 0) && rows > 0 && cell != NO_CELL && fill_pit(search, mover, cell, facts);
         rows--)
        cell = facts_at(mover, cell) & IS_SOLID ? board_step(search->board, cell, NORTH) : cell;
    fit_edges(search, mover, 0);
    return true;
}

/* Walls off the ways round a gate, where it is or in a new place. */
static bool cut_at_gate(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    const uint32_t locks = tracker->constraint->quest.lock_count;
    struct item start, gate = item_of_key(search->board, 0);
    if (!locks || !draw_any(search, mover->from, &start))
        return false;
    may_reshape(search, mover);
    if (key >> 32 == FLAW_NEEDLESS)
        gate = item_of_key(search->board, (uint32_t)key);
    else if (!draw_any(search, lock_things(mover, search_draw(search, locks), false), &gate))
        return false;
    if (key >> 32 != FLAW_NEEDLESS || !search_chance(search, 4)) {
        mover_reach(mover, start.cell);
        gate = move_gate(search, mover, gate);
    }
    return gate.cell != NO_CELL && seal_gate(search, mover, start.cell, gate) < NO_CUT;
}

static bool stir_flaw(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    if (key >> 32 == FLAW_DISORDER || (uint32_t)key == NO_CELL)
        return false;
    const uint32_t cell = (uint32_t)key % search->board->cells;
    const uint32_t reached =
        key >> 32 == FLAW_UNWON || key >> 32 == FLAW_TRAP ? mover_reach(mover, cell) : 0;
    return toggle_near(search, mover,
                       reached ? mover->visits.at[search_draw(search, reached)].cell : cell);
}

const struct move quest_moves[MOST_MOVES] = {{"move", move_prize, .least_stall = 0},
                                             {"route", route_play, .least_stall = 0},
                                             {"fill", fill_trap, .least_stall = 0},
                                             {"cut", cut_at_gate, .least_stall = 1},
                                             {"stir", stir_flaw, .least_stall = 3}};

static bool has_rectangular_rooms(const struct board *board, const struct mover *mover)
{
    EACH_CONSTRAINT (each, board->scenario)
        for (uint32_t row = 0; each->primitive == GRAPH_AREAS && each->areas.is_rectangle &&
                               row < board->layers->tile_count;
             row++)
            if ((mover->facts[board->layers->faces[row]].chosen & IS_THROUGH) &&
                selector_covers(&each->areas.of->walk.through,
                                &board->scenario->faces[board->layers->faces[row]]))
                return true;
    return false;
}

/* A cell of a network that goes by storey, as few storeys as can be from what the flood has. */
static uint32_t draw_unreached(struct search *search, const struct mover *mover,
                               const struct figure *network)
{
    const struct board *board = search->board;
    const int32_t home = map_position(board->map, mover->visits.at->cell).z;
    uint32_t drawn = NO_CELL, seen = 0;
    int32_t least = INT32_MAX;
    for (uint32_t cell = 0; cell < board->cells && board_spend(search->board, cell % 16 == 0);
         cell++) {
        const uint32_t face = board->layers[network->layer].grid[cell];
        const int32_t apart = abs(map_position(board->map, cell).z - home);
        if (apart > least || visit_of(mover, cell) || !(board->roles[face] & ROLE_SHAPED) ||
            !figure_has(board, network, face))
            continue;
        seen = apart < least ? 0 : seen;
        least = apart;
        drawn = search_chance(search, ++seen) ? cell : drawn;
    }
    return drawn;
}

/* Links have joined the rooms of each storey. Routes join the storeys, before gates cut them. */
static void join_storeys(struct search *search, const struct tracker *tracker)
{
    struct mover *mover = tracker->mover;
    const uint32_t stall = search->stall;
    struct item start = {.cell = NO_CELL};
    EACH_FIGURE (each, search->board)
        for (uint32_t failures = 0;
             each->is_by_storey && failures < STOREY_TRIES &&
             (start.cell != NO_CELL || index_next(search->board, mover->from, &start));) {
            const uint32_t reached = mover_reach(mover, start.cell);
            const uint32_t target = reached ? draw_unreached(search, mover, each) : NO_CELL;
            if (target == NO_CELL)
                break;
            search->stall = 2 + failures;
            const bool is_joined =
                pave_route(search, tracker, target) && mover_reach(mover, start.cell) > reached;
            failures = keep_within(search, is_joined, (int64_t)(failures / 2) * VIOLATION)
                           ? 0
                           : failures + 1;
        }
    search->stall = stall;
}

/*
 * Gates that all lie on cuts between rooms need only a mission. No tunnel can be dug from a room
 * that must stay a rectangle, so where those are not joined, a new attempt is the quicker way.
 * It then returns false, having seen to the other rules, so that the report does not blame those.
 */
static bool stage_locks(struct search *search, const struct tracker *tracker)
{
    uint32_t gates = 0;
    for (uint32_t lock = 0; lock < tracker->constraint->quest.lock_count; lock++)
        gates += index_count(lock_things(tracker->mover, lock, false));
    if (!gates)
        return true;
    const struct joining joining = join_rooms(search, tracker);
    if (joining.is_split && (search->board->sampling->attempt + 1) % HASTY_ATTEMPTS &&
        has_rectangular_rooms(search->board, tracker->mover)) {
        anneal(search, UINT32_MAX, search->patience / 32);
        return false;
    }
    if (joining.cutting_gates != gates || !stage_mission(search, tracker, false)) {
        arrange_locks(search, tracker);
        stage_mission(search, tracker, true);
    }
    return true;
}

void stage_quests(struct search *search)
{
    struct draft *draft = search->draft;
    EACH_TRACKER (each, draft) {
        if (each->kind != GRAPH_QUEST || each->mover->stage != draft->stage)
            continue;
        each->is_active = false;
        search->lowest = 0;
        draft->horizon = UINT32_MAX;
        join_storeys(search, each);
        search->gives_up |= !stage_locks(search, each);
        search->lowest = draft->stage;
        draft->horizon = FIRST_HORIZON;
    }
    EACH_TRACKER (each, draft)
        if (mover_of(each) && (each->stage == draft->stage || each->mover->stage == draft->stage))
            draft_activate(draft, each);
    /* Until each room has its things to visit, moves would shift keys for gates that seem needless.
     */
    EACH_TRACKER (each, draft)
        if (each->kind == GRAPH_QUEST && each->is_active && each->total &&
            each->constraint->quest.visit.parts)
            anneal(search, 1U << SUM_AREAS, search->patience / 32);
}
