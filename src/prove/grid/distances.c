/* Sums over vicinities, also round a thing that must exist but has no place yet. */
#include <stdlib.h>

#include "prove/grid/deduction.h"
#include "prove/grid/wording.h"

/* The largest distance along one axis from `at` to a cell of a span. */
static int32_t farthest(int32_t at, int32_t start, int32_t length, int32_t size, bool wraps)
{
    const int32_t straight = MAX(at - start, start + length - 1 - at);
    return wraps ? MIN(straight, size / 2) : straight;
}

/* Takes `faces` from each cell that is close to all of the box. */
static bool clear_round_box(struct grid *grid, struct vicinity vicinity, struct box box,
                            faceset faces)
{
    const struct map *map = grid->map;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        const int32_t dx = farthest(map_x(map, cell), box.x, box.width, map->width, map->wrap_x);
        const int32_t dy = farthest(map_y(map, cell), box.y, box.height, map->height, map->wrap_y);
        if (!grid_work(grid, 1) ||
            (vicinity_has(vicinity, dx, dy) && !cell_remove(grid, faces, cell, GLOBAL)))
            return false;
    }
    return true;
}

static bool keep_from_demands(struct deduction *deduction, struct vicinity vicinity,
                              const struct selector *here, const struct selector *there,
                              faceset there_faces)
{
    struct grid *grid = &deduction->grid;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (!demands_another(deduction, tally, here, there))
            continue;
        const struct box box = candidate_box(grid, tally);
        const uint64_t before = grid->changes;
        if (box.width > 0 && !clear_round_box(grid, vicinity, box, there_faces))
            return false;
        if (grid->changes != before)
            grid_note(grid, "Wherever %s stands, [%s] keeps %s %s.", tally->noun,
                      grid->constraint->rule->section, there->text,
                      grid_text(grid, "%d or more away from it",
                                vicinity.distance + !vicinity.is_strict));
    }
    return true;
}

bool sweep_apart(struct deduction *deduction, struct constraint_sets *sets)
{
    const struct selector *of = &sets->constraint->vicinity.of,
                          *to = &sets->constraint->vicinity.to;
    return !sets->keeps_apart ||
           (keep_from_demands(deduction, sets->vicinity, of, to, sets->to.chosen) &&
            keep_from_demands(deduction, sets->vicinity, to, of, sets->of.chosen));
}

struct nearness {
    struct constraint_sets *sets;
    const uint32_t *sums;
    bool is_cut_short;
};

static const struct reach *reach_of(struct grid *grid, struct nearness *nearness,
                                    const struct site *thing)
{
    struct reach *reach = &nearness->sets->reaches[thing->orientation];
    if (!nearness->is_cut_short && !reach->runs)
        nearness->is_cut_short =
            !reach_new(grid, nearness->sets->vicinity, thing->orientation, reach);
    return nearness->is_cut_short ? NULL : reach;
}

/* The most things of `to`, other than itself, that cell `i` of a thing holds on the same layer. */
static uint32_t company(struct grid *grid, const struct constraint_sets *sets,
                        const struct site *thing, uint32_t i, faceset faces)
{
    if (thing->orientation != BLANK)
        return faceset_has(grid->sets, sets->to.tiles,
                           grid->scenario->orientations[thing->orientation].first_face + i);
    return faceset_meets(grid->sets, faceset_and(grid->sets, faces, sets->of.tiles),
                         sets->to.pieces);
}

static bool may_have_enough(struct grid *grid, void *data, const struct site *thing)
{
    struct nearness *nearness = data;
    const struct constraint_sets *sets = nearness->sets;
    const struct reach *reach = reach_of(grid, nearness, thing);
    const uint32_t cells = grid->scenario->orientations[thing->orientation].face_count;
    int64_t needed = MIN(sets->constraint->vicinity.is.low, INT32_MAX);
    for (uint32_t i = 0; !sets->constraint->vicinity.sides && i < cells; i++) {
        const faceset faces = grid_at(grid, shape_cell(grid, thing, i), thing->layer);
        needed += weight_at_most(grid->sets, faces, sets->to.covering);
        needed -= company(grid, sets, thing, i, faces);
    }
    return !reach || reach_total(grid, reach, nearness->sums, thing->x, thing->y, needed) >= needed;
}

