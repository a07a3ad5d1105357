/* What a level that is seen from the side has: a way to walk, footholds and pits. */
#ifndef INLAY_GENERATE_QUESTS_SIDE_VIEW_H
#define INLAY_GENERATE_QUESTS_SIDE_VIEW_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/*
 * The move that goes one cell along x and needs something underfoot. `way` is 1, -1, or 0 for
 * either. NULL unless it is a side view.
 */
const struct stride *find_gait(const struct mover *mover, int32_t way);

/* From 0, for a thing on a course. Best is a platform of a spur, with no other thing close by. */
int64_t toll_of_footing(const struct mover *mover, uint32_t cell);

/* Paves the lowest row of cells that water would fill, if it were poured into a cell. */
bool fill_pit(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts);

#endif
