/* Where one can walk, for [connect] and [path]. */
#ifndef INLAY_VERIFY_WALK_H
#define INLAY_VERIFY_WALK_H

#include "verify/things.h"

struct ground {
    const struct check *check;
    const bool *via;
    bool *walkable; /* for each cell */
};

/* The things of `ends`, which need not be given, are walkable too. False without memory. */
bool ground_start(struct ground *ground, struct check *check, const struct walk *walk,
                  const struct selector ends[2]);

/* The cells that are one step from a walkable cell. Returns how many. */
uint32_t ground_steps(const struct ground *ground, uint32_t cell, uint32_t next[MAX_SIDES]);

#endif
