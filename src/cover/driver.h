/* The one driver. It makes every choice of a search: which column, which row, when to stop. */
#ifndef INLAY_COVER_DRIVER_H
#define INLAY_COVER_DRIVER_H

#include "base/random.h"
#include "cover/state.h"

/*
 * A node with its branches. A primary column has one for each live row. A bounded column, or
 * what a watcher urges, has two: with one row and without it. An empty one has only the second.
 */
struct level {
    uint32_t column;
    uint32_t first_row, row_count; /* in `rows` of the driver */
    uint32_t branch_count, branches_taken;
    uint32_t chosen; /* how many rows were chosen above it */
    uint32_t forks;  /* how many of those where another branch was open */
};

/*
 * Cuts the tree into a top and parts: a part starts with each branch that makes `forks` reach a
 * number. Every thread goes through the top, and into the parts that it claims.
 */
struct split {
    uint32_t forks; /* 0 for no split */
    /* The number of solutions after which to stop in that part; 0 to pass it over. */
    uint64_t (*claim)(void *data, uint64_t part);
    void *data;
    uint64_t parts;             /* met so far */
    struct search_stats inside; /* the figures of the parts that were claimed */
};

struct driver {
    const struct matrix *matrix;
    struct search_options options;
    struct state *state;
    bool root_holds;

    /* The caller may change these before a run. */
    struct search_tally tally;
    struct split split;

    struct random random;
    struct level *levels;
    uint32_t *rows;
    uint32_t level_count;
    uint32_t part_level; /* the level count at which the current part began, or 0 */
    uint64_t nodes, work_charged, work_polled;
    uint64_t dead_ends, patience; /* since the latest restart, and until the next */
};

/* Opens an engine and propagates. False when memory runs out. Always call driver_close(). */
bool driver_open(struct driver *driver, const struct matrix *matrix,
                 const struct search_options *options, struct budget *budget);
void driver_close(struct driver *driver);

/* Goes through the tree. True if it did so to the end, and then it can be run again. */
bool driver_run(struct driver *driver);

/* The figures of all runs so far. */
struct search_stats driver_stats(const struct driver *driver);

#endif
