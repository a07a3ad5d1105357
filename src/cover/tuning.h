/* The tuning numbers of the search of a matrix. None decides whether an answer is right. */
#ifndef INLAY_COVER_TUNING_H
#define INLAY_COVER_TUNING_H

/* The driver. Work is in steps of a few nanoseconds. */
enum {
    WORK_OF_A_NODE = 256,                /* where a search is charged for its work */
    DRIVER_WORK_BETWEEN_POLLS = 1 << 18, /* of the clock */
    LEVELS_OF_PROGRESS = 24,             /* from which the share that is done is estimated */
    LEVELS_OF_THE_DRIVER = 2,            /* that it never leaves to an engine's short cut */
    DEAD_ENDS_BEFORE_RESTART = 100,      /* the first one; each later one waits */
    RESTART_GROWTH = 8                   /* for one part in so many more */
};

/*
 * Arc consistency saves a large map from dead ends far away. To go through all layouts of a small
 * one, looking one step ahead is faster.
 */
enum { MOST_COLUMNS_WITHOUT_SUPPORT = 64, MOST_COLORS_WITHOUT_SUPPORT = 8192 };

/* Counting. The first three decide which solutions each shard has. */
enum {
    LEAST_PARTS = 512,               /* into which the tree is cut, */
    PARTS_OF_A_SHARD = 32,           /* and at least so many for each shard */
    TRIAL_NODES_OF_A_PART = 64,      /* to find that cut, for each part that is wanted */
    ENTRIES_OF_ALL_THREADS = 1 << 25 /* each thread has its own links, of some 30 bytes an entry */
};

/* The `bits` engine. */
enum {
    MOST_WORDS_OF_BITS = 1 << 21,   /* 16 MB of sets; a larger matrix goes to `links` */
    MOST_SCAN_FOR_AUTO = 1 << 16,   /* words read to pick a column; with more, `links` is faster */
    MOST_COLUMNS_FOR_KERNELS = 512, /* they recurse, a level for each row chosen */
    MOST_PADDING = 8,       /* rows up to so long get one length, whose loop is always predicted */
    PACKING_PRICE = 5,      /* a step of packing, in steps of a node */
    FORECASTS = 512,        /* of the size of a subtree, */
    ROWS_OF_A_FORECAST = 4, /* one for each so many live rows */
    FORECAST_MEMORY = 16,   /* each is a moving average over about so many subtrees, */
    LARGEST_FORECAST = 1 << 20 /* of which none counts for more nodes */
};

#endif
