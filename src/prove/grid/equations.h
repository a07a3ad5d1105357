/* Shows that linear bounds on whole numbers of 0 or more have no solution. All of it is exact. */
#ifndef INLAY_PROVE_GRID_EQUATIONS_H
#define INLAY_PROVE_GRID_EQUATIONS_H

#include "prove/grid/grid.h"

#define NO_LOW INT64_MIN

/* For each inequality, the sum over the unknowns of amount times unknown is within its bounds. */
struct equations {
    uint32_t count, unknown_count;
    struct range bounds[MAX_INEQUALITIES]; /* NO_LOW and RANGE_OPEN where there is none */
    LIST(int64_t) amounts; /* all inequalities of one unknown after those of another */
};

enum { USES_LOW = 1, USES_HIGH = 2, USES_PARITY = 4 };

struct clash {
    enum { CLASH_NONE, CLASH_DIVISOR, CLASH_REMAINDER, CLASH_BOUNDS } kind;
    int64_t divisor; /* of all amounts of one inequality, or the one that leaves the remainder */
    uint8_t uses[MAX_INEQUALITIES]; /* for each, which of its bounds take part */
};

/* Numbers that grow too large end the search for a clash, with none found. */
struct clash find_clash(struct grid *grid, const struct equations *equations);

#endif
