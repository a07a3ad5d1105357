/* Reads samples: glyphs, tables of indices, pixels, voxels and Tiled maps. Each layer becomes
 * looks. */
#include <stdlib.h>
#include <string.h>

#include "formats/ldtk/ldtk.h"
#include "formats/names.h"
#include "formats/read/read.h"
#include "io/file.h"
#include "io/path.h"
#include "io/text.h"
#include "load/files.h"
#include "load/parts/parts.h"
#include "load/pictures.h"
#include "rules/sample/sample.h"
#include "scenario/support.h"

#define NO_LAYER UINT32_MAX

/* One layer of one sample. */
struct sheet {
    struct loader *loader;
    struct source source;
    uint32_t layer;   /* NO_LAYER until a tile tells it */
    uint32_t nothing; /* the look of a space, and of what lies beyond the sheet */
    struct point size;
    uint32_t *looks;
};

static void start_sheet(struct sheet *sheet, struct point size)
{
    const uint64_t cells = (uint64_t)size.x * (uint64_t)size.y * (uint64_t)size.z;
    loader_limit(sheet->loader, sheet->source, "cells in this sample", cells, MAX_SAMPLE_CELLS);
    loader_charge(sheet->loader, sheet->source, cells * sizeof *sheet->looks);
    sheet->size = size;
    sheet->looks = SCRATCH_NEW(sheet->loader, uint32_t, (size_t)cells);
    for (uint64_t cell = 0; cell < cells; cell++)
        sheet->looks[cell] = sheet->nothing;
}

static size_t sheet_cell(const struct sheet *sheet, struct point at)
{
    return ((size_t)at.z * (size_t)sheet->size.y + (size_t)at.y) * (size_t)sheet->size.x +
           (size_t)at.x;
}

/* False after an error. */
static bool show(struct sheet *sheet, size_t cell, uint32_t look, struct source source)
{
    struct loader *loader = sheet->loader;
    const struct part *part = &loader->parts[loader->orientations.at[look].part];
    sheet->looks[cell] = look;
    if (sheet->layer == NO_LAYER)
        sheet->layer = part->layer;
    if (sheet->layer == part->layer)
        return true;
    LOAD_ERROR(loader, source, "'%s' is of the layer '%s', but this sample is of '%s'", part->name,
               loader->scenario->layers[part->layer], loader->scenario->layers[sheet->layer]);
    LOAD_HINT(loader, "for several layers use a Tiled map, or files with {layer} in their name");
    return false;
}

static uint32_t look_of_glyph(const struct loader *loader, uint32_t part, uint32_t glyph)
{
    const number_list glyphs = loader->drafts[part].glyphs;
    uint32_t place = 0;
    while (glyphs.at[place] != glyph)
        place++;
    return loader->parts[part].first_orientation +
           MIN(place, loader->parts[part].orientation_count - 1);
}

static bool read_glyph_row(struct sheet *sheet, const struct picture_row *row, size_t cell,
                           struct names *reported)
{
    loader_work(sheet->loader, (size_t)row->length * sizeof *sheet->looks);
    for (int32_t x = 0; x < row->length; x++, cell++) {
        const uint32_t glyph = row->cells[x];
        const uint32_t part = glyph == ' ' || glyph == '?'
                                  ? NO_NUMBER
                                  : require_glyph(sheet->loader, glyph, row->source, reported);
        sheet->looks[cell] = glyph == ' ' ? sheet->nothing : UNKNOWN_LOOK;
        if (part != NO_NUMBER &&
            !show(sheet, cell, look_of_glyph(sheet->loader, part, glyph), row->source))
            return false;
    }
    return true;
}

static bool read_glyph_storeys(struct sheet *sheet, struct storeys storeys)
{
    struct names reported = {0};
    start_sheet(sheet, (struct point){storeys.size.width, storeys.size.height,
                                      (int32_t)storeys.pictures.count});
    for (struct point at = {0}; at.z < sheet->size.z; at.z++)
        for (at.y = 0; at.y < storeys.pictures.at[at.z].size.height; at.y++)
            if (!read_glyph_row(sheet, &storeys.pictures.at[at.z].rows.at[at.y],
                                sheet_cell(sheet, at), &reported))
                return false;
    return true;
}

/* Empty lines at its ends are no rows, but where files must line up, those at the top count. */
static bool read_text_file(struct sheet *sheet, const char *path, char *text)
{
    struct storeys storeys = parse_storeys_file(sheet->loader, path, text);
    storeys.size.height = 0;
    for (size_t z = 0; z < storeys.pictures.count; z++) {
        struct picture *picture = &storeys.pictures.at[z];
        while (picture->size.height > 0 && picture->rows.at[picture->size.height - 1].length == 0)
            picture->size.height--;
        for (;
             sheet->layer == NO_LAYER && picture->size.height > 0 && picture->rows.at->length == 0;
             picture->size.height--)
            picture->rows.at++;
        storeys.size.height = MAX(storeys.size.height, picture->size.height);
    }
    return read_glyph_storeys(sheet, storeys);
}

