/*
 * Connectivity: all that is joined lies in one component of the cells that may be walkable. A
 * component that cannot hold all that must exist thus holds nothing.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/flood.h"
#include "prove/grid/wording.h"

struct walk_components {
    uint32_t count, viable_count;
    const uint32_t *numbers; /* for each cell; UNREACHED if it is not walkable */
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

static void serve_certain_cells(struct grid *grid, const struct constraint_sets *sets,
                                struct walk_components *components)
{
    uint32_t first = NO_CELL;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        if (!grid->is_walkable[cell] || !is_joined(grid, sets, cell))
            continue;
        if (first == NO_CELL)
            first = cell;
        else if (components->numbers[cell] != components->numbers[first])
            grid_refute(grid, "No walk through %s can lead from the %s to the %s.",
                        sets->walk->through.text, joined_text(grid, sets, first),
                        joined_text(grid, sets, cell));
    }
    if (first != NO_CELL) {
        for (uint32_t c = 0; c < components->count; c++)
            components->is_ruled_out[c] = c != components->numbers[first];
        components->viable_count = 1;
        components->needs = grid_text(grid, "the %s", joined_text(grid, sets, first));
    }
}

static void serve_demand(struct grid *grid, const struct tally *tally,
                         struct walk_components *components)
{
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        if (!grid->is_walkable[cell] || !is_candidate(grid, tally, cell))
            continue;
        int64_t most = 0;
        for (uint32_t layer = 0; layer < grid->layers; layer++)
            most += weight_at_most(grid->sets, grid_at(grid, cell, layer), tally->of.covering);
        components->room[components->numbers[cell]] += tally->sum->is_share ? 1 : most;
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
        grid_refute(grid, "No walk through %s can join %s%s%s.", grid->applied->walk->through.text,
                    wanted, components->needs ? " to " : "",
                    components->needs ? components->needs : "");
    if (components->viable_count < before)
        components->needs = wanted;
}

static void clear_components(struct grid *grid, struct constraint_sets *sets,
                             const struct walk_components *components)
{
    const struct connectivity *connect = &sets->constraint->connected;
    const uint64_t before = grid->changes;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        if (!grid->is_walkable[cell] || !components->is_ruled_out[components->numbers[cell]])
            continue;
        if (connect->join.parts)
            cell_remove(grid, sets->of.chosen, cell, GLOBAL);
        else
            prevent_match(grid, &sets->through, cell, GLOBAL);
    }
    if (grid->changes != before)
        sets->note = grid_text(
            grid, "[%s] rules out %s wherever it would be cut off from %s.", sets->section,
            connect->join.parts ? connect->join.text : connect->walk.through.text,
            components->needs);
}

void sweep_connected(struct grid *grid, struct constraint_sets *sets)
{
    if (sets->has_broken_end)
        return;
    map_ways(grid, sets, false);
    const uint32_t count = find_components(grid);
    if (count < 2)
        return;
    struct walk_components components = {count, count, .numbers = grid->bfs.distances};
    components.is_ruled_out = grid_scratch(grid, count, sizeof(bool));
    components.room = grid_scratch(grid, count, sizeof(int64_t));
    serve_certain_cells(grid, sets, &components);
    EACH_TALLY (tally, grid)
        if (tally->demand > 0 && connect_joins(grid, sets, tally))
            serve_demand(grid, tally, &components);
    clear_components(grid, sets, &components);
    free(components.is_ruled_out);
    free(components.room);
}
