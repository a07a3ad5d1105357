/* Where the ways of a [connect] cross the seams, and how each block is to join them. */
#ifndef INLAY_CHUNK_WAYS_H
#define INLAY_CHUNK_WAYS_H

#include "chunk/excerpt.h"

/* The ways of one [connect] in a layout of an open map. */
struct ways {
    const struct scenario *scenario;
    const struct layout *layout;
    const struct connectivity *net;
};

bool ways_have(const struct ways *ways, uint32_t cell);

/* The cell that a step from a walkable one leads to, or NO_CELL. */
uint32_t ways_step(const struct ways *ways, uint32_t cell, enum side side);

/* Whether noise draws them in patches. */
bool ways_are_terrain(const struct scenario *home, const struct connectivity *net);

/* How deep a chunk may have to leave its ways as they are. */
int32_t ways_fixed_depth(const struct scenario *home, const struct connectivity *net);

/*
 * A flag for each walkable cell from which a walk within its own chunk reaches the rim of the map,
 * or a cell that the chunk is free to draw anew. NULL when memory runs out.
 */
const bool *ways_reaching_inside(const struct ways *ways, const struct scenario *home,
                                 struct arena *arena);

/* Those flags, and the cells that they reach within pieces that lie across seams. Likewise. */
const bool *ways_through_straddlers(const struct ways *ways, const struct map *home,
                                    const bool *from, struct arena *arena);

/* The walkable cells but for those in such pieces that no walk reaches. Likewise. */
const bool *ways_reached(const struct ways *ways, const struct map *home, struct arena *arena);

/*
 * Adds a [connect] to an excerpt. It joins the cells that `gates` flags as well, and spares those
 * of cut pieces that are reached from outside. `before` is the world round a chunk, or NULL for a
 * corner or a strip.
 */
void ways_pose(struct excerpt *excerpt, const struct constraint *connect, const bool *gates,
               const struct tract *before);

/* A selector that matches the cells that the net's `through` does. */
struct selector ways_through(struct excerpt *excerpt, const struct connectivity *net);

/* Keeps a cell of the rim walkable, and open across a side. */
void ways_hold_gate(struct excerpt *excerpt, const struct constraint *connect, uint32_t cell,
                    enum side side);

/* Flags each cell of an excerpt at which a way with a `via` leaves it. */
void ways_flag_exits(const struct excerpt *excerpt, const struct connectivity *net, bool *flags);

#endif
