/*
 * The block of cells that is so thick, within a storey: a square or, on hexagons, one cell, three
 * round a corner, or a cell with its ring. Cell 0 is its head.
 */
#ifndef INLAY_GENERATE_BRUSH_H
#define INLAY_GENERATE_BRUSH_H

#include "generate/board/board.h"

static inline int32_t brush_size(const struct map *map, int32_t thickness)
{
    if (!map_is_of_hexagons(map) || thickness < 2)
        return thickness * thickness;
    return thickness == 2 ? 3 : 1 + MAX_SIDES;
}

static inline struct point brush_offset(const struct map *map, int32_t thickness, int32_t i)
{
    if (!map_is_of_hexagons(map))
        return (struct point){i % thickness, i / thickness, 0};
    return i ? map->lattice->steps[i - 1] : (struct point){0};
}

/* Cell `i` of the block in which `cell` has the number `place`. May be NO_CELL. */
static inline uint32_t brush_cell(const struct board *board, int32_t thickness, uint32_t cell,
                                  int32_t place, int32_t i)
{
    return board_shift(board, cell,
                       point_minus(brush_offset(board->map, thickness, i),
                                   brush_offset(board->map, thickness, place)));
}

#endif
