/* Breadth-first search over the cells of a map. */
#ifndef INLAY_SCENARIO_BFS_H
#define INLAY_SCENARIO_BFS_H

#include "scenario/placement.h"

/* Starts zeroed. */
struct bfs {
    const struct scenario *scenario;
    uint32_t *distances;         /* for each cell, the steps from the nearest start; or UNREACHED */
    uint32_t *queue;             /* the cells reached, the nearest first */
    uint32_t strides[MAX_SIDES]; /* what a step adds to a cell, without seams or stagger */
    uint32_t count;
    uint32_t next; /* the cells before this one have been left again */
};

/* Makes room, unless it has some already. A failed allocation shows in the arena. */
void bfs_prepare(struct bfs *bfs, const struct scenario *scenario, struct arena *arena);

/* Forgets the latest search. */
void bfs_clear(struct bfs *bfs);

/* Adds a start, before the search has left any cell. */
void bfs_start_at(struct bfs *bfs, uint32_t cell);

/* Begins a new search, from each cell of a thing. */
void bfs_begin_on(struct bfs *bfs, const struct placement *thing);

/*
 * Leaves the next cell and returns it, or NO_CELL at the end. For each cell, `exits` has a bit for
 * each side that leads on to another.
 */
uint32_t bfs_next(struct bfs *bfs, const uint8_t *exits);

/* The distance of the thing's nearest cell, or UNREACHED. */
uint32_t bfs_distance(const struct bfs *bfs, const struct placement *thing);

#endif
