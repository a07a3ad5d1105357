/* The sums that groups, vicinities and `on` put bounds on. */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

struct inequality *new_inequality(struct relaxation *lp, int64_t low, int64_t high,
                                  const char *noun)
{
    if (lp->count == MAX_INEQUALITIES)
        return NULL;
    int32_t *amounts = ARENA_NEW(&lp->arena, int32_t, lp->deduction->grid.scenario->face_count);
    if (!amounts)
        return NULL;
    lp->bounds[lp->count] = (struct range){low, high};
    lp->inequalities[lp->count] = (struct inequality){.amounts = amounts, .noun = noun};
    return &lp->inequalities[lp->count++];
}

void add_amounts(struct grid *grid, struct inequality *inequality, faceset faces, int64_t amount)
{
    EACH_FACE (f, grid->sets, faces)
        inequality->amounts[f] += (int32_t)amount;
    grid->sets->work += faceset_size(grid->sets, faces);
}

/* ", which cover 20 cells or more each", where all of the things are pieces. */
static const char *size_text(struct grid *grid, const struct tally *tally)
{
    uint32_t smallest = UINT32_MAX;
    EACH_FACE (f, grid->sets, tally->of.anchors)
        smallest =
            MIN(smallest,
                grid->scenario->orientations[grid->scenario->faces[f].orientation].face_count);
    return tally->of.tiles != NO_FACES || smallest == UINT32_MAX || tally->sum->is_share
               ? ""
               : grid_text(grid, ", of %" PRIu32 " cells or more each", smallest);
}

static struct inequality *bound_tally(struct relaxation *lp, const struct tally *tally, int64_t low,
                                      int64_t high)
{
    struct grid *grid = &lp->deduction->grid;
    struct inequality *inequality =
        low > 0 || high != RANGE_OPEN
            ? new_inequality(lp, low > 0 ? low : NO_LOW, high, tally->noun)
            : NULL;
    if (!inequality)
        return NULL;
    const char *what = grid_text(grid, "%s of %s%s%s", tally->sum->is_share ? " cells" : "",
                                 tally->noun, tally->in->cells ? " in its regions" : "",
                                 tally->sum->per == PER_DIAGONAL
                                     ? " in all, with each counted on both of its diagonals"
                                 : tally->group_count > 1 ? " in all"
                                                          : "");
    inequality->area = tally->in->cells ? tally->in : NULL;
    inequality->exact_text =
        grid_text(grid, "[%s] asks for %" PRId64 "%s", tally->section, low, what);
    inequality->low_text = grid_text(grid, "%s%s", inequality->exact_text, size_text(grid, tally));
    inequality->high_text =
        grid_text(grid, "[%s] allows %" PRId64 "%s", tally->section, high, what);
    return inequality;
}

static void add_share(struct relaxation *lp, const struct tally *tally, int64_t groups_of_a_cell)
{
    struct deduction *deduction = lp->deduction;
    struct grid *grid = &deduction->grid;
    const struct selection *of = &tally->of;
    const faceset matching = faceset_minus(grid->sets, of->chosen, of->barred);
    const bool is_exact =
        only_layer(deduction, faceset_or(grid->sets, of->chosen, of->barred)) < MAX_LAYERS;
    struct inequality *inequality =
        bound_tally(lp, tally, tally->total.low, is_exact ? tally->total.high : RANGE_OPEN);
    if (inequality)
        add_amounts(grid, inequality, matching, groups_of_a_cell);
    /* What is chosen on one layer matches, unless another layer bars it. */
    for (uint32_t layer = 0; !is_exact && layer < grid->layers; layer++) {
        inequality = bound_tally(lp, tally, 0, tally->total.high);
        if (!inequality)
            return;
        add_amounts(grid, inequality, faceset_and(grid->sets, matching, deduction->live[layer]),
                    groups_of_a_cell);
        add_amounts(grid, inequality, faceset_minus(grid->sets, of->barred, deduction->live[layer]),
                    -groups_of_a_cell);
    }
}