static bool may_have_few(struct grid *grid, void *data, const struct site *thing)
{
    struct nearness *nearness = data;
    const struct reach *reach = reach_of(grid, nearness, thing);
    int64_t excess = MIN(grid->constraint->vicinity.is.high, INT32_MAX) + 1;
    for (uint32_t i = 0; i < grid->scenario->orientations[thing->orientation].face_count; i++)
        excess +=
            weight_at_least(grid->sets, grid_at(grid, shape_cell(grid, thing, i), thing->layer),
                            nearness->sets->to.anchored);
    return !reach || reach_total(grid, reach, nearness->sums, thing->x, thing->y, excess) < excess;
}

/* Takes away the things that have too many others near them for certain, or else too few. */
static bool sift_by_number(struct grid *grid, struct constraint_sets *sets, bool too_many)
{
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    uint32_t *sums =
        sums_of_things(grid, too_many ? sets->to.anchored : sets->to.covering, too_many);
    struct nearness nearness = {sets, sums, false};
    const uint64_t before = grid->changes;
    const bool going =
        sums && sift_things(grid, &sets->of, too_many ? may_have_few : may_have_enough, &nearness,
                            near->radius);
    free(sums);
    if (grid->changes != before || grid->is_refuted)
        grid_note(grid, "[%s] rules out %s wherever too %s of %s would be %s.", sets->section,
                  near->of.text, too_many ? "many" : "few", near->to.text,
                  vicinity_text(grid, sets->vicinity));
    return going && !nearness.is_cut_short;
}

/* The tiles of a slot as one thing, or the piece that its one face is of. False if neither. */
static bool thing_on_slot(struct grid *grid, const struct selection *of, uint32_t slot,
                          struct site *thing)
{
    const faceset faces = grid->at[slot];
    const uint32_t cell = slot % grid->cells;
    *thing =
        (struct site){BLANK, slot / grid->cells, map_x(grid->map, cell), map_y(grid->map, cell)};
    if (faceset_size(grid->sets, faces) != 1 || !faceset_within(grid->sets, faces, of->pieces))
        return faceset_within(grid->sets, faces, of->tiles);
    const struct face *face = &grid->scenario->faces[faceset_next(grid->sets, faces, 0)];
    thing->orientation = face->orientation;
    thing->x -= face->x;
    thing->y -= face->y;
    return true;
}

/* Whether a cell in the reach of a thing may show any of `to`. */
static bool may_have_any(struct grid *grid, const struct constraint_sets *sets,
                         const struct reach *reach, const struct site *thing)
{
    for (const struct row_run *run = reach->runs; run < reach->runs + reach->run_count; run++)
        for (int32_t i = 0; i < run->length; i++) {
            const uint32_t cell = map_cell(grid->map, thing->x + run->x + i, thing->y + run->y);
            grid->sets->work++;
            if (cell != NO_CELL && cell_may_show(grid, sets->to.chosen, cell))
                return true;
        }
    return false;
}

bool check_company(struct deduction *deduction, uint32_t slot)
{
    struct grid *grid = &deduction->grid;
    EACH_SETS (sets, deduction) {
        struct nearness nearness = {sets, NULL, false};
        const struct constraint *constraint = sets->constraint;
        struct site thing;
        if (constraint->primitive != SUM_VICINITY || constraint->vicinity.is.low == 0 ||
            !thing_on_slot(grid, &sets->of, slot, &thing))
            continue;
        grid->constraint = constraint;
        const struct reach *reach = reach_of(grid, &nearness, &thing);
        if (!reach)
            return false;
        if (!may_have_any(grid, sets, reach, &thing))
            return grid_refute(grid, "No %s can then be %s, as [%s] asks.",
                               constraint->vicinity.to.text, vicinity_text(grid, sets->vicinity),
                               sets->section);
    }
    return true;
}

bool sweep_vicinity(struct deduction *deduction, struct constraint_sets *sets)
{
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    return (near->is.low == 0 || sift_by_number(&deduction->grid, sets, false)) &&
           (near->is.high == RANGE_OPEN || sift_by_number(&deduction->grid, sets, true)) &&
           sweep_apart(deduction, sets);
}
