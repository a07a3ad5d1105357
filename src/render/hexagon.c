/* The geometry of a plan on a hexagon. Along a side it depends on that side's label alone. */
#include "render/plan.h"

/*
 * A place is worked out in a regular hexagon round 0,0, with corner 0 at the top and sides of
 * RADIUS, whatever the shape of the cell.
 */
enum {
    RADIUS = 1024,
    APOTHEM = 887,
    HALF_WAY_WIDTH = RADIUS / 5,
    BLOCK_MARGIN = RADIUS / 12,
    HEX_SIDES = MAX_CORNERS
};

struct hex_point {
    int64_t x, y;
};

static const struct hex_point CORNER_PLACES[HEX_SIDES] = {
    {0, -RADIUS}, {APOTHEM, -RADIUS / 2}, {APOTHEM, RADIUS / 2},
    {0, RADIUS},  {-APOTHEM, RADIUS / 2}, {-APOTHEM, -RADIUS / 2}};

static struct hex_point corner_place(uint32_t corner)
{
    return CORNER_PLACES[corner % HEX_SIDES];
}

/* The middle of the cell across a side. */
static struct hex_point beyond(uint32_t side)
{
    const struct hex_point a = corner_place(side), b = corner_place(side + 1);
    return (struct hex_point){a.x + b.x, a.y + b.y};
}

static int64_t cross(struct hex_point a, struct hex_point b)
{
    return a.x * b.y - a.y * b.x;
}

/* What lies outside the cell is taken to the nearest side, along the line to the middle. */
static struct hex_point regular_place(const struct point *corners, int32_t x, int32_t y)
{
    const struct hex_point middle = {(corners[0].x + corners[3].x) / 2,
                                     (corners[0].y + corners[3].y) / 2};
    const struct hex_point at = {x - middle.x, y - middle.y};
    for (uint32_t side = 0; side < HEX_SIDES; side++) {
        const struct point *next = &corners[(side + 1) % HEX_SIDES];
        const struct hex_point a = {corners[side].x - middle.x, corners[side].y - middle.y};
        const struct hex_point b = {next->x - middle.x, next->y - middle.y};
        const int64_t to_a = cross(at, b), to_b = cross(a, at);
        const int64_t whole = MAX(cross(a, b), to_a + to_b);
        if (to_a >= 0 && to_b >= 0 && whole > 0)
            return (struct hex_point){
                (to_a * corner_place(side).x + to_b * corner_place(side + 1).x) / whole,
                (to_a * corner_place(side).y + to_b * corner_place(side + 1).y) / whole};
    }
    return (struct hex_point){0};
}

static int64_t toward_side(struct hex_point at, uint32_t side)
{
    return (at.x * beyond(side).x + at.y * beyond(side).y) / (INT64_C(2) * APOTHEM);
}

static int64_t side_distance(struct hex_point at, uint32_t side)
{
    return MAX(APOTHEM - toward_side(at, side), 0);
}

/* Each corner pulls by its Wachspress coordinate: the distances to the sides that it is not on. */
static uint8_t corner_surface(const struct plan *plan, struct hex_point at)
{
    int64_t distances[HEX_SIDES], sums[MAX_PLAN_SURFACES] = {0};
    for (uint32_t side = 0; side < HEX_SIDES; side++)
        distances[side] = side_distance(at, side);
    uint8_t best = plan->around[0];
    for (uint32_t corner = 0; corner < HEX_SIDES; corner++) {
        int64_t pull = 1;
        for (uint32_t on = 1; on < HEX_SIDES - 1; on++)
            pull *= distances[(corner + on) % HEX_SIDES];
        const uint8_t surface = plan->around[corner];
        sums[surface] += pull;
        best = sums[surface] > sums[best] ? surface : best;
    }
    return best;
}

static bool is_on_circle(struct hex_point at, struct hex_point centre, int64_t radius)
{
    const int64_t x = at.x - centre.x, y = at.y - centre.y, distance = x * x + y * y;
    const int64_t inner = MAX(radius - HALF_WAY_WIDTH, 0), outer = radius + HALF_WAY_WIDTH;
    return distance >= inner * inner && distance < outer * outer;
}

/* A bend is an arc. Any other way has a spoke to each of its sides. */
static bool way_covers(const struct way *way, struct hex_point at)
{
    for (uint32_t side = 0; side < HEX_SIDES; side++) {
        if (way->sides == (1U << side | 1U << (side + 1) % HEX_SIDES))
            return is_on_circle(at, corner_place(side + 1), RADIUS / 2);
        if (way->sides == (1U << side | 1U << (side + 2) % HEX_SIDES))
            return is_on_circle(at, beyond(side + 1), RADIUS * 3 / 2);
    }
    for (uint32_t side = 0; side < HEX_SIDES; side++) {
        const int64_t across = cross(at, beyond(side)) / (INT64_C(2) * APOTHEM);
        if (way->sides >> side & 1 && toward_side(at, side) >= 0 &&
            MAX(across, -across) < HALF_WAY_WIDTH)
            return true;
    }
    return is_on_circle(at, (struct hex_point){0}, 0);
}

static uint8_t wedge_surface(const struct plan *plan, struct hex_point at)
{
    int64_t nearest = INT64_MAX;
    uint8_t surface = 0;
    for (uint32_t side = 0; side < HEX_SIDES; side++) {
        if (plan->has_wedge[side] && side_distance(at, side) < nearest) {
            nearest = side_distance(at, side);
            surface = plan->around[side];
        }
    }
    return surface;
}

static bool is_in_block(const struct way *shape, struct hex_point at)
{
    for (uint32_t side = 0; side < HEX_SIDES; side++)
        if (!(shape->sides >> side & 1) && side_distance(at, side) < BLOCK_MARGIN)
            return false;
    return true;
}

uint8_t hexagon_surface_at(const struct plan *plan, int32_t x, int32_t y)
{
    const struct hex_point at = regular_place(plan->corners, x, y);
    if (plan->kind == PLAN_WEDGES)
        return wedge_surface(plan, at);
    if (plan->kind == PLAN_BLOCK)
        return is_in_block(&plan->ways[0], at);
    for (uint8_t w = plan->way_count; w-- > 0;)
        if (way_covers(&plan->ways[w], at))
            return plan->ways[w].surface;
    return corner_surface(plan, at);
}