/* A piece counts in no more rows than it is high, and in no more columns than it is wide. */
static void add_spans(struct grid *grid, struct inequality *inequality, const struct tally *tally)
{
    const struct scenario *scenario = grid->scenario;
    EACH_FACE (f, grid->sets, tally->of.anchors) {
        const struct orientation *shape = &scenario->orientations[scenario->faces[f].orientation];
        const int32_t span = tally->sum->per == PER_ROW ? shape->height : shape->width;
        inequality->amounts[f] += MIN(span, (int32_t)shape->face_count);
    }
}

static void add_tally(struct relaxation *lp, const struct tally *tally)
{
    struct grid *grid = &lp->deduction->grid;
    const int64_t groups_of_a_cell = tally->sum->per == PER_DIAGONAL ? 2 : 1;
    if (tally->sum->is_share) {
        add_share(lp, tally, groups_of_a_cell);
        return;
    }
    /* A piece counts in one group at least, and at most in those of each of its cells. */
    const bool is_exact = tally->group_count == 1 || tally->of.pieces == NO_FACES;
    struct inequality *inequality =
        bound_tally(lp, tally, is_exact ? tally->total.low : 0, tally->total.high);
    if (inequality) {
        add_amounts(grid, inequality, tally->of.tiles, groups_of_a_cell);
        inequality->touching = tally->of.pieces;
    }
    inequality = is_exact ? NULL : bound_tally(lp, tally, tally->total.low, RANGE_OPEN);
    if (!inequality)
        return;
    add_amounts(grid, inequality, tally->of.tiles, groups_of_a_cell);
    if (!inequality->area && (tally->sum->per == PER_ROW || tally->sum->per == PER_COLUMN))
        add_spans(grid, inequality, tally);
    else
        add_amounts(grid, inequality, tally->of.pieces, groups_of_a_cell);
}

/* Counts the pairs that are near each other from both ends. */
static bool add_near(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct deduction *deduction = lp->deduction;
    struct grid *grid = &deduction->grid;
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    struct vicinity back = sets->vicinity;
    back.sides = 0;
    EACH_SIDE (side, grid->map)
        back.sides |= (near->sides >> side & 1) << back.lattice->opposites[side];
    struct inequality *inequality = new_inequality(lp, NO_LOW, 0, near->of.text);
    struct company largest = {0, NULL};
    for (uint32_t part = 1; inequality && part < grid->scenario->part_count; part++) {
        struct company company;
        if (!deduction->live_parts[part] || !selector_has(&near->to, part))
            continue;
        if (!bound_company(deduction, part, &near->of, back, &company))
            return false;
        if (company.most >= largest.most)
            largest = company;
        const struct selection own = selection_of_part(grid, &near->to, part);
        add_amounts(grid, inequality, own.anchored.one, -MIN(company.most, LARGEST_AMOUNT));
    }
    if (!inequality)
        return true;
    const int64_t needed = largest.most > LARGEST_AMOUNT ? 0 : MIN(near->is.low, LARGEST_AMOUNT);
    add_amounts(grid, inequality, sets->of.tiles, needed);
    add_amounts(grid, inequality, sets->of.anchors, needed);
    inequality->high_text = grid_text(
        grid, "by [%s] each %s needs %" PRId64 " of %s, and one %s serves at most %" PRId64 "%s",
        sets->section, near->of.text, needed, near->to.text, near->to.text, largest.most,
        company_text(grid, largest));
    return true;
}

bool add_side_amounts(struct relaxation *lp, struct inequality *inequality)
{
    if (inequality)
        inequality->side_amounts = ARENA_NEW(
            &lp->arena, int32_t, (size_t)lp->deduction->grid.scenario->face_count * SIDES);
    return inequality && inequality->side_amounts;
}

