/* The geometry of a plan on a square. Along a side it depends on that side's label alone. */
#include "render/plan.h"

#include <stdlib.h>

enum { QUARTER = TILE_SPAN / 4, BLOCK_MARGIN = DOT, BLOCK_ROUNDING = 3 * DOT };

/* An S-curve from 0 to TILE_SPAN, level at both ends. */
static int64_t ease(int32_t position)
{
    const int64_t t = position;
    return t * t * (INT64_C(3) * TILE_SPAN - 2 * t) / ((int64_t)TILE_SPAN * TILE_SPAN);
}

/* Each corner's pull on a point. They add up to the square of TILE_SPAN. */
static void corner_pulls(int64_t right, int64_t down, int64_t pulls[CORNERS])
{
    pulls[0] = (TILE_SPAN - right) * (TILE_SPAN - down);
    pulls[1] = right * (TILE_SPAN - down);
    pulls[2] = right * down;
    pulls[3] = (TILE_SPAN - right) * down;
}

static uint8_t corner_surface(const struct plan *plan, int32_t x, int32_t y)
{
    int64_t pulls[CORNERS], sums[MAX_PLAN_SURFACES] = {0};
    /* Eased in full, a slanting coast would be a row of quarter circles. */
    corner_pulls((2 * (int64_t)x + ease(x)) / 3, (2 * (int64_t)y + ease(y)) / 3, pulls);
    uint8_t best = plan->around[0];
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        const uint8_t surface = plan->around[corner];
        sums[surface] += pulls[corner];
        if (sums[surface] > sums[best])
            best = surface;
    }
    return best;
}

static int64_t square(int64_t value)
{
    return value * value;
}

/* A point of a 3x3 grid over the tile: its corners, the middles of its sides, and its centre. */
static bool covers(const struct way *way, int32_t row, int32_t column)
{
    static const uint8_t bits[3][3] = {{4, NORTH, 5}, {WEST, 8, EAST}, {7, SOUTH, 6}};
    return (way->sides | way->corners << SIDES | 1U << 2 * SIDES) >> bits[row][column] & 1;
}

static bool is_bend(const struct way *way)
{
    return covers(way, 0, 1) != covers(way, 2, 1) && covers(way, 1, 0) != covers(way, 1, 2) &&
           !way->corners;
}

static bool way_covers(const struct way *way, enum role role, int32_t x, int32_t y)
{
    if (role != ROLE_HALL && role != ROLE_WALL && is_bend(way)) {
        const int64_t distance = square(covers(way, 1, 0) ? x : TILE_SPAN - x) +
                                 square(covers(way, 0, 1) ? y : TILE_SPAN - y);
        return distance >= square(QUARTER) && distance < square(TILE_SPAN - QUARTER);
    }
    const int32_t column = x >= HALF_SPAN, row = y >= HALF_SPAN;
    int64_t pulls[CORNERS];
    corner_pulls(ease(2 * x - column * TILE_SPAN), ease(2 * y - row * TILE_SPAN), pulls);
    const int64_t sum =
        pulls[0] * covers(way, row, column) + pulls[1] * covers(way, row, column + 1) +
        pulls[2] * covers(way, row + 1, column + 1) + pulls[3] * covers(way, row + 1, column);
    return 2 * sum > square(TILE_SPAN);
}

static uint8_t wedge_surface(const struct plan *plan, int32_t x, int32_t y)
{
    const int32_t distances[SIDES] = {y, TILE_SPAN - x, TILE_SPAN - y, x};
    int32_t nearest = INT32_MAX;
    uint8_t surface = 0;
    for (enum side side = NORTH; side < SIDES; side++) {
        if (plan->has_wedge[side] && distances[side] < nearest) {
            nearest = distances[side];
            surface = plan->around[side];
        }
    }
    return surface;
}

/* The crust's lower border is a row of teeth. */
static bool is_in_cap(int32_t x, int32_t y)
{
    return y < 4 * DOT + abs(x % QUARTER - QUARTER / 2);
}

/* Looks at the quarter of the cell that holds the point, and the three cells that touch it. */
static bool is_in_block(const struct way *shape, int32_t x, int32_t y)
{
    const int32_t column = x < HALF_SPAN ? 0 : 2, row = y < HALF_SPAN ? 0 : 2;
    const int32_t across = HALF_SPAN - abs(x - HALF_SPAN) - BLOCK_MARGIN;
    const int32_t down = HALF_SPAN - abs(y - HALF_SPAN) - BLOCK_MARGIN;
    const bool beside = covers(shape, 1, column), above = covers(shape, row, 1);
    if (beside && above)
        return covers(shape, row, column) || across >= 0 || down >= 0;
    if (beside || above)
        return (beside ? down : across) >= 0;
    return square(MAX(BLOCK_ROUNDING - across, 0)) + square(MAX(BLOCK_ROUNDING - down, 0)) <=
           square(BLOCK_ROUNDING);
}

uint8_t plan_surface_at(const struct plan *plan, int32_t x, int32_t y)
{
    if (plan->surface_count == 1)
        return 0;
    if (plan->corners)
        return hexagon_surface_at(plan, x, y);
    if (plan->kind == PLAN_WEDGES)
        return wedge_surface(plan, x, y);
    if (plan->kind == PLAN_CAP)
        return !is_in_cap(x, y);
    if (plan->kind == PLAN_BLOCK)
        return is_in_block(&plan->ways[0], x, y);
    for (uint8_t w = plan->way_count; w-- > 0;)
        if (way_covers(&plan->ways[w], plan->surfaces[plan->ways[w].surface].role, x, y))
            return plan->ways[w].surface;
    return corner_surface(plan, x, y);
}
