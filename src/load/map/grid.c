#include "load/map/grid.h"

#include <string.h>

#include "io/text.h"
#include "load/numbers.h"
#include "load/values.h"
#include "scenario/support.h"

static void load_hex_keys(struct loader *loader, const struct section *section)
{
    static const char *const staggers[] = {"odd", "even", NULL};
    struct map *map = &loader->scenario->map;
    const struct entry *stagger = section_key(section, "stagger"),
                       *side = section_key(section, "hex-side");
    map->staggers_even = read_keyword(loader, stagger, staggers) == 1;
    map->hex_side = read_integer(loader, side, (struct range){1, MAX_TILE_SIDE}, 0);
    const struct entry *given = stagger ? stagger : side;
    if (given && !map_is_of_hexagons(map)) {
        LOAD_ERROR(loader, given->source, "'%s' is for hexagons, and this is %s", given->key->name,
                   grid_phrase(map));
        LOAD_HINT(loader, "write 'grid = hex' or 'grid = hex-flat'");
    }
}

/* Across the stagger, a seam must join a line that is pushed to one that is not. */
static void check_seam(struct loader *loader, const struct section *section)
{
    struct map *map = &loader->scenario->map;
    const bool is_in_rows = map->grid == GRID_HEX;
    bool *wraps = is_in_rows ? &map->wrap_y : &map->wrap_x;
    const int32_t lines = is_in_rows ? map->height : map->width;
    if (!*wraps || lines % 2 == 0)
        return;
    *wraps = false;
    if (loader->has_size)
        LOAD_ERROR(loader, section_key(section, "wrap")->source,
                   "to wrap in %c this map needs an even number of %s, and it has %d",
                   is_in_rows ? 'y' : 'x', is_in_rows ? "rows" : "columns", lines);
}

void load_grid(struct loader *loader, const struct section *section)
{
    static const struct lattice *const lattices[] = {&square_lattice, &square_lattice,
                                                     &hex_row_lattice, &hex_column_lattice};
    struct map *map = &loader->scenario->map;
    const struct entry *entry = section_key(section, "grid");
    map->grid = (enum grid_kind)read_keyword(loader, entry, GRID_NAMES);
    if (map_is_of_hexagons(map) && map_is_3d(map)) {
        LOAD_ERROR(loader, entry->source, "a hexagonal map cannot have storeys");
        map->height = map->storey_height;
        map->storey_height = 0;
        loader->has_size = false;
    }
    map->lattice = map_is_3d(map) ? &cube_lattice : lattices[map->grid];
    load_hex_keys(loader, section);
    if (map_is_of_hexagons(map))
        check_seam(loader, section);
}

static void refuse(struct loader *loader, const struct section *section,
                   const struct refusal *refusal)
{
    const char *grid = grid_phrase(&loader->scenario->map);
    if (!refusal->key) {
        LOAD_ERROR(loader, section->source, "[%s] cannot be used with %s", refusal->section, grid);
        return;
    }
    const struct entry *entry = section_key(section, refusal->key);
    const char *value = read_text(loader, entry);
    if (!*value || (refusal->except && text_same(value, refusal->except)))
        return;
    if (!refusal->value)
        LOAD_ERROR(loader, entry->source, "'%s' of [%s] cannot be used with %s", refusal->key,
                   refusal->section, grid);
    else if (text_same(value, refusal->value))
        LOAD_ERROR(loader, entry->source, "'%s = %s' cannot be used with %s", refusal->key,
                   refusal->value, grid);
}

void refuse_unsupported(struct loader *loader)
{
    const struct map *map = &loader->scenario->map;
    for (size_t i = 0; i < loader->sections.count; i++) {
        const struct section *section = loader->sections.at[i];
        for (const struct refusal *each = next_refusal(map, NULL); each;
             each = next_refusal(map, each))
            if (!section->is_disabled && strcmp(section->kind->name, each->section) == 0)
                refuse(loader, section, each);
    }
}
