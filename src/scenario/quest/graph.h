/*
 * A quest on a layout, as a small graph. Cells between which one can always come and go are one
 * node. Each cell of a key, a gate or a goal is a node of its own, and all deadly ones are one.
 */
#ifndef INLAY_SCENARIO_QUEST_GRAPH_H
#define INLAY_SCENARIO_QUEST_GRAPH_H

#include "base/tuples.h"
#include "scenario/moves.h"
#include "scenario/quest/quest.h"
#include "scenario/quest/strong.h"

struct quest_node {
    uint32_t cell;
    bool is_goal, is_end; /* a play that enters it is won; is won or lost */
    bool has_cycle;       /* a play can go on within it for ever */
    uint64_t gates, keys; /* a bit for each */
    uint32_t first_arc, arc_count;
};

struct quest_arc {
    uint32_t to;
    uint32_t from_cell;
    const struct posed_move *gated; /* whose picture has gates in it; or NULL */
};

/* What a lock has on the map, as bits. */
struct lock_bits {
    uint64_t gates, keys;
};

/* What a play has done. A key that was spent keeps its bit. */
struct play_progress {
    uint64_t open, keys;
};

struct quest_graph {
    const struct survey *survey;
    const struct quest *quest;
    struct terrain terrain;
    struct roster starts, goals, visits;
    const struct listed_thing *gates[MAX_QUEST_GATES];
    uint32_t gate_locks[MAX_QUEST_GATES], gate_count;
    struct lock_bits *locks;
    uint64_t spending; /* the gates that use up a key */
    uint64_t *keys;    /* for each cell; NULL, as terrain.gates is, without locks */
    uint32_t *numbers; /* for each cell, its node plus 1; or 0 if no play can get there */
    LIST(struct quest_node) nodes;
    LIST(struct quest_arc) arcs;

    /* The components of the nodes, for each set of open gates that has come up. */
    struct tarjan tarjan;
    struct tuples open_sets;
    LIST(struct strong_components) components;
};

/* False if the survey fails or the quest is past a limit. Always call quest_graph_free(). */
bool quest_graph_start(struct quest_graph *graph, const struct survey *survey,
                       const struct quest *quest);
void quest_graph_free(struct quest_graph *graph);

/* NO_NODE where no play can get. */
static inline uint32_t node_at(const struct quest_graph *graph, uint32_t cell)
{
    return graph->numbers[cell] - 1;
}

static inline uint64_t gates_at(const struct quest_graph *graph, uint32_t cell)
{
    return graph->terrain.gates ? graph->terrain.gates[cell] : 0;
}

static inline uint64_t keys_at(const struct quest_graph *graph, uint32_t cell)
{
    return graph->keys ? graph->keys[cell] : 0;
}

static inline bool arc_fits(const struct quest_graph *graph, const struct quest_arc *arc,
                            uint64_t open)
{
    return !arc->gated || move_fits_gates(&graph->terrain, arc->gated, arc->from_cell, open);
}

/* The keys of a lock that are in hand. */
uint32_t keys_held(const struct quest_graph *graph, uint32_t lock, struct play_progress progress);

/* Whether there are keys in hand for all of these shut gates. */
bool can_open(const struct quest_graph *graph, uint64_t gates, struct play_progress progress);

/* For each node, the keys that a play there might still come to. NULL if the survey fails. */
const uint64_t *find_keys_ahead(const struct quest_graph *graph);

/* A reach: the nodes between which one can come and go, and open no further gate. */
struct play_reach {
    uint32_t head;         /* NO_NODE if the survey fails or the quest is past a limit */
    const uint32_t *nexts; /* as in struct strong_components; NULL where the head is alone */
};

struct play_reach reach_of(struct quest_graph *graph, uint32_t node, uint64_t open);

#define EACH_REACHED(node, reach)                                                                  \
    for (uint32_t(node) = (reach).head; (node) != NO_NODE;                                         \
         (node) = (reach).nexts ? (reach).nexts[node] : NO_NODE)

#endif
