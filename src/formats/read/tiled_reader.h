/* What the readers of a Tiled map share: the face that each of its gids stands for. */
#ifndef INLAY_FORMATS_READ_TILED_READER_H
#define INLAY_FORMATS_READ_TILED_READER_H

#include "formats/read/readers.h"
#include "formats/tiled/sprite_uses.h"
#include "formats/tiled/tiled.h"

#define NO_ATLAS UINT32_MAX

/* What one of the map's tile sets is to the rules. */
struct meaning {
    uint32_t atlas, copy; /* of a sheet; else NO_ATLAS */
    uint32_t *faces;      /* for RULES-tiles.png, by id; else NULL */
    uint32_t face_count;
};

struct named_sprite {
    const char *atlas; /* its name */
    uint32_t number;
};

struct tiled_reader {
    struct layout_reader *reader;
    const struct scenario *scenario;
    struct tiled tiled;
    struct sprite_uses uses;
    struct meaning *meanings; /* for each tile set */
    struct box box;           /* of the cells that are read, in Tiled's coordinates */
    int32_t storey;           /* that is being read */
    uint32_t first_cell;      /* of that storey */
    uint32_t layer;           /* that is being read */
    struct known_gid *cache;  /* for that layer */
    const struct clue *clues; /* of a lenient reader, by sprite */
    size_t clue_count;
};

static inline bool is_in_storey(const struct tiled_reader *map, const struct tiled_layer *layer)
{
    return !map_is_3d(&map->scenario->map) || layer->storey == map->storey;
}

static inline uint32_t cells_read(const struct tiled_reader *map)
{
    return (uint32_t)map->box.width * (uint32_t)map->box.height;
}

/* False, with an error, unless the document is a map with the cells of the rules. It ends with
 * tiled_free() either way. */
bool open_tiled_map(struct tiled_reader *map, struct document *document);

/* Comes before each function that takes a gid. */
bool find_meanings(struct tiled_reader *map);

/* BLANK for 0. NO_FACE if it is no tile of the rules. */
uint32_t face_of_gid(const struct tiled_reader *map, uint32_t gid);

/* The atlas is "" for 0, and NULL if the rules do not have it. */
struct named_sprite sprite_of_gid(const struct tiled_reader *map, uint32_t gid);

/* The class that the map gives a tile, or "". */
const char *class_of_gid(const struct tiled_reader *map, uint32_t gid);

/* Which copy of the atlas's own tile set has that name, or NO_NUMBER. */
uint32_t copy_named(const struct atlas *atlas, const char *name);

/* Within one layer, face_of_gid() with a cache; or guess_face(), if the reader is lenient. */
void start_layer(struct tiled_reader *map, uint32_t layer);
uint32_t known_face(const struct tiled_reader *map, uint32_t gid);

/* Turns gids into faces. A layout may have a tile on the wrong layer: the verifier says so. */
bool find_faces(struct tiled_reader *map, const json_t *node, uint32_t layer, uint32_t *grid);

/* The layer of the scenario with that name, which may be NULL; or NO_LAYER. */
uint32_t layer_named(const struct scenario *scenario, const char *name);

/* tiled.c */

struct map_object {
    const char *name;
    struct listed_piece place; /* `part` is BLANK if the rules have none of that name */
    uint32_t gid;              /* or 0; its flags have the object's rotation in them */
};

/* As open_tiled_map(), but an infinite map is an error too. */
bool open_finite_map(struct tiled_reader *map, struct document *document);

/*
 * `layers` has a place for each tile layer. Each gets the layer of the rules that it stands for in
 * the storey in hand, or NO_LAYER.
 */
bool claim_tile_layers(struct tiled_reader *map, uint32_t *layers);

/* After that: whether an object layer stands for a layer of the rules, which becomes `map->layer`.
 */
bool claim_object_layer(struct tiled_reader *map, const char *name);

struct map_object read_object(const struct tiled_reader *map, const json_t *node,
                              bool always_has_pose);

/* The first face of what an object on a layer of objects stands for, or NO_FACE. */
uint32_t object_face(const struct tiled_reader *map, const struct map_object *object);

/* Whether an object is of today's rules, or has the form in which inlay wrote one of earlier rules.
 */
bool is_named_for_class(struct document *document, const json_t *node);
bool is_listed_piece(const struct tiled_reader *map, const json_t *node,
                     const struct map_object *object);
bool is_thing(const struct tiled_reader *map, const json_t *node, const struct map_object *object);

/* tiled_art.c. After find_clues(), a sprite of an autotile or of paint may tell a tile too. */
bool find_clues(struct tiled_reader *map);
uint32_t guess_face(const struct tiled_reader *map, uint32_t gid);

/* Comes after the layers of tiles. A lenient reader takes what was painted, and another warns. */
bool read_art_layer(struct tiled_reader *map, const struct tiled_layer *layer);

#endif
