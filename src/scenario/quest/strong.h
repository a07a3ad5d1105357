/* The strongly connected components of a graph, by Tarjan's search, as they are asked for. */
#ifndef INLAY_SCENARIO_QUEST_STRONG_H
#define INLAY_SCENARIO_QUEST_STRONG_H

#include "scenario/survey.h"

#define NO_NODE UINT32_MAX

/* Where a node's next arc leads, or NO_NODE after the last. `*cursor` starts at 0. */
typedef uint32_t successor(const void *graph, uint32_t node, uint32_t *cursor);

/* The room for a search. One serves any number of graphs with so many nodes. */
struct tarjan {
    const struct survey *survey;
    struct tarjan_frame *frames;
    uint32_t *lows, *stack;
};

/* A component is a list, whose head is the node by which the search entered it. */
struct strong_components {
    uint32_t *heads; /* for each node, its head plus 1; or 0 before it is found */
    uint32_t *nexts; /* NO_NODE follows the last */
};

/* A failed allocation shows in the survey's arena. */
struct tarjan tarjan_new(const struct survey *survey, uint32_t nodes);
struct strong_components strong_components_new(const struct survey *survey, uint32_t nodes);

/* The head of a node's component. NO_NODE if the survey fails. */
uint32_t strong_head(const struct tarjan *tarjan, const struct strong_components *found,
                     uint32_t node, successor *next, const void *graph);

#endif
