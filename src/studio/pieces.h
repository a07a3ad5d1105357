/* Which cells a piece covers. The library tells that by placing the piece on an empty map. */
#ifndef INLAY_STUDIO_PIECES_H
#define INLAY_STUDIO_PIECES_H

#include "studio/grid.h"

/* Whether a thing of the call's result covers a cell. A piece need not fill its box. */
bool thing_covers(struct call *call, const inlay_thing *thing, struct cell_position at);

#endif
