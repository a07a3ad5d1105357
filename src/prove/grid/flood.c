#include "prove/grid/flood.h"

#include <stdlib.h>
#include <string.h>

/* In `ways`, above a bit for each side that can be crossed. */
enum { WALKABLE = 1 << SIDES };

static void prepare_crossings(struct grid *grid, struct constraint_sets *sets, const bool *via,
                              enum side side)
{
    const struct scenario *scenario = grid->scenario;
    const faceset ends = faceset_or(grid->sets, sets->of.pieces, sets->to.pieces);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        if (via[scenario->faces[f].edges[side]])
            faceset_draft(grid->sets, f);
    sets->crossings.labelled[side] = faceset_finish(grid->sets);
    for (uint32_t f = 1; f < scenario->face_count; f++)
        if (own_look_goes_on(scenario, &scenario->faces[f], side))
            faceset_draft(grid->sets, f);
    sets->crossings.own_look[side] = faceset_finish(grid->sets);
    for (uint32_t f = 0; f < scenario->face_count; f++)
        if (via[scenario->faces[f].edges[side]] ||
            faceset_has(grid->sets, sets->crossings.own_look[side], f) ||
            (scenario->faces[f].inner[side] != BLANK && faceset_has(grid->sets, ends, f)))
            faceset_draft(grid->sets, f);
    sets->crossings.possible[side] = faceset_finish(grid->sets);
}

/* `stack` has room for the orientation's faces, and `seen` is false for each of them. */
static bool is_in_one_part(const struct scenario *scenario, const struct orientation *shape,
                           uint32_t *stack, bool *seen)
{
    uint32_t found = 1;
    stack[0] = shape->first_face;
    seen[shape->first_face] = true;
    for (uint32_t i = 0; i < found; i++)
        EACH_SIDE (side, &scenario->map) {
            const uint32_t next = scenario->faces[stack[i]].inner[side];
            if (next != BLANK && !seen[next]) {
                seen[next] = true;
                stack[found++] = next;
            }
        }
    return found == shape->face_count;
}

static bool find_broken_end(struct grid *grid, struct constraint_sets *sets)
{
    const struct scenario *scenario = grid->scenario;
    uint32_t *stack = grid_scratch(grid, scenario->face_count, sizeof *stack);
    bool *seen = grid_scratch(grid, scenario->face_count, sizeof *seen);
    if (stack && seen) {
        EACH_FACE (f, grid->sets, sets->of.anchors)
            sets->has_broken_end |= !is_in_one_part(
                scenario, &scenario->orientations[scenario->faces[f].orientation], stack, seen);
    }
    free(stack);
    free(seen);
    return !grid->no_memory;
}

bool prepare_walk(struct deduction *deduction, struct constraint_sets *sets)
{
    struct grid *grid = &deduction->grid;
    const struct walk *walk = sets->walk;
    sets->through = selection_new(grid, &walk->through);
    EACH_SIDE (side, grid->map)
        if (walk->via)
            prepare_crossings(grid, sets, walk->via, side);
    if (!deduction->ways) {
        deduction->ways = ARENA_NEW(&grid->arena, uint8_t, grid->cells);
        deduction->distances = ARENA_NEW(&grid->arena, uint32_t, grid->cells);
        deduction->frontier = ARENA_NEW(&grid->arena, uint32_t, grid->cells);
    }
    return !grid->arena.failed && find_broken_end(grid, sets);
}

static bool can_cross(struct grid *grid, const struct crossings *crossings, bool certain,
                      uint32_t cell, enum side side, uint32_t other)
{
    struct facesets *sets = grid->sets;
    const enum side back = grid->map->lattice->opposites[side];
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const faceset near = grid_at(grid, cell, layer), far = grid_at(grid, other, layer);
        if (certain ? faceset_within(sets, near, crossings->own_look[side]) ||
                          (faceset_within(sets, near, crossings->labelled[side]) &&
                           faceset_within(sets, far, crossings->labelled[back]))
                    : faceset_meets(sets, near, crossings->possible[side]) &&
                          faceset_meets(sets, far, crossings->possible[back]))
            return true;
    }
    return false;
}

bool map_ways(struct deduction *deduction, const struct constraint_sets *sets, bool certain)
{
    struct grid *grid = &deduction->grid;
    const faceset ends = faceset_or(grid->sets, sets->of.chosen, sets->to.chosen);
    const bool has_via = sets->walk->via != NULL;
    memset(deduction->ways, 0, grid->cells);
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        if (!grid_work(grid, 2 * (uint64_t)grid->layers))
            return false;
        if (map_is_hole(grid->map, cell))
            continue;
        if (certain ? cell_must_match(grid, &sets->through, cell, grid->layers) ||
                          cell_must_show(grid, ends, cell)
                    : cell_may_match(grid, &sets->through, cell, grid->layers) ||
                          cell_may_show(grid, ends, cell))
            deduction->ways[cell] |= WALKABLE;
        EACH_SIDE (side, grid->map) {
            const uint32_t other = side_leads_on(grid->map->lattice, side)
                                       ? map_step(grid->map, cell, side, 1)
                                       : NO_CELL;
            if (other != NO_CELL &&
                (!has_via || can_cross(grid, &sets->crossings, certain, cell, side, other))) {
                deduction->ways[cell] |= (uint8_t)(1 << side);
                deduction->ways[other] |= (uint8_t)(1 << grid->map->lattice->opposites[side]);
            }
        }
    }
    return true;
}

