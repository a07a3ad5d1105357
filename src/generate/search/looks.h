/*
 * What makes one valid map look better than another: little clutter, and terrain as it was drawn.
 */
#ifndef INLAY_GENERATE_LOOKS_H
#define INLAY_GENERATE_LOOKS_H

#include "generate/search/search.h"

bool looks_start(struct search *search);

/* After a layer's fill. */
bool looks_remember_terrain(struct search *search, const struct layer *layer);

/* The tile that a cell goes back to when what is in it is lifted. */
uint32_t resting_face(const struct search *search, const struct layer *layer, uint32_t cell);

/* After draft_gather(): what the changes add to the clutter. */
int64_t clutter_added(const struct search *search, bool minds_terrain);

#endif
