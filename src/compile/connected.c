/* Watches connectivity: what surely has to be joined must be so by what may be walked. */
#include "compile/primitives.h"
#include "compile/walker.h"

static void walk_all_from(struct walker *walker, struct board *board, uint32_t place)
{
    walker_begin(walker, MAYBE);
    walker_start_at(walker, place);
    walker_finish(walker, board);
}

static bool allows_cells(struct board *board, void *data)
{
    struct walker *walker = data;
    bool has_walked = false;
    walker_refresh(walker, board);
    board->inquiry->work += board->place_count;
    for (uint32_t place = 0; place < board->place_count; place++) {
        if ((has_walked && walker->distances[place] != UNREACHED) ||
            !sensor_matches(board, walker->sensor, place, SURELY))
            continue;
        if (has_walked)
            return board_blame(board, place);
        walk_all_from(walker, board, place);
        has_walked = true;
    }
    return true;
}

/* With `via`, the cells of the first thing need not be joined to each other. Any one will do. */
static bool allows_things(struct board *board, void *data)
{
    struct walker *walker = data;
    const struct sure_thing *things = walker->subjects;
    const uint32_t count = list_subjects(board, walker->sensor, walker->subjects);
    uint32_t reached = 0;
    walker_refresh(walker, board);
    if (count < 2)
        return true;
    for (uint32_t i = 0; i < thing_size(board, things[0]); i++) {
        const uint32_t place = thing_place(board, things[0], i);
        if (i > 0 && walker->distances[place] != UNREACHED)
            continue;
        walk_all_from(walker, board, place);
        reached = 1;
        while (reached < count && walker_distance(walker, board, things[reached]) != UNREACHED)
            reached++;
        if (reached == count || !board_goes_on(board))
            return true;
    }
    return board_blame(board, things[reached].place);
}

void watch_connected(struct board *board, const struct constraint *constraint)
{
    const struct connectivity *connect = &constraint->connected;
    struct walker *walker = ARENA_NEW(&board->arena, struct walker, 1);
    board_watch(board, constraint, connect->join.parts ? allows_things : allows_cells, walker);
    if (walker)
        walker_init(walker, board, &connect->walk, &connect->join, NULL);
}
