/* From a proof for all the rules to the few that clash, with a reason. */
#ifndef INLAY_DECIDE_SHRINK_H
#define INLAY_DECIDE_SHRINK_H

#include "decide/turns.h"

/* A scenario with some of another's rules. It must not move. */
struct subset {
    struct scenario scenario;
    struct question question;
    struct rule *rules;
};

/* Makes room for all the rules, and has none yet. End it with free(subset->rules). */
bool subset_init(struct subset *subset, const struct question *whole);
void subset_add(struct subset *subset, const struct rule *rule);

/*
 * `proved` is the answer for the whole question, and took what the budget has spent. The conflict
 * goes into the decision's arena. False when memory runs out.
 */
bool shrink_conflict(struct job *job, const struct question *question, const struct answer *proved,
                     struct budget *budget, struct decision *decision);

/*
 * describe.c: fills in the method, reason and place of a conflict whose rules are the question's.
 */
bool describe_conflict(const struct question *question, const struct proof *proof,
                       struct arena *arena, struct conflict *conflict);

#endif
