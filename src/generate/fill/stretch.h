/* Fills a stretch of one line, given the line above, as a chain. */
#ifndef INLAY_GENERATE_STRETCH_H
#define INLAY_GENERATE_STRETCH_H

#include "cover/stencil/chain.h"
#include "generate/odds/odds.h"

enum { LONGEST_STRETCH = 128, LOOK_AHEAD = 4, CHAIN_CELLS = 1 + LONGEST_STRETCH + LOOK_AHEAD };

/* What all the lines of a layer share. Sets and tables here are of the chain's rows. */
struct lines {
    struct odds *odds;
    const struct layer *layer;
    int32_t width; /* of the part to fill */
    struct chain chain;
    struct shuffle shuffle;
    const uint32_t *faces;
    const uint64_t *starts; /* the rows that may begin a line */
    const uint64_t *under;  /* for each face, the rows that fit below it; NULL if cells differ */
};

/* The working memory of one thread. Its search is for the caller to free. */
struct line_worker {
    struct stencil_search search;
    struct random random;
    struct budget budget;
    uint64_t *live;
    uint32_t order[LONGEST_STRETCH], rows[CHAIN_CELLS], next[CHAIN_CELLS * CHAIN_TIES];
};

/* Needs the first three members. The layer must have four ties, one tier, and no leans. */
bool lines_start(struct lines *lines);
bool line_worker_start(const struct lines *lines, struct line_worker *worker);

/*
 * The cells to the left must be filled, and those above up to LOOK_AHEAD past the end. `*latest` is
 * the chain's row in the cell before, or NO_ROW if that is not known, and moves on to the last
 * cell.
 */
enum outcome stretch_fill(const struct lines *lines, struct line_worker *worker, struct box stretch,
                          uint32_t *latest);

#endif
