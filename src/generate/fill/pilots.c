/*
 * Fits a balance. On a small map it follows each cell, and the best of a few fills is kept. A large
 * map starts with pilot fills of one corner. Its weights then change only between epochs, so that
 * threads can share it and draws stay quick.
 */
#include <inttypes.h>
#include <string.h>

#include "generate/fill/fill.h"
#include "generate/fill/filler.h"
#include "generate/fill/sweep.h"

static void clear(struct filler *filler)
{
    fill_clear(filler->odds, filler->layer);
    filler->seed = random_hash(filler->seed, 1);
}

/* A pilot knows only the weights that hold everywhere. It may fail. */
static void run_pilots(const struct filler *filler)
{
    struct odds plain = *filler->odds;
    struct filler pilot = *filler;
    int32_t side = PILOT_SIDE;
    while (side > LOWEST_BLOCK &&
           side * side * map_depth(filler->board->map) > PILOT_SIDE * PILOT_SIDE)
        side--;
    plain.drift_count = plain.lean_count = 0;
    pilot.odds = &plain;
    pilot.is_watched = false;
    pilot.is_steered = true;
    pilot.width = pilot.upright ? pilot.width : MIN(pilot.width, side);
    pilot.height = pilot.upright ? pilot.height : MIN(pilot.height, side);
    pilot.most_work = PILOT_WORK;
    for (uint32_t i = 0; i < PILOTS && pilot.work < pilot.most_work; i++) {
        fill_in_blocks(&pilot);
        clear(&pilot);
    }
}

/* The first fill starts from no factors, so a second is worth it unless the first was hard. */
static bool can_afford_another(const struct filler *filler, uint32_t fills)
{
    const struct board *board = filler->board;
    const uint64_t most = board->map->weights_are_shares ? WORK_FOR_SHARES : WORK_FOR_ORBITS;
    return fills < MOST_BALANCED_FILLS &&
           (filler->work + filler->work / fills <= most ||
            (fills == 1 && filler->work <= EASY_WORK * work_of(filler->layer, board->cells)));
}

static bool fill_best_of_few(struct filler *filler)
{
    struct board *board = filler->board;
    const struct layer *layer = filler->layer;
    uint32_t *best = BOARD_NEW(board, uint32_t, board->cells), least_error = UINT32_MAX;
    filler->is_steered = true;
    for (uint32_t fills = 1; best && fill_in_blocks(filler); fills++) {
        const uint32_t error = balance_error(filler->balance, board);
        clock_trace(board->budget->clock, "fill %" PRIu32 ": out of balance by %" PRIu32, fills,
                    error);
        if (error < least_error)
            memcpy(best, layer->grid, board->cells * sizeof *best);
        least_error = MIN(least_error, error);
        if (error <= board->cells / CELLS_FOR_AN_ERROR || !can_afford_another(filler, fills))
            break;
        filler->most_work = filler->work + 2 * filler->work / fills;
        clear(filler);
    }
    if (least_error == UINT32_MAX)
        return false;
    memcpy(layer->grid, best, board->cells * sizeof *best);
    for (uint32_t cell = 0; cell < board->cells; cell++)
        if (layer->states[cell] == CELL_OPEN)
            layer->states[cell] = CELL_FILLED;
    return board_spend(board, 0);
}

static bool fill_in_epochs(struct filler *filler, bool has_had_pilots)
{
    if (!balance_publish(filler->balance, filler->odds))
        return false;
    if (!sweep_layer(filler) && !has_had_pilots)
        run_pilots(filler);
    return balance_publish(filler->balance, filler->odds) && fill_in_blocks(filler);
}

bool fill_balanced(struct filler *filler)
{
    struct balance *balance = filler->balance;
    struct board *board = filler->board;
    const bool is_small = board->cells <= MOST_STEERED_CELLS;
    if (is_small && !map_is_3d(board->map) && board->sampling->attempt == 0 &&
        board->sampling->order != FILL_ACROSS &&
        (uint64_t)board->cells * filler->layer->stencil.row_count <= LARGEST_SPIRAL)
        filler->upright = balance_twin(balance, board);
    /* Shares must not undo what [weight] and [count] ask for, so they are settled without them. */
    const bool settles_shares =
        balance->fits_shares && odds_vary(filler->odds, filler->layer, map_box(board->map));
    if (settles_shares) {
        run_pilots(filler);
        balance->fits_shares = false;
        if (filler->upright)
            filler->upright->fits_shares = false;
    }
    const bool is_full =
        is_small ? fill_best_of_few(filler) : fill_in_epochs(filler, settles_shares);
    filler->odds->layers[filler->layer->number].weights = balance->own_weights;
    return is_full;
}
