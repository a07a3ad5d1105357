/* Fills one block of a layer. */
#ifndef INLAY_GENERATE_BLOCK_H
#define INLAY_GENERATE_BLOCK_H

#include "generate/fill/frame.h"
#include "generate/odds/balance.h"

struct block_try {
    struct frame_plan plan;
    struct random random;
    const uint64_t *calm;    /* a tier for each row, in place of the odds; or NULL */
    struct balance *balance; /* which counts each cell and gives the weights; or NULL */
    struct balance *upright; /* with it the order is a spiral, whose upright legs it serves */
    uint32_t max_failures;
    bool is_watched;
    struct budget budget;

    /* Results */
    enum outcome outcome;
    uint32_t failures;
};

/*
 * Searches the frame and keeps its core, or changes nothing. Unless it is watched or has a balance,
 * threads may do this at once for simple frames that do not touch each other's cores.
 */
void block_fill(struct odds *odds, struct frame *frame, const struct layer *layer,
                struct block_try *try);

/* Whether the draft should see each choice as it is made, to say no to it or to lean. */
bool fill_is_watched(const struct odds *odds, const struct layer *layer);

/* Opens the filled cells of a box that lies within the map, without telling the draft. */
void block_clear(const struct map *map, const struct layer *layer, struct box box);

#endif
