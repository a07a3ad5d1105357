#include "prove/grid/flood.h"

#include <stdlib.h>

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

bool has_broken_piece(struct grid *grid, const struct selection *things)
{
    uint32_t *queue = grid_scratch(grid, grid->scenario->face_count, sizeof *queue);
    bool *seen = grid_scratch(grid, grid->scenario->face_count, sizeof *seen);
    uint32_t found = 0;
    if (queue && seen)
        EACH_FACE (f, grid->sets, things->anchors) {
            seen[f] = true;
            queue[found++] = f;
        }
    for (uint32_t i = 0; i < found; i++)
        EACH_SIDE (side, grid->map) {
            const uint32_t next = grid->scenario->faces[queue[i]].inner[side];
            if (next != BLANK && !seen[next]) {
                seen[next] = true;
                queue[found++] = next;
            }
        }
    free(queue);
    free(seen);
    return found < faceset_size(grid->sets, things->pieces);
}

void prepare_walk(struct grid *grid, struct constraint_sets *sets)
{
    const struct walk *walk = sets->walk;
    sets->through = selection_new(grid, &walk->through);
    sets->trodden = faceset_or(grid->sets, sets->of.chosen, sets->to.chosen);
    EACH_SIDE (side, grid->map)
        if (walk->via)
            prepare_crossings(grid, sets, walk->via, side);
    sets->has_broken_end = has_broken_piece(grid, &sets->of);
    if (!grid->exits) {
        grid->exits = ARENA_NEW(&grid->arena, uint8_t, grid->cells);
        grid->is_walkable = ARENA_NEW(&grid->arena, bool, grid->cells);
    }
    bfs_prepare(&grid->bfs, grid->scenario, &grid->arena);
    grid_has_memory(grid, !grid->arena.failed);
}

bool can_cross(struct grid *grid, const struct crossings *crossings, bool certain, uint32_t cell,
               enum side side, uint32_t other)
{
    struct facesets *sets = grid->sets;
    const enum side back = map_opposite(grid->map, side);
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

bool via_within(const struct scenario *scenario, const bool *inner, const bool *outer)
{
    for (uint32_t label = 0; inner && outer && label < scenario->label_count; label++)
        if (inner[label] && !outer[label])
            return false;
    return inner || !outer;
}

void map_ways(struct grid *grid, const struct constraint_sets *sets, bool certain)
{
    const faceset ends = sets->trodden;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, grid->layers); cell++)
        grid->is_walkable[cell] =
            area_has(sets->within, cell) &&
            (certain
                 ? cell_must_match(grid, &sets->through, cell) || cell_must_show(grid, ends, cell)
                 : cell_may_match(grid, &sets->through, cell, grid->layers) ||
                       cell_may_show(grid, ends, cell));
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, grid->layers); cell++) {
        uint32_t exits = 0;
        EACH_SIDE (side, grid->map) {
            const uint32_t other =
                grid->is_walkable[cell] ? map_step(grid->map, cell, side, 1) : NO_CELL;
            if (other != NO_CELL && (certain || grid->is_walkable[other]) &&
                (!sets->walk->via || can_cross(grid, &sets->crossings, certain, cell, side, other)))
                exits |= 1U << side;
        }
        grid->exits[cell] = (uint8_t)exits;
    }
}

void flood_spread(struct grid *grid)
{
    while (grid_goes_on(grid) && bfs_next(&grid->bfs, grid->exits) != NO_CELL)
        grid_work(grid, 2);
}

uint32_t find_components(struct grid *grid)
{
    struct bfs *bfs = &grid->bfs;
    uint32_t count = 0;
    bfs_clear(bfs);
    for (uint32_t cell = 0; cell < grid->cells && grid_goes_on(grid); cell++) {
        const uint32_t first = bfs->count;
        if (!grid->is_walkable[cell] || bfs->distances[cell] != UNREACHED)
            continue;
        bfs_start_at(bfs, cell);
        flood_spread(grid);
        for (uint32_t i = first; i < bfs->count; i++)
            bfs->distances[bfs->queue[i]] = count;
        count++;
    }
    return count;
}

/* The live faces of a layer that are chosen themselves, or can only lie on something that is. */
static faceset chosen_faces(struct grid *grid, const struct selection *through, uint32_t layer)
{
    struct facesets *sets = grid->sets;
    faceset chosen = through->chosen;
    for (size_t i = 0; i < grid->footings.count; i++) {
        const struct footing *footing = &grid->footings.at[i];
        const faceset under = faceset_and(sets, footing->under.chosen, grid->all_live);
        if (footing->layer == layer && faceset_within(sets, under, through->chosen))
            chosen = faceset_or(sets, chosen, footing->faces);
    }
    return chosen;
}

bool faces_imply_match(struct grid *grid, faceset faces, const struct selection *through)
{
    struct facesets *sets = grid->sets;
    const faceset barred = faceset_and(sets, through->barred, grid->all_live);
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const faceset own = faceset_and(sets, faces, grid->live[layer]);
        if (own != NO_FACES &&
            (faceset_meets(sets, own, barred) || !faceset_within(sets, barred, grid->live[layer]) ||
             !faceset_within(sets, own, chosen_faces(grid, through, layer))))
            return false;
    }
    return true;
}

bool connect_joins(struct grid *grid, const struct constraint_sets *sets, const struct tally *tally)
{
    const struct selector *join = &sets->constraint->connected.join;
    if (join->parts)
        return tally_within(grid, tally, join);
    if (tally->sum->is_share && tally->of.chosen == sets->through.chosen &&
        tally->of.barred == sets->through.barred)
        return true;
    return faces_imply_match(grid, tally->of.chosen, &sets->through);
}

bool is_joined(struct grid *grid, const struct constraint_sets *sets, uint32_t cell)
{
    return sets->constraint->connected.join.parts ? cell_must_show(grid, sets->of.chosen, cell)
                                                  : cell_must_match(grid, &sets->through, cell);
}
