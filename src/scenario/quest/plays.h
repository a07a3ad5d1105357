/*
 * All plays of a quest, as a graph of states: where a play is, and what it has opened and picked
 * up.
 *
 * A key never hinders, so it is enough to follow the plays that pick up each key which they can
 * come back from. With only steps, neither does a gate that costs no key, and those are opened one
 * by one in a single order. Only a trap may take a careless play, which walks past a key.
 */
#ifndef INLAY_SCENARIO_QUEST_PLAYS_H
#define INLAY_SCENARIO_QUEST_PLAYS_H

#include "scenario/quest/graph.h"

#define NO_STATE UINT32_MAX

enum state_mark {
    STATE_CYCLES = 1,   /* a play can stay in it for ever */
    STATE_WINS = 2,     /* some play from it is won */
    STATE_OPENS = 4,    /* some play from it opens a gate */
    STATE_IS_DOOMED = 8 /* every play from it is lost */
};

struct play_state {
    struct play_reach reach;
    struct play_progress progress;
    uint64_t keys_within; /* those that lie in its reach */
    uint64_t shut_out;    /* the gates that it comes to and cannot open */
    uint32_t parent;      /* from which it was first reached, or NO_STATE */
    uint32_t first_turn, turn_count;
    uint32_t marks;
};

/* Starts zeroed but for the first three and `keys_ahead`. */
struct plays {
    struct quest_graph *graph;
    uint64_t barred;            /* gates that never open */
    uint32_t careless;          /* until there are so many states, each node is a reach by itself */
    uint64_t opened;            /* by some play */
    const uint64_t *keys_ahead; /* from find_keys_ahead(), or NULL */
    LIST(struct play_state) states;
    LIST(uint32_t) turns; /* the states that follow each */
    struct tuples numbers;
    struct arena arena;
};

/* The state of a start, which is added if it is new. NO_STATE, like false below, is undecided. */
uint32_t plays_start_at(struct plays *plays, uint32_t cell);

/* The same for each cell of each start. */
bool plays_start(struct plays *plays);

/* Finds the states that follow from the starts, breadth first, and their marks. */
bool plays_explore(struct plays *plays);

void plays_free(struct plays *plays);

static inline const struct quest_node *state_node(const struct plays *plays, uint32_t state)
{
    return &plays->graph->nodes.at[plays->states.at[state].reach.head];
}

#define EACH_TURN(next, plays, state)                                                              \
    for (uint32_t next##_turn = 0, (next);                                                         \
         next##_turn < (plays)->states.at[state].turn_count &&                                     \
         ((next) = (plays)->turns.at[(plays)->states.at[state].first_turn + next##_turn], true);   \
         next##_turn++)

#endif
