/*
 * Distances. Steps that may be open give a lower bound on a walk, and so refute an upper length.
 * Steps that must be open give an upper bound, and so refute `none` and a lower length.
 */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/flood.h"

struct walking {
    struct deduction *deduction;
    const struct constraint_sets *sets;
    bool certain;         /* which steps `ways` holds */
    struct range allowed; /* for a thing's distance, with UNREACHED as a number */
    uint32_t closest;     /* to being allowed, of the distances that were not */
    bool may_be_source;   /* a thing at distance 0 may be where the flood began */
    uint32_t floods;
    bool is_cut_short;
};

static uint32_t shape_size(const struct grid *grid, const struct site *thing)
{
    return grid->scenario->orientations[thing->orientation].face_count;
}

static bool allows(struct walking *walking, uint32_t distance)
{
    if (range_has(walking->allowed, distance))
        return true;
    walking->closest =
        walking->certain ? MAX(walking->closest, distance) : MIN(walking->closest, distance);
    return false;
}

static bool is_at_allowed_distance(struct grid *grid, void *data, const struct site *thing)
{
    struct walking *walking = data;
    uint32_t distance = UNREACHED;
    for (uint32_t i = 0; i < shape_size(grid, thing); i++)
        distance = MIN(distance, walking->deduction->distances[shape_cell(grid, thing, i)]);
    return (distance == 0 && walking->may_be_source) || allows(walking, distance);
}

static bool is_placed(struct grid *grid, const struct constraint_sets *sets,
                      const struct site *thing)
{
    const faceset faces = grid_at(grid, shape_cell(grid, thing, 0), thing->layer);
    return thing->orientation == BLANK ? faceset_within(grid->sets, faces, sets->of.tiles)
                                       : faceset_size(grid->sets, faces) == 1;
}

/* Whether a cell may, or must, hold a thing of `to` other than the one where the flood began. */
static bool holds_other(struct grid *grid, const struct walking *walking, const struct site *thing,
                        uint32_t cell)
{
    const struct selection *to = &walking->sets->to;
    const faceset beside_itself = thing->orientation == BLANK ? to->pieces : to->tiles;
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const bool is_own = layer == thing->layer && walking->deduction->distances[cell] == 0;
        const faceset faces = grid_at(grid, cell, layer),
                      others = is_own ? beside_itself : to->chosen;
        if (walking->certain ? faceset_within(grid->sets, faces, others)
                             : faceset_meets(grid->sets, faces, others))
            return true;
    }
    return false;
}

static bool has_other_at_allowed_distance(struct grid *grid, void *data, const struct site *thing)
{
    struct walking *walking = data;
    if (walking->floods == OWN_FLOODS || !is_placed(grid, walking->sets, thing))
        return true;
    walking->floods++;
    struct flood flood = flood_new(walking->deduction);
    for (uint32_t i = 0; i < shape_size(grid, thing); i++)
        flood_start_at(&flood, shape_cell(grid, thing, i));
    walking->is_cut_short |= !flood_spread(&flood);
    if (walking->is_cut_short)
        return true;
    for (uint32_t i = 0; i < flood.reached; i++) {
        const uint32_t cell = walking->deduction->frontier[i];
        if (holds_other(grid, walking, thing, cell))
            return allows(walking, walking->deduction->distances[cell]);
    }
    return allows(walking, UNREACHED);
}

static void note_distance(struct grid *grid, const struct walking *walking, uint32_t slack)
{
    const struct distance *path = &grid->constraint->distance;
    const char *walk = grid_text(grid, "walk through %s from %s to %s", path->walk.through.text,
                                 path->from.text, path->to.text);
    if (walking->certain && path->none)
        grid_note(grid, "[%s] forbids a %s, and nothing can block one.",
                  grid->constraint->rule->section, walk);
    else if (walking->certain)
        grid_note(
            grid,
            "[%s] asks for %" PRId64 " steps, and nothing can block a %s of %" PRIu32 " or fewer.",
            grid->constraint->rule->section, path->length.low, walk, walking->closest + slack);
    else if (walking->closest == UNREACHED)
        grid_note(grid, "[%s] needs a %s, and the way is cut off.", grid->constraint->rule->section,
                  walk);
    else
        grid_note(grid, "[%s] allows %" PRId64 " steps, and a %s takes %" PRIu32 " or more.",
                  grid->constraint->rule->section, path->length.high, walk, walking->closest);
}

/* `slack` is how much longer than a thing's distance in the flood its walk may be. */
static bool sift_by_distance(struct walking *walking, const struct selection *things,
                             thing_test *test, uint32_t slack)
{
    struct grid *grid = &walking->deduction->grid;
    const struct distance *path = &grid->constraint->distance;
    const uint64_t before = grid->changes;
    if (walking->certain)
        walking->allowed = (struct range){
            path->none ? UNREACHED : MIN(path->length.low - slack, UNREACHED), UNREACHED};
    else
        walking->allowed = (struct range){0, MIN(path->length.high, UNREACHED - 1)};
    walking->closest = walking->certain ? 0 : UNREACHED;
    walking->floods = 0;
    const bool going = sift_things(grid, things, test, walking, -1);
    if (grid->changes != before || grid->is_refuted)
        note_distance(grid, walking, slack);
    return going && !walking->is_cut_short;
}

