/* Where the objects of a Tiled map lie. On an isometric map they go by the ground, not the screen.
 */
#ifndef INLAY_FORMATS_TILED_PLACES_H
#define INLAY_FORMATS_TILED_PLACES_H

#include "scenario/projection.h"

/* The `x` and `y` of an object, or a difference of two. */
struct object_place {
    double x, y;
};

/* Of a rectangle whose first cell that is. */
struct object_place place_of_cell(const struct projection *view, int32_t x, int32_t y);

/* The cell whose place is nearest. */
struct point cell_of_place(const struct projection *view, struct object_place place);

/* The `width` and `height` of a rectangle over so many columns and rows. */
struct object_place size_of_cells(const struct projection *view, int32_t columns, int32_t rows);

/*
 * From the place of a cell to that of a tile object which hangs from its bottom left. `alignment`
 * is that of its tile set, and `size` is in pixels, before the object is rotated by quarter turns.
 */
struct object_place tile_object_shift(const struct projection *view, const char *alignment,
                                      struct object_place size, uint32_t turns);

/* To the nearest whole number, within the largest side of a map. */
int32_t nearest_whole(double value);

#endif
