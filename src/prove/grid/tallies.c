/* Sums over groups: bounds on what each holds, and what follows when a bound is reached. */
#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/deduction.h"
#include "prove/grid/wording.h"

/* More than any map holds, and small enough to be added up over all groups. */
#define COUNTLESS (INT64_C(1) << 34)

static void prepare_bounds(struct grid *grid, struct tally *tally)
{
    const struct group_sum *count = tally->sum;
    tally->group_count = count_group_total(count, grid->map);
    struct range *bounds = ARENA_NEW(&grid->arena, struct range, tally->group_count);
    if (!grid_has_memory(grid, bounds))
        return;
    EACH_CELL (cell, tally->in, grid->map) {
        uint32_t groups[2];
        for (uint32_t i = count_groups_of(count, grid->map, cell, groups); i-- > 0;)
            bounds[groups[i]].low++;
        if (!grid_work(grid, 1))
            return;
    }
    for (uint32_t g = 0; g < tally->group_count; g++) {
        if (bounds[g].low > 0 || count->per == PER_MAP)
            bounds[g] = count_bounds(count, (uint32_t)bounds[g].low);
        tally->demand = MAX(tally->demand, bounds[g].low);
        tally->total.low += MIN(bounds[g].low, COUNTLESS);
        tally->total.high += MIN(bounds[g].high, COUNTLESS);
    }
    if (tally->total.high >= COUNTLESS)
        tally->total.high = RANGE_OPEN;
    tally->bounds = bounds;
}

void prepare_tallies(struct grid *grid, struct constraint_sets *sets)
{
    const struct group_sum *count = &sets->constraint->group;
    struct tally tally = {sets, sets->section, count, .in = &sets->constraint->in, .basis = ""};
    prepare_bounds(grid, &tally);
    for (tally.part = BLANK; tally.part < grid->scenario->part_count; tally.part++)
        if (part_has_sum(count, tally.part) && grid_work(grid, count->each)) {
            tally.noun = count->each ? grid->scenario->parts[tally.part].name : count->of.text;
            tally.of = count->each ? selection_of_part(grid, &count->of, tally.part) : sets->of;
            grid_has_memory(grid, LIST_PUSH(grid->tallies, tally));
        }
}

void add_implied_tally(struct grid *grid, const struct group_sum *sum, const struct area *in,
                       struct range is, const char *section, const char *basis)
{
    struct group_sum *kept = ARENA_NEW(&grid->arena, struct group_sum, 1);
    if (!grid_has_memory(grid, kept))
        return;
    *kept = *sum;
    kept->is = (struct range){MIN(is.low, COUNTLESS), is.high};
    const struct tally tally = {grid->applied,
                                section,
                                kept,
                                in,
                                BLANK,
                                sum->of.text,
                                basis,
                                selection_new(grid, &sum->of),
                                .bounds = &kept->is,
                                .group_count = 1,
                                .total = kept->is,
                                .demand = kept->is.low};
    grid_has_memory(grid, LIST_PUSH(grid->tallies, tally));
}

bool is_candidate(struct grid *grid, const struct tally *tally, uint32_t cell)
{
    return area_has(tally->in, cell) && cell_may_show(grid, tally->of.chosen, cell);
}

struct box candidate_box(struct grid *grid, const struct tally *tally)
{
    struct box box = {0};
    EACH_CELL (cell, tally->in, grid->map)
        if (is_candidate(grid, tally, cell))
            box = box_union(box, cell_box(grid->map, cell));
    grid->sets->work += tally->in->size;
    return box;
}

bool tally_counts(const struct tally *tally, uint32_t part)
{
    return tally->part == BLANK ? selector_has(&tally->sum->of, part) : tally->part == part;
}

/* Whether the tally counts a live part that the selector has or, if not `has`, lacks. */
static bool counts_some(const struct grid *grid, const struct tally *tally,
                        const struct selector *selector, bool has)
{
    for (uint32_t part = 1; part < grid->scenario->part_count; part++)
        if (grid->live_parts[part] && tally_counts(tally, part) &&
            selector_has(selector, part) == has)
            return true;
    return false;
}

bool tally_within(const struct grid *grid, const struct tally *tally,
                  const struct selector *selector)
{
    return !counts_some(grid, tally, selector, false);
}

bool must_exist(struct grid *grid, const struct selector *selector, faceset faces)
{
    EACH_TALLY (tally, grid)
        if (tally->demand > 0 && tally_within(grid, tally, selector))
            return true;
    return first_showing(grid, faces) != NO_CELL;
}

