/*
 * A knob is one end of one bound, with how far it must be moved for a layout to be found. A switch
 * is a knob with one step: a key such as `traps`, whose looser value is a word.
 */
#ifndef INLAY_DECIDE_KNOB_H
#define INLAY_DECIDE_KNOB_H

#include "decide/fix/trial.h"

struct knob {
    const struct rule *rule; /* NULL for the size of the map */
    const struct rule_bound *bound;
    const char *other_end; /* of a range, as it is written */
    int64_t start;         /* the value, in units of its last decimal */
    int64_t scale;         /* such units in 1 */
    int32_t way;           /* 1 or -1 */
    bool is_percent, is_single;

    /* In steps from the start */
    int64_t most;
    int64_t proved; /* up to here there is no layout */
    int64_t tried;  /* none was found here */
    int64_t works;  /* 0 until one is found */
    bool is_exact;  /* the value at `works` does by itself, without the range back to the start */
    bool is_spent;  /* no value was found to work, or none is worth a trial */
};

struct knobs {
    struct knob *at;
    uint32_t count;
};

/* Those of some rules. */
struct knobs knobs_of(struct fixer *fixer, const struct rule *const *rules, uint32_t count);

/* Larger and smaller maps of the same proportions. */
struct knobs knobs_of_size(struct fixer *fixer);

/* The setting with which a knob was found to work. */
struct change knob_change(struct fixer *fixer, const struct knob *knob);

/* Forgets the trials that were undecided, so that they can have more effort. */
void reopen_knobs(struct knobs knobs);

/*
 * Tries a few knobs at the nearest value that is not proved to fail, the smallest change first.
 * True once one works. It then comes first, and the other knobs of its rule are spent.
 */
bool try_nearest(struct fixer *fixer, struct knobs knobs, bool only_switches);

/*
 * Bisects the knobs, each on top of `others`, always trying the smallest change first, until
 * `wanted` of them are as near to their start as this effort can bring them. Then sorts them: those
 * that work come first, the smallest change before the larger.
 */
void turn_knobs(struct fixer *fixer, struct knobs knobs, struct rule_changes others,
                uint32_t wanted);

/* Spends what is left of the budget on bringing one that works nearer, with ever more effort. */
void refine_knob(struct fixer *fixer, struct knob *knob);

/* After turn_knobs(): that is the first. */
static inline bool has_one_that_works(struct knobs knobs)
{
    return knobs.count && knobs.at->works;
}

static inline bool is_switch(const struct rule_bound *bound)
{
    return bound->slack == SLACK_WORD;
}

static inline bool knob_is_least(const struct knob *knob)
{
    return knob->works == knob->proved + 1;
}

#endif