bool is_walkable(const struct deduction *deduction, uint32_t cell)
{
    return deduction->ways[cell] & WALKABLE;
}

struct flood flood_new(struct deduction *deduction)
{
    memset(deduction->distances, 0xFF, deduction->grid.cells * sizeof *deduction->distances);
    return (struct flood){.deduction = deduction};
}

static void reach_cell(struct flood *flood, uint32_t cell, uint32_t mark)
{
    if (flood->deduction->distances[cell] != UNREACHED)
        return;
    flood->deduction->distances[cell] = mark;
    flood->deduction->frontier[flood->reached++] = cell;
}

void flood_start_at(struct flood *flood, uint32_t cell)
{
    reach_cell(flood, cell, 0);
}

/* With `step` 0 it spreads a component's number, and only to walkable cells. */
static bool spread(struct flood *flood, uint32_t step)
{
    struct deduction *deduction = flood->deduction;
    while (flood->next < flood->reached) {
        const uint32_t cell = deduction->frontier[flood->next++];
        const uint32_t mark = deduction->distances[cell];
        if (mark > 0 && !is_walkable(deduction, cell))
            continue;
        EACH_SIDE (side, deduction->grid.map) {
            if (!(deduction->ways[cell] >> side & 1))
                continue;
            const uint32_t other = map_step(deduction->grid.map, cell, side, 1);
            if (step || is_walkable(deduction, other))
                reach_cell(flood, other, mark + step);
        }
        if (!grid_work(&deduction->grid, 2))
            return false;
    }
    return true;
}

bool flood_spread(struct flood *flood)
{
    return spread(flood, 1);
}

bool find_components(struct deduction *deduction, uint32_t *count)
{
    struct flood flood = flood_new(deduction);
    const uint32_t cells = deduction->grid.cells;
    *count = 0;
    for (uint32_t cell = 0; cell < cells; cell++)
        if (is_walkable(deduction, cell) && deduction->distances[cell] == UNREACHED) {
            reach_cell(&flood, cell, (*count)++);
            if (!spread(&flood, 0))
                return false;
        }
    memset(deduction->frontier, 0, *count * sizeof *deduction->frontier);
    for (uint32_t cell = 0; cell < cells; cell++)
        if (deduction->distances[cell] != UNREACHED)
            deduction->frontier[deduction->distances[cell]]++;
    return true;
}

/* The live faces of a layer that are chosen themselves, or can only lie on something that is. */
static faceset chosen_faces(struct deduction *deduction, const struct selection *through,
                            uint32_t layer)
{
    struct facesets *sets = deduction->grid.sets;
    faceset chosen = through->chosen;
    for (size_t i = 0; i < deduction->footings.count; i++) {
        const struct footing *footing = &deduction->footings.at[i];
        const faceset under = faceset_and(sets, footing->under.chosen, deduction->all_live);
        if (footing->layer == layer && faceset_within(sets, under, through->chosen))
            chosen = faceset_or(sets, chosen, footing->faces);
    }
    return chosen;
}

bool faces_imply_match(struct deduction *deduction, faceset faces, const struct selection *through)
{
    struct facesets *sets = deduction->grid.sets;
    const faceset barred = faceset_and(sets, through->barred, deduction->all_live);
    for (uint32_t layer = 0; layer < deduction->grid.layers; layer++) {
        const faceset own = faceset_and(sets, faces, deduction->live[layer]);
        if (own != NO_FACES &&
            (faceset_meets(sets, own, barred) ||
             !faceset_within(sets, barred, deduction->live[layer]) ||
             !faceset_within(sets, own, chosen_faces(deduction, through, layer))))
            return false;
    }
    return true;
}

bool connect_joins(struct deduction *deduction, const struct constraint_sets *sets,
                   const struct tally *tally)
{
    const struct selector *join = &sets->constraint->connected.join;
    if (join->parts)
        return tally_within(deduction, tally, join);
    if (tally->sum->is_share && tally->of.chosen == sets->through.chosen &&
        tally->of.barred == sets->through.barred)
        return true;
    return faces_imply_match(deduction, tally->of.chosen, &sets->through);
}

bool is_joined(struct grid *grid, const struct constraint_sets *sets, uint32_t cell)
{
    return sets->constraint->connected.join.parts
               ? cell_must_show(grid, sets->of.chosen, cell)
               : cell_must_match(grid, &sets->through, cell, grid->layers);
}
