/* Literals for what the cells of a layout show, and for its things. */
#include <stdlib.h>

#include "prove/clauses/encoding.h"

void push_faces(struct encoding *encoding, uint32_t place, uint32_t layer, face_test *test,
                const void *data)
{
    const struct compiled *compiled = encoding->compiled;
    const struct scenario *scenario = compiled->scenario;
    const uint32_t *starts = &compiled->matrix.column_starts[place * scenario->layer_count + layer];
    for (uint32_t m = starts[0]; m < starts[1]; m++)
        if (test(&scenario->faces[compiled->faces[m]], data))
            push(&encoding->formula, (literal)compiled->matrix.members[m].row + 1);
    formula_work(&encoding->formula, 1 + (starts[1] - starts[0]) / 16);
}

literal define_faces(struct encoding *encoding, uint32_t place, uint32_t layer, face_test *test,
                     const void *data)
{
    const size_t mark = formula_mark(&encoding->formula);
    push_faces(encoding, place, layer, test, data);
    return define_any(&encoding->formula, mark);
}

static bool is_chosen(const struct face *face, const void *selector)
{
    return selector_marks(selector, face) & SELECTOR_CHOSEN;
}

static bool is_barred(const struct face *face, const void *selector)
{
    return selector_marks(selector, face) & SELECTOR_BARRED;
}

static bool has_selected_tile(const struct face *face, const void *selector)
{
    return selector_has(selector, face->tile);
}

static literal define_on_any_layer(struct encoding *encoding, uint32_t place, face_test *test,
                                   const void *data)
{
    const size_t mark = formula_mark(&encoding->formula);
    for (uint32_t layer = 0; layer < encoding->compiled->scenario->layer_count; layer++)
        push_faces(encoding, place, layer, test, data);
    return define_any(&encoding->formula, mark);
}

literal define_match(struct encoding *encoding, uint32_t place, const struct selector *selector)
{
    const literal chosen = define_on_any_layer(encoding, place, is_chosen, selector);
    return define_both(&encoding->formula, chosen,
                       -define_on_any_layer(encoding, place, is_barred, selector));
}

typedef LIST(struct possible_thing) possible_things;

static bool add_things(struct encoding *encoding, const struct selector *selector, uint32_t place,
                       uint32_t layer, possible_things *things)
{
    const struct compiled *compiled = encoding->compiled;
    const struct scenario *scenario = compiled->scenario;
    const struct matrix *matrix = &compiled->matrix;
    const uint32_t cell = compiled_cell(compiled, place),
                   column = place * scenario->layer_count + layer;
    const struct possible_thing tile = {
        define_faces(encoding, place, layer, has_selected_tile, selector),
        placement_showing(scenario, BLANK, cell, layer), MAX_ORBIT * matrix->row_count + column,
        true};
    if (tile.is_there != NEVER && !LIST_PUSH(*things, tile))
        return false;
    for (uint32_t m = matrix->column_starts[column]; m < matrix->column_starts[column + 1]; m++) {
        const uint32_t row = matrix->members[m].row, face = compiled->faces[m];
        if (!selector_has(selector, scenario->faces[face].piece))
            continue;
        struct possible_thing piece = {(literal)row + 1,
                                       .placement = placement_showing(scenario, face, cell, layer)};
        piece.number = MAX_ORBIT * row;
        while (!same_placement(&piece.placement,
                               &compiled->rows[row].placements[piece.number % MAX_ORBIT]))
            piece.number++;
        piece.is_first = face == scenario->orientations[piece.placement.orientation].first_face;
        if (!LIST_PUSH(*things, piece))
            return false;
    }
    return true;
}

struct thing_list list_things(struct encoding *encoding, const struct selector *selector)
{
    const struct compiled *compiled = encoding->compiled;
    struct formula *formula = &encoding->formula;
    possible_things things = {0};
    uint32_t *starts = ARENA_NEW(&encoding->arena, uint32_t, (size_t)compiled->place_count + 1);
    for (uint32_t place = 0; starts && selector->parts && place < compiled->place_count; place++) {
        for (uint32_t layer = 0;
             layer < compiled->scenario->layer_count && formula_goes_on(formula); layer++)
            formula->no_memory |= !add_things(encoding, selector, place, layer, &things);
        starts[place + 1] = (uint32_t)things.count;
    }
    const struct thing_list list = {
        arena_copy(&encoding->arena, things.at, things.count, sizeof *things.at),
        (uint32_t)things.count, starts};
    free(things.at);
    formula->no_memory |= encoding->arena.failed;
    return list;
}
