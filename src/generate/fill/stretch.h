/* Fills a stretch of one line, given the line above, as a chain. */
#ifndef INLAY_GENERATE_STRETCH_H
#define INLAY_GENERATE_STRETCH_H

#include "cover/stencil/chain.h"
#include "generate/fill/tuning.h"
#include "generate/odds/odds.h"

enum { CHAIN_CELLS = 1 + LONGEST_STRETCH + 2 * LOOK_AHEAD };

/* What all the lines of a layer share. Sets and tables here are of the chain's rows. */
struct lines {
    struct odds *odds;
    const struct layer *layer;
    int32_t width;    /* of the part to fill */
    bool is_leftward; /* whether a stretch is drawn from its right end */
    struct chain chain;
    struct shuffle shuffle;
    const uint32_t *faces;
    const uint64_t *starts; /* the rows that may stand at the left edge of the map */
    const uint64_t *under;  /* for each face, the rows that fit below it */
    bool is_uniform;        /* or else the masks of some cells leave fewer */
};

/* The working memory of one thread. The caller gives it a stream and a budget, and frees its
 * search. */
struct line_worker {
    struct stencil_search search;
    struct random *random;
    struct budget *budget;
    uint64_t *live;
    uint64_t *mask; /* the rows that the latest cell allowed, and then the same widened */
    uint32_t order[CHAIN_CELLS], rows[CHAIN_CELLS], next[CHAIN_CELLS * CHAIN_TIES];
};

/* Needs the first four members. The layer must have four ties, one tier, and no leans. */
bool lines_start(struct lines *lines);

/* Takes the layer's weights over, after they have changed. False when memory runs out. */
bool lines_weigh(struct lines *lines);

bool line_worker_start(const struct lines *lines, struct line_worker *worker);

/*
 * The cells to the left must be filled, and those above up to LOOK_AHEAD past the end. `*latest` is
 * the chain's row in the cell before, or NO_ROW if that is not known, and moves on to the last
 * cell. Leftward lines make no use of it.
 */
enum outcome stretch_fill(const struct lines *lines, struct line_worker *worker, struct box stretch,
                          uint32_t *latest);

#endif
