/*
 * Gates are settled from the last of the play to the first. Each cuts a zone off what the start
 * still reaches, so no gate lies behind a later one. Then the goal goes into the last zone, and
 * each key into the zone that opens just before its gate does. That makes every gate needed, and in
 * order.
 */
#include "generate/quests/locks.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/cost/tally.h"
#include "generate/odds/logarithm.h"
#include "generate/quests/gates.h"
#include "generate/quests/paving.h"
#include "generate/quests/plays.h"
#include "generate/quests/side_view.h"
#include "generate/quests/walls.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"
#include "generate/search/placing.h"

struct arrangement {
    struct search *search;
    struct mover *mover;
    const struct quest *quest;
    uint32_t start;
    uint32_t gate_count;
    uint8_t *zones;   /* of each cell: 1 + how many gates open before it is reached, or 0 */
    uint32_t *depths; /* of each cell: how far it is from the start and the gates */
    uint64_t *near;   /* the cells to which one can go from a gate, and come back */
    /* The cell before each gate, and last one behind all one-way moves; or NO_CELL. */
    uint32_t fronts[MAX_QUEST_GATES + 1];
    uint32_t zone, deepest; /* that a thing is to go to */
    uint32_t onward; /* a cell from which the play goes on after the gate at hand, or NO_CELL */
    int64_t branch_score;          /* for a zone that does not hold that cell */
    LIST(struct face_change) best; /* each with its new face */
};

/* Cuts */

/* The gates that are not settled yet, from the last lock to the first. */
static uint32_t list_gates(const struct arrangement *plan, struct item gates[MAX_QUEST_GATES])
{
    uint32_t count = 0;
    for (uint32_t lock = plan->quest->lock_count; lock-- > 0;)
        EACH_THING (item, plan->search->board, lock_things(plan->mover, lock, false))
            if (count < MAX_QUEST_GATES && !bitset_has(plan->mover->blocked, item.cell))
                gates[count++] = item;
    return count;
}

/* The gates of the ground that are not settled, and that the latest flood has not reached. */
static int64_t count_stranded(const struct arrangement *plan, struct item gate)
{
    struct item gates[MAX_QUEST_GATES];
    int64_t count = 0;
    for (uint32_t i = list_gates(plan, gates); i-- > 0;)
        count += gates[i].layer == 0 && gates[i].cell != gate.cell &&
                 !visit_of(plan->mover, gates[i].cell);
    return count;
}

/* Evaluates the draft. The zone should be its share of what is left, and lead on to the next. */
static int64_t score_cut(const struct arrangement *plan, struct item gate, uint32_t whole,
                         uint32_t gates_left)
{
    struct search *search = plan->search;
    struct mover *mover = plan->mover;
    const uint32_t walls = seal_gate(search, mover, plan->start, gate);
    const uint32_t rest = (uint32_t)mover->visits.count;
    const bool branches = plan->onward != NO_CELL && visit_of(mover, plan->onward);
    const int64_t stranded = count_stranded(plan, gate);
    const int64_t zone = walls == NO_CUT ? 0 : (int64_t)mover_reach(mover, plan->start) - rest;
    /* Its walls, or the one that it leaves behind, may shut something off for good. */
    const bool loses = (int64_t)whole - rest - zone - walls > SMALLEST_ZONE + whole / 16;
    if (zone < 2 || rest < 2 * gates_left ||
        (mover->has_course && plan->onward != NO_CELL && !visit_of(mover, plan->onward)))
        return TOO_COSTLY;
    const int64_t harm =
        draft_gather(search->draft) ? draft_evaluate(search->draft, TOO_COSTLY - 1) : 0;
    const int64_t imbalance = abs(log_of((uint64_t)zone * gates_left) - log_of(rest));
    return harm == TOO_COSTLY
               ? harm
               : harm + (stranded + loses) * STRANDING_SCORE + (int64_t)walls * WALL_SCORE +
                     (walls ? IMBALANCE_SCORE : 0) + imbalance * IMBALANCE_SCORE / LOG_TWO +
                     (branches ? plan->branch_score : 0);
}

