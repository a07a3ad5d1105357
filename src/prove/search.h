/* Decides a scenario, or counts its layouts, by searching its whole matrix. */
#ifndef INLAY_PROVE_SEARCH_H
#define INLAY_PROVE_SEARCH_H

#include "compile/compile.h"

struct layout_search {
    uint64_t seed;
    uint32_t attempt; /* each shuffles anew */
    /*
     * Only a witness is wanted: weights do not matter, and things that put a rule under obligation
     * are tried last. Otherwise rows are shuffled by weight, with weight 0 last. Either way blanks
     * go first.
     */
    bool any_layout;
};

/*
 * Searches a compiled map or box, on `links`; cells to keep are an option of compile_scenario().
 * FOUND fills `layout`, which comes from layout_init() or is NULL, and is still to be verified.
 * NONE is a proof. The budget is charged for the work of watchers and of large matrices too, so
 * that a node of it takes a few microseconds at most. `*worst_cell` is where the search failed
 * most, or NO_CELL.
 */
enum outcome prove_search(const struct compiled *compiled, const struct layout_search *search,
                          struct budget *budget, struct layout *layout, uint32_t *worst_cell);

/*
 * As search_count(), into `stats->solutions`. UNDECIDED also if the matrix is too large to build,
 * which adds an error.
 */
enum outcome prove_count(const struct scenario *scenario, enum engine engine,
                         const struct counting *counting, struct budget *budget,
                         struct search_stats *stats, struct messages *messages);

#endif
