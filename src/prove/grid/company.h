/* How many things can be near one thing, wherever on the map it is. */
#ifndef INLAY_PROVE_GRID_COMPANY_H
#define INLAY_PROVE_GRID_COMPANY_H

#include "prove/grid/deduction.h"

struct company {
    int64_t most;
    const char *section; /* of the rule that sets the bound, or NULL for lack of room */
};

static inline struct company tighter(struct company known, int64_t most, const char *section)
{
    return most < known.most ? (struct company){most, section} : known;
}

/* An upper bound on the things of a selector, which need not be given, on the whole map. */
struct company most_things(struct grid *grid, const struct selector *selector);

/* An upper bound on the other things of `others` that are near one thing of `part`. */
struct company bound_company(struct grid *grid, uint32_t part, const struct selector *others,
                             struct vicinity vicinity);

/* " under [spacing towers]", with its space, or nothing. */
const char *company_text(struct grid *grid, struct company company);

/* "needs 2 of tree within 3 of each house, and only 1 can be there under [spacing]" */
const char *shortage_text(struct grid *grid, int64_t needed, const char *guests,
                          struct vicinity vicinity, const char *subject, struct company company);

#endif
