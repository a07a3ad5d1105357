/* Gathers the cells, pieces and demands of a window. covering.c searches it. */
#include "generate/search/window.h"

#include <stdlib.h>
#include <string.h>

#include "generate/search/covering.h"

static void make_pending(struct search *search, uint32_t slot)
{
    struct window *window = search->window;
    if (slot != NO_SLOT && !window->slots.at[slot].is_pending)
        window->slots.at[slot].is_pending = BOARD_PUSH(search->board, window->pending, slot);
}

void window_begin(struct search *search, uint32_t layer, size_t since, struct window_style style)
{
    struct window *window = search->window;
    window->layer = &search->board->layers[layer];
    window->style = style;
    window->since = since;
    window->words = tile_words(window->layer);
    window->slots.count = window->trail.count = window->queue.count = window->tasks.count = 0;
    window->pending.count = window->branches.count = window->pieces.count = window->forces.count =
        0;
    window->displaced.count = window->top = 0;
}

static uint32_t add_one(struct search *search, uint32_t cell)
{
    struct window *window = search->window;
    const struct layer *layer = window->layer;
    const uint32_t known = slot_of(window, cell), slot = (uint32_t)window->slots.count;
    if (known != NO_SLOT)
        return known;
    if (is_fixture(search->board, layer, cell) &&
        (!window->style.lifts_scarce || layer->states[cell] == CELL_KEPT ||
         layer->rows[layer->grid[cell]] >= layer->tile_count))
        return NO_SLOT;
    if (!board_had_memory(search->board,
                          LIST_RESERVE(window->live, (slot + (size_t)1) * (window->words + 1))) ||
        !BOARD_PUSH(search->board, window->slots, (struct slot){cell, layer->grid[cell], false}))
        return NO_SLOT;
    slot_live(window, slot)[window->words] = 0;
    return window->places[cell] = slot;
}

/* Adds a cell with its image, unless it is a fixture. Returns its slot, or NO_SLOT. */
static uint32_t window_add(struct search *search, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    for (uint32_t i = cell == NO_CELL ? 0 : map_orbit(search->board->map, cell, orbit); i > 1; i--)
        add_one(search, orbit[i - 1]);
    return cell == NO_CELL ? NO_SLOT : add_one(search, cell);
}

static void add_rows(struct search *search, struct box box)
{
    box = box_clipped(search->board->map, box);
    for (int32_t y = box.y; y < box.y + box.height; y++)
        for (int32_t x = box.x; x < box.x + box.width; x++)
            window_add(search, map_cell(search->board->map, x, y));
    board_spend(search->board, (uint64_t)MAX(box.width * box.height, 0) / 16);
}

/* In 3D it reaches about as far up and down as it does to the sides. */
void window_add_box(struct search *search, struct box box)
{
    const struct map *map = search->board->map;
    const int32_t storeys = MIN(MAX(MIN(box.width, box.height) / 2, 0), map_depth(map) - 1);
    for (int32_t z = -storeys; z <= storeys; z++)
        add_rows(search, (struct box){box.x, box.y + z * map_rows(map), box.width, box.height});
}

void window_redraw(struct search *search, uint32_t cell, uint32_t preferred)
{
    const uint32_t slot = window_add(search, cell);
    if (slot == NO_SLOT)
        return;
    search->window->slots.at[slot].preferred = preferred;
    make_pending(search, slot);
}

void window_force(struct search *search, uint32_t cell, const uint64_t *rows)
{
    struct window *window = search->window;
    const uint32_t slot = window_add(search, cell);
    make_pending(search, slot);
    for (uint32_t w = 0; rows && w <= window->words; w++)
        BOARD_PUSH(search->board, window->forces, w < window->words ? rows[w] : slot);
}

