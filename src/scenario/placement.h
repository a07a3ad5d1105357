/* An orientation at a position, and the cells that it covers. */
#ifndef INLAY_SCENARIO_PLACEMENT_H
#define INLAY_SCENARIO_PLACEMENT_H

#include "scenario/scenario.h"

/* With orientation BLANK it is one cell of any layer: the blank, or whichever tile lies there. */
struct placement {
    uint32_t orientation, layer;
    int32_t x, y, z; /* the position of the corner of its box */
};

static inline struct point placement_corner(const struct placement *placement)
{
    return (struct point){placement->x, placement->y, placement->z};
}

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
    return map_locate(&scenario->map, position_shifted(&scenario->map, placement_corner(placement),
                                                       face_offset(face)));
}

static inline struct placement within_seams(const struct map *map, struct placement placement)
{
    placement.x = map->wrap_x ? modulo(placement.x, map->width) : placement.x;
    placement.y = map->wrap_y ? modulo(placement.y, map_rows(map)) : placement.y;
    return placement;
}

/* The placement that shows a face in a cell. */
static inline struct placement placement_showing(const struct scenario *scenario, uint32_t face,
                                                 uint32_t cell, uint32_t layer)
{
    const struct map *map = &scenario->map;
    const struct face *shown = &scenario->faces[face];
    const struct point at =
        position_shifted(map, map_position(map, cell), point_times(face_offset(shown), -1));
    return within_seams(map, (struct placement){shown->orientation, layer, at.x, at.y, at.z});
}

/* Both must be within the seams. */
static inline bool same_placement(const struct placement *a, const struct placement *b)
{
    return a->orientation == b->orientation && a->layer == b->layer && a->x == b->x &&
           a->y == b->y && a->z == b->z;
}

/* The least column, row and storey of some cells, and how many of each they span. */
struct cell_extent {
    struct point least, size;
};

/* Before wrapping. Off hexagons it is the placement's box. */
struct cell_extent placement_extent(const struct scenario *scenario,
                                    const struct placement *placement);

/* The placement of an orientation whose cells have that least column, row and storey. */
struct placement placement_from_least(const struct scenario *scenario, uint32_t orientation,
                                      struct point least);

#endif
