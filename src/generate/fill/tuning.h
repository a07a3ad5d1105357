/* The tuning numbers of the fill. None decides whether an answer is right. */
#ifndef INLAY_GENERATE_FILL_TUNING_H
#define INLAY_GENERATE_FILL_TUNING_H

/* The sweep. */
enum {
    SWEEP_BAND = 16,   /* lines that one thread sweeps */
    SWEEP_MARGIN = 32, /* cells before a seam or border that are left to blocks */
    SMALLEST_SWEPT_SIDE = 64,
    LONGEST_STRETCH = 128,    /* cells of a line that are searched as one chain, */
    LOOK_AHEAD = 4,           /* and those past it that must have a cover too */
    CELLS_A_THREAD = 1 << 15, /* at least */
    EFFORT_A_CELL = 8,        /* steps that may go into making the chain of a line */
};

/* A stretch of a sweep that has failed. */
enum {
    MENDED_PIECE = 16,   /* it is filled in pieces so long, and those that fail too are mended */
    MEND_TRIES = 4,      /* of a block round a stretch that has failed, */
    MEND_GROWTH = 2,     /* so much larger each time, */
    MEND_SEARCHED = 3,   /* with so many cells searched past it */
    MEND_PROPAGATED = 2, /* and so many more propagated, */
    MEND_FAILURES = 100, /* for so many dead ends */
    MENDS_A_STEP = 12    /* of a band; after more the sweep gives up */
};

/* Blocks. Their sizes are a table in fill.c. */
enum {
    LOWEST_BLOCK = 8,           /* lines; no block has fewer */
    MOST_ROWS_IN_BLOCKS = 8192, /* with more, a layer is filled in small blocks */
    FEWEST_FOR_THREADS = 4,     /* blocks in a wave */
    SPREAD_BLOCK = 32,          /* cells a side, in which borders and masks are propagated */
    TRIES_AN_ATTEMPT = 8,       /* more for a block that has failed, with each attempt */
    TRIES_BEFORE_SCARCE = 4,    /* then it may take scarce rows */
    FURTHEST_BACK = 96,         /* cells that it grows over its neighbours */
    DOOMED_TRIES = 3,           /* that fail with no choice made say that the cause lies far away */
};

/* The first blocks of a 3D map, which go through all storeys. */
enum {
    SOLID_BLOCK_CELLS = 1 << 15, /* about so many, */
    WIDEST_SOLID_BLOCK = 128,
    SOLID_PROPAGATED = 6 /* and so many past each side are propagated; below LOWEST_BLOCK */
};

/* Fenced bands. */
enum {
    FENCED_BAND = 16,    /* lines */
    FENCE_DISTANCE = 12, /* lines between it and the fence, which are only propagated */
    FENCED_FAILURES = 4, /* dead ends that a try may meet, for each column */
    FENCED_TRIES = 16,   /* for a band that has failed, */
    FENCED_BACK = 12     /* which grows by so many lines at most: high columns thrash */
};

/* A map that wraps as one block. A dead end there may cost as much as the whole fill. */
enum {
    LARGEST_BLOCK = 1 << 24, /* rows in all cells */
    SEAM_FAILURES = 8,       /* dead ends that the first try may meet */
    SEAM_TRIES = 8           /* after that one */
};

/* When a balance is fitted. Work is as work_of() counts it. */
enum {
    MOST_STEERED_CELLS = 1 << 14, /* on a map of so many, the balance follows each cell, */
    LARGEST_SPIRAL = 1 << 21,     /* and with so many rows in all cells the fill is one spiral */
    SPIRAL_FAILURES = 100,        /* dead ends that it may meet, */
    CELLS_FOR_A_FAILURE = 16,     /* and one more for so many cells */
    MOST_BALANCED_FILLS = 8,      /* of such a map, of which the best is kept, */
    CELLS_FOR_AN_ERROR = 64,      /* until no more than one in so many is out of balance */
    WORK_FOR_SHARES = 40000,      /* for all of them, */
    WORK_FOR_ORBITS = 16000,      /* and where weights are odds */
    EASY_WORK = 4,                /* times the least, after which a second fill is always made */
    CELLS_IN_A_FAILURE = 16,      /* the work of a dead end */
    EPOCHS = 16,                  /* of a larger map, after each of which the balance is refitted */
    PILOTS = 2,                   /* in blocks, before such a map, */
    PILOT_SIDE = 96,
    PILOT_WORK = 100000,      /* for all of them */
    PILOT_WIDTH = 64,         /* of the pilot bands of a sweep, */
    CELLS_FOR_A_PILOT = 4096, /* of which the map gets one for so many cells */
    FEWEST_PILOT_BANDS = 12,
    MOST_PILOT_BANDS = 40 /* which is what shares always get */
};

#endif
