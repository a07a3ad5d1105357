/* How one gets about: [move], and the keys that [connect], [path] and [quest] share. */
#ifndef INLAY_LOAD_WALKS_H
#define INLAY_LOAD_WALKS_H

#include "load/sections.h"

/* `through`, `via`, `wander` and `avoid`. */
struct walk read_walk(struct loader *loader, const struct section *section);

/* `moves`, which is `step` where it is not given. */
struct move_table read_moves(struct loader *loader, const struct section *section);

#endif
