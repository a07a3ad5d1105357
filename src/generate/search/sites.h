/* Finds things, and the least harmful of a few sites for a new one. */
#ifndef INLAY_GENERATE_SITES_H
#define INLAY_GENERATE_SITES_H

#include "generate/search/search.h"

/* What else a site costs, or TOO_COSTLY. */
typedef int64_t site_toll(struct search *search, const void *data, uint32_t cell);

/* Some things in some cells. */
struct wanted {
    const struct selector *of;
    uint32_t part; /* the one part, or BLANK for any of `of` */
    struct box box;
    const struct tracker *tally; /* or a census, or NULL; with it, only the group of `key` */
    uint32_t key;
    site_toll *toll; /* or NULL */
    const void *data;
    bool evicts; /* whether other things may be lifted for it */
};

struct wanted wanted_for_key(const struct tracker *tracker, uint32_t key);

/* A thing of an index, at random. False if there is none. */
bool draw_thing(struct search *search, const struct index *index, const struct wanted *wanted,
                struct item *item);

/* A cell of a box, at random. May be NO_CELL. */
uint32_t draw_cell(struct search *search, struct box box);

/*
 * A box in which to look for cells up to `reach` from a thing. A box has the rows of one storey, so
 * in 3D that storey is drawn from those within reach.
 */
struct box draw_box_round(struct search *search, struct item item, int32_t reach);

/*
 * Stamps a thing, and leaves it to the caller to make its neighbours fit. Its cell is NO_CELL if it
 * fails.
 */
struct item stamp_thing(struct search *search, const struct wanted *wanted);

/*
 * First fit: goes over the cells by rows or by columns, and keeps the first thing that does
 * no harm in each. Things are tried in one order throughout, so they line up. It ends when the
 * tally has `most`.
 */
void pack_in_rows(struct search *search, const struct wanted *wanted, int64_t most);

#endif
