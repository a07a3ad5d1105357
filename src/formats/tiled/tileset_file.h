/* A .tsx or .tsj file that an atlas names, as plain data. */
#ifndef INLAY_FORMATS_TILED_TILESET_FILE_H
#define INLAY_FORMATS_TILED_TILESET_FILE_H

#include "base/pixel.h"
#include "formats/tiled/node.h"
#include "formats/tiled/wang.h"

/* A tile of a collection of images. */
struct tileset_image {
    uint32_t id; /* comes first, for compare_uint32() */
    const char *path;
    struct box part; /* with a width of 0 it is the whole image */
};

/* One colour of one terrain set, with all tiles of that set, by id. */
struct tileset_terrain {
    const char *set, *name;
    bool has_edges, has_corners;
    uint8_t color;
    const struct wang_tile *tiles;
    uint32_t tile_count;
};

/* Paths are as they can be opened. */
struct tileset_file {
    const char *path;
    const char *image; /* NULL for a collection */
    int32_t tile_width, tile_height, margin, spacing, offset_x, offset_y;
    bool has_transparent;
    struct pixel transparent;
    const struct tileset_image *images; /* by id */
    const struct tileset_terrain *terrains;
    uint32_t image_count, terrain_count;
    const struct node *tree; /* all that it holds */
};

/* It lies in the arena. NULL after an error. The clock may be NULL. */
const struct tileset_file *read_tileset_file(const char *path, struct source named_at,
                                             struct arena *arena, struct clock *clock,
                                             struct messages *messages);

/* The same for a tile set that has been read, which may be one within a map. */
const struct tileset_file *tileset_file_of(const struct tiled_tileset *tileset,
                                           struct arena *arena);

#endif
