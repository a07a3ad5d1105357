/* The last step of the construction of a layer: joins its storeys, and arranges gates and keys. */
#include <stdlib.h>

#include "generate/areas/plan.h"
#include "generate/board/roles.h"
#include "generate/quests/locks.h"
#include "generate/quests/plays.h"
#include "generate/quests/quests.h"
#include "generate/quests/routes.h"
#include "generate/search/anneal.h"
#include "generate/search/edits.h"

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
    /* Things to visit come first, or moves would shift keys for gates that only seem needless. */
    EACH_TRACKER (each, draft)
        if (each->kind == GRAPH_QUEST && each->is_active && each->total &&
            each->constraint->quest.visit.parts)
            anneal(search, 1U << SUM_AREAS, search->patience / 32);
}
