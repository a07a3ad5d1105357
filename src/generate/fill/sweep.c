/*
 * Lines go in bands, and a band in steps from left to right. A step fills one stretch of each line,
 * each ending LOOK_AHEAD cells before the one above. Where a stretch has no cover, a frame draws
 * it again with a few lines above it.
 *
 * Threads take a band each, and keep LAG steps behind the band above. That is out of its reach, so
 * the result is as if one thread took the bands in turn. A band that needs too much mending gives
 * up, and then it and all later ones are left open.
 */
#include "generate/fill/sweep.h"

#include <sched.h>

#include "base/threads.h"
#include "generate/fill/block.h"
#include "generate/fill/stretch.h"

enum {
    SLANT = SWEEP_BAND * LOOK_AHEAD,
    LAG = 2,
    MEND_REACH = MEND_TRIES * MEND_GROWTH + MEND_SEARCHED + MEND_PROPAGATED + 1,
    CACHE_LINE = 64
};

_Static_assert(SLANT + 2 * MEND_REACH <= (LAG - 1) * LONGEST_STRETCH, "bands must not meet");
_Static_assert(MEND_REACH - MIN(SWEEP_BAND, SWEEP_MARGIN) <= 0, "a mend must stay near");

struct band {
    atomic_int steps_done; /* past the last step once it has ended */
    enum outcome outcome;
    uint64_t nodes;
    uint32_t mends;
    uint32_t latest[SWEEP_BAND];
};

struct hand {
    struct line_worker worker;
    struct frame *frame;
    char gap[CACHE_LINE];
};

struct sweep {
    struct board *board;
    struct lines lines;
    uint64_t seed;
    int32_t height; /* of the part to fill */
    int32_t band_count;
    struct band *bands;
    struct hand *hands; /* for each thread */
    atomic_int first_given_up;
};

/* The core has no open cells but those of the stretch. */
static enum outcome mend(const struct lines *lines, struct hand *hand, struct box stretch)
{
    for (int32_t back = MEND_GROWTH; back <= MEND_TRIES * MEND_GROWTH; back += MEND_GROWTH) {
        const int32_t x = MAX(stretch.x - back, 0), y = MAX(stretch.y - back, 0);
        const struct box core = {x, y, stretch.x + stretch.width - x, stretch.y + 1 - y};
        const struct box searched = box_grown(core, MEND_SEARCHED);
        struct block_try try = {.plan = {.core = core,
                                         .searched = searched,
                                         .whole = box_grown(searched, MEND_PROPAGATED),
                                         .redraws = true},
                                .random = {random_next(&hand->worker.random)},
                                .max_failures = MEND_FAILURES,
                                .budget = hand->worker.budget};
        block_fill(lines->odds, hand->frame, lines->layer, &try);
        hand->worker.budget = try.budget;
        if (try.outcome == OUTCOME_FOUND || try.outcome == OUTCOME_NO_MEMORY)
            return try.outcome;
    }
    return OUTCOME_UNDECIDED;
}

static enum outcome take_step(const struct sweep *sweep, struct hand *hand, int32_t number,
                              int32_t step)
{
    struct band *band = &sweep->bands[number];
    enum outcome outcome = OUTCOME_FOUND;
    const int32_t lines = MIN(SWEEP_BAND, sweep->height - number * SWEEP_BAND);
    for (int32_t line = 0; line < lines && outcome == OUTCOME_FOUND; line++) {
        const int32_t end = (step + 1) * LONGEST_STRETCH - line * LOOK_AHEAD;
        const int32_t x = MAX(end - LONGEST_STRETCH, 0);
        const struct box stretch = {x, number * SWEEP_BAND + line, MIN(end, sweep->lines.width) - x,
                                    1};
        if (stretch.width > 0)
            outcome = stretch_fill(&sweep->lines, &hand->worker, stretch, &band->latest[line]);
        if (outcome == OUTCOME_NONE && ++band->mends <= FREE_MENDS + (uint32_t)step)
            outcome = mend(&sweep->lines, hand, stretch);
    }
    return outcome;
}

/* False if this band or an earlier one has given up. The one above has begun, so the wait ends. */
static bool wait_for_room(struct sweep *sweep, int32_t number, int32_t step)
{
    while (number > 0 && atomic_load(&sweep->bands[number - 1].steps_done) < step + LAG)
        sched_yield();
    return number < atomic_load(&sweep->first_given_up);
}

