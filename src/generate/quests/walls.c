#include "generate/quests/walls.h"

#include "generate/quests/paving.h"
#include "generate/search/edits.h"

/* The next cell of a straight line of open ones, or NO_CELL. A gate ends it. */
static uint32_t next_in_run(const struct mover *mover, uint32_t cell, enum side side)
{
    const uint32_t next = board_step(mover->draft->board, cell, side);
    return (facts_at(mover, next) & (IS_OPEN | IS_GATE)) == IS_OPEN &&
                   mover_crosses(mover, cell, side)
               ? next
               : NO_CELL;
}

uint32_t narrowest_run(const struct mover *mover, uint32_t cell, enum side *along)
{
    const struct board *board = mover->draft->board;
    uint32_t least = NO_CUT;
    EACH_UPRIGHT_SIDE (side, board->map) {
        uint32_t length = 1, at = cell;
        if (!side_leads_on(board->map->lattice, side))
            continue;
        while (length < least && (at = next_in_run(mover, at, side)) != NO_CELL && at != cell)
            length++;
        for (at = at == NO_CELL ? cell : NO_CELL;
             at != NO_CELL && length < least &&
             (at = next_in_run(mover, at, board_opposite(board, side))) != NO_CELL;)
            length++;
        *along = length < least ? side : *along;
        least = MIN(length, least);
    }
    board_spend(mover->draft->board, least / 8);
    return least;
}

uint32_t wall_run(struct search *search, struct mover *mover, uint32_t cell, enum side along)
{
    const struct board *board = search->board;
    search->chain.count = 0;
    for (uint32_t is_back = 0, at = NO_CELL; is_back < 2 && at != cell; is_back++) {
        const enum side side = is_back ? board_opposite(board, along) : along;
        /* A gate may be several cells wide. */
        for (at = cell;
             (facts_at(mover, at) & facts_at(mover, board_step(board, at, side)) & IS_GATE) &&
             board_step(board, at, side) != cell;)
            at = board_step(board, at, side);
        while ((at = next_in_run(mover, at, side)) != NO_CELL && at != cell &&
               BOARD_PUSH(search->board, search->chain, at))
            ;
    }
    for (uint32_t i = 0, count = (uint32_t)search->chain.count; i < count; i++)
        if (search->chain.count != count ||
            !pave(search, mover, search->chain.at[i], IS_SOLID, NO_FACE))
            return NO_CUT;
    return (uint32_t)search->chain.count;
}

uint32_t wall_walk(struct search *search, struct mover *mover, uint32_t end, uint32_t near)
{
    uint32_t best = NO_CELL, least = UINT32_MAX;
    enum side along = EAST, own = EAST;
    for (uint32_t place = end; place != NO_VISIT; place = mover->visits.at[place].before) {
        const uint32_t cell = mover->visits.at[place].cell;
        const uint32_t apart =
            near == NO_CELL ? SMALLEST_ZONE : cells_apart(search->board->map, cell, near);
        if ((facts_at(mover, cell) & IS_THING) || apart < SMALLEST_ZONE / 2)
            continue;
        const uint32_t width = narrowest_run(mover, cell, &own);
        const uint32_t score =
            width * WALL_SCORE + apart +
            search_draw(search, (uint64_t)(2 + MIN(search->stall, WIDEST_CUT)) * WALL_SCORE +
                                    2 * (uint64_t)width);
        if (score < least) {
            least = score;
            best = cell;
            along = own;
        }
    }
    const uint32_t walls = best == NO_CELL ? NO_CUT : wall_run(search, mover, best, along);
    return walls < NO_CUT && pave(search, mover, best, IS_SOLID, NO_FACE) ? walls + 1 : NO_CUT;
}