static void list_pieces(struct search *search)
{
    const struct scenario *scenario = search->board->scenario;
    struct window *window = search->window;
    const struct layer *layer = window->layer;
    window->piece_odds = 1;
    for (uint32_t row = layer->tile_count, end; row < layer->row_count; row = end) {
        const uint32_t part = scenario->faces[layer->faces[row]].piece;
        const bool is_taken =
            orientation_of(search->board, layer->faces[row])->face_count <= window->slots.count &&
            (!window->style.wanted ||
             placement_has(search->board, window->style.wanted, layer->faces[row])) &&
            !tallies_are_full(search->draft, part);
        for (end = row; end < layer->row_count && scenario->faces[layer->faces[end]].piece == part;
             end++)
            if (is_taken && BOARD_PUSH(search->board, window->pieces, layer->faces[end]))
                window->piece_odds += search->looks[layer->faces[end]].odds;
    }
    board_spend(search->board, (layer->row_count - layer->tile_count) / 32);
}

static void prepare_quota(struct search *search)
{
    struct window *window = search->window;

    window->spare = window->style.is_jigsaw ? window->style.quota : 0;
    if (!window->style.wanted)
        return;
    window->spare = (int64_t)window->slots.count - window->style.quota;
    memset(window->wanted, 0, window->words * sizeof *window->wanted);
    layer_tiles_marked(search->board, window->layer, window->style.wanted, SELECTOR_CHOSEN,
                       SELECTOR_CHOSEN, window->wanted);
}

bool window_solve(struct search *search)
{
    struct window *window = search->window;
    struct draft *draft = search->draft;
    const size_t changes = draft->changes.count;
    for (size_t i = window->since; i < changes; i++)
        if (draft->changes.at[i].layer == window->layer->number)
            make_pending(search, window_add(search, draft->changes.at[i].cell));
    if (window->style.places_pieces)
        list_pieces(search);
    prepare_quota(search);
    if (board_spend(search->board, 2) && window_cover(search))
        return true;
    draft_rewind(draft, changes);
    return false;
}

static bool start_sets(struct search *search, const struct layer *layer, struct tile_sets *sets)
{
    struct board *board = search->board;
    const size_t words = tile_words(layer);
    sets->all = BOARD_NEW(board, uint64_t, words);
    sets->usual = BOARD_NEW(board, uint64_t, words);
    sets->beside_piece = BOARD_NEW(board, uint64_t, layer->side_count * words);
    if (board->arena.failed)
        return false;
    for (uint32_t row = 0; row < layer->tile_count; row++) {
        bitset_add(sets->all, row);
        if (board->weights[layer->faces[row]] && !(board->roles[layer->faces[row]] & ROLE_SCARCE))
            bitset_add(sets->usual, row);
    }
    for (uint32_t row = layer->tile_count; row < layer->row_count; row++)
        for (size_t i = 0; i < layer->side_count * words; i++)
            sets->beside_piece[i] |=
                layer_fitting(layer, (uint32_t)(i / words), layer->faces[row])[i % words] &
                sets->all[i % words];
    return board_had_memory(board, memo_open(&sets->fitting, sets, (uint32_t)words,
                                             tie_count(board) * (uint32_t)words));
}

bool window_start(struct search *search)
{
    struct board *board = search->board;
    struct window *window = search->window = BOARD_NEW(board, struct window, 1);
    if (!window)
        return false;
    window->places = BOARD_NEW(board, uint32_t, board->cells);
    window->sets = BOARD_NEW(board, struct tile_sets, board->layer_count);
    window->scratch = BOARD_NEW(board, uint64_t, board->most_words);
    window->choices = BOARD_NEW(board, uint64_t, board->most_words);
    window->wanted = BOARD_NEW(board, uint64_t, board->most_words);
    window->odds = BOARD_NEW(board, uint64_t, 64 * (size_t)board->most_words);
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        if (board->arena.failed || !start_sets(search, &board->layers[layer], &window->sets[layer]))
            return false;
    return true;
}

void window_free(struct search *search)
{
    struct window *window = search->window;
    if (!window)
        return;
    for (uint32_t layer = 0; window->sets && layer < search->board->layer_count; layer++)
        memo_free(&window->sets[layer].fitting);
    free(window->slots.at);
    free(window->live.at);
    free(window->trail.at);
    free(window->queue.at);
    free(window->tasks.at);
    free(window->displaced.at);
    free(window->pending.at);
    free(window->forces.at);
    free(window->branches.at);
    free(window->pieces.at);
}
