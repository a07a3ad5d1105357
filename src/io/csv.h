/* Reads a table of whole numbers, as programs and spreadsheets save it. */
#ifndef INLAY_IO_CSV_H
#define INLAY_IO_CSV_H

#include "base/budget.h"

/* A cell with nothing in it. */
#define CSV_EMPTY INT32_MIN

/* Rows may differ in length. Empty cells at the end of a row, and empty last rows, are dropped. */
struct csv {
    LIST(int32_t) values;
    LIST(size_t) row_ends; /* in `values` */
    size_t width, height;  /* `width` is that of the longest row */
    uint32_t first_line;   /* the line of row 0 */
};

/*
 * `text` is as text_clean() leaves it, and `path` names it in messages. Cells are parted by commas,
 * semicolons or tabs and may be quoted. The table is to be freed even after a failure. The clock
 * may be NULL.
 */
bool csv_parse(const char *text, const char *path, struct clock *clock, struct csv *csv,
               struct messages *messages);
void csv_free(struct csv *csv);

static inline size_t csv_row_length(const struct csv *csv, size_t y)
{
    return csv->row_ends.at[y] - (y ? csv->row_ends.at[y - 1] : 0);
}

/* CSV_EMPTY beyond the table too. */
static inline int32_t csv_at(const struct csv *csv, size_t x, size_t y)
{
    if (y >= csv->height || x >= csv_row_length(csv, y))
        return CSV_EMPTY;
    return csv->values.at[csv->row_ends.at[y] - csv_row_length(csv, y) + x];
}

#endif
