/* The steps that moves are made of. One that fails may leave changes, for its caller to drop. */
#ifndef INLAY_GENERATE_EDITS_H
#define INLAY_GENERATE_EDITS_H

#include "generate/search/search.h"

/* Makes the tables hold round the changes, which keep what `focus` (or NULL) sees in them. */
bool mend_tables(struct search *search, const struct constraint *focus);

/* Keeps what has been made, if it costs at most `most`. */
bool keep_within(struct search *search, bool is_made, int64_t most);

/* Puts what lies in a cell, and its image, back to rest. False if it is kept. */
bool lift(struct search *search, uint32_t layer, uint32_t cell);

/*
 * Writes the tile or piece that has a face in a cell, and its image, and lifts what is in the way.
 */
bool stamp(struct search *search, uint32_t cell, uint32_t face);

/* Whether a cell that has changed since the draft had `since` changes does not fit where it is. */
bool has_misfit(const struct search *search, uint32_t layer, size_t since);

/* Makes the neighbours fit the changes since the draft had `since`, by a window or by routes. */
bool heal(struct search *search, uint32_t layer, size_t since);

/* The same by a window alone, which reaches so far past the changes. */
bool heal_within(struct search *search, uint32_t layer, size_t since, int32_t margin);

/*
 * Lifts a cell, and then each way that leads to it as far as a fork. Lists them all in `chain`.
 * Without `lifts_scarce` it stops at counted tiles, as it always does at pieces.
 */
bool retract(struct search *search, uint32_t layer, uint32_t cell, bool lifts_scarce);

/* A box of random size that holds a cell. The longer moves have failed, the larger it may be. */
struct box draw_box(struct search *search, uint32_t cell);

/* Makes those of some cells that match a selector as the first does, or not, do the opposite. */
bool flip(struct search *search, const struct selector *selector, const uint32_t *cells,
          size_t count);

/* Lifts the things that have lost their ground by the changes since the draft had `since`. */
bool clear_above(struct search *search, uint32_t layer, size_t since);

/* Changes lower layers where the changes to a layer since `since` stand on the wrong ground. */
bool lay_ground(struct search *search, uint32_t layer, size_t since);

/* Lifts all that touches a box and draws it anew. In 3D the box takes in some storeys above and
 * below. With `wanted`, that covers `gain` cells more. */
bool redraw(struct search *search, uint32_t layer, struct box box, const struct selector *wanted,
            uint32_t gain);

#endif
