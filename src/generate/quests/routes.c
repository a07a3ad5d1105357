#include "generate/quests/routes.h"

#include <stdlib.h>

#include "generate/areas/areas.h"
#include "generate/board/brush.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/side_view.h"
#include "generate/search/edits.h"
#include "generate/search/router.h"
#include "generate/search/wander.h"

/* The shape that areas give the ground on which one steps, seen from above. Or NULL. */
static const struct area_shapes *shape_of_ground(const struct mover *mover)
{
    const struct board *board = mover->draft->board;
    EACH_CONSTRAINT (each, board->scenario)
        for (size_t i = 0;
             mover->has_steps && each->primitive == GRAPH_AREAS && i < mover->palette.count; i++)
            if ((each->areas.cells.low > 1 || each->areas.thickness > 1) &&
                mover->facts[mover->palette.at[i]].chosen == IS_THROUGH &&
                selector_covers(&each->areas.of->walk.through,
                                &board->scenario->faces[mover->palette.at[i]]))
                return &each->areas;
    return NULL;
}

/* Opens the block round a cell that takes the fewest changes and touches no claim. */
static void thicken(struct search *search, struct mover *mover, uint32_t cell, int32_t thickness)
{
    const struct board *board = search->board;
    const int32_t size = brush_size(board->map, thickness);
    int32_t best = 0, least = INT32_MAX;
    for (int32_t place = 0; place < size; place++) {
        int32_t changes = 0;
        for (int32_t i = 0; i < size; i++) {
            const uint32_t own = brush_cell(board, thickness, cell, place, i);
            if (!has_facts(facts_at(mover, own), IS_OPEN | IS_SAFE))
                changes += own == NO_CELL || mover->claims[own] ? size : 1;
        }
        best = changes < least ? place : best;
        least = MIN(changes, least);
    }
    for (int32_t i = 0; i < size; i++)
        pave(search, mover, brush_cell(board, thickness, cell, best, i), IS_OPEN | IS_SAFE,
             NO_FACE);
}

/* What the moves that lead to a visit need of a cell. */
static uint64_t recall_needs(const struct mover *mover, uint32_t place, uint32_t cell)
{
    uint64_t facts = 0;
    for (uint32_t i = 0; i < MOVES_RECALLED && mover->visits.at[place].before != NO_VISIT; i++) {
        const struct stride *stride = &mover->strides[mover->visits.at[place].stride];
        place = mover->visits.at[place].before;
        for (uint32_t n = 0; n < stride->need_count; n++)
            if (need_cell(mover, mover->visits.at[place].cell, &stride->needs[n]) == cell)
                facts |= needed_facts(stride, n);
    }
    return facts;
}

/* UINT32_MAX if the move cannot be had. */
static uint32_t paving_toll(const struct search *search, const struct mover *mover, uint32_t place,
                            const struct stride *stride, uint64_t seed)
{
    uint32_t toll = 0;
    for (uint32_t i = 0; i < stride->need_count; i++) {
        const uint32_t cell = need_cell(mover, mover->visits.at[place].cell, &stride->needs[i]);
        if (cell == NO_CELL)
            return UINT32_MAX;
        const uint64_t earlier = recall_needs(mover, place, cell), now = facts_at(mover, cell);
        const uint64_t facts = needed_facts(stride, i) | earlier;
        if (has_facts(now, facts) || facts == earlier)
            continue;
        if (!may_pave(search, mover, cell, facts))
            return UINT32_MAX;
        toll += CHANGE_TOLL + (uint32_t)(random_hash(seed, cell) % CHANGE_TOLL);
        if (!map_is_of_squares(search->board->map) && areas_hold_cell(search, cell))
            toll += HELD_TOLL;
    }
    return toll;
}

static bool has_alike(const struct mover *other, const struct stride *stride)
{
    for (uint32_t i = 0; other && i < other->stride_count; i++)
        if (points_equal(need_offset(other->strides[i].needs), need_offset(stride->needs)) &&
            other->strides[i].need_count == stride->need_count)
            return true;
    return false;
}

/* Where nothing may float, a new block gets a pillar, and a new gap opens to the sky. */
static void underpin(struct search *search, struct mover *mover, size_t since)
{
    struct draft *draft = search->draft;
    for (size_t i = since; i < draft->changes.count && board_spend(search->board, 1); i++) {
        const struct face_change change = draft->changes.at[i];
        const uint64_t facts = facts_at(mover, change.cell) & (IS_OPEN | IS_SOLID);
        const size_t before = draft->changes.count;
        if (draft_clashes(draft, draft->clashers, change.layer, change.cell) &&
            (!claim(search, mover,
                    board_step(search->board, change.cell, facts == IS_SOLID ? DOWN : UP), facts,
                    change_new_face(draft, &change)) ||
             draft_clashes(draft, draft->clashers, change.layer, change.cell)))
            draft_rewind(draft, before);
    }
}

