/* What the deductions from a quest share. */
#ifndef INLAY_PROVE_GRID_QUESTS_H
#define INLAY_PROVE_GRID_QUESTS_H

#include "prove/grid/arcs.h"

struct lock_sets {
    const struct lock *lock;
    struct selection gate, key;
    /* In the latest sweep: */
    bool may_open;
    uint32_t turn; /* how many locks came to open before it */
    const char *why_shut;
};

#define EACH_LOCK(each, sets)                                                                      \
    for (struct lock_sets * (each) = (sets)->locks;                                                \
         (each) && (each) < (sets)->locks + (sets)->constraint->quest.lock_count; (each)++)

/* sure_plays.c */
constraint_step sweep_certain_plays;

/*
 * relax_keys.c: the most plays that the quest needs, one for each cell of a start and each visit.
 */
int64_t most_plays(struct grid *grid, const struct constraint_sets *sets);

#endif
