/* Puts the gates of a quest on cuts, and its keys and its goal where the order of play wants them.
 */
#ifndef INLAY_GENERATE_LOCKS_H
#define INLAY_GENERATE_LOCKS_H

#include "generate/quests/mover.h"
#include "generate/search/sites.h"

/* The tracker must not be active. */
void arrange_locks(struct search *search, const struct tracker *tracker);

/* After that: where a play could be stuck, moves things and gates to where none can. */
void stage_mission(struct search *search, const struct tracker *tracker);

/* Walls off the ways that lead round a gate. Returns how many cells that takes, or NO_CUT. */
uint32_t seal_gate(struct search *search, struct mover *mover, uint32_t start, struct item gate);

/* Moves a gate to a narrow place in the latest flood. Its cell is NO_CELL if that fails. */
struct item move_gate(struct search *search, struct mover *mover, struct item gate);

/* Returns the first gate in its new place. Its cell is NO_CELL if that fails. */
struct item swap_gates(struct search *search, struct mover *mover, struct item gate,
                       struct item other);

/* Takes a start, a goal or a key away, and brings one. Where there is no room, it goes anywhere. */
bool lift_prize(struct search *search, struct mover *mover, struct item item);
void put_prize(struct search *search, const struct wanted *wanted);

/* Makes the cells of a thing count as solid, or as what they are. */
void block(struct mover *mover, struct item item, bool does);

/* Whether a move may take it away. */
bool may_move(const struct search *search, struct item item);

#endif
