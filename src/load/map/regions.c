#include "load/map/regions.h"

#include <string.h>

#include "load/files.h"
#include "load/map/cells.h"
#include "load/pictures.h"
#include "load/values.h"

static const struct key keys[] = {
    {.name = "x"}, {.name = "y"}, {.name = "shape"}, {.name = "at"}, {.name = "mask"}, {0},
};

const struct section_kind region_section = {"region", NAME_ALWAYS, keys, NULL};

static struct area border_area(struct loader *loader)
{
    const struct map *map = &loader->scenario->map;
    uint64_t *cells = cells_new(loader, NO_SOURCE);
    if (!map->wrap_x) {
        cells_add_box(cells, map, (struct box){0, 0, 1, map->height});
        cells_add_box(cells, map, (struct box){map->width - 1, 0, 1, map->height});
    }
    if (!map->wrap_y) {
        cells_add_box(cells, map, (struct box){0, 0, map->width, 1});
        cells_add_box(cells, map, (struct box){0, map->height - 1, map->width, 1});
    }
    const size_t words = map->holes ? bitset_words(map_cells(map)) : 0;
    for (uint32_t hole = bitset_next(map->holes, words, 0); hole != BITSET_END;
         hole = bitset_next(map->holes, words, hole + 1)) {
        for (enum side side = NORTH; side < SIDES; side++) {
            const uint32_t cell = map_neighbour(map, hole, side);
            if (cell != NO_CELL)
                bitset_add(cells, cell);
        }
    }
    return cells_area(cells, map);
}

/* The number of cells, of `size` in a row, that lie before the bound; or up to it, with `upto`. */
static int32_t cells_before(struct bound bound, int32_t size, bool upto)
{
    int64_t count = (bound.value < 0 ? size + bound.value : bound.value) + upto;
    if (bound.is_share) /* the centre of cell i is at (2 * i + 1) / (2 * size) */
        count = (2 * bound.value * size + SHARE_WHOLE - !upto) / (2 * SHARE_WHOLE);
    return (int32_t)MIN(MAX(count, 0), size);
}

/* Sets `*first`, and returns how many cells follow from there. */
static int32_t read_span(struct loader *loader, const struct entry *entry, int32_t size,
                         int32_t *first)
{
    const struct bound_pair bounds = read_bounds(loader, entry);
    *first = bounds.low.is_given ? cells_before(bounds.low, size, false) : 0;
    const int32_t end = bounds.high.is_given ? cells_before(bounds.high, size, true) : size;
    return MAX(end - *first, 0);
}

static void keep_shape(struct loader *loader, const struct section *section, uint64_t *cells)
{
    const struct map *map = &loader->scenario->map;
    const struct picture shape = read_picture(loader, section_key(section, "shape"), MAX_MAP_SIDE);
    const struct position at = read_position(loader, section_key(section, "at"));
    uint64_t *drawn = cells_new(loader, section->source);
    for (int32_t y = 0; y < shape.size.height; y++) {
        for (int32_t x = 0; x < shape.rows.at[y].length; x++) {
            const uint32_t cell = map_cell(map, at.x + x, at.y + y);
            if (cell != NO_CELL && shape.rows.at[y].cells[x] != ' ')
                bitset_add(drawn, cell);
        }
    }
    for (size_t w = 0; w < bitset_words(map_cells(map)); w++)
        cells[w] &= drawn[w];
}

/* Brightness is luma, with the weights of ITU-R BT.601. */
static bool is_lit(struct pixel pixel)
{
    return pixel.alpha >= 128 && 299 * pixel.red + 587 * pixel.green + 114 * pixel.blue >= 127500;
}

/* Along one side of a mask: the pixel under the centre of a cell. */
static size_t pixel_under(int32_t cell, int32_t cells, int32_t pixels)
{
    return (size_t)((2 * (int64_t)cell + 1) * pixels / (2 * (int64_t)cells));
}

static void keep_mask(struct loader *loader, const struct entry *entry, uint64_t *cells)
{
    const struct map *map = &loader->scenario->map;
    const struct image mask = load_image(loader, read_path(loader, entry), entry->source);
    if (!mask.pixels)
        return;
    loader_charge(loader, entry->source, map_cells(map) + (size_t)map->width * sizeof(size_t));
    size_t *columns = SCRATCH_NEW(loader, size_t, (size_t)map->width);
    for (int32_t x = 0; x < map->width; x++)
        columns[x] = pixel_under(x, map->width, mask.width);
    uint32_t cell = 0;
    for (int32_t y = 0; y < map->height; y++) {
        const struct pixel *row =
            mask.pixels + pixel_under(y, map->height, mask.height) * (size_t)mask.width;
        for (int32_t x = 0; x < map->width; x++, cell++)
            if (!is_lit(row[columns[x]]))
                bitset_remove(cells, cell);
    }
}

