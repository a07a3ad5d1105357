/* Finds the walks of a distance, and routes ways that give them the right length. */
#ifndef INLAY_GENERATE_WALKS_H
#define INLAY_GENERATE_WALKS_H

#include "generate/cost/field.h"
#include "generate/search/search.h"

/* Lists the cells of a shortest walk from the thing of a key. Returns its steps. */
uint32_t trace_walk(struct search *search, const struct tracker *tracker, uint64_t key);

bool is_too_near(const struct tracker *tracker, uint32_t steps);

/* The cells that a walk from a thing could reach. */
struct box box_within_walk(const struct search *search, const struct tracker *tracker,
                           struct item item);

/* Gives a new thing a way to its goal, if it must have one and has none. */
void route_walks_of(struct search *search, struct item item);

/* Takes up a walk and routes it anew, after moving one of its ends or neither. */
bool reroute(struct search *search, const struct tracker *tracker, uint64_t key);

#endif
