/* What the driver asks of an engine. An engine holds the live rows, and makes no choice. */
#ifndef INLAY_COVER_STATE_H
#define INLAY_COVER_STATE_H

#include "cover/search.h"

/* The first member of each engine's own state. */
struct state {
    const struct engine_kind *kind;
    uint64_t updates;
    struct inquiry inquiry; /* the engine's own work and blame go here too */
};

/* A column that is still to be settled, or NO_COLUMN, and in how many ways it may go on. */
struct branching {
    uint32_t column, ways;
};

/* How far one thread's search has come, and what ends it. */
struct search_tally {
    struct budget *budget;
    uint64_t solutions, solution_limit;
    const atomic_bool *called_off; /* by another thread; or NULL */
    solution_callback *callback;   /* or NULL to count only */
    void *data;
    uint32_t *solution; /* the rows chosen so far */
};

/* Charges nodes. False when the search must end. */
static inline bool tally_spend(struct search_tally *tally, uint64_t nodes)
{
    tally->budget->spent += nodes;
    if (tally->budget->spent < tally->budget->next_poll)
        return true;
    return budget_left(tally->budget) && !(tally->called_off && atomic_load(tally->called_off));
}

/* Counts the solution of the first `row_count` rows. False when the search must end. */
static inline bool tally_solution(struct search_tally *tally, uint32_t row_count)
{
    tally->solutions++;
    if (tally->callback && !tally->callback(tally->data, tally->solution, row_count))
        tally->solution_limit = tally->solutions;
    return tally->solutions < tally->solution_limit;
}

enum subtree { SUBTREE_DECLINED, SUBTREE_SEARCHED, SUBTREE_STOPPED };

/* Each of enter, choose and reject is one step, failed or not, that undo takes back. */
struct engine_kind {
    enum engine engine;
    void (*close)(struct state *state);
    /* Propagates at the root, or is NULL. False, here and below, if that leaves no solution. */
    bool (*start)(struct state *state);
    /* The first of the columns with the fewest ways; or as `options->order` says. */
    struct branching (*fewest)(struct state *state, const struct search_options *options);
    /* Lists the live rows of a column in their order, and returns how many there are. */
    uint32_t (*list_rows)(const struct state *state, uint32_t column, uint32_t *rows);
    /* Prepares to try the rows of a column, one after another; or is NULL. */
    void (*enter)(struct state *state, uint32_t column);
    /* `column` is the one that was entered. It is NO_COLUMN for a row that a watcher urged. */
    bool (*choose)(struct state *state, uint32_t column, uint32_t row);
    /* Goes on without a row; with NO_ROW, without the empty bounded column. */
    bool (*reject)(struct state *state, uint32_t column, uint32_t row);
    /* What the watcher urges; NULL if the engine serves none. */
    uint32_t (*urge)(struct state *state, const uint32_t **rows);
    void (*undo)(struct state *state);
    /*
     * A short cut, or NULL: tallies the solutions at and below this node, and the nodes below it,
     * just as the driver would with the rows in their order. `chosen` rows lead to the node.
     */
    enum subtree (*search_below)(struct state *state, struct search_tally *tally, uint32_t chosen);
};

/* Whether a search follows up each dropped row, or only drops those that clash with a choice. */
bool search_propagates(const struct matrix *matrix, const struct search_options *options);

/* Each returns NULL when memory runs out. */
struct state *links_open(const struct matrix *matrix, const struct search_options *options);
struct state *bits_open(const struct matrix *matrix, bool portable);

/* Whether `bits` can search like that, and `options->engine` asks for it or leaves it the best. */
bool bits_is_chosen(const struct matrix *matrix, const struct search_options *options);

#endif
