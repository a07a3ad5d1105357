/*
 * The kernel of `bits` for a stencil with many rows. It propagates colours, and its work follows
 * the rows that a cell has lost or those that it has left, whichever are fewer.
 *
 * If it has few left, a neighbour keeps what their colours fit. If it has lost few, each of their
 * colours that no live row shows is dead, and a neighbour loses what only dead colours fit.
 *
 * A cell in the queue has the rows that it has lost in `search->lost`. They go to the trail when
 * it leaves the queue, as pairs: where a word of `patch.live` is, and the rows that it lost.
 */
#ifndef INLAY_COVER_STENCIL_COLOURS_H
#define INLAY_COVER_STENCIL_COLOURS_H

#include "cover/stencil/changes.h"

/* One word of a sparse set of rows, and the next span. All after the first are adjacent. */
struct span {
    uint64_t rows;
    uint32_t word, next;
};

/* Works the queue off. False at a dead end. */
typedef bool colour_propagation(struct run *run, struct changes changes, bool undoable);

/*
 * The colours of all ties are numbered together, from 1. Span `c` is the first of the rows that
 * colour `c` fits. Their words count on from tie to tie, and the last leads to 0. Span
 * `first_shown + c` is the first of the rows that show it, and the last of those leads to `c`.
 */
struct colour_tables {
    colour_propagation *propagate;
    uint32_t colour_end, first_shown;
    const uint32_t *colours; /* for each row and tie */
    const struct span *spans;
    const vector *dense; /* of dense.c: for each colour the rows that show it, then those it fits */
    const uint64_t *all;
    /* For each tie, the rows across it that fit no colour, and those that fit several. */
    const uint64_t *fit_none, *fit_several;
    bool has_fit_none;
    uint32_t ties_with_several; /* a bit for each */
};

/* NULL when memory runs out or the stencil's clock stops. */
const struct colour_tables *colours_prepare(const struct stencil *stencil, bool has_avx2,
                                            struct arena *arena);

/* Changes over to the propagation of dense.c, which needs AVX2, where that serves. False when
 * memory runs out. */
bool dense_prepare(const struct stencil *stencil, struct colour_tables *tables,
                   struct arena *arena);

/* The steps of the driver. See word_kept() for `others`. */
bool colours_load(struct run *run);
bool colours_decide(struct run *run, uint32_t cell, uint32_t row, uint64_t others);
void colours_undo(struct run *run, size_t mark);

/* Ends a propagation whose dead end is `cell`. Always false. */
bool colours_give_up(struct run *run, struct changes changes, uint32_t cell);

colour_propagation propagate_spans, propagate_spans_with_avx2;

#endif
