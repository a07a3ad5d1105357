/* Reads a Tiled map or tile set, from XML or JSON, with the tile sets that it points at. */
#ifndef INLAY_FORMATS_TILED_TILED_H
#define INLAY_FORMATS_TILED_TILED_H

#include "base/texts.h"
#include "formats/document.h"
#include "scenario/projection.h"

enum { MAX_TILED_TILESETS = 4096, MAX_TILED_SIDE = 1 << 24 };

/* What inlay calls its object layers, and the tile set that it draws for a map. */
#define PIECES_LAYER "pieces"
#define THINGS_LAYER "things"
#define AREAS_LAYER "areas"
#define HEADROOM_LAYER OWN_PREFIX "headroom"
#define DRAWN_TILES_ENDING "-tiles.png"

/* An outermost group is marked as a storey by this property, or by this name and a number. */
#define STOREY_PROPERTY OWN_PREFIX "storey"
#define STOREY_NAME "storey "

/* A layer of art has this property. The tiles are then in a hidden one, whose name ends so. */
#define OWN_PREFIX "inlay:"
#define ART_PROPERTY OWN_PREFIX "art"
#define TILES_ENDING " (tiles)"

/* A drawn tile that is only art says with these which sprite it shows. */
#define ATLAS_PROPERTY OWN_PREFIX "atlas"
#define SPRITE_PROPERTY OWN_PREFIX "sprite"

/* ART_PROPERTY's value, cell by cell from 0. It goes by ids, since Tiled may change the gids. */
static inline uint32_t art_checksum(uint32_t sum, uint32_t gid, uint32_t id_and_flags)
{
    return (sum * 16777619U + (gid ? (id_and_flags ^ id_and_flags >> 12) + 1 : 0)) & INT32_MAX;
}

struct tiled_tileset {
    struct document *document; /* the one that holds it */
    json_t *node;
    uint32_t first_gid;
    json_t *tiles; /* each tile that it describes, under its id in decimal */
};

struct tiled_layer {
    const json_t *node;
    const char *name; /* without TILES_ENDING */
    bool is_art, has_tiles_ending;
    bool is_storey;  /* a group that is marked as one; where none is marked, any outermost group */
    bool shows;      /* neither it nor a group round it is hidden or wholly transparent */
    bool is_sampled; /* at first, whether it shows tiles or has TILES_ENDING */
    double opacity, offset_x,
        offset_y;   /* with those of its groups, but for a marked storey's offset */
    int32_t storey; /* that it is or lies in; 0 outside any */
};

struct tiled {
    struct arena arena;
    struct document *document;
    struct texts *files;
    bool is_map, is_infinite, has_image_layers, has_marked_storeys;
    int32_t width, height, tile_width, tile_height;      /* of a map; an infinite one has no size */
    LIST(struct tiled_tileset) tilesets;                 /* by first_gid */
    LIST(struct tiled_layer) tile_layers, object_layers; /* lowest first, out of their groups */
    LIST(struct tiled_layer) groups;                     /* likewise, each before those within it */
    struct projection view;                              /* its grid and its tile size */
    const struct lattice *lattice;
    int32_t storey_count; /* at least 1 in a map */
    size_t size;          /* of all its files */
};

/* Whether a document is a Tiled map or tile set. */
bool tiled_is_document(const struct document *document);

/* False, with an error, if it is no tile set. */
bool tiled_check_tileset(struct document *document);

/* Refuses by name a grid that inlay lacks. It ends with tiled_free() either way. */
bool tiled_read(struct tiled *tiled, struct document *document, struct texts *files);
void tiled_free(struct tiled *tiled);

/* Decodes a chunk of a tile layer, or in a finite map the layer itself, into the cells of `box`. */
bool tiled_chunk_gids(const struct tiled *tiled, const json_t *layer, const json_t *chunk,
                      struct box box, uint32_t *gids);

/* The tile set that a gid other than 0 falls in, or NULL. */
const struct tiled_tileset *tiled_tileset_of(const struct tiled *tiled, uint32_t gid);

/* The tile's description, or NULL where it has none. */
const json_t *tiled_tile(const struct tiled_tileset *tileset, uint32_t id);

/* A tile's or an object's class, which most versions of Tiled call its type. */
const char *tiled_class(struct document *document, const json_t *node);

/* The property with that name, whose `value` the caller reads, or NULL. */
const json_t *tiled_property(struct document *document, const json_t *node, const char *name);

#endif
