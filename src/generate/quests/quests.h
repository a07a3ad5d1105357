/* What the rest of the sampler calls for paths with moves, and for quests. */
#ifndef INLAY_GENERATE_QUESTS_H
#define INLAY_GENERATE_QUESTS_H

#include "generate/search/search.h"

/*
 * First in the construction of a layer. Where moves make it a side view, draws it anew as a course
 * from start to goal, and returns true.
 */
bool lay_course(struct search *search);

/* Last in it. Puts gates on cuts and keys before them, and activates the trackers. */
void stage_quests(struct search *search);

/* Whether a counted tile that moves are made with would serve none in a cell. Not once moves have
 * long failed. */
bool is_out_of_play(const struct search *search, uint32_t cell, uint32_t face);

/* Whether a part must be visited on a course, so that only few cells will do for it. */
bool is_visited_on_course(const struct search *search, uint32_t part);

/* About what a thing in a cell would cost the quests, and the paths with moves. */
int64_t toll_of_play(const struct search *search, uint32_t cell, uint32_t face);

/* Where moves have long failed, a new start takes along goals to which its walks are wrong. */
void bring_goals(struct search *search, struct item item);

#endif
