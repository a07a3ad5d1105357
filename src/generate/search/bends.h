/* Makes a way of plain tiles longer. To cut it would only part it. */
#ifndef INLAY_GENERATE_BENDS_H
#define INLAY_GENERATE_BENDS_H

#include "generate/cost/graph.h"
#include "generate/search/search.h"

/*
 * The search's `cells` are a walk that is shorter than `length`. Pushes a stretch of it aside,
 * where it is a sparse way without forks. If that cannot be done, nothing changes.
 */
bool bend_way(struct search *search, const struct graph *graph, struct range length);

#endif
