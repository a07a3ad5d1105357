/* What a file of the matrix needs: names for its columns, and rules that it can hold. */
#include <string.h>

#include "compile/compile.h"

/* `number` tells the columns of rules and of `on` apart. */
static char *column_name(const struct compiled *compiled, const struct origin *origin,
                         uint32_t number, struct arena *arena)
{
    const struct scenario *scenario = compiled->scenario;
    const struct map *map = &scenario->map;
    const char *part = origin->part == BLANK ? "" : scenario->parts[origin->part].name;
    if (origin->kind == ORIGIN_RULE)
        return arena_format(arena, "%s%s%s#%u", origin->constraint->rule->section, *part ? "/" : "",
                            part, number);
    const struct map_text cell = cell_name(map, origin->cell);
    if (origin->kind == ORIGIN_ON)
        return arena_format(arena, "on/%s/%s#%u", part, cell.text, number);
    const bool is_edge = origin->kind == ORIGIN_EDGE;
    return arena_format(arena, "%s%s%s%s%s", cell.text, origin->layer ? "@" : "",
                        origin->layer ? scenario->layers[origin->layer] : "", is_edge ? "/" : "",
                        is_edge ? map_side_name(map, origin->side) : "");
}

const char *const *compiled_column_names(const struct compiled *compiled, struct clock *clock,
                                         struct arena *arena)
{
    const char **names = ARENA_NEW(arena, const char *, compiled->matrix.column_count);
    struct budget work = budget_new(clock, NO_NODE_LIMIT);
    uint32_t number = 0;
    for (uint32_t c = 0; names && c < compiled->matrix.column_count; c++) {
        const struct origin *origin = &compiled->origins[c];
        number += origin->kind == ORIGIN_RULE || origin->kind == ORIGIN_ON;
        char *name = column_name(compiled, origin, number, arena);
        if (!name || !budget_spend(&work, 1))
            return NULL;
        for (char *space = strchr(name, ' '); space; space = strchr(space, ' '))
            *space = '-';
        names[c] = name;
    }
    return names;
}

static bool has_one_amount(const struct matrix *matrix, uint32_t column)
{
    for (uint32_t m = matrix->column_starts[column] + 1; m < matrix->column_starts[column + 1]; m++)
        if (matrix->members[m].value != matrix->members[m - 1].value)
            return false;
    return true;
}

bool compiled_is_exportable(const struct compiled *compiled, struct messages *messages)
{
    const struct matrix *matrix = &compiled->matrix;
    const struct rule *refused = NULL;
    for (uint32_t i = 0; i < compiled->watched_count; i++) {
        if (compiled->watched[i]->rule == refused)
            continue;
        refused = compiled->watched[i]->rule;
        messages_error(messages, refused->source, ".dlx cannot hold [%s]: %s", refused->section,
                       is_watched(compiled->scenario, compiled->watched[i])
                           ? "no columns can say this rule"
                           : "its columns would be too large");
    }
    for (uint32_t c = 0; c < matrix->column_count; c++) {
        const struct constraint *constraint = compiled->origins[c].constraint;
        if (matrix->columns[c].kind != COLUMN_BOUNDED || !constraint ||
            constraint->rule == refused || has_one_amount(matrix, c))
            continue;
        refused = constraint->rule;
        messages_error(messages, refused->source,
                       ".dlx cannot hold [%s]: placements add different amounts to it",
                       refused->section);
    }
    if (refused)
        messages_hint(messages, EXPORT_HINT);
    return !refused;
}
