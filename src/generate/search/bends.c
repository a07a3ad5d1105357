#include "generate/search/bends.h"

#include "generate/board/masks.h"
#include "generate/search/edits.h"

/* A stretch of a walk. Its two ends stay, and a leg leads from each to its copy. */
struct bend {
    const uint32_t *cells;
    int32_t steps;
    enum side side;
    int32_t depth;
};

/* The cells of the new way, from 1 to steps + 2 * depth - 1. May be NO_CELL. */
static uint32_t bent_cell(const struct map *map, const struct bend *bend, int32_t place)
{
    const int32_t along = MIN(MAX(place - bend->depth, 0), bend->steps);
    const int32_t aside = MIN(MIN(place, bend->steps + 2 * bend->depth - place), bend->depth);
    return map_step(map, bend->cells[along], bend->side, aside);
}

static uint32_t count_walkable_beside(const struct board *board, const struct graph *graph,
                                      uint32_t cell)
{
    uint32_t count = 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        count += next != NO_CELL && graph_openings(board, graph, next);
    }
    return count;
}

static bool is_plain_way(const struct search *search, const struct graph *graph, uint32_t cell)
{
    const struct board *board = search->board;
    const uint32_t face = board->layers->grid[cell];
    return board->roles[face] == ROLE_WAY && !search->looks[face].arms &&
           !is_fixture(board, board->layers, cell) &&
           count_walkable_beside(board, graph, cell) == 2;
}

static bool has_plain_way(const struct search *search, const struct graph *graph)
{
    EACH_IN (const uint32_t, cell, search->cells)
        if (is_plain_way(search, graph, *cell))
            return true;
    return false;
}

/* The new way touches no other, nor itself, since that would be a short cut. */
static bool lay_bend(struct search *search, const struct graph *graph, const struct bend *bend)
{
    const struct board *board = search->board;
    const uint32_t face = board->layers->grid[bend->cells[1]];
    const int32_t last = bend->steps + 2 * bend->depth - 1;
    for (int32_t i = 1; i < bend->steps; i++)
        if (!is_plain_way(search, graph, bend->cells[i]))
            return false;
    for (int32_t i = 1; i < bend->steps; i++)
        if (!lift(search, 0, bend->cells[i]))
            return false;
    for (int32_t place = 1; place <= last; place++) {
        const uint32_t cell = bent_cell(board->map, bend, place);
        if (cell == NO_CELL || graph_openings(board, graph, cell) ||
            is_fixture(board, board->layers, cell) ||
            !masks_allow(board, board->layers, cell, face) ||
            count_walkable_beside(board, graph, cell) != 1U + (place == last) ||
            !stamp(search, cell, face))
            return false;
    }
    return true;
}

bool bend_way(struct search *search, const struct graph *graph, struct range length)
{
    const int32_t steps = (int32_t)search->cells.count - 1;
    const size_t since = search->draft->changes.count;
    const int32_t deepest = (int32_t)MIN((MIN(length.high, INT32_MAX) - steps) / 2, LONGEST_BEND);
    if (search->lowest > 0 || graph->walk->via || steps < 2 || deepest < 1 ||
        !has_plain_way(search, graph))
        return false;
    for (uint32_t try = 0; try < FEWEST_SITES && board_spend(search->board, 1); try++) {
        struct bend bend = {
            .steps = 2 + (int32_t)search_draw(search, (uint64_t)MIN(steps, LONGEST_BEND) - 1)};
        bend.cells = search->cells.at + search_draw(search, (uint64_t)(steps - bend.steps) + 1);
        bend.side = (enum side)search_draw(search, search->board->map->lattice->turn_count);
        bend.depth = search_draw_size(search, MIN(deepest, 2), deepest);
        if (lay_bend(search, graph, &bend) && clear_above(search, 0, since))
            return true;
        draft_rewind(search->draft, since);
    }
    return false;
}
