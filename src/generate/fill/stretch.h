/* Fills a stretch of one line, given the line above, as a chain. */
#ifndef INLAY_GENERATE_STRETCH_H
#define INLAY_GENERATE_STRETCH_H

#include "cover/stencil/chain.h"
#include "generate/fill/tuning.h"
#include "generate/odds/odds.h"

enum { CHAIN_CELLS = 1 + LONGEST_STRETCH + 2 * LOOK_AHEAD };

/*
 * Lines are rows, or on flat-topped hexagons columns. The sweep speaks of them as rows all the
 * same: its x runs along a line to the right, and its y counts lines downward.
 */
struct ruling {
    struct heading heading; /* rightward */
    bool is_transposed, is_staggered;
    bool wraps_x, wraps_y;
    int32_t width, height;
    uint32_t x_stride, y_stride; /* what a step adds to a cell */
};

/* For a flat map. */
struct ruling ruling_of(const struct map *map);

/* The box of the map that a box of the sweep stands for. */
static inline struct box ruled_box(const struct ruling *ruling, struct box box)
{
    return ruling->is_transposed ? (struct box){box.y, box.x, box.height, box.width} : box;
}

/* What all the lines of a layer share. Sets and tables here are of the chain's rows. */
struct lines {
    struct odds *odds;
    const struct layer *layer;
    struct ruling ruling;
    int32_t width;    /* of the part to fill */
    bool is_leftward; /* whether a stretch is drawn from its right end */
    struct chain chain;
    struct shuffle shuffle;
    const uint32_t *faces;
    /* The rows that may begin a line: [true] where the stagger pushes it, else [false]. */
    const uint64_t *starts[2];
    /* For each face, the rows that fit below it, and below it to the right. */
    const uint64_t *under, *under_ahead;
    bool is_uniform; /* or else the masks of some cells leave fewer */
};

/* For one thread. The caller gives it a stream and a budget, and frees its search. */
struct line_worker {
    struct stencil_search search;
    struct random *random;
    struct budget *budget;
    uint64_t *live;
    uint64_t *mask; /* the rows that the latest cell allowed, and then the same widened */
    uint32_t order[CHAIN_CELLS], rows[CHAIN_CELLS], next[CHAIN_CELLS * CHAIN_TIES];
};

/*
 * Needs `odds`, `layer`, `ruling` and `is_leftward`. The layer must have no ties but its sides, one
 * tier, and no leans.
 */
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
