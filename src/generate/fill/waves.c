/*
 * Blocks go in wavefronts: block (i, j) is in wave i + 2j, after those to its left, above it and
 * above right. Those of one wave lie a block apart, further than any looks ahead, so threads can
 * take them together. Blocks at a seam, and those that failed, follow one by one. One thread keeps
 * the same schedule, and each try has a random stream of its own.
 */
#include <string.h>

#include "base/threads.h"
#include "generate/board/masks.h"
#include "generate/fill/filler.h"

/* Fenced bands, and the tries at one, start from either end in turn: no debt gathers at one. */
static uint32_t scan_of(const struct filler *filler, struct box block, uint32_t number)
{
    const struct care *care = filler->care;
    const uint32_t band = (uint32_t)((block.y + block.height / 2) / care->height);
    const uint32_t fenced = SCAN_COLUMNS | ((band + number) % 2 ? SCAN_LEFTWARD : 0);
    return (care->is_fenced ? fenced : 0) | (filler->balance && !filler->calm ? SCAN_WINDING : 0);
}

struct block_try filler_plan(const struct filler *filler, struct box block, uint32_t number)
{
    const struct care *care = filler->care;
    const uint64_t place = (uint64_t)(uint32_t)block.y << 32 | (uint32_t)block.x;
    const struct box core = box_grown(block, care->kept);
    const struct box searched = box_grown(core, care->searched);
    return (struct block_try){
        .plan = {.core = core,
                 .searched = searched,
                 .whole = box_grown(searched, care->propagated),
                 .redraws = care->stirs,
                 .scan = scan_of(filler, block, number),
                 .leeway = care->is_fenced ? IGNORE_DOMAINS : 0,
                 .is_fenced = care->is_fenced},
        .random = random_stream(filler->seed, place, number),
        .calm = filler->calm,
        .balance = filler->is_steered && !filler->calm ? filler->balance : NULL,
        .upright = care->is_spiral ? filler->upright : NULL,
        .max_failures = care->max_failures * (uint32_t)(map_depth(filler->board->map) + 1) / 2,
        .is_watched = filler->is_watched,
        .budget = budget_part(filler->board->budget, NO_NODE_LIMIT),
        .outcome = OUTCOME_UNDECIDED};
}

bool filler_account(struct filler *filler, const struct block_try *try)
{
    board_had_memory(filler->board, try->outcome != OUTCOME_NO_MEMORY);
    const struct box whole = box_clipped_to_storey(filler->board->map, try->plan.whole);
    const uint64_t depth = (uint64_t)map_depth(filler->board->map);
    filler->work += work_of(filler->layer, (uint64_t)whole.width * (uint64_t)whole.height * depth +
                                               (uint64_t)CELLS_IN_A_FAILURE * try->failures);
    return board_spend(filler->board, try->budget.spent + 1) && filler->work <= filler->most_work;
}

static bool can_run_apart(const struct filler *filler, const struct block_try *try)
{
    const struct map *map = filler->board->map;
    const struct box ring = box_grown(try->plan.whole, 1);
    return frame_is_simple(filler->board, filler->layer, try->plan.whole) &&
           !(map->wrap_x && (ring.x < 0 || ring.x + ring.width > map->width)) &&
           !(map->wrap_y && (ring.y < 0 || ring.y + ring.height > map_rows(map)));
}

static void run_apart(void *data, size_t task, uint32_t worker)
{
    const struct filler *filler = data;
    struct block_try try = filler->wave[task];
    if (!can_run_apart(filler, &try))
        return;
    block_fill(filler->odds, &filler->frames[worker], filler->layer, &try);
    filler->wave[task] = try;
}

static bool fill_wave(struct filler *filler, uint32_t count)
{
    struct board *board = filler->board;
    const bool is_shared =
        !filler->is_watched && !filler->is_steered && count >= FEWEST_FOR_THREADS;
    threads_run(is_shared ? filler->threads : 1, count, run_apart, filler, board->budget->clock);
    for (struct block_try *try = filler->wave; try < filler->wave + count; try++) {
        if (!can_run_apart(filler, try))
            block_fill(filler->odds, filler->frames, filler->layer, try);
        filler->blocks++;
        if (!filler_account(filler, try))
            return false;
        const uint64_t before = filler->work;
        if (try->outcome != OUTCOME_FOUND && !filler->care->stirs &&
            !fill_stubborn_block(filler, try->plan.core))
            return false;
        filler->stubborn_work += filler->work - before;
    }
    return true;
}

/* Refits the balance once the waves have filled an epoch. */
static bool count_wave(struct filler *filler, uint32_t count)
{
    const struct board *board = filler->board;
    if (!filler->balance || filler->is_steered || filler->calm || filler->care->stirs)
        return true;
    for (uint32_t i = 0; i < count; i++)
        for (int32_t z = 0; z < map_depth(board->map); z++) {
            struct box core = filler->wave[i].plan.core;
            core.y += z * map_rows(board->map);
            filler->counted += balance_count(filler->balance, board->map, core);
        }
    if (filler->counted < board->cells / EPOCHS)
        return true;
    balance_refit(filler->balance, filler->counted);
    filler->counted = 0;
    return balance_publish(filler->balance, filler->odds);
}

/* Leaves out the lines at the top of a box that have no open cell. */
static struct box from_first_open_line(const struct filler *filler, struct box box)
{
    const uint8_t *states = filler->layer->states + box.x;
    const size_t width = (size_t)filler->board->map->width;
    while (box.height > 0 &&
           !memchr(states + (size_t)box.y * width, CELL_OPEN, (size_t)box.width)) {
        box.y++;
        box.height--;
    }
    return box;
}

/* To search past each block costs little at first. To search much further costs four times. */
static bool needs_more_care(const struct filler *filler, uint64_t work)
{
    return filler->can_take_more_care && filler->restarts > 4 + filler->blocks / 8 &&
           (filler->care->searched == 0 || filler->stubborn_work > work - work / 4);
}

enum waves_end fill_in_waves(struct filler *filler)
{
    const int32_t width = MIN(filler->care->width, filler->width), height = filler->care->height;
    const int32_t columns = (filler->width - 1) / width + 1,
                  rows = (filler->height - 1) / height + 1;
    const int32_t waves = columns + 2 * (rows - 1);
    const uint64_t first_work = filler->work;
    filler->blocks = filler->restarts = 0;
    filler->stubborn_work = 0;
    for (int32_t wave = 0; wave < waves; wave++) {
        if (needs_more_care(filler, filler->work - first_work))
            return WAVES_NEED_CARE;
        uint32_t count = 0;
        for (int32_t j = MAX(wave - columns + 2, 0) / 2; j < rows && 2 * j <= wave; j++) {
            const int32_t x = (wave - 2 * j) * width, y = j * height;
            struct box block = {x, y, MIN(width, filler->width - x),
                                MIN(height, filler->height - y)};
            if (!filler->care->stirs && !map_is_3d(filler->board->map))
                block = from_first_open_line(filler, block);
            if (block.height > 0)
                filler->wave[count++] = filler_plan(filler, block, 0);
        }
        clock_progress(filler->board->budget->clock, "filling", (double)wave / waves);
        if (count && !(fill_wave(filler, count) && count_wave(filler, count)))
            return WAVES_STUCK;
    }
    return WAVES_DONE;
}
