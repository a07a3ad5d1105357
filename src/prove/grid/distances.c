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
static void clear_round_box(struct grid *grid, struct vicinity vicinity, struct box box,
                            faceset faces)
{
    const struct map *map = grid->map;
    for (uint32_t cell = 0; box.width > 0 && cell < grid->cells && grid_work(grid, 1); cell++) {
        const int32_t dx = farthest(map_x(map, cell), box.x, box.width, map->width, map->wrap_x);
        const int32_t dy = farthest(map_y(map, cell), box.y, box.height, map->height, map->wrap_y);
        if (vicinity_has(vicinity, dx, dy))
            cell_remove(grid, faces, cell, GLOBAL);
    }
}

/* The same on any lattice, for all the places of what a tally demands. */
static void clear_round_places(struct grid *grid, struct vicinity vicinity,
                               const struct tally *tally, faceset faces)
{
    uint32_t *places = grid_scratch(grid, grid->cells, sizeof *places), count = 0;
    EACH_CELL (cell, tally->in, grid->map)
        if (places && grid_work(grid, 1) && is_candidate(grid, tally, cell))
            places[count++] = cell;
    /* A place that is too far from one cell is likely to be so from the next. */
    for (uint32_t cell = 0, far = 0; count && cell < grid->cells && grid_goes_on(grid); cell++) {
        uint32_t near = 0;
        while (near < count &&
               cell_is_near(grid->map, vicinity, cell, places[(far + near) % count]))
            near++;
        far = (far + near) % count;
        if (grid_work(grid, 2 + 2 * (uint64_t)near) && near == count)
            cell_remove(grid, faces, cell, GLOBAL);
    }
    free(places);
}

static void keep_from_demands(struct grid *grid, struct constraint_sets *sets,
                              const struct selector *here, const struct selector *there,
                              faceset there_faces)
{
    EACH_TALLY (tally, grid) {
        const uint64_t before = grid->changes;
        if (!demands_another(grid, tally, here, there))
            continue;
        if (map_is_of_squares(grid->map))
            clear_round_box(grid, sets->vicinity, candidate_box(grid, tally), there_faces);
        else
            clear_round_places(grid, sets->vicinity, tally, there_faces);
        if (grid->changes != before && grid_goes_on(grid))
            sets->note = grid_text(
                grid, "Wherever %s stands, [%s] keeps %s %d or more away from it.", tally->noun,
                sets->section, there->text, sets->vicinity.distance + !sets->vicinity.is_strict);
    }
}

void sweep_apart(struct grid *grid, struct constraint_sets *sets)
{
    const struct vicinity_sum *sum = &sets->constraint->vicinity;
    if (sets->keeps_apart) {
        keep_from_demands(grid, sets, &sum->of, &sum->to, sets->to.chosen);
        keep_from_demands(grid, sets, &sum->to, &sum->of, sets->of.chosen);
    }
}

/* By the constraint being applied. */
static const struct reach *reach_of(struct grid *grid, const struct placement *thing)
{
    struct reach *reach = &grid->applied->reaches[thing->orientation];
    if (!reach->runs)
        *reach = reach_new(grid, grid->applied->vicinity, thing->orientation);
    return reach;
}

/* The most things of `to`, other than itself, that cell `i` of a thing holds on the same layer. */
static uint32_t others_on_own_cell(struct grid *grid, const struct constraint_sets *sets,
                                   const struct placement *thing, uint32_t i, faceset faces)
{
    if (thing->orientation != BLANK)
        return faceset_has(grid->sets, sets->to.tiles,
                           grid->scenario->orientations[thing->orientation].first_face + i);
    return faceset_meets(grid->sets, faceset_and(grid->sets, faces, sets->of.tiles),
                         sets->to.pieces);
}

