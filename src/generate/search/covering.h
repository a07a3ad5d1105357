/* The search of a window that is set up: propagation, choices and backtracking. */
#ifndef INLAY_GENERATE_COVERING_H
#define INLAY_GENERATE_COVERING_H

#include "generate/search/window.h"

/* The state of a slot is the word after its live tiles. Those are set when it is first touched. */
enum { IS_TOUCHED = 1, IS_DECIDED = 2, MAY_BE_PIECE = 4 };

#define NO_SLOT UINT32_MAX

/* What the windows of one layer share. */
struct tile_sets {
    uint64_t *all;
    uint64_t *usual;        /* those that are neither scarce nor a last resort */
    uint64_t *beside_piece; /* for each side, those that fit across it from some piece */
    struct memo fitting;    /* for a set, what fits across each tie */
};

/* Its sides, and then its images under the symmetry. */
static inline uint32_t tie_count(const struct board *board)
{
    return board->map->lattice->side_count + motions_of(board->map)->count;
}

/* False if it gives up. The caller then takes back what it has written. */
bool window_cover(struct search *search);

static inline uint64_t *slot_live(const struct window *window, uint32_t slot)
{
    return window->live.at + (size_t)slot * (window->words + 1);
}

static inline uint32_t slot_of(const struct window *window, uint32_t cell)
{
    const uint32_t slot = window->places[cell];
    return slot < window->slots.count && window->slots.at[slot].cell == cell ? slot : NO_SLOT;
}

static inline bool slot_is_decided(const struct window *window, uint32_t slot)
{
    return slot_live(window, slot)[window->words] & IS_DECIDED;
}

static inline uint32_t undecided_slot(const struct window *window, uint32_t cell)
{
    const uint32_t slot = slot_of(window, cell);
    return slot != NO_SLOT && !slot_is_decided(window, slot) ? slot : NO_SLOT;
}

/* Keeps the tiles in `rows`, or with `inverts` those that are not. False at a dead end. */
bool slot_narrow(struct search *search, uint32_t slot, const uint64_t *rows, bool inverts,
                 bool keeps_pieces);

/* The same without one row. */
bool slot_drop(struct search *search, uint32_t slot, uint32_t row);

/* Notes a sum that the faces break as they are now. */
void window_push_task(struct search *search, const struct local_column *column, uint32_t place);

#endif