/* What has an `on` is no more than what it may lie on. */
static void add_footing(struct relaxation *lp, const struct footing *footing)
{
    struct deduction *deduction = lp->deduction;
    struct grid *grid = &deduction->grid;
    struct inequality *inequality = new_inequality(lp, NO_LOW, 0, footing->text);
    if (!inequality)
        return;
    faceset upper = NO_FACES;
    for (size_t i = 0; i < deduction->footings.count; i++) {
        const struct footing *other = &deduction->footings.at[i];
        if (other->layer == footing->layer &&
            faceset_within(grid->sets, other->under.chosen, footing->under.chosen))
            upper = faceset_or(grid->sets, upper, other->faces);
    }
    add_amounts(grid, inequality, upper, 1);
    for (uint32_t layer = 0; layer < footing->layer; layer++)
        add_amounts(grid, inequality,
                    faceset_and(grid->sets, footing->under.chosen, deduction->live[layer]), -1);
    inequality->high_text = grid_text(grid, "each cell of %s needs one of %s under it",
                                      faces_text(grid, upper), footing->text);
}

/* Where each thing is near an odd number of its own kind, there is an even number of them. */
static bool check_pairs(struct deduction *deduction, const struct constraint_sets *sets)
{
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    if (near->sides || near->is.low != near->is.high || near->is.low % 2 == 0 ||
        sets->of.tiles != sets->to.tiles || sets->of.pieces != sets->to.pieces)
        return true;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (tally->group_count == 1 && !tally->in->cells && !tally->sum->is_share &&
            tally->of.tiles == sets->of.tiles && tally->of.pieces == sets->of.pieces &&
            tally->total.low == tally->total.high && tally->total.low % 2)
            return grid_refute(&deduction->grid,
                               "By [%s] each %s is near exactly %" PRId64
                               " more, so their number is even; [%s] asks for %" PRId64 ".",
                               sets->section, tally->noun, near->is.low, tally->section,
                               tally->total.low);
    }
    return true;
}

static bool add_vicinity(struct relaxation *lp, const struct constraint_sets *sets)
{
    if (sets->keeps_apart)
        return !vicinity_has(sets->vicinity, 0, 0) || add_packings(lp, sets);
    return sets->constraint->vicinity.is.low == 0 ||
           (check_pairs(lp->deduction, sets) && add_near(lp, sets));
}

/* The zones imply this inequality, but its divisor gives the number of pieces, whose parity may
 * tell. */
static void add_whole_area(struct relaxation *lp)
{
    struct grid *grid = &lp->deduction->grid;
    int64_t slots = 0;
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        slots += lp->bounds[zone].low;
    slots /= grid->layers;
    struct inequality *inequality = new_inequality(lp, slots, slots, "cells");
    if (!inequality)
        return;
    add_amounts(grid, inequality, lp->deduction->live[0], 1);
    inequality->low_text = inequality->high_text = inequality->exact_text =
        grid_text(grid, "exactly %" PRId64 " cells must be covered", slots);
}

bool add_inequalities(struct relaxation *lp)
{
    static bool (*const SUMS[PRIMITIVES])(struct relaxation *, const struct constraint_sets *) = {
        [SUM_VICINITY] = add_vicinity, [SUM_PATTERN] = add_pattern_packing};
    struct deduction *deduction = lp->deduction;
    struct grid *grid = &deduction->grid;
    for (size_t t = 0; t < deduction->tallies.count; t++)
        add_tally(lp, &deduction->tallies.at[t]);
    EACH_SETS (sets, deduction)
        if (lp->count < MAX_INEQUALITIES && SUMS[sets->constraint->primitive] &&
            !SUMS[sets->constraint->primitive](lp, sets))
            return false;
    for (size_t t = 0; t < deduction->tallies.count; t++)
        add_piece_packing(lp, &deduction->tallies.at[t]);
    for (size_t i = 0; i < deduction->footings.count; i++)
        add_footing(lp, &deduction->footings.at[i]);
    add_links(lp);
    if (lp->period > 1)
        add_whole_area(lp);
    return lp->arena.failed ? grid_no_memory(grid) : grid_charge(grid);
}
