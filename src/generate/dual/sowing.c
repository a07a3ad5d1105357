/*
 * A fill begins a house only by its corner, and only where all round it is as in the sample. From a
 * sample whose windows mostly occur once, it draws little but ground. So boxes are drawn again from
 * seeds: scattered cells that choose first, among the tiles that the map lacks. A box is kept if
 * the shares of the tiles come nearer to the sample's.
 */
#include <inttypes.h>

#include "generate/board/masks.h"
#include "generate/dual/dual.h"
#include "generate/dual/tuning.h"
#include "generate/odds/logarithm.h"

enum { CELL = 1 << 10 };

struct sower {
    struct dual *dual;
    const struct layer *layer;
    struct random random;
    uint32_t *stacks; /* of each row, in its middle */
    int64_t *lacking; /* of each stack, in CELL: how many more the map should have */
    int64_t *wanted;  /* likewise: how many in all */
    uint64_t *seed_weights, *weights;
    size_t seeds; /* the first places of the order */
};

static void count(const struct sower *sower, uint32_t row, int32_t sign)
{
    sower->lacking[sower->stacks[row]] -= (int64_t)sign * CELL;
}

static void count_frame(const struct sower *sower, bool is_new, int32_t sign)
{
    const struct frame *frame = &sower->dual->frame;
    EACH_IN (const uint32_t, place, frame->order)
        count(sower,
              is_new ? frame->rows.at[*place]
                     : sower->layer->rows[sower->layer->grid[frame->cells.at[*place]]],
              sign);
}

/* The cells that show a tile of which the map has too many. */
static int64_t distance(const struct sower *sower)
{
    int64_t sum = 0;
    for (uint32_t stack = 0; stack < sower->dual->table->stacks.count; stack++)
        sum += MAX(sower->lacking[stack], 0);
    return sum / CELL;
}

static void weigh(void *data, uint32_t place, const uint64_t *rows, uint64_t *weights)
{
    const struct sower *sower = data;
    bool is_seed = false;
    for (size_t i = 0; i < sower->seeds; i++)
        is_seed |= sower->dual->order.at[i] == place;
    FOR_EACH_ROW (row, rows, sower->layer->words)
        weights[row] = (is_seed ? sower->seed_weights : sower->weights)[row];
}

static void set_weights(const struct sower *sower, uint64_t *weights, int32_t power)
{
    const uint64_t *own = sower->dual->odds.layers->weights;
    for (uint32_t row = 0; row < sower->layer->stencil.row_count; row++) {
        const uint32_t stack = sower->stacks[row];
        const int64_t wanted = sower->wanted[stack];
        const int64_t factor = log_of((uint64_t)MAX(sower->lacking[stack], wanted / 16 + 1)) -
                               log_of((uint64_t)wanted + 1);
        weights[row] = log_scale(wanted ? own[row] : 1, factor * power);
    }
}

static void sow(struct sower *sower, struct box box)
{
    struct dual *dual = sower->dual;
    struct frame *frame = &dual->frame;
    const int64_t before = distance(sower);
    if (!dual_open_frame(dual, box, 0) || frame->order.count == 0)
        return;
    set_weights(sower, sower->seed_weights, 2);
    count_frame(sower, false, -1);
    set_weights(sower, sower->weights, 1);
    const size_t seeds =
        1 + random_below(&sower->random, frame->order.count / CELLS_FOR_A_SEED + 1);
    for (size_t i = 0; i < seeds; i++)
        dual_put_next(dual, frame->order.at[random_below(&sower->random, frame->order.count)]);
    sower->seeds = dual->order.count;
    const struct stencil_hooks hooks = {sower, .weigh = weigh};
    bool is_kept = dual_solve_frame(dual, hooks, SOWING_FAILURES, &sower->random);
    if (is_kept) {
        count_frame(sower, true, 1);
        is_kept = distance(sower) < before;
        if (!is_kept)
            count_frame(sower, true, -1);
    }
    if (!is_kept)
        count_frame(sower, false, 1);
    for (size_t i = 0; is_kept && i < frame->order.count; i++)
        sower->layer->grid[frame->cells.at[frame->order.at[i]]] =
            sower->layer->faces[frame->rows.at[frame->order.at[i]]];
}