static struct area load_region(struct loader *loader, const struct section *section)
{
    const struct map *map = &loader->scenario->map;
    struct box box;
    box.width = read_span(loader, section_key(section, "x"), map->width, &box.x);
    box.height = read_span(loader, section_key(section, "y"), map->height, &box.y);
    uint64_t *cells = cells_new(loader, section->source);
    cells_add_box(cells, map, box);
    const struct entry *at = section_key(section, "at"), *mask = section_key(section, "mask");
    if (section_key(section, "shape"))
        keep_shape(loader, section, cells);
    else if (at && !section->is_damaged)
        LOAD_ERROR(loader, at->source, "'at' places a 'shape', and this region has none");
    if (mask)
        keep_mask(loader, mask, cells);
    return cells_area(cells, map);
}

struct region *load_regions(struct loader *loader)
{
    const section_list sections = sections_of(loader, &region_section);
    struct region *regions = KEEP_NEW(loader, struct region, sections.count + 1);
    regions[0] = (struct region){.name = "border", .area = border_area(loader)};
    names_add(loader, &loader->regions, regions[0].name, 0);
    for (uint32_t i = 1; i <= sections.count; i++) {
        const struct section *section = sections.at[i - 1];
        loader_limit(loader, section->source, "regions", i, MAX_REGIONS);
        if (names_add(loader, &loader->regions, section->name, i) == 0)
            LOAD_ERROR(loader, section->source, "the region 'border' is built in");
        const struct area area = load_region(loader, section);
        regions[i] = (struct region){section->name, area, section->source, area.size == 0};
    }
    loader->scenario->regions = regions;
    loader->scenario->region_count = (uint32_t)sections.count + 1;
    return regions;
}

void refit_regions(struct loader *loader, struct region *regions)
{
    const struct map *map = &loader->scenario->map;
    regions[0].area = border_area(loader);
    for (uint32_t i = 1; i < loader->scenario->region_count; i++) {
        uint64_t *cells = cells_new(loader, regions[i].source);
        memcpy(cells, regions[i].area.cells, bitset_words(map_cells(map)) * sizeof *cells);
        regions[i].area = cells_area(cells, map);
    }
}

/* NULL after an error. */
static const struct area *find_region(struct loader *loader, struct token term)
{
    const uint32_t number = find_term(loader, &loader->regions, "region", term);
    return number == NO_NUMBER ? NULL : &loader->scenario->regions[number].area;
}

struct area whole_area(struct loader *loader)
{
    const struct map *map = &loader->scenario->map;
    uint64_t *cells = cells_new(loader, NO_SOURCE);
    cells_add_box(cells, map, map_box(map));
    struct area area = cells_area(cells, map);
    area.cells = NULL;
    return area;
}

/* Applies the terms that start with `!`, or else the others. False after an error. */
static bool apply_terms(struct loader *loader, token_list terms, bool negated, uint64_t *cells)
{
    const size_t words = bitset_words(map_cells(&loader->scenario->map));
    bool is_known = true;
    for (size_t i = 0; i < terms.count; i++) {
        if (is_negated(terms.at[i]) != negated)
            continue;
        const struct area *region = find_region(loader, terms.at[i]);
        is_known &= region != NULL;
        loader_charge(loader, *terms.at[i].source, words);
        for (size_t w = 0; region && w < words; w++)
            cells[w] = negated ? cells[w] & ~region->cells[w] : cells[w] | region->cells[w];
    }
    return is_known;
}

struct area read_area(struct loader *loader, const struct entry *entry)
{
    const struct map *map = &loader->scenario->map;
    const token_list terms = read_list(loader, entry);
    if (terms.count == 0)
        return loader->whole_map;
    if (terms.count == 1 && !is_negated(terms.at[0])) {
        const struct area *region = find_region(loader, terms.at[0]);
        return region ? *region : loader->whole_map;
    }
    uint64_t *cells = cells_new(loader, entry->source);
    if (are_all_negated(terms))
        cells_add_box(cells, map, map_box(map));
    bool is_known = apply_terms(loader, terms, false, cells);
    is_known &= apply_terms(loader, terms, true, cells);
    return is_known ? cells_area(cells, map) : loader->whole_map;
}
