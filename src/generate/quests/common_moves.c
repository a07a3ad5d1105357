#include "generate/quests/common_moves.h"

#include "generate/quests/gates.h"
#include "generate/quests/paving.h"
#include "generate/quests/side_view.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

bool draw_any(struct search *search, const struct index *index, struct item *item)
{
    return draw_thing(search, index, &(struct wanted){.box = map_box(search->board->map)}, item);
}

bool shift_thing(struct search *search, struct item item, site_toll *toll, const void *data)
{
    return may_move(search, item) &&
           move_thing(
               search, item,
               &(struct wanted){.box = map_box(search->board->map), .toll = toll, .data = data});
}

bool may_reshape(struct search *search, const struct mover *mover)
{
    if (search->stall >= RESHAPING_STALL)
        search->lowest = 0;
    return search_may_change(search, mover->terrain | 1U);
}

bool toggle_near(struct search *search, struct mover *mover, uint32_t near)
{
    const struct board *board = search->board;
    const uint32_t cell =
        draw_cell(search, box_grown(cell_box(board->map, near), search_draw_size(search, 1, 3)));
    if (cell == NO_CELL)
        return false;
    if (search_chance(search, 3))
        return stir(search, &mover->graph.walk->through, cell);
    const uint64_t facts = facts_at(mover, cell) & IS_OPEN ? IS_SOLID : IS_OPEN | IS_SAFE;
    const bool is_made = pave(search, mover, cell, facts, NO_FACE);
    for (int32_t dx = -1; is_made && find_gait(mover, 0) && dx <= 1; dx += 2)
        pave(search, mover, board_offset(board, cell, dx, 0), facts, NO_FACE);
    fit_edges(search, mover, 0);
    return is_made;
}
