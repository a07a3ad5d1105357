#include "generate/search/jigsaw.h"

#include <stdlib.h>

#include "generate/board/roles.h"
#include "generate/search/edits.h"
#include "generate/search/window.h"

/* Each try may leave more tiles than the one before. */
enum { MENDING_TRIES = 3 };

static bool is_loose_piece(const struct board *board, const struct layer *layer, uint32_t face)
{
    return layer->rows[face] >= layer->tile_count && !(board->roles[face] & ROLE_SCARCE);
}

bool in_jigsaw(const struct search *search)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[search->draft->stage];
    if (layer->number > 0 || layer->background == NO_FACE ||
        !(board->roles[layer->background] & ROLE_SCARCE))
        return false;
    for (uint32_t row = layer->tile_count; row < layer->stencil.row_count; row++)
        if (is_loose_piece(board, layer, layer->faces[row]))
            return true;
    return false;
}

static void list_gap(struct search *search, uint32_t cell, uint32_t spared)
{
    const struct layer *layer = search->board->layers;
    if (cell == spared || layer->grid[cell] != layer->background ||
        layer->states[cell] == CELL_KEPT)
        return;
    for (size_t i = 0; i < search->cells.count; i++)
        if (search->cells.at[i] == cell)
            return;
    BOARD_PUSH(search->board, search->cells, cell);
}

/* Lists the cells that have been lifted since `since`. Returns how many had a piece. */
static uint32_t list_lifted(struct search *search, size_t since, uint32_t spared)
{
    const struct layer *layer = search->board->layers;
    uint32_t count = 0;
    for (size_t i = since; i < search->draft->changes.count; i++) {
        const struct face_change change = search->draft->changes.at[i];
        const size_t before = search->cells.count;
        if (change.layer == 0)
            list_gap(search, change.cell, spared);
        count += search->cells.count > before && layer->rows[change.old_face] >= layer->tile_count;
    }
    return count;
}

/* Lifts and lists the loose pieces beside the listed cells. Returns how many cells they had. */
static uint32_t widen_gaps(struct search *search, uint32_t spared)
{
    struct board *board = search->board;
    const struct layer *layer = board->layers;
    uint32_t count = 0;
    for (size_t i = 0, end = search->cells.count; i < end; i++)
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, search->cells.at[i], side);
            const size_t since = search->draft->changes.count;
            if (next == NO_CELL || next == spared)
                continue;
            if (is_loose_piece(board, layer, layer->grid[next]) && lift(search, 0, next))
                count += list_lifted(search, since, spared);
            list_gap(search, next, spared);
        }
    board_spend(board, search->cells.count / 2);
    return count;
}

static bool lay_pieces(struct search *search, uint32_t most_tiles)
{
    const bool is_backward = search_chance(search, 2);
    window_begin(
        search, 0, search->draft->changes.count,
        (struct window_style){
            .lifts_scarce = true, .places_pieces = true, .is_jigsaw = true, .quota = most_tiles});
    for (size_t i = 0; i < search->cells.count; i++)
        window_redraw(search, search->cells.at[is_backward ? search->cells.count - 1 - i : i],
                      NO_FACE);
    return window_solve(search);
}

bool jigsaw_mend(struct search *search, size_t since, struct item item, bool stays)
{
    const uint32_t spared = stays ? item.cell : NO_CELL;
    search->cells.count = 0;
    uint32_t pieced = list_lifted(search, since, spared);
    list_gap(search, item.cell, spared);
    if (search->cells.count == 0)
        return true;
    pieced += widen_gaps(search, spared);
    qsort(search->cells.at, search->cells.count, sizeof *search->cells.at, compare_uint32);
    const uint32_t tiles = (uint32_t)search->cells.count - pieced;
    for (uint32_t try = 0; try < MENDING_TRIES; try++)
        if (lay_pieces(search, tiles / 2 + try * try))
            return true;
    return false;
}
