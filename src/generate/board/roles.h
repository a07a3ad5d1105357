/* Which faces the fill brings by their weights, and which are placed only on purpose. */
#ifndef INLAY_GENERATE_ROLES_H
#define INLAY_GENERATE_ROLES_H

#include "generate/board/board.h"

enum role {
    ROLE_SCARCE = 1,    /* a sum with an upper end counts it, so it is placed thing by thing */
    ROLE_WAY = 2,       /* a sparse way, which is routed where it is needed */
    ROLE_HELD_BACK = 4, /* a piece that has no rows in the stencil */
    ROLE_SHAPED = 8,    /* with ROLE_WAY: it comes in whole areas, */
    ROLE_FRINGE = 16,   /* or only round them */
};

/*
 * Whether ways and counted pieces are left out of the fill, to be placed on purpose. Some maps need
 * more of them than that gives, so every third attempt holds none back.
 */
static inline bool attempt_holds_back(const struct board *board)
{
    return board->sampling->attempt % 3 != 2;
}

/* Sets the board's weights, roles and `ways_wait`, and the background of each layer. */
bool roles_assign(struct board *board);

/* Whether a face is a tile that may be placed by itself on that layer. */
bool is_tile_of(const struct board *board, uint32_t layer, uint32_t number);

/* Whether a group sum is met by leaning on the fill's weights, not by placing its things. */
bool sum_is_dense(const struct board *board, const struct constraint *constraint);

/* Whether each thing of a group sum needs another beside it, as the tiles of a road do. */
bool sum_is_chained(const struct board *board, const struct group_sum *sum);

/* Whether a constraint keeps its things out of the fill. */
bool makes_scarce(const struct board *board, const struct constraint *constraint);

/* Whether a thing of the selector covers some cell of the placement that a face belongs to. */
bool placement_has(const struct board *board, const struct selector *selector, uint32_t face);

/* Whether a dense sum asks for a face in its own right. */
bool is_wanted_densely(const struct board *board, const struct face *face);

/* Whether a [weight] with `noise` covers a face. */
bool has_noise(const struct scenario *scenario, const struct face *face);

/* Whether a local sum with an upper end holds a face of the lowest layer. */
bool is_limited(const struct board *board, const struct face *face);

#endif
