/* Where two neighbouring wishes cannot meet, puts the terrains that lead from one to the other. */
#ifndef INLAY_GENERATE_TERRACES_H
#define INLAY_GENERATE_TERRACES_H

#include "generate/odds/gaps.h"

enum { MAX_TERRAINS = 64, NO_TERRAIN = UINT8_MAX };

/* A tile that can be wished for. Other tiles with its edges and its noises will do as well. */
struct terrace_tile {
    uint32_t row;
    int32_t weight;           /* a logarithm */
    uint32_t round, shunning; /* sets of gaps */
};

struct terraces {
    struct terrace_tile terrains[MAX_TERRAINS];
    uint32_t count;
    uint8_t steps[MAX_TERRAINS][MAX_TERRAINS]; /* from one terrain to another; 1 where they meet */
    int32_t reach;                             /* wishes so far apart may meet in one tile */
    bool has_cliffs;                           /* two terrains that meet only by way of others */
    struct gaps gaps;
};

/* Given the 1s in `steps`, works out the rest. It stays 0 where there is no way. */
void terraces_plan(struct terraces *terraces);

/*
 * `wishes` has a terrain for each cell, or NO_TERRAIN. Those further from `base` give way. Marks
 * the gaps.
 */
void terraces_build(struct board *board, const struct terraces *terraces, uint8_t base,
                    uint8_t *wishes);

#endif
