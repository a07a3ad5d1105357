/* What each method of proof is asked, and what it says about a proof. */
#ifndef INLAY_PROVE_PROOF_H
#define INLAY_PROVE_PROOF_H

#include "scenario/decision.h"

struct question {
    const struct scenario *scenario;
    /* Placements that must stay, or NULL: those of `kept` in the cells where `keep` is true. */
    const struct layout *kept;
    const bool *keep;
};

static inline uint64_t question_slots(const struct question *question)
{
    return (uint64_t)map_cells(&question->scenario->map) * question->scenario->layer_count;
}

/* Starts zeroed, and ends with arena_free(). */
struct proof {
    struct arena arena;
    enum method method;
    const char *reason;  /* or NULL */
    uint64_t *cells;     /* a bit for each cell that it rests on; NULL if it has no one place */
    struct box window;   /* the box that was compiled; empty for the whole map */
    uint32_t worst_cell; /* where a search of that failed most, or NO_CELL */
};

#endif
