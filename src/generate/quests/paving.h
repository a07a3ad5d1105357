/* Changes the terrain so that moves can be made on it, or cannot. */
#ifndef INLAY_GENERATE_PAVING_H
#define INLAY_GENERATE_PAVING_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/* Gives a cell some facts, and keeps those that are claimed there. `liked` may be NO_FACE. */
bool pave(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
          uint32_t liked);

/* The same, and claims them: no later paving takes them away. */
bool claim(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
           uint32_t liked);

/* Claims all that a move needs. Returns where it leads, or NO_CELL. */
uint32_t claim_stride(struct search *search, struct mover *mover, const struct stride *stride,
                      uint32_t cell, uint32_t liked);

/* Takes claims back until there are `count`. */
void drop_claims(struct mover *mover, size_t count);

/* Makes the edges fit round the changes since the draft had `since`, and keeps the facts. */
void fit_edges(struct search *search, struct mover *mover, size_t since);

/* Paves a cheap route from the latest flood to a cell or, for NO_CELL, to where plays are won. */
bool pave_route(struct search *search, const struct tracker *tracker, uint32_t target);
bool pave_way_out(struct search *search, const struct tracker *tracker, uint32_t trap);

/* The move that goes one cell along x and needs something underfoot. NULL unless it is a side view.
 */
const struct stride *find_gait(const struct mover *mover, int32_t way);

/* From 0, for a thing on a course. It should be on a platform, best of a spur, and not beside
 * another. */
int64_t toll_of_footing(const struct mover *mover, uint32_t cell);

/* Paves the lowest row of cells that water would fill, if it were poured into a cell. */
bool fill_pit(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts);

enum { NO_CUT = 1 << 24 };

/* How many open cells lie in a straight line through one, from wall to wall. */
uint32_t narrowest_run(const struct mover *mover, uint32_t cell, enum side *along);

/* Walls the rest of that line. Returns how many cells it has, or NO_CUT if it fails. */
uint32_t wall_run(struct search *search, struct mover *mover, uint32_t cell, enum side along);

/* Walls off the walk to a visit of the latest flood where it is narrow, by choice near a cell. */
uint32_t wall_walk(struct search *search, struct mover *mover, uint32_t end, uint32_t near);

#endif
