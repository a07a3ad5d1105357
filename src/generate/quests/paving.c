#include "generate/quests/paving.h"

#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/board/brush.h"
#include "generate/board/masks.h"
#include "generate/quests/plays.h"
#include "generate/search/edits.h"
#include "generate/search/router.h"
#include "generate/search/wander.h"
#include "generate/search/window.h"

/* Single cells */

static bool may_stamp(const struct search *search, const struct mover *mover, uint32_t cell,
                      uint32_t face)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    const uint32_t old = layer->grid[cell];
    return layer->number >= search->lowest && layer->number <= search->draft->stage &&
           layer->states[cell] != CELL_KEPT && layer->rows[old] < layer->tile_count &&
           !(mover->facts[old].chosen & IS_THING) && masks_allow(board, layer, cell, face);
}

/* Of the tiles that do it: the one that is liked, or else has least else to it and blends in. */
static uint32_t choose_face(const struct search *search, const struct mover *mover, uint32_t cell,
                            uint64_t facts, uint32_t liked)
{
    const struct board *board = search->board;
    uint32_t best = NO_FACE;
    uint64_t highest = 0;
    for (size_t i = 0; i < mover->palette.count; i++) {
        const uint32_t face = mover->palette.at[i], layer = board->scenario->faces[face].layer;
        const uint64_t own = facts_with(mover, cell, layer, face);
        if (!has_facts(own, facts) || !may_stamp(search, mover, cell, face))
            continue;
        if (face == liked)
            return face;
        uint64_t alike = 0;
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, cell, side);
            alike |= next != NO_CELL && board->layers[layer].grid[next] == face;
        }
        const uint64_t rank =
            (uint64_t) !(board->roles[face] & ROLE_SCARCE) << 60 |
            (uint64_t) !(own & ~facts & (IS_DEADLY | IS_OPEN)) << 59 |
            (uint64_t)(64 - word_count(mover->facts[face].chosen)) << 50 |
            (uint64_t)layer_tiles_alone(&board->layers[layer], board->layers[layer].rows[face])
                << 49 |
            alike << 48 | search->looks[face].odds;
        best = rank > highest ? face : best;
        highest = MAX(rank, highest);
    }
    return best;
}

static bool may_pave(const struct search *search, const struct mover *mover, uint32_t cell,
                     uint64_t facts)
{
    const uint64_t plain = facts & (FIRST_LEGEND - 1);
    return choose_face(search, mover, cell, facts, NO_FACE) != NO_FACE ||
           (mover->terrain > 1 && plain && plain != facts &&
            !has_facts(facts_at(mover, cell), plain) && may_pave(search, mover, cell, plain) &&
            may_pave(search, mover, cell, facts & ~plain));
}

bool pave(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts, uint32_t liked)
{
    const struct board *board = search->board;
    if (cell == NO_CELL)
        return false;
    facts |= mover->claims[cell];
    /* What a legend names may lie on a higher layer than the ground that must be open under it. */
    for (uint32_t try = 0; try < 2 && !has_facts(facts_at(mover, cell), facts); try++) {
        uint32_t face = choose_face(search, mover, cell, facts, liked);
        if (face == NO_FACE && mover->terrain > 1 && (facts & IS_OPEN))
            face = choose_face(search, mover, cell, facts & (FIRST_LEGEND - 1), liked);
        const size_t since = search->draft->changes.count;
        if (face == NO_FACE || !stamp(search, cell, face) ||
            !lay_ground(search, board->scenario->faces[face].layer, since))
            return false;
    }
    /* What stood on the old ground goes with it, and a count that misses it puts it elsewhere. */
    for (uint32_t layer = 1; layer <= search->draft->stage; layer++)
        if (masks_unmet_on(board, cell, board->layers[layer].grid[cell]) &&
            !(mover->facts[board->layers[layer].grid[cell]].chosen & IS_THING))
            lift(search, layer, cell);
    return has_facts(facts_at(mover, cell), facts);
}

bool claim(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
           uint32_t liked)
{
    if (!pave(search, mover, cell, facts, liked) ||
        !BOARD_PUSH(search->board, mover->claimed, (struct old_claim){cell, mover->claims[cell]}))
        return false;
    mover->claims[cell] |= facts;
    return true;
}

void drop_claims(struct mover *mover, size_t count)
{
    while (mover->claimed.count > count) {
        const struct old_claim old = mover->claimed.at[--mover->claimed.count];
        mover->claims[old.cell] = old.facts;
    }
}

