/* Steps that the moves for several primitives share. */
#include "generate/search/moves.h"

#include "generate/search/edits.h"
#include "generate/search/placing.h"

uint32_t draw_layer(struct search *search, const struct selector *selector)
{
    const uint32_t layers =
        search_may_change(search, selector_layers(search->board->scenario, selector,
                                                  SELECTOR_CHOSEN | SELECTOR_BARRED));
    return layers ? search_draw_bit(search, layers) : NO_LAYER;
}

struct box draw_small_box(struct search *search, uint32_t cell)
{
    struct box box = draw_box(search, cell);
    while (box.width * box.height > WIDEST_WINDOW * 2 && !search_chance(search, 8)) {
        search->window_size = 0;
        box = draw_box(search, cell);
    }
    return box;
}

bool stir(struct search *search, const struct selector *selector, uint32_t cell)
{
    const struct box round =
        box_grown(cell_box(search->board->map, cell), search_draw_size(search, 1, 3));
    const uint32_t first = draw_cell(search, round), cells[] = {first, draw_cell(search, round)};
    if (search_chance(search, 2))
        return cells[0] != NO_CELL && flip(search, selector, cells,
                                           1U + (cells[1] != NO_CELL && search_chance(search, 4)));
    const uint32_t layer = draw_layer(search, selector);
    return layer != NO_LAYER && redraw(search, layer, draw_small_box(search, cell), NULL, 0);
}

bool move_fixture(struct search *search, uint32_t layer, uint32_t cell)
{
    const struct board *board = search->board;
    return is_fixture(board, &board->layers[layer], cell) &&
           move_thing(search, placement_at(board, layer, cell, board->layers[layer].grid[cell]),
                      NULL);
}

bool list_flood(struct search *search)
{
    search->cells.count = 0;
    EACH_IN (const struct flooded, each, search->draft->flood->queue)
        BOARD_PUSH(search->board, search->cells, each->cell);
    return search->cells.count && board_spend(search->board, 0);
}
