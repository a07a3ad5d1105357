/* Tracks a pattern sum. A key is pattern * cells + the cell in which the pattern's first lies. */
#include "generate/cost/draft.h"

static uint32_t cell_of_term(const struct board *board, const struct pattern *pattern,
                             uint32_t cell, uint32_t from, uint32_t to)
{
    const struct pattern_cell *cells = pattern->cells;
    return board_shift(board, cell, pattern_offset(&cells[from], &cells[to]));
}

/* With term `from` in a cell. */
static bool occurs(const struct board *board, const struct area *in, const struct pattern *pattern,
                   uint32_t cell, uint32_t from)
{
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const uint32_t own = cell_of_term(board, pattern, cell, from, i);
        if (own == NO_CELL || !area_has(in, own) ||
            !board_matches(board, pattern->cells[i].selector, own))
            return false;
    }
    return true;
}

static void measure(struct draft *draft, struct tracker *tracker, uint32_t number, uint32_t cell,
                    uint32_t from)
{
    const struct board *board = draft->board;
    const struct pattern *pattern = &tracker->constraint->pattern.patterns[number];
    const bool is_there = occurs(board, &tracker->constraint->in, pattern, cell, from);
    if (!is_there && tracker->violations.list.count == 0)
        return;
    const uint32_t first = cell_of_term(board, pattern, cell, from, 0);
    if (first != NO_CELL)
        draft_report(draft, tracker, (uint64_t)number * board->cells + first, is_there * UNIT);
}

static void see_change(struct draft *draft, struct tracker *tracker,
                       const struct face_change *change)
{
    const struct pattern_sum *sum = &tracker->constraint->pattern;
    const struct face *before = &draft->board->scenario->faces[change->old_face];
    const struct face *after = board_face(draft->board, change->layer, change->cell);
    for (uint32_t p = 0; p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count; i++) {
            const struct selector *selector = sum->patterns[p].cells[i].selector;
            if (selector_marks(selector, before) != selector_marks(selector, after))
                measure(draft, tracker, p, change->cell, i);
        }
    board_spend(draft->board, sum->pattern_count);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    EACH_CHANGE (change, draft)
        if (change_interests(draft, change, tracker))
            see_change(draft, tracker, change);
    return true;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    const struct constraint *constraint = tracker->constraint;
    for (uint32_t p = 0; p < constraint->pattern.pattern_count; p++)
        EACH_CELL (cell, &constraint->in, draft->board->map)
            if (board_spend(draft->board, cell % 8 == 0))
                measure(draft, tracker, p, cell, 0);
}

static bool clashes(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell)
{
    const struct pattern_sum *sum = &tracker->constraint->pattern;
    const struct face *face = board_face(draft->board, layer, cell);
    for (const struct pattern *pattern = sum->patterns;
         pattern < sum->patterns + sum->pattern_count; pattern++)
        for (uint32_t i = 0; i < pattern->cell_count; i++)
            if (selector_covers(pattern->cells[i].selector, face) &&
                occurs(draft->board, &tracker->constraint->in, pattern, cell, i))
                return true;
    return false;
}

/* Where the ground is sure to be chosen or barred, as by `!stone`, higher layers can only bar. */
static uint32_t deciding_layers(const struct scenario *scenario, const struct selector *selector)
{
    uint32_t marks = SELECTOR_BARRED;
    for (uint32_t part = 1; selector->parts && part < scenario->part_count; part++)
        if (scenario->parts[part].layer == 0 && !selector->parts[part])
            marks |= SELECTOR_CHOSEN;
    return selector_layers(scenario, selector, marks);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct pattern_sum *sum = &tracker->constraint->pattern;
    const struct selector *latest = NULL;
    uint32_t layers = 0;
    for (uint32_t p = 0; p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count; i++) {
            if (latest == sum->patterns[p].cells[i].selector || !board_goes_on(draft->board))
                continue;
            latest = sum->patterns[p].cells[i].selector;
            layers |= deciding_layers(draft->board->scenario, latest);
            draft_watch(draft, tracker, latest);
        }
    tracker->stage = top_layer(layers);
    return true;
}

const struct tracker_steps pattern_steps = {start, recount, update, .clashes = clashes};