/* One who is to go on from B must live through it. */
static uint64_t needed_facts(const struct stride *stride, uint32_t i)
{
    return stride->needs[i].facts | (i ? 0 : IS_SAFE);
}

uint32_t claim_stride(struct search *search, struct mover *mover, const struct stride *stride,
                      uint32_t cell, uint32_t liked)
{
    for (uint32_t i = 0; i < stride->need_count; i++)
        if (!claim(search, mover, need_cell(mover, cell, &stride->needs[i]),
                   needed_facts(stride, i), liked))
            return NO_CELL;
    return need_cell(mover, cell, stride->needs);
}

static void force_facts(struct search *search, const struct mover *mover, const struct layer *layer,
                        uint32_t cell, bool keeps_all)
{
    const uint64_t facts = mover->claims[cell] |
                           (keeps_all ? facts_at(mover, cell) & (IS_OPEN | IS_SOLID | IS_SAFE) : 0);
    if (!facts || is_fixture(search->board, layer, cell))
        return;
    memset(search->rows, 0, tile_words(layer) * sizeof *search->rows);
    for (uint32_t row = 0; row < layer->tile_count; row++)
        if (has_facts(facts_with(mover, cell, layer->number, layer->faces[row]), facts) &&
            !(mover->facts[layer->faces[row]].chosen & IS_THING))
            bitset_add(search->rows, row);
    /* The ground of a course is of one piece, with no turf buried in it. */
    if (keeps_all && layer->number == 0 && mover->rock != NO_FACE && (facts & IS_SOLID) &&
        (facts_at(mover, board_step(search->board, cell, NORTH)) & IS_SOLID))
        rows_narrow(search->rows, layer_fitting(layer, SOUTH, mover->rock), tile_words(layer));
    window_force(search, cell, search->rows);
}

/* The first pass changes only which tile of its kind a cell shows. */
void fit_edges(struct search *search, struct mover *mover, size_t since)
{
    const struct board *board = search->board;
    const struct draft *draft = search->draft;
    for (uint32_t number = search->lowest; number <= draft->stage; number++)
        for (int32_t pass = 0; pass < 2 && !board->layers[number].is_free; pass++) {
            window_begin(search, number, since, (struct window_style){.is_soft = pass});
            for (size_t i = since; i < draft->changes.count; i++)
                if (draft->changes.at[i].layer == number)
                    window_add_box(
                        search,
                        box_grown(cell_box(board->map, draft->changes.at[i].cell), 1 + pass));
            for (size_t i = 0; i < search->window->slots.count; i++)
                force_facts(search, mover, &board->layers[number], search->window->slots.at[i].cell,
                            !pass);
            if (search->window->slots.count == 0 || window_solve(search))
                break;
        }
}

/* Routes */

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

/* Where a rule wants nothing to float, a new block gets a pillar, and a new gap opens to the sky.
 */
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

/* Side views */

static bool stands_on_something(const struct stride *stride)
{
    for (uint32_t i = 1; i < stride->need_count; i++)
        if (stride->needs[i].x == 0 && stride->needs[i].y == 1 &&
            !(stride->needs[i].facts & IS_OPEN))
            return true;
    return false;
}

const struct stride *find_gait(const struct mover *mover, int32_t way)
{
    const struct stride *best = NULL;
    if (!map_is_of_squares(mover->draft->board->map))
        return NULL;
    for (const struct stride *stride = mover->strides;
         !mover->has_steps && stride < mover->strides + mover->stride_count; stride++) {
        const int32_t dx = stride->needs->x;
        if (stride->needs->y == 0 && (way ? dx == way : dx * dx == 1) &&
            stands_on_something(stride) && (!best || stride->need_count < best->need_count))
            best = stride;
    }
    return best;
}

int64_t toll_of_footing(const struct mover *mover, uint32_t cell)
{
    const struct board *board = mover->draft->board;
    int64_t toll = LANE_SPUR - mover->lanes[cell];
    for (int32_t dx = -2; dx <= 2; dx++)
        if (dx ? facts_at(mover, board_offset(board, cell, dx, 0)) & IS_THING
               : !(facts_at(mover, board_step(board, cell, SOUTH)) & IS_SOLID))
            toll += LANE_SPUR;
    return toll;
}

static bool holds_water(const struct mover *mover, uint32_t cell)
{
    return (facts_at(mover, cell) & (IS_OPEN | IS_DEADLY | IS_THING)) == IS_OPEN &&
           !mover->claims[cell];
}

