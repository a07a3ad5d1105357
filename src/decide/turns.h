/* The rounds in which the sampler and the proofs take turns on one scenario. */
#ifndef INLAY_DECIDE_TURNS_H
#define INLAY_DECIDE_TURNS_H

#include "decide/decide.h"
#include "prove/deduce.h"

enum aim {
    AIM_DESIGN,  /* a layout that looks designed */
    AIM_WITNESS, /* any layout; one is expected */
    AIM_PROOF    /* any layout; none is expected */
};

/* What all the questions of one decision share. */
struct job {
    const struct scenario *scenario;
    const struct deciding *deciding;
    struct facesets sets; /* made when first needed */
    struct decision_stats stats;
    uint64_t quest_steps; /* as in struct verifying */
};

/* Starts zeroed. */
struct answer {
    struct layout layout; /* FOUND: verified. UNDECIDED: the best attempt, if there was one */
    struct proof proof;   /* NONE; it has no reason yet */
    enum depth depth;     /* NONE by deduction: how far that had to go */
    uint32_t attempts;
    uint32_t *breaches; /* or NULL: for each rule and then for the tiles, attempts that broke it */
};

enum outcome take_turns(struct job *job, const struct question *question, enum aim aim,
                        struct budget *budget, struct answer *answer);
void answer_free(struct answer *answer);

/* prove_by_deduction() with at most `nodes` of the budget. */
enum outcome deduce(struct job *job, const struct question *question, struct deducing *deducing,
                    uint64_t nodes, struct budget *budget, struct proof *proof);

bool is_deduction(enum method method);

#endif
