/* What a layout comes to in Tiled's terms, whichever of its formats is written. */
#ifndef INLAY_FORMATS_WRITE_TILED_EXPORT_H
#define INLAY_FORMATS_WRITE_TILED_EXPORT_H

#include "formats/tiled/node.h"
#include "formats/tiled/tiled.h"
#include "formats/write/writers.h"

/* How Tiled shows a sprite. */
struct tiled_sprite {
    uint32_t id;               /* within its tile set, with the flags of its pose */
    const struct atlas *atlas; /* NULL if it is in RULES-tiles.png */
};

struct tiled_export {
    int32_t tile_width, tile_height;
    uint32_t *gids;               /* for each sprite */
    struct tiled_sprite *sprites; /* likewise */
    uint32_t piece_count;
    struct node *tree; /* the whole map */
};

/* Adds the tile sets to `tree`, and gives the map its tile size and each sprite its place. */
bool export_tilesets(struct layout_job *job, struct node *tree);

/* What one object layer holds. */
struct object_feed {
    enum { FEED_PIECES, FEED_THINGS, FEED_AREAS, FEED_LAYER } kind;
    const struct plane *plane; /* the own plane of a layer of objects */
};

typedef void object_writer(void *to, const struct node *object);

/* An object lasts for one call. A failure is left in the job's stream. */
void feed_objects(const struct layout_job *job, const struct object_feed *feed,
                  object_writer *write, void *to);

bool layer_has_objects(const struct scenario *scenario, uint32_t layer);

/* Whether it is in the layer `things`: if not, it is a listed piece or on a layer of objects. */
static inline bool is_loose_thing(const struct scenario *scenario, const struct game_thing *thing)
{
    return !scenario->parts[thing->part].is_piece && !layer_has_objects(scenario, thing->layer);
}

/* The sprite that the object of a thing on that plane shows, or BLANK. */
uint32_t object_sprite(const struct layout_job *job, const struct plane *plane,
                       const struct game_thing *thing);

#endif
