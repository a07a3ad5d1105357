#include "load/map/regions.h"

#include "load/map/cells.h"
#include "load/map/masks.h"
#include "load/pictures.h"
#include "load/values.h"

static const struct key keys[] = {
    {.name = "x"},  {.name = "y"},     {.name = "z"},    {.name = "shape"},
    {.name = "at"}, {.name = "every"}, {.name = "mask"}, {0},
};

const struct section_kind region_section = {"region", NAME_ALWAYS, keys, NULL};

static struct area border_area(struct loader *loader)
{
    const struct map *map = &loader->scenario->map;
    if (!map->wrap_x) {
        cells_add_box(loader, (struct box){0, 0, 1, map->height});
        cells_add_box(loader, (struct box){map->width - 1, 0, 1, map->height});
    }
    for (int32_t y = 0; !map->wrap_y && y < map->height; y += map_rows(map)) {
        cells_add_box(loader, (struct box){0, y, map->width, 1});
        cells_add_box(loader, (struct box){0, y + map_rows(map) - 1, map->width, 1});
    }
    const size_t words = map->holes ? bitset_words(map_cells(map)) : 0;
    for (uint32_t hole = bitset_next(map->holes, words, 0); hole != BITSET_END;
         hole = bitset_next(map->holes, words, hole + 1)) {
        loader_work(loader, 1);
        for (enum side side = 0; side_is_upright(map->lattice, side); side++) {
            const uint32_t cell = map_neighbour(map, hole, side);
            if (cell != NO_CELL)
                cells_add_box(loader, cell_box(map, cell));
        }
    }
    return cells_take(loader, NO_SOURCE);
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

/* The cells of the shape that lie within a box of some storeys. */
static void add_shape(struct loader *loader, const struct section *section, struct box box,
                      struct range storeys)
{
    const struct map *map = &loader->scenario->map;
    const struct storeys shape = read_storeys(loader, section_key(section, "shape"), MAX_MAP_SIDE);
    const struct point corner = read_position(loader, section_key(section, "at"));
    EACH_DRAWN_CELL (drawn, &shape) {
        const struct point place = position_within_seams(map, point_plus(corner, drawn.at));
        const uint32_t cell = map_locate(map, place);
        if (cell != NO_CELL && drawn.character != ' ' && box_has(box, place.x, place.y) &&
            range_has(storeys, place.z))
            cells_add_box(loader, cell_box(map, cell));
    }
}

/* The first of `offset` + k * `period` that is not before `start`. */
static int32_t first_copy(int32_t offset, int32_t period, int32_t start)
{
    return start + modulo(offset - start, period);
}

/* Each copy of one cell that lies within a box of some storeys. */
static void add_copies(struct loader *loader, struct point cell, struct point period,
                       struct box box, struct range storeys)
{
    const int32_t rows = map_rows(&loader->scenario->map);
    for (int32_t z = first_copy(cell.z, period.z, (int32_t)storeys.low); z <= storeys.high;
         z += period.z)
        for (int32_t y = first_copy(cell.y, period.y, box.y); y < box.y + box.height;
             y += period.y) {
            loader_work(loader, 1 + (uint64_t)(box.width / period.x));
            for (int32_t x = first_copy(cell.x, period.x, box.x); x < box.x + box.width;
                 x += period.x)
                cells_add_box(loader, (struct box){x, z * rows + y, 1, 1});
        }
}

/* One without a depth comes again in each storey. x and y are 0 after an error. */
static struct point read_period(struct loader *loader, const struct entry *every)
{
    if (!map_is_3d(&loader->scenario->map)) {
        const struct size flat = read_size(loader, every, MAX_MAP_SIDE, false);
        return (struct point){flat.width, flat.height, 1};
    }
    const struct point period = read_solid_size(loader, every, MAX_MAP_SIDE);
    return (struct point){period.x, period.y, MAX(period.z, 1)};
}

/* The shape, or one cell, over and over within a box. Cells a period apart are added once. */
static void add_repeated(struct loader *loader, const struct section *section, struct box box,
                         struct range storeys)
{
    const struct entry *every = section_key(section, "every"),
                       *rows = section_key(section, "shape");
    const struct point period = read_period(loader, every);
    const struct storeys shape = read_storeys(loader, rows, MAX_MAP_SIDE);
    const struct point corner = read_position(loader, section_key(section, "at"));
    if (period.x == 0 || period.y == 0)
        return;
    const size_t across = (size_t)MIN(shape.size.width, period.x),
                 down = (size_t)MIN(shape.size.height, period.y);
    const size_t words = bitset_words(across * down * MIN(shape.pictures.count, (size_t)period.z));
    loader_charge(loader, every->source,
                  words * sizeof(uint64_t) + (uint64_t)box.width * (uint64_t)box.height *
                                                 (uint64_t)(storeys.high - storeys.low + 1) / 8);
    uint64_t *phases = SCRATCH_NEW(loader, uint64_t, words);
    if (!rows)
        add_copies(loader, corner, period, box, storeys);
    EACH_DRAWN_CELL (drawn, &shape) {
        const struct point at = drawn.at;
        const size_t line = (size_t)(at.z % period.z) * down + (size_t)(at.y % period.y);
        const size_t phase = line * across + (size_t)(at.x % period.x);
        if (drawn.character == ' ' || bitset_has(phases, phase))
            continue;
        bitset_add(phases, phase);
        add_copies(loader, point_plus(corner, at), period, box, storeys);
    }
}

static struct area load_region(struct loader *loader, const struct section *section)
{
    const struct map *map = &loader->scenario->map;
    struct box box;
    box.width = read_span(loader, section_key(section, "x"), map->width, &box.x);
    box.height = read_span(loader, section_key(section, "y"), map_rows(map), &box.y);
    const struct entry *z = section_key(section, "z");
    int32_t lowest;
    const int32_t depth = read_span(loader, z, map_depth(map), &lowest);
    require_storeys(loader, z);
    const struct entry *at = section_key(section, "at"), *mask = section_key(section, "mask");
    if (section_key(section, "every")) {
        add_repeated(loader, section, box, (struct range){lowest, lowest + depth - 1});
    } else if (section_key(section, "shape")) {
        add_shape(loader, section, box, (struct range){lowest, lowest + depth - 1});
    } else {
        for (int32_t storey = lowest; storey < lowest + depth; storey++)
            cells_add_box(
                loader, (struct box){box.x, box.y + storey * map_rows(map), box.width, box.height});
        if (at && !section->is_damaged)
            LOAD_ERROR(loader, at->source, "'at' places a 'shape', and this region has none");
    }
    if (mask)
        keep_mask(loader, mask);
    return cells_take(loader, section->source);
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
    regions[0].area = border_area(loader);
    for (uint32_t i = 1; i < loader->scenario->region_count; i++) {
        cells_add_area(loader, &regions[i].area);
        regions[i].area = cells_take(loader, regions[i].source);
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
    cells_add_box(loader, map_box(&loader->scenario->map));
    struct area area = cells_take(loader, NO_SOURCE);
    area.cells = NULL;
    return area;
}

/* Applies the terms that start with `!`, or else the others. False after an error. */
static bool apply_terms(struct loader *loader, token_list terms, bool negated)
{
    bool is_known = true;
    for (size_t i = 0; i < terms.count; i++) {
        if (is_negated(terms.at[i]) != negated)
            continue;
        const struct area *region = find_region(loader, terms.at[i]);
        is_known &= region != NULL;
        if (!region)
            continue;
        loader_charge(loader, *terms.at[i].source, region->cells->word_count);
        if (negated)
            cells_remove_area(loader, region);
        else
            cells_add_area(loader, region);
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
    if (are_all_negated(terms))
        cells_add_box(loader, map_box(map));
    bool is_known = apply_terms(loader, terms, false);
    is_known &= apply_terms(loader, terms, true);
    const struct area area = cells_take(loader, entry->source);
    return is_known ? area : loader->whole_map;
}

struct area area_without(struct loader *loader, const struct area *area, const struct area *less,
                         struct source source)
{
    if (less->cells) {
        if (area->cells)
            cells_add_area(loader, area);
        else
            cells_add_box(loader, map_box(&loader->scenario->map));
        cells_remove_area(loader, less);
    }
    return cells_take(loader, source);
}
