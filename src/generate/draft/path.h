/* Tracks a [path]. A key is a thing of `from`. */
#ifndef INLAY_GENERATE_DRAFT_PATH_H
#define INLAY_GENERATE_DRAFT_PATH_H

#include "generate/draft/walk.h"

enum { FROM, TO };

bool path_track(struct draft *draft, const struct constraint *rule);

/* Floods from a thing as far as the nearest other thing of `to`. Returns its cell, or NO_CELL. */
uint32_t path_flood(struct draft *draft, const struct walk_tracker *walker, struct thing from);

#endif
