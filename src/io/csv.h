/* Reads a table of whole numbers, as programs and spreadsheets save it. */
#ifndef INLAY_IO_CSV_H
#define INLAY_IO_CSV_H

#include "base/budget.h"

/* A cell with nothing in it. */
#define CSV_EMPTY INT32_MIN

struct csv_row {
    uint32_t end;  /* in `values` */
    bool is_blank; /* its line has not even a separator */
};

/* Rows may differ in length. Empty cells at the end of a row are not stored. */
struct csv {
    LIST(int32_t) values;
    LIST(struct csv_row) rows;
    size_t width, height; /* up to the last column, and the last row, that has a number */
    size_t full_width;    /* with the empty cells of the longest row */
    uint32_t first_line;  /* the line of row 0 */
};

/*
 * `text` is as text_clean() leaves it, and `path` names it in messages. Cells are parted by commas,
 * semicolons or tabs and may be quoted. A title above the table is left out, with a warning. The
 * table is to be freed even after a failure. The clock may be NULL.
 */
bool csv_parse(const char *text, const char *path, struct clock *clock, struct csv *csv,
               struct messages *messages);
void csv_free(struct csv *csv);

/* For a table of no known size, in which a blank line between rows may or may not be meant as one.
 */
void csv_warn_of_blank_line(const struct csv *csv, const char *path, struct messages *messages);

static inline size_t csv_row_length(const struct csv *csv, size_t y)
{
    return csv->rows.at[y].end - (y ? csv->rows.at[y - 1].end : 0);
}

/* Where blank lines part storeys: whether a row is the first of any but the lowest. */
static inline bool csv_begins_storey(const struct csv *csv, size_t y)
{
    return y > 0 && csv->rows.at[y - 1].is_blank && !csv->rows.at[y].is_blank;
}

/* CSV_EMPTY beyond the table too. */
static inline int32_t csv_at(const struct csv *csv, size_t x, size_t y)
{
    if (y >= csv->height || x >= csv_row_length(csv, y))
        return CSV_EMPTY;
    return csv->values.at[csv->rows.at[y].end - csv_row_length(csv, y) + x];
}

#endif
