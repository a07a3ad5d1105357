/* Gathers the pictures of a [sample] from its files, and stacks the layers of each. */
#include "formats/ldtk/ldtk.h"
#include "formats/names.h"
#include "formats/read/read.h"
#include "io/path.h"
#include "load/files.h"
#include "rules/sample/layer.h"
#include "rules/sample/sample.h"

/* The number of a cell's stack of looks. It is not learnt if the lowest layer has nothing there. */
static uint32_t looks_at(struct samples *samples, const struct sample_layer *stacked,
                         uint32_t count, struct point at)
{
    uint32_t looks[MAX_LAYERS] = {0};
    for (const struct sample_layer *layer = stacked; layer < stacked + count; layer++) {
        const uint32_t look = at.x < layer->size.x && at.y < layer->size.y && at.z < layer->size.z
                                  ? layer->looks[layer_cell(layer, at)]
                                  : layer->nothing;
        if (look == UNKNOWN_LOOK || (look == BLANK && layer->number == 0))
            return NO_TUPLE;
        looks[layer->number] = look;
    }
    return enter_tuple(samples->loader, &samples->loader->scratch, &samples->stacks, looks);
}

/* A sample that lacks a higher layer of another leaves it uncovered. */
static void add_picture(struct samples *samples, const struct sample_layer *stacked, uint32_t count)
{
    struct loader *loader = samples->loader;
    struct sample_layer whole = {loader, .source = stacked->source};
    uint32_t layers = 0;
    for (const struct sample_layer *layer = stacked; layer < stacked + count; layer++) {
        if (layer->number == NO_LAYER)
            return;
        layers |= 1U << layer->number;
        whole.size =
            (struct point){MAX(whole.size.x, layer->size.x), MAX(whole.size.y, layer->size.y),
                           MAX(whole.size.z, layer->size.z)};
    }
    if (samples->layers && word_lowest(samples->layers) != word_lowest(layers)) {
        LOAD_ERROR(loader, whole.source,
                   "this sample is of the layer '%s', but the first is of '%s'",
                   loader->scenario->layers[word_lowest(layers)],
                   loader->scenario->layers[word_lowest(samples->layers)]);
        LOAD_HINT(loader, "give each a [sample] of its own, or put {layer} in the name");
    }
    samples->layers |= layers;
    const enum grid_kind grid = loader->scenario->map.grid;
    if ((grid == GRID_HEX && samples->wrap.y && whole.size.y % 2) ||
        (grid == GRID_HEX_FLAT && samples->wrap.x && whole.size.x % 2))
        LOAD_ERROR(loader, whole.source,
                   "to wrap across the stagger, this sample needs an even number of %s",
                   grid == GRID_HEX ? "rows" : "columns");
    start_sample_layer(&whole, whole.size);
    for (struct point at = {0}; at.z < whole.size.z; at.z++)
        for (at.y = 0; at.y < whole.size.y; at.y++)
            for (at.x = 0; at.x < whole.size.x; at.x++) {
                loader_work(loader, MAX_LAYERS);
                whole.looks[layer_cell(&whole, at)] = looks_at(samples, stacked, count, at);
            }
    SCRATCH_PUSH(loader, samples->pictures, (struct sample_picture){whole.size, whole.looks});
}

