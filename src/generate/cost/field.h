/* Tracks distances, as a field that spreads from the things of `to`. A key is a thing of `from`. */
#ifndef INLAY_GENERATE_FIELD_H
#define INLAY_GENERATE_FIELD_H

#include "generate/cost/graph.h"

/* Steps in the high half and the thing of `to` in the low, so that the nearer is the less. */
typedef uint64_t bearing;

#define NO_BEARING UINT64_MAX

struct bearing_at {
    bearing bearing;
    uint32_t place; /* a cell; on the trail, an index of `bearings` */
};

struct distance_field {
    struct graph graph;
    const struct index *from, *to;
    /* Where a thing can be of both, each cell knows its two nearest. Else things are all 0. */
    uint32_t depth;
    bearing *bearings; /* `depth` for each cell, the nearer first */

    /* The move */
    LIST(struct bearing_at) trail, offers;
    LIST(uint32_t) suspects, emptied;
};

/* From a cell to the nearest thing of `to` but the one with this key. */
bearing field_bearing(const struct distance_field *field, uint32_t cell, uint32_t but);

/* The same for a thing, and in `*cell` the cell of it that is nearest. */
bearing field_bearing_of(const struct board *board, const struct distance_field *field,
                         struct item item, uint32_t *cell);

static inline uint32_t bearing_steps(bearing own)
{
    return (uint32_t)(own >> 32); /* UNREACHED for none */
}

/* The violation of a thing of `from` that is so many steps away. */
uint32_t distance_amount(const struct distance *predicate, uint32_t steps);

#endif
