/* Carries a stretch of the map over to the rows of a chain, and its cover back. */
#include "generate/fill/stretch.h"

#include <string.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/odds/logarithm.h"

/* Turns a set of the layer's rows, in place, into the chain's rows that stand for them. */
static void widen(const struct lines *lines, uint64_t *rows)
{
    const struct chain *chain = &lines->chain;
    for (uint32_t w = lines->layer->words; w < chain->stencil.words; w++)
        rows[w] = 0;
    for (uint32_t row = lines->layer->stencil.row_count; row < chain->stencil.row_count; row++)
        rows[row / 64] |= (uint64_t)bitset_has(rows, chain->grid_rows[row]) << row % 64;
}

static void list_rows_under(struct lines *lines, struct board *board)
{
    const struct layer *layer = lines->layer;
    const size_t words = lines->chain.stencil.words;
    lines->is_uniform = masks_are_uniform(layer, 0) && !layer->domains->numbers;
    const uint64_t *base = lines->is_uniform ? masks_base_rows(layer, 0) : layer->all;
    uint64_t *under = BOARD_NEW(board, uint64_t, board->scenario->face_count * words);
    for (uint32_t row = 0; under && row < layer->stencil.row_count; row++) {
        uint64_t *rows = under + layer->faces[row] * words;
        rows_copy(rows, base, layer->words);
        rows_narrow(rows, stencil_fitting(&layer->stencil, SOUTH, row), layer->words);
        widen(lines, rows);
    }
    lines->under = under;
}

bool lines_start(struct lines *lines)
{
    struct board *board = lines->odds->draft->board;
    const struct layer *layer = lines->layer;
    struct stencil *stencil = &lines->chain.stencil;
    if (!chain_of_grid(&layer->stencil, lines->is_leftward ? WEST : EAST, SOUTH,
                       (uint64_t)board->cells * EFFORT_A_CELL, &lines->chain, &board->arena) ||
        !stencil_prepare(stencil, board->sampling->engine, &board->arena))
        return false;
    uint32_t *faces = BOARD_NEW(board, uint32_t, stencil->row_count);
    uint64_t *starts = BOARD_NEW(board, uint64_t, stencil->words);
    uint64_t *all = BOARD_NEW(board, uint64_t, stencil->words);
    list_rows_under(lines, board);
    if (board->arena.failed)
        return false;
    for (uint32_t row = 0; row < stencil->row_count; row++) {
        faces[row] = layer->faces[lines->chain.grid_rows[row]];
        bitset_add(all, row);
    }
    rows_copy(starts, board->map->wrap_x ? layer->all : layer->at_border[WEST], layer->words);
    if (lines->is_leftward)
        widen(lines, starts);
    lines->shuffle = (struct shuffle){.tiers = all, .tier_count = 1};
    lines->faces = faces;
    lines->starts = starts;
    return lines_weigh(lines);
}

bool lines_weigh(struct lines *lines)
{
    const uint32_t count = lines->chain.stencil.row_count;
    uint64_t *weights = BOARD_NEW(lines->odds->draft->board, uint64_t, count);
    if (!weights)
        return false;
    for (uint32_t row = 0; row < count; row++)
        weights[row] =
            lines->odds->layers[lines->layer->number].weights[lines->chain.grid_rows[row]];
    lines->shuffle.weights = weights;
    return true;
}

bool line_worker_start(const struct lines *lines, struct line_worker *worker)
{
    worker->search.stencil = &lines->chain.stencil;
    for (uint32_t i = 0; i < CHAIN_CELLS; i++)
        worker->order[i] = i + 1;
    for (uint32_t cell = 1; cell < CHAIN_CELLS; cell++) {
        worker->next[cell * CHAIN_TIES + CHAIN_AHEAD] = cell + 1;
        worker->next[cell * CHAIN_TIES + CHAIN_BACK] = cell - 1;
    }
    worker->live = BOARD_NEW(lines->odds->draft->board, uint64_t,
                             (size_t)(CHAIN_CELLS + 2) * lines->chain.stencil.words);
    worker->mask =
        worker->live ? worker->live + (size_t)CHAIN_CELLS * lines->chain.stencil.words : NULL;
    return worker->live != NULL;
}

ALWAYS_INLINE bool look_up_rows(const uint64_t *under, const uint32_t *above, uint32_t count,
                                uint32_t words, uint64_t *live)
{
    bool has_rows = true;
    for (size_t i = 0; i < count; i++) {
        uint64_t any = 0;
        for (size_t w = 0; w < words; w++)
            any |= live[i * words + w] = under[(size_t)above[i] * words + w];
        has_rows &= any != 0;
    }
    return has_rows;
}

/* Gives `count` cells from `first` on the rows that fit what is above. False if one has none. */
static bool gather(const struct lines *lines, const struct line_worker *worker, uint32_t first,
                   uint32_t count, uint64_t *live)
{
    const struct board *board = lines->odds->draft->board;
    const struct layer *layer = lines->layer;
    const uint32_t words = lines->chain.stencil.words, width = (uint32_t)board->map->width;
    const uint32_t *above = first >= width ? layer->grid + (first - width) : NULL;
    if (lines->is_uniform && above)
        return words == 1 ? look_up_rows(lines->under, above, count, 1, live)
                          : look_up_rows(lines->under, above, count, words, live);
    const uint64_t *top = board->map->wrap_y ? layer->all : layer->at_border[NORTH];
    uint64_t *widened = worker->mask + words;
    for (uint32_t i = 0; i < count; i++, live += words) {
        masks_for_fill(board, layer, first + i, 0, live);
        if (!above)
            rows_narrow(live, top, layer->words);
        if (memcmp(live, worker->mask, layer->words * sizeof *live) != 0) {
            rows_copy(worker->mask, live, layer->words);
            rows_copy(widened, live, layer->words);
            widen(lines, widened);
        }
        rows_copy(live, widened, words);
        if (!rows_narrow(live, above ? lines->under + (size_t)above[i] * words : widened, words))
            return false;
    }
    return true;
}

