/* Rectangles of an endless world, and the faces that they show. */
#ifndef INLAY_CHUNK_TRACT_H
#define INLAY_CHUNK_TRACT_H

#include "scenario/chunks.h"

/* In cells of the world, through all its storeys. Chunk 0,0 begins at 0,0. */
struct extent {
    int64_t x, y;
    int32_t width, height;
};

/* Its rim may cut pieces. */
struct tract {
    struct extent at;
    struct layout layout;
};

static inline struct extent extent_grown(struct extent at, int32_t by)
{
    return (struct extent){at.x - by, at.y - by, at.width + 2 * by, at.height + 2 * by};
}

static inline struct extent map_extent(const struct map *map)
{
    return (struct extent){map->left, map->top, map->width, map_rows(map)};
}

/* `home` is the map of the rule file, here and wherever it is named so. */
static inline struct extent chunk_extent(const struct map *home, int64_t x, int64_t y)
{
    return (struct extent){x * home->width, y * map_rows(home), home->width, map_rows(home)};
}

/* How many columns or rows apart two cells can lie whose offset is at most `reach` on each axis. */
static inline int32_t lines_spanned(const struct map *map, int32_t reach)
{
    return map_is_of_hexagons(map) ? reach + (reach + 1) / 2 : reach;
}

/* The open map of an extent. */
struct map open_map(const struct map *home, struct extent at);

/* The cells along the upright sides of a map of at least 2x2: how many, and each in reading order.
 */
uint32_t rim_size(const struct map *map);
uint32_t rim_cell(const struct map *map, uint32_t number);

/* Blanks. False when memory runs out. It ends with layout_free(). */
bool tract_init(struct tract *tract, const struct scenario *home, struct extent at);

/* The face in a cell of the world, which the tract must have. */
uint32_t tract_face(const struct tract *tract, uint32_t layer, int64_t x, int64_t y, int32_t z);

/* Copies the cells that both have. */
void tract_paste(struct tract *to, const struct tract *from);

/* Covers a tract with copies of another, one of which lies at 0,0. */
void tract_repeat(struct tract *to, const struct tract *period);

/* The area of a map that a flag for each cell gives. It is empty when memory runs out. */
struct area area_of_flags(const struct map *map, const bool *flags, struct arena *arena);

static inline struct area area_of_map(const struct map *map)
{
    return (struct area){NULL, map_box(map), map_cells(map)};
}

/* A flag for each cell of an open map: whether its own chunk has it in an area. May be NULL. */
bool *flags_of_home_area(const struct map *home, const struct area *area, const struct map *map,
                         struct arena *arena);

/* The same as an area. */
struct area area_in_each_chunk(const struct map *home, const struct area *area,
                               const struct map *map, struct arena *arena);

#endif
