/* [sketch]: cells that are pinned by a picture, a text file or a table of indices. */
#include <string.h>

#include "io/path.h"
#include "load/files.h"
#include "load/parts/parts.h"
#include "load/pictures.h"
#include "load/rules.h"

static const struct key keys[] = {
    {"shape", .replaces = KEY_NAMES("file")},
    {"file", .replaces = KEY_NAMES("shape")},
    {.name = "at"},
    {0},
};

struct sketcher {
    struct loader *loader;
    struct point at; /* where its top left cell lies on the map */
    struct pin *pins;
    uint32_t pin_count;
    bool has_strayed;
};

static void reserve_pins(struct sketcher *sketcher, size_t count, struct source source)
{
    loader_charge(sketcher->loader, source, count * sizeof(struct pin));
    sketcher->pins = KEEP_NEW(sketcher->loader, struct pin, count);
}

static void add_pin(struct sketcher *sketcher, struct point position, struct pin pin,
                    struct source source)
{
    struct loader *loader = sketcher->loader;
    const struct map *map = &loader->scenario->map;
    const struct point at = point_plus(sketcher->at, position);
    loader_work(loader, 1);
    pin.cell = map_locate(map, at);
    if (pin.cell != NO_CELL) {
        sketcher->pins[sketcher->pin_count++] = pin;
    } else if (!sketcher->has_strayed && loader->has_size) {
        struct map whole = *map;
        whole.holes = NULL;
        if (map_locate(&whole, at) == NO_CELL)
            LOAD_ERROR(loader, source, "this sketch draws on %s, outside the %s map",
                       position_text(map, at).text, map_size_text(map).text);
        else
            LOAD_ERROR(loader, source, "this sketch draws on %s, which is a hole",
                       position_text(map, at).text);
        sketcher->has_strayed = true;
    }
}

static void pin_storeys(struct sketcher *sketcher, struct storeys drawn, struct source source)
{
    struct loader *loader = sketcher->loader;
    size_t count = 0;
    EACH_DRAWN_CELL (cell, &drawn)
        count += !is_free_cell(cell.character);
    reserve_pins(sketcher, count, source);
    struct names reported = {0};
    EACH_DRAWN_CELL (cell, &drawn) {
        if (is_free_cell(cell.character))
            continue;
        const uint32_t part = require_glyph(loader, cell.character, *cell.source, &reported);
        if (part != NO_NUMBER)
            add_pin(sketcher, cell.at,
                    (struct pin){
                        .layer = loader->parts[part].layer, .glyph = cell.character, .index = -1},
                    *cell.source);
    }
}

/* False after an error. */
static bool pin_index(struct sketcher *sketcher, struct point position, int32_t index,
                      struct source source)
{
    struct loader *loader = sketcher->loader;
    const struct scenario *scenario = loader->scenario;
    if (index == CSV_EMPTY || index == -1)
        return true;
    if (index >= 0 && (uint32_t)index < scenario->index_count && scenario->index_faces[index]) {
        const uint32_t layer = loader->faces.at[scenario->index_faces[index]].layer;
        add_pin(sketcher, position, (struct pin){.layer = layer, .index = index}, source);
        return true;
    }
    if (!loader->incomplete) {
        LOAD_ERROR(loader, source, "no tile has the index %d, in column %d", index, position.x + 1);
        LOAD_HINT(loader, "'inlay tileset' draws the tile of each index; -1 leaves a cell free");
    }
    return false;
}

static void pin_table(struct sketcher *sketcher, const char *path, const char *text)
{
    struct loader *loader = sketcher->loader;
    const struct csv *csv = load_table(loader, path, text);
    if (!csv)
        return;
    loader_limit(loader, FILE_SOURCE(path), "rows or columns", MAX(csv->width, csv->height),
                 MAX_MAP_SIDE);
    loader_charge(loader, FILE_SOURCE(path), csv->values.count * sizeof *csv->values.at);
    size_t count = 0;
    for (size_t i = 0; i < csv->values.count; i++)
        count += csv->values.at[i] >= 0;
    reserve_pins(sketcher, count, FILE_SOURCE(path));
    struct point at = {0};
    for (uint32_t y = 0; y < csv->height; y++, at.y++) {
        if (map_is_3d(&loader->scenario->map) && csv_begins_storey(csv, y))
            at = (struct point){0, 0, at.z + 1};
        const struct source source = {.file = path, .line = csv->first_line + y};
        for (at.x = 0; (size_t)at.x < csv_row_length(csv, y); at.x++)
            if (!pin_index(sketcher, at, csv_at(csv, (size_t)at.x, y), source))
                return;
    }
}

static void pin_file(struct sketcher *sketcher, const struct entry *entry)
{
    struct loader *loader = sketcher->loader;
    const char *path = read_path(loader, entry);
    const bool is_table = path_has_ending(path, ".csv");
    if (!is_table && !path_has_ending(path, ".txt")) {
        LOAD_ERROR(loader, entry->source, "a sketch's file must end in .txt or .csv");
        return;
    }
    char *text = load_text(loader, path, MAX_SKETCH_BYTES, entry->source);
    if (!text)
        return;
    loader_charge(loader, entry->source, strlen(text));
    if (!*text)
        LOAD_ERROR(loader, entry->source, "the sketch '%s' is an empty file", path);
    else if (is_table)
        pin_table(sketcher, path, text);
    else
        pin_storeys(sketcher, parse_storeys_file(loader, path, text), entry->source);
}

static void load_sketch(struct loader *loader, const struct section *section, struct rule *rule)
{
    const struct entry *shape = section_key(section, "shape"), *file = section_key(section, "file");
    struct sketcher sketcher = {loader, .at = read_position(loader, section_key(section, "at"))};
    section_needs_either(loader, section, "shape", "file");
    if (shape)
        pin_storeys(&sketcher, read_storeys(loader, shape, MAX_MAP_SIDE), shape->source);
    else if (file)
        pin_file(&sketcher, file);
    struct sketch_rule *sketch = RULE_DATA(loader, rule, sketch);
    sketch->drawn = (struct pin_mask){sketcher.pins, sketcher.pin_count};
    lower_to(loader, (struct constraint){MASK_PINS, .pins = sketch->drawn});
}

const struct section_kind sketch_section = {"sketch", NAME_OPTIONAL, keys, load_sketch};
