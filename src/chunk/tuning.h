/* The tuning numbers of endless worlds. A change to any of them changes which world a seed gives.
 */
#ifndef INLAY_CHUNK_TUNING_H
#define INLAY_CHUNK_TUNING_H

enum {
    SMALLEST_CHUNK = 8,  /* cells along a side */
    NARROWEST_STRIP = 6, /* cells on each side of a seam, where the chunk has room for them */
    NARROWEST_PLAIN_STRIP = 10, /* where there are only edges, which reach far and cost little */
    WIDEST_STRIP = 16,          /* unless pieces or a spacing need more */
    SIDE_FOR_A_STRIP = 8,       /* between those, one for so many cells of the chunk's side */
    CORNER_SPARE = 3,           /* cells between what lasts of a corner and what its rim binds */
    SHARED_RADIUS = 2,          /* up to this, a [near] of tiles may be met from across a seam */
    FEW_THINGS = 4,             /* a count of fewer keeps its things off the seams */
    OPENING_RADIUS = 2, /* of the gaps in a strip's rim through which a way is made to cross */
    PASS_RADIUS = 4,    /* of the ground that is favoured for ways under noise */
    WAY_DEPTH = 2,      /* from a seam, to which each way on it must lead without crossing one */
    MENDED_RADIUS = 4,  /* of what is drawn again round a way that is shut in */

    BLOCK_TRIES = 6,             /* at a corner or a strip */
    BLOCK_NODES_FOR_A_SLOT = 64, /* limit each of them, */
    BLOCK_SPARE_SLOTS = 256,     /* as if it had so many slots more */
    CHUNK_TRIES = 24,            /* at the inside of a chunk, */
    STRICT_TRIES = 2, /* of which the first keep all that the strips have drawn near it */
    CHUNK_NODES_FOR_A_SLOT = 1024,
    CHUNK_SPARE_SLOTS = 1 << 12,

    LARGEST_PERIOD = 16,   /* of a background */
    PERIOD_TRIES = 3,      /* for each period, as long as those at a block */
    PROOF_NODES = 1 << 20, /* for each question, when a chunk has failed */

    TRIAL_SIDE = 48,  /* of the map on which a count under noise is fitted, */
    SURVEY_SIDE = 48, /* and of the one with fine noise on which its factor is found */
    SURVEY_NOISE = 2
};

#endif
