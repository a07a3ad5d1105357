/* Lays a way along a cheapest path: from a loose end to wherever it fits, or through a graph. */
#ifndef INLAY_GENERATE_ROUTER_H
#define INLAY_GENERATE_ROUTER_H

#include "generate/cost/graph.h"
#include "generate/search/search.h"

enum verdict { GO_ON, GOAL, KEEP_OUT };

struct route;

/* What a route makes of a cell that it reaches in so many steps. */
typedef enum verdict route_judge(struct search *search, const struct route *route, uint32_t cell,
                                 uint32_t steps);

struct route {
    const struct tracker *tracker; /* of the graph to go through */
    route_judge *judge;
    /* For the judge */
    uint32_t home;       /* the component that it starts from */
    struct item ends[2]; /* the thing that it starts from, and the one to go to unless its cell is
                            NO_CELL */
};

bool router_start(struct search *search);
void router_free(struct search *search);

/* How many steps a route may look at. */
static inline uint64_t route_limit(const struct search *search)
{
    return MIN(((uint64_t)16 * FIRST_HORIZON + 8 * search->scope) << MIN(search->stall, 16),
               LONGEST_ROUTE_SEARCH);
}

/*
 * The nearest goal to some cells, whatever is in the way. NO_CELL if none is among the first
 * `limit`.
 */
uint32_t route_target(struct search *search, const struct route *route, const uint32_t *cells,
                      size_t count, uint64_t limit);

/* From a side of a cell that does not fit. */
bool route_loose_end(struct search *search, const struct layer *layer, uint32_t cell,
                     enum side side, uint64_t limit);

/* From any of the search's `cells`. */
bool route_through(struct search *search, const struct route *route);

#endif
