/* An orientation at a position, and the cells that it covers. */
#ifndef INLAY_SCENARIO_PLACEMENT_H
#define INLAY_SCENARIO_PLACEMENT_H

#include "scenario/scenario.h"

/* With orientation BLANK it is one cell of any layer: the blank, or whichever tile lies there. */
struct placement {
    uint32_t orientation, layer;
    int32_t x, y; /* of its box */
};

static inline uint32_t placement_size(const struct scenario *scenario,
                                      const struct placement *placement)
{
    return scenario->orientations[placement->orientation].face_count;
}

/* The cell of its face number `i`, or NO_CELL. */
static inline uint32_t placement_cell(const struct scenario *scenario,
                                      const struct placement *placement, uint32_t i)
{
    const struct face *face =
        &scenario->faces[scenario->orientations[placement->orientation].first_face + i];
    return map_cell(&scenario->map, placement->x + face->x, placement->y + face->y);
}

static inline struct placement within_seams(const struct map *map, struct placement placement)
{
    placement.x = map->wrap_x ? modulo(placement.x, map->width) : placement.x;
    placement.y = map->wrap_y ? modulo(placement.y, map->height) : placement.y;
    return placement;
}

/* The placement that shows a face in a cell. */
static inline struct placement placement_showing(const struct scenario *scenario, uint32_t face,
                                                 uint32_t cell, uint32_t layer)
{
    const struct map *map = &scenario->map;
    const struct face *shown = &scenario->faces[face];
    const int32_t x = map_x(map, cell) - shown->x, y = map_y(map, cell) - shown->y;
    return within_seams(map, (struct placement){shown->orientation, layer, x, y});
}

/* Both must be within the seams. */
static inline bool same_placement(const struct placement *a, const struct placement *b)
{
    return a->orientation == b->orientation && a->layer == b->layer && a->x == b->x && a->y == b->y;
}

#endif
