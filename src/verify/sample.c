/* [sample]: each window is one of the sample's. */
#include "verify/check.h"

static void report_window(struct check *check, const struct window_table *table,
                          const uint32_t *cells, uint32_t sides)
{
    const uint32_t layers = check->layout.layer_count, lowest = word_lowest(table->layers);
    uint32_t *looks = is_told(check)
                          ? check_new(check, (size_t)table->patterns.length * layers, sizeof *looks)
                          : NULL;
    for (uint32_t i = 0; looks && i < table->patterns.length * layers; i++)
        looks[i] = look_of(check->scenario->faces,
                           layout_layer(&check->layout, i % layers)[cells[i / layers]]);
    const char *text =
        looks ? window_text(check->scenario, table, looks, sides, &check->scratch) : "";
    check->out_of_memory |= !text;
    report(check, *cells, lowest, "the sample has no %s", text ? text : "");
}

void check_sample(struct check *check)
{
    const struct sample_rule *sample = as_sample(check->rule);
    const struct window_table *table = &sample->table;
    uint32_t *stacks = check_new(check, check->layout.cells, sizeof *stacks);
    uint32_t cells[MAX_WINDOW_CELLS], shown[MAX_WINDOW_CELLS];
    EACH_CELL (cell, &sample->in, check->map)
        if (goes_on(check))
            stacks[cell] = table_stack_at(check->scenario, table, check->layout.faces, cell);
    EACH_CELL (cell, &sample->in, check->map) {
        const struct point first = map_position(check->map, cell);
        if (!goes_on(check))
            return;
        if (!table_window(check->map, table, &sample->in, first, cells))
            continue;
        for (uint32_t i = 0; i < table->patterns.length; i++)
            shown[i] = stacks[cells[i]];
        const uint32_t pattern = tuples_find(&table->patterns, shown);
        const uint32_t sides = table_sides_at(check->map, table, first);
        if (pattern == NO_TUPLE || !pattern_lies_at(table, pattern, sides))
            report_window(check, table, cells, pattern == NO_TUPLE ? 0 : sides);
    }
}
