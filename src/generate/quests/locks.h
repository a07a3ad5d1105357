/* Puts the gates of a quest on cuts, and its keys and its goal where the order of play wants them.
 */
#ifndef INLAY_GENERATE_LOCKS_H
#define INLAY_GENERATE_LOCKS_H

#include "generate/quests/mover.h"
#include "generate/search/sites.h"

/* The three steps, in their order. The tracker must not be active. */

struct joining {
    uint32_t cutting_gates; /* that lie between rooms, or 0 if one can get round some */
    bool is_split;          /* whether a joint is left over, and no wall lets it join the rest */
};

/* joints.c */
struct joining join_rooms(struct search *search, const struct tracker *tracker);

void arrange_locks(struct search *search, const struct tracker *tracker);

/*
 * staging.c. Where a play could be stuck, moves things and gates to where none can. Unless they
 * have been arranged, it puts each goal and key anew. Returns whether it knows of no flaw.
 */
bool stage_mission(struct search *search, const struct tracker *tracker, bool is_arranged);

/* What they and the moves are made of */

/* Walls off the ways that lead round a gate. Returns how many cells that takes, or NO_CUT. */
uint32_t seal_gate(struct search *search, struct mover *mover, uint32_t start, struct item gate);

/* Moves a gate to a narrow place in the latest flood. Its cell is NO_CELL if that fails. */
struct item move_gate(struct search *search, struct mover *mover, struct item gate);

/* A gate of the ground leaves an opening where it was a way through, and else a wall. */
bool lift_gate(struct search *search, struct mover *mover, struct item gate, bool leaves_way);

/* Puts another of the same part. Its cell is NO_CELL if that fails. */
struct item put_gate(struct search *search, struct item gate, struct wanted wanted);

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
