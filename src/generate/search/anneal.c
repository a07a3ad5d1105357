/*
 * Each step takes a violation, makes a move for it, and keeps the move if it costs little enough.
 * Constraints share the work by how many violations they have. The moves of one share it by how
 * often each has helped.
 */
#include "generate/search/anneal.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/odds/logarithm.h"
#include "generate/repair/tuning.h"
#include "generate/search/columns.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"

static const struct move *const MOVES[TRACKER_KINDS] = {[MISFITS] = misfit_moves,
                                                        [MASK_MATCH] = match_moves,
                                                        [SUM_GROUP] = group_moves,
                                                        [SUM_VICINITY] = vicinity_moves,
                                                        [SUM_PATTERN] = pattern_moves,
                                                        [TABLE_WINDOWS] = table_moves,
                                                        [GRAPH_CONNECTED] = connected_moves,
                                                        [GRAPH_TRAVEL] = travel_moves,
                                                        [GRAPH_QUEST] = quest_moves,
                                                        [GRAPH_AREAS] = shape_moves,
                                                        [SUM_AREAS] = census_moves,
                                                        [SUM_SIGHT] = sight_moves,
                                                        [GRAPH_DISTANCE] = distance_moves};

/* An arm of the bandit that chooses moves: one move, on the highest layer alone or on all. */
struct arm {
    uint64_t spent, wins; /* lately */
    uint32_t refused;     /* how often in a row it has not been kept */
    uint32_t idle;        /* how often in a row it has had nothing to do */
    uint64_t all_tries, all_wins, all_spent;
};

struct schedule {
    uint64_t spent, failures;
    uint64_t wasted;     /* nodes since a move last helped */
    int32_t window_size; /* of its last move that helped */
    uint32_t winner;     /* the arm of its last move, from 1, if that helped */
    struct arm arms[2 * MOST_MOVES];
};

/* A sum or a graph has one key for many things that are wrong. */
static uint64_t count_violations(const struct tracker *tracker)
{
    const bool is_lumped = tracker->kind == SUM_GROUP || tracker->kind == GRAPH_CONNECTED;
    return MAX(
        MAX(tracker->violations.list.count, is_lumped ? (uint64_t)tracker->total / UNIT / 4 : 0),
        1);
}

static bool is_in_focus(const struct tracker *tracker, uint32_t kinds)
{
    const bool is_dense = tracker->kind == SUM_GROUP && tracker->tally->is_dense;
    return tracker->is_active && (kinds >> (is_dense ? DENSE_SUMS : tracker->kind) & 1);
}

static int64_t total_in_focus(const struct draft *draft, uint32_t kinds)
{
    int64_t total = 0;
    EACH_TRACKER (tracker, draft)
        total += is_in_focus(tracker, kinds) ? tracker->total : 0;
    return total;
}

/* The violated tracker that has had the least work. One that held is not owed any. */
static struct tracker *choose_tracker(struct search *search, uint32_t kinds, uint64_t *level)
{
    struct tracker *best = NULL;
    uint64_t least = UINT64_MAX;
    EACH_TRACKER (tracker, search->draft) {
        struct schedule *schedule = &search->schedules[tracker - search->draft->trackers];
        schedule->spent = MAX(schedule->spent, *level);
        if (tracker->total && is_in_focus(tracker, kinds) && schedule->spent < least) {
            least = schedule->spent;
            best = tracker;
        }
    }
    *level = least;
    return best;
}

