/* Applies the constraints in turn, the cheapest first, until none changes anything. */
#include <string.h>

#include "prove/grid/deduction.h"

static const struct {
    constraint_step *sweep;
    enum primitive primitive;
    bool keeps_distance, is_flood;
} SWEEPS[] = {
    {sweep_apart, SUM_VICINITY, true, false},        {sweep_vicinity, SUM_VICINITY, false, false},
    {sweep_sight, SUM_SIGHT, false, false},          {sweep_areas, GRAPH_AREAS, false, true},
    {sweep_connected, GRAPH_CONNECTED, false, true}, {sweep_distance, GRAPH_DISTANCE, false, true},
    {sweep_travel, GRAPH_TRAVEL, false, true},       {sweep_quest, GRAPH_QUEST, false, true},
};

/* Finds what is left anywhere. True if that is less than before. */
static bool find_live(struct grid *grid)
{
    const faceset before = grid->all_live;
    grid->all_live = NO_FACES;
    for (uint32_t layer = 0; layer < grid->layers && grid_work(grid, grid->cells); layer++) {
        faceset live = NO_FACES;
        for (uint32_t cell = 0; cell < grid->cells; cell++)
            live = faceset_or(grid->sets, live, grid_at(grid, cell, layer));
        grid->live[layer] = live;
        grid->all_live = faceset_or(grid->sets, grid->all_live, live);
    }
    memset(grid->live_parts, 0, grid->scenario->part_count * sizeof *grid->live_parts);
    EACH_FACE (f, grid->sets, grid->all_live) {
        grid->live_parts[grid->scenario->faces[f].tile] = true;
        grid->live_parts[grid->scenario->faces[f].piece] = true;
    }
    return grid->all_live != before;
}

/* Whether the grid is at rest, and has changed since `*seen`, which it updates. Zero is never. */
static bool is_due(const struct grid *grid, uint64_t *seen)
{
    if (!grid_goes_on(grid) || grid->queue_size || *seen == grid->changes + 1)
        return false;
    *seen = grid->changes + 1;
    return true;
}

/* Runs sweeps up to the first that changes the grid. */
static void sweep_constraints(struct grid *grid)
{
    for (size_t s = 0; s < COUNT_OF(SWEEPS) && (grid->may_flood || !SWEEPS[s].is_flood); s++)
        EACH_SETS (sets, grid)
            if (sets->constraint->primitive == SWEEPS[s].primitive &&
                keeps_distance(sets->constraint) == SWEEPS[s].keeps_distance &&
                is_due(grid, &sets->swept)) {
                grid->applied = sets;
                SWEEPS[s].sweep(grid, sets);
            }
}

void settle(struct grid *grid)
{
    do {
        propagate(grid);
        if (is_due(grid, &grid->tallied))
            sweep_tallies(grid);
        if (!grid->assumptions && is_due(grid, &grid->compared) && find_live(grid))
            compare_constraints(grid);
        sweep_constraints(grid);
    } while (grid->queue_size && grid_goes_on(grid));
}
