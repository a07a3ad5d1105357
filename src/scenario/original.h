/* The stored layout that a repair starts from, and stays close to. */
#ifndef INLAY_SCENARIO_ORIGINAL_H
#define INLAY_SCENARIO_ORIGINAL_H

#include "scenario/layout.h"

/* Each array has an entry for each slot, which is a cell of a layer. */
struct original {
    const struct scenario *scenario;
    const struct layout *stored; /* any faces: its pieces may be broken */
    const bool *is_unknown;      /* nothing was stored, so any face is as good. May be NULL */

    struct layout whole; /* the nearest whole placements; blank where there is none */
    bool *is_open;       /* there is none */
};

/*
 * Makes `whole` and `is_open`, in the arena. A broken piece is put together again if most of it is
 * left, and otherwise leaves those of its tiles that may stand alone. No look changes in a slot
 * that `is_fixed`, which may be NULL. False when memory runs out.
 */
bool original_assemble(struct original *original, const bool *is_fixed, struct arena *arena);

/* Gives a mark to all of each placement that has it in some slot. The placements must be whole. */
void spread_over_placements(const struct scenario *scenario, const struct layout *layout,
                            bool *marks, bool mark);

/* Whether a layout looks unlike the stored one in a cell, on some layer. */
static inline bool original_differs(const struct original *original, const uint32_t *faces,
                                    uint32_t cell)
{
    const struct layout *stored = original->stored;
    const struct face *all = original->scenario->faces;
    for (size_t slot = cell; slot < (size_t)stored->cells * stored->layer_count;
         slot += stored->cells)
        if (all[faces[slot]].look != all[stored->faces[slot]].look &&
            !(original->is_unknown && original->is_unknown[slot]))
            return true;
    return false;
}

/* The number of such cells. */
uint32_t original_changes(const struct original *original, const uint32_t *faces);

#endif
