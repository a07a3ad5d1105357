/* What the rest of the sampler calls for paths with moves, and for quests. */
#ifndef INLAY_GENERATE_QUESTS_H
#define INLAY_GENERATE_QUESTS_H

#include "generate/search/search.h"

/*
 * First in the construction of a layer. Where moves make it a side view, draws it anew as a course
 * from start to goal.
 */
void lay_course(struct search *search);

/* Last in it. Puts gates on cuts and keys before them, and activates the trackers. */
void stage_quests(struct search *search);

/* What it costs that a thing to visit would be out of reach in a cell. */
int64_t toll_of_visit(const struct search *search, uint32_t cell, uint32_t face);

#endif
