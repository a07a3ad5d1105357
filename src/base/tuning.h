/*
 * Tuning numbers that have no tuning.h nearer. Each trades time or memory against what is found,
 * and none decides whether an answer is right. An effort is in nodes, a few microseconds at most.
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
    MOST_REMEMBERED_WINDOWS = 1 << 14, /* of a table, each with what is left of its sets */
    OWN_FLOODS = 8,                    /* in a sweep, for things that are both start and goal */
    MOST_LINKS = 48,          /* of which chains of distances are made; further ones are left out */
    MOST_RIMS = 8,            /* along which two ways are tried for a crossing, */
    MOST_ENDS = 16,           /* with so many ends of each */
    MOST_GUESSED_THINGS = 64, /* of a count; a guess pays a pass over the map for each */
    LARGEST_TRACED_RADIUS = 32, /* a contradiction is not traced through a wider cause */
    LARGEST_PACKED = 1 << 14,   /* a reach of more cells is only measured, not packed */
    LARGEST_SURVEYED = 4,       /* the radius up to which edges say what can be near */
    LARGEST_SWEEPER = 256,      /* the width of the block that measures a swept area */
    LARGEST_SOLID_SWEEPER = 24, /* the same with storeys */
    MOST_POINTS = 400,          /* in a patch whose packings are all tried, */
    MOST_PICKED = 12,           /* with up to so many things, */
    PICKING_STEPS = 400000      /* for so many steps */
};

/* Proofs: the linear relaxation. */
enum {
    MAX_ZONES = 72,              /* further ones are merged; below MAX_INEQUALITIES and 256 */
    MAX_INEQUALITIES = 160,      /* further ones are left out */
    MAX_UNKNOWNS = 4096,         /* with more, there is no relaxation */
    MOST_EDGE_INEQUALITIES = 32, /* for families of edges that fit only each other */
    MOST_CHESSBOARD_LABELS = 16, /* with more, edges get no chessboard argument */
    LARGEST_COUNTED_RADIUS = 12, /* a wider vicinity gets no count of sides */
    LONGEST_PERIOD = 30,         /* of a colouring; below 31 */
    LARGEST_MODULUS = 32,        /* of the powers of 2, 3 and 5 by which remainders are taken */
    MOST_FACE_CLASSES = 4,       /* that share no slot, and so get zones of their own */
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
    LAST_TRIAL_EFFORT = 1 << 21, /* more, for the rules that are still open then */
    MOST_FREAK_SLOTS = 128, /* with more, a deduced clash of moves or quests goes without that */
    EXPLAINING_EFFORT = 1 << 19, /* to find a reason, or a smaller window */
    COUNTING_EFFORT = 1 << 20,   /* to confirm the clauses of a counting argument: a second */
    CONFIRMING_EFFORT = 1 << 22, /* to confirm other clauses */
    FARKAS_EFFORT = 1 << 24,     /* to find a Farkas certificate after another proof */
    FEWEST_SAMPLED_SLOTS = 257,  /* `count --limit` samples layouts on a map this large, */
    MOST_SAMPLES = 100           /* toward a limit this low; elsewhere the search is as quick */
};

/* The portfolio: how the sampler and the proofs take turns. Effort is in nodes. */
enum {
    FIRST_EFFORT = 1 << 14,        /* of each proof, doubled in each round */
    OPENING_EFFORT = 1 << 20,      /* of the deduction with which `refute` begins, */
    OPENING_EFFORT_FOR_A_SLOT = 8, /* and more for each cell of each layer */
    DESIGN_SHARE = 64,             /* efforts for the sampler in a round of `generate` */
    WITNESS_SHARE = 12,            /* and where any layout will do, as for a part of a conflict */
    MOST_ATTEMPT_DOUBLINGS = 8,    /* a round has at most 256 attempts */
    ATTEMPTS_BEFORE_RESERVE = 4,   /* then a layout that the complete search has found is taken */
    DESIGN_NODES_FOR_A_SLOT = 256, /* limit one attempt, before the proofs get a turn, */
    DESIGN_SPARE_SLOTS = 1 << 17,  /* as if the map had so many slots more */
    WITNESS_NODES_FOR_A_SLOT = 16, /* the same where any layout will do */
    WITNESS_SPARE_SLOTS = 1 << 12
};

