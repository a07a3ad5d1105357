/*
 * Tracks a [near], or a [spacing], which is a `near` with `is = 0`. A key is a thing of `of`, and
 * its number is how many other things of `to` are in reach.
 */
#ifndef INLAY_GENERATE_DRAFT_PAIRS_H
#define INLAY_GENERATE_DRAFT_PAIRS_H

#include "generate/draft/draft.h"

/* The things of one selector. */
struct party {
    const struct selector *selector;
    struct roster things;
    uint64_t planes; /* a bit for each layer's tiles and each layer's pieces that it can have */
    int32_t extent;  /* how far a cell of one can be from its first */
};

struct pairs_tracker {
    struct tracker tracker;
    struct party of, to;
    int32_t distance;
    bool is_strict; /* whether things just `distance` apart are out of reach */
    enum metric metric;
    uint32_t sides;
    struct range is;
    uint32_t *numbers;
};

bool pairs_track(struct draft *draft, const struct constraint *rule);

static inline struct pairs_tracker *as_pairs(struct tracker *tracker)
{
    return tracker->kind == TRACK_PAIRS ? (struct pairs_tracker *)tracker : NULL;
}

/* One of the things of `to` that a thing of `of` has in reach; it must have one. */
struct thing pairs_draw_partner(struct draft *draft, struct pairs_tracker *pairs,
                                struct thing thing);

/* A cell in reach of a thing of `of`, or with `backward` one that has a thing of `to` in reach. */
uint32_t pairs_draw_cell(struct board *board, const struct pairs_tracker *pairs, struct thing thing,
                         bool backward);

#endif