static bool may_have_enough(struct grid *grid, void *sums, const struct placement *thing)
{
    const struct constraint_sets *sets = grid->applied;
    const uint32_t cells = placement_size(grid->scenario, thing);
    int64_t needed = MIN(sets->constraint->vicinity.is.low, INT32_MAX);
    for (uint32_t i = 0; !sets->constraint->vicinity.sides && i < cells; i++) {
        const faceset faces = grid_at(grid, placement_cell(grid->scenario, thing, i), thing->layer);
        needed += weight_at_most(grid->sets, faces, sets->to.covering);
        needed -= others_on_own_cell(grid, sets, thing, i, faces);
    }
    return reach_total(grid, reach_of(grid, thing), sums, placement_corner(thing), needed) >=
           needed;
}

static bool may_have_few(struct grid *grid, void *sums, const struct placement *thing)
{
    const struct constraint_sets *sets = grid->applied;
    int64_t excess = MIN(sets->constraint->vicinity.is.high, INT32_MAX) + 1;
    for (uint32_t i = 0; i < placement_size(grid->scenario, thing); i++) {
        const faceset faces = grid_at(grid, placement_cell(grid->scenario, thing, i), thing->layer);
        excess += weight_at_least(grid->sets, faces, sets->to.anchored);
    }
    const struct reach *reach = reach_of(grid, thing);
    return reach->may_lap ||
           reach_total(grid, reach, sums, placement_corner(thing), excess) < excess;
}

/* Takes away the things that have too many others near them for certain, or else too few. */
static void sift_by_number(struct grid *grid, struct constraint_sets *sets, bool too_many)
{
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    uint32_t *sums =
        sums_of_things(grid, too_many ? sets->to.anchored : sets->to.covering, too_many);
    const uint64_t before = grid->changes;
    sift_things(grid, &sets->of, too_many ? may_have_few : may_have_enough, sums, near->radius);
    free(sums);
    if (grid->changes != before)
        sets->note = grid_text(grid, "[%s] rules out %s wherever too %s of %s would be %s.",
                               sets->section, near->of.text, too_many ? "many" : "few",
                               near->to.text, vicinity_text(grid, sets->vicinity));
}

/* The tiles of a slot as one thing, or the piece that its one face is of. False if neither. */
static bool thing_on_slot(struct grid *grid, const struct selection *of, uint32_t slot,
                          struct placement *thing)
{
    const faceset faces = grid->at[slot];
    const bool is_piece =
        faceset_size(grid->sets, faces) == 1 && faceset_within(grid->sets, faces, of->pieces);
    const uint32_t face = is_piece ? faceset_next(grid->sets, faces, 0) : BLANK;
    *thing = placement_showing(grid->scenario, face, slot % grid->cells, slot / grid->cells);
    return is_piece || faceset_within(grid->sets, faces, of->tiles);
}

/* Whether a cell in the reach of a thing may show any of `to`. */
static bool may_have_any(struct grid *grid, const struct placement *thing)
{
    const struct reach *reach = reach_of(grid, thing);
    for (uint32_t r = 0; r < reach->run_count; r++)
        for (int32_t i = 0; i < reach->runs[r].length; i++) {
            const uint32_t cell = run_cell(grid->map, placement_corner(thing), &reach->runs[r], i);
            grid->sets->work++;
            if (cell != NO_CELL && cell_may_show(grid, grid->applied->to.chosen, cell))
                return true;
        }
    return false;
}

void check_company(struct grid *grid, uint32_t slot)
{
    EACH_SETS (sets, grid) {
        const struct constraint *constraint = sets->constraint;
        struct placement thing;
        grid->applied = sets;
        if (constraint->primitive == SUM_VICINITY && constraint->vicinity.is.low > 0 &&
            thing_on_slot(grid, &sets->of, slot, &thing) && !may_have_any(grid, &thing))
            grid_refute(grid, "No %s can then be %s, as [%s] asks.", constraint->vicinity.to.text,
                        vicinity_text(grid, sets->vicinity), sets->section);
    }
}

void sweep_vicinity(struct grid *grid, struct constraint_sets *sets)
{
    if (sets->constraint->vicinity.is.low > 0)
        sift_by_number(grid, sets, false);
    if (sets->constraint->vicinity.is.high != RANGE_OPEN)
        sift_by_number(grid, sets, true);
    sweep_apart(grid, sets);
}