/* It may stay, change places with another that is not settled, or go somewhere new. */
static void settle_gate(struct arrangement *plan, const struct item *gates, uint32_t count)
{
    struct search *search = plan->search;
    struct draft *draft = search->draft;
    struct mover *mover = plan->mover;
    struct item best = *gates;
    int64_t least = TOO_COSTLY;
    bool is_clean = false;
    const uint32_t whole = mover_reach(mover, plan->start),
                   stays =
                       mover->has_course && may_move(search, *gates) ? 0 : MIN(count, CUTS_TRIED);
    for (size_t i = 0; i < whole; i++)
        plan->zones[mover->visits.at[i].cell] = (uint8_t)(count + 1);
    plan->best.count = 0;
    for (uint32_t try = 0, misses = 0;
         try < stays + CUTS_TRIED * (least < VIOLATION ? 1U : 2U) && misses < FRUITLESS_CUTS &&
         least > IMBALANCE_SCORE / 2 && board_spend(search->board, 1);
         try++) {
        /* The rules of the ground have had their say in where its gates are. */
        if (try == stays && gates->layer == 0 && is_clean)
            break;
        if (try >= stays)
            mover_reach(mover, plan->start);
        const struct item gate = try < stays ? swap_gates(search, mover, *gates, gates[try])
                                             : move_gate(search, mover, *gates);
        misses = try >= stays && gates->layer == 0 && gate.cell == NO_CELL ? misses + 1 : 0;
        const int64_t score =
            gate.cell == NO_CELL ? TOO_COSTLY : score_cut(plan, gate, whole, count);
        if (score < least) {
            least = score;
            best = gate;
            is_clean = try < stays && score < INT64_C(3) * IMBALANCE_SCORE + plan->branch_score &&
                       draft->net.count <= (size_t)2 * (item_size(search->board, gate) +
                                                        item_size(search->board, gates[try]));
            plan->best.count = 0;
            draft_gather(draft);
            EACH_CHANGE (change, draft)
                BOARD_PUSH(search->board, plan->best,
                           (struct face_change){change->cell, change->layer,
                                                change_new_face(draft, change)});
        }
        draft_settle(draft, false);
    }
    for (size_t i = 0; i < plan->best.count; i++)
        draft_put(draft, plan->best.at[i].layer, plan->best.at[i].cell, plan->best.at[i].old_face);
    keep_within(search, true, TOO_COSTLY - 1);
    set_blocked(mover, best, true);
    uint32_t orbit[MAX_ORBIT];
    for (uint32_t i = map_orbit(search->board->map, best.cell, orbit); i-- > 1;)
        set_blocked(mover,
                    placement_at(search->board, best.layer, orbit[i],
                                 search->board->layers[best.layer].grid[orbit[i]]),
                    true);
    bool is_cut = false;
    mover_reach(mover, plan->start);
    const uint32_t near = far_side(mover, best, &is_cut);
    plan->fronts[count - 1] = plan->onward =
        near == NO_VISIT ? NO_CELL : mover->visits.at[near].cell;
}

/* Joining */

/*
 * Floods from the latest flood through walls, and lists the way to one of the nearest open cells
 * that it lacks, from the wall before that cell backward.
 */
static bool find_tunnel(struct search *search, const struct mover *mover, uint32_t passed_over)
{
    const struct board *board = search->board;
    const struct flood *flood = flood_begin(search->draft);
    for (size_t i = 0; flood && i < mover->visits.count; i++)
        flood_add(search->draft, mover->visits.at[i].cell, NO_CELL);
    for (size_t i = 0; flood && i < flood->queue.count && board_spend(search->board, i % 8 == 0);
         i++) {
        const struct flooded at = flood->queue.at[i];
        if (at.value == NO_CELL || (facts_at(mover, at.cell) & IS_SOLID)) {
            EACH_UPRIGHT_SIDE (side, board->map)
                if (board_step(board, at.cell, side) != NO_CELL)
                    flood_add(search->draft, board_step(board, at.cell, side), at.cell);
        } else if (!(facts_at(mover, at.cell) & IS_GATE) && passed_over-- == 0) {
            search->cells.count = 0;
            for (uint32_t cell = at.value; !visit_of(mover, cell);
                 cell = flood_find(flood, cell)->value)
                BOARD_PUSH(search->board, search->cells, cell);
            return search->cells.count > 0;
        }
    }
    return false;
}

