/* [map]: size, holes, seams and layers. */

#include "load/labels.h"
#include "load/map/grid.h"
#include "load/map/regions.h"
#include "load/pictures.h"
#include "load/steps.h"
#include "load/values.h"

static const struct key keys[] = {
    {.name = "size"},
    {.name = "grid"},
    {.name = "stagger"},
    {.name = "hex-side"},
    {"outline", .may_be_empty = true, .replaces = KEY_NAMES("size")},
    {"holes", .may_be_empty = true},
    {.name = "wrap"},
    {.name = "border"},
    {.name = "layers"},
    {.name = "symmetry"},
    {.name = "tile-size"},
    {.name = "seed"},
    {.name = "weights"},
    {0},
};

const struct section_kind map_section = {"map", NAME_NEVER, keys, NULL};

static void report_no_size(struct loader *loader, const struct section *section)
{
    if (section->is_damaged || loader->incomplete)
        return;
    LOAD_ERROR(loader, section->source, "the map has no size");
    LOAD_HINT(loader, "give one under [map], such as 'size = 24x16'");
}

static void load_size(struct loader *loader, const struct section *section,
                      const struct storeys *outline)
{
    struct map *map = &loader->scenario->map;
    const struct entry *given = section_key(section, "size");
    const struct entry *entry = given ? given : section_key(section, "outline");
    const int32_t storeys = (int32_t)outline->pictures.count;
    const struct point drawn = {outline->size.width, outline->size.height,
                                storeys > 1 ? storeys : 0};
    struct point size = given ? read_solid_size(loader, given, MAX_MAP_SIDE) : drawn;
    if (!entry) {
        report_no_size(loader, section);
    } else if (size.x && drawn.x && (size.x != drawn.x || size.y != drawn.y)) {
        LOAD_ERROR(loader, entry->source, "the size is %dx%d, but the outline is %dx%d", size.x,
                   size.y, drawn.x, drawn.y);
        LOAD_HINT(loader, "a map with an outline has that size; 'holes' works at any size");
        size = (struct point){0};
    } else if (size.x && drawn.x && MAX(size.z, 1) != storeys) {
        LOAD_ERROR(loader, entry->source, "the size has a depth of %d, but the outline of %d",
                   MAX(size.z, 1), storeys);
        LOAD_HINT(loader, "a line '--' parts the storeys of an outline; 'holes' works at any size");
        size = (struct point){0};
    } else {
        loader_limit(loader, entry->source, "cells in the map",
                     (uint64_t)size.x * (uint64_t)size.y * (uint64_t)MAX(size.z, 1), MAX_MAP_CELLS);
    }
    loader->has_size = size.x > 0;
    map->width = MAX(size.x, 1);
    map->height = MAX(size.y, 1) * MAX(size.z, 1);
    map->storey_height = size.z ? size.y : 0;
}

static void load_layers(struct loader *loader, const struct entry *entry)
{
    const token_list words = read_list(loader, entry);
    const char **layers = KEEP_NEW(loader, const char *, MAX_LAYERS);
    uint32_t count = 0;
    for (size_t i = 0; i < words.count; i++) {
        const struct token word = words.at[i];
        loader->incomplete |= !check_name(loader, word.text, *word.source);
        if (names_add(loader, &loader->layers, word.text, count) < count) {
            LOAD_ERROR(loader, *word.source, "layer '%s' is given twice", word.text);
            continue;
        }
        loader_limit(loader, *word.source, "layers", count + 1, MAX_LAYERS);
        loader_limit(loader, *word.source, "cells in all layers together",
                     (uint64_t)map_cells(&loader->scenario->map) * (count + 1), MAX_LAYERED_CELLS);
        layers[count++] = keep_text(loader, word.text);
    }
    if (count == 0) {
        layers[count++] = "ground";
        names_add(loader, &loader->layers, layers[0], 0);
    }
    loader->scenario->layers = layers;
    loader->scenario->layer_count = count;
}

static uint64_t *outline_holes(struct loader *loader, const struct storeys *outline)
{
    const struct map *map = &loader->scenario->map;
    uint64_t *holes = KEEP_NEW(loader, uint64_t, bitset_words(map_cells(map)));
    if (!loader->has_size)
        return holes;
    for (uint32_t cell = 0; outline->pictures.count > 0 && cell < map_cells(map); cell++) {
        const struct point at = map_position(map, cell);
        if (picture_at(&outline->pictures.at[at.z], (struct position){at.x, at.y}) == ' ')
            bitset_add(holes, cell);
    }
    return holes;
}

