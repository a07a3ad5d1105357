/* Mends a [forbid], a [fill] across layers, or an `on`. */
#include "generate/mend/mend.h"

#include "generate/board/limits.h"

bool mend_forbid(struct editor *editor, struct tracker *tracker, uint32_t key)
{
    struct board *board = editor->board;
    const struct pattern *pattern = &tracker->rule->pattern.patterns[key / board->cells];
    const struct pattern_cell *part = &pattern->cells[board_draw(board, pattern->cell_count)];
    const uint32_t cell = map_offset(board->map, key % board->cells, part->x - pattern->cells->x,
                                     part->y - pattern->cells->y);
    if (editor->stuck > 2 && board_chance(board, 8))
        return move_redraw(editor, cell);
    return move_unmatch(editor, sites_at(&cell), part->selector);
}

bool mend_fill(struct editor *editor, struct tracker *tracker, uint32_t key)
{
    return move_match(editor, key, &tracker->rule->selector, editor->board->layer_count);
}

bool mend_on(struct editor *editor, struct tracker *tracker, uint32_t key)
{
    struct board *board = editor->board;
    const uint32_t layer = key / board->cells, cell = key % board->cells;
    const struct face *face = board_face(board, layer, cell);
    const struct selector *on = &board->scenario->parts[face->tile].on;
    (void)tracker;
    if (!on->parts || marks_match(board_marks(board, on, cell, layer)))
        on = &board->scenario->parts[face->piece].on;
    if (board_chance(board, 2))
        return move_match(editor, cell, on, layer);
    edit_begin(editor, layer);
    editor->leeway &= ALLOW_SCARCE;
    return edit_demand(editor, cell, NULL) && edit_settle(editor, SETTLE_GENTLY);
}