static void give_up(struct sweep *sweep, int32_t number)
{
    int first = atomic_load(&sweep->first_given_up);
    while (number < first)
        if (atomic_compare_exchange_weak(&sweep->first_given_up, &first, number))
            return;
}

static void sweep_band(void *data, size_t task, uint32_t worker)
{
    struct sweep *sweep = data;
    struct hand *hand = &sweep->hands[worker];
    struct band *band = &sweep->bands[task];
    const int32_t number = (int32_t)task;
    const int32_t steps = (sweep->lines.width + SLANT - 1) / LONGEST_STRETCH + 1;
    hand->worker.random = random_stream(sweep->seed, UINT64_MAX, task);
    hand->worker.budget = budget_part(sweep->board->budget, NO_NODE_LIMIT);
    clock_progress(sweep->board->budget->clock, "filling", (double)number / sweep->band_count);
    for (int32_t step = 0; step < steps && wait_for_room(sweep, number, step); step++) {
        band->outcome = take_step(sweep, hand, number, step);
        if (band->outcome != OUTCOME_FOUND)
            give_up(sweep, number);
        atomic_store(&band->steps_done, step + 1);
    }
    band->nodes = hand->worker.budget.spent;
    atomic_store(&band->steps_done, steps + LAG);
}

/* On a map that is small beside its tile set, making the chain would not pay. */
static bool can_sweep(const struct odds *odds, const struct layer *layer)
{
    const struct board *board = odds->draft->board;
    const struct layer_odds *own = &odds->layers[layer->number];
    const uint64_t rows = layer->stencil.row_count;
    return MIN(board->map->width, board->map->height) >= SMALLEST_SWEPT_SIDE &&
           !board->map->holes && rows * rows <= board->cells && !layer->has_kept &&
           layer->stencil.tie_count == SIDES && own->tier_count == 1 &&
           !(layer->number == 0 && odds->wishes);
}

static bool start(struct sweep *sweep, struct frame *frames, uint32_t threads)
{
    sweep->band_count = (sweep->height - 1) / SWEEP_BAND + 1;
    sweep->bands = BOARD_NEW(sweep->board, struct band, (size_t)sweep->band_count);
    sweep->hands = BOARD_NEW(sweep->board, struct hand, threads);
    atomic_init(&sweep->first_given_up, sweep->band_count);
    bool is_ready = lines_start(&sweep->lines);
    for (uint32_t i = 0; is_ready && i < threads; i++) {
        sweep->hands[i].frame = &frames[i];
        is_ready = line_worker_start(&sweep->lines, &sweep->hands[i].worker);
    }
    return is_ready;
}

/* No band ends before the one above, so each thread leaves at most one unfinished. */
static void finish(struct sweep *sweep, uint32_t threads)
{
    struct board *board = sweep->board;
    const int32_t kept = atomic_load(&sweep->first_given_up), y = kept * SWEEP_BAND;
    for (int32_t i = 0; i < MIN(kept + 1, sweep->band_count); i++) {
        board_had_memory(board, sweep->bands[i].outcome != OUTCOME_NO_MEMORY);
        board_spend(board, sweep->bands[i].nodes);
        board->report->restarts += sweep->bands[i].mends;
    }
    const int32_t height = MIN((int32_t)threads * SWEEP_BAND, sweep->height - y);
    block_clear(board->map, sweep->lines.layer, (struct box){0, y, sweep->lines.width, height});
    for (uint32_t i = 0; i < threads; i++)
        stencil_search_free(&sweep->hands[i].worker.search);
}

void sweep_layer(struct odds *odds, const struct layer *layer, struct frame *frames,
                 uint32_t threads, uint64_t seed)
{
    struct board *board = odds->draft->board;
    const struct map *map = board->map;
    if (!can_sweep(odds, layer))
        return;
    const int32_t right = map->wrap_x || layer_border_limits(layer, EAST) ? SWEEP_MARGIN : 0;
    const int32_t bottom = map->wrap_y || layer_border_limits(layer, SOUTH) ? SWEEP_MARGIN : 1;
    struct sweep sweep = {.board = board,
                          .lines = {.odds = odds, .layer = layer, .width = map->width - right},
                          .seed = seed,
                          .height = map->height - bottom};
    const uint32_t useful =
        MIN(board->cells / CELLS_A_THREAD, (uint32_t)map->width / LONGEST_STRETCH);
    threads = MAX(MIN(threads, useful), 1);
    if (!start(&sweep, frames, threads))
        return;
    threads_run(threads, (size_t)sweep.band_count, sweep_band, &sweep, board->budget->clock);
    finish(&sweep, threads);
}
