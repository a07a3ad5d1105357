#include "rules/sample/layer.h"

#include <string.h>

#include "io/path.h"
#include "load/files.h"
#include "load/parts/parts.h"
#include "rules/sample/sample.h"
#include "scenario/support.h"

void start_sample_layer(struct sample_layer *layer, struct point size)
{
    const uint64_t cells = (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
    loader_limit(layer->loader, layer->source, "cells in this sample", cells, MAX_SAMPLE_CELLS);
    loader_charge(layer->loader, layer->source, cells * sizeof *layer->looks);
    layer->size = size;
    layer->looks = SCRATCH_NEW(layer->loader, uint32_t, (size_t)cells);
    for (uint64_t cell = 0; cell < cells; cell++)
        layer->looks[cell] = layer->nothing;
}

/* False after an error. */
static bool show(struct sample_layer *layer, size_t cell, uint32_t look, struct source source)
{
    struct loader *loader = layer->loader;
    layer->looks[cell] = look;
    if (look == UNKNOWN_LOOK)
        return true;
    const struct part *part = &loader->parts[loader->orientations.at[look].part];
    if (layer->number == NO_LAYER)
        layer->number = part->layer;
    if (layer->number == part->layer)
        return true;
    LOAD_ERROR(loader, source, "'%s' is of the layer '%s', but this sample is of '%s'", part->name,
               loader->scenario->layers[part->layer], loader->scenario->layers[layer->number]);
    LOAD_HINT(loader, "for several layers use a Tiled map, or files with {layer} in their name");
    return false;
}

/* A piece whose shape had an error has no orientation. */
static uint32_t look_of_part(const struct part *part, uint32_t place)
{
    return part->orientation_count
               ? part->first_orientation + MIN(place, part->orientation_count - 1)
               : UNKNOWN_LOOK;
}

static uint32_t look_of_glyph(const struct loader *loader, uint32_t part, uint32_t glyph)
{
    const number_list glyphs = loader->drafts[part].glyphs;
    uint32_t place = 0;
    while (glyphs.at[place] != glyph)
        place++;
    return look_of_part(&loader->parts[part], place);
}

bool read_glyph_storeys(struct sample_layer *layer, struct storeys storeys)
{
    struct loader *loader = layer->loader;
    struct names reported = {0};
    start_sample_layer(layer, (struct point){storeys.size.width, storeys.size.height,
                                             (int32_t)storeys.pictures.count});
    EACH_DRAWN_CELL (drawn, &storeys) {
        const uint32_t glyph = drawn.character;
        const size_t cell = layer_cell(layer, drawn.at);
        const uint32_t part = is_free_cell(glyph)
                                  ? NO_NUMBER
                                  : require_glyph(loader, glyph, *drawn.source, &reported);
        loader_work(loader, sizeof *layer->looks);
        layer->looks[cell] = glyph == ' ' ? layer->nothing : UNKNOWN_LOOK;
        if (part != NO_NUMBER &&
            !show(layer, cell, look_of_glyph(loader, part, glyph), *drawn.source))
            return false;
    }
    return true;
}

/* Empty lines at its ends are no rows, but where files must line up, those at the top count. */
static bool read_text_file(struct sample_layer *layer, const char *path, char *text)
{
    struct storeys storeys = parse_storeys_file(layer->loader, path, text);
    storeys.size.height = 0;
    for (size_t z = 0; z < storeys.pictures.count; z++) {
        struct picture *picture = &storeys.pictures.at[z];
        while (picture->size.height > 0 && picture->rows.at[picture->size.height - 1].length == 0)
            picture->size.height--;
        for (;
             layer->number == NO_LAYER && picture->size.height > 0 && picture->rows.at->length == 0;
             picture->size.height--)
            picture->rows.at++;
        storeys.size.height = MAX(storeys.size.height, picture->size.height);
    }
    return read_glyph_storeys(layer, storeys);
}

/* From the position of the row before `y` to its own. In 3D, blank lines part storeys. */
static struct point next_row(const struct csv *csv, size_t y, bool is_3d, struct point at)
{
    return is_3d && csv_begins_storey(csv, y) ? (struct point){0, 0, at.z + 1}
                                              : (struct point){0, at.y + (y > 0), at.z};
}

static bool read_table_row(struct sample_layer *layer, const char *path, size_t y, struct point at)
{
    struct loader *loader = layer->loader;
    const struct scenario *scenario = loader->scenario;
    const struct source source = {path, loader->table.first_line + (uint32_t)y, NULL};
    for (; (size_t)at.x < csv_row_length(&loader->table, y); at.x++) {
        const int32_t index = csv_at(&loader->table, (size_t)at.x, y);
        if (index == -1)
            layer->looks[layer_cell(layer, at)] = BLANK;
        if (index == -1 || index == CSV_EMPTY)
            continue;
        if ((uint32_t)index >= scenario->index_count || !scenario->index_faces[index])
            return LOAD_ERROR(loader, source, "no tile has the index %d, in column %d", index,
                              at.x + 1);
        if (!show(layer, layer_cell(layer, at),
                  look_of(loader->faces.at, scenario->index_faces[index]), source))
            return false;
    }
    return true;
}

static bool read_table(struct sample_layer *layer, const char *path, const char *text)
{
    struct loader *loader = layer->loader;
    const struct csv *csv = load_table(loader, path, text);
    const bool is_3d = map_is_3d(&loader->scenario->map);
    if (!csv)
        return false;
    struct point size = {(int32_t)csv->width, 0, 0}, at = {0};
    for (size_t y = 0; y < csv->height; y++) {
        at = next_row(csv, y, is_3d, at);
        if (!csv->rows.at[y].is_blank)
            size = (struct point){size.x, MAX(size.y, at.y + 1), at.z + 1};
    }
    start_sample_layer(layer, size);
    at = (struct point){0};
    for (size_t y = 0; y < csv->height; y++) {
        at = next_row(csv, y, is_3d, at);
        if (!read_table_row(layer, path, y, at))
            return false;
    }
    return true;
}

/* All clear pixels are one colour. */
static uint32_t color_number(struct pixel pixel)
{
    return pixel.alpha ? (uint32_t)pixel.red << 24 | (uint32_t)pixel.green << 16 |
                             (uint32_t)pixel.blue << 8 | pixel.alpha
                       : 0;
}

/* The look of a colour, or UNKNOWN_LOOK. Reports it unless just one part has it, or it is clear. */
static uint32_t look_of_color(const struct sample_layer *layer, uint32_t color, const char *kind,
                              struct point at)
{
    struct loader *loader = layer->loader;
    const struct part *found = NULL;
    const struct map_text place = position_text(&loader->scenario->map, at);
    loader_work(loader, loader->scenario->part_count);
    for (uint32_t number = 1; number < loader->scenario->part_count; number++) {
        const struct part *part = &loader->parts[number];
        if (!part->has_color || color_number(part->color) != color ||
            !loader->drafts[number].has_own_look ||
            (layer->number != NO_LAYER && part->layer != layer->number && (found || !color)))
            continue;
        if (found && found->layer == part->layer) {
            LOAD_ERROR(loader, layer->source, "the %s at %s has the color of both '%s' and '%s'",
                       kind, place.text, found->name, part->name);
            return UNKNOWN_LOOK;
        }
        found = found && layer->number == NO_LAYER ? found : part;
    }
    if (!found && color)
        LOAD_ERROR(loader, layer->source, "no tile has 'color = #%0*x', as the %s at %s does",
                   (color & 0xFF) == 0xFF ? 6 : 8, (color & 0xFF) == 0xFF ? color >> 8 : color,
                   kind, place.text);
    return found ? look_of_part(found, 0) : UNKNOWN_LOOK;
}

static bool read_pixels(struct sample_layer *layer, struct image image)
{
    struct loader *loader = layer->loader;
    const size_t errors = loader->messages->errors;
    struct tuples colors = {.length = 1};
    number_list looks = {0};
    start_sample_layer(layer, (struct point){image.width, image.height, 1});
    for (int32_t cell = 0; cell < image.width * image.height; cell++) {
        const uint32_t color = color_number(image.pixels[cell]);
        const uint32_t number = enter_tuple(loader, &loader->scratch, &colors, &color);
        if (number >= looks.count)
            SCRATCH_PUSH(loader, looks,
                         look_of_color(layer, color, "pixel",
                                       (struct point){cell % image.width, cell / image.width, 0}));
        if (loader->messages->errors > errors ||
            !show(layer, (size_t)cell, looks.at[number], layer->source))
            return false;
    }
    return image.pixels != NULL;
}

/* Air is part of a scene, so on the lowest layer it needs a tile. */
static bool read_scene(struct sample_layer *layer, const struct voxels *voxels)
{
    struct loader *loader = layer->loader;
    const size_t errors = loader->messages->errors;
    uint32_t looks[VOXEL_COLORS] = {0};
    if (voxels->depth > 1 && !map_is_3d(&loader->scenario->map)) {
        LOAD_ERROR(loader, layer->source, "this sample has %d storeys, and the map has none",
                   voxels->depth);
        LOAD_HINT(loader, "give the map a size of WIDTHxHEIGHTxDEPTH");
        return false;
    }
    start_sample_layer(layer, (struct point){voxels->width, voxels->height, voxels->depth});
    for (int32_t cell = 0; (size_t)cell < voxels_count(voxels); cell++) {
        const uint8_t color = voxels->cells[cell];
        const int32_t row = cell / voxels->width;
        if (!looks[color])
            looks[color] = look_of_color(
                layer, color_number(voxels->palette[color]), "voxel",
                (struct point){cell % voxels->width, row % voxels->height, row / voxels->height});
        if (loader->messages->errors > errors ||
            !show(layer, (size_t)cell, looks[color], layer->source))
            return false;
    }
    if (*looks != UNKNOWN_LOOK || (layer->number != 0 && layer->number != NO_LAYER))
        return true;
    LOAD_ERROR(loader, layer->source, "no tile stands for the empty voxels of this sample");
    LOAD_HINT(loader, "give the tile for air 'color = #00000000'");
    return false;
}

bool read_sample_layer(struct sample_layer *layer, const char *path)
{
    struct loader *loader = layer->loader;
    const struct source named_at = layer->source;
    const bool is_table = path_has_ending(path, ".csv");
    layer->source = FILE_SOURCE(path);
    if (path_has_ending(path, ".png"))
        return read_pixels(layer, load_image(loader, path, named_at));
    if (path_has_ending(path, ".vox")) {
        const struct voxels *voxels =
            grid_supports(&loader->scenario->map, FEATURE_VOXELS, named_at, loader->messages)
                ? load_voxels(loader, path, MAX_SAMPLE_CELLS, named_at)
                : NULL;
        return voxels && read_scene(layer, voxels);
    }
    if (!is_table && !path_has_ending(path, ".txt"))
        return LOAD_ERROR(
            loader, named_at,
            "a sample's file must end in .txt, .csv, .png, .vox, .tmx, .tmj or .ldtk");
    char *text = load_text(loader, path, MAX_SKETCH_BYTES, named_at);
    if (text)
        loader_charge(loader, named_at, strlen(text));
    return text && (is_table ? read_table(layer, path, text) : read_text_file(layer, path, text));
}
