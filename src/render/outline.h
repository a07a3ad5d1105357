/* Where a pixel lies in its cell, whatever the cell's shape. */
#ifndef INLAY_RENDER_OUTLINE_H
#define INLAY_RENDER_OUTLINE_H

#include "scenario/projection.h"

struct outline {
    uint32_t sides;
    struct point corners[MAX_CORNERS];
};

static inline struct outline outline_of(const struct projection *view)
{
    struct outline outline = {.sides = projection_sides(view)};
    cell_corners(view, outline.corners);
    return outline;
}

/* A bit for each side that has less than `depth` pixels between it and the middle of the pixel. */
static inline uint32_t sides_within(const struct outline *outline, int32_t x, int32_t y,
                                    int32_t depth)
{
    uint32_t sides = 0;
    for (uint32_t side = 0; side < outline->sides; side++) {
        const struct point from = outline->corners[side];
        const struct point along = point_minus(outline->corners[(side + 1) % outline->sides], from);
        const int64_t inward =
            (int64_t)along.x * (2 * (y - from.y) + 1) - (int64_t)along.y * (2 * (x - from.x) + 1);
        const int64_t length = MAX(MAX(along.x, -along.x), MAX(along.y, -along.y));
        sides |= (uint32_t)(inward < 2 * length * depth) << side;
    }
    return sides;
}

static inline bool outline_has(const struct outline *outline, int32_t x, int32_t y)
{
    return sides_within(outline, x, y, 0) == 0;
}

#endif
