/* A terrain set of a Tiled tile set, in whichever of its three forms it was saved. */
#ifndef INLAY_FORMATS_IMPORT_WANG_H
#define INLAY_FORMATS_IMPORT_WANG_H

#include "formats/tiled/tiled.h"

/* A tile has a colour at each place: top, top right, and on clockwise. 0 is none. */
enum { WANG_PLACES = 8, MAX_WANG_COLORS = 255 };

struct wang_tile {
    uint32_t id;
    uint8_t colors[WANG_PLACES];
};

struct wang_set {
    const struct tiled_tileset *tileset;
    const char *name;
    const json_t *colors[1 + MAX_WANG_COLORS]; /* from 1, each with a name and a probability */
    size_t color_count;
    bool has_edges, has_corners;
    LIST(struct wang_tile) tiles; /* by id; the caller frees it, even after a failure */
};

/* Reads the set called `name`, or with NULL the first that has tiles, from any of the tile sets. */
bool wang_read(const struct tiled *tiled, const char *name, struct wang_set *set);

#endif
