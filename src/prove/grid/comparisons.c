/* Constraints that contradict each other for a part wherever it is put, on a map of any size. */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/flood.h"
#include "prove/grid/wording.h"

/* Each thing of `of` has `needed` others of `to` that near, by the rule being applied. */
struct bond {
    const struct selector *of, *to;
    struct vicinity vicinity;
    int64_t needed;
    const char *second; /* or NULL: the section of a rule that it takes too */
};

static struct bond bond_of(const struct map *map, const struct constraint_sets *sets)
{
    const struct vicinity_sum *sum = &sets->constraint->vicinity;
    const struct distance *path = &sets->constraint->distance;
    if (sets->constraint->primitive == SUM_VICINITY)
        return (struct bond){&sum->of, &sum->to, sets->vicinity, sum->is.low, NULL};
    if (sets->constraint->primitive != GRAPH_DISTANCE || path->none || !map_is_of_squares(map))
        return (struct bond){0};
    const int32_t steps = (int32_t)MIN(path->length.high, map->width + map->height);
    return (struct bond){
        &path->from, &path->to, {map->lattice, METRIC_MANHATTAN, steps, false, 0}, 1, NULL};
}

/* Takes away each part that cannot have the company that a bond asks for. */
static bool require_company(struct deduction *deduction, struct bond bond)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t part = 1; part < grid->scenario->part_count; part++) {
        struct company company;
        if (!deduction->live_parts[part] || !selector_has(bond.of, part))
            continue;
        if (!bound_company(deduction, part, bond.to, bond.vicinity, &company))
            return false;
        if (company.most >= bond.needed)
            continue;
        grid_note(grid, "[%s]%s needs %" PRId64 " of %s %s of each %s, and %s can be there%s.",
                  grid->constraint->rule->section,
                  bond.second ? grid_text(grid, " with [%s]", bond.second) : "", bond.needed,
                  bond.to->text, vicinity_text(grid, bond.vicinity),
                  grid->scenario->parts[part].name,
                  company.most ? grid_text(grid, "only %" PRId64, company.most) : "none",
                  company_text(grid, company));
        if (!grid_banish(grid, part_faces(grid, part)))
            return false;
    }
    return true;
}

static bool parts_within(const struct deduction *deduction, const struct selector *inner,
                         const struct selector *outer)
{
    for (uint32_t part = 1; part < deduction->grid.scenario->part_count; part++)
        if (deduction->live_parts[part] && selector_has(inner, part) && !selector_has(outer, part))
            return false;
    return true;
}

static bool via_within(const struct scenario *scenario, const bool *inner, const bool *outer)
{
    for (uint32_t label = 0; inner && outer && label < scenario->label_count; label++)
        if (inner[label] && !outer[label])
            return false;
    return inner || !outer;
}

/* Whether, in every layout, each walk of the one rule is a walk of the other. */
static bool walks_within(struct deduction *deduction, const struct constraint_sets *inner,
                         const struct constraint_sets *outer)
{
    struct facesets *sets = deduction->grid.sets;
    const faceset outer_ends = faceset_or(sets, outer->of.chosen, outer->to.chosen);
    const faceset ends =
        faceset_minus(sets, faceset_or(sets, inner->of.chosen, inner->to.chosen), outer_ends);
    const faceset chosen = faceset_minus(
        sets,
        faceset_minus(sets, faceset_and(sets, inner->through.chosen, deduction->all_live),
                      inner->through.barred),
        outer_ends);
    const faceset barred = faceset_minus(
        sets, faceset_and(sets, outer->through.barred, deduction->all_live), outer_ends);
    return via_within(deduction->grid.scenario, inner->walk->via, outer->walk->via) &&
           faceset_within(sets, chosen, outer->through.chosen) &&
           faceset_within(sets, barred, inner->through.barred) &&
           faces_imply_match(deduction, ends, &outer->through);
}

/* Takes away the parts of `first` that `second` has or, without that, that `leading` walks on. */
static bool banish_parts(struct deduction *deduction, const struct constraint_sets *leading,
                         const struct selector *first, const struct selector *second)
{
    struct grid *grid = &deduction->grid;
    const struct distance *path = &grid->constraint->distance;
    for (uint32_t part = 1; part < grid->scenario->part_count; part++) {
        if (!deduction->live_parts[part] || !selector_has(first, part))
            continue;
        const faceset faces = part_faces(grid, part);
        if (second ? !selector_has(second, part)
                   : !faces_imply_match(deduction, faces, &leading->through))
            continue;
        grid_note(grid, "The walk between %s and %s that [%s] needs is one that [%s] %s.",
                  path->from.text, path->to.text, leading->section, grid->constraint->rule->section,
                  path->none ? "forbids" : "finds too short");
        if (!grid_banish(grid, faces))
            return false;
    }
    return true;
}

/* Each thing of `from` has one of `to` so close that the rule being applied is broken. */
static bool banish_ends(struct deduction *deduction, const struct constraint_sets *leading,
                        const struct selector *from, const struct selector *to)
{
    const struct distance *bars = &deduction->grid.constraint->distance;
    return (!parts_within(deduction, to, &bars->to) ||
            banish_parts(deduction, leading, &bars->from, from)) &&
           (!parts_within(deduction, to, &bars->from) ||
            banish_parts(deduction, leading, &bars->to, from));
}