static bool is_near_other_side(const struct mover *mover, uint32_t cell, int32_t gap)
{
    const struct draft *draft = mover->draft;
    for (int32_t i = 0, side = 2 * gap + 1; i < side * side; i++) {
        const uint32_t near = board_offset(draft->board, cell, i % side - gap, i / side - gap);
        if ((facts_at(mover, near) & IS_OPEN) && !visit_of(mover, near) && !mover->claims[near])
            return true;
    }
    return false;
}

/* Opens the listed cells but the first `gap`, and as many round them as leave a wall that thick. */
static void dig_tunnel(struct search *search, struct mover *mover, int32_t gap, bool is_wide)
{
    for (size_t i = (size_t)gap; i < search->cells.count; i++)
        claim(search, mover, search->cells.at[i], IS_OPEN | IS_SAFE, NO_FACE);
    for (size_t i = 0, count = mover->claimed.count; i < count; i++)
        for (int32_t n = 0; n < 9 * is_wide; n++) {
            const uint32_t cell =
                board_offset(search->board, mover->claimed.at[i].cell, n % 3 - 1, n / 3 - 1);
            if ((facts_at(mover, cell) & IS_SOLID) && !is_near_other_side(mover, cell, gap))
                claim(search, mover, cell, IS_OPEN | IS_SAFE, NO_FACE);
        }
    fit_edges(search, mover, 0);
    drop_claims(mover, 0);
}

/* A gate of the ground that one can walk round is better used to join what is cut off. */
static bool breach_wall(const struct arrangement *plan, struct item gate)
{
    struct search *search = plan->search;
    struct mover *mover = plan->mover;
    if (gate.layer > 0)
        return false;
    set_blocked(mover, gate, true);
    const uint32_t rest = mover_reach(mover, plan->start);
    set_blocked(mover, gate, false);
    const uint32_t whole = mover_reach(mover, plan->start);
    for (uint32_t try = 0;
         whole - rest < SMALLEST_ZONE && try < CUTS_TRIED * (1U + gate.is_piece) &&
         find_tunnel(search, mover, search_draw(search, 1 + (uint64_t)try * try));
         try++) {
        const struct box site = cell_box(search->board->map, *search->cells.at);
        const struct orientation *shape = orientation_of(search->board, gate.face);
        /* A piece may be wide like a portal, or long like a bridge. */
        const int32_t gap = search_chance(search, 2) ? shape->width : shape->height;
        dig_tunnel(search, mover, gap, !search_chance(search, 4));
        const bool is_made =
            lift_gate(search, mover, gate, false) &&
            put_gate(search, gate,
                     (struct wanted){.box = box_grown(site, MAX(shape->width, shape->height) - 1)})
                    .cell != NO_CELL;
        if (keep_within(search,
                        is_made && mover_reach(mover, plan->start) >
                                       whole + whole / (4 * plan->gate_count),
                        0))
            return true;
        mover_reach(mover, plan->start);
    }
    return false;
}

/* Things */

/* Far from where one comes in and goes on. */
static int64_t toll_of_zone(struct search *search, const void *data, uint32_t cell)
{
    const struct arrangement *plan = data;
    (void)search;
    return plan->zones[cell] != plan->zone + 1 || !bitset_has(plan->near, cell) ||
                   (facts_at(plan->mover, cell) & IS_DEADLY)
               ? TOO_COSTLY
               : (int64_t)MAX(plan->deepest * 3 / 4, plan->depths[cell]) * VIOLATION /
                         (plan->deepest + 1) -
                     (int64_t)plan->depths[cell] * VIOLATION / (plan->deepest + 1) +
                     (plan->mover->has_course ? toll_of_footing(plan->mover, cell) * VIOLATION / 2
                                              : 0);
}

