/* The tuning numbers of deciding and counting, beside the portfolio's. An effort is in nodes. */
#ifndef INLAY_DECIDE_TUNING_H
#define INLAY_DECIDE_TUNING_H

#include "base/tuning.h"

/* Taking turns. */
enum {
    DEDUCING_SHARE = 2,      /* efforts for deduction in a round, */
    GUESSING_SHARE = 4,      /* and for the guess of a plain layout */
    DESIGN_LIMIT_GROWTH = 8, /* of the limit of an attempt that was cut short, */
    WITNESS_LIMIT_GROWTH = 2 /* and the same where any layout will do */
};

/* Shrinking a conflict: what a trial gets besides TRIAL_EFFORT. */
enum {
    TRIAL_TIMES_THE_PROOF = 2,   /* so many times what the first proof took, */
    TRIAL_EFFORT_FOR_A_SLOT = 8, /* and more on a large map */
    LAST_TRIAL_GROWTH = 4 /* a last trial has so many times all that, and LAST_TRIAL_EFFORT */
};

/* Counting without a search. */
enum {
    DEDUCTION_EFFORT = 1 << 16,      /* to show that there is no layout, */
    DEDUCTION_EFFORT_FOR_A_SLOT = 8, /* and more on a large map */
    SAMPLE_EFFORT_FOR_A_SLOT = 1024  /* for each layout that is drawn toward a limit */
};

#endif
