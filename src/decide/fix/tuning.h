/* The tuning numbers of the search for fixes. An effort is in nodes. */
#ifndef INLAY_DECIDE_FIX_TUNING_H
#define INLAY_DECIDE_FIX_TUNING_H

enum {
    FIXING_NODES = 12 << 20,      /* for all trials, */
    FIXING_NODES_FOR_A_SLOT = 64, /* and more on a large map */
    FIXING_MS = 3500,             /* without a node limit, it ends so long after its start, */
    REFINING_TIMES = 2,           /* or after so many times as long as the first layout took */
    FIRST_TRIAL = 1 << 18,        /* the effort of a trial, */
    TRIAL_FOR_A_SLOT = 16,        /* with more on a large map, */
    TRIAL_GROWTH = 4,             /* and so many times more in each further round */
    PROOF_SHARE = 4,              /* the proofs go first, with one part in so many of it */
    LOADING_NODES = 4096,         /* what loading the changed rules is charged */
    MOST_SUSPECTS = 3,            /* where nothing is proved: of the rules most often broken, */
    MOST_SWITCHED = 2,            /* and of the others that have a switch */
    MOST_NEAREST = 3,             /* trials of the nearest values, with which a round begins */
    MOST_RULE_FIXES = 3,          /* offers that each change one rule */
    MAP_SHARE = 4,         /* of the nodes left, one in so many may go to changes to the map */
    MOST_MAP_DOUBTS = 2,   /* undecided trials that end the search for a change to the map */
    NEAR_SIZES = 2,        /* each size that differs by so many rows and columns is tried, */
    MOST_GROWTH = 2,       /* and then maps up to so many times as wide and high again */
    MOST_HOLES_TRIED = 16, /* up to so many are filled in one at a time */
    LARGEST_OUTLINE = 1024 /* cells that a setting may spell out */
};

#endif
