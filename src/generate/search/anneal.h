/* The large-neighbourhood search: simulated annealing on the weighted violations. */
#ifndef INLAY_GENERATE_ANNEAL_H
#define INLAY_GENERATE_ANNEAL_H

#include "generate/search/search.h"

/* A search starts zeroed but for its board, draft and odds. */
bool search_start(struct search *search);
void search_free(struct search *search);

/* A kind of their own in anneal(). */
enum { DENSE_SUMS = TRACKER_KINDS };

/*
 * Works on the active trackers whose kinds have a bit in `kinds`, until they hold. False if it
 * gave up, after `patience` nodes without progress and as many more as its progress has taken.
 */
bool anneal(struct search *search, uint32_t kinds, uint64_t patience);

#endif
