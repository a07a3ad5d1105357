/* Tracks the rules on what single cells match: [forbid], [fill] across layers, and `on`. */
#ifndef INLAY_GENERATE_DRAFT_MATCHES_H
#define INLAY_GENERATE_DRAFT_MATCHES_H

#include "generate/draft/draft.h"

/* A key is a pattern's number times the cells of the map, plus where its first cell lies. */
bool forbid_track(struct draft *draft, const struct constraint *rule);

/* A key is a cell. */
bool fill_track(struct draft *draft, const struct constraint *rule);

/* A key is a layer times the cells of the map, plus a cell. */
bool on_track(struct draft *draft);

#endif