/* The sampler: what the fill brings, and what is placed on purpose. */
enum {
    DENSE_NUMBER = 24,  /* a count of fewer tiles is met by placing them, */
    DENSE_PERCENT = 10, /* and so is one of less of its area, unless they come in chains */
    SPARSE_ODDS = 4,    /* ways that the ground outweighs so many times would come only as specks */
    LARGEST_FILL_PIECE = 64, /* in cells; a larger one is stamped after the fill */
    SMALL_SKETCH = 16,       /* so many pins are put in after the fill */
    MOST_FILLS = 3           /* until a count under noise is near its aim */
};

/* The sampler: what a violation costs. A cost is an amount times the weight of its constraint. */
enum {
    UNIT = 16,           /* the amount of one thing too many, too few, or out of place */
    FINE_UNIT = 4,       /* of one cell of a share or a chain */
    MISFIT_UNIT = 16,    /* of one side that does not fit */
    SIZE_UNIT = 8,       /* of each doubling of a stray component */
    STEP_UNIT = 4,       /* of each step by which a walk is too long or too short, */
    LONGEST_EXCESS = 32, /* up to so many too long */
    DEEPEST_EXCESS = 4,  /* things too many in one vicinity that are told apart */
    MOST_GAIN = 32,      /* for which one move can break other constraints */
    FIRST_WEIGHT = 16,
    FIRM_WEIGHT = 80,          /* of edges, masks and upper ends of local sums */
    MOST_WEIGHT_GAIN = 128,    /* a constraint that stays broken comes to weigh so much more, */
    FAILURES_FOR_A_WEIGHT = 3, /* by one for so many failed moves for each of its violations */
    OVERRIDING_WEIGHT = 160,   /* from which a move that needs making good may break a firm one */
    TEMPERATURE = 60,          /* a move that costs so much more is taken half of the time */
    CLUTTER = 2,               /* the cost of a way or thing that no count holds, */
    LAST_RESORT_CLUTTER = 12,  /* of a tile of weight 0, */
    ROUGHNESS = 2,             /* and of each side on which terrain is unlike its neighbour */
    CLUTTER_WEIGHT = 4,        /* of those; they keep out only moves that mend nothing, */
    MOST_CLUTTER = 96          /* and a move that takes it out earns at most so much */
};

/* The sampler: windows. */
enum {
    WIDEST_WINDOW = 25,
    WINDOW_FAILURES = 40,    /* dead ends after which the search of a window gives up */
    WINDOW_NODES = 1024,     /* and so it does after so much work; half as often after twice that */
    MOST_COLUMN_TERMS = 24,  /* a larger local sum only vetoes rows */
    MOST_PAIRED_TERMS = 12,  /* a larger spacing is one column, and not one for each pair */
    MOST_PIECES_TRIED = 512, /* in one cell of a window */
    MOST_COMPARED = 32,      /* cells, to find the one with the fewest rows */
    STICKINESS = 4 /* a row's odds halve so often for each neighbour that it would change */
};

/* The sampler: mending the windows of a table round a move. */
enum {
    MENDING_MARGIN = 6,  /* windows round those that have changed may change too */
    WIDEST_MENDING = 28, /* windows a side that are mended at once; half that is the most margin */
    MENDING_FAILURES = 24, /* dead ends after which it takes a wider margin */
    CHANGE_DOUBLINGS = 4   /* a pattern's odds halve so often for each cell that it changes */
};

