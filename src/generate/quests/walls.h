/* Builds straight walls across the narrow places of a map. */
#ifndef INLAY_GENERATE_QUESTS_WALLS_H
#define INLAY_GENERATE_QUESTS_WALLS_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/* In place of a number of cells, where no wall can be built. */
enum { NO_CUT = 1 << 24 };

/* How many open cells lie in a straight line through one, from wall to wall. Sets its side. */
uint32_t narrowest_run(const struct mover *mover, uint32_t cell, enum side *along);

/* Walls the rest of that line. Returns how many cells it has, or NO_CUT if it fails. */
uint32_t wall_run(struct search *search, struct mover *mover, uint32_t cell, enum side along);

/* Walls off the walk to a visit of the latest flood where it is narrow, by choice near a cell. */
uint32_t wall_walk(struct search *search, struct mover *mover, uint32_t end, uint32_t near);

#endif
