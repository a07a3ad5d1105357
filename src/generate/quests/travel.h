/* Tracks the lengths of a path that has moves, deadly cells or a spread. A key is of `from`. */
#ifndef INLAY_GENERATE_TRAVEL_H
#define INLAY_GENERATE_TRAVEL_H

#include "generate/quests/mover.h"

/* Floods from a thing to the nearest other of `to`. Returns the visit there, or NO_VISIT. */
uint32_t travel_from(struct mover *mover, struct item item);

/* Round the goals that a start may have a walk to. */
struct box travel_box(const struct mover *mover, struct item item);

/* What the path asks for, narrowed by `spread` to where its walks are. */
struct range travel_range(const struct mover *mover);

/* About what the path would cost with one more start or goal in a cell. */
int64_t travel_forecast(const struct tracker *tracker, uint32_t cell, uint64_t facts);

#endif
