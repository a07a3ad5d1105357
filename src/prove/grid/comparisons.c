/* Constraints that contradict each other for a part wherever it is put, on a map of any size. */
#include "prove/grid/arcs.h"
#include "prove/grid/areas.h"
#include "prove/grid/company.h"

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
    const struct distance *path = sets->path;
    if (sets->constraint->primitive == SUM_VICINITY)
        return (struct bond){&sum->of, &sum->to, sets->vicinity, sum->is.low, NULL};
    if (!path || !has_only_steps(sets) || path->none)
        return (struct bond){0};
    const int32_t steps = (int32_t)MIN(path->length.high, map->width + map->height);
    return (struct bond){&path->from, &path->to, within_steps(map, steps), 1, NULL};
}

/* Takes away each part that cannot have the company that a bond asks for. */
static void require_company(struct grid *grid, struct bond bond)
{
    for (uint32_t part = 1; part < grid->scenario->part_count && grid_goes_on(grid); part++) {
        if (!grid->live_parts[part] || !selector_has(bond.of, part))
            continue;
        const struct company company = bound_company(grid, part, bond.to, bond.vicinity);
        if (company.most >= bond.needed)
            continue;
        grid->applied->note =
            grid_text(grid, "[%s]%s %s.", grid->applied->section,
                      bond.second ? grid_text(grid, " with [%s]", bond.second) : "",
                      shortage_text(grid, bond.needed, bond.to->text, bond.vicinity,
                                    grid->scenario->parts[part].name, company));
        grid_banish(grid, part_faces(grid, part));
    }
}

/* Takes away the parts of `first` that `second` has or, without that, that `leading` walks on. */
static void banish_parts(struct grid *grid, const struct constraint_sets *leading,
                         const struct selector *first, const struct selector *second)
{
    const struct distance *path = grid->applied->path;
    for (uint32_t part = 1; part < grid->scenario->part_count && grid_goes_on(grid); part++) {
        if (!grid->live_parts[part] || !selector_has(first, part))
            continue;
        const faceset faces = part_faces(grid, part);
        if (second->parts ? !selector_has(second, part)
                          : !faces_imply_match(grid, faces, &leading->through))
            continue;
        grid->applied->note =
            grid_text(grid, "The walk between %s and %s that [%s] needs is one that [%s] %s.",
                      path->from.text, path->to.text, leading->section, grid->applied->section,
                      path->none ? "forbids" : "finds too short");
        grid_banish(grid, faces);
    }
}

/* Each thing of `from` has one of `to` so close that the rule being applied is broken. */
static void banish_ends(struct grid *grid, const struct constraint_sets *leading,
                        const struct selector *from, const struct selector *to)
{
    const struct distance *bars = grid->applied->path;
    if (parts_within(grid, to, &bars->to))
        banish_parts(grid, leading, &bars->from, from);
    if (is_reversible(leading) && is_reversible(grid->applied) &&
        parts_within(grid, to, &bars->from))
        banish_parts(grid, leading, &bars->to, from);
}

/*
 * `leading` needs a walk, and the distance being applied, `bars`, forbids one or wants it longer.
 */
typedef void comparison(struct grid *grid, const struct distance *bars,
                        const struct constraint_sets *leading);

static void compare_with_path(struct grid *grid, const struct distance *bars,
                              const struct constraint_sets *leading)
{
    const struct distance *needs = leading->path;
    if (!needs->none && (bars->none || bars->length.low > needs->length.high))
        banish_ends(grid, leading, &needs->from, &needs->to);
}

static void compare_with_connect(struct grid *grid, const struct distance *bars,
                                 const struct constraint_sets *leading)
{
    const struct selector *join = &leading->constraint->connected.join;
    EACH_TALLY (tally, grid) {
        if (!bars->none || !connect_joins(grid, leading, tally))
            continue;
        if (demands_another(grid, tally, &bars->to, &bars->from))
            banish_parts(grid, leading, &bars->from, join);
        if (demands_another(grid, tally, &bars->from, &bars->to))
            banish_parts(grid, leading, &bars->to, join);
    }
}

