#include "generate/quests/side_view.h"

#include "generate/quests/paving.h"

static bool stands_on_something(const struct stride *stride)
{
    for (uint32_t i = 1; i < stride->need_count; i++)
        if (stride->needs[i].x == 0 && stride->needs[i].y == 1 &&
            !(stride->needs[i].facts & IS_OPEN))
            return true;
    return false;
}

const struct stride *find_gait(const struct mover *mover, int32_t way)
{
    const struct stride *best = NULL;
    if (!map_is_of_squares(mover->draft->board->map))
        return NULL;
    for (const struct stride *stride = mover->strides;
         !mover->has_steps && stride < mover->strides + mover->stride_count; stride++) {
        const int32_t dx = stride->needs->x;
        if (stride->needs->y == 0 && (way ? dx == way : dx * dx == 1) &&
            stands_on_something(stride) && (!best || stride->need_count < best->need_count))
            best = stride;
    }
    return best;
}

int64_t toll_of_footing(const struct mover *mover, uint32_t cell)
{
    const struct board *board = mover->draft->board;
    int64_t toll = LANE_SPUR - mover->lanes[cell];
    for (int32_t dx = -2; dx <= 2; dx++)
        if (dx ? facts_at(mover, board_offset(board, cell, dx, 0)) & IS_THING
               : !(facts_at(mover, board_step(board, cell, SOUTH)) & IS_SOLID))
            toll += LANE_SPUR;
    return toll;
}

static bool holds_water(const struct mover *mover, uint32_t cell)
{
    return (facts_at(mover, cell) & (IS_OPEN | IS_DEADLY | IS_THING)) == IS_OPEN &&
           !mover->claims[cell];
}

bool fill_pit(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts)
{
    const struct board *board = search->board;
    search->chain.count = 0;
    for (int32_t depth = 0, way = -1, dx = 0; way <= 1 && depth < board->map->height;) {
        const uint32_t at = board_offset(board, cell, dx, 0);
        if (!holds_water(mover, at) || search->chain.count > (size_t)board->map->width) {
            way += 2;
            dx = way;
        } else if (holds_water(mover, board_step(board, at, SOUTH))) {
            cell = board_step(board, at, SOUTH);
            search->chain.count = 0;
            way = -1;
            dx = 0;
            depth++;
        } else if (BOARD_PUSH(search->board, search->chain, at)) {
            dx += way;
        } else {
            return false;
        }
    }
    bool has_filled = false;
    for (size_t i = 0; i < search->chain.count; i++)
        has_filled |= pave(search, mover, search->chain.at[i], facts, mover->rock);
    return has_filled;
}
