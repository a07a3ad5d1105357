/* Carries a stretch of the map over to the rows of a chain, and its cover back. */
#include "generate/fill/stretch.h"

#include <string.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/board/stagger.h"
#include "generate/odds/logarithm.h"

struct ruling ruling_of(const struct map *map)
{
    /* The sides east, south-west and south-east; and south, north-east and south-east. */
    static const struct heading HEX_ROWS = {1, 3, 2}, HEX_COLUMNS = {3, 1, 2};
    const uint32_t width = (uint32_t)map->width;
    if (map->grid == GRID_HEX_FLAT)
        return (struct ruling){HEX_COLUMNS, true,  true, map->wrap_y, map->wrap_x, map->height,
                               map->width,  width, 1};
    const bool is_staggered = map->grid == GRID_HEX;
    return (struct ruling){is_staggered ? HEX_ROWS : (struct heading){EAST, SOUTH, SOUTH},
                           false,
                           is_staggered,
                           map->wrap_x,
                           map->wrap_y,
                           map->width,
                           map->height,
                           1,
                           width};
}

static uint32_t back_of(const struct lines *lines, uint32_t tie)
{
    return lines->layer->stencil.ties[tie].back;
}

static bool is_pushed(const struct lines *lines, int32_t y)
{
    return lines->ruling.is_staggered && line_is_pushed(lines->odds->draft->board->map, y);
}

/* Turns a set of the layer's rows, in place, into the chain's rows that stand for them. */
static void widen(const struct lines *lines, uint64_t *rows)
{
    const struct chain *chain = &lines->chain;
    for (uint32_t w = lines->layer->words; w < chain->stencil.words; w++)
        rows[w] = 0;
    for (uint32_t row = lines->layer->stencil.row_count; row < chain->stencil.row_count; row++)
        rows[row / 64] |= (uint64_t)bitset_has(rows, chain->grid_rows[row]) << row % 64;
}

static const uint64_t *list_rows_across(const struct lines *lines, struct board *board,
                                        uint32_t tie)
{
    const struct layer *layer = lines->layer;
    const size_t words = lines->chain.stencil.words;
    const uint64_t *base = lines->is_uniform ? masks_base_rows(layer, 0) : layer->all;
    uint64_t *under = BOARD_NEW(board, uint64_t, board->scenario->face_count * words);
    for (uint32_t row = 0; under && row < layer->stencil.row_count; row++) {
        uint64_t *rows = under + layer->faces[row] * words;
        rows_copy(rows, base, layer->words);
        rows_narrow(rows, stencil_fitting(&layer->stencil, tie, row), layer->words);
        widen(lines, rows);
    }
    return under;
}

static const uint64_t *list_starts(const struct lines *lines, struct board *board, bool pushed)
{
    const struct layer *layer = lines->layer;
    const struct heading heading = lines->ruling.heading;
    uint64_t *starts = BOARD_NEW(board, uint64_t, lines->chain.stencil.words);
    if (!starts)
        return NULL;
    rows_copy(starts,
              lines->ruling.wraps_x ? layer->all : layer->at_border[back_of(lines, heading.ahead)],
              layer->words);
    if (lines->ruling.is_staggered && !pushed && !lines->ruling.wraps_x) {
        rows_narrow(starts, layer->at_border[heading.below], layer->words);
        rows_narrow(starts, layer->at_border[back_of(lines, heading.below_ahead)], layer->words);
    }
    if (lines->is_leftward)
        widen(lines, starts);
    return starts;
}

