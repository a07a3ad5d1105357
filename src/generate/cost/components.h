/* Tracks the connected components of a graph. Its one key is 0. */
#ifndef INLAY_GENERATE_COMPONENTS_H
#define INLAY_GENERATE_COMPONENTS_H

#include "generate/cost/graph.h"

struct component_size {
    uint32_t cells, ends;
};

/* A node of a union-find forest. The rest is valid for a root. */
struct component {
    uint32_t parent;
    struct component_size extent;
    uint32_t cell;  /* one of its own */
    uint32_t place; /* in `counted`, from 1; 0 if it is not there */
    /* During a move: the front, from 1, that has what is left of it, and how much that is. */
    uint32_t heir;
    struct component_size left;
};

/* A search from an altered cell. Those that meet become one. */
struct front {
    uint32_t parent;
    uint32_t waiting; /* its cells in the queue. With none it has seen a whole component */
    uint32_t old;     /* the component that its first cell was in, or 0 */
    uint32_t label;
    uint32_t cluster; /* its parent in a second union-find forest */
    uint32_t mark;    /* scratch */
    struct component_size extent;
};

struct component_set {
    struct graph graph;
    bool joins;       /* whether only components with ends count */
    uint32_t *labels; /* of each node: a component, counted from 1 */
    LIST(struct component) all;
    LIST(uint32_t) counted; /* the roots that count */
    int64_t spread;         /* the sum of the logarithms of their sizes */
    int64_t cells;          /* the sum of their sizes */

    /* The move */
    size_t seeds;                 /* the altered cells that are nodes */
    LIST(struct front) fronts;    /* one for each altered cell */
    LIST(uint32_t) touched;       /* old components */
    LIST(struct flooded) visited; /* with their fronts */
};

/* The root of a cell's component before the move, or 0. */
uint32_t component_of(struct component_set *components, uint32_t cell);

#endif
