#include "scenario/layout.h"

#include <stdlib.h>
#include <string.h>

bool layout_init(struct layout *layout, const struct scenario *scenario)
{
    *layout = (struct layout){.cells = map_cells(&scenario->map),
                              .layer_count = scenario->layer_count,
                              .seed = scenario->seed};
    layout->faces = memory_new(layout->cells, layout->layer_count * sizeof *layout->faces);
    return layout->faces != NULL;
}

void layout_free(struct layout *layout)
{
    free(layout->surround);
    free(layout->faces);
    *layout = (struct layout){0};
}

bool layout_lay(struct layout *layout, const struct scenario *scenario,
                const struct placement *placement)
{
    const struct orientation *shape = &scenario->orientations[placement->orientation];
    for (uint32_t i = 0; i < shape->face_count; i++)
        if (placement_cell(scenario, placement, i) == NO_CELL)
            return false;
    uint32_t *grid = layout_layer(layout, placement->layer);
    for (uint32_t i = 0; i < shape->face_count; i++)
        grid[placement_cell(scenario, placement, i)] = shape->first_face + i;
    return true;
}

uint32_t layout_marks(const struct scenario *scenario, const struct layout *layout,
                      const struct selector *selector, uint32_t cell)
{
    uint32_t marks = 0;
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        marks |= selector_marks(selector, &scenario->faces[layout_layer(layout, layer)[cell]]);
    return marks;
}

bool layout_covers(const struct scenario *scenario, const struct layout *layout,
                   const struct selector *selector, uint32_t cell)
{
    for (uint32_t layer = 0; layer < layout->layer_count; layer++)
        if (selector_covers(selector, &scenario->faces[layout_layer(layout, layer)[cell]]))
            return true;
    return false;
}

bool face_leads(const struct scenario *scenario, uint32_t face, uint32_t cell)
{
    const struct face *own = &scenario->faces[face];
    const uint32_t first = scenario->orientations[own->orientation].first_face;
    for (const struct face *other = scenario->faces + first; other < own; other++)
        if (!scenario->map.is_open || sibling_cell(&scenario->map, cell, own, other) != NO_CELL)
            return false;
    return true;
}

struct box placement_box(const struct scenario *scenario, uint32_t face, uint32_t cell)
{
    const struct map *map = &scenario->map;
    const struct face *own = &scenario->faces[face];
    const struct orientation *shape = &scenario->orientations[own->orientation];
    if (!map_is_of_squares(map)) {
        const struct placement placement = placement_showing(scenario, face, cell, own->layer);
        const struct cell_extent extent = placement_extent(scenario, &placement);
        const struct point least = position_within_seams(map, extent.least);
        return (struct box){least.x, least.z * map_rows(map) + least.y, extent.size.x,
                            extent.size.y};
    }
    const int32_t x = map_x(map, cell) - own->x, y = map_y(map, cell) - own->y;
    return (struct box){map->is_open ? x : modulo(x, map->width),
                        map->is_open ? y : modulo(y, map->height), shape->width, shape->height};
}

void layout_paste(struct layout *to, const struct map *to_map, const struct layout *from,
                  const struct map *from_map)
{
    const struct map *a = to_map, *b = from_map;
    const int64_t left = MAX(a->left, b->left), top = MAX(a->top, b->top);
    const int64_t right = MIN(a->left + a->width, b->left + b->width);
    const int64_t bottom = MIN(a->top + map_rows(a), b->top + map_rows(b));
    for (uint32_t layer = 0; left < right && layer < from->layer_count; layer++)
        for (int64_t z = 0; z < map_depth(a); z++)
            for (int64_t y = top; y < bottom; y++)
                memcpy(layout_layer(to, layer) + (z * map_rows(a) + y - a->top) * a->width +
                           (left - a->left),
                       layout_layer(from, layer) + (z * map_rows(b) + y - b->top) * b->width +
                           (left - b->left),
                       (size_t)(right - left) * sizeof *to->faces);
}

bool layout_copy(struct layout *to, const struct layout *from, const struct scenario *scenario)
{
    const size_t size = from->layer_count * sizeof *from->faces;
    if (!layout_init(to, scenario))
        return false;
    memcpy(to->faces, from->faces, from->cells * size);
    to->seed = from->seed;
    if (!from->surround)
        return true;
    const uint32_t cells = map_cells(&scenario->padded->map);
    to->surround = memory_new(cells, size);
    return to->surround && memcpy(to->surround, from->surround, cells * size);
}

bool next_piece(const struct layout *layout, const struct scenario *scenario,
                struct placed_piece *piece)
{
    for (size_t at = piece->next; at < layout_slots(layout); at++) {
        const struct face *face = &scenario->faces[layout->faces[at]];
        const struct orientation *orientation = &scenario->orientations[face->orientation];
        if (face->piece == BLANK)
            continue;
        const uint32_t cell = (uint32_t)(at % layout->cells);
        if (!face_leads(scenario, layout->faces[at], cell))
            continue;
        const struct placement placement =
            placement_showing(scenario, layout->faces[at], cell, face->layer);
        const struct cell_extent extent = placement_extent(scenario, &placement);
        const struct point least = position_within_seams(&scenario->map, extent.least);
        *piece = (struct placed_piece){&scenario->parts[face->piece],
                                       orientation,
                                       least.x,
                                       least.y,
                                       least.z,
                                       extent.size,
                                       .next = at + 1};
        return true;
    }
    return false;
}
