/* Lifts, puts and moves one gate, key, start or goal. */
#ifndef INLAY_GENERATE_QUESTS_GATES_H
#define INLAY_GENERATE_QUESTS_GATES_H

#include "generate/quests/mover.h"
#include "generate/search/sites.h"

/*
 * The visit of the latest flood beside a gate that is furthest from the start, or NO_VISIT. Sets
 * `*is_cut` if the flood has missed an open cell beside the gate, and else leaves it.
 */
uint32_t far_side(const struct mover *mover, struct item gate, bool *is_cut);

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
void set_blocked(struct mover *mover, struct item item, bool does);

/* Whether a move may take it away. */
bool may_move(const struct search *search, struct item item);

#endif
