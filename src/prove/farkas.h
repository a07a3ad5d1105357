/* Asks Clp for a Farkas certificate that the matrix has no cover. Its answer is only a hint. */
#ifndef INLAY_PROVE_FARKAS_H
#define INLAY_PROVE_FARKAS_H

#include "prove/sums.h"

/* Starts zeroed, and serves one matrix over several turns. */
struct farkas {
    struct sums sums; /* after NONE with their multipliers, which were checked in integers */
    uint64_t iteration_nodes;
    void *clp;
    bool is_certifying; /* then it takes on a matrix of any size */
    bool is_spent;      /* more turns would not help */
};

/* Whether this build has Clp. Without it, farkas_run() decides nothing. */
bool farkas_is_built_in(void);

/* NONE, NO_MEMORY or UNDECIDED. A node of the budget takes about as long as one of a search. */
enum outcome farkas_run(struct farkas *farkas, const struct compiled *compiled,
                        struct budget *budget);
void farkas_free(struct farkas *farkas);

#endif
