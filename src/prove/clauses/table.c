/* A table as clauses: each window has one of the patterns, and a pattern is all of its stacks. */
#include "prove/clauses/encoding.h"

struct wanted_look {
    const struct face *faces;
    uint32_t look;
};

static bool has_look(const struct face *face, const void *data)
{
    const struct wanted_look *wanted = data;
    return wanted->faces[face->look].orientation == wanted->look;
}

/* For each stack, whether a place shows it. */
static const literal *define_stacks(struct encoding *encoding, const struct window_table *table,
                                    uint32_t place)
{
    literal *stacks = ARENA_NEW(&encoding->arena, literal, table->stacks.count);
    for (uint32_t stack = 0;
         stacks && stack < table->stacks.count && formula_goes_on(&encoding->formula); stack++) {
        stacks[stack] = ALWAYS;
        for (uint32_t left = table->layers; left; left &= left - 1) {
            const struct wanted_look wanted = {encoding->compiled->scenario->faces,
                                               tuple_at(&table->stacks, stack)[word_lowest(left)]};
            stacks[stack] =
                define_both(&encoding->formula, stacks[stack],
                            define_faces(encoding, place, word_lowest(left), has_look, &wanted));
        }
    }
    return stacks;
}

static void encode_window(struct encoding *encoding, const struct constraint *constraint,
                          const literal *const *shown, uint32_t first)
{
    const struct window_table *table = &constraint->table;
    const struct map *map = &encoding->compiled->scenario->map;
    const struct point at = map_position(map, first);
    struct formula *formula = &encoding->formula;
    uint32_t places[MAX_WINDOW_CELLS];
    if (!table_window(map, table, &constraint->in, at, places))
        return;
    for (uint32_t i = 0; i < table->patterns.length; i++)
        if ((places[i] = compiled_place(encoding->compiled, places[i])) == NO_PLACE)
            return;
    const size_t mark = formula_mark(formula);
    for (uint32_t pattern = 0; pattern < table->patterns.count && formula_goes_on(formula);
         pattern++) {
        const size_t inner = formula_mark(formula);
        if (!pattern_lies_at(table, pattern, table_sides_at(map, table, at)))
            continue;
        for (uint32_t i = 0; i < table->patterns.length; i++)
            push(formula, -shown[places[i]][tuple_at(&table->patterns, pattern)[i]]);
        push(formula, -define_any(formula, inner));
    }
    require_any(formula, mark);
}

void encode_table(struct encoding *encoding, const struct constraint *constraint)
{
    const struct compiled *compiled = encoding->compiled;
    const literal **shown = ARENA_NEW(&encoding->arena, const literal *, compiled->place_count);
    for (uint32_t i = 0; i < compiled->place_count && encoding_outcome(encoding) == OUTCOME_FOUND;
         i++)
        shown[i] = define_stacks(encoding, &constraint->table, i);
    for (uint32_t i = 0; i < compiled->place_count && encoding_outcome(encoding) == OUTCOME_FOUND;
         i++)
        encode_window(encoding, constraint, shown, compiled_cell(compiled, i));
}