static uint32_t choose_arm(const struct search *search, const struct tracker *tracker,
                           const struct schedule *schedule)
{
    const uint32_t stage = search->draft->stage;
    uint32_t best = 0;
    uint64_t least = UINT64_MAX;
    const bool goes_below = search->board->budget->spent >= search->below_from &&
                            (stage > 1 || search->board->layers->row_count > 1) &&
                            search->stall >= 8 &&
                            (tracker->stage < stage || search->stall >= LOWER_LAYER_STALL ||
                             schedule->wasted >= FIRST_PATIENCE / 4);
    const bool may_go_below = goes_below || search->board->sampling->original ||
                              (search->board->ways_wait && search->below_from == 0);
    if (schedule->winner)
        return schedule->winner - 1;
    for (uint32_t i = 0; i < (stage ? 2 : 1) * MOST_MOVES; i++) {
        const struct move *move = &MOVES[tracker->kind][i % MOST_MOVES];
        const struct arm *arm = &schedule->arms[i];
        if (move->name && (!move->needs_figures || search->board->figure_count) &&
            (arm->all_wins ||
             (search->stall >= move->least_stall && (i < MOST_MOVES || may_go_below))) &&
            arm->spent / (arm->wins + 1) < least) {
            least = arm->spent / (arm->wins + 1);
            best = i;
        }
    }
    return best;
}

/* Placing several things with their ways can cost far more than the move, so it has a budget. */
static void make_good_briefly(struct search *search, int64_t surplus, int64_t shortfall)
{
    struct budget *whole = search->board->budget;
    const uint32_t doublings = word_lowest(random_next(&search->random) | 8);
    struct budget part = budget_part(whole, (MAKING_GOOD_NODES + search->scope) << doublings);
    search->stall = doublings == 3 ? search->stall : MIN(search->stall, 1);
    search->board->budget = &part;
    make_good(search, surplus, shortfall);
    search->board->budget = whole;
    budget_spend(whole, part.spent);
}

/* A repair takes small moves first. The longer they fail, the more cells one may change. */
static bool changes_too_much(const struct search *search, int64_t before)
{
    const int64_t changed = search->draft->changed;
    return changed > before &&
           (changed > search->most_changed ||
            changed - before > INT64_C(1) << MIN(search->stall / STALL_FOR_A_DOUBLING, 30));
}

static bool try_move(struct search *search, const struct tracker *tracker, const struct move *move)
{
    struct draft *draft = search->draft;
    const struct violations *violations = &tracker->violations;
    const int64_t aim_gap = draft->aim_gap, surplus = draft->surplus, shortfall = draft->shortfall;
    const int64_t changed = draft->changed;
    const uint32_t stall = search->stall;
    /* At this threshold a move that costs c is kept with probability 2^(-c / TEMPERATURE). */
    const int64_t most =
        (int64_t)(32 * LOG_TWO - log_of(1 + (random_next(&search->random) >> 32))) * TEMPERATURE /
        LOG_TWO;
    draft->horizon = tracker->kind == GRAPH_DISTANCE
                         ? UINT32_MAX
                         : (uint64_t)FIRST_HORIZON << MIN(search->stall, 20);
    bool is_kept =
        move->make(search, tracker,
                   violations->list.at[search_draw(search, violations->list.count)].key) &&
        mend_tables(search, tracker->constraint);
    if (is_kept && (draft->surplus > surplus || draft->shortfall > shortfall)) {
        is_kept = draft->surplus - surplus + draft->shortfall - shortfall <= MOST_MADE_GOOD &&
                  (tracker->weight > OVERRIDING_WEIGHT || !draft_breaks_firm(draft));
        if (is_kept)
            make_good_briefly(search, surplus, shortfall);
        is_kept = is_kept && mend_tables(search, tracker->constraint);
    }
    search->stall = stall;
    is_kept = is_kept && !changes_too_much(search, changed) && draft_gather(draft) &&
              board_spend(search->board, 1);
    int64_t clutter = CHANGE_CLUTTER * (draft->changed - changed);
    if (is_kept && !search->board->sampling->original)
        clutter = clutter_added(search, !move->paves_way) +
                  (draft->aim_gap - aim_gap) * LAST_RESORT_CLUTTER;
    const int64_t cost =
        is_kept ? draft_evaluate(draft,
                                 most - MAX(MIN(CLUTTER_WEIGHT * clutter, most + 1), -MOST_CLUTTER))
                : TOO_COSTLY;
    is_kept = cost != TOO_COSTLY;
    draft_settle(draft, is_kept);
    search->lowest_changed = MIN(search->lowest_changed, is_kept ? search->lowest : MAX_LAYERS);
    search->board->report->repairs++;
    return is_kept;
}

