/* What follows for the cells round a slot that has changed. */
#include "prove/grid/deduction.h"

bool add_local(struct deduction *deduction, struct constraint_sets *sets)
{
    return LIST_PUSH(deduction->locals, sets) || grid_no_memory(&deduction->grid);
}

bool prepare_vicinity(struct deduction *deduction, struct constraint_sets *sets)
{
    struct grid *grid = &deduction->grid;
    const struct vicinity_sum *sum = &sets->constraint->vicinity;
    sets->vicinity = vicinity_of(grid->map, sum);
    sets->keeps_apart = sum->is.high == 0 && !sum->sides;
    sets->reaches =
        ARENA_NEW(&grid->arena, struct reach,
                  keeps_distance(sets->constraint) ? 1 : grid->scenario->orientation_count);
    if (!sets->reaches || !sets->keeps_apart)
        return sets->reaches != NULL;
    return reach_new(grid, sets->vicinity, BLANK, &sets->reaches[BLANK]) &&
           add_local(deduction, sets);
}

bool prepare_patterns(struct deduction *deduction, struct constraint_sets *sets)
{
    struct grid *grid = &deduction->grid;
    const struct pattern_sum *sum = &sets->constraint->pattern;
    sets->patterns = ARENA_NEW(&grid->arena, struct selection *, sum->pattern_count);
    for (uint32_t p = 0; sets->patterns && p < sum->pattern_count; p++) {
        const struct pattern *pattern = &sum->patterns[p];
        sets->patterns[p] = ARENA_NEW(&grid->arena, struct selection, pattern->cell_count);
        for (uint32_t i = 0; sets->patterns[p] && i < pattern->cell_count; i++) {
            sets->patterns[p][i] = selection_new(grid, pattern->cells[i].selector);
            if (!grid_work(grid, 1))
                return false;
        }
    }
    return !grid->arena.failed && add_local(deduction, sets);
}

static bool add_footing(struct deduction *deduction, struct footing footing)
{
    for (size_t i = 0; i < deduction->footings.count; i++) {
        struct footing *known = &deduction->footings.at[i];
        if (known->layer == footing.layer && known->under.chosen == footing.under.chosen &&
            known->under.barred == footing.under.barred) {
            known->faces = faceset_or(deduction->grid.sets, known->faces, footing.faces);
            return true;
        }
    }
    return LIST_PUSH(deduction->footings, footing) || grid_no_memory(&deduction->grid);
}

bool prepare_footings(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t p = 1; p < grid->scenario->part_count; p++) {
        const struct part *part = &grid->scenario->parts[p];
        if (!part->on.parts)
            continue;
        struct footing footing = {part_faces(grid, p), part->layer, .text = part->on.text};
        footing.under = selection_new(grid, &part->on);
        if (!grid_work(grid, 1) || !add_footing(deduction, footing))
            return false;
    }
    return true;
}

static bool apply_footing(struct grid *grid, const struct footing *footing, uint32_t cell)
{
    const uint32_t slot = grid_slot(grid, cell, footing->layer);
    if (!faceset_meets(grid->sets, grid->at[slot], footing->faces))
        return true;
    if (!cell_may_match(grid, &footing->under, cell, footing->layer))
        return grid_remove(grid, slot, footing->faces, AROUND(cell, 0));
    return !faceset_within(grid->sets, grid->at[slot], footing->faces) ||
           require_match(grid, &footing->under, cell, footing->layer, AROUND(cell, 0));
}

/* The faces at `other` that would belong to the same placement as one of `faces` at `cell`. */
static faceset same_placements(struct grid *grid, faceset faces, uint32_t cell, uint32_t other)
{
    const struct scenario *scenario = grid->scenario;
    EACH_FACE (f, grid->sets, faces) {
        const struct face *face = &scenario->faces[f];
        const struct orientation *shape = &scenario->orientations[face->orientation];
        for (uint32_t g = shape->first_face; g < shape->first_face + shape->face_count; g++)
            if (map_offset(grid->map, cell, scenario->faces[g].x - face->x,
                           scenario->faces[g].y - face->y) == other)
                faceset_draft(grid->sets, g);
        grid->sets->work += shape->face_count;
    }
    return faceset_finish(grid->sets);
}

/* Takes `unwanted` from a cell near a slot, but for the piece on that slot if it is of `shared`. */
static bool clear_cell(struct grid *grid, uint32_t slot, uint32_t other, faceset unwanted,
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
        if (!grid_remove(grid, target, faceset_minus(grid->sets, unwanted, spared),
                         AROUND(cell, 0)))
            return false;
    }
    return true;
}

