/* Watches connectivity: what surely has to be joined must be so by what may be walked. */
#include "compile/primitives.h"
#include "compile/walker.h"

static void walk_all_from(const struct walker *walker, struct watch_board *board, uint32_t cell)
{
    bfs_clear(&board->bfs);
    bfs_start_at(&board->bfs, cell);
    walker_finish(walker, board, MAYBE);
}

static bool allows_cells(struct watch_board *board, void *data)
{
    struct walker *walker = data;
    bool has_walked = false;
    walker_refresh(walker, board);
    board->inquiry->work += board->place_count;
    for (uint32_t place = 0; place < board->place_count; place++) {
        const uint32_t cell = compiled_cell(board->compiled, place);
        if ((has_walked && board->bfs.distances[cell] != UNREACHED) ||
            !sensor_matches(board, walker->sensor, place, SURELY))
            continue;
        if (has_walked)
            return board_blame(board, place);
        walk_all_from(walker, board, cell);
        has_walked = true;
    }
    return true;
}

/* With `via`, the cells of the first thing need not be joined to each other. Any one will do. */
static bool allows_things(struct watch_board *board, void *data)
{
    struct walker *walker = data;
    const struct placement *things = board->subjects;
    const uint32_t count = list_subjects(board, walker->sensor);
    uint32_t reached = 0;
    walker_refresh(walker, board);
    if (count < 2)
        return true;
    for (uint32_t i = 0; i < placement_size(board->scenario, things); i++) {
        const uint32_t cell = placement_cell(board->scenario, things, i);
        if (i > 0 && board->bfs.distances[cell] != UNREACHED)
            continue;
        walk_all_from(walker, board, cell);
        reached = 1;
        while (reached < count && bfs_distance(&board->bfs, &things[reached]) != UNREACHED)
            reached++;
        if (reached == count || !board_goes_on(board))
            return true;
    }
    return board_blame(board, thing_place(board, &things[reached], 0));
}

void watch_connected(struct watch_board *board, const struct constraint *constraint)
{
    const struct connectivity *connect = &constraint->connected;
    struct walker *walker = ARENA_NEW(&board->arena, struct walker, 1);
    board_watch(board, constraint, connect->join.parts ? allows_things : allows_cells, walker);
    if (walker)
        *walker = walker_new(board, constraint);
}
