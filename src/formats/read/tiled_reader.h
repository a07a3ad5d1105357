/* What the readers of a Tiled map share: the face that each of its gids stands for. */
#ifndef INLAY_FORMATS_READ_TILED_READER_H
#define INLAY_FORMATS_READ_TILED_READER_H

#include "formats/read/readers.h"
#include "formats/tiled/sprite_uses.h"
#include "formats/tiled/tiled.h"

struct tiled_reader {
    struct layout_reader *reader;
    const struct scenario *scenario;
    struct tiled tiled;
    struct sprite_uses uses;
    struct meaning *meanings; /* for each tile set */
    struct box box;           /* of the cells that are read, in Tiled's coordinates */
    uint32_t layer;           /* that is being read */
    struct known_gid *cache;  /* for that layer */
};

/* False, with an error, unless the document is a map. It ends with tiled_free() either way. */
bool open_tiled_map(struct tiled_reader *map, struct document *document);

/* Comes before the next two. */
bool find_meanings(struct tiled_reader *map);

/* BLANK for 0. NO_FACE if it is no tile of the rules. */
uint32_t face_of_gid(const struct tiled_reader *map, uint32_t gid);

/* Turns gids into faces. A layout may have a tile on the wrong layer: the verifier says so. */
bool find_faces(struct tiled_reader *map, const json_t *node, uint32_t layer, uint32_t *grid);

/* The layer of the scenario with that name, which may be NULL; or NO_LAYER. */
uint32_t layer_named(const struct scenario *scenario, const char *name);

#endif
