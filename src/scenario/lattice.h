/* How cells lie beside each other. Rules and searches ask this, and assume no shape of cell. */
#ifndef INLAY_SCENARIO_LATTICE_H
#define INLAY_SCENARIO_LATTICE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/numbers.h"

/* The sides of a square. No lattice has more than SIDES. */
enum side { NORTH, EAST, SOUTH, WEST, SIDES };

enum metric { METRIC_MANHATTAN, METRIC_CHEBYSHEV, METRIC_EUCLIDEAN };

/* A position, or the offset from one cell to another. z is 0 on a flat map. */
struct point {
    int32_t x, y, z;
};

struct lattice {
    uint32_t side_count;
    enum side opposites[SIDES];
    struct point steps[SIDES]; /* to the cell across each side */
    bool is_two_coloured;      /* like a chessboard: every closed walk has an even length */
    /* Compares the length of an offset with `distance`: negative, 0 or positive. */
    int64_t (*compare)(enum metric metric, struct point offset, int64_t distance);
};

extern const struct lattice square_lattice;

/* Of two opposite sides, the one that leads on in reading order. */
static inline bool side_leads_on(const struct lattice *lattice, enum side side)
{
    const struct point step = lattice->steps[side];
    return (step.z ? step.z : step.y ? step.y : step.x) > 0;
}

/* The `compare` of squares. Seams are the caller's business. */
static inline int64_t metric_compare(enum metric metric, int64_t dx, int64_t dy, int64_t distance)
{
    dx = dx < 0 ? -dx : dx;
    dy = dy < 0 ? -dy : dy;
    if (metric == METRIC_EUCLIDEAN)
        return dx * dx + dy * dy - distance * distance;
    return (metric == METRIC_MANHATTAN ? dx + dy : MAX(dx, dy)) - distance;
}

#endif
