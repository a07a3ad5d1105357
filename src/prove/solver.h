/* CaDiCaL on a matrix as clauses. It keeps what it has learnt from one turn to the next. */
#ifndef INLAY_PROVE_SOLVER_H
#define INLAY_PROVE_SOLVER_H

#include "prove/clauses/encoding.h"

/* Starts zeroed but for `may_shift`, and serves one matrix. */
struct solver {
    struct clauses clauses; /* with the cuts so far: after NONE, they have no model */
    struct encoding encoding;
    struct CCaDiCaL *cadical;
    size_t literals_given;
    bool may_shift;     /* set by the caller: a layout is still one when shifted round a seam */
    bool is_certifying; /* then it takes on a larger formula */
    bool is_spent;      /* more turns would not help */
};

/* Whether this build has CaDiCaL. Without it, solver_run() decides nothing. */
bool solver_is_built_in(void);

/*
 * A node of the budget takes about as long as one of a search. FOUND fills `layout`, if that is not
 * NULL, which is still to be verified.
 */
enum outcome solver_run(struct solver *solver, const struct compiled *compiled,
                        struct budget *budget, struct layout *layout);
void solver_free(struct solver *solver);

#endif
