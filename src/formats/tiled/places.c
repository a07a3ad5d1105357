#include "formats/tiled/places.h"

#include <string.h>

#include "formats/tiled/tiled.h"

int32_t nearest_whole(double value)
{
    const double bounded = MAX(-MAX_TILED_SIDE, MIN(value, MAX_TILED_SIDE));
    return (int32_t)(bounded + (bounded < 0 ? -0.5 : 0.5));
}

/* From one column to the next, and from one row to the next. */
static struct object_place steps_of(const struct projection *view)
{
    if (!projection_is_of_hexagons(view))
        return (struct object_place){
            view->grid == GRID_ISOMETRIC ? view->tile_height : view->tile_width, view->tile_height};
    const double across = view->side + view->slant;
    return view->grid == GRID_HEX ? (struct object_place){MAX(view->tile_width & ~1, 2), across}
                                  : (struct object_place){across, MAX(view->tile_height & ~1, 2)};
}

/* By how many cells the stagger pushes a line, if the grid is that one. */
static double push_of(const struct projection *view, enum grid_kind grid, int32_t line)
{
    return view->grid == grid && (line + view->staggers_even) & 1 ? 0.5 : 0;
}

struct object_place place_of_cell(const struct projection *view, int32_t x, int32_t y)
{
    const struct object_place steps = steps_of(view);
    return (struct object_place){(x + push_of(view, GRID_HEX, y)) * steps.x,
                                 (y + push_of(view, GRID_HEX_FLAT, x)) * steps.y};
}

struct point cell_of_place(const struct projection *view, struct object_place place)
{
    const double x = place.x / steps_of(view).x, y = place.y / steps_of(view).y;
    return (struct point){nearest_whole(x - push_of(view, GRID_HEX, nearest_whole(y))),
                          nearest_whole(y - push_of(view, GRID_HEX_FLAT, nearest_whole(x))), 0};
}

struct object_place size_of_cells(const struct projection *view, int32_t columns, int32_t rows)
{
    const struct object_place steps = steps_of(view);
    return (struct object_place){columns * steps.x +
                                     (view->grid == GRID_HEX_FLAT ? view->slant : 0),
                                 rows * steps.y + (view->grid == GRID_HEX ? view->slant : 0)};
}

/* Where the position of a tile object lies in the box round it, in halves of that box. */
static struct point anchor_of(const struct projection *view, const char *alignment, uint32_t turns)
{
    struct point anchor = {view->grid == GRID_ISOMETRIC, 2, 0};
    if (*alignment && strcmp(alignment, "unspecified") != 0)
        anchor = (struct point){1 - !!strstr(alignment, "left") + !!strstr(alignment, "right"),
                                1 - !!strstr(alignment, "top") + !!strstr(alignment, "bottom"), 0};
    for (; turns > 0; turns--)
        anchor = (struct point){2 - anchor.y, anchor.x, 0};
    return anchor;
}

struct object_place tile_object_shift(const struct projection *view, const char *alignment,
                                      struct object_place size, uint32_t turns)
{
    const struct point anchor = anchor_of(view, alignment, turns);
    const double right = anchor.x * (turns % 2 ? size.y : size.x) / 2;
    const double down = (view->tile_height & ~(int32_t)projection_is_of_hexagons(view)) -
                        (2 - anchor.y) * (turns % 2 ? size.x : size.y) / 2;
    if (view->grid != GRID_ISOMETRIC)
        return (struct object_place){right, down};
    const double across = (right - view->tile_width / 2.0) * view->tile_height / view->tile_width;
    return (struct object_place){down + across, down - across};
}
