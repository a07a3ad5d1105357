/* The odds of each row in each cell: weights, [weight] sections, and the leaning of the fill. */
#ifndef INLAY_GENERATE_ODDS_H
#define INLAY_GENERATE_ODDS_H

#include "generate/cost/tally.h"

/* The [weight] sections of one selector and area, where they differ from cell to cell. */
struct drift {
    const struct steering *steering; /* the first */
    uint32_t layers;
    int32_t size;   /* of the widest noise, or 0 */
    int64_t most;   /* the highest factor, as a logarithm. Without noise it is the only one */
    int32_t *noise; /* the logarithm in each cell, or NULL */
};

/* A factor on the rows of one subject of a dense sum, which steers the fill toward its aim. */
struct lean {
    const struct tracker *tracker;
    const struct tally_counter *counters; /* for each group */
    uint64_t *rows;
    bool is_wished;    /* whether it steers the wishes of noise, and not the fill as it goes */
    int32_t factor;    /* a logarithm */
    int64_t wanted;    /* cells, in all groups together */
    uint32_t *decided; /* for each group, its cells that the fill has passed */
};

struct layer_odds {
    const uint64_t *weights; /* of each row of the stencil, above 0 */
    /*
     * Sets of rows, of which the fill uses up one before the next: by how many neighbours a sparse
     * way asks for, with weights of 0 after all those. One more after `tier_count` has every row.
     */
    uint64_t *tiers;
    uint32_t tier_count;
};

struct odds {
    struct draft *draft;
    struct layer_odds *layers;
    struct drift *drifts;
    struct lean *leans;
    uint32_t drift_count, lean_count;
    struct wishes *wishes; /* for the lowest layer, or NULL */
    bool is_filling;
};

bool odds_start(struct odds *odds, struct draft *draft);

/* The logarithm of the drifts' factor on a face in a cell. */
int64_t odds_drift(const struct odds *odds, uint32_t face, uint32_t cell);

/* Whether to take a cell that was drawn evenly for a face, so that drifts have their say. */
bool odds_accept(const struct odds *odds, struct random *random, uint32_t face, uint32_t cell);

/* Tells the leans that the fill has decided a cell of the lowest layer (+1), or undecided it. */
void odds_decide(struct odds *odds, uint32_t cell, int32_t sign);

/* Whether the weights in some cell of a box are not the layer's own. */
bool odds_vary(const struct odds *odds, const struct layer *layer, struct box box);

/* Multiplies the weight of each of `rows` by the factors that the cell has. */
void odds_adjust(const struct odds *odds, const struct layer *layer, uint32_t cell,
                 const uint64_t *rows, uint32_t words, uint64_t *weights);

#endif
