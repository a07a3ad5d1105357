#include "generate/cost/draft.h"

#include <stdlib.h>

#include "generate/areas/labels.h"
#include "generate/areas/plan.h"
#include "generate/cost/graph.h"
#include "generate/cost/tally.h"

/* In the order in which they are evaluated. The misfits hold pins and confinement. */
static const struct {
    uint32_t kind;
    const struct tracker_steps *steps;
} KINDS[] = {{SUM_GROUP, &tally_steps},
             {MASK_MATCH, &match_steps},
             {SUM_PATTERN, &pattern_steps},
             {TABLE_WINDOWS, &table_steps},
             {SUM_VICINITY, &proximity_steps},
             {GRAPH_AREAS, &shape_steps},
             {SUM_AREAS, &census_steps},
             {SUM_SIGHT, &sight_steps},
             {GRAPH_CONNECTED, &component_steps},
             {GRAPH_DISTANCE, &field_steps},
             {GRAPH_TRAVEL, &travel_steps},
             {GRAPH_QUEST, &quest_steps},
             {MASK_PINS, NULL},
             {MASK_CONFINE, NULL}};

static_assert(COUNT_OF(KINDS) == PRIMITIVES, "each primitive is tracked");

/* Rules that have the same section and things are told apart by their order. */
static uint64_t find_purpose(const struct draft *draft, const struct constraint *constraint)
{
    const struct selector *of = constraint_profile(constraint).of;
    uint64_t purpose = purpose_of(purpose_of(0, constraint->rule->section), of ? of->text : NULL);
    EACH_TRACKER (earlier, draft)
        purpose += earlier->purpose == purpose;
    return purpose;
}

/* What the plainest map keeps is easy to keep and can be hard to mend, so it weighs more. */
static bool is_firm(const struct tracker *tracker)
{
    return tracker->kind == MISFITS || tracker->kind == SUM_PATTERN ||
           tracker->kind == GRAPH_AREAS ||
           (tracker->kind == SUM_SIGHT && tracker->constraint->sight.sum.is.low == 0) ||
           (tracker->kind == GRAPH_DISTANCE && tracker->constraint->distance.none) ||
           (tracker->kind == GRAPH_TRAVEL && tracker->constraint->travel.distance.none) ||
           (tracker->kind == SUM_VICINITY && tracker->constraint->vicinity.is.low == 0);
}

static bool add_tracker(struct draft *draft, struct tracker start)
{
    start.interest = UINT64_C(1) << draft->tracker_count % 64;
    start.weight = start.first_weight = is_firm(&start) ? FIRM_WEIGHT : FIRST_WEIGHT;
    draft->seers |= start.steps->see ? start.interest : 0;
    if (start.steps->clashes &&
        (start.kind != SUM_VICINITY || start.constraint->vicinity.is.high != RANGE_OPEN))
        draft->clashers |= start.interest;
    struct tracker *tracker = &draft->trackers[draft->tracker_count++];
    *tracker = start;
    return board_goes_on(draft->board) &&
           (!start.steps->start || start.steps->start(draft, tracker));
}

/* Adds a tracker for a constraint, if it is of KINDS[kind] and that has steps. */
static bool track(struct draft *draft, const struct constraint *constraint, size_t kind)
{
    return constraint->primitive != KINDS[kind].kind || !KINDS[kind].steps ||
           add_tracker(draft, (struct tracker){constraint->primitive, KINDS[kind].steps, constraint,
                                               .purpose = find_purpose(draft, constraint)});
}

bool draft_start(struct draft *draft)
{
    struct board *board = draft->board;
    const struct scenario *scenario = board->scenario;
    draft->trackers = BOARD_NEW(board, struct tracker,
                                (size_t)count_constraints(scenario) + board->figure_count + 1);
    draft->interests = BOARD_NEW(board, uint64_t, scenario->face_count);
    draft->indexed = BOARD_NEW(board, uint64_t, scenario->face_count);
    draft->is_logged =
        BOARD_NEW(board, uint64_t, bitset_words((size_t)board->layer_count * board->cells));
    if (board->arena.failed ||
        !add_tracker(draft, (struct tracker){MISFITS, .steps = &misfit_steps}))
        return false;
    for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
        EACH_CONSTRAINT (each, scenario)
            if (!track(draft, each, i))
                return false;
        EACH_FIGURE (each, board)
            if (each->connected && !track(draft, each->connected, i))
                return false;
    }
    return true;
}

void draft_free(struct draft *draft)
{
    EACH_TRACKER (tracker, draft) {
        violations_free(&tracker->violations);
        if (tracker->steps->free)
            tracker->steps->free(tracker);
    }
    labellings_free(draft);
    flood_free(draft->flood);
    free(draft->indexes.at);
    free(draft->changes.at);
    free(draft->net.at);
    free(draft->journal.at);
    free(draft->reports.at);
    free(draft->unsettled.at);
}

