/*
 * The move of the search: a randomized exact-cover search of some cells of one layer, with all
 * others fixed. Each cell is a primary column. Edges, symmetry and local sums are the others.
 *
 * The search is lazy. A cell keeps the face that it has until propagation rules that out, so its
 * work goes with what changes and not with the size of the window. It writes to the draft as it
 * goes.
 */
#ifndef INLAY_GENERATE_WINDOW_H
#define INLAY_GENERATE_WINDOW_H

#include "generate/search/search.h"

/* How to search a window. Zeroed, it changes as little as it can. */
struct window_style {
    bool lifts_scarce;  /* whether scarce tiles are in it too */
    bool places_pieces; /* those that fit into its cells, and that no sum has enough of */
    bool is_soft;       /* whether local sums are left to the acceptance, and are no columns */
    bool is_even;       /* whether rows have equal odds */
    bool is_jigsaw;     /* whether at most `quota` cells get tiles, and the background first */
    /* Up to STICKINESS: how much less it minds a row that its neighbours do not fit yet. */
    uint32_t looseness;
    uint32_t excess; /* how far it may take the sums past their upper ends */
    /* Things to try first, and how many cells they must cover. Or NULL. */
    const struct selector *wanted;
    uint32_t quota;
};

struct slot {
    uint32_t cell;
    uint32_t preferred; /* the face to try first, or NO_FACE */
    bool is_pending;
};

/* A sum that the faces break as they are now. It waits until no slot needs a decision. */
struct broken_sum {
    const struct local_column *column;
    uint32_t place; /* the cell of the column's first term */
    uint32_t below; /* the task under it on the stack, from 1 */
};

struct window {
    const struct layer *layer;
    struct window_style style;
    size_t since;     /* the draft's changes before it */
    uint32_t words;   /* of a set of tiles */
    uint32_t *places; /* of each cell in `slots`, if it is in */
    LIST(struct slot) slots;
    LIST(uint64_t) live; /* for each slot, the tiles that it may still take, and its state */
    LIST(struct old_word) trail;
    LIST(uint32_t) queue; /* slots whose neighbours are to be narrowed */
    LIST(struct broken_sum) tasks;
    uint32_t top;             /* of the tasks, from 1 */
    LIST(uint32_t) displaced; /* slots whose faces are no longer live */
    LIST(uint32_t) pending;   /* slots that must be decided in any case */
    LIST(uint64_t) forces;    /* each a set of tiles and then its slot */
    LIST(struct branch) branches;
    LIST(uint32_t) pieces; /* the faces of those that may be placed */
    uint64_t piece_odds;
    int64_t spare;               /* cells that may yet go to things that are not wanted */
    int64_t surplus;             /* the most that the draft may have */
    struct tile_sets *sets;      /* for each layer */
    uint64_t *wanted;            /* the tiles of the style's `wanted` */
    uint64_t *scratch, *choices; /* room for a set of tiles each */
    uint64_t *odds;              /* and for a number for each tile */
};

bool window_start(struct search *search);
void window_free(struct search *search);

/* Cells that the draft has changed since `since` changes join the window when it is solved. */
void window_begin(struct search *search, uint32_t layer, size_t since, struct window_style style);

void window_add_box(struct search *search, struct box box);

/* Has a cell drawn anew, with a face to try first or NO_FACE. */
void window_redraw(struct search *search, uint32_t cell, uint32_t preferred);

/* The cell must take one of these tiles; with NULL, any that fits. */
void window_force(struct search *search, uint32_t cell, const uint64_t *rows);

/* If it fails, the draft is as it was before the call. */
bool window_solve(struct search *search);

#endif
