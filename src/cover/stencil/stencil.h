/*
 * A matrix that is one block of rows, repeated at each cell.
 *
 * Each cell is a primary column. A tie from one cell to another is a secondary column, in which
 * each row has a colour, and a table says which rows of the other cell a colour fits. The first
 * ties are a cell's sides. Only the cells of the patch being searched take up memory.
 */
#ifndef INLAY_COVER_STENCIL_STENCIL_H
#define INLAY_COVER_STENCIL_STENCIL_H

#include "base/bitset.h"
#include "base/budget.h"
#include "base/memory.h"
#include "base/random.h"
#include "cover/engine.h"
#include "cover/stencil/memo.h"

enum { MAX_TIES = 32 };

/* Intersects. False if nothing is left. */
static inline bool rows_narrow(uint64_t *rows, const uint64_t *kept, uint32_t words)
{
    uint64_t left = 0;
    for (uint32_t w = 0; w < words; w++)
        left |= rows[w] &= kept[w];
    return left != 0;
}

static inline void rows_copy(uint64_t *to, const uint64_t *from, uint32_t words)
{
    for (uint32_t w = 0; w < words; w++)
        to[w] = from[w];
}

/* NOLINTBEGIN(bugprone-macro-parentheses): `row` is declared */
#define FOR_EACH_ROW(row, rows, words)                                                             \
    for (uint32_t row = bitset_next(rows, words, 0); (row) != NO_ROW;                              \
         (row) = bitset_next(rows, words, (row) + 1))
/* NOLINTEND(bugprone-macro-parentheses) */

/* Fitting is mutual: if row a's colour fits row b, then b's colour in tie `back` fits a. */
struct tie {
    uint32_t back;
    uint32_t colour_count;
    const uint32_t *colours; /* for each row */
    const uint64_t *fits;    /* for each colour, a set of rows */
};

struct run;

/* Searches the patch of a run. With no `run->shuffle` it only propagates. */
typedef enum outcome stencil_engine(struct run *run);

struct stencil {
    uint32_t row_count, words; /* a set of rows takes `words` words */
    uint32_t tie_count;
    struct tie ties[MAX_TIES];
    struct clock *clock; /* or NULL. Long set-ups and propagations end when it stops */

    /* Set by stencil_prepare(). */
    stencil_engine *engine;
    const void *tables;
    const uint64_t *ahead; /* for the chains of `bits`: for each row, those that fit ahead */
};

/* The rows that fit across a tie of a row. */
static inline const uint64_t *stencil_fitting(const struct stencil *stencil, uint32_t tie,
                                              uint32_t row)
{
    return stencil->ties[tie].fits + (size_t)stencil->ties[tie].colours[row] * stencil->words;
}

/* Builds the tables of an engine: `auto` is `bits`. False when memory or time runs out. */
bool stencil_prepare(struct stencil *stencil, enum engine engine, struct arena *arena);
bool stencil_uses_links(const struct stencil *stencil);

/* The two ties of a stencil whose patches are chains. */
enum { CHAIN_AHEAD, CHAIN_BACK, CHAIN_TIES };

/* The cell that a tie leads to where it leads nowhere. It has no rows. */
enum { ABSENT = 0 };

/*
 * Cells to search. A cell with no live rows is no part of the problem. No tie is a loop.
 *
 * In a chain each cell from 1 on has live rows and is tied ahead to the next, and `order` counts up
 * from 1. Once a chain has been propagated, no choice is a dead end.
 */
struct patch {
    uint32_t cell_count;
    const uint32_t *next;  /* for each cell, the cell at the end of each tie */
    uint64_t *live;        /* for each cell, a set of rows; a search overwrites it */
    const uint32_t *order; /* the cells to cover, first to last; the others are only propagated */
    uint32_t order_count;
    uint32_t *rows; /* out: the row of each cell in `order` */
    bool is_chain;
};

/* What a caller may add to a search. Each function may be NULL, but `take` needs `release`. */
struct stencil_hooks {
    void *data;
    /* Sets the weight, above 0, of each row in `rows`. */
    void (*weigh)(void *data, uint32_t cell, const uint64_t *rows, uint64_t *weights);
    /* A cell is about to get a row. May say no, which for the `last` offer is a dead end. */
    bool (*take)(void *data, uint32_t cell, uint32_t row, bool last);
    void (*release)(void *data, uint32_t cell);
};

/* The order in which the rows of a cell are tried. */
struct shuffle {
    const uint64_t *tiers; /* sets of rows: an earlier one is used up before a later one */
    uint32_t tier_count;
    /* For each row, above 0: its odds within its tier. They never change while a search lives. */
    const uint64_t *weights;
    struct stencil_hooks hooks;
};

/* The working memory of one thread. Starts zeroed but for `stencil`. */
struct stencil_search {
    const struct stencil *stencil;
    uint32_t failures; /* out: of the latest search */

    LIST(struct choice_point) choices;
    LIST(uint64_t) scratch;
    LIST(uint64_t) trail;
    LIST(uint64_t) lost;
    LIST(uint32_t) lists;
    LIST(uint32_t) queue;
    LIST(uint32_t) nodes;
    struct memo fitting, guides;
};

/*
 * Covers the cells in `patch->order`, giving up after `max_failures` dead ends. OUTCOME_NONE is
 * about this patch only. The result depends on the random stream and never on the engine.
 */
enum outcome stencil_solve(struct stencil_search *search, const struct patch *patch,
                           const struct shuffle *shuffle, struct random *random,
                           uint32_t max_failures, struct budget *budget);

/* Leaves in `patch->live` the rows that have a live partner across each tie. */
enum outcome stencil_propagate(struct stencil_search *search, const struct patch *patch);

void stencil_search_free(struct stencil_search *search);

#endif
