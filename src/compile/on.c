/*
 * `on`, as columns for each cell. Rows that need the ground and rows that spoil it are the two
 * parties of a secondary column. Where several lower layers can choose the cell, a bounded column
 * also keeps the needing row from meeting a miss on each of them.
 */
#include "compile/matching.h"
#include "compile/primitives.h"

/* The parts of one layer that have the same `on`. */
struct on_class {
    uint32_t part, layer; /* the first of them */
    const struct selector *on;
    struct deciding_layers below;
    bool *is_needed_by; /* for each part */
};

static void begin_with_needs(struct builder *builder, const struct on_class *footing, uint32_t cell)
{
    column_begin(builder, (struct origin){ORIGIN_ON, .part = footing->part, .cell = cell,
                                          .layer = footing->layer});
    for (struct occupants o = builder_layer(builder, cell, footing->layer); o.at < o.end; o.at++) {
        const struct face *face = &builder->scenario->faces[o.at->face];
        if (footing->is_needed_by[face->tile] || footing->is_needed_by[face->piece])
            column_add(builder, o.at->row, FIRST_PARTY);
    }
}

static void compile_cell(struct builder *builder, const struct on_class *footing, uint32_t cell)
{
    const uint32_t choosing = footing->below.choosing;
    begin_with_needs(builder, footing, cell);
    for (uint32_t layer = 0; layer < footing->layer; layer++) {
        const bool must_choose = choosing == UINT32_C(1) << layer;
        for (struct occupants o = builder_layer(builder, cell, layer); o.at < o.end; o.at++) {
            const uint32_t marks =
                selector_marks(footing->on, &builder->scenario->faces[o.at->face]);
            if (marks & SELECTOR_BARRED || (must_choose && marks == 0))
                column_add(builder, o.at->row, SECOND_PARTY);
        }
    }
    column_end_parties(builder);
    if (word_count(choosing) == 1)
        return;
    begin_with_needs(builder, footing, cell);
    column_add_unchosen(builder, cell, footing->on, choosing);
    column_end_amounts(builder, (struct range){0, word_count(choosing)});
}

void compile_on(struct builder *builder)
{
    const struct scenario *scenario = builder->scenario;
    const struct part *parts = scenario->parts;
    bool *is_done = ARENA_NEW(&builder->scratch, bool, scenario->part_count);
    bool *is_needed_by = ARENA_NEW(&builder->scratch, bool, scenario->part_count);
    if (!builder_has_memory(builder, is_done && is_needed_by))
        return;
    for (uint32_t first = 0; first < scenario->part_count && builder_goes_on(builder); first++) {
        const struct selector *on = &parts[first].on;
        const uint32_t layer = parts[first].layer;
        if (!on->parts || is_done[first])
            continue;
        for (uint32_t p = 0; p < scenario->part_count; p++) {
            is_needed_by[p] = parts[p].layer == layer && selectors_same(scenario, on, &parts[p].on);
            is_done[p] |= is_needed_by[p];
        }
        builder->work += scenario->face_count;
        const struct on_class footing = {first, layer, on, deciding_layers(scenario, on, layer),
                                         is_needed_by};
        for (size_t place = 0; place < builder->cells.count && builder_goes_on(builder); place++)
            compile_cell(builder, &footing, builder->cells.at[place]);
    }
}