void draft_watch(struct draft *draft, const struct tracker *tracker,
                 const struct selector *selector)
{
    const struct scenario *scenario = draft->board->scenario;
    for (uint32_t face = 1; selector->parts && face < scenario->face_count; face++)
        if (selector_marks(selector, &scenario->faces[face]))
            draft->interests[face] |= tracker->interest;
}

/* Changes */

static void tell(struct draft *draft, uint32_t layer, uint32_t cell, uint64_t seers, int32_t sign)
{
    for (; seers; seers &= seers - 1)
        for (uint32_t i = word_lowest(seers); i < draft->tracker_count; i += 64)
            if (draft->trackers[i].steps->see)
                draft->trackers[i].steps->see(draft, &draft->trackers[i], layer, cell, sign);
}

static void write_face(struct draft *draft, uint32_t layer, uint32_t cell, uint32_t face)
{
    uint32_t *place = &draft->board->layers[layer].grid[cell];
    const uint64_t seers = (draft->interests[*place] | draft->interests[face]) & draft->seers;
    const struct original *original = draft->board->sampling->original;
    tell(draft, layer, cell, seers, -1);
    indexes_see(draft, *place, cell, false);
    if (original)
        draft->changed -= original_differs(original, draft->board->layers->grid, cell);
    *place = face;
    if (original)
        draft->changed += original_differs(original, draft->board->layers->grid, cell);
    indexes_see(draft, face, cell, true);
    tell(draft, layer, cell, seers, 1);
}

void draft_put(struct draft *draft, uint32_t layer, uint32_t cell, uint32_t face)
{
    const uint32_t old_face = draft->board->layers[layer].grid[cell];
    assert(draft->board->layers[layer].states[cell] != CELL_KEPT || face == old_face);
    if (old_face != face &&
        BOARD_PUSH(draft->board, draft->changes, (struct face_change){cell, layer, old_face}))
        write_face(draft, layer, cell, face);
}

void draft_rewind(struct draft *draft, size_t count)
{
    while (draft->changes.count > count) {
        const struct face_change change = draft->changes.at[--draft->changes.count];
        write_face(draft, change.layer, change.cell, change.old_face);
    }
}

bool draft_clashes(struct draft *draft, uint64_t among, uint32_t layer, uint32_t cell)
{
    const uint32_t face = draft->board->layers[layer].grid[cell];
    for (uint64_t left = draft->interests[face] & among; left; left &= left - 1)
        for (uint32_t i = word_lowest(left); i < draft->tracker_count; i += 64) {
            struct tracker *tracker = &draft->trackers[i];
            if (tracker->steps->clashes && tracker->stage <= draft->stage &&
                tracker->steps->clashes(draft, tracker, layer, cell))
                return true;
        }
    return false;
}

void draft_catch_up(struct draft *draft, uint32_t layer)
{
    const struct board *board = draft->board;
    for (size_t i = 0; i < draft->indexes.count; i++)
        index_clear(board, draft->indexes.at[i], layer);
    for (uint32_t cell = 0;
         draft->indexes.count && cell < board->cells && board_polls(draft->board, cell); cell++)
        indexes_see(draft, board->layers[layer].grid[cell], cell, true);
    draft->changes.count = draft->reports.count = 0;
    labellings_catch_up(draft, layer);
    EACH_TRACKER (tracker, draft)
        if (tracker->is_active && (tracker->kind == GRAPH_AREAS || tracker->kind == SUM_AREAS ||
                                   tracker->kind == SUM_SIGHT))
            draft_activate(draft, tracker);
        else if (tracker->kind == SUM_GROUP && board_goes_on(draft->board))
            tracker->steps->recount(draft, tracker);
}

/* Evaluation */

size_t draft_gather(struct draft *draft)
{
    const size_t cells = draft->board->cells;
    draft->net.count = 0;
    if (!board_had_memory(draft->board, LIST_RESERVE(draft->net, draft->changes.count)))
        return 0;
    EACH_IN (const struct face_change, change, draft->changes) {
        const size_t slot = change->layer * cells + change->cell;
        if (!bitset_has(draft->is_logged, slot) &&
            change_new_face(draft, change) != change->old_face)
            draft->net.at[draft->net.count++] = *change;
        bitset_add(draft->is_logged, slot);
    }
    EACH_IN (const struct face_change, change, draft->changes)
        bitset_remove(draft->is_logged, change->layer * cells + change->cell);
    return draft->net.count;
}

static void set_amount(struct draft *draft, struct tracker *tracker, struct violation violation,
                       uint32_t old_amount)
{
    if (board_had_memory(draft->board,
                         violations_set(&tracker->violations, violation.key, violation.amount)))
        tracker->total += (int64_t)violation.amount - old_amount;
}

void draft_report(struct draft *draft, struct tracker *tracker, uint64_t key, uint32_t amount)
{
    const struct violation old = {key, violations_get(&tracker->violations, key)};
    if (amount != old.amount &&
        (draft->changes.count == 0 ||
         BOARD_PUSH(draft->board, draft->reports, (struct old_violation){tracker, old})))
        set_amount(draft, tracker, (struct violation){key, amount}, old.amount);
}

