#include "formats/ldtk/project.h"

#include <stdlib.h>
#include <string.h>

#include "formats/ldtk/ldtk.h"
#include "io/path.h"
#include "io/text.h"

size_t ldtk_path_length(const char *name)
{
    char ending[sizeof ".ldtk"] = "";
    const char *mark = strrchr(path_name(name), '#');
    if (path_has_ending(name, ".ldtk"))
        return strlen(name);
    if (mark && (size_t)(mark - name) >= sizeof ending - 1)
        memcpy(ending, mark - (sizeof ending - 1), sizeof ending - 1);
    return text_same(ending, ".ldtk") ? (size_t)(mark - name) : 0;
}

bool ldtk_is_document(const struct document *document)
{
    return json_object_get(document->root, "jsonVersion") || ldtk_path_length(document->path);
}

/* LDtk writes null for what is not set, and older versions leave it out. */
static void drop_nulls(json_t *node) /* NOLINT(misc-no-recursion): Jansson bounds the depth */
{
    for (size_t i = 0; i < json_array_size(node); i++)
        drop_nulls(json_array_get(node, i));
    for (void *at = json_object_iter(node), *next; at; at = next) {
        next = json_object_iter_next(node, at);
        if (json_is_null(json_object_iter_value(at)))
            json_object_del(node, json_object_iter_key(at));
        else
            drop_nulls(json_object_iter_value(at));
    }
}

const json_t *ldtk_find(const json_t *list, const char *key, int64_t number)
{
    int64_t found;
    EACH_NODE (node, list)
        if (json_whole_number(json_object_get(node, key), (struct bounds){number, number}, &found))
            return node;
    return NULL;
}

static int compare_values(const void *a, const void *b)
{
    return (int)((const struct ldtk_value *)a)->number -
           (int)((const struct ldtk_value *)b)->number;
}

uint32_t ldtk_find_value(const struct ldtk_layer *layer, int64_t number)
{
    const struct ldtk_value key = {.number = (uint32_t)number};
    const struct ldtk_value *found =
        number < 0 || number > MAX_LDTK_VALUE
            ? NULL
            : bsearch(&key, layer->values, layer->value_count, sizeof key, compare_values);
    return found ? (uint32_t)(found - layer->values) : NO_NUMBER;
}

/* Before version 1.0 the values were numbered by their order. */
static bool read_values(struct ldtk_project *project, struct ldtk_layer *layer)
{
    struct document *document = project->document;
    const json_t *values =
        layer->is_intgrid ? document_list(document, layer->node, "intGridValues") : NULL;
    layer->values = ARENA_NEW(&project->arena, struct ldtk_value, json_array_size(values) + 1);
    if (!layer->values)
        return messages_no_memory(document->messages);
    layer->values[layer->value_count++].name = EMPTY_TILE;
    EACH_NODE (node, values) {
        const int64_t number =
            document_integer(document, node, "value", MIN(layer->value_count, MAX_LDTK_VALUE),
                             (struct bounds){1, MAX_LDTK_VALUE});
        const char *fallback = arena_format(&project->arena, "%s-%d", layer->name, (int)number);
        const char *name = unused_name(&project->arena, &project->tile_names,
                                       document_text(document, node, "identifier"), fallback);
        layer->values[layer->value_count++] = (struct ldtk_value){node, name, (uint32_t)number};
    }
    qsort(layer->values, layer->value_count, sizeof *layer->values, compare_values);
    for (const struct ldtk_value *v = layer->values + 1; v < layer->values + layer->value_count;
         v++)
        if (v->number == v[-1].number)
            return document_error(document, layer->node, "the layer '%s' has the value %u twice",
                                  layer->identifier, (unsigned)v->number);
    return !document->failed;
}

static bool read_layers(struct ldtk_project *project)
{
    struct document *document = project->document;
    const json_t *layers = document_list(document, project->definitions, "layers");
    struct names taken = {0};
    if (!layers)
        return document_error(document, NULL,
                              "this is not an LDtk project: it has no 'defs' with 'layers'");
    if (json_array_size(layers) > MAX_LDTK_LAYERS)
        return document_error(document, NULL, "this project is past the limit of %d layers",
                              MAX_LDTK_LAYERS);
    project->layers = ARENA_NEW(&project->arena, struct ldtk_layer, json_array_size(layers));
    unused_name(&project->arena, &project->tile_names, EMPTY_TILE, EMPTY_TILE);
    for (size_t l = json_array_size(layers); !project->arena.failed && l-- > 0;) {
        struct ldtk_layer *layer = &project->layers[project->layer_count++];
        layer->node = json_array_get(layers, l);
        if (!json_is_object(layer->node))
            return document_error(document, layers, "a layer is not an object");
        layer->identifier = document_text(document, layer->node, "identifier");
        layer->name = unused_name(&project->arena, &taken, layer->identifier, "layer");
        layer->uid = document_integer(document, layer->node, "uid", REQUIRED, ANY_UID);
        layer->is_intgrid = strcmp(document_text(document, layer->node, "__type"), "IntGrid") == 0;
        if (!read_values(project, layer))
            return false;
    }
    return !project->arena.failed || messages_no_memory(document->messages);
}

/* A name that several worlds have means the first, and a level's iid will do too. */
static bool list_levels(struct ldtk_project *project, const json_t *world, const char *wanted)
{
    struct document *document = project->document;
    const json_t *levels = document_list(document, world, "levels");
    EACH_NODE (level, levels) {
        if (!json_is_object(level))
            return document_error(document, levels, "a level is not an object");
        if (wanted && (project->levels.count > 0 ||
                       (!text_same(wanted, document_text(document, level, "identifier")) &&
                        !text_same(wanted, document_text(document, level, "iid")))))
            continue;
        if (project->levels.count == MAX_LDTK_LEVELS)
            return document_error(document, NULL, "this project is past the limit of %d levels",
                                  MAX_LDTK_LEVELS);
        if (!LIST_PUSH(project->levels, level))
            return messages_no_memory(document->messages);
    }
    return !document->failed;
}