/* Whether a walk can step off each cell with one of these faces, to any side. */
static bool is_open_all_round(struct grid *grid, const struct constraint_sets *sets, faceset faces)
{
    for (uint32_t layer = 0; sets->walk->via && layer < grid->layers; layer++) {
        struct selection open = {.chosen = grid->live[layer]};
        EACH_SIDE (side, grid->map)
            open.chosen = faceset_and(grid->sets, open.chosen, sets->crossings.labelled[side]);
        if (faces_imply_match(grid, faces, &open))
            return true;
    }
    return !sets->walk->via;
}

/* Things that must be side by side are one step apart. */
static void compare_with_near(struct grid *grid, const struct distance *bars,
                              const struct constraint_sets *leading)
{
    const struct vicinity_sum *near = &leading->constraint->vicinity;
    const faceset ends = faceset_or(grid->sets, leading->of.chosen, leading->to.chosen);
    if (near->is.low > 0 && is_reversible(grid->applied) && (bars->none || bars->length.low >= 2) &&
        is_beside(grid->map, leading->vicinity) && is_open_all_round(grid, grid->applied, ends))
        banish_ends(grid, leading, &near->of, &near->to);
}

static void compare_path(struct grid *grid, const struct constraint_sets *sets)
{
    static comparison *const COMPARISONS[PRIMITIVES] = {[SUM_VICINITY] = compare_with_near,
                                                        [GRAPH_CONNECTED] = compare_with_connect,
                                                        [GRAPH_DISTANCE] = compare_with_path,
                                                        [GRAPH_TRAVEL] = compare_with_path};
    EACH_SETS (other, grid) {
        comparison *const compare = COMPARISONS[other->constraint->primitive];
        if (grid_work(grid, 1) && compare && other != sets &&
            (!other->walk || arcs_within(grid, other, NO_FACES, sets)))
            compare(grid, sets->path, other);
    }
}

/* Whether the second bond leads on from each far end of the first, one cell, to a third thing. */
static bool leads_on(const struct grid *grid, struct bond first, struct bond second)
{
    const struct scenario *scenario = grid->scenario;
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (!grid->live_parts[part])
            continue;
        if ((selector_has(first.of, part) && selector_has(second.to, part)) ||
            (selector_has(first.to, part) &&
             (scenario->parts[part].is_piece || !selector_has(second.of, part))))
            return false;
    }
    return true;
}

/* What is near something near is no further than the two distances together. */
static void follow_bond(struct grid *grid, struct bond first)
{
    EACH_SETS (sets, grid) {
        const struct bond second = bond_of(grid->map, sets);
        const int32_t distance = first.vicinity.distance + second.vicinity.distance;
        grid_work(grid, 1 + grid->scenario->part_count / 8);
        if (second.needed == 0 || distance >= grid->map->width + grid->map->height ||
            !leads_on(grid, first, second))
            continue;
        const enum metric metric = first.vicinity.metric == second.vicinity.metric
                                       ? first.vicinity.metric
                                       : METRIC_CHEBYSHEV;
        const struct vicinity both = {grid->map->lattice, metric, distance, false, 0};
        require_company(grid,
                        (struct bond){first.of, second.to, both, second.needed, sets->section});
    }
}

void compare_constraints(struct grid *grid)
{
    bool has_sight = false;
    EACH_SETS (sets, grid)
        has_sight |= sets->constraint->primitive == SUM_SIGHT;
    if (!grid->has_implied_tallies) {
        const size_t before = grid->tallies.count;
        grid->has_implied_tallies = true;
        derive_tallies(grid);
        if (grid->tallies.count > before)
            sweep_tallies(grid);
    }
    EACH_SETS (sets, grid) {
        const struct bond bond = bond_of(grid->map, sets);
        grid->applied = sets;
        if (bond.needed > 0) {
            require_company(grid, bond);
            follow_bond(grid, bond);
        }
        if (has_sight)
            compare_sight(grid, sets);
        if (sets->path)
            compare_path(grid, sets);
    }
    compare_chains(grid);
}
