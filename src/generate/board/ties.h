/* Makes the stencil of a layer: a row for each face, and ties for sides, symmetry and pieces. */
#ifndef INLAY_GENERATE_TIES_H
#define INLAY_GENERATE_TIES_H

#include "generate/board/board.h"

/* Needs roles_assign() first. */
bool ties_build(struct board *board, struct layer *layer);

#endif
