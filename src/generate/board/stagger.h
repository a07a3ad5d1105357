/* Where the lines of a hexagonal map lie against each other. */
#ifndef INLAY_GENERATE_STAGGER_H
#define INLAY_GENERATE_STAGGER_H

#include "scenario/map.h"

/* Whether a row, or a column of flat-topped hexagons, is one of those pushed half a cell on. */
static inline bool line_is_pushed(const struct map *map, int32_t line)
{
    return (line % 2 != 0) != map->staggers_even;
}

#endif
