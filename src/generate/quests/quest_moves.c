/* The moves of the search for a quest that has a flaw. */
#include "generate/board/roles.h"
#include "generate/quests/common_moves.h"
#include "generate/quests/gates.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/routes.h"
#include "generate/quests/side_view.h"
#include "generate/quests/walls.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

static int64_t toll_unless_entered(struct search *search, const void *data, uint32_t cell)
{
    (void)search;
    return plays_enter(data, cell) ? 0 : TOO_COSTLY;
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
    if (flaw_of(key) == FLAW_UNWON && (uint32_t)key != NO_CELL && quest->deadly.parts &&
        search_chance(search, 2) && draw_obstacle(search, mover, (uint32_t)key, &item))
        return shift_thing(search, item, NULL, NULL);
    if (flaw_of(key) == FLAW_UNVISITED)
        return shift_thing(search, item_of_key(board, (uint32_t)key), toll_unless_entered, mover);
    if (!draw_any(search, mover->from, &start) || !draw_prize(search, tracker, &item))
        return false;
    if (flaw_of(key) != FLAW_NEEDLESS)
        return search_chance(search, 4) ? shift_thing(search, start, NULL, NULL)
                                        : shift_thing(search, item, toll_unless_entered, mover);
    if (!search_chance(search, 4))
        draw_any(search, index_for(search->draft, &quest->visit), &item);
    set_blocked(mover, item_of_key(board, (uint32_t)key), true);
    mover_reach(mover, start.cell);
    set_blocked(mover, item_of_key(board, (uint32_t)key), false);
    return shift_thing(search, item, toll_behind_gate, mover);
}

/* From where plays go to what they miss, or out of a trap. */
static bool route_play(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    struct item item = item_of_key(search->board, 0);
    if (!may_reshape(search, mover))
        return false;
    if (flaw_of(key) == FLAW_TRAP)
        return pave_way_out(search, tracker, (uint32_t)key);
    if (flaw_of(key) == FLAW_UNVISITED)
        item = item_of_key(search->board, (uint32_t)key);
    else if (flaw_of(key) != FLAW_UNWON || (uint32_t)key == NO_CELL ||
             !draw_prize(search, tracker, &item))
        return false;
    /* With several starts, what they all reach may be nothing. */
    struct item start = {.cell = (uint32_t)key};
    if (flaw_of(key) == FLAW_UNVISITED && !draw_any(search, mover->from, &start))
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
    if (flaw_of(key) != FLAW_TRAP || !may_reshape(search, mover))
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
    if (flaw_of(key) == FLAW_NEEDLESS)
        gate = item_of_key(search->board, (uint32_t)key);
    else if (!draw_any(search, lock_things(mover, search_draw(search, locks), false), &gate))
        return false;
    if (flaw_of(key) != FLAW_NEEDLESS || !search_chance(search, 4)) {
        mover_reach(mover, start.cell);
        gate = move_gate(search, mover, gate);
    }
    return gate.cell != NO_CELL && seal_gate(search, mover, start.cell, gate) < NO_CUT;
}

static bool stir_flaw(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct mover *mover = tracker->mover;
    if (flaw_of(key) == FLAW_DISORDER || (uint32_t)key == NO_CELL)
        return false;
    const uint32_t cell = (uint32_t)key % search->board->cells;
    const uint32_t reached =
        flaw_of(key) == FLAW_UNWON || flaw_of(key) == FLAW_TRAP ? mover_reach(mover, cell) : 0;
    return toggle_near(search, mover,
                       reached ? mover->visits.at[search_draw(search, reached)].cell : cell);
}

const struct move quest_moves[MOST_MOVES] = {{"move", move_prize, .least_stall = 0},
                                             {"route", route_play, .least_stall = 0},
                                             {"fill", fill_trap, .least_stall = 0},
                                             {"cut", cut_at_gate, .least_stall = 1},
                                             {"stir", stir_flaw, .least_stall = 3}};
