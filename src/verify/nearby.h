/*
 * Counts the things that lie near a thing on flat squares, in a summed-area table. It halves the
 * box round the thing again and again, and skips each half that is empty or out of reach.
 */
#ifndef INLAY_VERIFY_NEARBY_H
#define INLAY_VERIFY_NEARBY_H

#include "verify/things.h"

struct nearby {
    /* What to look for. */
    const struct selector *selector;
    enum metric metric;
    uint32_t sides; /* a bit for each side to look straight along, or 0 to go by the metric */
    int32_t distance;
    bool is_strict;  /* things at just that distance do not count */
    struct range is; /* how many there must be */

    /* What was found near the last thing at fault. The count stops at `enough`. */
    int64_t count, enough;
    struct thing last; /* only where `enough` is 1 */

    const struct check *check;
    uint32_t *sums;    /* for each corner of a cell, the selected things above and left of it */
    bool has_pieces;   /* of several cells, which those sums count several times */
    bool sums_suffice; /* for this count, in a box that lies wholly within reach */
    uint64_t *is_met;  /* for each thing, whether this count has met it */
    uint32_t *met;     /* the ids of those */
    uint32_t met_count;
};

/* Fills in the rest, given what to look for. False when memory runs out. */
bool nearby_start(struct nearby *nearby, struct check *check);

/* Whether the number of other things near this one is right. */
bool nearby_holds(struct nearby *nearby, const struct thing *thing);

#endif
