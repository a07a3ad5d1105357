/* Tracks a table. A key is the first cell of a window that is none of its patterns. */
#include "generate/cost/draft.h"

static void measure(struct draft *draft, struct tracker *tracker, struct point at)
{
    const struct board *board = draft->board;
    const struct window_table *table = &tracker->constraint->table;
    uint32_t stacks[MAX_WINDOW_CELLS];
    if (!table_window(board->map, table, &tracker->constraint->in, at, stacks))
        return;
    const uint32_t first = *stacks;
    for (uint32_t i = 0; i < table->patterns.length; i++)
        stacks[i] = table_stack_at(board->scenario, table, board->layers->grid, stacks[i]);
    const uint32_t pattern = tuples_find(&table->patterns, stacks);
    const bool holds = pattern != NO_TUPLE &&
                       pattern_lies_at(table, pattern, table_sides_at(board->map, table, at));
    draft_report(draft, tracker, first, holds ? 0 : FINE_UNIT);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct window_table *table = &tracker->constraint->table;
    const struct map *map = draft->board->map;
    EACH_CHANGE (change, draft)
        for (uint32_t i = 0; table_has_layer(table, change->layer) && i < table->patterns.length;
             i++)
            measure(draft, tracker, table_start(map, table, map_position(map, change->cell), i));
    board_spend(draft->board, draft->net.count * table->patterns.length / 8);
    return true;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    const struct map *map = draft->board->map;
    EACH_CELL (cell, &tracker->constraint->in, map)
        if (board_spend(draft->board, cell % 8 == 0))
            measure(draft, tracker, map_position(map, cell));
}

/* All of its layers are drawn with the lowest. */
static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct scenario *scenario = draft->board->scenario;
    const struct window_table *table = &tracker->constraint->table;
    for (uint32_t face = 1; face < scenario->face_count; face++)
        if (table_has_layer(table, scenario->faces[face].layer))
            draft->interests[face] |= tracker->interest;
    tracker->stage = word_lowest(table->layers);
    return true;
}

const struct tracker_steps table_steps = {start, recount, .update = update};
