#include "scenario/lattice.h"

static int64_t compare_on_squares(enum metric metric, struct point offset, int64_t distance)
{
    return metric_compare(metric, offset.x, offset.y, distance);
}

const struct lattice square_lattice = {.side_count = SIDES,
                                       .opposites = {SOUTH, WEST, NORTH, EAST},
                                       .steps = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                                       .is_two_coloured = true,
                                       .compare = compare_on_squares};
