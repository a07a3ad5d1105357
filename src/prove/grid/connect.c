/*
 * Connectivity: all that is joined lies in one component of the cells that may be walkable. A
 * component that cannot hold all that must exist thus holds nothing.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/flood.h"
#include "prove/grid/wording.h"

struct components {
    uint32_t count, viable_count;
    bool *is_ruled_out;
    int64_t *room;
    const char *needs; /* the last thing that ruled some out */
};

static const char *joined_text(struct grid *grid, const struct constraint_sets *sets, uint32_t cell)
{
    const faceset faces =
        sets->constraint->connected.join.parts ? sets->of.chosen : sets->through.chosen;
    faceset shown = NO_FACES;
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        if (faceset_within(grid->sets, grid_at(grid, cell, layer), faces))
            shown = grid_at(grid, cell, layer);
    return grid_text(grid, "%s at %s", faces_text(grid, shown), cell_text(grid, cell));
}

static bool serve_certain_cells(struct deduction *deduction, const struct constraint_sets *sets,
                                struct components *components)
{
    struct grid *grid = &deduction->grid;
    uint32_t first = NO_CELL;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        if (!is_walkable(deduction, cell) || !is_joined(grid, sets, cell))
            continue;
        if (first == NO_CELL)
            first = cell;
        else if (deduction->distances[cell] != deduction->distances[first])
            return grid_refute(grid, "No walk through %s can lead from the %s to the %s.",
                               sets->walk->through.text, joined_text(grid, sets, first),
                               joined_text(grid, sets, cell));
    }
    if (first != NO_CELL) {
        for (uint32_t c = 0; c < components->count; c++)
            components->is_ruled_out[c] = c != deduction->distances[first];
        components->viable_count = 1;
        components->needs = grid_text(grid, "the %s", joined_text(grid, sets, first));
    }
    return grid_work(grid, grid->cells);
}

static bool serve_demand(struct deduction *deduction, const struct tally *tally,
                         struct components *components)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        if (!is_walkable(deduction, cell) || !is_candidate(grid, tally, cell))
            continue;
        int64_t most = 0;
        for (uint32_t layer = 0; layer < grid->layers; layer++)
            most += weight_at_most(grid->sets, grid_at(grid, cell, layer), tally->of.covering);
        components->room[deduction->distances[cell]] += tally->sum->is_share ? 1 : most;
    }
    const char *wanted = grid_text(grid, "the %" PRId64 " of %s that [%s] asks for", tally->demand,
                                   tally->noun, tally->section);
    const uint32_t before = components->viable_count;
    for (uint32_t c = 0; c < components->count; c++) {
        if (!components->is_ruled_out[c] && components->room[c] < tally->demand) {
            components->is_ruled_out[c] = true;
            components->viable_count--;
        }
        components->room[c] = 0;
    }
    if (components->viable_count == 0)
        return grid_refute(grid, "No walk through %s can join %s%s%s.",
                           grid->constraint->connected.walk.through.text, wanted,
                           components->needs ? " to " : "",
                           components->needs ? components->needs : "");
    if (components->viable_count < before)
        components->needs = wanted;
    return grid_work(grid, grid->cells);
}

static bool clear_components(struct deduction *deduction, const struct constraint_sets *sets,
                             const struct components *components)
{
    struct grid *grid = &deduction->grid;
    const struct connectivity *connect = &sets->constraint->connected;
    const uint64_t before = grid->changes;
    bool going = true;
    for (uint32_t cell = 0; going && cell < grid->cells; cell++)
        if (is_walkable(deduction, cell) && components->is_ruled_out[deduction->distances[cell]])
            going = connect->join.parts
                        ? cell_remove(grid, sets->of.chosen, cell, GLOBAL)
                        : prevent_match(grid, &sets->through, cell, grid->layers, GLOBAL);
    if (grid->changes != before || !going)
        grid_note(grid, "[%s] rules out %s wherever it would be cut off from %s.", sets->section,
                  connect->join.parts ? connect->join.text : connect->walk.through.text,
                  components->needs);
    return going && grid_work(grid, grid->cells);
}

static bool apply_components(struct deduction *deduction, const struct constraint_sets *sets,
                             struct components *components)
{
    if (!serve_certain_cells(deduction, sets, components))
        return false;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (tally->demand > 0 && connect_joins(deduction, sets, tally) &&
            !serve_demand(deduction, tally, components))
            return false;
    }
    return clear_components(deduction, sets, components);
}

bool sweep_connected(struct deduction *deduction, struct constraint_sets *sets)
{
    struct grid *grid = &deduction->grid;
    struct components components = {0};
    if (sets->has_broken_end)
        return true;
    if (!map_ways(deduction, sets, false) || !find_components(deduction, &components.count))
        return false;
    if (components.count < 2)
        return true;
    components.viable_count = components.count;
    components.is_ruled_out = grid_scratch(grid, components.count, sizeof(bool));
    components.room = grid_scratch(grid, components.count, sizeof(int64_t));
    const bool going = components.is_ruled_out && components.room &&
                       apply_components(deduction, sets, &components);
    free(components.is_ruled_out);
    free(components.room);
    return going;
}
