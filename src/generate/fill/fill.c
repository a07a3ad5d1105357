/*
 * The ways to fill a layer, quickest first. Each is taken up only where the one before has failed.
 */
#include "generate/fill/fill.h"

#include <string.h>

#include "base/threads.h"
#include "generate/board/masks.h"
#include "generate/fill/calm.h"
#include "generate/fill/filler.h"
#include "generate/fill/spread.h"
#include "generate/fill/sweep.h"

/* Blocks of one wave must not see each other's cells, so none looks a block's width past itself. */
static const struct care CARES[] = {
    {32, 32, .propagated = 2, .max_failures = 100, .tries = 16},
    {32, 32, .searched = 3, .propagated = 4, .max_failures = 100, .tries = 16},
    {16, 16, .searched = 8, .propagated = 4, .max_failures = 100, .tries = 16}};

/* A frame takes memory for each row in each cell. */
static const struct care NARROW = {LOWEST_BLOCK, LOWEST_BLOCK, .propagated = 1, .max_failures = 100,
                                   .tries = 16};

static const struct care STIRS[] = {{16, 16, .kept = 4, .max_failures = 30, .stirs = true},
                                    {9, 9, .kept = 2, .max_failures = 30, .stirs = true}};

static bool fill_with(struct filler *filler, const struct care *care)
{
    filler->care = care;
    filler->can_take_more_care = filler->can_fence = false;
    filler->seed = random_hash(filler->seed, 0);
    const bool is_full = fill_in_waves(filler) == WAVES_DONE;
    filler->care = NULL;
    return is_full;
}

/* One block. Where that fails once, it is not tried again. */
static bool fill_in_a_spiral(struct filler *filler)
{
    const struct care spiral = {filler->width, filler->height,
                                .max_failures =
                                    filler->board->cells / CELLS_FOR_A_FAILURE + SPIRAL_FAILURES,
                                .tries = 2, .is_spiral = true};
    if (filler->upright && !fill_with(filler, &spiral))
        filler->upright = NULL;
    return filler->upright != NULL;
}

/* The side of the fewest equal blocks, of at most `most`, that make up a length. */
static int32_t even_side(int32_t length, int32_t most)
{
    return MAX((length - 1) / ((length - 1) / most + 1) + 1, LOWEST_BLOCK);
}

/*
 * The first blocks in 3D. What stands on the ground takes room, and is hard to close in a corner
 * between two blocks or in a thin last one. So they are wide, and all of one size.
 */
static struct care care_in_3d(const struct filler *filler)
{
    const int32_t width = SOLID_BLOCK_CELLS / CARES->height / map_depth(filler->board->map);
    const int32_t most = MAX(MIN(width, WIDEST_SOLID_BLOCK), 2 * LOWEST_BLOCK);
    struct care care = *CARES;
    care.width = even_side(filler->width, most);
    care.height = even_side(filler->height, MIN(most, care.height));
    care.propagated = SOLID_PROPAGATED;
    return care;
}

static bool fill_with_growing_care(struct filler *filler)
{
    const struct care first = map_is_3d(filler->board->map) ? care_in_3d(filler) : *CARES;
    enum waves_end end = WAVES_NEED_CARE;
    if (filler->layer->stencil.row_count > MOST_ROWS_IN_BLOCKS)
        return fill_with(filler, &NARROW);
    for (size_t level = MIN(filler->board->sampling->attempt, COUNT_OF(CARES) - 1);
         end == WAVES_NEED_CARE; level++) {
        filler->care = level ? &CARES[level] : &first;
        filler->can_take_more_care = level + 1 < COUNT_OF(CARES);
        end = fill_in_waves(filler);
    }
    filler->care = NULL;
    return end == WAVES_DONE;
}

static bool start_over(const struct filler *filler)
{
    if (!board_goes_on(filler->board) || filler->work > filler->most_work)
        return false;
    fill_clear(filler->odds, filler->layer);
    return true;
}

/*
 * Some tiles begin what can go on for ever but never end, which shows only at the border. So each
 * band is drawn as if the map ended a little below it. A band is as wide as the map and goes by
 * columns, so that a dead end comes soon after its cause.
 */
static bool fill_fenced(struct filler *filler)
{
    const struct care bands = {filler->width,
                               FENCED_BAND,
                               .propagated = FENCE_DISTANCE,
                               .max_failures = FENCED_FAILURES * (uint32_t)filler->width,
                               .tries = FENCED_TRIES,
                               .is_fenced = true};
    return filler->can_fence && start_over(filler) && fill_with(filler, &bands);
}

static bool border_limits_below(const struct map *map, const struct layer *layer)
{
    EACH_SIDE (side, map)
        if (map->lattice->steps[side].y > 0 && layer_border_limits(layer, side))
            return true;
    return false;
}

