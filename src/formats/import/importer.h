/* What the importers share: the rule file that is being written, and names that are still free. */
#ifndef INLAY_FORMATS_IMPORT_IMPORTER_H
#define INLAY_FORMATS_IMPORT_IMPORTER_H

#include "base/names.h"
#include "formats/import/import.h"
#include "formats/tiled/tiled.h"
#include "render/drawing.h"

enum { MAX_IMPORTED_TILES = 8000, IMPORTED_MAP_SIDE = 32 };

enum name_space { TILE_NAMES, EDGE_NAMES, ATLAS_NAMES, LAYER_NAMES, NAME_SPACES };

/* When memory runs out, its functions give harmless values, and import_rules() reports it. */
struct importer {
    const struct import_request *request;
    struct messages *messages;
    struct arena arena;
    struct texts *files; /* gains each that is read */
    struct stream text;
    struct names names[NAME_SPACES];
};

bool import_terrain(struct importer *importer, const struct tiled *tiled);
bool import_sample(struct importer *importer, const struct tiled *tiled);
bool import_wave_function_collapse(struct importer *importer, struct document *document);

const char *importer_format(struct importer *importer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A name for `text`, or else for `fallback`, with a number after it if it is taken. */
const char *importer_name(struct importer *importer, enum name_space space, const char *text,
                          const char *fallback);

/* The first comment, which says what `subject` is, and the start of [map]. */
void importer_start(struct importer *importer, const char *subject);

/* Writes nothing for a weight of 1. */
void importer_weight(struct importer *importer, double weight);

/* Writes `image`, once the file has proved to be a PNG. `size` gets its width and height. */
bool importer_image(struct importer *importer, const char *path, struct source named_at,
                    struct box *size);

bool importer_check_tile_count(struct document *document, size_t count);

/*
 * Says that a terrain set or a subset is not there, and lists the `name` of each of `known`.
 * Returns false.
 */
bool importer_refuse_choice(struct document *document, const char *kind, const char *wanted,
                            const json_t *known);

/* How the tiles of a Tiled tile set get their art. It starts zeroed. */
struct tiled_art {
    const char *name; /* of the tile set, and of its atlas */
    bool is_atlas;    /* else each tile has an image */
    uint32_t sprite_count;
};

/* Writes the [atlas], if the tile set is one and it has not been written. */
bool tiled_art_start(struct importer *importer, const struct tiled_tileset *tileset,
                     struct tiled_art *art);

/* The tile's class, or else `description`, and then its id. */
const char *tiled_art_tile_name(struct importer *importer, const struct tiled_tileset *tileset,
                                uint32_t id, const char *description);

/* Writes the tile's art, and its tags: `tag` (or NULL), its class and its true properties. */
bool tiled_art_write_tile(struct importer *importer, const struct tiled_tileset *tileset,
                          const struct tiled_art *art, uint32_t id, const char *tag);

#endif