/* All cells, where there is no `front` or each move can be taken back. */
static void mark_round_trips(struct arrangement *plan, uint32_t front)
{
    struct mover *mover = plan->mover;
    const bool is_all = front == NO_CELL || mover->has_only_steps;
    memset(plan->near, is_all ? 0xFF : 0,
           bitset_words(plan->search->board->cells) * sizeof *plan->near);
    if (is_all)
        return;
    for (uint32_t i = mover_reach(mover, front); i-- > 0;)
        bitset_add(plan->near, mover->visits.at[i].cell);
    mover_begin(mover);
    mover_offer(mover, (struct visit){front, .before = NO_VISIT});
    mover_flood(mover, true, 0);
    for (uint32_t cell = 0; cell < plan->search->board->cells; cell++)
        if (!visit_of(mover, cell))
            bitset_remove(plan->near, cell);
}

/*
 * It goes into the latest zone, up to `zone`, that no one-way move parts from the gate that it is
 * for. So no one can leave it behind for good.
 */
static void put_in_zone(struct arrangement *plan, uint32_t part, uint32_t zone)
{
    struct search *search = plan->search;
    struct wanted wanted = {.part = part, .toll = toll_of_zone, .data = plan};
    mark_round_trips(plan, plan->fronts[zone]);
    plan->zone = plan->deepest = 0;
    for (uint32_t cell = 0; cell < search->board->cells; cell++)
        if (plan->zones[cell] > plan->zone && plan->zones[cell] <= zone + 1 &&
            bitset_has(plan->near, cell))
            plan->zone = plan->zones[cell] - 1U;
    for (uint32_t cell = 0; cell < search->board->cells; cell++)
        if (plan->zones[cell] == plan->zone + 1 && bitset_has(plan->near, cell)) {
            wanted.box = box_union(wanted.box, cell_box(search->board->map, cell));
            plan->deepest = MAX(plan->deepest, plan->depths[cell]);
        }
    put_prize(search, &wanted);
}

struct prize {
    uint32_t part, zone;
};

/* All are lifted first, since a count may allow only one of them in each room. */
static void put_prizes(struct arrangement *plan)
{
    struct search *search = plan->search;
    const struct board *board = search->board;
    struct mover *mover = plan->mover;
    struct prize prizes[2 * MAX_QUEST_KEYS];
    uint32_t count = 0, first = 0;
    for (uint32_t lock = 0; lock <= plan->quest->lock_count; lock++) {
        const bool is_goal = lock == plan->quest->lock_count;
        const uint32_t gates = is_goal ? 1 : index_count(lock_things(mover, lock, false));
        uint32_t number = 0;
        EACH_THING (item, board, is_goal ? mover->to : lock_things(mover, lock, true))
            if (count < COUNT_OF(prizes) && !(is_goal && mover->has_course) &&
                lift_prize(search, mover, item))
                prizes[count++] =
                    (struct prize){item_part(board, item), first + number++ % MAX(gates, 1)};
        first += gates;
    }
    while (count--)
        if (!board->map->symmetry || !tallies_have_aim(search->draft, prizes[count].part))
            put_in_zone(plan, prizes[count].part, MIN(prizes[count].zone, plan->gate_count));
}

static void measure_depths(struct arrangement *plan)
{
    struct mover *mover = plan->mover;
    struct item gates[MAX_QUEST_GATES];
    for (size_t i = 0, count = mover_reach(mover, plan->start); i < count; i++)
        plan->zones[mover->visits.at[i].cell] = 1;
    memset(mover->blocked, 0, bitset_words(plan->search->board->cells) * sizeof *mover->blocked);
    mover_begin(mover);
    mover_offer(mover, (struct visit){plan->start, .before = NO_VISIT});
    for (uint32_t i = list_gates(plan, gates); i-- > 0;)
        mover_seed(mover, gates[i]);
    mover_flood(mover, false, 0);
    for (size_t i = 0; i < mover->visits.count; i++)
        plan->depths[mover->visits.at[i].cell] = mover->visits.at[i].length;
}

static int64_t toll_off_flood(struct search *search, const void *data, uint32_t cell)
{
    const struct arrangement *plan = data;
    (void)search;
    return visit_of(plan->mover, cell) && bitset_has(plan->near, cell) ? 0 : TOO_COSTLY;
}