static bool lay_route(struct search *search, struct mover *mover, uint32_t end)
{
    const size_t since = search->draft->changes.count;
    bool is_laid = true;
    for (const struct visit *at = &mover->visits.at[end]; is_laid && at->before != NO_VISIT;
         at = &mover->visits.at[at->before])
        is_laid = claim_stride(search, mover, &mover->strides[at->stride],
                               mover->visits.at[at->before].cell, NO_FACE) != NO_CELL;
    if (is_laid && map_is_3d(search->board->map))
        underpin(search, mover, since);
    /* In a side view a foothold is a small platform. */
    for (size_t i = since, last = search->draft->changes.count;
         is_laid && find_gait(mover, 0) && i < last; i++) {
        const struct face_change change = search->draft->changes.at[i];
        for (int32_t dx = -1; dx <= 1 && (facts_at(mover, change.cell) & IS_SOLID); dx += 2)
            if (!search_chance(search, 4))
                pave(search, mover, board_offset(search->board, change.cell, dx, 0), IS_SOLID,
                     change_new_face(search->draft, &change));
    }
    const struct area_shapes *shape = is_laid ? shape_of_ground(mover) : NULL;
    for (size_t i = since, last = search->draft->changes.count;
         shape && shape->thickness > 1 && shape->thickness <= THICKEST_ROUTE && i < last; i++)
        if (has_facts(facts_at(mover, search->draft->changes.at[i].cell), IS_OPEN | IS_SAFE))
            thicken(search, mover, search->draft->changes.at[i].cell, (int32_t)shape->thickness);
    if (is_laid)
        fit_edges(search, mover, since);
    drop_claims(mover, 0);
    return is_laid;
}

static enum verdict judge_step(struct search *search, const struct route *route, uint32_t cell,
                               uint32_t steps)
{
    const uint64_t facts = facts_at(route->tracker->mover, cell);
    (void)search;
    return cell == route->home ? GOAL : steps && (facts & (IS_GOAL | IS_GATE)) ? KEEP_OUT : GO_ON;
}

static uint32_t guessed_toll(const struct search *search, uint32_t cell, uint32_t target)
{
    const struct map *map = search->board->map;
    if (target == NO_CELL)
        return 0;
    return cells_apart(map, cell, target) * GUESSED_MOVE_TOLL +
           (uint32_t)abs(map_position(map, cell).z - map_position(map, target).z) *
               GUESSED_CLIMB_TOLL;
}

/* A* search, in which the length of a visit includes the guess. Steps have the better router. */
bool pave_route(struct search *search, const struct tracker *tracker, uint32_t target)
{
    struct mover *mover = tracker->mover;
    const struct board *board = search->board;
    search->cells.count = 0;
    EACH_IN (const struct visit, at, mover->visits)
        if (!(facts_at(mover, at->cell) & (IS_DEADLY | IS_GOAL)) || at->before == NO_VISIT)
            BOARD_PUSH(search->board, search->cells, at->cell);
    if (target != NO_CELL &&
        (mover->has_only_steps ||
         (mover->has_steps && mover->graph.walk->via && search_chance(search, 2))))
        return route_through(search, &(struct route){tracker, judge_step, .home = target});
    const uint64_t seed = random_next(&search->random);
    const struct guide_line line = guide_line_to(search, &mover->graph.walk->wishes, target, seed);
    /* A stepping stone would be too small an area, so the shore reaches out instead. */
    const bool lands_on_land = shape_of_ground(mover) && !search_chance(search, 4);
    uint64_t left = search->cells.count + ((uint64_t)ROUTE_ARRIVALS << MIN(search->stall / 2, 8));
    mover_begin(mover);
    for (size_t i = 0; i < search->cells.count; i++)
        mover_offer(mover, (struct visit){search->cells.at[i],
                                          guessed_toll(search, search->cells.at[i], target),
                                          .before = NO_VISIT});
    for (uint32_t place; left-- && (place = mover_next(mover)) != NO_VISIT;) {
        const struct visit at = mover->visits.at[place];
        if (target == NO_CELL ? plays_enter(mover, at.cell) : at.cell == target)
            return lay_route(search, mover, place);
        board_spend(search->board, mover->stride_count / 2);
        for (uint32_t i = 0; i < mover->stride_count &&
                             (at.before == NO_VISIT || !(facts_at(mover, at.cell) & IS_GOAL));
             i++) {
            const struct stride *stride = &mover->strides[i];
            const uint32_t next = need_cell(mover, at.cell, stride->needs);
            /* A cell that has been gone on from keeps its way there, on which others build. */
            const struct visit *known = visit_of(mover, next);
            const uint32_t toll = known && (known->length <= at.length || known->before == NO_VISIT)
                                      ? UINT32_MAX
                                      : paving_toll(search, mover, place, stride, seed);
            if (toll == UINT32_MAX || (lands_on_land &&
                                       board->map->lattice->compare(
                                           METRIC_MANHATTAN, need_offset(stride->needs), 1) > 0 &&
                                       !has_facts(facts_at(mover, next), IS_OPEN | IS_SAFE)))
                continue;
            const uint64_t length =
                (uint64_t)at.length + (uint64_t)toll * (has_alike(mover->shunned, stride) ? 8 : 1) +
                (uint64_t)stride->steps * MOVE_TOLL + random_hash(~seed, i) % WHIM_TOLL +
                guessed_toll(search, next, target) + toll_of_wishes(board, &line, next) -
                guessed_toll(search, at.cell, target);
            mover_offer(mover,
                        (struct visit){next, (uint32_t)MIN(MAX(length, at.length + 1), INT32_MAX),
                                       place, i});
        }
    }
    return false;
}

bool pave_way_out(struct search *search, const struct tracker *tracker, uint32_t trap)
{
    return mover_reach(tracker->mover, trap) && pave_route(search, tracker, NO_CELL);
}