static void take_reports_back(struct draft *draft)
{
    while (draft->reports.count) {
        const struct old_violation report = draft->reports.at[--draft->reports.count];
        set_amount(draft, report.tracker, report.old,
                   violations_get(&report.tracker->violations, report.old.key));
    }
}

static uint64_t interested(const struct draft *draft)
{
    uint64_t interests = draft->trackers->interest;
    EACH_CHANGE (change, draft)
        interests |=
            draft->interests[change->old_face] | draft->interests[change_new_face(draft, change)];
    return interests;
}

/*
 * A loss is capped where later moves will easily make it good: in a dense sum, and round a thing
 * that has just come. A counted thing that is lost may be hard to place again.
 */
static int64_t cost_of_change(const struct tracker *tracker)
{
    const int64_t loss = tracker->total - tracker->settled_total;
    if (loss <= 0)
        return MAX(loss, tracker->newcomers < 0 ? -UNIT / 4 : -MOST_GAIN) * tracker->weight;
    if (tracker->kind == SUM_GROUP)
        return tracker->tally->is_dense ? MIN(loss, UNIT + loss / 16) * tracker->weight
                                        : loss * (tracker->weight + FIRM_WEIGHT);
    if (tracker->kind == SUM_VICINITY && tracker->first_weight < FIRM_WEIGHT &&
        tracker->newcomers == 0)
        return MIN(loss, MOST_GAIN + loss / 4) * tracker->weight;
    return (tracker->newcomers > 0
                ? MIN(loss, tracker->kind == GRAPH_DISTANCE ? UNIT / 2 : MOST_GAIN)
                : loss) *
           tracker->weight;
}

/* `hope` is what the trackers that are still to come would save if the move mended them all. */
int64_t draft_evaluate(struct draft *draft, int64_t most)
{
    const uint64_t interests = interested(draft);
    int64_t cost = 0, hope = 0;
    EACH_TRACKER (tracker, draft) {
        tracker->settled_total = tracker->total;
        if (tracker->is_active && (tracker->interest & interests))
            hope += MIN(tracker->total, MOST_GAIN) * tracker->weight;
    }
    if (!labellings_update(draft))
        return TOO_COSTLY;
    EACH_TRACKER (tracker, draft) {
        if (!tracker->is_active || !(tracker->interest & interests))
            continue;
        if (cost - hope > most ||
            (tracker->steps->settle && !BOARD_PUSH(draft->board, draft->unsettled, tracker)) ||
            !tracker->steps->update(draft, tracker))
            return TOO_COSTLY;
        hope -= MIN(tracker->settled_total, MOST_GAIN) * tracker->weight;
        cost += cost_of_change(tracker);
    }
    return cost > most || draft->board->out_of_memory ? TOO_COSTLY : cost;
}

static int64_t estimate(struct draft *draft, int64_t least_weight)
{
    draft_gather(draft);
    const uint64_t interests = interested(draft);
    const bool is_labelled = labellings_update(draft);
    int64_t cost = is_labelled ? 0 : UNIT * FIRM_WEIGHT;
    EACH_TRACKER (tracker, draft) {
        if (!is_labelled || !tracker->is_active || !(tracker->interest & interests) ||
            tracker->kind == SUM_GROUP || tracker->steps->settle ||
            tracker->kind == TABLE_WINDOWS || tracker->first_weight < least_weight)
            continue;
        const int64_t before = tracker->total;
        tracker->steps->update(draft, tracker);
        cost += (tracker->total - before) * tracker->weight;
    }
    take_reports_back(draft);
    labellings_settle(draft, false);
    return cost;
}

int64_t draft_estimate(struct draft *draft)
{
    return estimate(draft, 0);
}

bool draft_breaks_firm(struct draft *draft)
{
    return estimate(draft, FIRM_WEIGHT) > 0;
}

void draft_settle(struct draft *draft, bool keep)
{
    while (draft->unsettled.count) {
        struct tracker *tracker = draft->unsettled.at[--draft->unsettled.count];
        tracker->steps->settle(draft, tracker, keep);
    }
    labellings_settle(draft, keep);
    if (!keep) {
        take_reports_back(draft);
        draft_rewind(draft, 0);
    }
    for (size_t i = 0; draft->board->sampling->original && i < draft->changes.count; i++)
        BOARD_PUSH(draft->board, draft->journal, draft->changes.at[i]);
    draft->changes.count = draft->reports.count = 0;
}

void draft_activate(struct draft *draft, struct tracker *tracker)
{
    assert(draft->changes.count == 0);
    violations_free(&tracker->violations);
    tracker->total = 0;
    tracker->is_active = true;
    if (board_goes_on(draft->board))
        tracker->steps->recount(draft, tracker);
}

int64_t draft_total(const struct draft *draft)
{
    int64_t total = 0;
    EACH_TRACKER (tracker, draft)
        total += tracker->is_active ? tracker->total : 0;
    return total;
}
