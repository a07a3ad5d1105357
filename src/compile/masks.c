/* A mask leaves out the rows that show a face where it may not be. */
#include "compile/matching.h"
#include "compile/primitives.h"

void compile_pins(struct builder *builder, const struct constraint *constraint)
{
    for (uint32_t p = 0; p < constraint->pins.pin_count && builder_goes_on(builder); p++) {
        const struct pin *pin = &constraint->pins.pins[p];
        for (struct occupants o = builder_layer(builder, pin->cell, pin->layer); o.at < o.end;
             o.at++)
            if (!pin_holds(pin, &builder->scenario->faces[o.at->face]))
                builder_leave_out(builder, o.at->row);
    }
}

void compile_confine(struct builder *builder, const struct constraint *constraint)
{
    for (size_t place = 0; place < builder->cells.count && builder_goes_on(builder); place++) {
        const uint32_t cell = builder->cells.at[place];
        if (area_has(&constraint->in, cell))
            continue;
        for (struct occupants o = builder_cell(builder, cell); o.at < o.end; o.at++)
            if (selector_marks(&constraint->selector, &builder->scenario->faces[o.at->face]) &
                SELECTOR_CHOSEN)
                builder_leave_out(builder, o.at->row);
    }
}

/* Of the layers that can choose a cell, not all may fail to: a column, if there are several. */
void compile_match(struct builder *builder, const struct constraint *constraint)
{
    const struct scenario *scenario = builder->scenario;
    const struct selector *with = &constraint->selector;
    const uint32_t layers = deciding_layers(scenario, with, scenario->layer_count).choosing;
    for (size_t place = 0; place < builder->cells.count && builder_goes_on(builder); place++) {
        const uint32_t cell = builder->cells.at[place];
        if (!area_has(&constraint->in, cell))
            continue;
        for (struct occupants o = builder_cell(builder, cell); o.at < o.end; o.at++)
            if (selector_marks(with, &scenario->faces[o.at->face]) & SELECTOR_BARRED)
                builder_leave_out(builder, o.at->row);
        column_begin_for(builder, constraint);
        column_add_unchosen(builder, cell, with, layers);
        column_end_amounts(builder, (struct range){0, (int64_t)word_count(layers) - 1});
    }
}