bool demands_another(const struct grid *grid, const struct tally *tally,
                     const struct selector *here, const struct selector *there)
{
    const bool is_several = tally->demand > 1 && !tally->sum->is_share;
    return tally->demand > 0 && tally_within(grid, tally, here) &&
           (is_several || !counts_some(grid, tally, there, true));
}

/*
 * A piece is counted where its first cell lies. That misses one that only reaches into the group,
 * so the upper bound counts it on every cell, unless the group is the whole map.
 */
static struct weighing upper_weighing(const struct tally *tally)
{
    return tally->group_count == 1 && !tally->in->cells ? tally->of.anchored : tally->of.covering;
}

/* The least and the most that a cell adds to its groups. */
static struct range cell_amounts(struct grid *grid, const struct tally *tally, uint32_t cell)
{
    if (tally->sum->is_share)
        return (struct range){cell_must_match(grid, &tally->of, cell),
                              cell_may_match(grid, &tally->of, cell, grid->layers)};
    struct range amounts = {0, 0};
    for (uint32_t layer = 0; layer < grid->layers; layer++) {
        const faceset faces = grid_at(grid, cell, layer);
        if (!faceset_meets(grid->sets, faces, tally->of.chosen))
            continue;
        amounts.low += weight_at_least(grid->sets, faces, tally->of.anchored);
        amounts.high += weight_at_most(grid->sets, faces, upper_weighing(tally));
    }
    return amounts;
}

/* Makes a cell add the most that it could. */
static void maximize(struct grid *grid, const struct tally *tally, uint32_t cell)
{
    const struct weighing by = upper_weighing(tally);
    if (tally->sum->is_share && cell_may_match(grid, &tally->of, cell, grid->layers))
        require_match(grid, &tally->of, cell, grid->layers, GLOBAL);
    for (uint32_t layer = 0; !tally->sum->is_share && layer < grid->layers; layer++) {
        const uint32_t most = weight_at_most(grid->sets, grid_at(grid, cell, layer), by);
        if (most)
            grid_keep(grid, grid_slot(grid, cell, layer), most == 2 ? by.two : by.one, GLOBAL);
    }
}

/* Makes a cell add the least that it could. */
static void minimize(struct grid *grid, const struct tally *tally, uint32_t cell, int64_t high)
{
    const struct weighing by = tally->of.anchored;
    if (tally->sum->is_share) {
        if (!cell_must_match(grid, &tally->of, cell))
            prevent_match(grid, &tally->of, cell, GLOBAL);
    } else if (high == 0) {
        cell_remove(grid, tally->of.chosen, cell, GIVEN);
    } else {
        for (uint32_t layer = 0; layer < grid->layers; layer++) {
            const uint32_t least = weight_at_least(grid->sets, grid_at(grid, cell, layer), by);
            if (least < 2)
                grid_remove(grid, grid_slot(grid, cell, layer), least ? by.two : by.one, GLOBAL);
        }
    }
}

static void check_group(struct grid *grid, const struct tally *tally, uint32_t group,
                        struct range amounts)
{
    const struct range bounds = tally->bounds[group];
    if (bounds.low <= bounds.high && amounts.high >= bounds.low && amounts.low <= bounds.high)
        return;
    const char *section = tally->section,
               *place = grid_text(grid, "%s%s", group_text(grid, tally->sum, tally->in, group),
                                  tally->basis);
    const char *unit = tally->sum->is_share ? " cells" : "";
    const char *room =
        amounts.high == 0
            ? grid_text(grid, "no place is left for one%s", footing_text(grid, tally->of.chosen))
            : grid_text(grid, "there is room for %" PRId64 " at most", amounts.high);
    if (bounds.low > bounds.high)
        grid_refute(grid, "No whole number of cells%s makes the share that [%s] asks for.", place,
                    section);
    else if (amounts.low > bounds.high)
        grid_refute(grid, "[%s] allows %" PRId64 "%s of %s%s, but %" PRId64 " cannot be avoided.",
                    section, bounds.high, unit, tally->noun, place, amounts.low);
    else if (tally->in->size == 0)
        grid_refute(grid,
                    "[%s] asks for %" PRId64 " of %s in regions that have no cell of this map.",
                    section, bounds.low, tally->noun);
    else
        grid_refute(grid, "[%s] asks for %" PRId64 "%s of %s%s, but %s.", section, bounds.low, unit,
                    tally->noun, place, room);
}