static void reverse(uint64_t *live, uint32_t count, uint32_t words)
{
    for (uint64_t *last = live + (size_t)(count - 1) * words; live < last;
         live += words, last -= words)
        for (uint32_t w = 0; w < words; w++) {
            const uint64_t held = live[w];
            live[w] = last[w];
            last[w] = held;
        }
}

/* A stretch as its chain has it. This is also the data of the hook for weights that vary. */
struct stretch_view {
    const struct lines *lines;
    struct box box;
    uint32_t start; /* the cell that is drawn first, */
    uint32_t step;  /* and what leads from each to the next */
    uint32_t drawn, propagated;
};

static void weigh(void *data, uint32_t place, const uint64_t *rows, uint64_t *weights)
{
    const struct stretch_view *view = data;
    const struct lines *lines = view->lines;
    const uint32_t cell = view->start + (place - 1) * view->step;
    FOR_EACH_ROW (row, rows, lines->chain.stencil.words)
        weights[row] = log_scale(lines->shuffle.weights[row],
                                 odds_drift(lines->odds, lines->faces[row], cell));
}

static enum outcome solve(struct stretch_view *view, struct line_worker *worker)
{
    const struct lines *lines = view->lines;
    const struct patch patch = {.cell_count = view->propagated + 1,
                                .next = worker->next,
                                .live = worker->live,
                                .order = worker->order,
                                .order_count = view->drawn,
                                .rows = worker->rows,
                                .is_chain = true};
    uint32_t *last_tie = &worker->next[view->propagated * CHAIN_TIES + CHAIN_AHEAD];
    *last_tie = ABSENT;
    struct shuffle shuffle = lines->shuffle;
    if (odds_vary(lines->odds, lines->layer, view->box))
        shuffle.hooks = (struct stencil_hooks){view, .weigh = weigh};
    const enum outcome outcome =
        stencil_solve(&worker->search, &patch, &shuffle, worker->random, 0, worker->budget);
    *last_tie = view->propagated + 1;
    return outcome;
}

ALWAYS_INLINE void keep(const struct lines *lines, uint32_t first, int32_t count,
                        const uint32_t *rows, ptrdiff_t step)
{
    const struct layer *layer = lines->layer;
    const uint32_t *faces = lines->faces;
    uint32_t *grid = layer->grid + first;
    memset(layer->states + first, CELL_FILLED, (size_t)count);
    for (ptrdiff_t i = 0; i < count; i++)
        grid[i] = faces[rows[i * step]];
}

/* Starts with the cells past the end, which are not kept, and runs on into those that are filled.
 */
static enum outcome fill_leftward(const struct lines *lines, struct line_worker *worker,
                                  struct box stretch, uint32_t first, uint32_t count)
{
    const struct layer *layer = lines->layer;
    const uint32_t words = lines->chain.stencil.words;
    const uint32_t filled = (uint32_t)MIN(stretch.x, LOOK_AHEAD);
    uint64_t *live = worker->live + words, *past = live + (size_t)count * words;
    if (stretch.x == 0 && !rows_narrow(live, lines->starts, words))
        return OUTCOME_NONE;
    reverse(live, count, words);
    for (uint32_t row = layer->stencil.row_count; row < lines->chain.stencil.row_count; row++)
        bitset_remove(live, row);
    memset(past, 0, (size_t)filled * words * sizeof *past);
    for (uint32_t i = 1; i <= filled; i++, past += words) {
        bitset_add(past, layer->rows[layer->grid[first - i]]);
        widen(lines, past);
    }
    struct stretch_view view = {lines,      stretch, first + count - 1,
                                UINT32_MAX, count,   count + filled};
    const enum outcome outcome = solve(&view, worker);
    if (outcome == OUTCOME_FOUND)
        keep(lines, first, stretch.width, worker->rows + count, -1);
    return outcome;
}

enum outcome stretch_fill(const struct lines *lines, struct line_worker *worker, struct box stretch,
                          uint32_t *latest)
{
    const struct layer *layer = lines->layer;
    const struct stencil *stencil = &lines->chain.stencil;
    const uint32_t first = map_cell(lines->odds->draft->board->map, stretch.x, stretch.y);
    const uint32_t count = (uint32_t)MIN(stretch.width + LOOK_AHEAD, lines->width - stretch.x);
    const uint32_t before = *latest;
    uint64_t *live = worker->live + stencil->words;
    *latest = NO_ROW;
    if (!gather(lines, worker, first, count, live))
        return OUTCOME_NONE;
    if (lines->is_leftward)
        return fill_leftward(lines, worker, stretch, first, count);
    const uint64_t *left = lines->starts;
    if (stretch.x > 0)
        left = stencil_fitting(stencil, CHAIN_AHEAD,
                               before != NO_ROW ? before : layer->rows[layer->grid[first - 1]]);
    if (!rows_narrow(live, left, stencil->words))
        return OUTCOME_NONE;
    struct stretch_view view = {lines, stretch, first, 1, (uint32_t)stretch.width, count};
    const enum outcome outcome = solve(&view, worker);
    if (outcome == OUTCOME_FOUND) {
        keep(lines, first, stretch.width, worker->rows + 1, 1);
        *latest = worker->rows[stretch.width];
    }
    return outcome;
}
