#include "generate/fill/spread.h"

#include <string.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/fill/tuning.h"

struct spread {
    struct board *board;
    struct frame *frame;
    const struct layer *layer;
    int32_t columns, rows;
    bool *is_stale; /* for each block */
    uint64_t *before;
};

static bool border_limits(const struct board *board, const struct layer *layer)
{
    const struct map *map = board->map;
    EACH_SIDE (side, map)
        if (map_has_border(map, side) && layer_border_limits(layer, side))
            return true;
    return false;
}

/* A block's frame reaches one cell into its neighbours, so these are the blocks that see a cell. */
static void mark_blocks_round(const struct spread *spread, uint32_t cell)
{
    const struct map *map = spread->board->map;
    const int32_t x = map_x(map, cell), y = map_position(map, cell).y;
    for (int32_t corner = 0; corner < 4; corner++) {
        const int32_t near_x = modulo(x + (corner & 1 ? 1 : -1), map->width);
        const int32_t near_y = modulo(y + (corner & 2 ? 1 : -1), map_rows(map));
        spread->is_stale[near_y / SPREAD_BLOCK * spread->columns + near_x / SPREAD_BLOCK] = true;
    }
}

static void spread_block(const struct spread *spread, int32_t block)
{
    struct frame *frame = spread->frame;
    const struct layer *layer = spread->layer;
    const struct box core = {block % spread->columns * SPREAD_BLOCK,
                             block / spread->columns * SPREAD_BLOCK, SPREAD_BLOCK, SPREAD_BLOCK};
    const struct box box = box_grown(core, 1);
    if (!frame_over(frame, layer, &(struct frame_plan){.core = box, .searched = box, .whole = box}))
        return;
    const struct patch patch = frame_patch(frame);
    const enum outcome outcome = stencil_propagate(&frame->search, &patch);
    board_had_memory(spread->board, outcome != OUTCOME_NO_MEMORY);
    for (size_t i = 0; outcome == OUTCOME_FOUND && i < frame->order.count; i++) {
        const uint32_t cell = frame->cells.at[frame->order.at[i]];
        const uint64_t *live = frame_live(frame, frame->order.at[i]);
        masks_for_fill(spread->board, layer, cell, 0, spread->before);
        if (memcmp(live, spread->before, layer->words * sizeof *live) != 0) {
            domains_set(spread->board, layer, cell, live);
            mark_blocks_round(spread, cell);
        }
    }
}

/* Where only the border limits anything, it starts from the blocks along it. */
void spread_limits(struct board *board, struct frame *frame, const struct layer *layer)
{
    const bool uniform = masks_are_uniform(layer, 0) && !layer->has_kept;
    if (layer->is_free || layer->number > 0 || (uniform && !border_limits(board, layer)))
        return;
    struct spread spread = {board,
                            frame,
                            layer,
                            (board->map->width - 1) / SPREAD_BLOCK + 1,
                            (map_rows(board->map) - 1) / SPREAD_BLOCK + 1,
                            NULL,
                            NULL};
    const int32_t blocks = spread.columns * spread.rows;
    spread.is_stale = BOARD_NEW(board, bool, (size_t)blocks);
    spread.before = BOARD_NEW(board, uint64_t, layer->words);
    if (board->arena.failed)
        return;
    for (int32_t block = 0; block < blocks; block++)
        spread.is_stale[block] = !uniform || board->map->holes || map_is_3d(board->map) ||
                                 block < spread.columns || block >= blocks - spread.columns ||
                                 (block + 1) % spread.columns < 2;
    for (bool again = true, backward = false; again; backward = !backward) {
        again = false;
        for (int32_t i = 0; i < blocks; i++) {
            const int32_t block = backward ? blocks - 1 - i : i;
            if (!spread.is_stale[block])
                continue;
            spread_block(&spread, block);
            spread.is_stale[block] = false;
            again = true;
            if (!board_had_memory(board, !frame->out_of_memory) ||
                !board_spend(board, SPREAD_BLOCK) || !clock_running(board->budget->clock))
                return;
        }
    }
}
