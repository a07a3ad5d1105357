/* What the parts of importing a project share: its tiles, its atlases, and its paint. */
#ifndef INLAY_FORMATS_LDTK_IMPORTER_H
#define INLAY_FORMATS_LDTK_IMPORTER_H

#include "formats/import/importer.h"
#include "formats/ldtk/project.h"
#include "scenario/scenario.h"

/* An IntGrid layer that becomes a layer of the map. */
struct ldtk_source {
    const struct ldtk_layer *layer;
    const char *tag;     /* of each of its tiles with a value */
    struct names groups; /* the uid of each group that has values, as text, and then its place */
    const char **group_tags;
};

struct ldtk_importer {
    struct importer *importer;
    struct document *document;
    struct ldtk_project project;
    int32_t grid; /* the side of a cell, in pixels */
    struct ldtk_source sources[MAX_LAYERS];
    uint32_t source_count;
    bool has_paint;
};

struct ldtk_atlas {
    const char *name;   /* of its atlas; NULL until it is needed, and "" if it has none */
    const char *opaque; /* a '1' for each tile that has no clear pixel */
    size_t opaque_count;
    int32_t side, columns, rows;
    int32_t stored_columns; /* LDtk counts a column that is cut off */
};

/* The source that a layer's rules read, or NULL. */
const struct ldtk_source *ldtk_source_of(const struct ldtk_importer *ldtk,
                                         const struct ldtk_layer *layer);

/* The tag of a group of values, or NULL if it has none. */
const char *ldtk_group_tag(const struct ldtk_importer *ldtk, const struct ldtk_source *source,
                           int64_t uid);

/* Whether a group of rules is applied in the level in hand. */
bool ldtk_group_is_on(const struct ldtk_project *project, const struct ldtk_layer *layer,
                      const json_t *group);

/* The uid of the layer's tile set in the level in hand, or -1. */
int64_t ldtk_tileset_uid(const struct ldtk_project *project, const struct ldtk_layer *layer);

/* For the tile set `node`. False after an error. */
bool ldtk_write_atlas(struct ldtk_importer *ldtk, const json_t *node, struct ldtk_atlas *sheet);

/* Writes the atlases, drawing layers and paint that give the look of the level in hand. */
bool ldtk_write_paint(struct ldtk_importer *ldtk);

#define LDTK_WARN(ldtk, ...)                                                                       \
    messages_warning((ldtk)->importer->messages, FILE_SOURCE((ldtk)->document->path), __VA_ARGS__)

#endif
