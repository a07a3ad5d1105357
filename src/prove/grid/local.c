/* What follows for the cells round a slot that has changed. */
#include <stdlib.h>

#include "prove/grid/deduction.h"

void add_local(struct grid *grid, struct constraint_sets *sets)
{
    grid_has_memory(grid, LIST_PUSH(grid->locals, sets));
}

void prepare_vicinity(struct grid *grid, struct constraint_sets *sets)
{
    const struct vicinity_sum *sum = &sets->constraint->vicinity;
    sets->vicinity = vicinity_of(grid->map, sum);
    sets->keeps_apart = sum->is.high == 0 && !sum->sides;
    sets->reaches =
        ARENA_NEW(&grid->arena, struct reach,
                  keeps_distance(sets->constraint) ? 1 : grid->scenario->orientation_count);
    if (!grid_has_memory(grid, sets->reaches) || !sets->keeps_apart)
        return;
    sets->reaches[BLANK] = reach_new(grid, sets->vicinity, BLANK);
    add_local(grid, sets);
    /* A tile and the piece that it lies in are no distance apart. */
    const faceset clashing =
        faceset_or(grid->sets, faceset_and(grid->sets, sets->of.tiles, sets->to.pieces),
                   faceset_and(grid->sets, sets->of.pieces, sets->to.tiles));
    if (clashing != NO_FACES && vicinity_has(sets->vicinity, 0, 0)) {
        sets->note =
            grid_text(grid, "[%s] cannot hold between a piece and its own tiles.", sets->section);
        grid_banish(grid, clashing);
    }
}

void prepare_patterns(struct grid *grid, struct constraint_sets *sets)
{
    const struct pattern_sum *sum = &sets->constraint->pattern;
    sets->patterns = ARENA_NEW(&grid->arena, struct selection *, sum->pattern_count);
    for (uint32_t p = 0; sets->patterns && p < sum->pattern_count; p++) {
        const struct pattern *pattern = &sum->patterns[p];
        sets->patterns[p] = ARENA_NEW(&grid->arena, struct selection, pattern->cell_count);
        for (uint32_t i = 0; sets->patterns[p] && i < pattern->cell_count && grid_work(grid, 1);
             i++)
            sets->patterns[p][i] = selection_new(grid, pattern->cells[i].selector);
    }
    if (grid_has_memory(grid, !grid->arena.failed))
        add_local(grid, sets);
}

static void add_footing(struct grid *grid, const struct part *part, faceset faces)
{
    const struct footing footing = {faces, part->layer, selection_new(grid, &part->on),
                                    part->on.text};
    EACH_IN (struct footing, known, grid->footings)
        if (known->layer == footing.layer && known->under.chosen == footing.under.chosen &&
            known->under.barred == footing.under.barred) {
            known->faces = faceset_or(grid->sets, known->faces, footing.faces);
            return;
        }
    grid_has_memory(grid, LIST_PUSH(grid->footings, footing));
}

void prepare_footings(struct grid *grid)
{
    for (uint32_t p = 1; p < grid->scenario->part_count; p++)
        if (grid->scenario->parts[p].on.parts && grid_work(grid, 1))
            add_footing(grid, &grid->scenario->parts[p], part_faces(grid, p));
}

static void apply_footing(struct grid *grid, const struct footing *footing, uint32_t cell)
{
    const uint32_t slot = grid_slot(grid, cell, footing->layer);
    if (!faceset_meets(grid->sets, grid->at[slot], footing->faces))
        return;
    if (!cell_may_match(grid, &footing->under, cell, footing->layer))
        grid_remove(grid, slot, footing->faces, AROUND(cell, 0));
    else if (faceset_within(grid->sets, grid->at[slot], footing->faces))
        require_match(grid, &footing->under, cell, footing->layer, AROUND(cell, 0));
}

/* The faces at `other` that would belong to the same placement as one of `faces` at `cell`. */
static faceset same_placements(struct grid *grid, faceset faces, uint32_t cell, uint32_t other)
{
    EACH_FACE (f, grid->sets, faces) {
        const struct placement piece = placement_showing(grid->scenario, f, cell, 0);
        const struct orientation *shape = shape_of(grid, f);
        for (uint32_t i = 0; i < shape->face_count; i++)
            if (placement_cell(grid->scenario, &piece, i) == other)
                faceset_draft(grid->sets, shape->first_face + i);
        grid->sets->work += shape->face_count;
    }
    return faceset_finish(grid->sets);
}

/* Takes `unwanted` from a cell near a slot, but for the piece on that slot if it is of `shared`. */
static void clear_cell(struct grid *grid, uint32_t slot, uint32_t other, faceset unwanted,
                       faceset shared)
{
    const uint32_t cell = slot % grid->cells;
    const faceset own = faceset_and(grid->sets, grid->at[slot], shared);
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const uint32_t target = grid_slot(grid, other, layer);
        if (target == slot || !faceset_meets(grid->sets, grid->at[target], unwanted))
            continue;
        const faceset spared = own == NO_FACES ? NO_FACES
                               : faceset_size(grid->sets, own) > MOST_TRACED_FACES
                                   ? shared
                                   : same_placements(grid, own, cell, other);
        grid_remove(grid, target, faceset_minus(grid->sets, unwanted, spared), AROUND(cell, 0));
    }
}