bool lines_start(struct lines *lines)
{
    struct board *board = lines->odds->draft->board;
    const struct layer *layer = lines->layer;
    struct stencil *stencil = &lines->chain.stencil;
    const struct heading right = lines->ruling.heading;
    const struct heading left = {back_of(lines, right.ahead), right.below_ahead, right.below};
    if (!chain_of_grid(&layer->stencil, lines->is_leftward ? left : right,
                       (uint64_t)board->cells * EFFORT_A_CELL, &lines->chain, &board->arena) ||
        !stencil_prepare(stencil, board->sampling->engine, &board->arena))
        return false;
    uint32_t *faces = BOARD_NEW(board, uint32_t, stencil->row_count);
    uint64_t *all = BOARD_NEW(board, uint64_t, stencil->words);
    lines->is_uniform = masks_are_uniform(layer, 0) && !layer->domains->numbers;
    lines->under = list_rows_across(lines, board, right.below);
    lines->under_ahead = list_rows_across(lines, board, right.below_ahead);
    lines->starts[false] = list_starts(lines, board, false);
    lines->starts[true] = list_starts(lines, board, true);
    if (board->arena.failed)
        return false;
    for (uint32_t row = 0; row < stencil->row_count; row++) {
        faces[row] = layer->faces[lines->chain.grid_rows[row]];
        bitset_add(all, row);
    }
    lines->shuffle = (struct shuffle){.tiers = all, .tier_count = 1};
    lines->faces = faces;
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

/* `above` is the face that the first cell lies `below`. If staggered, another comes before it. */
ALWAYS_INLINE bool look_up_rows(const struct lines *lines, const uint32_t *above, uint32_t count,
                                uint32_t words, bool is_staggered, uint64_t *live)
{
    const uint64_t *under = lines->under, *under_ahead = lines->under_ahead;
    const size_t stride = is_staggered ? lines->ruling.x_stride : 1;
    size_t before = is_staggered ? *(above - stride) : BLANK;
    bool has_rows = true;
    for (size_t i = 0; i < count; i++) {
        const size_t face = above[i * stride];
        uint64_t any = 0;
        for (size_t w = 0; w < words; w++)
            any |= live[i * words + w] =
                under[face * words + w] &
                (is_staggered ? under_ahead[before * words + w] : UINT64_MAX);
        has_rows &= any != 0;
        before = face;
    }
    return has_rows;
}

static bool look_up(const struct lines *lines, const uint32_t *above, uint32_t count,
                    uint64_t *live)
{
    const uint32_t words = lines->chain.stencil.words;
    if (lines->ruling.is_staggered)
        return words == 1 ? look_up_rows(lines, above, count, 1, true, live)
                          : look_up_rows(lines, above, count, words, true, live);
    return words == 1 ? look_up_rows(lines, above, count, 1, false, live)
                      : look_up_rows(lines, above, count, words, false, live);
}

static uint32_t cell_at(const struct lines *lines, int32_t x, int32_t y)
{
    return (uint32_t)x * lines->ruling.x_stride + (uint32_t)y * lines->ruling.y_stride;
}

/* The plain way for one cell, which heeds its masks and the ends of the line above. */
static bool gather_one(const struct lines *lines, const struct line_worker *worker, int32_t x,
                       int32_t y, uint64_t *live)
{
    const struct layer *layer = lines->layer;
    const struct ruling *ruling = &lines->ruling;
    const uint32_t words = lines->chain.stencil.words;
    uint64_t *widened = worker->mask + words;
    masks_for_fill(lines->odds->draft->board, layer, cell_at(lines, x, y), 0, live);
    if (y == 0 && !ruling->wraps_y) {
        rows_narrow(live, layer->at_border[back_of(lines, ruling->heading.below)], layer->words);
        rows_narrow(live, layer->at_border[back_of(lines, ruling->heading.below_ahead)],
                    layer->words);
    }
    if (memcmp(live, worker->mask, layer->words * sizeof *live) != 0) {
        rows_copy(worker->mask, live, layer->words);
        rows_copy(widened, live, layer->words);
        widen(lines, widened);
    }
    rows_copy(live, widened, words);
    x += is_pushed(lines, y);
    if (y > 0 && x > 0 && ruling->is_staggered)
        rows_narrow(live,
                    lines->under_ahead + (size_t)layer->grid[cell_at(lines, x - 1, y - 1)] * words,
                    words);
    return rows_narrow(live,
                       y > 0 && x < lines->width
                           ? lines->under + (size_t)layer->grid[cell_at(lines, x, y - 1)] * words
                           : widened,
                       words);
}

/* Gives the cells of a box of one line the rows that fit what is above. False if one has none. */
static bool gather(const struct lines *lines, const struct line_worker *worker, struct box box,
                   uint64_t *live)
{
    const int32_t push = is_pushed(lines, box.y), end = box.x + box.width;
    for (int32_t x = box.x, count; x < end; x += count) {
        const bool is_inner = lines->is_uniform && box.y > 0 && x + push < lines->width &&
                              (x + push > 0 || !lines->ruling.is_staggered);
        count = is_inner ? MIN(end, lines->width - push) - x : 1;
        if (is_inner ? !look_up(lines, lines->layer->grid + cell_at(lines, x + push, box.y - 1),
                                (uint32_t)count, live)
                     : !gather_one(lines, worker, x, box.y, live))
            return false;
        live += (size_t)count * lines->chain.stencil.words;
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
    if (odds_vary(lines->odds, lines->layer, ruled_box(&lines->ruling, view->box)))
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
    uint8_t *states = layer->states + first;
    const ptrdiff_t stride = lines->ruling.x_stride;
    if (stride == 1)
        memset(states, CELL_FILLED, (size_t)count);
    for (ptrdiff_t i = 0; stride > 1 && i < count; i++)
        states[i * stride] = CELL_FILLED;
    for (ptrdiff_t i = 0; i < count; i++)
        grid[i * stride] = faces[rows[i * step]];
}

/* Starts with the cells past the end, which are not kept, and runs on into those that are filled.
 */
static enum outcome fill_leftward(const struct lines *lines, struct line_worker *worker,
                                  struct box stretch, uint32_t first, uint32_t count)
{
    const struct layer *layer = lines->layer;
    const uint32_t words = lines->chain.stencil.words;
    const uint32_t stride = lines->ruling.x_stride;
    const uint32_t filled = (uint32_t)MIN(stretch.x, LOOK_AHEAD);
    uint64_t *live = worker->live + words, *past = live + (size_t)count * words;
    if (stretch.x == 0 && !rows_narrow(live, lines->starts[is_pushed(lines, stretch.y)], words))
        return OUTCOME_NONE;
    reverse(live, count, words);
    for (uint32_t row = layer->stencil.row_count; row < lines->chain.stencil.row_count; row++)
        bitset_remove(live, row);
    memset(past, 0, (size_t)filled * words * sizeof *past);
    for (uint32_t i = 1; i <= filled; i++, past += words) {
        bitset_add(past, layer->rows[layer->grid[first - i * stride]]);
        widen(lines, past);
    }
    struct stretch_view view = {lines,   stretch, first + (count - 1) * stride,
                                -stride, count,   count + filled};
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
    const uint32_t first = cell_at(lines, stretch.x, stretch.y), stride = lines->ruling.x_stride;
    /* A staggered line may lie half a cell further on than the one above. */
    const uint32_t count = (uint32_t)MIN(stretch.width + LOOK_AHEAD - lines->ruling.is_staggered,
                                         lines->width - stretch.x);
    const uint32_t before = *latest;
    uint64_t *live = worker->live + stencil->words;
    *latest = NO_ROW;
    if (!gather(lines, worker, (struct box){stretch.x, stretch.y, (int32_t)count, 1}, live))
        return OUTCOME_NONE;
    if (lines->is_leftward)
        return fill_leftward(lines, worker, stretch, first, count);
    const uint64_t *left = lines->starts[is_pushed(lines, stretch.y)];
    if (stretch.x > 0)
        left =
            stencil_fitting(stencil, CHAIN_AHEAD,
                            before != NO_ROW ? before : layer->rows[layer->grid[first - stride]]);
    if (!rows_narrow(live, left, stencil->words))
        return OUTCOME_NONE;
    struct stretch_view view = {lines, stretch, first, stride, (uint32_t)stretch.width, count};
    const enum outcome outcome = solve(&view, worker);
    if (outcome == OUTCOME_FOUND) {
        keep(lines, first, stretch.width, worker->rows + 1, 1);
        *latest = worker->rows[stretch.width];
    }
    return outcome;
}