static bool keep_apart(struct grid *grid, const struct reach *reach, uint32_t slot,
                       const struct selection *here, const struct selection *there)
{
    if (!faceset_within(grid->sets, grid->at[slot], here->chosen))
        return true;
    const faceset shared = faceset_and(grid->sets, here->pieces, there->pieces);
    const uint32_t cell = slot % grid->cells;
    const int32_t x = map_x(grid->map, cell), y = map_y(grid->map, cell);
    for (uint32_t r = 0; r < reach->run_count; r++) {
        const struct row_run *run = &reach->runs[r];
        for (int32_t i = 0; i < run->length; i++) {
            const uint32_t other = map_cell(grid->map, x + run->x + i, y + run->y);
            if (other != NO_CELL && !clear_cell(grid, slot, other, there->chosen, shared))
                return false;
        }
        if (!grid_work(grid, (uint64_t)run->length))
            return false;
    }
    return true;
}

/* The pattern, laid with its cell `own` on `cell`: if all cells but one match, that one may not. */
static bool apply_pattern(struct grid *grid, const struct pattern *pattern,
                          const struct selection *selections, uint32_t own, uint32_t cell)
{
    uint32_t open = pattern->cell_count, open_cell = cell;
    int32_t radius = 0;
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const int32_t dx = pattern->cells[i].x - pattern->cells[own].x;
        const int32_t dy = pattern->cells[i].y - pattern->cells[own].y;
        const uint32_t other = map_offset(grid->map, cell, dx, dy);
        radius = MAX(radius, MAX(MAX(dx, -dx), MAX(dy, -dy)));
        grid->sets->work++;
        if (other == NO_CELL || !area_has(&grid->constraint->in, other))
            return true;
        if (cell_must_match(grid, &selections[i], other, grid->layers))
            continue;
        if (open < pattern->cell_count)
            return true;
        open = i;
        open_cell = other;
    }
    return prevent_match(grid, &selections[open < pattern->cell_count ? open : own], open_cell,
                         grid->layers, AROUND(cell, radius));
}

static bool apply_patterns(struct grid *grid, const struct constraint_sets *sets, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells;
    const struct pattern_sum *sum = &sets->constraint->pattern;
    for (uint32_t p = 0; p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count; i++)
            if (!grid_work(grid, 1) ||
                !apply_pattern(grid, &sum->patterns[p], sets->patterns[p], i, cell))
                return false;
    return true;
}

static bool apply_match(struct grid *grid, const struct constraint_sets *sets, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells;
    return !area_has(&sets->constraint->in, cell) ||
           require_match(grid, &sets->of, cell, grid->layers, AROUND(cell, 0));
}

static bool apply_apart(struct grid *grid, const struct constraint_sets *sets, uint32_t slot)
{
    const bool is_mutual = sets->of.tiles == sets->to.tiles && sets->of.pieces == sets->to.pieces;
    return keep_apart(grid, &sets->reaches[BLANK], slot, &sets->of, &sets->to) &&
           (is_mutual || keep_apart(grid, &sets->reaches[BLANK], slot, &sets->to, &sets->of));
}

static bool tell_partners(struct grid *grid, uint32_t slot)
{
    const uint32_t cell = slot % grid->cells, first = slot - cell;
    const int32_t x = map_x(grid->map, cell), y = map_y(grid->map, cell);
    for (enum side side = NORTH; side < SIDES; side++) {
        const uint32_t other = map_cell(grid->map, x + side_dx(side), y + side_dy(side));
        if (other != NO_CELL &&
            !grid_keep(grid, first + other, faceset_partners(grid->sets, grid->at[slot], side),
                       (struct cause){.kind = side_opposite(side)}))
            return false;
    }
    return !grid->map->symmetry ||
           grid_keep(grid, first + map_image(grid->map, cell),
                     faceset_partners(grid->sets, grid->at[slot], TOWARD_IMAGE),
                     (struct cause){.kind = TOWARD_IMAGE});
}

bool propagate(struct deduction *deduction)
{
    static bool (*const APPLY[PRIMITIVES])(struct grid *, const struct constraint_sets *,
                                           uint32_t) = {
        [MASK_MATCH] = apply_match, [SUM_VICINITY] = apply_apart, [SUM_PATTERN] = apply_patterns};
    struct grid *grid = &deduction->grid;
    while (grid->queue_size) {
        const uint32_t slot = grid_dequeue(grid);
        grid->constraint = NULL;
        if (!grid_work(grid, SIDES + deduction->footings.count + deduction->locals.count) ||
            !tell_partners(grid, slot))
            return false;
        for (size_t i = 0; i < deduction->footings.count; i++)
            if (!apply_footing(grid, &deduction->footings.at[i], slot % grid->cells))
                return false;
        for (size_t i = 0; i < deduction->locals.count; i++) {
            grid->constraint = deduction->locals.at[i]->constraint;
            if (!APPLY[grid->constraint->primitive](grid, deduction->locals.at[i], slot))
                return false;
        }
    }
    return true;
}
