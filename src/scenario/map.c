#include "scenario/map.h"

#include <stdio.h>

const char *const GRID_NAMES[] = {"square", "isometric", "hex", "hex-flat", NULL};

uint32_t map_shift_on_lattice(const struct map *map, uint32_t cell, struct point offset)
{
    return map_locate(map, position_shifted(map, map_position(map, cell), offset));
}

int32_t map_longest_line(const struct map *map)
{
    if (map_is_of_hexagons(map) && (map->wrap_x || map->wrap_y))
        return (int32_t)map_cells(map);
    return MAX(MAX(map->width, map_rows(map)), map_depth(map));
}

uint32_t map_offsets_between(const struct map *map, uint32_t from, uint32_t to,
                             struct point offsets[MAX_READINGS])
{
    const struct point start = position_as_offset(map, map_position(map, from));
    const struct point end = map_position(map, to);
    uint32_t count = 0;
    for (int32_t down = -map->wrap_y; down <= map->wrap_y; down++)
        for (int32_t across = -map->wrap_x; across <= map->wrap_x; across++) {
            const struct point image = {end.x + across * map->width, end.y + down * map_rows(map),
                                        end.z};
            offsets[count++] = point_minus(position_as_offset(map, image), start);
        }
    return count;
}

static struct map_text joined(const struct map *map, struct point numbers, char mark)
{
    struct map_text joined;
    if (map_is_3d(map))
        snprintf(joined.text, sizeof joined.text, "%d%c%d%c%d", numbers.x, mark, numbers.y, mark,
                 numbers.z);
    else
        snprintf(joined.text, sizeof joined.text, "%d%c%d", numbers.x, mark, numbers.y);
    return joined;
}

struct map_text position_text(const struct map *map, struct point at)
{
    return joined(map, at, ',');
}

struct map_text size_text(const struct map *map, struct point size)
{
    return joined(map, size, 'x');
}

struct map_text map_size_text(const struct map *map)
{
    return size_text(map, (struct point){map->width, map_rows(map), map_depth(map)});
}