bool fill_pit(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts)
{
    const struct board *board = search->board;
    search->chain.count = 0;
    for (int32_t depth = 0, way = -1, dx = 0; way <= 1 && depth < board->map->height;) {
        const uint32_t at = board_offset(board, cell, dx, 0);
        if (!holds_water(mover, at) || search->chain.count > (size_t)board->map->width) {
            way += 2;
            dx = way;
        } else if (holds_water(mover, board_step(board, at, SOUTH))) {
            cell = board_step(board, at, SOUTH);
            search->chain.count = 0;
            way = -1;
            dx = 0;
            depth++;
        } else if (BOARD_PUSH(search->board, search->chain, at)) {
            dx += way;
        } else {
            return false;
        }
    }
    bool has_filled = false;
    for (size_t i = 0; i < search->chain.count; i++)
        has_filled |= pave(search, mover, search->chain.at[i], facts, mover->rock);
    return has_filled;
}

/* Cuts */

/* The next cell of a straight line of open ones, or NO_CELL. A gate ends it. */
static uint32_t next_in_run(const struct mover *mover, uint32_t cell, enum side side)
{
    const uint32_t next = board_step(mover->draft->board, cell, side);
    return (facts_at(mover, next) & (IS_OPEN | IS_GATE)) == IS_OPEN &&
                   mover_crosses(mover, cell, side)
               ? next
               : NO_CELL;
}

uint32_t narrowest_run(const struct mover *mover, uint32_t cell, enum side *along)
{
    const struct board *board = mover->draft->board;
    uint32_t least = NO_CUT;
    EACH_UPRIGHT_SIDE (side, board->map) {
        uint32_t length = 1, at = cell;
        if (!side_leads_on(board->map->lattice, side))
            continue;
        while (length < least && (at = next_in_run(mover, at, side)) != NO_CELL && at != cell)
            length++;
        for (at = at == NO_CELL ? cell : NO_CELL;
             at != NO_CELL && length < least &&
             (at = next_in_run(mover, at, board_opposite(board, side))) != NO_CELL;)
            length++;
        *along = length < least ? side : *along;
        least = MIN(length, least);
    }
    board_spend(mover->draft->board, least / 8);
    return least;
}

uint32_t wall_run(struct search *search, struct mover *mover, uint32_t cell, enum side along)
{
    const struct board *board = search->board;
    search->chain.count = 0;
    for (uint32_t is_back = 0, at = NO_CELL; is_back < 2 && at != cell; is_back++) {
        const enum side side = is_back ? board_opposite(board, along) : along;
        /* A gate may be several cells wide. */
        for (at = cell;
             (facts_at(mover, at) & facts_at(mover, board_step(board, at, side)) & IS_GATE) &&
             board_step(board, at, side) != cell;)
            at = board_step(board, at, side);
        while ((at = next_in_run(mover, at, side)) != NO_CELL && at != cell &&
               BOARD_PUSH(search->board, search->chain, at))
            ;
    }
    for (uint32_t i = 0, count = (uint32_t)search->chain.count; i < count; i++)
        if (search->chain.count != count ||
            !pave(search, mover, search->chain.at[i], IS_SOLID, NO_FACE))
            return NO_CUT;
    return (uint32_t)search->chain.count;
}

uint32_t wall_walk(struct search *search, struct mover *mover, uint32_t end, uint32_t near)
{
    uint32_t best = NO_CELL, least = UINT32_MAX;
    enum side along = EAST, own = EAST;
    for (uint32_t place = end; place != NO_VISIT; place = mover->visits.at[place].before) {
        const uint32_t cell = mover->visits.at[place].cell;
        const uint32_t apart =
            near == NO_CELL ? SMALLEST_ZONE : cells_apart(search->board->map, cell, near);
        if ((facts_at(mover, cell) & IS_THING) || apart < SMALLEST_ZONE / 2)
            continue;
        const uint32_t width = narrowest_run(mover, cell, &own);
        const uint32_t score =
            width * WALL_SCORE + apart +
            search_draw(search, (uint64_t)(2 + MIN(search->stall, WIDEST_CUT)) * WALL_SCORE +
                                    2 * (uint64_t)width);
        if (score < least) {
            least = score;
            best = cell;
            along = own;
        }
    }
    const uint32_t walls = best == NO_CELL ? NO_CUT : wall_run(search, mover, best, along);
    return walls < NO_CUT && pave(search, mover, best, IS_SOLID, NO_FACE) ? walls + 1 : NO_CUT;
}
