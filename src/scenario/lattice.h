/* How cells lie beside each other. Rules and searches ask this, and assume no shape of cell. */
#ifndef INLAY_SCENARIO_LATTICE_H
#define INLAY_SCENARIO_LATTICE_H

#include <stdbool.h>
#include <stdint.h>

#include "base/numbers.h"

/*
 * The sides of a square, and the two more of a cube. A hexagon's are 0 to 5, clockwise. Code that
 * counts to SIDES is for flat squares alone; any other has room for MAX_SIDES and uses EACH_SIDE.
 */
enum side { NORTH, EAST, SOUTH, WEST, UP, DOWN, SIDES = UP, MAX_SIDES = DOWN + 1 };

enum metric { METRIC_MANHATTAN, METRIC_CHEBYSHEV, METRIC_EUCLIDEAN };

/*
 * A position, which is a column, a row and a storey, or the offset from one cell to another. On
 * hexagons an offset is in axial coordinates, so that it has one form wherever it starts.
 */
struct point {
    int32_t x, y, z;
};

struct lattice {
    uint32_t side_count;
    uint32_t turn_count; /* in a full circle. So many sides are upright, and they come first */
    uint32_t mirror;     /* a flip takes upright side s to side `mirror` - s */
    enum side opposites[MAX_SIDES];
    struct point steps[MAX_SIDES];         /* to the cell across each side */
    const char *side_names[MAX_SIDES + 1]; /* NULL follows the last */
    struct point turned[2], flipped[2];    /* what a turn and a flip make of one along x and y */
    bool is_two_coloured; /* like a chessboard: every closed walk has an even length */
    /* Compares the length of an offset with `distance`: negative, 0 or positive. */
    int64_t (*compare)(enum metric metric, struct point offset, int64_t distance);
};

/* Hexagons with a pointed top lie in rows, and those with a flat top in columns. */
extern const struct lattice square_lattice, cube_lattice, hex_row_lattice, hex_column_lattice;

static inline struct point point_plus(struct point a, struct point b)
{
    return (struct point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline struct point point_minus(struct point a, struct point b)
{
    return (struct point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline struct point point_times(struct point a, int32_t times)
{
    return (struct point){a.x * times, a.y * times, a.z * times};
}

static inline bool points_equal(struct point a, struct point b)
{
    return a.x == b.x && a.y == b.y && a.z == b.z;
}

/* Along rows, then storeys: negative, 0 or positive. */
static inline int32_t point_compare(struct point a, struct point b)
{
    return a.z != b.z ? a.z - b.z : a.y != b.y ? a.y - b.y : a.x - b.x;
}

static inline bool side_is_upright(const struct lattice *lattice, enum side side)
{
    return side < lattice->turn_count;
}

static inline int32_t turn_degrees(const struct lattice *lattice, uint32_t turns)
{
    return (int32_t)(turns * 360 / lattice->turn_count);
}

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
