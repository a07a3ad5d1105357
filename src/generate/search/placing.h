/* Adds, removes and moves single things, and makes their neighbours fit. */
#ifndef INLAY_GENERATE_PLACING_H
#define INLAY_GENERATE_PLACING_H

#include "generate/search/sites.h"

bool add_thing(struct search *search, const struct wanted *wanted);
bool remove_thing(struct search *search, struct item item);

/* The least missed of a few things. */
bool remove_some_thing(struct search *search, const struct index *index,
                       const struct wanted *wanted);

/* To the box and the toll of `where`, or if that is NULL near by or anywhere. */
bool move_thing(struct search *search, struct item item, const struct wanted *where);

/* Adds and removes things elsewhere, until the tallies are no worse than these. */
void make_good(struct search *search, int64_t surplus, int64_t shortfall);

#endif