/* A Tiled map, or the levels of an LDtk project. */
static void add_maps(struct samples *samples, struct sample_layer layer, const char *path)
{
    struct loader *loader = layer.loader;
    struct scenario scenario = *loader->scenario;
    struct sample_maps maps = {&(struct sample_map){0}, 1};
    struct sample_layer stacked[MAX_LAYERS];
    if (loader->messages->errors || loader->incomplete)
        return;
    scenario.orientations = loader->orientations.at;
    scenario.orientation_count = (uint32_t)loader->orientations.count;
    scenario.faces = loader->faces.at;
    scenario.face_count = (uint32_t)loader->faces.count;
    const bool is_read =
        ldtk_path_length(path)
            ? read_ldtk_samples(path, &scenario, &loader->scratch, &maps, &loader->sample_files,
                                loader->work.clock, loader->messages)
            : read_tiled_sample(path, &scenario, &loader->scratch, maps.at, &loader->sample_files,
                                loader->work.clock, loader->messages);
    for (size_t i = 0; i < loader->sample_files.list.count; i++)
        list_file(loader, keep_text(loader, loader->sample_files.list.at[i]), layer.source);
    texts_free(&loader->sample_files);
    for (size_t m = 0; is_read && m < maps.count; m++) {
        const struct sample_map map = maps.at[m];
        uint32_t count = 0;
        for (uint32_t left = map.layers; left; left &= left - 1) {
            layer.number = word_lowest(left);
            start_sample_layer(&layer, (struct point){map.width, map.height, map.top + 1});
            const size_t cells = (size_t)map.width * (size_t)map.height * (size_t)layer.size.z;
            const uint32_t *faces = map.faces + layer.number * cells;
            for (size_t cell = 0; cell < cells; cell++)
                layer.looks[cell] = faces[cell] == UNKNOWN_FACE
                                        ? UNKNOWN_LOOK
                                        : look_of(scenario.faces, faces[cell]);
            stacked[count++] = layer;
        }
        if (count)
            add_picture(samples, stacked, count);
    }
}

/* Returns how many layers it has read, or 0 after an error. Layers with no file are left out. */
static uint32_t read_named_layers(struct sample_layer layer, const char *name,
                                  struct sample_layer *stacked)
{
    struct loader *loader = layer.loader;
    uint32_t count = 0;
    layer.nothing = BLANK;
    for (layer.number = 0; layer.number < loader->scenario->layer_count; layer.number++) {
        const struct name_values values = {.layer = loader->scenario->layers[layer.number]};
        const char *filled = name_fill(&loader->scratch, name, values, loader->messages);
        if (!filled)
            return 0;
        const char *path =
            loader_need(loader, path_given_by(loader->arena, layer.source.file, filled));
        if (!input_exists(path, loader->messages))
            continue;
        stacked[count] = layer;
        if (!read_sample_layer(&stacked[count++], path))
            return 0;
    }
    if (count == 0)
        LOAD_ERROR(loader, layer.source, "no layer has a file by the name '%s'", name);
    return count;
}

void read_sample_pictures(struct samples *samples)
{
    struct loader *loader = samples->loader;
    const struct section *section = samples->section;
    const struct entry *shape = section_key(section, "shape"), *file = section_key(section, "file");
    struct sample_layer stacked[MAX_LAYERS];
    section_needs_either(loader, section, "shape", "file");
    if (shape) {
        *stacked = (struct sample_layer){loader, shape->source, NO_LAYER, .nothing = UNKNOWN_LOOK};
        if (read_glyph_storeys(stacked, read_storeys(loader, shape, MAX_MAP_SIDE)))
            add_picture(samples, stacked, 1);
    }
    for (size_t i = 0; file && i < file->lines.count; i++) {
        const struct token line = file->lines.at[i];
        const char *path = loader_need(
            loader, path_given_by(loader->arena, line.source->file, unquote(loader, line.text)));
        *stacked = (struct sample_layer){loader, *line.source, NO_LAYER, .nothing = UNKNOWN_LOOK};
        if (path_has_ending(path, ".tmx") || path_has_ending(path, ".tmj") ||
            path_has_ending(path, ".json") || ldtk_path_length(path)) {
            add_maps(samples, *stacked, path);
            continue;
        }
        const uint32_t count =
            name_has_layer(line.text)
                ? read_named_layers(*stacked, unquote(loader, line.text), stacked)
                : read_sample_layer(stacked, path);
        if (count)
            add_picture(samples, stacked, count);
    }
}
