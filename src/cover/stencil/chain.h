/* Makes, from the stencil of a grid, the stencil of one line that leaves room for the next. */
#ifndef INLAY_COVER_STENCIL_CHAIN_H
#define INLAY_COVER_STENCIL_CHAIN_H

#include "cover/stencil/stencil.h"

/*
 * A row of a chain is a row of the grid, and what the cells before it have left open on the next
 * line. The first rows are those of the grid with nothing before them; a line starts with one of
 * these. A row fits at most one chain row ahead for each row of the grid, so weights carry over.
 */
struct chain {
    struct stencil stencil; /* not yet prepared */
    const uint32_t *grid_rows;
};

/*
 * The ties along which lines run and follow each other. Where lines are staggered, a cell has two
 * below it, and `below` leads to the one that comes first. Elsewhere the two ties are the same.
 */
struct heading {
    uint32_t ahead, below, below_ahead;
};

/*
 * Any line that has a next one covers the chain. No other does, unless it takes more than `effort`
 * steps to make sure. False when memory runs out.
 */
bool chain_of_grid(const struct stencil *grid, struct heading heading, uint64_t effort,
                   struct chain *chain, struct arena *arena);

#endif