/* Floods from the cells that may, or must, hold one end, and sifts the things of the other. */
static bool sift_from_cells(struct walking *walking, const struct selection *sources,
                            const struct selection *things)
{
    struct grid *grid = &walking->deduction->grid;
    struct flood flood = flood_new(walking->deduction);
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (walking->certain ? cell_must_show(grid, sources->chosen, cell)
                             : cell_may_show(grid, sources->chosen, cell))
            flood_start_at(&flood, cell);
    walking->may_be_source = faceset_meets(grid->sets, sources->chosen, things->chosen);
    return grid_work(grid, grid->cells) && flood_spread(&flood) &&
           sift_by_distance(walking, things, is_at_allowed_distance, 0);
}

static uint32_t central_candidate(struct deduction *deduction, const struct tally *tally)
{
    struct grid *grid = &deduction->grid;
    const struct box box = candidate_box(grid, tally);
    uint32_t best = NO_CELL;
    int32_t best_distance = INT32_MAX;
    for (uint32_t cell = 0; cell < grid->cells; cell++) {
        const int32_t distance = abs(map_x(grid->map, cell) - box.x - box.width / 2) +
                                 abs(map_y(grid->map, cell) - box.y - box.height / 2);
        if (distance < best_distance && is_walkable(deduction, cell) &&
            is_candidate(grid, tally, cell)) {
            best = cell;
            best_distance = distance;
        }
    }
    return best;
}

/* A thing that must exist is no further away than by a walk over the middle of its places. */
static bool sift_from_demand(struct walking *walking, const struct tally *tally,
                             const struct selection *things)
{
    struct deduction *deduction = walking->deduction;
    const uint32_t centre = central_candidate(deduction, tally);
    if (centre == NO_CELL)
        return true;
    struct flood flood = flood_new(deduction);
    flood_start_at(&flood, centre);
    if (!flood_spread(&flood))
        return false;
    uint32_t radius = 0;
    for (uint32_t cell = 0; cell < deduction->grid.cells; cell++)
        if (is_candidate(&deduction->grid, tally, cell))
            radius = MAX(radius, deduction->distances[cell]);
    walking->may_be_source = false;
    return radius == UNREACHED || sift_by_distance(walking, things, is_at_allowed_distance, radius);
}

static bool sift_from_demands(struct walking *walking, const struct selector *here,
                              const struct selector *there, const struct selection *things)
{
    struct deduction *deduction = walking->deduction;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (demands_another(deduction, tally, here, there) &&
            !sift_from_demand(walking, tally, things))
            return false;
    }
    return true;
}

static bool has_room_to_walk(struct grid *grid, void *data, const struct site *thing)
{
    const struct deduction *deduction = data;
    for (uint32_t i = 0; i < shape_size(grid, thing); i++) {
        const uint32_t component = deduction->distances[shape_cell(grid, thing, i)];
        if (component != UNREACHED &&
            deduction->frontier[component] > grid->constraint->distance.length.low)
            return true;
    }
    return false;
}

static bool sift_by_room(struct deduction *deduction, const struct constraint_sets *sets)
{
    struct grid *grid = &deduction->grid;
    const uint64_t before = grid->changes;
    uint32_t count;
    const bool going = find_components(deduction, &count) &&
                       sift_things(grid, &sets->of, has_room_to_walk, deduction, -1);
    if (grid->changes != before || grid->is_refuted)
        grid_note(grid,
                  "[%s] asks for %" PRId64 " steps, and %s has fewer cells than that to walk on.",
                  sets->section, sets->constraint->distance.length.low,
                  sets->constraint->distance.from.text);
    return going;
}

static bool sift_placed(struct walking *walking)
{
    const struct constraint_sets *sets = walking->sets;
    return !faceset_meets(walking->deduction->grid.sets, sets->of.chosen, sets->to.chosen) ||
           sift_by_distance(walking, &sets->of, has_other_at_allowed_distance, 0);
}

bool sweep_distance(struct deduction *deduction, struct constraint_sets *sets)
{
    const struct distance *path = &sets->constraint->distance;
    struct walking walking = {.deduction = deduction, .sets = sets};
    if (!path->none &&
        !(map_ways(deduction, sets, false) && sift_from_cells(&walking, &sets->to, &sets->of) &&
          sift_placed(&walking) && (path->length.low < 2 || sift_by_room(deduction, sets))))
        return false;
    walking.certain = true;
    return (!path->none && path->length.low == 0) ||
           (map_ways(deduction, sets, true) && sift_from_cells(&walking, &sets->to, &sets->of) &&
            sift_from_cells(&walking, &sets->of, &sets->to) && sift_placed(&walking) &&
            sift_from_demands(&walking, &path->to, &path->from, &sets->of) &&
            sift_from_demands(&walking, &path->from, &path->to, &sets->to));
}
