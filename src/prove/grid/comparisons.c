/* Rules that contradict each other for a part wherever it is put, whatever the size of the map. */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/flood.h"
#include "prove/grid/wording.h"

/* Each thing of `of` has `needed` others of `to` that near, by the rule being applied. */
struct bond {
    const struct selector *of, *to;
    struct vicinity vicinity;
    int64_t needed;
    const struct rule *second; /* or NULL: a rule that it takes too */
};

static struct bond bond_of(const struct map *map, const struct rule *rule)
{
    const struct near_rule *near = &rule->near;
    const struct distance *path = &rule->path;
    if (rule->kind == RULE_NEAR)
        return (struct bond){&near->of, &near->to, near_vicinity(near), near->is.low, NULL};
    if (rule->kind != RULE_PATH || path->none)
        return (struct bond){0};
    const int32_t steps = (int32_t)MIN(path->length.high, map->width + map->height);
    return (struct bond){&path->from, &path->to, {METRIC_MANHATTAN, steps, false, 0}, 1, NULL};
}

/* Takes away each part that cannot have the company that a bond asks for. */
static bool require_company(struct deduction *deduction, struct bond bond)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t part = 1; bond.needed > 0 && part < grid->scenario->part_count; part++) {
        struct company company;
        if (!deduction->live_parts[part] || !selector_has(bond.of, part))
            continue;
        if (!bound_company(deduction, part, bond.to, bond.vicinity, &company))
            return false;
        if (company.most >= bond.needed)
            continue;
        grid_note(grid, "[%s]%s needs %" PRId64 " of %s %s of each %s, and %s can be there%s.",
                  grid->rule->section,
                  bond.second ? grid_text(grid, " with [%s]", bond.second->section) : "",
                  bond.needed, bond.to->text, vicinity_text(grid, bond.vicinity),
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
static bool walks_within(struct deduction *deduction, const struct rule_sets *inner,
                         const struct rule_sets *outer)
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
    return via_within(deduction->grid.scenario, rule_walk(inner->rule)->via,
                      rule_walk(outer->rule)->via) &&
           faceset_within(sets, chosen, outer->through.chosen) &&
           faceset_within(sets, barred, inner->through.barred) &&
           faces_imply_match(deduction, ends, &outer->through);
}

/* Takes away the parts of `first` that `second` has or, without that, that `leading` walks on. */
static bool banish_parts(struct deduction *deduction, const struct rule_sets *leading,
                         const struct selector *first, const struct selector *second)
{
    struct grid *grid = &deduction->grid;
    const struct distance *path = &grid->rule->path;
    for (uint32_t part = 1; part < grid->scenario->part_count; part++) {
        if (!deduction->live_parts[part] || !selector_has(first, part))
            continue;
        const faceset faces = part_faces(grid, part);
        if (second ? !selector_has(second, part)
                   : !faces_imply_match(deduction, faces, &leading->through))
            continue;
        grid_note(grid, "The walk between %s and %s that [%s] needs is one that [%s] %s.",
                  path->from.text, path->to.text, leading->rule->section, grid->rule->section,
                  path->none ? "forbids" : "finds too short");
        if (!grid_banish(grid, faces))
            return false;
    }
    return true;
}

/* Each thing of `from` has one of `to` so close that the rule being applied is broken. */
static bool banish_ends(struct deduction *deduction, const struct rule_sets *leading,
                        const struct selector *from, const struct selector *to)
{
    const struct distance *bars = &deduction->grid.rule->path;
    return (!parts_within(deduction, to, &bars->to) ||
            banish_parts(deduction, leading, &bars->from, from)) &&
           (!parts_within(deduction, to, &bars->from) ||
            banish_parts(deduction, leading, &bars->to, from));
}

/* `leading` needs a walk, and the rule being applied forbids one or wants it longer. */
static bool compare_with_path(struct deduction *deduction, const struct rule_sets *leading)
{
    const struct distance *needs = &leading->rule->path, *bars = &deduction->grid.rule->path;
    return needs->none || (!bars->none && bars->length.low <= needs->length.high) ||
           banish_ends(deduction, leading, &needs->from, &needs->to);
}

static bool compare_with_connect(struct deduction *deduction, const struct rule_sets *leading)
{
    const struct distance *bars = &deduction->grid.rule->path;
    const struct selector *join =
        leading->rule->connect.join.parts ? &leading->rule->connect.join : NULL;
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
static bool is_open_all_round(struct deduction *deduction, const struct rule_sets *sets,
                              faceset faces)
{
    struct facesets *facesets = deduction->grid.sets;
    faceset open = deduction->all_live;
    for (enum side side = NORTH; side < SIDES; side++)
        open = faceset_and(facesets, open, sets->crossings.labelled[side]);
    if (!sets->rule->path.walk.via)
        return true;
    for (uint32_t layer = 0; layer < deduction->grid.layers; layer++)
        if (faces_imply_match(
                deduction, faces,
                &(struct selection){.chosen = faceset_and(facesets, open, deduction->live[layer])}))
            return true;
    return false;
}

/* Things that a [near] puts side by side are one step apart. */
static bool compare_with_near(struct deduction *deduction, const struct rule_sets *sets,
                              const struct rule_sets *leading)
{
    const struct near_rule *near = &leading->rule->near;
    const struct distance *bars = &sets->rule->path;
    const struct vicinity beside = {METRIC_MANHATTAN, 1, false, 0};
    if (near->is.low == 0 || (!bars->none && bars->length.low < 2) ||
        !vicinity_within(deduction->grid.map, near_vicinity(near), beside) ||
        !is_open_all_round(
            deduction, sets,
            faceset_or(deduction->grid.sets, leading->of.chosen, leading->to.chosen)))
        return true;
    return banish_ends(deduction, leading, &near->of, &near->to);
}

static bool compare_path(struct deduction *deduction, const struct rule_sets *sets)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t r = 0; r < grid->scenario->rule_count; r++) {
        const struct rule_sets *other = &deduction->rules[r];
        const enum rule_kind kind = other->rule->kind;
        if (!grid_work(grid, 1) ||
            (kind == RULE_NEAR && !compare_with_near(deduction, sets, other)))
            return false;
        if ((kind == RULE_PATH || kind == RULE_CONNECT) && other != sets &&
            walks_within(deduction, other, sets) &&
            !(kind == RULE_PATH ? compare_with_path : compare_with_connect)(deduction, other))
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
    for (uint32_t r = 0; first.needed > 0 && r < grid->scenario->rule_count; r++) {
        const struct rule *rule = deduction->rules[r].rule;
        const struct bond second = bond_of(grid->map, rule);
        const int32_t distance = first.vicinity.distance + second.vicinity.distance;
        if (!grid_work(grid, 1 + grid->scenario->part_count / 8))
            return false;
        if (second.needed == 0 || distance >= grid->map->width + grid->map->height ||
            !leads_on(deduction, first, second))
            continue;
        const enum metric metric = first.vicinity.metric == second.vicinity.metric
                                       ? first.vicinity.metric
                                       : METRIC_CHEBYSHEV;
        if (!require_company(
                deduction,
                (struct bond){
                    first.of, second.to, {metric, distance, false, 0}, second.needed, rule}))
            return false;
    }
    return true;
}

bool compare_rules(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    for (uint32_t r = 0; r < grid->scenario->rule_count; r++) {
        const struct rule *rule = grid->rule = deduction->rules[r].rule;
        const struct bond bond = bond_of(grid->map, rule);
        if (!require_company(deduction, bond) || !follow_bond(deduction, bond))
            return false;
        if (rule->kind == RULE_PATH && !compare_path(deduction, &deduction->rules[r]))
            return false;
    }
    return true;
}