static bool fence_may_help(const struct filler *filler)
{
    const struct map *map = filler->board->map;
    const struct layer *layer = filler->layer;
    return !map->wrap_x && !map->wrap_y && !map_is_3d(map) &&
           layer->stencil.tie_count == layer->side_count &&
           map->height > FENCED_BAND + FENCE_DISTANCE && border_limits_below(map, layer) &&
           !layer->has_kept && !masks_have_scarce(layer) && !filler->is_watched;
}

/*
 * Lines that cannot end must meet themselves across the seams. In one block, propagation tells each
 * choice of that. It is slower than a calm fill, which may leave such lines out and so miss shares.
 */
static bool fill_round_the_seams(struct filler *filler)
{
    const struct board *board = filler->board;
    const struct care whole = {filler->width, filler->height, .max_failures = SEAM_FAILURES,
                               .tries = SEAM_TRIES};
    if (!(board->map->wrap_x || board->map->wrap_y) || !board->map->weights_are_shares ||
        board->cells <= MOST_STEERED_CELLS ||
        filler->width * filler->height * map_depth(board->map) < (int32_t)board->cells ||
        filler->is_watched ||
        (uint64_t)board->cells * filler->layer->stencil.row_count > LARGEST_BLOCK ||
        !start_over(filler))
        return false;
    const bool was_steered = filler->is_steered;
    filler->is_steered = filler->balance != NULL;
    const bool is_full = fill_with(filler, &whole);
    filler->is_steered = was_steered;
    return is_full;
}

/*
 * Lines that cannot end, and pieces, may run up a debt that no frame can pay at the last seam or
 * border. A calm fill runs up none. Stirring then draws it again in small frames that overlap, and
 * the layer is full at every step.
 */
static bool fill_calmly_and_stir(struct filler *filler)
{
    if (!start_over(filler))
        return false;
    filler->calm = calm_tiers(filler->odds, filler->layer, filler->seed);
    bool is_full = filler->calm && fill_with(filler, &CARES[1]);
    filler->calm = NULL;
    for (size_t pass = 0; is_full && pass < COUNT_OF(STIRS); pass++)
        is_full = fill_with(filler, &STIRS[pass]);
    return is_full;
}

bool fill_in_blocks(struct filler *filler)
{
    if (fill_in_a_spiral(filler))
        return true;
    filler->can_fence = fence_may_help(filler);
    return board_spend(filler->board, 0) &&
           (fill_with_growing_care(filler) || fill_fenced(filler) || fill_round_the_seams(filler) ||
            fill_calmly_and_stir(filler));
}

bool fill_layer(struct odds *odds, struct layer *layer, uint32_t round)
{
    struct board *board = odds->draft->board;
    const uint32_t threads = MAX(MIN(board->sampling->threads, (uint32_t)MAX_THREADS), 1);
    const uint64_t purpose = (uint64_t)layer->number << 32 | round;
    struct filler filler = {
        .odds = odds,
        .board = board,
        .layer = layer,
        .seed = board_stream(board, purpose).state,
        .is_watched = fill_is_watched(odds, layer),
        .most_work = UINT64_MAX,
        .width = board->map->width,
        .height = map_rows(board->map),
        .threads = threads,
        .frames = BOARD_NEW(board, struct frame, threads),
        .wave = BOARD_NEW(board, struct block_try, (size_t)board->map->height / LOWEST_BLOCK + 1)};
    if (board->arena.failed ||
        (!layer->stencil.engine &&
         !stencil_prepare(&layer->stencil, board->sampling->engine, &board->arena)))
        return false;
    *(stencil_uses_links(&layer->stencil) ? &board->report->used_links
                                          : &board->report->used_bits) = true;
    for (uint32_t i = 0; i < threads; i++)
        filler.frames[i].board = board;
    /* A calm fill can meet tight sums, but it heeds no weight. */
    if (board->sampling->attempt % 4 == 1 && !board->sampling->ground_held && filler.is_watched &&
        !odds->wishes)
        filler.calm = calm_tiers(odds, layer, filler.seed);
    else
        filler.balance = balance_start(odds, layer);
    odds->is_filling = true;
    if (round == 0)
        spread_limits(board, filler.frames, layer);
    if (!filler.balance)
        sweep_layer(&filler);
    const bool is_full = filler.balance ? fill_balanced(&filler) : fill_in_blocks(&filler);
    odds->is_filling = false;
    for (uint32_t i = 0; i < threads; i++)
        frame_free(&filler.frames[i]);
    return is_full;
}

void fill_clear(struct odds *odds, const struct layer *layer)
{
    const struct map *map = odds->draft->board->map;
    block_clear(map, layer, map_box(map));
    draft_catch_up(odds->draft, layer->number);
    for (struct lean *lean = odds->leans; lean < odds->leans + odds->lean_count; lean++)
        memset(lean->decided, 0, lean->tracker->tally->group_count * sizeof *lean->decided);
}
