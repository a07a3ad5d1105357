/*
 * Watches a distance. From a thing that is surely there, the walk over what may be walked to what
 * may be a goal is never longer than the true one; over what surely is, it is never shorter.
 */
#include "compile/primitives.h"
#include "compile/walker.h"

struct distance_watch {
    const struct distance *path;
    bool starts_are_goals; /* some part is in both `from` and `to` */
    struct walker walker;
};

/* Whether a place holds a goal other than that thing. */
static bool has_goal(const struct watch_board *board, const struct sensor *sensor,
                     enum certainty certainty, uint32_t cell, const struct placement *start)
{
    const uint32_t own = (uint32_t)(start->orientation == BLANK ? TRAIT_TILE : TRAIT_PIECE)
                         << OBJECT;
    const struct view *views = sensor_views(board, sensor, compiled_place(board->compiled, cell));
    for (uint32_t layer = 0; layer < board->layer_count; layer++) {
        const bool is_own = board->bfs.distances[cell] == 0 && layer == start->layer;
        if (views[layer].traits[certainty] & TRAIT_GOAL & ~(is_own ? own : 0))
            return true;
    }
    return false;
}

/* UNREACHED also if the nearest goal is more than `farthest` away. */
static uint32_t walk_from(struct watch_board *board, struct walker *walker,
                          enum certainty certainty, const struct placement *start, int64_t farthest)
{
    struct bfs *bfs = &board->bfs;
    bfs_begin_on(bfs, start);
    for (uint32_t cell; (cell = bfs_next(bfs, walker->exits[certainty])) != NO_CELL &&
                        bfs->distances[cell] <= farthest;) {
        board->inquiry->work += 3;
        if (has_goal(board, walker->sensor, certainty, cell, start))
            return bfs->distances[cell];
    }
    return UNREACHED;
}

static void walk_from_goals(struct watch_board *board, struct walker *walker,
                            enum certainty certainty)
{
    bfs_clear(&board->bfs);
    for (uint32_t place = 0; place < board->place_count; place++)
        if (sensor_traits(board, walker->sensor, place, certainty) & TRAIT_GOAL)
            bfs_start_at(&board->bfs, compiled_cell(board->compiled, place));
    board->inquiry->work += board->place_count;
    walker_finish(walker, board, certainty);
}

/* Each start must have a goal within `steps` that it may reach, or none that it surely does. */
static bool allows_within(struct watch_board *board, struct distance_watch *watch,
                          uint32_t start_count, enum certainty certainty, int64_t steps)
{
    struct walker *walker = &watch->walker;
    const bool one_by_one = watch->starts_are_goals || start_count < 2;
    if (!one_by_one)
        walk_from_goals(board, walker, certainty);
    for (uint32_t i = 0; i < start_count && board_goes_on(board); i++) {
        const struct placement *start = &board->subjects[i];
        const uint32_t distance = one_by_one ? walk_from(board, walker, certainty, start, steps)
                                             : bfs_distance(&board->bfs, start);
        if ((distance != UNREACHED && distance <= steps) != (certainty == MAYBE))
            return board_blame(board, thing_place(board, start, 0));
    }
    return true;
}

static bool allows(struct watch_board *board, void *data)
{
    struct distance_watch *watch = data;
    const struct range length = watch->path->length;
    const uint32_t count = list_subjects(board, watch->walker.sensor);
    walker_refresh(&watch->walker, board);
    if (watch->path->none)
        return allows_within(board, watch, count, SURELY, RANGE_OPEN);
    return allows_within(board, watch, count, MAYBE, length.high) &&
           (length.low <= 0 || allows_within(board, watch, count, SURELY, length.low - 1));
}

void watch_distance(struct watch_board *board, const struct constraint *constraint)
{
    const struct distance *path = &constraint->distance;
    struct distance_watch *watch = ARENA_NEW(&board->arena, struct distance_watch, 1);
    if (!watch)
        return;
    board_watch(board, constraint, allows, watch);
    watch->path = path;
    for (uint32_t part = 0; part < board->scenario->part_count; part++)
        watch->starts_are_goals |= selector_has(&path->from, part) && selector_has(&path->to, part);
    watch->walker = walker_new(board, constraint);
}
