#include "generate/board/board.h"

#include <stdlib.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/board/roles.h"
#include "generate/board/ties.h"

uint64_t purpose_of(uint64_t purpose, const char *text)
{
    for (; text && *text; text++)
        purpose = random_hash(purpose, (unsigned char)*text);
    return purpose;
}

uint32_t selector_layers(const struct scenario *scenario, const struct selector *selector,
                         uint32_t marks)
{
    uint32_t layers = 0;
    for (uint32_t part = 1; selector->parts && part < scenario->part_count; part++)
        if (selector->parts[part] & marks)
            layers |= 1U << scenario->parts[part].layer;
    return layers;
}

void layer_tiles_marked(const struct board *board, const struct layer *layer,
                        const struct selector *selector, uint32_t mask, uint32_t marks,
                        uint64_t *rows)
{
    for (uint32_t row = 0; row < layer->tile_count; row++)
        if ((selector_marks(selector, &board->scenario->faces[layer->faces[row]]) & mask) == marks)
            bitset_add(rows, row);
}

static bool span_holds(int32_t start, int32_t length, int32_t size, bool wraps, int32_t at)
{
    const int32_t offset = wraps ? modulo(at - start, size) : at - start;
    return offset >= 0 && offset < length;
}

bool box_holds(const struct map *map, struct box box, uint32_t cell)
{
    return span_holds(box.x, box.width, map->width, map->wrap_x, map_x(map, cell)) &&
           span_holds(box.y, box.height, map->height, map->wrap_y, map_y(map, cell));
}

bool box_holds_in_any_storey(const struct map *map, struct box box, uint32_t cell)
{
    const struct point at = map_position(map, cell);
    return span_holds(box.x, box.width, map->width, map->wrap_x, at.x) &&
           span_holds(box.y, box.height, map_rows(map), map->wrap_y, at.y);
}

static uint32_t steps_on_lattice(const struct map *map, uint32_t a, uint32_t b)
{
    struct point offsets[MAX_READINGS];
    int64_t fewest = INT64_MAX;
    for (uint32_t i = map_offsets_between(map, a, b, offsets); i-- > 0;) {
        const int64_t steps = map->lattice->compare(METRIC_MANHATTAN, offsets[i], 0);
        fewest = MIN(fewest, steps);
    }
    return (uint32_t)fewest;
}

uint32_t cells_apart(const struct map *map, uint32_t a, uint32_t b)
{
    if (!map_is_of_squares(map))
        return steps_on_lattice(map, a, b);
    const int32_t across = abs(map_x(map, a) - map_x(map, b)),
                  down = abs(map_y(map, a) - map_y(map, b));
    return (uint32_t)((map->wrap_x ? MIN(across, map->width - across) : across) +
                      (map->wrap_y ? MIN(down, map->height - down) : down));
}

static void clip_span(int32_t *start, int32_t *length, int32_t size, bool wraps)
{
    const int32_t end = MIN(*start + *length, wraps ? *start + size : size);
    *start = wraps ? *start : MAX(*start, 0);
    *length = end - *start;
}

struct box box_clipped(const struct map *map, struct box box)
{
    clip_span(&box.x, &box.width, map->width, map->wrap_x);
    clip_span(&box.y, &box.height, map->height, map->wrap_y);
    return box;
}

struct box box_clipped_to_storey(const struct map *map, struct box box)
{
    clip_span(&box.x, &box.width, map->width, map->wrap_x);
    clip_span(&box.y, &box.height, map_rows(map), map->wrap_y);
    return box;
}

static void place_kept(const struct board *board, struct layer *layer)
{
    const bool *keep = board->sampling->keep;
    for (uint32_t cell = 0; (keep || board->map->holes) && cell < board->cells; cell++) {
        const bool kept = keep && keep[(size_t)layer->number * board->cells + cell];
        layer->has_kept |= kept;
        if (kept)
            layer->grid[cell] = layout_layer(board->sampling->kept, layer->number)[cell];
        if (kept || map_is_hole(board->map, cell))
            layer->states[cell] = CELL_KEPT;
    }
}

static bool start_layer(struct board *board, struct layer *layer)
{
    layer->states = BOARD_NEW(board, uint8_t, board->cells);
    layer->domains = BOARD_NEW(board, struct domains, 1);
    if (board->arena.failed || !ties_build(board, layer) || !masks_gather(board, layer))
        return false;
    place_kept(board, layer);
    board->most_words = MAX(board->most_words, (uint32_t)bitset_words(layer->row_count + 1));
    return true;
}

bool board_start(struct board *board, struct layout *layout)
{
    board->cells = layout->cells;
    board->layers = BOARD_NEW(board, struct layer, layout->layer_count);
    if (!board->layers || !roles_assign(board))
        return false;
    board->layer_count = layout->layer_count;
    for (uint32_t number = 0; number < board->layer_count; number++) {
        struct layer *layer = &board->layers[number];
        layer->number = number;
        layer->grid = layout_layer(layout, number);
        if (!start_layer(board, layer))
            return false;
    }
    return true;
}

/* One pass of a distance transform, over the cells that are not on the rim: forward, or back. */
static void clear_from_holes(const struct board *board, uint8_t *clearances, int32_t way)
{
    const int32_t width = board->map->width, before[] = {1, width - 1, width, width + 1};
    for (uint32_t i = 0; i < board->cells; i++) {
        const uint32_t cell = way > 0 ? i : board->cells - 1 - i;
        for (size_t n = 0; clearances[cell] && n < COUNT_OF(before); n++) {
            const uint32_t near = cell - (uint32_t)(way * before[n]);
            const int32_t most = map_is_hole(board->map, near) ? 0 : clearances[near] + 1;
            clearances[cell] = (uint8_t)MIN(clearances[cell], most);
        }
    }
}

static bool list_neighbours(struct board *board)
{
    uint32_t *neighbours = BOARD_NEW(board, uint32_t, (size_t)board->cells * MAX_SIDES);
    board->clearances = BOARD_NEW(board, uint8_t, board->cells);
    board->neighbours = neighbours;
    for (uint32_t cell = 0; neighbours && cell < board->cells && board_polls(board, cell); cell++)
        EACH_SIDE (side, board->map)
            neighbours[(size_t)cell * MAX_SIDES + side] = map_neighbour(board->map, cell, side);
    return board_goes_on(board);
}

bool board_survey(struct board *board)
{
    const struct map *map = board->map;
    if (!map_is_of_squares(map))
        return list_neighbours(board);
    uint8_t *clearances = BOARD_NEW(board, uint8_t, board->cells), *next = clearances;
    if (!clearances)
        return false;
    for (int32_t y = 0; y < map->height; y++) {
        const int32_t most = MIN(MIN(y, map->height - 1 - y), UINT8_MAX);
        for (int32_t x = 0; x < map->width; x++)
            *next++ = (uint8_t)MIN(MIN(x, map->width - 1 - x), most);
    }
    if (map->holes) {
        clear_from_holes(board, clearances, 1);
        clear_from_holes(board, clearances, -1);
    }
    EACH_SIDE (side, map)
        board->strides[side] =
            map->lattice->steps[side].y * map->width + map->lattice->steps[side].x;
    board->clearances = clearances;
    return true;
}

void board_free(struct board *board)
{
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        if (board->layers[layer].domains)
            domains_free(board->layers[layer].domains);
    arena_free(&board->arena);
}
