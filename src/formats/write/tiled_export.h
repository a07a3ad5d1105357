/* What a layout comes to in Tiled's terms, whichever of its formats is written. */
#ifndef INLAY_FORMATS_WRITE_TILED_EXPORT_H
#define INLAY_FORMATS_WRITE_TILED_EXPORT_H

#include "base/names.h"
#include "formats/tiled/base_map.h"
#include "formats/tiled/places.h"
#include "formats/tiled/tiled.h"
#include "formats/write/writers.h"

/* How Tiled shows a sprite. */
struct tiled_sprite {
    uint32_t id;               /* within its tile set, with the flags of its pose */
    const struct atlas *atlas; /* NULL if it is in RULES-tiles.png */
};

struct exported_set {
    struct node *node;
    const struct atlas *atlas; /* NULL for RULES-tiles.png */
    uint32_t copy, first_gid, id_count;
};

struct tiled_export {
    int32_t tile_width, tile_height;
    struct projection view;         /* of one storey */
    struct object_place drawn_size; /* of a tile of RULES-tiles.png */
    uint32_t *gids;                 /* for each sprite */
    struct tiled_sprite *sprites;   /* likewise */
    LIST(struct exported_set) sets; /* while the tree is made */
    bool has_art;                   /* beyond a sprite of the cell's size for each tile */
    uint32_t piece_count;
    struct node *tree; /* the whole map */
};

/* The job with which a node of cells is written. */
static inline struct layout_job job_for_grid(const struct layout_job *job, const struct node *grid)
{
    struct layout_job copy = *job;
    copy.spellings = grid->kind == NODE_GIDS ? NULL : job->spellings;
    return copy;
}

/*
 * Adds the tile sets to `tree`, and gives each sprite its place. The map gets its tile size, unless
 * it has one that tiles can be drawn in.
 */
bool export_tilesets(struct layout_job *job, struct node *tree);

/* What one object layer holds. */
struct object_feed {
    enum { FEED_PIECES, FEED_THINGS, FEED_AREAS, FEED_LAYER } kind;
    const struct plane *plane; /* the own plane of a layer of objects */
    int32_t storey;            /* likewise */
    /* Over an old map, an object that was there keeps its id, and others count from `first_id`. */
    bool is_over;
    int64_t first_id;
    const struct base_layer *old; /* or NULL */
    struct names places;          /* of its own objects, by name and cell */
    int64_t *heirs; /* for each of those, the plain id of the object that has it, or 0 */
};

typedef void object_writer(void *to, const struct node *object);

/* An object lasts for one call. A failure is left in the job's stream. */
void feed_objects(const struct layout_job *job, const struct object_feed *feed,
                  object_writer *write, void *to);

void keep_objects(struct object_feed *feed, const struct base_layer *old, struct arena *arena);

/* How many take an id from `first_id` on. A failure is left in the job's arena. */
int64_t count_new_objects(struct layout_job *job, const struct object_feed *feed);

bool layer_has_objects(const struct scenario *scenario, uint32_t layer);

/* Whether it is in the layer `things`: if not, it is a listed piece or on a layer of objects. */
static inline bool is_loose_thing(const struct scenario *scenario, const struct game_thing *thing)
{
    return !scenario->parts[thing->part].is_piece && !layer_has_objects(scenario, thing->layer);
}

/* The sprite that the object of a thing on that plane shows, or BLANK. */
uint32_t object_sprite(const struct layout_job *job, const struct plane *plane,
                       const struct game_thing *thing);

/*
 * The steps of writing over an old map. The first adds the tile sets of both to `tree`, and
 * renumbers the gids of both.
 */
bool join_tilesets(struct layout_job *job, const struct base_map *base, struct node *tree);
void weave_layers(struct layout_job *job, struct base_map *base, struct node *tree);
void join_header(struct layout_job *job, const struct base_map *base);

#endif
