#include "chunk/tract.h"

struct map open_map(const struct map *home, struct extent at)
{
    return (struct map){home->lattice,      at.width,
                        at.height,          .weights_are_shares = home->weights_are_shares,
                        .grid = home->grid, .is_open = true,
                        .left = at.x,       .top = at.y};
}

bool tract_init(struct tract *tract, const struct scenario *home, struct extent at)
{
    struct scenario part = *home;
    part.map = open_map(&home->map, at);
    tract->at = at;
    return layout_init(&tract->layout, &part);
}

static uint32_t *row_from(const struct tract *tract, uint32_t layer, int64_t x, int64_t y)
{
    return layout_layer(&tract->layout, layer) + (y - tract->at.y) * tract->at.width +
           (x - tract->at.x);
}

uint32_t tract_face(const struct tract *tract, uint32_t layer, int64_t x, int64_t y)
{
    return *row_from(tract, layer, x, y);
}

void tract_paste(struct tract *to, const struct tract *from)
{
    const struct map none = {0}, a = open_map(&none, to->at), b = open_map(&none, from->at);
    layout_paste(&to->layout, &a, &from->layout, &b);
}

void tract_repeat(struct tract *to, const struct tract *period)
{
    const int32_t first = phase_of(to->at.x, period->at.width);
    for (uint32_t layer = 0; layer < period->layout.layer_count; layer++)
        for (int64_t y = to->at.y; y < to->at.y + to->at.height; y++) {
            const uint32_t *from = row_from(period, layer, 0, phase_of(y, period->at.height));
            uint32_t *row = row_from(to, layer, to->at.x, y);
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
                       : whole_area(map);
}
