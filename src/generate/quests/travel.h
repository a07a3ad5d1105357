/* Tracks the lengths of a path that has moves, deadly cells or a spread. A key is of `from`. */
#ifndef INLAY_GENERATE_TRAVEL_H
#define INLAY_GENERATE_TRAVEL_H

#include "generate/quests/mover.h"

/* Floods from a thing to the nearest other of `to`. Returns the visit there, or NO_VISIT. */
uint32_t travel_from(struct mover *mover, struct item item);

/* The violation of a thing of `from` that is so far from its goal. */
uint32_t travel_amount(const struct tracker *tracker, uint32_t length);

#endif