/* From the position of the row before `y` to its own. In 3D, blank lines part storeys. */
static struct point next_row(const struct csv *csv, size_t y, bool is_3d, struct point at)
{
    return is_3d && csv_begins_storey(csv, y) ? (struct point){0, 0, at.z + 1}
                                              : (struct point){0, at.y + (y > 0), at.z};
}

static bool read_table_row(struct sheet *sheet, const char *path, size_t y, struct point at)
{
    struct loader *loader = sheet->loader;
    const struct scenario *scenario = loader->scenario;
    const struct source source = {path, loader->table.first_line + (uint32_t)y, NULL};
    for (; (size_t)at.x < csv_row_length(&loader->table, y); at.x++) {
        const int32_t index = csv_at(&loader->table, (size_t)at.x, y);
        if (index == -1)
            sheet->looks[sheet_cell(sheet, at)] = BLANK;
        if (index == -1 || index == CSV_EMPTY)
            continue;
        if ((uint32_t)index >= scenario->index_count || !scenario->index_faces[index])
            return LOAD_ERROR(loader, source, "no tile has the index %d, in column %d", index,
                              at.x + 1);
        if (!show(sheet, sheet_cell(sheet, at),
                  look_of(loader->faces.at, scenario->index_faces[index]), source))
            return false;
    }
    return true;
}

