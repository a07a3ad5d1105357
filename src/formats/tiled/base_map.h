/* A Tiled map that is to be written over: all that it holds, less the layout. */
#ifndef INLAY_FORMATS_TILED_BASE_MAP_H
#define INLAY_FORMATS_TILED_BASE_MAP_H

#include "base/budget.h"
#include "formats/tiled/node.h"
#include "scenario/scenario.h"

struct base_set {
    struct node *tree;  /* all that it holds */
    const char *source; /* the way to its own file, or NULL */
    uint32_t first_gid, id_count;
    const struct atlas *atlas; /* that it is a copy of, or NULL */
    uint32_t copy;
    /* For RULES-tiles.png, and else NULL: what each id is among today's sprites, or BLANK. */
    const uint32_t *sprites;
};

/* One that stands for a piece, a thing or an area. */
struct base_object {
    const struct node *node;
    const char *name;
    struct point at; /* its cell on the new map */
};

#define NO_GROUP SIZE_MAX

struct base_layer {
    struct node *node; /* without its cells, objects or layers */
    size_t group;      /* its place among the layers, or NO_GROUP */
    /* What inlay calls it: a list has OWN_PREFIX before its name, and a storey is STOREY_PROPERTY.
     * NULL if it is not inlay's. */
    const char *role;
    int32_t storey;      /* that it is or lies in */
    uint32_t *gids;      /* of a tile layer with no role, on the new map */
    struct node *others; /* of an object layer: the list of those that are not inlay's */
    struct base_object *own;
    size_t own_count;
};

/* Positions and paths are those of the new map. Gids are still the old. */
struct base_map {
    struct node *tree; /* without its tile sets and layers */
    int32_t tile_width, tile_height;
    int64_t next_layer_id, next_object_id;
    struct base_set *sets; /* by first_gid */
    size_t set_count;
    LIST(struct base_layer) layers; /* lowest first, each group before what is in it */
};

struct base_request {
    const char *path, *new_path;
    struct point at;
    uint32_t layer; /* the one that the file holds, or NO_LAYER */
    struct clock *clock;
    struct messages *messages;
};

/*
 * `map->tree` stays NULL if the file is no Tiled map. All lies in the arena but the list of layers,
 * which the caller frees either way. False after an error.
 */
bool read_base_map(const struct base_request *request, const struct scenario *scenario,
                   struct arena *arena, struct base_map *map);

#endif
