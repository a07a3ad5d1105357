/* Moves for a face that does not fit its neighbours, or the masks of its cell. */
#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"
#include "generate/search/window.h"

static const struct layer *misfit_layer(const struct search *search, uint64_t key)
{
    const uint32_t layer = (uint32_t)(key / search->board->cells);
    return search_may_change(search, 1U << layer) ? &search->board->layers[layer] : NULL;
}

bool stamp_masked(struct search *search, uint64_t key)
{
    struct board *board = search->board;
    struct draft *draft = search->draft;
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % board->cells);
    const size_t since = draft->changes.count;
    uint32_t best = NO_FACE;
    int64_t least = TOO_COSTLY;
    if (!layer || masks_allow(board, layer, cell, layer->grid[cell]))
        return false;
    for (uint32_t i = 0, row = search_draw(search, layer->row_count), tries = 0;
         i < layer->row_count && tries < MOST_SITES; i++, row = (row + 1) % layer->row_count) {
        const uint32_t face = layer->faces[row];
        if (!masks_allow(board, layer, cell, face))
            continue;
        const int64_t harm =
            (face == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, face))
                ? draft_estimate(draft) + draft->surplus * VIOLATION + search->looks[face].clutter
                : TOO_COSTLY;
        draft_rewind(draft, since);
        best = harm < least ? face : best;
        least = MIN(harm, least);
        tries++;
    }
    board_spend(board, layer->row_count / 16);
    return best != NO_FACE &&
           (best == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, best));
}

static bool meet_mask(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const uint32_t cell = (uint32_t)(key % board->cells), layer = (uint32_t)(key / board->cells);
    const struct selector *on = masks_unmet_on(board, cell, board->layers[layer].grid[cell]);
    (void)tracker;
    if (on && search->lowest < layer)
        return flip(search, on, &cell, 1);
    if (!stamp_masked(search, key))
        return false;
    heal_within(search, layer, 0, search_draw_size(search, 1, WIDEST_WINDOW / 2));
    return true;
}

static bool lead_on(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % search->board->cells);
    const uint32_t sides = layer ? misfit_sides(search->board, layer, cell, layer->grid[cell]) : 0;
    (void)tracker;
    return sides && route_loose_end(search, layer, cell, search_draw_bit(search, sides),
                                    route_limit(search));
}

static bool refit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % board->cells);
    (void)tracker;
    if (!layer)
        return false;
    window_begin(search, layer->number, 0,
                 (struct window_style){.is_soft = search->stall > 2 && search_chance(search, 3),
                                       .excess = 1});
    window_add_box(search, draw_box(search, cell));
    window_force(search, cell, NULL);
    EACH_SIDE (side, board->map)
        if (!board_fits(board, layer, cell, layer->grid[cell], side))
            window_force(search, board_step(board, cell, side), NULL);
    return window_solve(search);
}

static bool move_misfit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % search->board->cells);
    (void)tracker;
    return layer && (is_fixture(search->board, layer, cell) && !search_chance(search, 8)
                         ? move_fixture(search, layer->number, cell)
                         : retract(search, layer->number, cell, true));
}

static bool redraw_misfit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    (void)tracker;
    if (!layer)
        return false;
    const struct box box = draw_small_box(search, (uint32_t)(key % search->board->cells));
    return redraw(search, search->lowest + search_draw(search, layer->number - search->lowest + 1),
                  box, NULL, 0);
}

const struct move misfit_moves[MOST_MOVES] = {{"mask", meet_mask, .least_stall = 0},
                                              {"route", lead_on, .least_stall = 0},
                                              {"refit", refit, .least_stall = 0},
                                              {"move", move_misfit, .least_stall = 3},
                                              {"redraw", redraw_misfit, .least_stall = 6}};

/* Masks on several layers */

static bool flip_match(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *with = &tracker->constraint->selector;
    const uint32_t cell = (uint32_t)key;
    return search_chance(search, 2)
               ? flip(search, with, &cell, 1)
               : add_thing(search,
                           &(struct wanted){with,
                                            .box = box_grown(cell_box(search->board->map, cell), 1),
                                            .evicts = true});
}

static bool stir_match(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return stir(search, &tracker->constraint->selector, (uint32_t)key);
}

const struct move match_moves[MOST_MOVES] = {{"flip", flip_match, .least_stall = 0},
                                             {"stir", stir_match, .least_stall = 2}};
