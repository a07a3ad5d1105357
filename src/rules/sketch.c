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
    struct point at; /* in a picture with storeys, of the one at hand */
    struct pin *pins;
    uint32_t pin_count;
    bool has_strayed;
};

static void reserve_pins(struct sketcher *sketcher, size_t count, struct source source)
{
    loader_charge(sketcher->loader, source, count * sizeof(struct pin));
    sketcher->pins = KEEP_NEW(sketcher->loader, struct pin, count);
}

static void add_pin(struct sketcher *sketcher, struct position position, struct pin pin,
                    struct source source)
{
    struct loader *loader = sketcher->loader;
    const struct map *map = &loader->scenario->map;
    const struct point at = point_plus(sketcher->at, (struct point){position.x, position.y, 0});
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

static void pin_glyph(struct sketcher *sketcher, struct position position, uint32_t glyph,
                      struct source source, struct names *reported)
{
    struct loader *loader = sketcher->loader;
    const uint32_t part = require_glyph(loader, glyph, source, reported);
    if (part != NO_NUMBER)
        add_pin(sketcher, position,
                (struct pin){.layer = loader->parts[part].layer, .glyph = glyph, .index = -1},
                source);
}

static bool is_free(uint32_t glyph)
{
    return glyph == ' ' || glyph == '?';
}

static void pin_storeys(struct sketcher *sketcher, struct storeys drawn, struct source source)
{
    const struct picture *storeys = drawn.pictures.at;
    const size_t depth = drawn.pictures.count;
    size_t count = 0;
    for (const struct picture *picture = storeys; picture < storeys + depth; picture++)
        for (int32_t y = 0; y < picture->size.height; y++)
            for (int32_t x = 0; x < picture->rows.at[y].length; x++)
                count += !is_free(picture->rows.at[y].cells[x]);
    reserve_pins(sketcher, count, source);
    struct names reported = {0};
    for (size_t z = 0; z < depth; z++, sketcher->at.z++) {
        for (int32_t y = 0; y < storeys[z].size.height; y++) {
            const struct picture_row *row = &storeys[z].rows.at[y];
            for (int32_t x = 0; x < row->length; x++)
                if (!is_free(row->cells[x]))
                    pin_glyph(sketcher, (struct position){x, y}, row->cells[x], row->source,
                              &reported);
        }
    }
}

static void pin_shape(struct sketcher *sketcher, const struct entry *entry)
{
    struct loader *loader = sketcher->loader;
    const struct storeys storeys =
        read_storeys(loader, entry, MAX_MAP_SIDE, map_is_3d(&loader->scenario->map));
    if (storeys.pictures.count > 0)
        pin_storeys(sketcher, storeys, entry->source);
}

/* False after an error. */
static bool pin_index(struct sketcher *sketcher, struct position position, int32_t index,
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
    csv_free(&loader->table);
    if (!csv_parse(text, path, loader->work.clock, &loader->table, loader->messages))
        return;
    const struct csv csv = loader->table;
    const bool is_3d = map_is_3d(&loader->scenario->map);
    if (!is_3d)
        csv_warn_of_blank_line(&csv, path, loader->messages);
    loader_limit(loader, FILE_SOURCE(path), "rows or columns", MAX(csv.width, csv.height),
                 MAX_MAP_SIDE);
    loader_charge(loader, FILE_SOURCE(path), csv.values.count * sizeof *csv.values.at);
    size_t count = 0;
    for (size_t i = 0; i < csv.values.count; i++)
        count += csv.values.at[i] >= 0;
    reserve_pins(sketcher, count, FILE_SOURCE(path));
    for (uint32_t y = 0, top = 0; y < csv.height; y++) {
        if (is_3d && csv_begins_storey(&csv, y)) {
            top = y;
            sketcher->at.z++;
        }
        const struct source source = {.file = path, .line = csv.first_line + y};
        for (uint32_t x = 0; x < csv_row_length(&csv, y); x++)
            if (!pin_index(sketcher, (struct position){(int32_t)x, (int32_t)(y - top)},
                           csv_at(&csv, x, y), source))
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
    section_either(loader, section, "shape", "file");
    if (shape)
        pin_shape(&sketcher, shape);
    else if (file)
        pin_file(&sketcher, file);
    else if (!section->is_damaged)
        LOAD_ERROR(loader, section->source, "[%s] needs 'shape' or 'file'", section->title);
    struct sketch_rule *sketch = RULE_DATA(loader, rule, sketch);
    sketch->drawn = (struct pin_mask){sketcher.pins, sketcher.pin_count};
    lower_to(loader, (struct constraint){MASK_PINS, .pins = sketch->drawn});
}

const struct section_kind sketch_section = {"sketch", NAME_OPTIONAL, keys, load_sketch};
