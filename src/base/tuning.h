/*
 * Every tuning number. Each trades time or memory against how much is found, and none decides
 * whether an answer is right. An effort is in nodes, which take a few microseconds at most.
 */
#ifndef INLAY_BASE_TUNING_H
#define INLAY_BASE_TUNING_H

/* Proofs: deduction. */
enum {
    STEPS_IN_A_NODE = 64,          /* a step is a look-up or two */
    CELLS_BETWEEN_POLLS = 1 << 16, /* of the clock, in a pass that was paid for beforehand */
    MOST_DEDUCED_SLOTS = 1 << 28,  /* a larger map gets no deduction */
    MOST_FACESET_WORDS = 1 << 24,  /* 128 MB of sets of faces, with what is kept about each */
    FACESET_MEMO_BITS = 12,        /* of the cache of each operation on those sets; below 30 */
    MOST_TRACED_FACES = 8,         /* with more on a slot, it is not asked which piece lies there */
    MOST_PROBED_FACES = 8,         /* a slot with more is not probed for its own sake */
    OWN_FLOODS = 8,                /* in a sweep, for things that are both start and goal */
    MOST_GUESSED_THINGS = 64,      /* of a count; a guess pays a pass over the map for each */
    LARGEST_TRACED_RADIUS = 32,    /* a contradiction is not traced through a wider cause */
    LARGEST_PACKED = 1 << 14,      /* a reach of more cells is only measured, not packed */
    LARGEST_SURVEYED = 4,          /* the radius up to which edges say what can be near */
    LARGEST_SWEEPER = 256,         /* the width of the block that measures a swept area */
    MOST_POINTS = 400,             /* in a patch whose packings are all tried, */
    MOST_PICKED = 12,              /* with up to so many things, */
    PICKING_STEPS = 400000         /* for so many steps */
};

/* Proofs: the linear relaxation. */
enum {
    MAX_ZONES = 72,              /* further ones are merged; below MAX_INEQUALITIES and 256 */
    MAX_INEQUALITIES = 160,      /* further ones are left out */
    MAX_UNKNOWNS = 4096,         /* with more, there is no relaxation */
    MOST_EDGE_INEQUALITIES = 32, /* for families of edges that fit only each other */
    MOST_CHESSBOARD_LABELS = 16, /* with more, edges get no chessboard argument */
    LONGEST_PERIOD = 30,         /* of a colouring; below 31 */
    PIVOTS_PER_ROW = 40          /* after which the simplex method gives up */
};

/* Proofs: searches of the matrix and of windows. */
enum {
    ENTRIES_BUILT_IN_A_NODE = 4,   /* the cost of compiling */
    ENTRIES_LINKED_IN_A_NODE = 64, /* the cost of starting a search */
    ROWS_BETWEEN_POLLS = 1024,     /* of the clock, while rows are ordered */
    MAX_TROUBLES = 8,              /* cells of failure that are remembered; at most MAX_FOCI */
    TROUBLE_DISTANCE = 4,          /* two that are closer count as one */
    MAX_FOCI = 24,                 /* places round which windows are tried */
    LARGEST_FOCUS = 32,            /* the side of a region that can be one */
    LARGEST_MARGIN = 32            /* of a window round its focus */
};

/* Proofs: Clp and CaDiCaL. */
enum {
    ENTRIES_FOR_A_NODE_OF_SOLVERS = 2, /* they wait until the effort matches the matrix */
    MOST_FARKAS_TERMS = 1000000, /* entries and sums; with more, one call of Clp takes too long */
    SLICE_NODES = 30000,         /* Clp runs for so long between readings of the clock, */
    SHORTEST_SLICE = 10,         /* and for at least so many iterations */
    NODES_IN_AN_ITERATION = 10,  /* the cost of one, */
    ENTRIES_FOR_A_NODE_MORE = 1000,     /* which grows with the matrix, */
    NEGATIVES_FOR_A_NODE_MORE = 40,     /* and with colours, which make the basis dense */
    MOST_SOLVED_LITERALS = 2000000,     /* CaDiCaL polls only after about 0.1 s for each million */
    MOST_CERTIFIED_LITERALS = 12000000, /* 1 GB: it cannot report that memory ran out */
    LITERALS_IN_A_NODE = 32,            /* the cost of a call of CaDiCaL */
    NODES_IN_A_CONFLICT = 30,           /* the cost of a conflict, */
    LITERALS_FOR_A_NODE_MORE = 3000,    /* which grows with the formula */
    MOST_CUTS = 16,                     /* for one graph and one model */
    LARGEST_PAIRWISE = 12,              /* up to so many, "at most one" is a clause for each pair */
    LARGEST_UNARY = 300000              /* terms times bound of a sum that is added in unary */
};

/* Proofs: conflicts, certificates and counts. */
enum {
    TRIAL_EFFORT = 1 << 17,      /* to decide a conflict less some rules, at least */
    LAST_TRIAL_EFFORT = 1 << 20, /* more, for the rules that are still open then */
    EXPLAINING_EFFORT = 1 << 19, /* to find a reason, or a smaller window */
    COUNTING_EFFORT = 1 << 20,   /* to confirm the clauses of a counting argument: a second */
    CONFIRMING_EFFORT = 1 << 22, /* to confirm other clauses */
    FARKAS_EFFORT = 1 << 24,     /* to find a Farkas certificate after another proof */
    FEWEST_SAMPLED_SLOTS = 257,  /* `count --limit` samples layouts on a map this large, */
    MOST_SAMPLES = 100           /* toward a limit this low; elsewhere the search is as quick */
};

#endif