static bool list_worlds(struct ldtk_project *project, const char *wanted)
{
    const json_t *worlds = document_list(project->document, project->document->root, "worlds");
    bool is_well = list_levels(project, project->document->root, wanted);
    EACH_NODE (world, worlds)
        is_well = is_well && list_levels(project, world, wanted);
    return is_well;
}

bool ldtk_read(struct ldtk_project *project, const char *name)
{
    struct document *document = project->document;
    const size_t length = ldtk_path_length(name);
    const char *wanted = length > 0 && name[length] ? name + length + 1 : NULL;
    drop_nulls(document->root);
    project->definitions = json_object_get(document->root, "defs");
    if (!read_layers(project) || !list_worlds(project, wanted))
        return false;
    if (project->levels.count > 0)
        return true;
    if (!wanted || !list_worlds(project, NULL) || project->levels.count == 0)
        return document_error(document, NULL, "this project has no level");
    const char *first = document_text(document, project->levels.at[0], "identifier");
    document_error(document, NULL, "this project has no level '%s'", wanted);
    messages_hint(document->messages, "its first is '%s'", first);
    return false;
}

void ldtk_free(struct ldtk_project *project)
{
    document_free(&project->external);
    free(project->levels.at);
    arena_free(&project->arena);
}

bool ldtk_open_level(struct ldtk_project *project, size_t level)
{
    struct document *document = project->level_document = project->document;
    project->level = project->levels.at[level];
    const char *name = document_text(document, project->level, "externalRelPath");
    if (*name && !json_object_get(project->level, "layerInstances")) {
        const char *path =
            texts_add(project->files, path_given_by(&project->arena, document->path, name));
        document_free(&project->external);
        if (!path)
            return messages_no_memory(document->messages);
        if (!document_read(&project->external, path, MAX_LAYOUT_FILE_SIZE,
                           document_source(document, project->level), document->clock,
                           document->messages))
            return false;
        project->external_size += project->external.size;
        if (project->external_size > MAX_LAYOUT_FILE_SIZE)
            return document_error(document, NULL,
                                  "together the levels are past the limit on file size, %d MiB",
                                  MAX_LAYOUT_FILE_SIZE >> 20);
        drop_nulls(project->external.root);
        project->level_document = &project->external;
        project->level = project->external.root;
    }
    const json_t *instances =
        document_list(project->level_document, project->level, "layerInstances");
    if (!instances)
        document_error(project->level_document, project->level, "'layerInstances' is missing");
    EACH_NODE (instance, instances)
        if (!json_is_number(json_object_get(instance, "layerDefUid")))
            return document_error(project->level_document, instance,
                                  "'layerDefUid' is not a number");
    return !document->failed && !project->level_document->failed;
}

const json_t *ldtk_instance(const struct ldtk_project *project, const struct ldtk_layer *layer)
{
    return ldtk_find(json_object_get(project->level, "layerInstances"), "layerDefUid", layer->uid);
}

bool ldtk_grid_size(const struct ldtk_project *project, const struct ldtk_layer *layer,
                    int32_t *width, int32_t *height)
{
    struct document *document = project->level_document;
    const struct bounds sides = {1, 1000000};
    const json_t *instance = ldtk_instance(project, layer);
    if (!instance)
        return document_error(document, project->level, "this level lacks the layer '%s'",
                              layer->identifier);
    *width = (int32_t)document_integer(document, instance, "__cWid", REQUIRED, sides);
    *height = (int32_t)document_integer(document, instance, "__cHei", REQUIRED, sides);
    return !document->failed;
}

/* Before version 0.8 only the cells with a value were listed, and values started at 0. */
bool ldtk_read_grid(const struct ldtk_project *project, const struct ldtk_layer *layer,
                    int32_t width, int32_t height, uint32_t *cells)
{
    struct document *document = project->level_document;
    const json_t *instance = ldtk_instance(project, layer);
    const bool is_sparse =
        !json_object_get(instance, "intGridCsv") && json_object_get(instance, "intGrid");
    const json_t *list = document_list(document, instance, is_sparse ? "intGrid" : "intGridCsv");
    int32_t columns = 1, rows = 1;
    if (!ldtk_grid_size(project, layer, &columns, &rows))
        return false;
    const int64_t count = (int64_t)columns * rows;
    if (!is_sparse && (int64_t)json_array_size(list) != count)
        return document_error(document, instance, "the layer '%s' is %dx%d, but has %zu cells",
                              layer->identifier, (int)columns, (int)rows, json_array_size(list));
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *node = json_array_get(list, i);
        const int64_t cell = is_sparse ? document_integer(document, node, "coordId", REQUIRED,
                                                          (struct bounds){0, count - 1})
                                       : (int64_t)i;
        const int x = (int)(cell % columns), y = (int)(cell / columns);
        int64_t number;
        const uint32_t place =
            json_whole_number(is_sparse ? json_object_get(node, "v") : node, ANY_UID, &number)
                ? ldtk_find_value(layer, number + is_sparse)
                : NO_NUMBER;
        if (place == NO_NUMBER)
            return document_error(document, instance,
                                  "the cell %d, %d holds no value of the layer '%s'", x, y,
                                  layer->identifier);
        if (x < width && y < height)
            cells[(size_t)y * (size_t)width + (size_t)x] = place;
    }
    return !document->failed;
}