static bool read_table(struct sheet *sheet, const char *path, const char *text)
{
    struct loader *loader = sheet->loader;
    const struct csv *csv = &loader->table;
    const bool is_3d = map_is_3d(&loader->scenario->map);
    csv_free(&loader->table);
    if (!csv_parse(text, path, loader->work.clock, &loader->table, loader->messages))
        return false;
    if (!is_3d)
        csv_warn_of_blank_line(csv, path, loader->messages);
    struct point size = {(int32_t)csv->width, 0, 0}, at = {0};
    for (size_t y = 0; y < csv->height; y++) {
        at = next_row(csv, y, is_3d, at);
        if (!csv->rows.at[y].is_blank)
            size = (struct point){size.x, MAX(size.y, at.y + 1), at.z + 1};
    }
    start_sheet(sheet, size);
    at = (struct point){0};
    for (size_t y = 0; y < csv->height; y++) {
        at = next_row(csv, y, is_3d, at);
        if (!read_table_row(sheet, path, y, at))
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
static uint32_t look_of_color(const struct sheet *sheet, uint32_t color, const char *kind,
                              struct point at)
{
    struct loader *loader = sheet->loader;
    const struct part *found = NULL;
    const struct map_text place = position_text(&loader->scenario->map, at);
    loader_work(loader, loader->scenario->part_count);
    for (uint32_t number = 1; number < loader->scenario->part_count; number++) {
        const struct part *part = &loader->parts[number];
        if (!part->has_color || color_number(part->color) != color ||
            !loader->drafts[number].has_own_look ||
            (sheet->layer != NO_LAYER && part->layer != sheet->layer && (found || !color)))
            continue;
        if (found && found->layer == part->layer) {
            LOAD_ERROR(loader, sheet->source, "the %s at %s has the color of both '%s' and '%s'",
                       kind, place.text, found->name, part->name);
            return UNKNOWN_LOOK;
        }
        found = found && sheet->layer == NO_LAYER ? found : part;
    }
    if (!found && color)
        LOAD_ERROR(loader, sheet->source, "no tile has 'color = #%0*x', as the %s at %s does",
                   (color & 0xFF) == 0xFF ? 6 : 8, (color & 0xFF) == 0xFF ? color >> 8 : color,
                   kind, place.text);
    return found ? found->first_orientation : UNKNOWN_LOOK;
}

static bool read_pixels(struct sheet *sheet, struct image image)
{
    struct loader *loader = sheet->loader;
    const size_t errors = loader->messages->errors;
    struct tuples colors = {.length = 1};
    number_list looks = {0};
    start_sheet(sheet, (struct point){image.width, image.height, 1});
    for (int32_t cell = 0; cell < image.width * image.height; cell++) {
        const uint32_t color = color_number(image.pixels[cell]);
        const uint32_t number = enter_tuple(loader, &loader->scratch, &colors, &color);
        if (number >= looks.count)
            SCRATCH_PUSH(loader, looks,
                         look_of_color(sheet, color, "pixel",
                                       (struct point){cell % image.width, cell / image.width, 0}));
        if (loader->messages->errors > errors ||
            (looks.at[number] != UNKNOWN_LOOK &&
             !show(sheet, (size_t)cell, looks.at[number], sheet->source)))
            return false;
    }
    return image.pixels != NULL;
}

/* Air is part of a scene, so on the lowest layer it needs a tile. */
static bool read_scene(struct sheet *sheet, const struct voxels *voxels)
{
    struct loader *loader = sheet->loader;
    const size_t errors = loader->messages->errors;
    uint32_t looks[VOXEL_COLORS] = {0};
    if (voxels->depth > 1 && !map_is_3d(&loader->scenario->map)) {
        LOAD_ERROR(loader, sheet->source, "this sample has %d storeys, and the map has none",
                   voxels->depth);
        LOAD_HINT(loader, "give the map a size of WIDTHxHEIGHTxDEPTH");
        return false;
    }
    start_sheet(sheet, (struct point){voxels->width, voxels->height, voxels->depth});
    for (int32_t cell = 0; (size_t)cell < voxels_count(voxels); cell++) {
        const uint8_t color = voxels->cells[cell];
        const int32_t row = cell / voxels->width;
        if (!looks[color])
            looks[color] = look_of_color(
                sheet, color_number(voxels->palette[color]), "voxel",
                (struct point){cell % voxels->width, row % voxels->height, row / voxels->height});
        if (loader->messages->errors > errors ||
            (looks[color] != UNKNOWN_LOOK &&
             !show(sheet, (size_t)cell, looks[color], sheet->source)))
            return false;
    }
    if (*looks != UNKNOWN_LOOK || (sheet->layer != 0 && sheet->layer != NO_LAYER))
        return true;
    LOAD_ERROR(loader, sheet->source, "no tile stands for the empty voxels of this sample");
    LOAD_HINT(loader, "give the tile for air 'color = #00000000'");
    return false;
}

static bool read_sheet(struct sheet *sheet, const char *path)
{
    struct loader *loader = sheet->loader;
    const struct source named_at = sheet->source;
    const bool is_table = path_has_ending(path, ".csv");
    sheet->source = FILE_SOURCE(path);
    if (path_has_ending(path, ".png"))
        return read_pixels(sheet, load_image(loader, path, named_at));
    if (path_has_ending(path, ".vox")) {
        const struct voxels *voxels =
            grid_supports(&loader->scenario->map, FEATURE_VOXELS, named_at, loader->messages)
                ? load_voxels(loader, path, MAX_SAMPLE_CELLS, named_at)
                : NULL;
        return voxels && read_scene(sheet, voxels);
    }
    if (!is_table && !path_has_ending(path, ".txt"))
        return LOAD_ERROR(
            loader, named_at,
            "a sample's file must end in .txt, .csv, .png, .vox, .tmx, .tmj or .ldtk");
    char *text = load_text(loader, path, MAX_SKETCH_BYTES, named_at);
    if (text)
        loader_charge(loader, named_at, strlen(text));
    return text && (is_table ? read_table(sheet, path, text) : read_text_file(sheet, path, text));
}

/* Nothing on the lowest layer is a hole. */
static uint32_t stack_at(struct samples *samples, const struct sheet *sheets, uint32_t count,
                         struct point at)
{
    uint32_t looks[MAX_LAYERS] = {0};
    for (const struct sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        const uint32_t look = at.x < sheet->size.x && at.y < sheet->size.y && at.z < sheet->size.z
                                  ? sheet->looks[sheet_cell(sheet, at)]
                                  : sheet->nothing;
        if (look == UNKNOWN_LOOK || (look == BLANK && sheet->layer == 0))
            return NO_TUPLE;
        looks[sheet->layer] = look;
    }
    return enter_tuple(samples->loader, &samples->loader->scratch, &samples->stacks, looks);
}

/* A sample that lacks a higher layer of another leaves it uncovered. */
static void add_picture(struct samples *samples, const struct sheet *sheets, uint32_t count)
{
    struct loader *loader = samples->loader;
    struct sheet whole = {loader, .source = sheets->source};
    uint32_t layers = 0;
    for (const struct sheet *sheet = sheets; sheet < sheets + count; sheet++) {
        if (sheet->layer == NO_LAYER)
            return;
        layers |= 1U << sheet->layer;
        whole.size =
            (struct point){MAX(whole.size.x, sheet->size.x), MAX(whole.size.y, sheet->size.y),
                           MAX(whole.size.z, sheet->size.z)};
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
    if ((grid == GRID_HEX && samples->wrap_y && whole.size.y % 2) ||
        (grid == GRID_HEX_FLAT && samples->wrap_x && whole.size.x % 2))
        LOAD_ERROR(loader, whole.source,
                   "to wrap across the stagger, this sample needs an even number of %s",
                   grid == GRID_HEX ? "rows" : "columns");
    start_sheet(&whole, whole.size);
    for (struct point at = {0}; at.z < whole.size.z; at.z++)
        for (at.y = 0; at.y < whole.size.y; at.y++)
            for (at.x = 0; at.x < whole.size.x; at.x++) {
                loader_work(loader, MAX_LAYERS);
                whole.looks[sheet_cell(&whole, at)] = stack_at(samples, sheets, count, at);
            }
    SCRATCH_PUSH(loader, samples->pictures, (struct sample_picture){whole.size, whole.looks});
}

/* A Tiled map, or the levels of an LDtk project. */
static void add_maps(struct samples *samples, struct sheet sheet, const char *path)
{
    struct loader *loader = sheet.loader;
    struct scenario scenario = *loader->scenario;
    struct sample_maps maps = {&(struct sample_map){0}, 1};
    struct sheet sheets[MAX_LAYERS];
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
        list_file(loader, keep_text(loader, loader->sample_files.list.at[i]), sheet.source);
    texts_free(&loader->sample_files);
    for (size_t m = 0; is_read && m < maps.count; m++) {
        const struct sample_map map = maps.at[m];
        uint32_t count = 0;
        for (uint32_t left = map.layers; left; left &= left - 1) {
            sheet.layer = word_lowest(left);
            start_sheet(&sheet, (struct point){map.width, map.height, map.top + 1});
            const size_t cells = (size_t)map.width * (size_t)map.height * (size_t)sheet.size.z;
            const uint32_t *faces = map.faces + sheet.layer * cells;
            for (size_t cell = 0; cell < cells; cell++)
                sheet.looks[cell] = faces[cell] == UNKNOWN_FACE
                                        ? UNKNOWN_LOOK
                                        : look_of(scenario.faces, faces[cell]);
            sheets[count++] = sheet;
        }
        if (count)
            add_picture(samples, sheets, count);
    }
}

/* Returns how many sheets it has read, or 0 after an error. Layers with no file are left out. */
static uint32_t read_layer_files(struct sheet sheet, const char *name, struct sheet *sheets)
{
    struct loader *loader = sheet.loader;
    uint32_t count = 0;
    sheet.nothing = BLANK;
    for (sheet.layer = 0; sheet.layer < loader->scenario->layer_count; sheet.layer++) {
        const struct name_values values = {.layer = loader->scenario->layers[sheet.layer]};
        const char *filled = name_fill(&loader->scratch, name, values, loader->messages);
        if (!filled)
            return 0;
        const char *path =
            loader_need(loader, path_given_by(loader->arena, sheet.source.file, filled));
        if (!input_exists(path, loader->messages))
            continue;
        sheets[count] = sheet;
        if (!read_sheet(&sheets[count++], path))
            return 0;
    }
    if (count == 0)
        LOAD_ERROR(loader, sheet.source, "no layer has a file by the name '%s'", name);
    return count;
}

void read_sample_pictures(struct samples *samples)
{
    struct loader *loader = samples->loader;
    const struct section *section = samples->section;
    const struct entry *shape = section_key(section, "shape"), *file = section_key(section, "file");
    struct sheet sheets[MAX_LAYERS];
    section_either(loader, section, "shape", "file");
    if (shape) {
        *sheets = (struct sheet){loader, shape->source, NO_LAYER, .nothing = UNKNOWN_LOOK};
        if (read_glyph_storeys(sheets, read_storeys(loader, shape, MAX_MAP_SIDE,
                                                    map_is_3d(&loader->scenario->map))))
            add_picture(samples, sheets, 1);
    } else if (!file && !section->is_damaged) {
        LOAD_ERROR(loader, section->source, "[%s] needs 'shape' or 'file'", section->title);
    }
    for (size_t i = 0; file && i < file->lines.count; i++) {
        const struct token line = file->lines.at[i];
        const char *path = loader_need(
            loader, path_given_by(loader->arena, line.source->file, unquote(loader, line.text)));
        *sheets = (struct sheet){loader, *line.source, NO_LAYER, .nothing = UNKNOWN_LOOK};
        if (path_has_ending(path, ".tmx") || path_has_ending(path, ".tmj") ||
            path_has_ending(path, ".json") || ldtk_path_length(path)) {
            add_maps(samples, *sheets, path);
            continue;
        }
        const uint32_t count = name_has_layer(line.text)
                                   ? read_layer_files(*sheets, unquote(loader, line.text), sheets)
                                   : read_sheet(sheets, path);
        if (count)
            add_picture(samples, sheets, count);
    }
}
