/* The graph of a walk, kept up to date cell by cell, and floods over it. */
#ifndef INLAY_GENERATE_GRAPH_H
#define INLAY_GENERATE_GRAPH_H

#include "generate/cost/things.h"

/* A node has a bit for each side that an arc crosses, and these. A cell that is none has 0. */
enum { SIDE_BITS = (1 << MAX_SIDES) - 1, WALKABLE = 1 << MAX_SIDES, AT_END = WALKABLE << 1 };
/* Those of a square. */
enum { ALL_SIDES = (1 << SIDES) - 1 };

/* The traits of a face are the sides that it opens, these, and its marks. */
enum { COVERED_BY_END = WALKABLE, MARKS_SHIFT = MAX_SIDES + 3 };

struct old_node {
    uint32_t cell;
    uint16_t node;
};

struct graph {
    const struct walk *walk;
    const struct selector *ends[2];    /* always walkable. Their bits are AT_END << i */
    const struct area *spared, *gates; /* as in struct connectivity */
    uint16_t *traits;
    uint32_t layers;               /* that bear on it */
    uint32_t passable;             /* the layers that have a face of `through` */
    uint16_t *nodes;               /* NULL until graph_build() */
    LIST(struct old_node) altered; /* by the move, each once */
};

/* A bit for each side of a face that a walk may cross. */
uint32_t sides_opened(const struct board *board, const struct walk *walk, const struct face *face);

/* Needs `walk` and `ends`. Sets the tracker's stage and interest. */
bool graph_start(struct draft *draft, struct tracker *tracker, struct graph *graph);

/* Sets `nodes` from the board. False when the attempt must end. */
bool graph_build(struct draft *draft, struct graph *graph);

/* Follows the net changes, and lists the nodes that they alter. Settling may take that back. */
void graph_update(struct draft *draft, struct graph *graph);
void graph_settle(struct graph *graph, bool keep);

/* From the board as it is now: WALKABLE, the ends, and the sides that the cell itself opens. */
uint32_t graph_openings(const struct board *board, const struct graph *graph, uint32_t cell);

/* Whether `via` opens the side between two cells that are walkable. */
bool graph_crosses(const struct board *board, const struct graph *graph, uint32_t cell,
                   enum side side, uint32_t next);

static inline bool has_wishes(const struct walk *walk)
{
    return walk->wishes.has_wander || walk->wishes.avoid.parts;
}

/* NULL for a tracker that has none. That of a quest, or a path with moves, has no `nodes`. */
const struct graph *graph_of(const struct tracker *tracker);

struct flooded {
    uint32_t cell, value;
};

/* A sparse set of cells in the order that they came. All users of a draft share it. */
struct flood {
    uint32_t *places; /* of each cell in `queue`, if it is in */
    LIST(struct flooded) queue;
};

/* Empties the draft's flood. NULL when memory runs out. */
struct flood *flood_begin(struct draft *draft);
void flood_free(struct flood *flood);

/* NULL if the cell is not in. */
static inline struct flooded *flood_find(const struct flood *flood, uint32_t cell)
{
    const uint32_t place = flood->places[cell];
    return place < flood->queue.count && flood->queue.at[place].cell == cell
               ? &flood->queue.at[place]
               : NULL;
}

/* Whether the cell is new. */
static inline bool flood_add(struct draft *draft, uint32_t cell, uint32_t value)
{
    struct flood *flood = draft->flood;
    if (flood_find(flood, cell))
        return false;
    flood->places[cell] = (uint32_t)flood->queue.count;
    return BOARD_PUSH(draft->board, flood->queue, (struct flooded){cell, value});
}

/* Breadth first from the cells that are in, until it holds `most` or has gone so many steps. */
void flood_run(struct draft *draft, const struct graph *graph, size_t most, uint32_t steps);

/* Takes the lowest side out of a set, and returns the cell across it. */
static inline uint32_t next_linked(const struct board *board, uint32_t cell, uint32_t *sides)
{
    const enum side side = (enum side)word_lowest(*sides);
    *sides &= *sides - 1;
    return board_step(board, cell, side);
}

#endif