static bool start(struct sower *sower, uint32_t *cells)
{
    struct dual *dual = sower->dual;
    const struct layer *layer = sower->layer;
    const struct window_table *table = dual->table;
    const uint32_t rows = layer->stencil.row_count;
    sower->stacks = BOARD_NEW(dual->primal, uint32_t, rows);
    sower->lacking = BOARD_NEW(dual->primal, int64_t, table->stacks.count);
    sower->wanted = BOARD_NEW(dual->primal, int64_t, table->stacks.count);
    sower->seed_weights = BOARD_NEW(dual->primal, uint64_t, rows);
    sower->weights = BOARD_NEW(dual->primal, uint64_t, rows);
    if (dual->primal->arena.failed)
        return false;
    int64_t total = 1;
    for (uint32_t row = 0; row < rows; row++) {
        const int64_t weight =
            dual->board.weights[layer->faces[row]] && bitset_has(masks_base_rows(layer, 0), row)
                ? (int64_t)(dual->odds.layers->weights[row] >> 8) + 1
                : 0;
        sower->stacks[row] =
            tuple_at(&table->patterns, dual->patterns[layer->faces[row]])[table_middle(table)];
        sower->wanted[sower->stacks[row]] += weight;
        total += weight;
    }
    for (uint32_t cell = 0; cell < dual->board.cells; cell++)
        if (layer->grid[cell] != BLANK) {
            count(sower, layer->rows[layer->grid[cell]], 1);
            ++*cells;
        }
    for (uint32_t stack = 0; stack < table->stacks.count; stack++) {
        sower->wanted[stack] = (sower->wanted[stack] << 24) / total * *cells * CELL >> 24;
        sower->lacking[stack] += sower->wanted[stack];
    }
    return true;
}

/* A map that is far off may be stuck in one ground, which only a new start gets it out of. */
static struct box draw_box(struct sower *sower, uint32_t cells)
{
    const struct map *map = &sower->dual->scenario.map;
    struct box box = {0};
    if (distance(sower) > cells / 2 && cells <= LARGEST_SOWN_WHOLE &&
        random_below(&sower->random, 2))
        return box_clipped_to_storey(map, map_box(map));
    box.width =
        NARROWEST_SOWN + (int32_t)random_below(&sower->random, WIDEST_SOWN - NARROWEST_SOWN);
    box.height =
        NARROWEST_SOWN + (int32_t)random_below(&sower->random, WIDEST_SOWN - NARROWEST_SOWN);
    box.x = (int32_t)random_below(&sower->random, (uint64_t)map->width) - box.width / 2;
    box.y = (int32_t)random_below(&sower->random, (uint64_t)map_rows(map)) - box.height / 2;
    return box_clipped_to_storey(map, box);
}

/* Where [weight] or [count] steers the fill, the shares are not meant to be the sample's. */
void dual_sow(struct dual *dual)
{
    struct sower sower = {dual, dual->board.layers,
                          .random = board_stream(&dual->board, purpose_of(0, "sowing"))};
    uint32_t cells = 0;
    if (dual->odds.drift_count || dual->odds.lean_count || dual->board.sampling->any_layout ||
        dual->board.cells < NARROWEST_SOWN * NARROWEST_SOWN || !start(&sower, &cells))
        return;
    const int64_t affordable = SOWING_WORK / sower.layer->stencil.row_count;
    for (int64_t left = MAX(MIN((int64_t)cells * MOST_SOWINGS, affordable), 2 * (int64_t)cells);
         left > 0 && distance(&sower) * 100 > (int64_t)cells * SOWN_PERCENT &&
         board_goes_on(dual->primal);) {
        const struct box box = draw_box(&sower, cells);
        sow(&sower, box);
        left -= (int64_t)box.width * box.height * map_depth(&dual->scenario.map);
    }
    clock_trace(dual->primal->budget->clock,
                "[%s]: %" PRId64 " cells of %" PRIu32 " show a tile that is too common",
                dual->constraint->rule->section, distance(&sower), cells);
}
