/* What the importers share: the rule file that is being written, and names that are still free. */
#ifndef INLAY_FORMATS_IMPORT_IMPORTER_H
#define INLAY_FORMATS_IMPORT_IMPORTER_H

#include "base/names.h"
#include "formats/import/import.h"
#include "formats/import/windows.h"
#include "formats/tiled/tiled.h"
#include "render/drawing.h"

enum {
    MAX_IMPORTED_TILES = 8000,
    MAX_IMPORTED_FILES = 4096,
    IMPORTED_MAP_SIDE = 32,
    USUAL_WINDOW_SIDE = 3
};

enum name_space { TILE_NAMES, EDGE_NAMES, ATLAS_NAMES, FILE_NAMES, NAME_SPACES };

/* When memory runs out, its functions give harmless values, and import_rules() reports it. */
struct importer {
    const struct import_request *request;
    struct messages *messages;
    struct outputs *outputs;
    struct budget work;
    struct arena arena;
    size_t sample_cells;    /* so far */
    struct texts *files;    /* gains each that is read */
    struct projection view; /* the grid of a Tiled file; else zeroed */
    int32_t depth;          /* of the map, if it is 3D */
    struct stream text;
    struct names names[NAME_SPACES];
};

/* One of the files that were asked for. What is of none of these kinds is a level. */
struct input {
    const char *path, *stem;
    struct bytes bytes;
    bool is_picture, is_scene, is_document;
};

bool import_terrain(struct importer *importer, const struct tiled *tiled);
bool import_map(struct importer *importer, const struct input *input, struct tiled *tiled);
bool import_pictures(struct importer *importer, const struct input *inputs, size_t count);
bool import_voxels(struct importer *importer, const struct input *inputs, size_t count);
bool import_levels(struct importer *importer, const struct input *inputs, size_t count);
bool import_wave_function_collapse(struct importer *importer, struct document *document);

/* After some work. False, with an error, once the clock has stopped. */
static inline bool importer_goes_on(struct importer *importer, uint64_t steps)
{
    return budget_allows(&importer->work, steps, importer->messages);
}

const char *importer_format(struct importer *importer, const char *format, ...) PRINTF_LIKE(2, 3);

/* A name for `text`, or else for `fallback`, with a number after it if it is taken. */
const char *importer_name(struct importer *importer, enum name_space space, const char *text,
                          const char *fallback);

/* The first comment, which says what `subject` is, and the start of [map]. */
void importer_start(struct importer *importer, const char *subject);
void importer_start_sized(struct importer *importer, const char *subject, int32_t width,
                          int32_t height);

/* Writes nothing for a weight of 1. */
void importer_weight(struct importer *importer, double weight);

/* Writes the way from the rule file to `path`, as the value of a key. */
bool importer_path(struct importer *importer, const char *path, struct source named_at);

/* False, with an error, if an input has brought the number of tiles past its limit. */
bool importer_allows_tiles(struct importer *importer, const struct input *input, size_t count);

/* Gives the grid its cells, and the input as its file. A flat one has a `size.z` of 0. */
bool importer_start_grid(struct importer *importer, const struct input *input, struct point size,
                         struct sample_grid *grid);

/* Whether a [sample] can read the input where it is, as a file with that ending. */
bool importer_can_name(const struct importer *importer, const struct input *input,
                       const char *ending);

/* Starts a further output, RULES-NAME and the ending, beside the rule file. NULL after an error. */
struct stream *importer_open_beside(struct importer *importer, const char *name, const char *ending,
                                    const char **path);

/* Makes a copy of the input the grid's file, unless a [sample] can read it where it is. */
bool importer_place_sample(struct importer *importer, const struct input *input, const char *ending,
                           struct sample_grid *grid);

/* False, with an error, unless the file is a PNG. `size` gets its width and height. */
bool importer_measure(struct importer *importer, const char *path, struct source named_at,
                      struct box *size);

/* The same, and then writes `image`. */
bool importer_image(struct importer *importer, const char *path, struct source named_at,
                    struct box *size);

/* False, with an error, if a document gives no tiles or too many. */
bool importer_check_tile_count(struct document *document, size_t count);

/*
 * Says that a terrain set or a subset is not there, and lists the `name` of each of `known`.
 * Returns false.
 */
bool importer_refuse_choice(struct document *document, const char *kind, const char *wanted,
                            const json_t *known);

/* Marks as sampled the hidden layers that can safely be taken. */
void tiled_layers_take_hidden(struct importer *importer, struct tiled *tiled);

/* Warns of all in a map that is not imported. */
void tiled_layers_warn(struct importer *importer, const struct tiled *tiled);

struct painted_layer;

/* Writes a [layer], if it is hidden, faded or shifted. */
void tiled_layer_write(struct importer *importer, const struct painted_layer *layer);

/* How the tiles of a Tiled tile set get their art. It starts zeroed. */
struct tiled_art {
    const char *name; /* of the tile set, and of its atlas */
    bool is_atlas;    /* else each tile has an image */
    uint32_t sprite_count;
};

/* Writes the [atlas], if the tile set is one and it has not been written. */
bool tiled_art_start(struct importer *importer, const struct tiled *tiled,
                     const struct tiled_tileset *tileset, struct tiled_art *art);

/* Whether the tile set and all its images can be read. It reports nothing. */
bool tiled_art_is_there(struct importer *importer, const struct tiled_tileset *tileset);

/* The tile's class, or else `description`, and then its id. */
const char *tiled_art_tile_name(struct importer *importer, const struct tiled_tileset *tileset,
                                uint32_t id, const char *description);

/* Writes the tile's art, and its tags: `tag` (or NULL), its class and its true properties. */
bool tiled_art_write_tile(struct importer *importer, const struct tiled_tileset *tileset,
                          const struct tiled_art *art, uint32_t id, const char *tag);

#endif
