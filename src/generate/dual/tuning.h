/* The tuning numbers of sowing. None decides whether an answer is right. */
#ifndef INLAY_GENERATE_DUAL_TUNING_H
#define INLAY_GENERATE_DUAL_TUNING_H

enum {
    SOWN_PERCENT = 20,      /* of the cells may show a tile that is too common */
    MOST_SOWINGS = 8,       /* of each cell, on average. Two are always allowed, */
    SOWING_WORK = 60000000, /* and more within so many cells times patterns */
    NARROWEST_SOWN = 16,    /* cells a side of a box */
    WIDEST_SOWN = 56,
    LARGEST_SOWN_WHOLE = 10000, /* cells of a map that may be one box */
    CELLS_FOR_A_SEED = 64,      /* at least */
    SOWING_FAILURES = 100       /* dead ends after which a box stays as it was */
};

#endif