/*
 * Constraint weighting: one that stays broken comes to count for more, and those that hold for
 * less.
 */
static void reweigh(struct search *search, struct tracker *tracker)
{
    const bool is_heaviest = tracker->weight == tracker->first_weight + MOST_WEIGHT_GAIN;
    tracker->weight += !is_heaviest;
    if (is_heaviest || search_chance(search, 8))
        EACH_TRACKER (other, search->draft)
            other->weight -= other->total == 0 && other->weight > other->first_weight;
}

/*
 * What an arm is charged for a move. A costly one pays less than it took, or it would hardly be
 * tried.
 */
static uint64_t charge(struct arm *arm, const struct tracker *tracker, uint64_t spent, bool is_kept)
{
    arm->idle = is_kept || spent > IDLE_NODES ? 0 : MIN(arm->idle + 1, MOST_IDLE);
    arm->refused = is_kept ? 0 : arm->refused + 1;
    /* Where all is jammed, only the moves that still shift things can make room. */
    const uint64_t times = tracker->kind == SUM_GROUP || tracker->kind == GRAPH_CONNECTED
                               ? 1 + MIN(arm->refused / 8, 7)
                               : 1;
    return MIN(spent, FULLY_CHARGED_NODES + spent / 8) * times << arm->idle;
}

static void credit(struct schedule *schedule, struct arm *arm, uint64_t spent, bool has_won)
{
    arm->wins += has_won;
    arm->all_wins += has_won;
    arm->all_tries++;
    arm->all_spent += spent;
    schedule->wasted = has_won ? 0 : schedule->wasted + spent;
    if (arm->wins > WINS_REMEMBERED || arm->all_tries % TRIES_REMEMBERED == 0)
        for (size_t i = 0; i < COUNT_OF(schedule->arms); i++) {
            schedule->arms[i].spent /= 2;
            schedule->arms[i].wins /= 2;
        }
}

static void step(struct search *search, struct tracker *tracker, bool reweighs)
{
    struct schedule *schedule = &search->schedules[tracker - search->draft->trackers];
    const uint64_t start = search->board->budget->spent, count = count_violations(tracker);
    const int64_t before = tracker->total, all_before = draft_total(search->draft);
    search->stall = (uint32_t)MIN(schedule->failures / count, UINT16_MAX);
    search->scope = search->board->cells / count;
    search->window_size = schedule->window_size;
    const uint32_t number = choose_arm(search, tracker, schedule);
    struct arm *arm = &schedule->arms[number];
    search->lowest = number < MOST_MOVES ? search->draft->stage : 0;

    const bool is_kept = try_move(search, tracker, &MOVES[tracker->kind][number % MOST_MOVES]);
    const bool has_won = is_kept && tracker->total < before;
    const uint64_t spent = 2 + search->board->budget->spent - start;
    board_spend(search->board, 2 + search->draft->tracker_count / 8);
    arm->spent += charge(arm, tracker, spent, is_kept);
    credit(schedule, arm, spent, has_won);
    schedule->spent += MOST_SHARES * spent / MIN(count, MOST_SHARES);
    schedule->window_size = has_won ? search->window_size : schedule->window_size;
    schedule->winner = has_won && draft_total(search->draft) < all_before ? number + 1 : 0;
    if (schedule->winner) {
        schedule->failures -= schedule->failures / 4;
    } else if (arm->idle == 0 || arm->idle == MOST_IDLE) {
        schedule->failures++;
        if (reweighs && schedule->failures % (FAILURES_FOR_A_WEIGHT * count) == 0)
            reweigh(search, tracker);
    }
}

