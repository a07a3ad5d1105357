/* The moves of the search for a path with `moves`, `deadly` or `spread` whose length is wrong. */
#include "generate/quests/common_moves.h"
#include "generate/quests/gates.h"
#include "generate/quests/paving.h"
#include "generate/quests/quests.h"
#include "generate/quests/routes.h"
#include "generate/quests/travel.h"
#include "generate/quests/walls.h"
#include "generate/search/bends.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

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

static bool bend_walk(struct search *search, const struct mover *mover, uint32_t end)
{
    search->cells.count = 0;
    for (uint32_t place = end; place != NO_VISIT; place = mover->visits.at[place].before)
        BOARD_PUSH(search->board, search->cells, mover->visits.at[place].cell);
    return bend_way(search, &mover->graph, travel_range(mover));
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
    if (!is_none && tracker->constraint->travel.moves.has_only_steps &&
        bend_walk(search, mover, end))
        return true;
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
