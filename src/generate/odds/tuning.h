/* The tuning numbers of weights, noise and the balance. None decides whether an answer is right. */
#ifndef INLAY_GENERATE_ODDS_TUNING_H
#define INLAY_GENERATE_ODDS_TUNING_H

/* Leaning toward a count, and noise. */
enum {
    MOST_LEAN_DOUBLINGS = 12, /* of the factor that steers the fill toward a count */
    DISAGREEMENT_BITS = 9,    /* halvings of a weight, for each corner that noise did not wish */
    WISH_SAMPLES = 1 << 12,   /* cells from which a count under noise is fitted */
    OCTAVES = 3,              /* of noise */
    WIDEST_GAP = 32, /* between terrains that a spacing keeps apart is marked only so far */
    MOST_TERRACE_PASSES = 12, /* that put a terrain between two that have no transition */
};

/* Finding orbits. */
enum {
    MOST_REFINED_ROWS = 1024, /* in a larger set only parts make orbits */
    MOST_CORNERED_ROWS = 128, /* up to so many, rows are also compared in pairs */
    REFINEMENTS = 4           /* rounds in which rows are told apart by their neighbours */
};

/* How a balance is fitted. */
enum {
    FEWEST_BALANCED_CELLS = 64, /* on a smaller map it would only take away variety */
    MOST_ROW_DOUBLINGS = 12,    /* of the factor of a row */
    ORBIT_DOUBLINGS = 2, /* of that of an orbit; one more for each by which it misses its share, */
    SLACK_DOUBLINGS = 6, /* and so many more, less those that the rows need */
    MOST_STEP_DOUBLINGS = 2, /* in one refit */
    FEWEST_EXPECTED = 1,   /* cells are added to what is expected, so that rare rows move slowly */
    SHORTEST_HORIZON = 64, /* in cells, where the balance follows each, */
    LONGEST_HORIZON = 1024,
    HORIZONS_IN_A_MAP = 32,
    LEAN_WEIGHT = 4, /* times as much as a missed share, in the choice among fills */
    HORIZONS_REMEMBERED = 8,
    SHORTEST_PERIOD = 16,        /* cells between refits there, or half the number of rows */
    MOST_COUNTED_CELLS = 1 << 16 /* of a larger box only some lines are counted */
};

#endif
