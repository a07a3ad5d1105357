/* An exact-cover problem. A solution is a set of rows that every column accepts. */
#ifndef INLAY_COVER_MATRIX_H
#define INLAY_COVER_MATRIX_H

#include "base/bitset.h"
#include "base/budget.h"
#include "base/memory.h"
#include "cover/engine.h"

#define NO_COLUMN UINT32_MAX

enum { NO_COLOR = 0 };

/* Keeps every index of a search within 32 bits. It bounds the rows and the columns too. */
enum { MAX_MATRIX_ENTRIES = 1 << 28 };

enum column_kind {
    COLUMN_PRIMARY,   /* exactly one row. Each value is 1 */
    COLUMN_SECONDARY, /* at most one row, or any rows whose value is one colour, not NO_COLOR */
    COLUMN_BOUNDED,   /* the values, amounts of 1 or more, add up to between `low` and `high` */
    COLUMN_EDGE       /* the values are colours of `fits`, and those of its two sides must fit */
};

/*
 * The colours of an edge. Those below `near_count` belong to its near side, the rest to its far
 * side. Each side has a primary column, and the edge has just the rows that are in one of the two
 * and not in the other. A row with no partner left can thus be dropped.
 */
struct fit_table {
    uint32_t color_count, near_count;
    const uint64_t *fits; /* for each colour, the set of those of the other side that it fits */
};

struct column {
    enum column_kind kind;
    bool is_passive;   /* bounded, and once `low` is reached no reason to choose a row */
    int64_t low, high; /* 1 and 1 if primary, 0 and 1 if secondary. Bounds may be empty */
    const struct fit_table *fits;
};

#define PRIMARY_COLUMN ((struct column){.kind = COLUMN_PRIMARY, .low = 1, .high = 1})
#define SECONDARY_COLUMN ((struct column){.kind = COLUMN_SECONDARY, .high = 1})

/* One entry, as its row sees it and as its column does. */
struct row_entry {
    uint32_t column, value;
};

struct member {
    uint32_t row, value;
};

/*
 * Every row has an entry in a primary column, or in a bounded one that is not passive, and no two
 * in one column. A finished matrix never changes, so threads share it.
 */
struct matrix {
    struct arena arena;
    uint32_t row_count, column_count, entry_count;
    const struct column *columns;
    const uint32_t *row_starts; /* row r has the entries from row_starts[r] to row_starts[r + 1] */
    const struct row_entry *entries;
    const uint32_t *column_starts; /* likewise into `members`, which are in the order of the rows */
    const struct member *members;
};

struct draft_entry {
    uint32_t row, column, value;
};

/* A matrix in the making. It starts zeroed. A row keeps its entries in the order given. */
struct matrix_draft {
    LIST(struct column) columns;
    LIST(struct draft_entry) entries; /* at most MAX_MATRIX_ENTRIES, of the rows in any order */
    uint32_t row_count;
    struct clock *clock; /* or NULL */
};

/* Fills a zeroed matrix, whose arena may be in use already. False if memory or time runs out. */
bool matrix_finish(struct matrix *matrix, const struct matrix_draft *draft);
void matrix_draft_free(struct matrix_draft *draft);
void matrix_free(struct matrix *matrix);

uint32_t matrix_count_columns(const struct matrix *matrix, enum column_kind kind);

/*
 * Turns the size of each group, held two places on, into its start, held one place on. Filling a
 * group then advances that number to the start of the next, which is where it belongs.
 */
static inline void sizes_to_starts(uint32_t *starts, size_t groups)
{
    for (size_t g = 0; g < groups; g++)
        starts[g + 2] += starts[g + 1];
}

/* The set of the colours that fit `color`, of bitset_words(table->color_count) words. */
static inline const uint64_t *fit_partners(const struct fit_table *table, uint32_t color)
{
    return table->fits + color * bitset_words(table->color_count);
}

#endif
