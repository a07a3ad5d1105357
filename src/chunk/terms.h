/*
 * The terms on which a block of a world is drawn anew while its neighbours are too. Each block
 * leaves alone whatever a rule can see from beyond its rim, so they fit in any order.
 */
#ifndef INLAY_CHUNK_TERMS_H
#define INLAY_CHUNK_TERMS_H

#include "chunk/excerpt.h"

/* How a constraint is kept across a rim. */
enum rim_policy {
    POLICY_NONE,    /* it binds each chunk by itself */
    POLICY_WITHIN,  /* a vicinity with no upper end: each block meets it with things of its own */
    POLICY_APART,   /* a vicinity: no pair of its things is close across the rim */
    POLICY_SHARED,  /* a small vicinity: its things stay as they are near the rim */
    POLICY_PATTERN, /* near the rim, no cell comes to match */
    POLICY_TABLE    /* near the rim, all stays as it is */
};

enum rim_policy policy_of(const struct scenario *home, const struct constraint *constraint);

/* How many cells from the rim that has a say. */
int32_t policy_depth(const struct scenario *home, const struct constraint *constraint);

/* The most of that for patterns, tables and small vicinities, which hold cells as they are. */
int32_t held_depth(const struct scenario *home);

/* That for tables alone, whose cells stay just as they are. */
int32_t table_depth(const struct scenario *home);

/* The depth that is held, with the edges, which bind the cells of the rim. */
static inline int32_t bound_depth(const struct scenario *home)
{
    return MAX(held_depth(home), 1);
}

struct terms {
    const struct tract *before; /* the world round the block, and in it */
    /* For each cell, how many lie between it and where another block may draw at the same time. */
    const int32_t *depths;
    const bool *is_free; /* for each cell, whether no term binds it; or NULL */
    bool is_strict;      /* to keep more than must be kept, so that the rim looks like the rest */
    bool is_draft;       /* what lies at the rim will not be part of the world */
};

/* Adds the constraints that run across seams to an excerpt of `before`, and the terms for them. */
void terms_pose(struct excerpt *excerpt, const struct terms *terms);

/* Adds the same constraints with no terms, for a map that wraps or a proof. */
void terms_pose_bare(struct excerpt *excerpt, bool with_lower_ends);

/* Makes the cells of an area fail to match a selector. */
void pose_mismatch(struct excerpt *excerpt, const struct rule *source,
                   const struct selector *selector, struct area area);

#endif
