/* [map]: size, holes, seams and layers. */

#include "load/labels.h"
#include "load/map/regions.h"
#include "load/pictures.h"
#include "load/steps.h"
#include "load/values.h"

static const struct key keys[] = {
    {.name = "size"},
    {"outline", .may_be_empty = true, .replaces = "size"},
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

static void load_size(struct loader *loader, const struct section *section, struct size outline)
{
    const struct entry *given = section_key(section, "size");
    const struct entry *entry = given ? given : section_key(section, "outline");
    struct size size = given ? read_size(loader, given, MAX_MAP_SIDE, false) : outline;
    if (!entry) {
        report_no_size(loader, section);
    } else if (size.width && outline.width &&
               (size.width != outline.width || size.height != outline.height)) {
        LOAD_ERROR(loader, entry->source, "the size is %dx%d, but the outline is %dx%d", size.width,
                   size.height, outline.width, outline.height);
        LOAD_HINT(loader, "a map with an outline has that size; 'holes' works at any size");
        size = (struct size){0};
    } else {
        loader_limit(loader, entry->source, "cells in the map",
                     (uint64_t)size.width * (uint64_t)size.height, MAX_MAP_CELLS);
    }
    loader->has_size = size.width > 0;
    loader->scenario->map.lattice = &square_lattice;
    loader->scenario->map.width = MAX(size.width, 1);
    loader->scenario->map.height = MAX(size.height, 1);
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

static uint64_t *outline_holes(struct loader *loader, const struct picture *outline)
{
    const struct map *map = &loader->scenario->map;
    uint64_t *holes = KEEP_NEW(loader, uint64_t, bitset_words(map_cells(map)));
    if (!loader->has_size)
        return holes;
    for (int32_t y = 0; y < outline->size.height; y++)
        for (int32_t x = 0; x < outline->size.width; x++)
            if (picture_at(outline, (struct position){x, y}) == ' ')
                bitset_add(holes, map_cell(map, x, y));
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
                           "the map's shape is not symmetric: %d,%d is a hole, but %d,%d is not",
                           map_x(map, cell), map_y(map, cell), map_x(map, image),
                           map_y(map, image));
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
    if (map->symmetry != SYMMETRY_ROTATE_90 ||
        (map->width == map->height && map->wrap_x == map->wrap_y))
        return;
    map->symmetry = SYMMETRY_NONE;
    if (map->width != map->height)
        LOAD_ERROR(loader, entry->source, "'rotate-90' needs a square map, and this one is %dx%d",
                   map->width, map->height);
    else
        LOAD_ERROR(loader, entry->source,
                   "'rotate-90' needs a map that wraps both ways or not at all");
}

/* In `holes`, the region `border` is that of the outline. Afterwards it goes round them too. */
static void load_holes(struct loader *loader, const struct section *section,
                       const struct picture *outline)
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
    static const char *const wraps[] = {"none", "x", "y", "both", NULL};
    static const char *const meanings[] = {"odds", "shares", NULL};
    struct scenario *scenario = loader->scenario;
    const struct section missing = {.kind = &map_section, .source = FILE_SOURCE(scenario->path)};
    const section_list sections = sections_of(loader, &map_section);
    const struct section *section = sections.count ? sections.at[0] : &missing;

    const struct picture outline =
        read_picture(loader, section_key(section, "outline"), MAX_MAP_SIDE);
    load_size(loader, section, outline.size);
    const uint32_t wrap = read_keyword(loader, section_key(section, "wrap"), wraps);
    scenario->map.wrap_x = wrap & 1;
    scenario->map.wrap_y = wrap & 2;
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
