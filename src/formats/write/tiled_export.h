/* What a layout comes to in Tiled's terms, whichever of its formats is written. */
#ifndef INLAY_FORMATS_WRITE_TILED_EXPORT_H
#define INLAY_FORMATS_WRITE_TILED_EXPORT_H

#include "formats/tiled/tiled.h"
#include "formats/write/writers.h"

#define TILED_VERSION "1.8"

struct exported_tile {
    uint32_t id;
    const struct part *part;
};

struct exported_tileset {
    struct atlas sheet;
    const char *image;                  /* from the map's folder */
    char transparent[sizeof "#rrggbb"]; /* or empty */
    uint32_t first_gid;
    const struct exported_tile *tiles; /* those that the rules use */
    size_t used_count;
};

struct tiled_export {
    int32_t tile_width, tile_height;
    struct exported_tileset *tilesets;
    size_t tileset_count;
    bool has_pieces; /* in the rules */
    uint32_t layer_count, object_count;
    const char *generator, *seed; /* the seed is a string: Tiled's integers have 32 bits */
};

struct box piece_in_pixels(const struct tiled_export *map, const struct placed_piece *piece);

/* `value` is a name if the type is "string", and else a number or a truth value as text. */
typedef void property_writer(void *to, const char *name, const char *type, const char *value);

void write_piece_properties(const struct scenario *scenario, const struct placed_piece *piece,
                            property_writer *write, void *to);

#endif
