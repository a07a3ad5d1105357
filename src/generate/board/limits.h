/*
 * What may stand in a cell whatever is beside it: sketches, fills, confinement and `on`. Also what
 * is scarce: the things that a count with an upper end speaks of, which are placed one by one and
 * which a window otherwise leaves out.
 */
#ifndef INLAY_GENERATE_LIMITS_H
#define INLAY_GENERATE_LIMITS_H

#include "generate/board/board.h"

/* What to leave out of account. */
enum { ALLOW_SCARCE = 1, IGNORE_ON = 2, IGNORE_DOMAINS = 4 };

bool limits_gather(struct board *board, struct layer *layer);

/* Needs the stencil. */
bool limits_as_rows(struct board *board, struct layer *layer);

/* Makes a set of faces scarce all over the map. The set must last. Once for a layer. */
void limits_make_scarce(struct board *board, struct layer *layer, const uint64_t *faces);

/* Whether a piece gets no rows. */
bool limits_hold_back(const struct layer *layer, uint32_t part);

/* Whether a count is met by leaning on the fill's weights, not by placing its things one by one. */
bool count_is_dense(const struct board *board, const struct constraint *rule);

/* Whether each thing of a count needs another beside it, as the tiles of a road do. */
bool count_is_bound(const struct scenario *scenario, const struct group_sum *count);

bool limits_have_scarce(const struct layer *layer);
bool limits_scarce_at(const struct layer *layer, uint32_t cell, uint32_t face);

/* Whether the `on` of a face's tile and piece hold. */
bool limits_supported(const struct board *board, uint32_t cell, uint32_t face);

/* By sketches, fills and confinement. */
bool limits_allow(const struct board *board, const struct layer *layer, uint32_t cell,
                  uint32_t face);

/* The rows that are open in a cell, with `leeway` from the enum above. False if none. */
bool limits_rows(const struct board *board, const struct layer *layer, uint32_t cell,
                 uint32_t leeway, uint64_t *rows);

/* The rows that limits_rows() starts from, and whether it keeps all of them everywhere. */
const uint64_t *limits_base_rows(const struct layer *layer, uint32_t leeway);
bool limits_are_uniform(const struct layer *layer, uint32_t leeway);

#endif
