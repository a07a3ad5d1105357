#include "scenario/placement.h"

struct cell_extent placement_extent(const struct scenario *scenario,
                                    const struct placement *placement)
{
    const struct orientation *shape = &scenario->orientations[placement->orientation];
    const struct point corner = placement_corner(placement);
    if (!map_is_of_hexagons(&scenario->map))
        return (struct cell_extent){corner, {shape->width, shape->height, shape->depth}};
    struct box box = {0};
    for (uint32_t f = shape->first_face; f < shape->first_face + shape->face_count; f++) {
        const struct point at =
            position_shifted(&scenario->map, corner, face_offset(&scenario->faces[f]));
        box = box_union(box, (struct box){at.x, at.y, 1, 1});
    }
    return (struct cell_extent){{box.x, box.y, 0}, {box.width, box.height, 1}};
}

/* The corner lies in the least line of hexagons, and a shift along it moves all cells alike. */
struct placement placement_from_least(const struct scenario *scenario, uint32_t orientation,
                                      struct point least)
{
    const uint32_t layer = scenario->parts[scenario->orientations[orientation].part].layer;
    struct placement placement = {orientation, layer, least.x, least.y, least.z};
    const struct point error = point_minus(placement_extent(scenario, &placement).least, least);
    placement.x -= error.x;
    placement.y -= error.y;
    return placement;
}