/* A start moves out of a small pocket, and from behind a one-way move to before it. */
static void leave_pocket(struct arrangement *plan)
{
    struct search *search = plan->search;
    struct mover *mover = plan->mover;
    struct item start = {.cell = NO_CELL};
    index_next(search->board, mover->from, &start);
    for (uint32_t try = 0, size = mover_reach(mover, start.cell);
         !mover->has_course && try < 2 * CUTS_TRIED &&
         (size < search->board->cells / 4 || !mover->has_only_steps) && may_move(search, start);
         try++) {
        const uint32_t cell = draw_cell(search, map_box(search->board->map));
        if (!(facts_at(mover, cell) & IS_OPEN) || visit_of(mover, cell) ||
            (mover_reach(mover, cell) < 2 * size &&
             (mover->visits.count <= size || !visit_of(mover, start.cell))))
            continue;
        const uint32_t larger = (uint32_t)mover->visits.count;
        mark_round_trips(plan, cell);
        if (keep_within(search,
                        move_thing(search, start,
                                   &(struct wanted){.box = map_box(search->board->map),
                                                    .toll = toll_off_flood,
                                                    .data = plan}),
                        INT64_C(4) * VIOLATION)) {
            size = larger;
            start.cell = NO_CELL;
            index_next(search->board, mover->from, &start);
        }
    }
    plan->start = start.cell;
}

/* A cell behind all one-way moves: of a few, the one from which least can be reached. */
static uint32_t find_sink(const struct arrangement *plan)
{
    struct mover *mover = plan->mover;
    uint32_t sink = plan->start, cells[CUTS_TRIED];
    uint32_t least = mover_reach(mover, sink);
    if (least == 0)
        return sink;
    for (uint32_t i = 0; i < CUTS_TRIED; i++)
        cells[i] = mover->visits.at[search_draw(plan->search, least)].cell;
    for (uint32_t i = 0; i < CUTS_TRIED; i++) {
        const uint32_t size = mover_reach(mover, cells[i]);
        if (size < least && size >= SMALLEST_ZONE) {
            least = size;
            sink = cells[i];
        }
    }
    return sink;
}

void arrange_locks(struct search *search, const struct tracker *tracker)
{
    struct board *board = search->board;
    struct mover *mover = tracker->mover;
    struct arrangement plan = {search, mover, &tracker->constraint->quest, .onward = NO_CELL};
    struct item gates[MAX_QUEST_GATES], goal = {.cell = NO_CELL};
    if (!index_count(mover->from) || !(plan.gate_count = list_gates(&plan, gates)))
        return;
    plan.zones = memory_new(board->cells, sizeof *plan.zones);
    plan.depths = memory_new(board->cells, sizeof *plan.depths);
    plan.near = memory_new(bitset_words(board->cells), sizeof *plan.near);
    memset(plan.fronts, 0xFF, sizeof plan.fronts);
    if (board_had_memory(board, plan.zones && plan.depths && plan.near)) {
        leave_pocket(&plan);
        for (uint32_t i = 0, joins = 0; i < list_gates(&plan, gates) && joins < 2 * plan.gate_count;
             i++)
            if (breach_wall(&plan, gates[i])) {
                joins++;
                i = UINT32_MAX;
            }
        if (index_next(board, mover->to, &goal) && (mover->has_course || !may_move(search, goal)))
            plan.onward = goal.cell;
        else if (!mover->has_only_steps)
            plan.fronts[plan.gate_count] = find_sink(&plan);
        for (uint32_t count, left = plan.gate_count;
             left-- && (count = list_gates(&plan, gates));) {
            plan.branch_score =
                (count == plan.gate_count || mover->has_course) && plan.onward != NO_CELL
                    ? 16 * VIOLATION
                    : search_draw(search, BRANCH_SCORE);
            settle_gate(&plan, gates, count);
        }
        measure_depths(&plan);
        put_prizes(&plan);
    }
    free(plan.zones);
    free(plan.depths);
    free(plan.near);
    free(plan.best.at);
}
