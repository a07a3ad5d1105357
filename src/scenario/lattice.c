#include "scenario/lattice.h"

#include <stdlib.h>

static int64_t compare_on_squares(enum metric metric, struct point offset, int64_t distance)
{
    return metric_compare(metric, offset.x, offset.y, distance);
}

static int64_t compare_on_cubes(enum metric metric, struct point offset, int64_t distance)
{
    const int64_t x = abs(offset.x), y = abs(offset.y), z = abs(offset.z);
    if (metric == METRIC_EUCLIDEAN)
        return x * x + y * y + z * z - distance * distance;
    return (metric == METRIC_MANHATTAN ? x + y + z : MAX(MAX(x, y), z)) - distance;
}

/* The only distance is the number of steps. */
static int64_t compare_on_hexagons(enum metric metric, struct point offset, int64_t distance)
{
    (void)metric;
    return (abs(offset.x) + abs(offset.y) + abs(offset.x + offset.y)) / 2 - distance;
}

const struct lattice square_lattice = {.side_count = SIDES,
                                       .turn_count = 4,
                                       .opposites = {SOUTH, WEST, NORTH, EAST},
                                       .steps = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}},
                                       .side_names = {"north", "east", "south", "west"},
                                       .turned = {{0, 1, 0}, {-1, 0, 0}},
                                       .flipped = {{-1, 0, 0}, {0, 1, 0}},
                                       .is_two_coloured = true,
                                       .compare = compare_on_squares};

const struct lattice cube_lattice = {
    .side_count = 6,
    .turn_count = 4,
    .opposites = {SOUTH, WEST, NORTH, EAST, DOWN, UP},
    .steps = {{0, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}},
    .side_names = {"north", "east", "south", "west", "up", "down"},
    .turned = {{0, 1, 0}, {-1, 0, 0}},
    .flipped = {{-1, 0, 0}, {0, 1, 0}},
    .is_two_coloured = true,
    .compare = compare_on_cubes};

const struct lattice hex_row_lattice = {
    .side_count = 6,
    .turn_count = 6,
    .mirror = 5,
    .opposites = {3, 4, 5, 0, 1, 2},
    .steps = {{1, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}, {0, -1, 0}},
    .side_names = {"north-east", "east", "south-east", "south-west", "west", "north-west"},
    .turned = {{0, 1, 0}, {-1, 1, 0}},
    .flipped = {{-1, 0, 0}, {-1, 1, 0}},
    .compare = compare_on_hexagons};

const struct lattice hex_column_lattice = {
    .side_count = 6,
    .turn_count = 6,
    .opposites = {3, 4, 5, 0, 1, 2},
    .steps = {{0, -1, 0}, {1, -1, 0}, {1, 0, 0}, {0, 1, 0}, {-1, 1, 0}, {-1, 0, 0}},
    .side_names = {"north", "north-east", "south-east", "south", "south-west", "north-west"},
    .turned = {{0, 1, 0}, {-1, 1, 0}},
    .flipped = {{-1, 1, 0}, {0, 1, 0}},
    .compare = compare_on_hexagons};
