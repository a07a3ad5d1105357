/* Lays a route of moves, by an A* search for the fewest changes to the terrain. */
#ifndef INLAY_GENERATE_QUESTS_ROUTES_H
#define INLAY_GENERATE_QUESTS_ROUTES_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/* Paves a cheap route from the latest flood to a cell or, for NO_CELL, to where plays are won. */
bool pave_route(struct search *search, const struct tracker *tracker, uint32_t target);

/* The same from all that can be reached from a trap, to where plays are won. */
bool pave_way_out(struct search *search, const struct tracker *tracker, uint32_t trap);

#endif