static void trace_tracker(const struct search *search, const struct tracker *tracker)
{
    struct clock *clock = search->board->budget->clock;
    struct schedule *schedule = &search->schedules[tracker - search->draft->trackers];
    const char *name = tracker->constraint ? tracker->constraint->rule->section : "edges and masks";
    for (uint32_t i = 0; i < COUNT_OF(schedule->arms); i++) {
        struct arm *arm = &schedule->arms[i];
        if (arm->all_tries)
            clock_trace(
                clock, "  %s: %s%s helped %" PRIu64 " times of %" PRIu64 ", in %" PRIu64 " nodes",
                name, MOVES[tracker->kind][i % MOST_MOVES].name, i < MOST_MOVES ? "" : " below",
                arm->all_wins, arm->all_tries, arm->all_spent);
    }
    if (tracker->is_active && tracker->total)
        clock_trace(clock,
                    "  %s: %zu violations are left, of amount %" PRId64 " and weight %" PRId64,
                    name, tracker->violations.list.count, tracker->total, tracker->weight);
}

static void trace_stage(const struct search *search, int64_t first, int64_t last, uint64_t moves)
{
    clock_trace(search->board->budget->clock,
                "layer %" PRIu32 ": %" PRIu64 " moves took the violation from %" PRId64
                " to %" PRId64,
                search->draft->stage, moves, first, last);
    EACH_TRACKER (each, search->draft)
        trace_tracker(search, each);
}

bool anneal(struct search *search, uint32_t kinds, uint64_t patience)
{
    struct draft *draft = search->draft;
    const struct budget *budget = search->board->budget;
    const uint64_t start = budget->spent;
    const int64_t first = total_in_focus(draft, kinds);
    const uint64_t for_an_amount =
        search->board->sampling->is_provisional ? 0 : NODES_FOR_AN_AMOUNT;
    int64_t least = first;
    uint64_t level = 0, moves = 0, progress_nodes = start, progress_moves = 0;
    struct tracker *tracker;
    memset(search->schedules, 0, draft->tracker_count * sizeof *search->schedules);
    for (; (tracker = choose_tracker(search, kinds, &level)) && board_spend(search->board, 0);
         moves++) {
        const uint64_t allowed =
            patience + (progress_nodes - start) + (uint64_t)least * for_an_amount;
        if (search->gives_up ||
            (budget->spent - progress_nodes > allowed &&
             moves - progress_moves > FEWEST_MOVES + patience / NODES_IN_A_MOVE))
            break;
        step(search, tracker, kinds == UINT32_MAX);
        if (total_in_focus(draft, kinds) < least - MIN(least / 32, UNIT / 2) - 1) {
            least = total_in_focus(draft, kinds);
            progress_nodes = budget->spent;
            progress_moves = moves;
        }
    }
    if (moves && clock_is_traced(budget->clock))
        trace_stage(search, first, total_in_focus(draft, kinds), moves);
    EACH_TRACKER (each, draft)
        each->weight = each->first_weight;
    search->scope = search->stall = 0;
    search->lowest = draft->stage;
    return !tracker;
}

bool search_start(struct search *search)
{
    struct board *board = search->board;
    search->patience =
        MIN((uint64_t)board->cells * board->layer_count * PATIENCE_FOR_A_CELL, FIRST_PATIENCE);
    search->schedules = BOARD_NEW(board, struct schedule, search->draft->tracker_count);
    search->usual_harms = BOARD_NEW(board, int64_t, board->scenario->part_count);
    search->rows = BOARD_NEW(board, uint64_t, board->most_words);
    return !board->arena.failed && looks_start(search) && window_start(search) &&
           columns_start(search) && router_start(search) && areas_start(search);
}

void search_free(struct search *search)
{
    window_free(search);
    columns_free(search);
    router_free(search);
    areas_free(search);
    free(search->cells.at);
    free(search->faces.at);
    free(search->chain.at);
}
