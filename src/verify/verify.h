/* Checks a finished layout against its scenario. It shares only scenario/ with the search. */
#ifndef INLAY_VERIFY_VERIFY_H
#define INLAY_VERIFY_VERIFY_H

#include "base/budget.h"
#include "scenario/layout.h"

enum fault_kind { FAULT_COVER, FAULT_EDGE, FAULT_ON, FAULT_SYMMETRY, FAULT_RULE };

struct fault {
    enum fault_kind kind;
    const struct rule *rule; /* NULL unless the kind is FAULT_RULE */
    uint32_t cell, layer;    /* NO_CELL where no one cell is at fault, as when a count is short */
    const char *text;        /* a sentence that names neither the rule nor the cell */
};

/* Starts zeroed, and serves one layout. Past MAX_FAULTS of a rule, faults are only counted. */
struct faults {
    struct arena arena;
    LIST(struct fault) list;
    size_t total;
    size_t *rule_totals; /* for each rule of the scenario, how many of `total` are its own */
    const struct rule *undecided; /* a quest that is too large to judge, if all else holds */
};

enum { MAX_FAULTS = 1000 };

/* Each member may be zero. */
struct verifying {
    struct faults *faults; /* without them it stops at the first fault */
    uint32_t threads;      /* share the rows of a large map */
    struct clock *clock;   /* not polled for the first milliseconds, so a small check always ends */
    /*
     * Only a quest can take far more steps than the map has cells. With `quest_steps`, those of all
     * layouts of one search add up there, and may not pass what its node limit allows.
     */
    uint64_t *quest_steps;
    uint64_t max_nodes;
};

/* Once there are more, the search must end: its next layout is not the one that its seed gives. */
uint64_t quest_steps_allowed(uint64_t max_nodes);

/*
 * OUTCOME_FOUND if the layout holds, OUTCOME_NONE if it is broken. OUTCOME_UNDECIDED if the clock
 * stopped it or a quest is past its limits or its steps, and `faults` then mean nothing. Any grid
 * of face numbers may be given, such as a half-filled one.
 */
enum outcome verify(const struct scenario *scenario, const struct layout *layout,
                    struct verifying how);

/* It takes no clock, so nothing stops it. It is for layouts that are small whatever the rules. */
static inline enum outcome verify_layout(const struct scenario *scenario,
                                         const struct layout *layout, struct faults *faults)
{
    return verify(scenario, layout, (struct verifying){.faults = faults});
}

/* The fault's section, or what stands for one: "cover", "edges", "on" or "symmetry". */
const char *fault_subject(const struct fault *fault);

void faults_free(struct faults *faults);

#endif
