/* The proofs that need no matrix: they work on a map of any size, in a few bytes a cell. */
#ifndef INLAY_PROVE_DEDUCE_H
#define INLAY_PROVE_DEDUCE_H

#include "prove/grid/facesets.h"
#include "prove/proof.h"

/* Each takes in those before it. */
enum depth {
    DEPTH_PROPAGATION,
    DEPTH_FLOODS,
    DEPTH_ARITHMETIC,
    DEPTH_CASES, /* probing one thing at a time, and arithmetic on colourings */
    DEPTH_PAIRS  /* probing two things at a time */
};

struct deducing {
    struct facesets *sets; /* of the same tiles; what they have learnt serves the next call */
    enum depth depth;      /* how far to go; after a proof, how far it went */
    bool is_explaining;    /* fill in the proof's reason and cells, which takes more memory */
    /* Or NULL: where nothing is proved, try a plain layout, which may break rules. */
    struct layout *guess;
    bool is_done; /* afterwards: a larger budget would not help */
};

/* FOUND only for a guess. */
enum outcome prove_by_deduction(const struct question *question, struct deducing *deducing,
                                struct budget *budget, struct proof *proof);

#endif
