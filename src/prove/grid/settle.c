/* Applies the constraints in turn, the cheapest first, until none changes anything. */
#include <string.h>

#include "prove/grid/deduction.h"

static const struct {
    constraint_step *sweep;
    enum primitive primitive;
    bool keeps_distance, is_flood;
} SWEEPS[] = {
    {sweep_apart, SUM_VICINITY, true, false},
    {sweep_vicinity, SUM_VICINITY, false, false},
    {sweep_connected, GRAPH_CONNECTED, false, true},
    {sweep_distance, GRAPH_DISTANCE, false, true},
};

/* Finds what is left anywhere. Sets `*has_changed` if that is less than before. */
static bool find_live(struct deduction *deduction, bool *has_changed)
{
    struct grid *grid = &deduction->grid;
    faceset all = NO_FACES;
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        faceset live = NO_FACES;
        for (uint32_t cell = 0; cell < grid->cells; cell++)
            live = faceset_or(grid->sets, live, grid_at(grid, cell, layer));
        deduction->live[layer] = live;
        all = faceset_or(grid->sets, all, live);
        if (!grid_work(grid, grid->cells))
            return false;
    }
    *has_changed = all != deduction->all_live;
    deduction->all_live = all;
    memset(deduction->live_parts, 0, grid->scenario->part_count * sizeof *deduction->live_parts);
    EACH_FACE (f, grid->sets, all) {
        deduction->live_parts[grid->scenario->faces[f].tile] = true;
        deduction->live_parts[grid->scenario->faces[f].piece] = true;
    }
    return true;
}

uint32_t only_layer(struct deduction *deduction, faceset faces)
{
    struct facesets *sets = deduction->grid.sets;
    faces = faceset_and(sets, faces, deduction->all_live);
    for (uint32_t layer = 0; faces != NO_FACES && layer < deduction->grid.layers; layer++)
        if (faceset_within(sets, faces, deduction->live[layer]))
            return layer;
    return MAX_LAYERS;
}

/* Whether the grid has changed since `*seen`, which is brought up to date. Zero is never. */
static bool is_stale(const struct grid *grid, uint64_t *seen)
{
    const bool stale = *seen != grid->changes + 1;
    *seen = grid->changes + 1;
    return stale;
}

/* Runs sweeps up to the first that changes the grid. */
static bool sweep_constraints(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    for (size_t s = 0; s < COUNT_OF(SWEEPS) && (deduction->may_flood || !SWEEPS[s].is_flood); s++)
        EACH_SETS (sets, deduction) {
            if (sets->constraint->primitive != SWEEPS[s].primitive ||
                keeps_distance(sets->constraint) != SWEEPS[s].keeps_distance ||
                !is_stale(grid, &sets->swept))
                continue;
            grid->constraint = sets->constraint;
            if (!SWEEPS[s].sweep(deduction, sets))
                return false;
            if (grid->queue_size)
                return true;
        }
    return true;
}

bool settle(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    do {
        bool has_less = false;
        if (!propagate(deduction) ||
            (is_stale(grid, &deduction->tallied) && !sweep_tallies(deduction)))
            return false;
        if (!grid->queue_size && !grid->assumptions && is_stale(grid, &deduction->compared) &&
            !(find_live(deduction, &has_less) && (!has_less || compare_constraints(deduction))))
            return false;
        if (!grid->queue_size && !sweep_constraints(deduction))
            return false;
    } while (grid->queue_size);
    return true;
}