static void check_holes(struct loader *loader, const struct section *section)
{
    const struct map *map = &loader->scenario->map;
    const size_t words = bitset_words(map_cells(map));
    if (!map->holes || !loader->has_size)
        return;
    if (bitset_count(map->holes, words) == map_cells(map))
        LOAD_ERROR(loader, section->source, "every cell of the map is a hole");
    const struct entry *symmetry = section_key(section, "symmetry");
    for (uint32_t cell = bitset_next(map->holes, words, 0); symmetry && cell != BITSET_END;
         cell = bitset_next(map->holes, words, cell + 1)) {
        loader_work(loader, 1);
        EACH_MOTION (motion, map) {
            const uint32_t image = map_image(map, cell, motion);
            if (!map_is_hole(map, image)) {
                LOAD_ERROR(loader, symmetry->source,
                           "the map's shape is not symmetric: %s is a hole, but %s is not",
                           cell_name(map, cell).text, cell_name(map, image).text);
                return;
            }
        }
    }
}

static void load_symmetry(struct loader *loader, const struct entry *entry)
{
    static const char *const symmetries[] = {"none",      "mirror-x",  "mirror-y", "rotate-180",
                                             "mirror-xy", "rotate-90", NULL};
    struct map *map = &loader->scenario->map;
    map->symmetry = (enum symmetry)read_keyword(loader, entry, symmetries);
    if (map_is_of_hexagons(map))
        map->symmetry = SYMMETRY_NONE; /* it has been refused */
    if (map->symmetry != SYMMETRY_ROTATE_90 ||
        (map->width == map_rows(map) && map->wrap_x == map->wrap_y))
        return;
    map->symmetry = SYMMETRY_NONE;
    if (map->width != map_rows(map))
        LOAD_ERROR(loader, entry->source, "'rotate-90' needs a square map, and this one is %dx%d",
                   map->width, map_rows(map));
    else
        LOAD_ERROR(loader, entry->source,
                   "'rotate-90' needs a map that wraps both ways or not at all");
}

/* In `holes`, the region `border` is that of the outline. Afterwards it goes round them too. */
static void load_holes(struct loader *loader, const struct section *section,
                       const struct storeys *outline)
{
    struct map *map = &loader->scenario->map;
    const size_t words = bitset_words(map_cells(map));
    uint64_t *holes = outline_holes(loader, outline);
    map->holes = bitset_count(holes, words) ? holes : NULL;
    struct region *regions = load_regions(loader);
    const struct entry *entry = section_key(section, "holes");
    const struct area cut = read_area(loader, entry);
    if (cut.cells && cut.size > 0) {
        span_add_to(cut.cells, holes);
        map->holes = holes;
        refit_regions(loader, regions);
    }
    check_holes(loader, section);
    loader->whole_map = whole_area(loader);
}

void load_map(struct loader *loader)
{
    static const char *const meanings[] = {"odds", "shares", NULL};
    struct scenario *scenario = loader->scenario;
    const struct section missing = {.kind = &map_section, .source = FILE_SOURCE(scenario->path)};
    const section_list sections = sections_of(loader, &map_section);
    const struct section *section = sections.count ? sections.at[0] : &missing;

    const struct storeys outline = read_outline(loader, section_key(section, "outline"));
    load_size(loader, section, &outline);
    const struct wrap wrap = read_wrap(loader, section_key(section, "wrap"));
    scenario->map.wrap_x = wrap.x;
    scenario->map.wrap_y = wrap.y;
    load_grid(loader, section);
    refuse_unsupported(loader);
    load_symmetry(loader, section_key(section, "symmetry"));
    scenario->map.weights_are_shares =
        read_keyword(loader, section_key(section, "weights"), meanings) == 1;
    read_edges(loader, section_key(section, "border"), scenario->map.border);
    load_layers(loader, section_key(section, "layers"));
    load_holes(loader, section, &outline);

    const struct size tile =
        read_size(loader, section_key(section, "tile-size"), MAX_TILE_SIDE, true);
    scenario->tile_width = tile.width;
    scenario->tile_height = tile.height;
    scenario->seed = read_seed(loader, section_key(section, "seed"), 1);
}
