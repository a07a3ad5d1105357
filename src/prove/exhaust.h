/* The methods that work on a matrix, of the whole map or of a window, taking turns. */
#ifndef INLAY_PROVE_EXHAUST_H
#define INLAY_PROVE_EXHAUST_H

#include "prove/farkas.h"
#include "prove/proof.h"
#include "prove/search.h"
#include "prove/solver.h"

/* Starts zeroed but for `box`, and must not move. */
struct exhaustion {
    struct box box; /* empty for the whole map */
    struct compiled compiled;
    bool is_compiled;
    bool is_too_large;
    bool has_model; /* the clauses have one, so the optional methods can prove nothing */
    struct farkas farkas;
    struct solver solver;
    uint32_t worst_cell; /* where the latest search failed most, or NO_CELL */
};

/*
 * Builds the matrix if there is none yet and `effort` nodes would pay for it. FOUND once it is
 * there; UNDECIDED until then.
 */
enum outcome exhaust_compile(struct exhaustion *exhaustion, const struct question *question,
                             uint64_t effort, struct budget *budget);

/* Searches with `effort` nodes. Here and below, NONE fills in the proof's method and place. */
enum outcome exhaust_search(struct exhaustion *exhaustion, const struct layout_search *search,
                            uint64_t effort, struct budget *budget, struct layout *layout,
                            struct proof *proof);

/*
 * Gives Clp and CaDiCaL, where they are built in, budgets of their own in step with `effort`. It is
 * FOUND only if `layout` is not NULL.
 */
enum outcome exhaust_optional(struct exhaustion *exhaustion, uint64_t effort, struct clock *clock,
                              struct layout *layout, struct proof *proof);

void exhaustion_free(struct exhaustion *exhaustion);

#endif
