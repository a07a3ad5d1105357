/* An LDtk project as it is stored: its IntGrid layers, and its levels one at a time. */
#ifndef INLAY_FORMATS_LDTK_PROJECT_H
#define INLAY_FORMATS_LDTK_PROJECT_H

#include "base/names.h"
#include "base/texts.h"
#include "formats/document.h"

enum { MAX_LDTK_LAYERS = 256, MAX_LDTK_VALUE = 1 << 16, MAX_LDTK_LEVELS = 4096 };

/* The tile that stands for value 0 on the lowest layer. */
#define EMPTY_TILE "empty"

#define ANY_UID ((struct bounds){-1, INT32_MAX})
#define ANY_OFFSET ((struct bounds){-1000000, 1000000})

#define EACH_NODE(each, list)                                                                      \
    for (size_t each##_at = 0; each##_at < json_array_size(list); each##_at++)                     \
        for (const json_t *(each) = json_array_get((list), each##_at); (each); (each) = NULL)

struct xy {
    int32_t x, y;
};

/* Each `name` is the one that import gives. */
struct ldtk_value {
    const json_t *node;
    const char *name;
    uint32_t number;
};

struct ldtk_layer {
    const json_t *node;
    const char *identifier, *name;
    int64_t uid;
    bool is_intgrid;
    struct ldtk_value *values; /* by rising number, from 1. The first is that of an empty cell */
    uint32_t value_count;      /* with that one */
};

/* Its maker sets the first two members. It ends with ldtk_free(), even after a failure. */
struct ldtk_project {
    struct document *document;
    struct texts *files; /* gains each level's file */
    struct arena arena;
    const json_t *definitions;
    struct ldtk_layer *layers; /* the lowest first */
    size_t layer_count;
    struct names tile_names;
    LIST(const json_t *) levels; /* of all worlds, or the one that was named. Never none */

    /* The level in hand. */
    const json_t *level;
    struct document *level_document, external;
    size_t external_size; /* of all so far */
};

/* `name` is the file's, with #LEVEL after it or not. */
bool ldtk_read(struct ldtk_project *project, const char *name);
void ldtk_free(struct ldtk_project *project);

bool ldtk_open_level(struct ldtk_project *project, size_t level);

/* What the level in hand has of a layer, or NULL. */
const json_t *ldtk_instance(const struct ldtk_project *project, const struct ldtk_layer *layer);

/* The size of an IntGrid in the level in hand. False after an error. */
bool ldtk_grid_size(const struct ldtk_project *project, const struct ldtk_layer *layer,
                    int32_t *width, int32_t *height);

/* Gives zeroed cells their places in `layer->values`. What lies beyond that size is left out. */
bool ldtk_read_grid(const struct ldtk_project *project, const struct ldtk_layer *layer,
                    int32_t width, int32_t height, uint32_t *cells);

/* The place of a value in `layer->values`, or NO_NUMBER. */
uint32_t ldtk_find_value(const struct ldtk_layer *layer, int64_t number);

/* The first of a list whose member `key` is that number, or NULL. */
const json_t *ldtk_find(const json_t *list, const char *key, int64_t number);

#endif