/* `amounts` may be out of date, but only ever looser than they could be. */
static void enforce_bounds(struct grid *grid, const struct tally *tally,
                           const struct range *amounts)
{
    const uint64_t before = grid->changes;
    EACH_CELL (cell, tally->in, grid->map) {
        uint32_t groups[2];
        if (!grid_work(grid, grid->layers))
            return;
        for (uint32_t i = count_groups_of(tally->sum, grid->map, cell, groups); i-- > 0;) {
            const struct range has = amounts[groups[i]], bounds = tally->bounds[groups[i]];
            if (has.high == bounds.low)
                maximize(grid, tally, cell);
            if (has.low == bounds.high)
                minimize(grid, tally, cell, bounds.high);
        }
    }
    if (grid->changes != before && tally->total.high == 0 && grid_goes_on(grid))
        tally->owner->note = grid_text(grid, "[%s] allows no %s.", tally->section, tally->noun);
}

/* How many tiles a slot would add to the whole tally with its images, where that is not certain. */
static int64_t count_images(struct grid *grid, const struct tally *tally, uint32_t cell,
                            uint32_t layer)
{
    uint32_t orbit[MAX_ORBIT];
    int64_t count = 0;
    for (uint32_t i = map_orbit(grid->map, cell, orbit); i-- > 0;) {
        const faceset faces = grid_at(grid, orbit[i], layer);
        if (faceset_within(grid->sets, faces, tally->of.tiles))
            return 0;
        count += area_has(tally->in, orbit[i]);
    }
    return count;
}

/* Takes a tile away wherever it would bring more images than the `spare` that are still allowed. */
static void bound_images(struct grid *grid, const struct tally *tally, int64_t spare)
{
    const faceset tiles = tally->of.tiles;
    const uint64_t before = grid->changes;
    int64_t fewest = MAX_ORBIT;
    bool is_left = false;
    if (tally->of.pieces != NO_FACES || tally->sum->is_share)
        return;
    EACH_MOTION (motion, grid->map)
        if (!faceset_within(grid->sets, faceset_partners(grid->sets, tiles, TOWARD_IMAGE + motion),
                            tiles))
            return;
    EACH_CELL (cell, tally->in, grid->map)
        for (uint32_t layer = 0; layer < grid->layers && grid_work(grid, 1); layer++) {
            const int64_t count = faceset_meets(grid->sets, grid_at(grid, cell, layer), tiles)
                                      ? count_images(grid, tally, cell, layer)
                                      : 0;
            is_left |= count > 0 && count <= spare;
            if (count > spare) {
                fewest = MIN(fewest, count);
                grid_remove(grid, grid_slot(grid, cell, layer), tiles, GLOBAL);
            }
        }
    if (grid->changes != before)
        tally->owner->note = grid_text(
            grid, "Under the symmetry %s, %s comes in %s%s, and [%s] allows only %" PRId64 "%s.",
            symmetry_name(grid->map->symmetry), tally->noun, fewest == 2 ? "pairs" : "fours",
            is_left ? " off the axis" : "", tally->section, spare, tally->certain ? " more" : "");
}

static void sweep_tally(struct grid *grid, struct tally *tally, struct range *amounts)
{
    EACH_CELL (cell, tally->in, grid->map) {
        uint32_t groups[2];
        if (!grid_work(grid, grid->layers))
            return;
        const struct range adds = cell_amounts(grid, tally, cell);
        for (uint32_t i = adds.high ? count_groups_of(tally->sum, grid->map, cell, groups) : 0;
             i-- > 0;) {
            amounts[groups[i]].low += adds.low;
            amounts[groups[i]].high += adds.high;
        }
    }
    bool is_tight = false;
    tally->certain = 0;
    for (uint32_t g = 0; g < tally->group_count && grid_work(grid, 1); g++) {
        check_group(grid, tally, g, amounts[g]);
        tally->certain = MAX(tally->certain, amounts[g].low);
        is_tight |= amounts[g].low < amounts[g].high && (amounts[g].high == tally->bounds[g].low ||
                                                         amounts[g].low == tally->bounds[g].high);
    }
    if (is_tight)
        enforce_bounds(grid, tally, amounts);
    /* An exact number is left to the arithmetic, which has the plainer reason. */
    else if (grid->map->symmetry && tally->group_count == 1 &&
             tally->total.low < tally->total.high && tally->total.high - amounts->low < MAX_ORBIT &&
             amounts->high > tally->total.high)
        bound_images(grid, tally, tally->total.high - amounts->low);
}

void sweep_tallies(struct grid *grid)
{
    EACH_TALLY (tally, grid) {
        struct range *amounts = grid_scratch(grid, tally->group_count, sizeof *amounts);
        grid->applied = tally->owner;
        if (amounts)
            sweep_tally(grid, tally, amounts);
        free(amounts);
    }
}
