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
    char seed[sizeof "18446744073709551615"]; /* as text: Tiled's integers have 32 bits */
};

struct box piece_in_pixels(const struct tiled_export *map, const struct placed_piece *piece);

/* Pieces have the properties `layer`, `turn` and `flip`, so a tag of such a name is left out. */
bool is_piece_property(const char *tag);

#endif
