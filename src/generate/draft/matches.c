#include "generate/draft/matches.h"

#include "generate/board/limits.h"

static bool occurs(const struct board *board, const struct constraint *rule,
                   const struct pattern *pattern, int32_t x, int32_t y)
{
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct pattern_cell *part = &pattern->cells[i];
        const uint32_t cell = map_cell(board->map, x + part->x, y + part->y);
        if (cell == NO_CELL || !area_has(&rule->in, cell) ||
            !board_matches(board, part->selector, cell))
            return false;
    }
    return true;
}

static void look_for_pattern(struct draft *draft, struct tracker *tracker, uint32_t number,
                             int32_t x, int32_t y)
{
    const struct board *board = draft->board;
    const struct pattern *pattern = &tracker->rule->pattern.patterns[number];
    const uint32_t first = map_cell(board->map, x + pattern->cells->x, y + pattern->cells->y);
    if (first == NO_CELL)
        return;
    const uint32_t key = number * board->cells + first;
    const bool found = occurs(board, tracker->rule, pattern, x, y);
    draft->score.clashes += (int64_t)found - tracker->amounts[key];
    draft_fault(draft, tracker, key, found);
}

static void see_cell_for_forbid(struct draft *draft, struct tracker *tracker, uint32_t cell,
                                uint32_t layer, uint32_t old_face)
{
    const struct board *board = draft->board;
    const struct pattern_sum *forbid = &tracker->rule->pattern;
    const struct face *before = &board->scenario->faces[old_face],
                      *now = board_face(board, layer, cell);
    const int32_t x = map_x(board->map, cell), y = map_y(board->map, cell);
    for (uint32_t number = 0; number < forbid->pattern_count; number++)
        for (uint32_t i = 0; i < forbid->patterns[number].cell_count; i++) {
            const struct pattern_cell *part = &forbid->patterns[number].cells[i];
            if (selector_marks(part->selector, before) != selector_marks(part->selector, now))
                look_for_pattern(draft, tracker, number, x - part->x, y - part->y);
        }
}

bool forbid_track(struct draft *draft, const struct constraint *rule)
{
    static const struct tracker_steps STEPS = {.cell = see_cell_for_forbid};
    const struct board *board = draft->board;
    const struct pattern *pattern = rule->pattern.patterns;
    uint32_t layers = 0;
    for (uint32_t i = 0; rule->pattern.pattern_count && i < pattern->cell_count; i++)
        layers |= selector_layers(board->scenario, pattern->cells[i].selector, SELECTOR_BARRED);
    const struct tracker start = {.kind = TRACK_FORBID,
                                  .steps = &STEPS,
                                  .rule = rule,
                                  .layer = top_layer(layers),
                                  .price = PRICE_LOCAL};
    return draft_add(draft, start, sizeof start,
                     (size_t)rule->pattern.pattern_count * board->cells);
}

static void check_fill(struct draft *draft, struct tracker *tracker, uint32_t cell)
{
    if (!map_is_hole(draft->board->map, cell) && area_has(&tracker->rule->in, cell))
        draft_fault(draft, tracker, cell,
                    !board_matches(draft->board, &tracker->rule->selector, cell));
}

static void see_cell_for_fill(struct draft *draft, struct tracker *tracker, uint32_t cell,
                              uint32_t layer, uint32_t old_face)
{
    const struct board *board = draft->board;
    const struct selector *with = &tracker->rule->selector;
    if (selector_marks(with, &board->scenario->faces[old_face]) !=
        selector_marks(with, board_face(board, layer, cell)))
        check_fill(draft, tracker, cell);
}

/* A fill with the parts of one layer only leaves out rows. */
bool fill_track(struct draft *draft, const struct constraint *rule)
{
    static const struct tracker_steps STEPS = {.cell = see_cell_for_fill};
    const struct board *board = draft->board;
    const uint32_t layers = selector_layers(board->scenario, &rule->selector, SELECTOR_CHOSEN);
    if (word_count(layers) == 1)
        return true;
    const struct tracker start = {.kind = TRACK_FILL,
                                  .steps = &STEPS,
                                  .rule = rule,
                                  .layer = top_layer(layers),
                                  .price = PRICE_LOCAL};
    struct tracker *tracker = draft_add(draft, start, sizeof start, board->cells);
    for (uint32_t cell = 0; tracker && cell < board->cells; cell++)
        check_fill(draft, tracker, cell);
    return tracker != NULL;
}

static void see_cell_for_on(struct draft *draft, struct tracker *tracker, uint32_t cell,
                            uint32_t layer, uint32_t old_face)
{
    const struct board *board = draft->board;
    (void)old_face;
    for (; layer < board->layer_count; layer++)
        draft_fault(draft, tracker, layer * board->cells + cell,
                    !limits_supported(board, cell, board->layers[layer].grid[cell]));
}

bool on_track(struct draft *draft)
{
    static const struct tracker_steps STEPS = {.cell = see_cell_for_on};
    const struct board *board = draft->board;
    const struct tracker start = {.kind = TRACK_ON, .steps = &STEPS, .price = PRICE_LOCAL};
    for (uint32_t part = 1; part < board->scenario->part_count; part++)
        if (board->scenario->parts[part].on.parts)
            return draft_add(draft, start, sizeof start, (size_t)board->layer_count * board->cells);
    return true;
}