/* The sampler: placing things. */
enum {
    FEWEST_SITES = 24, /* a thing takes the best of so many, and of more when moves fail */
    MOST_SITES = 200,
    FEWEST_TOURED = 4096,       /* cells that are looked at for a site, doubled as moves fail */
    LONGEST_GUESSED_WALK = 100, /* in steps; a longer one has no say in where its ends go */
    NEW_GROUND_STALL = 32, /* failed moves, before a site that does harm gives way to new ground */
    SCATTER_FAILURES = 5,  /* in a row, that end the placing of a count's things, */
    JOINT_FAILURES = 16,   /* or of those that must be built into ways or walls */
    FLOCK_SIZE = 4,        /* on average, of things that must be near each other */
    CROWDED_PERCENT = 4, /* of the area; every other attempt packs pieces that cover more in rows */
    MOST_PACKINGS = 8,   /* in rows, of things that are too many to scatter */
    MOST_MADE_GOOD = 6,  /* things that a move adds or removes to keep the counts */
    MAKING_GOOD_NODES = 8192 /* for that; half as often twice as many */
};

/* The sampler: how far moves reach, and when to give up. */
enum {
    FIRST_HORIZON = 1024,  /* cells that the update of a graph may visit, doubled as moves fail */
    POLISH_HORIZON = 4096, /* cells of the longest loop that is found needless */
    WIDEST_CUT = 50,       /* cells that are blocked to cut a walk */
    LONGEST_BEND = 12,     /* steps of a way that are pushed aside to make it longer, and how far */
    MOST_SMOOTHINGS = 3,   /* passes over terrain that moves have changed */
    MOST_ROUNDS = 6,       /* in which a higher layer starts again */
    LOWER_LAYER_STALL = 128,   /* failed moves for each violation, before lower layers may change */
    FIRST_PATIENCE = 1 << 17,  /* nodes without progress that end the first attempt */
    PATIENCE_FOR_A_CELL = 320, /* which limits that on a small map */
    NODES_FOR_AN_AMOUNT = 32,  /* more, for the violations that are left */
    NODES_IN_A_MOVE = 512, /* patience lasts for at least as many moves as would take this each */
    FEWEST_MOVES = 32      /* and for so many more */
};

/* The sampler: which constraint and which move is next. */
enum {
    MOST_SHARES = 32,           /* of the work, one for each violation of a constraint */
    WINS_REMEMBERED = 16,       /* after so many of one move, the record of all is halved, */
    TRIES_REMEMBERED = 128,     /* and after so many tries */
    FULLY_CHARGED_NODES = 2048, /* of one move; more count for an eighth */
    IDLE_NODES = 8, /* a move that takes no more had nothing to do. Its charge doubles, */
    MOST_IDLE = 7   /* up to so many times in a row */
};

/* The sampler: what a route pays. */
enum {
    LONGEST_ROUTE_SEARCH = 1 << 22, /* in steps, of 36 bytes each */
    SHORTEST_LOOP = 10,             /* cells between its ends, for which a loop pays nothing more */
    CELLS_SHOWN = 4, /* of a route are in place when a step is held to the local sums */
    STEP_TOLL = 12,
    GUESSED_TOLL = 30,   /* for each step that is left */
    OLD_WAY_TOLL = 3,    /* for a step on a way that is there */
    PATCH_TOLL = 56,     /* at most, at random, in patches */
    RARITY_TOLL = 14,    /* for each time that a tile is half as heavy as the heaviest way, */
    MOST_RARITY = 8,     /* up to so many times */
    TERRAIN_TOLL = 16,   /* for going over terrain that is not the background */
    RIM_TOLL = 100,      /* for a way that waited, a cell from the rim; twice that on the rim */
    SCARCE_TOLL = 60,    /* for a tile that a count limits, */
    SURPLUS_TOLL = 500,  /* and for one that it has enough of */
    MISFIT_TOLL = 30,    /* for a tile whose neighbours must change */
    CROSSING_TOLL = 120, /* for breaking another way, or each cell of a thing that is lifted */
    CLASH_TOLL = 1000,   /* for breaking a local sum */
    LOOP_TOLL = 300      /* for ending in the component where it began */
};

#endif
