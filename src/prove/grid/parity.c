/* Each step changes the colour on a chessboard, so the ends of a walk tell whether it is odd. */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/arcs.h"
#include "prove/grid/wording.h"

bool has_parity(const struct grid *grid, const struct constraint_sets *sets)
{
    const struct map *map = grid->map;
    const struct distance *path = sets->path;
    if (!path || path->none || path->length.low != path->length.high || path->length.low == 0 ||
        !map_is_of_squares(map) || (map->wrap_x && map->width % 2) ||
        (map->wrap_y && map->height % 2))
        return false;
    for (uint32_t m = 0; sets->moves && m < sets->moves->count; m++) {
        const struct posed_move *move = &sets->moves->moves[m];
        if (((int64_t)move->dx + move->dy + move->steps) % 2)
            return false;
    }
    return true;
}

static int64_t chessboard_colour(const struct map *map, uint32_t cell)
{
    return (map_x(map, cell) + map_y(map, cell)) % 2;
}

struct starts {
    bool *is_fit;    /* for each cell: a goal of the right colour is near enough */
    uint32_t goal;   /* any cell that may hold one */
    uint32_t misfit; /* the last cell of a thing that was taken away */
    uint32_t goal_count;
};

/* Marks the cells from which a walk of the length may end on a goal of one colour. */
static void mark_starts(struct grid *grid, const struct constraint_sets *sets, int64_t colour,
                        struct starts *starts)
{
    const int64_t length = sets->path->length.low;
    bfs_clear(&grid->bfs);
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (chessboard_colour(grid->map, cell) == colour &&
            cell_may_show(grid, sets->to.chosen, cell)) {
            bfs_start_at(&grid->bfs, cell);
            starts->goal = cell;
        }
    /* A walk does not end where it began. */
    const uint32_t least = grid->bfs.count == 1;
    starts->goal_count += grid->bfs.count;
    flood_on(grid, false, BACKWARD);
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if ((chessboard_colour(grid->map, cell) + length) % 2 == colour)
            starts->is_fit[cell] =
                range_has((struct range){least, length}, grid->bfs.distances[cell]);
}

static bool has_fit_cell(struct grid *grid, void *data, const struct placement *thing)
{
    struct starts *starts = data;
    for (uint32_t i = 0; i < placement_size(grid->scenario, thing); i++)
        if (starts->is_fit[placement_cell(grid->scenario, thing, i)])
            return true;
    if (grid_goes_on(grid))
        starts->misfit = placement_cell(grid->scenario, thing, 0);
    return false;
}

static const char *parity_text(struct grid *grid, const struct constraint_sets *sets,
                               const struct starts *starts)
{
    static const char *const PARITIES[] = {"even", "odd"};
    const struct distance *path = sets->path;
    const int64_t length = path->length.low;
    const int32_t across = abs(map_x(grid->map, starts->misfit) - map_x(grid->map, starts->goal)),
                  down = abs(map_y(grid->map, starts->misfit) - map_y(grid->map, starts->goal));
    const char *asks = grid_text(grid, "[%s] asks for exactly %" PRId64 " steps, which is %s",
                                 sets->section, length, PARITIES[length % 2]);
    if (starts->goal_count == 1 && (across + down + length) % 2)
        return grid_text(grid,
                         "From %s to the only place for %s, at %s, is %d across and %d down. %d + "
                         "%d is %s, and so is every walk between them; %s.",
                         cell_text(grid, starts->misfit), path->to.text,
                         cell_text(grid, starts->goal), across, down, across, down,
                         PARITIES[(across + down) % 2], asks);
    return grid_text(grid,
                     "%s, so on a chessboard %s and %s have %s. That rules out %s at %s, which has "
                     "no such %s in reach.",
                     asks, path->from.text, path->to.text,
                     length % 2 ? "different colours" : "the same colour", path->from.text,
                     cell_text(grid, starts->misfit), path->to.text);
}

void sift_by_parity(struct grid *grid, struct constraint_sets *sets)
{
    if (!has_parity(grid, sets))
        return;
    struct starts starts = {.is_fit = grid_scratch(grid, grid->cells, sizeof(bool))};
    const uint64_t before = grid->changes;
    for (int64_t colour = 0; starts.is_fit && colour < 2; colour++)
        mark_starts(grid, sets, colour, &starts);
    sift_things(grid, &sets->of, has_fit_cell, &starts, -1);
    if (grid->changes != before)
        sets->note = parity_text(grid, sets, &starts);
    free(starts.is_fit);
}
