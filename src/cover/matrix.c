/* Sorts the entries of a draft by row and by column. */
#include "cover/matrix.h"

#include <stdlib.h>

bool matrix_finish(struct matrix *matrix, const struct matrix_draft *draft)
{
    struct arena *arena = &matrix->arena;
    const uint32_t rows = draft->row_count, columns = (uint32_t)draft->columns.count;
    const uint32_t total = (uint32_t)draft->entries.count;
    uint32_t *row_starts = ARENA_NEW(arena, uint32_t, rows + 2);
    uint32_t *column_starts = ARENA_NEW(arena, uint32_t, columns + 2);
    struct row_entry *entries = ARENA_NEW(arena, struct row_entry, total);
    struct member *members = ARENA_NEW(arena, struct member, total);
    matrix->columns = arena_copy(arena, draft->columns.at, columns, sizeof(struct column));
    if (arena->failed || !clock_running(draft->clock))
        return false;

    const struct draft_entry *given = draft->entries.at;
    for (uint32_t e = 0; e < total; e++) {
        row_starts[given[e].row + 2]++;
        column_starts[given[e].column + 2]++;
    }
    sizes_to_starts(row_starts, rows);
    sizes_to_starts(column_starts, columns);
    if (!clock_running(draft->clock))
        return false;
    for (uint32_t e = 0; e < total; e++)
        entries[row_starts[given[e].row + 1]++] =
            (struct row_entry){given[e].column, given[e].value};
    if (!clock_running(draft->clock))
        return false;
    for (uint32_t r = 0; r < rows; r++)
        for (uint32_t e = row_starts[r]; e < row_starts[r + 1]; e++)
            members[column_starts[entries[e].column + 1]++] = (struct member){r, entries[e].value};

    matrix->row_count = rows;
    matrix->column_count = columns;
    matrix->entry_count = total;
    matrix->row_starts = row_starts;
    matrix->entries = entries;
    matrix->column_starts = column_starts;
    matrix->members = members;
    return true;
}

void matrix_draft_free(struct matrix_draft *draft)
{
    free(draft->columns.at);
    free(draft->entries.at);
    *draft = (struct matrix_draft){0};
}

void matrix_free(struct matrix *matrix)
{
    arena_free(&matrix->arena);
    *matrix = (struct matrix){0};
}

uint32_t matrix_count_columns(const struct matrix *matrix, enum column_kind kind)
{
    uint32_t count = 0;
    for (uint32_t c = 0; c < matrix->column_count; c++)
        count += matrix->columns[c].kind == kind;
    return count;
}
