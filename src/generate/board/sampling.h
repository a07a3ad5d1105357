/* What an attempt is asked for, and what it tells of itself. */
#ifndef INLAY_GENERATE_SAMPLING_H
#define INLAY_GENERATE_SAMPLING_H

#include "cover/engine.h"
#include "scenario/layout.h"

struct original;

/* Where a fill begins, its tiles come more freely than elsewhere; where it ends, less so. */
enum fill_order {
    FILL_OUTWARD, /* from the middle of a small map */
    FILL_INWARD,  /* from the rim of a chunk, so that what crosses it goes on as it likes */
    FILL_ACROSS   /* line by line, so that a seam in the middle is like any other line */
};

struct sampling {
    uint64_t seed;
    uint32_t attempt; /* from 0. Each draws anew, and later ones vary the method */
    uint32_t threads;
    enum engine engine;
    bool any_layout; /* only a witness is wanted: looks, weights and aims do not matter */
    /* Placements that must stay, or NULL: those of `kept` in the cells where `keep` is true. */
    const struct layout *kept;
    const bool *keep;                /* for each cell of each layer; it never splits a placement */
    const struct original *original; /* in a repair, else NULL */
    enum fill_order order;
    bool ground_held;    /* in the attempt before, as `struct sample_report` has it */
    bool is_provisional; /* what is kept may break rules, which a repair will mend afterwards */
};

struct sample_report {
    bool used_links, used_bits;
    bool has_open_cells; /* a fill gave up */
    bool ground_held;    /* the lowest layer kept its own rules, before the next was begun */
    uint64_t restarts;   /* windows drawn again */
    uint64_t repairs;    /* changes tried */
    uint64_t faults;     /* how far the layout is from holding; lower is closer */
};

#endif