static void keep_apart(struct grid *grid, const struct reach *reach, uint32_t slot,
                       const struct selection *here, const struct selection *there)
{
    if (!faceset_within(grid->sets, grid->at[slot], here->chosen))
        return;
    const faceset shared = faceset_and(grid->sets, here->pieces, there->pieces);
    const uint32_t cell = slot % grid->cells;
    const struct point at = map_position(grid->map, cell);
    for (uint32_t r = 0; r < reach->run_count && grid_work(grid, (uint64_t)reach->runs[r].length);
         r++)
        for (int32_t i = 0; i < reach->runs[r].length; i++) {
            const uint32_t other = run_cell(grid->map, at, &reach->runs[r], i);
            if (other != NO_CELL)
                clear_cell(grid, slot, other, there->chosen, shared);
        }
}

/* The pattern, laid with its cell `own` on `cell`: if all cells but one match, that one may not. */
static void apply_pattern(struct grid *grid, const struct pattern *pattern,
                          const struct selection *selections, uint32_t own, uint32_t cell)
{
    uint32_t open = pattern->cell_count, open_cell = cell;
    int32_t radius = 0;
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct point way = pattern_offset(&pattern->cells[own], &pattern->cells[i]);
        const uint32_t other = map_shift(grid->map, cell, way);
        radius = MAX(MAX(radius, abs(way.x)), MAX(abs(way.y), abs(way.z)));
        grid->sets->work++;
        if (other == NO_CELL || !area_has(&grid->applied->constraint->in, other))
            return;
        if (cell_must_match(grid, &selections[i], other))
            continue;
        if (open < pattern->cell_count)
            return;
        open = i;
        open_cell = other;
    }
    prevent_match(grid, &selections[open < pattern->cell_count ? open : own], open_cell,
                  AROUND(cell, radius));
}

static void apply_patterns(struct grid *grid, struct constraint_sets *sets, uint32_t slot)
{
    const struct pattern_sum *sum = &sets->constraint->pattern;
    for (uint32_t p = 0; p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count && grid_work(grid, 1); i++)
            apply_pattern(grid, &sum->patterns[p], sets->patterns[p], i, slot % grid->cells);
}

static void apply_match(struct grid *grid, struct constraint_sets *sets, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells;
    if (area_has(&sets->constraint->in, cell))
        require_match(grid, &sets->of, cell, grid->layers, AROUND(cell, 0));
}

static void apply_apart(struct grid *grid, struct constraint_sets *sets, uint32_t slot)
{
    keep_apart(grid, &sets->reaches[BLANK], slot, &sets->of, &sets->to);
    if (sets->of.tiles != sets->to.tiles || sets->of.pieces != sets->to.pieces)
        keep_apart(grid, &sets->reaches[BLANK], slot, &sets->to, &sets->of);
}

static void tell_partners(struct grid *grid, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells, first = slot - cell;
    const struct point at = map_position(grid->map, cell);
    EACH_SIDE (side, grid->map) {
        const uint32_t other =
            map_locate(grid->map, position_shifted(grid->map, at, grid->map->lattice->steps[side]));
        if (other != NO_CELL)
            grid_keep(grid, first + other, faceset_partners(grid->sets, grid->at[slot], side),
                      (struct cause){.kind = map_opposite(grid->map, side)});
    }
    EACH_MOTION (motion, grid->map)
        grid_keep(grid, first + map_image(grid->map, cell, motion),
                  faceset_partners(grid->sets, grid->at[slot], TOWARD_IMAGE + motion),
                  (struct cause){.kind = TOWARD_IMAGE + motions_of(grid->map)->backs[motion]});
}

void propagate(struct grid *grid)
{
    static void (*const APPLY[PRIMITIVES])(struct grid *, struct constraint_sets *,
                                           uint32_t) = {[MASK_MATCH] = apply_match,
                                                        [SUM_VICINITY] = apply_apart,
                                                        [SUM_PATTERN] = apply_patterns,
                                                        [TABLE_WINDOWS] = apply_table};
    while (grid->queue_size && grid_work(grid, grid->map->lattice->side_count +
                                                   grid->footings.count + grid->locals.count)) {
        const uint32_t slot = grid_dequeue(grid);
        grid->applied = NULL;
        tell_partners(grid, slot);
        for (size_t i = 0; i < grid->footings.count; i++)
            apply_footing(grid, &grid->footings.at[i], slot % grid->cells);
        for (size_t i = 0; i < grid->locals.count; i++) {
            grid->applied = grid->locals.at[i];
            APPLY[grid->applied->constraint->primitive](grid, grid->applied, slot);
        }
    }
}