/* `leading` needs a walk, and the distance being applied, `sets`, forbids one or wants it longer.
 */
typedef bool comparison(struct deduction *deduction, const struct constraint_sets *sets,
                        const struct constraint_sets *leading);

static bool compare_with_path(struct deduction *deduction, const struct constraint_sets *sets,
                              const struct constraint_sets *leading)
{
    const struct distance *needs = &leading->constraint->distance,
                          *bars = &sets->constraint->distance;
    return needs->none || (!bars->none && bars->length.low <= needs->length.high) ||
           banish_ends(deduction, leading, &needs->from, &needs->to);
}

static bool compare_with_connect(struct deduction *deduction, const struct constraint_sets *sets,
                                 const struct constraint_sets *leading)
{
    const struct distance *bars = &sets->constraint->distance;
    const struct selector *join =
        leading->constraint->connected.join.parts ? &leading->constraint->connected.join : NULL;
    for (size_t t = 0; bars->none && t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (connect_joins(deduction, leading, tally) &&
            ((demands_another(deduction, tally, &bars->to, &bars->from) &&
              !banish_parts(deduction, leading, &bars->from, join)) ||
             (demands_another(deduction, tally, &bars->from, &bars->to) &&
              !banish_parts(deduction, leading, &bars->to, join))))
            return false;
    }
    return true;
}

/* Whether a walk can step off each cell with one of these faces, to any side. */
static bool is_open_all_round(struct deduction *deduction, const struct constraint_sets *sets,
                              faceset faces)
{
    struct facesets *facesets = deduction->grid.sets;
    faceset open = deduction->all_live;
    EACH_SIDE (side, deduction->grid.map)
        open = faceset_and(facesets, open, sets->crossings.labelled[side]);
    if (!sets->walk->via)
        return true;
    for (uint32_t layer = 0; layer < deduction->grid.layers; layer++)
        if (faces_imply_match(
                deduction, faces,
                &(struct selection){.chosen = faceset_and(facesets, open, deduction->live[layer])}))
            return true;
    return false;
}

/* Things that must be side by side are one step apart. */
static bool compare_with_near(struct deduction *deduction, const struct constraint_sets *sets,
                              const struct constraint_sets *leading)
{
    const struct vicinity_sum *near = &leading->constraint->vicinity;
    const struct distance *bars = &sets->constraint->distance;
    const struct vicinity beside = {deduction->grid.map->lattice, METRIC_MANHATTAN, 1, false, 0};
    if (near->is.low == 0 || (!bars->none && bars->length.low < 2) ||
        !vicinity_within(deduction->grid.map, leading->vicinity, beside) ||
        !is_open_all_round(
            deduction, sets,
            faceset_or(deduction->grid.sets, leading->of.chosen, leading->to.chosen)))
        return true;
    return banish_ends(deduction, leading, &near->of, &near->to);
}

static bool compare_path(struct deduction *deduction, const struct constraint_sets *sets)
{
    static comparison *const COMPARISONS[PRIMITIVES] = {[SUM_VICINITY] = compare_with_near,
                                                        [GRAPH_CONNECTED] = compare_with_connect,
                                                        [GRAPH_DISTANCE] = compare_with_path};
    EACH_SETS (other, deduction) {
        comparison *const compare = COMPARISONS[other->constraint->primitive];
        if (!grid_work(&deduction->grid, 1))
            return false;
        if (compare && other != sets && (!other->walk || walks_within(deduction, other, sets)) &&
            !compare(deduction, sets, other))
            return false;
    }
    return true;
}

/* Whether the second bond leads on from each far end of the first, one cell, to a third thing. */
static bool leads_on(const struct deduction *deduction, struct bond first, struct bond second)
{
    const struct scenario *scenario = deduction->grid.scenario;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (!deduction->live_parts[part])
            continue;
        if ((selector_has(first.of, part) && selector_has(second.to, part)) ||
            (selector_has(first.to, part) &&
             (scenario->parts[part].is_piece || !selector_has(second.of, part))))
            return false;
    }
    return true;
}

/* What is near something near is no further than the two distances together. */
static bool follow_bond(struct deduction *deduction, struct bond first)
{
    struct grid *grid = &deduction->grid;
    EACH_SETS (sets, deduction) {
        const struct bond second = bond_of(grid->map, sets);
        const int32_t distance = first.vicinity.distance + second.vicinity.distance;
        if (!grid_work(grid, 1 + grid->scenario->part_count / 8))
            return false;
        if (second.needed == 0 || distance >= grid->map->width + grid->map->height ||
            !leads_on(deduction, first, second))
            continue;
        const enum metric metric = first.vicinity.metric == second.vicinity.metric
                                       ? first.vicinity.metric
                                       : METRIC_CHEBYSHEV;
        const struct vicinity both = {grid->map->lattice, metric, distance, false, 0};
        if (!require_company(
                deduction, (struct bond){first.of, second.to, both, second.needed, sets->section}))
            return false;
    }
    return true;
}

bool compare_constraints(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    EACH_SETS (sets, deduction) {
        const struct bond bond = bond_of(grid->map, sets);
        grid->constraint = sets->constraint;
        if (bond.needed > 0 && !(require_company(deduction, bond) && follow_bond(deduction, bond)))
            return false;
        if (sets->constraint->primitive == GRAPH_DISTANCE && !compare_path(deduction, sets))
            return false;
    }
    return true;
}
