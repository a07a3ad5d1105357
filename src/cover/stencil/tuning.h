/* The tuning numbers of a search of a stencil. None decides whether an answer is right. */
#ifndef INLAY_COVER_STENCIL_TUNING_H
#define INLAY_COVER_STENCIL_TUNING_H

enum {
    WORK_BETWEEN_POLLS = 1 << 17, /* of the clock, in rows or words */
    FAILURES_BEFORE_RETREAT = 16, /* dead ends at one place; doubled with every other retreat */
    FIRST_RETREAT = 8,            /* choices that are then taken back; doubled with each, */
    FURTHEST_DOUBLING = 24,       /* up to so many times */
    FEWEST_CELLS_FOR_GUIDES = 64, /* a smaller search has too few draws to pay for them */
    FEWEST_REMEMBERED = 100,      /* live rows; what fewer fit is sooner joined than looked up */
    MOST_MEMO_WORDS = 1 << 20,    /* 8 MB, after which a memo forgets all */
    STATES_A_ROW = 4              /* a chain may have so many for each row of its stencil */
};

#endif
