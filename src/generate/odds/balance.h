/*
 * Fits the weights of a fill to what it draws. A scan favours some directions, and a row's weight
 * says little of how often it comes. So each row has a factor, which rises while the row is behind
 * the others of its orbit. Where weights are shares, each orbit has one too, for its share.
 */
#ifndef INLAY_GENERATE_BALANCE_H
#define INLAY_GENERATE_BALANCE_H

#include "generate/odds/odds.h"

/* A row, or an orbit. Fractions are of FRACTION_ONE in balance.c. */
struct account {
    int64_t wanted; /* the fraction of its orbit that a row should be, or of all that an orbit */
    int64_t recent; /* cells drawn since the last refit, less those taken back */
    int64_t seen;   /* cells drawn before that. The older count for less */
    int64_t factor; /* a logarithm */
};

struct balance {
    const struct layer *layer;
    const uint32_t *orbits;      /* as from orbits_find() */
    struct account *of_rows;     /* `wanted` is 0 for a row that is left alone */
    struct account *of_orbits;   /* at the first row of each */
    const uint64_t *own_weights; /* the layer's */
    uint64_t *weights;           /* those times the factors. Each refit changes them */
    uint32_t *tally;             /* room for a number for each row */
    int64_t *sums;               /* and for each orbit */
    bool fits_shares;            /* or else the factors of orbits stay as they are */
    uint32_t horizon;            /* of balance_step() */
    uint32_t steps, period;      /* since it last refitted, and between two refits */
};

/* NULL if there is nothing to fit, or no memory. */
struct balance *balance_start(const struct odds *odds, const struct layer *layer);

/* Another that starts as this one is now, for cells that are drawn in another order; or NULL. */
struct balance *balance_twin(const struct balance *balance, struct board *board);

/* Counts a cell that is drawn (+1) or taken back (-1), and refits now and then. */
void balance_step(struct balance *balance, uint32_t row, int32_t sign);

/* Counts a box that is filled, or some lines of a large one. Returns how many cells that were. */
uint32_t balance_count(struct balance *balance, const struct map *map, struct box box);

/*
 * Moves the factors against the errors of the recent cells. An error that lasted for `horizon`
 * cells would be made good in full.
 */
void balance_refit(struct balance *balance, uint32_t horizon);

/* Gives the layer's odds a copy of the weights, which searches may take to be constant. */
bool balance_publish(const struct balance *balance, struct odds *odds);

/* How far the filled layer is out of balance, in cells that would have to change. */
uint32_t balance_error(struct balance *balance, const struct board *board);

#endif
