/* A terrain set of a Tiled tile set, in whichever of its three forms it was saved. */
#ifndef INLAY_FORMATS_TILED_WANG_H
#define INLAY_FORMATS_TILED_WANG_H

#include "formats/tiled/tiled.h"

/* A tile has a colour at each place: top, top right, and on clockwise. 0 is none. */
enum { WANG_PLACES = 8, TERRAIN_CORNERS = 4, MAX_WANG_COLORS = 255 };

struct wang_tile {
    uint32_t id;
    uint8_t colors[WANG_PLACES];
    uint32_t thousandths; /* its probability, without those of its colours */
};

struct wang_set {
    const struct tiled_tileset *tileset;
    const char *name;
    const json_t *colors[1 + MAX_WANG_COLORS]; /* from 1, each with a name and a probability */
    size_t color_count;
    bool has_edges, has_corners;
    LIST(struct wang_tile) tiles; /* by id; the caller frees it, even after a failure */
};

/* The terrains of Tiled before 1.5 count as the last set. */
size_t wang_set_count(const struct tiled_tileset *tileset);
const char *wang_set_name(const struct tiled_tileset *tileset, size_t number);
bool wang_read(const struct tiled_tileset *tileset, size_t number, struct wang_set *set);

/* The `wangid` of a node, or else the four corners of its `terrain`. False after an error. */
bool wang_numbers(struct document *document, const json_t *node, bool is_wang,
                  int64_t numbers[WANG_PLACES]);

#endif
