#include "prove/members.h"

#include <stdlib.h>

static int compare_members(const void *left, const void *right)
{
    const struct sorted_member *a = left, *b = right;
    if (a->value != b->value)
        return a->value < b->value ? -1 : 1;
    if (a->cell != b->cell)
        return a->cell < b->cell ? -1 : 1;
    return (a->row > b->row) - (a->row < b->row);
}

/* The column's own cell if the row covers it, as all rows of an `on` do; else the row's first. */
static uint32_t covered_cell(const struct compiled *compiled, uint32_t column, uint32_t row)
{
    const struct matrix *matrix = &compiled->matrix;
    const struct origin *origin = &compiled->origins[column];
    if (origin->kind == ORIGIN_ON)
        return (compiled->places[origin->cell] - 1) * compiled->scenario->layer_count +
               compiled->rows[row].placements[0].layer;
    const uint32_t first = matrix->entries[matrix->row_starts[row]].column;
    return origin->kind == ORIGIN_CELL ? row : first;
}

bool sort_members(const struct compiled *compiled, uint32_t column, sorted_members *members)
{
    const struct matrix *matrix = &compiled->matrix;
    const uint32_t start = matrix->column_starts[column], end = matrix->column_starts[column + 1];
    members->count = 0;
    if (!LIST_RESERVE(*members, (size_t)(end - start) + 1))
        return false;
    for (uint32_t m = start; m < end; m++) {
        const struct member member = matrix->members[m];
        members->at[members->count++] = (struct sorted_member){
            member.value, covered_cell(compiled, column, member.row), member.row};
    }
    if (compiled->origins[column].kind != ORIGIN_CELL)
        qsort(members->at, members->count, sizeof *members->at, compare_members);
    return true;
}

size_t members_end(const sorted_members *members, size_t start, bool by_cell)
{
    size_t end = start + 1;
    while (end < members->count && members->at[end].value == members->at[start].value &&
           (!by_cell || members->at[end].cell == members->at[start].cell))
        end++;
    return end;
}

const char *row_name(const struct compiled *compiled, uint32_t row, struct arena *arena)
{
    const struct scenario *scenario = compiled->scenario;
    const char *name = "";
    for (uint32_t i = 0; name && i < compiled->rows[row].count; i++) {
        const struct placement *placement = &compiled->rows[row].placements[i];
        const struct orientation *shape = &scenario->orientations[placement->orientation];
        const struct map_text at =
            position_text(&scenario->map, placement_extent(scenario, placement).least);
        name = placement->orientation == BLANK
                   ? arena_format(arena, "%s%snothing at %s on %s", name, i ? " and " : "", at.text,
                                  scenario->layers[placement->layer])
                   : arena_format(arena, "%s%s%s at %s%s turned %d", name, i ? " and " : "",
                                  scenario->parts[shape->part].name, at.text,
                                  shape->flip ? " flipped and" : "",
                                  turn_degrees(scenario->map.lattice, shape->turn));
    }
    return name;
}
