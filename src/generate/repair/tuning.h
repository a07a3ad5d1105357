/* The tuning numbers of repair. None decides whether a layout is right. */
#ifndef INLAY_GENERATE_REPAIR_TUNING_H
#define INLAY_GENERATE_REPAIR_TUNING_H

enum {
    CHANGE_CLUTTER = 12,      /* what a changed cell costs a move that mends nothing */
    STALL_FOR_A_DOUBLING = 3, /* of the cells that one move may change, which start at one */
    PLAIN_ATTEMPTS = 1,       /* later ones first draw ever more round the faults anew */
    OPEN_SHARE = 16,          /* where more than one slot in so many is open, a fill draws them */
    CLUSTER_REACH = 1,        /* changed cells this close along each axis belong together */
    RETRY_NODES = 4096,       /* for mending a cluster in another way, */
    RETRY_NODES_FOR_A_CELL = 64,  /* and more for each of its cells */
    RETRIES = 3,                  /* in a row may fail for each cell of a cluster but the first, */
    SMALL_RETRIES = 4096,         /* and so many more, shared by the slots of the map */
    RETRYING_NODES = 1 << 15,     /* for all retries, */
    RETRYING_NODES_FOR_A_SLOT = 4 /* and more on a large map */
};

#endif
