/*
 * Lines go in bands, and a band in steps from left to right. A step fills one stretch of each line,
 * each ending LOOK_AHEAD cells before the one above. Where a stretch has no cover, a frame draws
 * that part of it again with a few lines above it. With a balance, every other line is drawn from
 * the right, so that neither diagonal is favoured.
 *
 * Threads take a band each, and keep LAG steps behind the band above. That is out of its reach, so
 * the result is as if one thread took the bands in turn. A band that needs too much mending gives
 * up, and then it and all later ones are left open.
 */
#include "generate/fill/sweep.h"

#include <inttypes.h>
#include <sched.h>
#include <string.h>

#include "base/threads.h"
#include "generate/fill/stretch.h"

enum {
    SLANT = SWEEP_BAND * LOOK_AHEAD,
    LAG = 2,
    WAYS = 2,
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

/* What one thread works with. */
struct hand {
    struct line_worker workers[WAYS];
    struct random random;
    struct budget budget;
    struct frame *frame;
    char gap[CACHE_LINE]; /* so that no two threads write to one line */
};

struct sweep {
    struct board *board;
    struct ruling ruling;
    struct lines lines[WAYS]; /* rightward and leftward */
    int32_t ways;             /* of those that take turns */
    struct balance *balance;  /* or NULL */
    uint64_t seed;
    uint32_t threads;
    int32_t width, height; /* of the part to fill */
    int32_t band_count;
    int32_t first_band; /* of the epoch */
    struct band *bands;
    struct hand *hands; /* for each thread */
    atomic_int first_given_up;
};

/* The core has no open cells but those of the piece, which grows toward `end`. */
static enum outcome mend(const struct lines *lines, struct hand *hand, struct box *piece,
                         int32_t end)
{
    for (int32_t back = MEND_GROWTH; back <= MEND_TRIES * MEND_GROWTH; back += MEND_GROWTH) {
        const int32_t x = MAX(piece->x - back, 0), y = MAX(piece->y - back, 0);
        piece->width = MIN(piece->width + MEND_GROWTH, end - piece->x);
        const struct box core = ruled_box(
            &lines->ruling, (struct box){x, y, piece->x + piece->width - x, piece->y + 1 - y});
        const struct box searched = box_grown(core, MEND_SEARCHED);
        struct block_try try = {.plan = {.core = core,
                                         .searched = searched,
                                         .whole = box_grown(searched, MEND_PROPAGATED),
                                         .redraws = true},
                                .random = {random_next(&hand->random)},
                                .max_failures = MEND_FAILURES,
                                .budget = hand->budget};
        block_fill(lines->odds, hand->frame, lines->layer, &try);
        hand->budget = try.budget;
        if (try.outcome == OUTCOME_FOUND || try.outcome == OUTCOME_NO_MEMORY)
            return try.outcome;
    }
    return OUTCOME_UNDECIDED;
}

/* After a stretch has failed: fills it in short pieces, and mends those that fail too. */
static enum outcome fill_in_pieces(const struct sweep *sweep, struct hand *hand, struct band *band,
                                   struct box stretch, uint32_t most_mends)
{
    const int32_t line = stretch.y % SWEEP_BAND, way = line % sweep->ways;
    enum outcome outcome = OUTCOME_FOUND;
    const int32_t end = stretch.x + stretch.width;
    for (struct box piece = stretch; piece.x < end && outcome == OUTCOME_FOUND;
         piece.x += piece.width) {
        piece.width = MIN(MENDED_PIECE, end - piece.x);
        outcome = stretch_fill(&sweep->lines[way], &hand->workers[way], piece, &band->latest[line]);
        if (outcome == OUTCOME_NONE && ++band->mends <= most_mends)
            outcome = mend(sweep->lines, hand, &piece, end);
    }
    return outcome;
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
        const struct box stretch = {x, number * SWEEP_BAND + line, MIN(end, sweep->width) - x, 1};
        if (stretch.width > 0)
            outcome =
                stretch_fill(&sweep->lines[line % sweep->ways], &hand->workers[line % sweep->ways],
                             stretch, &band->latest[line]);
        if (outcome == OUTCOME_NONE)
            outcome =
                fill_in_pieces(sweep, hand, band, stretch, MENDS_A_STEP * (uint32_t)(step + 1));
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
    const int32_t number = sweep->first_band + (int32_t)task;
    struct band *band = &sweep->bands[number];
    const int32_t steps = (sweep->width + SLANT - 1) / LONGEST_STRETCH + 1;
    hand->random = random_stream(sweep->seed, UINT64_MAX, (uint64_t)number);
    hand->budget = budget_part(sweep->board->budget, NO_NODE_LIMIT);
    clock_progress(sweep->board->budget->clock, "filling", (double)number / sweep->band_count);
    for (int32_t step = 0; step < steps && wait_for_room(sweep, number, step); step++) {
        band->outcome = take_step(sweep, hand, number, step);
        if (band->outcome != OUTCOME_FOUND)
            give_up(sweep, number);
        atomic_store(&band->steps_done, step + 1);
    }
    band->nodes = hand->budget.spent;
    atomic_store(&band->steps_done, steps + LAG);
}

/* On a map that is small beside its tile set, making the chain would not pay. */
static bool can_sweep(const struct filler *filler)
{
    const struct board *board = filler->board;
    const struct layer *layer = filler->layer;
    const uint64_t rows = layer->stencil.row_count;
    return board->sampling->attempt == 0 && !filler->is_watched &&
           MIN(board->map->width, board->map->height) >= SMALLEST_SWEPT_SIDE &&
           !board->map->holes && rows * rows <= board->cells && !layer->has_kept &&
           !map_is_3d(board->map) && layer->stencil.tie_count == layer->side_count &&
           filler->odds->layers[layer->number].tier_count == 1 &&
           !(layer->number == 0 && filler->odds->wishes);
}

static bool start(struct sweep *sweep, const struct filler *filler)
{
    sweep->band_count = (sweep->height - 1) / SWEEP_BAND + 1;
    sweep->bands = BOARD_NEW(sweep->board, struct band, (size_t)sweep->band_count);
    sweep->hands = BOARD_NEW(sweep->board, struct hand, sweep->threads);
    bool is_ready = true;
    for (int32_t way = 0; is_ready && way < sweep->ways; way++) {
        sweep->lines[way] =
            (struct lines){filler->odds, filler->layer, sweep->ruling, .is_leftward = way};
        is_ready = lines_start(&sweep->lines[way]);
        for (uint32_t i = 0; is_ready && i < sweep->threads; i++) {
            struct hand *hand = &sweep->hands[i];
            hand->frame = &filler->frames[i];
            hand->workers[way].random = &hand->random;
            hand->workers[way].budget = &hand->budget;
            is_ready = line_worker_start(&sweep->lines[way], &hand->workers[way]);
        }
    }
    return is_ready;
}

static bool refit(struct sweep *sweep, int32_t end)
{
    const int32_t y = sweep->first_band * SWEEP_BAND;
    const struct box box = {0, y, sweep->width, MIN(end * SWEEP_BAND, sweep->height) - y};
    balance_refit(sweep->balance,
                  balance_count(sweep->balance, sweep->board->map, ruled_box(&sweep->ruling, box)));
    return balance_publish(sweep->balance, sweep->lines->odds) && lines_weigh(&sweep->lines[0]) &&
           lines_weigh(&sweep->lines[1]);
}

/*
 * Sweeps the first `count` bands, and refits the balance after each `epoch` of them. No band ends
 * before the one above, so each thread leaves at most one unfinished. False if one gave up.
 */
static bool sweep_bands(struct sweep *sweep, int32_t count, int32_t epoch)
{
    struct board *board = sweep->board;
    memset(sweep->bands, 0, (size_t)count * sizeof *sweep->bands);
    atomic_store(&sweep->first_given_up, count);
    sweep->lines[0].width = sweep->lines[1].width = sweep->width;
    for (sweep->first_band = 0; sweep->first_band < count; sweep->first_band += epoch) {
        const int32_t end = MIN(sweep->first_band + epoch, count);
        threads_run(MIN(sweep->threads, (uint32_t)epoch), (size_t)(end - sweep->first_band),
                    sweep_band, sweep, board->budget->clock);
        if (atomic_load(&sweep->first_given_up) < count || (sweep->balance && !refit(sweep, end)))
            break;
    }
    const int32_t kept = atomic_load(&sweep->first_given_up), y = kept * SWEEP_BAND;
    for (int32_t i = 0; i < MIN(kept + 1, count); i++) {
        board_had_memory(board, sweep->bands[i].outcome != OUTCOME_NO_MEMORY);
        board_spend(board, sweep->bands[i].nodes);
        board->report->restarts += sweep->bands[i].mends;
    }
    clock_trace(board->budget->clock, "swept %" PRId32 " of %" PRId32 " bands", kept, count);
    const int32_t height = MIN((int32_t)sweep->threads * SWEEP_BAND, sweep->height - y);
    block_clear(board->map, sweep->lines->layer,
                ruled_box(&sweep->ruling, (struct box){0, y, sweep->width, height}));
    return kept == count && board_spend(board, 0);
}

/* The pilots are narrow bands, which are cleared again. */
static void fit_in_pilots(struct sweep *sweep)
{
    const int32_t width = sweep->width;
    sweep->width = MIN(width, PILOT_WIDTH);
    int32_t left = MAX((int32_t)(sweep->board->cells / CELLS_FOR_A_PILOT), FEWEST_PILOT_BANDS);
    if (left > MOST_PILOT_BANDS || sweep->balance->fits_shares)
        left = MOST_PILOT_BANDS;
    while (left > 0) {
        const int32_t count = MIN(left, sweep->band_count);
        left = sweep_bands(sweep, count, 1) ? left - count : 0;
        block_clear(
            sweep->board->map, sweep->lines->layer,
            ruled_box(&sweep->ruling,
                      (struct box){0, 0, sweep->width, MIN(count * SWEEP_BAND, sweep->height)}));
        sweep->seed = random_hash(sweep->seed, 0);
    }
    sweep->width = width;
}

/* Whether the right ends of the lines are not free to show anything. */
static bool is_limited_ahead(const struct layer *layer, const struct ruling *ruling)
{
    const struct heading heading = ruling->heading;
    return ruling->wraps_x || layer_border_limits(layer, (enum side)heading.ahead) ||
           (ruling->is_staggered &&
            (layer_border_limits(layer, (enum side)heading.below_ahead) ||
             layer_border_limits(layer, (enum side)layer->stencil.ties[heading.below].back)));
}

static bool is_limited_below(const struct layer *layer, const struct ruling *ruling)
{
    return ruling->wraps_y || layer_border_limits(layer, (enum side)ruling->heading.below) ||
           layer_border_limits(layer, (enum side)ruling->heading.below_ahead);
}

bool sweep_layer(const struct filler *filler)
{
    struct board *board = filler->board;
    const struct layer *layer = filler->layer;
    if (!can_sweep(filler) || !board_spend(board, 0))
        return false;
    const struct ruling ruling = ruling_of(board->map);
    const int32_t right = is_limited_ahead(layer, &ruling) ? SWEEP_MARGIN : 0;
    const int32_t bottom = is_limited_below(layer, &ruling) ? SWEEP_MARGIN : 1;
    const uint32_t useful =
        MIN(board->cells / CELLS_A_THREAD, (uint32_t)ruling.width / LONGEST_STRETCH);
    struct sweep sweep = {.board = board,
                          .ways = filler->balance ? WAYS : 1,
                          .ruling = ruling,
                          .width = ruling.width - right,
                          .balance = filler->balance,
                          .seed = filler->seed,
                          .height = ruling.height - bottom,
                          .threads = MAX(MIN(filler->threads, useful), 1)};
    if (!start(&sweep, filler))
        return false;
    if (sweep.balance)
        fit_in_pilots(&sweep);
    sweep_bands(&sweep, sweep.band_count,
                sweep.balance ? (sweep.band_count - 1) / EPOCHS + 1 : sweep.band_count);
    for (uint32_t i = 0; i < sweep.threads; i++)
        for (int32_t way = 0; way < sweep.ways; way++)
            stencil_search_free(&sweep.hands[i].workers[way].search);
    return true;
}
