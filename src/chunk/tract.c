#include "chunk/tract.h"

struct map open_map(const struct map *home, struct extent at)
{
    const int64_t first_line = home->grid == GRID_HEX        ? at.y
                               : home->grid == GRID_HEX_FLAT ? at.x
                                                             : 0;
    struct map map = {home->lattice,
                      at.width,
                      at.height * map_depth(home),
                      .weights_are_shares = home->weights_are_shares,
                      .grid = home->grid,
                      .staggers_even = home->staggers_even != (first_line % 2 != 0),
                      .hex_side = home->hex_side,
                      .storey_height = map_is_3d(home) ? at.height : 0,
                      .is_open = true,
                      .left = at.x,
                      .top = at.y};
    /* A world ends above and below. */
    for (uint32_t side = home->lattice->turn_count; side < home->lattice->side_count; side++)
        map.border[side] = home->border[side];
    return map;
}

static int32_t ring_size(const struct map *map)
{
    return 2 * (map->width + map_rows(map) - 2);
}

uint32_t rim_size(const struct map *map)
{
    return (uint32_t)(ring_size(map) * map_depth(map));
}

uint32_t rim_cell(const struct map *map, uint32_t number)
{
    const int32_t z = (int32_t)number / ring_size(map), i = (int32_t)number % ring_size(map);
    const int32_t beside = i - map->width, below = beside - 2 * (map_rows(map) - 2);
    if (beside < 0)
        return map_locate(map, (struct point){i, 0, z});
    if (below < 0)
        return map_locate(map, (struct point){beside % 2 * (map->width - 1), 1 + beside / 2, z});
    return map_locate(map, (struct point){below, map_rows(map) - 1, z});
}

bool tract_init(struct tract *tract, const struct scenario *home, struct extent at)
{
    struct scenario part = *home;
    part.map = open_map(&home->map, at);
    tract->at = at;
    return layout_init(&tract->layout, &part);
}

static uint32_t *row_from(const struct tract *tract, uint32_t layer, int64_t x, int64_t y,
                          int32_t z)
{
    return layout_layer(&tract->layout, layer) +
           ((int64_t)z * tract->at.height + y - tract->at.y) * tract->at.width + (x - tract->at.x);
}

uint32_t tract_face(const struct tract *tract, uint32_t layer, int64_t x, int64_t y, int32_t z)
{
    return *row_from(tract, layer, x, y, z);
}

static int32_t tract_depth(const struct tract *tract)
{
    return (int32_t)tract->layout.cells / MAX(tract->at.width * tract->at.height, 1);
}

/* It has only the place and the size. */
static struct map plain_map(const struct tract *tract)
{
    const struct extent at = tract->at;
    return (struct map){.width = at.width,
                        at.height * tract_depth(tract),
                        .storey_height = at.height,
                        .left = at.x,
                        .top = at.y};
}

void tract_paste(struct tract *to, const struct tract *from)
{
    const struct map a = plain_map(to), b = plain_map(from);
    layout_paste(&to->layout, &a, &from->layout, &b);
}

void tract_repeat(struct tract *to, const struct tract *period)
{
    const int32_t first = phase_of(to->at.x, period->at.width);
    for (uint32_t layer = 0; layer < period->layout.layer_count; layer++)
        for (int32_t z = 0; z < tract_depth(period); z++)
            for (int64_t y = to->at.y; y < to->at.y + to->at.height; y++) {
                const uint32_t *from =
                    row_from(period, layer, 0, phase_of(y, period->at.height), z);
                uint32_t *row = row_from(to, layer, to->at.x, y, z);
                for (int32_t x = 0, phase = first; x < to->at.width; x++) {
                    row[x] = from[phase];
                    phase = phase + 1 < period->at.width ? phase + 1 : 0;
                }
            }
}

struct area area_of_flags(const struct map *map, const bool *flags, struct arena *arena)
{
    static const struct cell_span NO_CELLS = {0};
    const size_t words = bitset_words(map_cells(map));
    struct cell_span *span =
        flags ? arena_new(arena, 1, sizeof *span + words * sizeof(uint64_t)) : NULL;
    struct area area = {.cells = span ? span : &NO_CELLS};
    if (!span)
        return area;
    span->word_count = (uint32_t)words;
    uint32_t cell = 0;
    for (int32_t y = 0; y < map->height; y++)
        for (int32_t x = 0; x < map->width; x++, cell++)
            if (flags[cell]) {
                bitset_add(span->words, cell);
                area.box = box_union(area.box, (struct box){x, y, 1, 1});
                area.size++;
            }
    return area;
}

bool *flags_of_home_area(const struct map *home, const struct area *area, const struct map *map,
                         struct arena *arena)
{
    bool *flags = ARENA_NEW(arena, bool, map_cells(map));
    for (uint32_t cell = 0; flags && cell < map_cells(map); cell++)
        flags[cell] = !area->cells || area_has(area, home_cell(home, map, cell));
    return flags;
}

struct area area_in_each_chunk(const struct map *home, const struct area *area,
                               const struct map *map, struct arena *arena)
{
    return area->cells ? area_of_flags(map, flags_of_home_area(home, area, map, arena), arena)
                       : area_of_map(map);
}
