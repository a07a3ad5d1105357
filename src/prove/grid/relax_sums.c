/* The sums that groups, vicinities and `on` put bounds on. */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

struct inequality *new_inequality(struct relaxation *lp, int64_t low, int64_t high,
                                  const char *text)
{
    struct inequality *inequality = &lp->inequalities[MAX_INEQUALITIES];
    int32_t *amounts = NULL;
    if (has_room(lp)) {
        amounts = ARENA_NEW(&lp->arena, int32_t, lp->grid->scenario->face_count);
        grid_has_memory(lp->grid, amounts);
        lp->equations.bounds[lp->equations.count] = (struct range){low, high};
        inequality = &lp->inequalities[lp->equations.count++];
    }
    *inequality = (struct inequality){
        .amounts = amounts, .text = text, .low_text = text, .high_text = text, .noun = "cells"};
    return inequality;
}

void add_amounts(struct grid *grid, struct inequality *inequality, faceset faces, int64_t amount)
{
    if (inequality->amounts && grid_work(grid, faceset_size(grid->sets, faces)))
        EACH_FACE (f, grid->sets, faces)
            inequality->amounts[f] += (int32_t)amount;
}

void add_for_each_thing(struct grid *grid, struct inequality *inequality,
                        const struct selection *things, int64_t amount)
{
    add_amounts(grid, inequality, things->tiles, amount);
    add_amounts(grid, inequality, things->anchors, amount);
}

void add_side_amounts(struct relaxation *lp, struct inequality *inequality, faceset faces,
                      enum side side, int32_t amount)
{
    if (inequality->amounts && !inequality->side_amounts)
        inequality->side_amounts =
            ARENA_NEW(&lp->arena, int32_t, (size_t)lp->grid->scenario->face_count * MAX_SIDES);
    if (inequality->side_amounts)
        EACH_FACE (f, lp->grid->sets, faces)
            inequality->side_amounts[f * MAX_SIDES + side] += amount;
}

static int64_t groups_of_a_cell(const struct tally *tally)
{
    return tally->sum->per == PER_DIAGONAL ? 2 : 1;
}

/* The fewest cells that each of what a tally counts takes. */
static uint32_t least_size(struct grid *grid, const struct tally *tally)
{
    uint32_t smallest = UINT32_MAX;
    EACH_FACE (f, grid->sets, tally->of.anchors)
        smallest = MIN(smallest, shape_of(grid, f)->face_count);
    return tally->of.tiles != NO_FACES || smallest == UINT32_MAX || tally->sum->is_share ? 1
                                                                                         : smallest;
}

/* Each cell of `faces` adds 1 for each group that it is in. NULL if there is nothing to bound. */
static struct inequality *bound_tally(struct relaxation *lp, const struct tally *tally, int64_t low,
                                      int64_t high, faceset faces)
{
    struct grid *grid = lp->grid;
    if (low <= 0 && high == RANGE_OPEN)
        return NULL;
    const char *what = grid_text(grid, "%s of %s%s%s%s", tally->sum->is_share ? " cells" : "",
                                 tally->noun, tally->in->cells ? " in its regions" : "",
                                 tally->sum->per == PER_DIAGONAL
                                     ? " in all, with each counted on both of its diagonals"
                                 : tally->group_count > 1 ? " in all"
                                                          : "",
                                 tally->basis);
    const char *text = grid_text(grid, "[%s] asks for %" PRId64 "%s", tally->section, low, what);
    struct inequality *inequality = new_inequality(lp, low > 0 ? low : NO_LOW, high, text);
    inequality->area = tally->in->cells ? tally->in : NULL;
    inequality->noun = tally->noun;
    const uint32_t size = least_size(grid, tally);
    if (size > 1)
        inequality->low_text = grid_text(grid, "%s, of %" PRIu32 " cells or more each", text, size);
    inequality->counted = tally->of.chosen;
    if (tally->group_count == 1 && (size == 1 || !tally->in->cells))
        inequality->least_cells = low * size;
    inequality->high_text =
        grid_text(grid, "[%s] allows %" PRId64 "%s", tally->section, high, what);
    add_amounts(grid, inequality, faces, groups_of_a_cell(tally));
    return inequality;
}

static void add_share(struct relaxation *lp, const struct tally *tally)
{
    struct grid *grid = lp->grid;
    const struct selection *of = &tally->of;
    const faceset matching = faceset_minus(grid->sets, of->chosen, of->barred);
    const bool is_exact =
        only_layer(grid, faceset_or(grid->sets, of->chosen, of->barred)) < MAX_LAYERS;
    bound_tally(lp, tally, tally->total.low, is_exact ? tally->total.high : RANGE_OPEN, matching);
    /* What is chosen on one layer matches, unless another layer bars it. */
    for (uint32_t layer = 0; !is_exact && layer < grid->layers; layer++) {
        const faceset own = faceset_and(grid->sets, matching, grid->live[layer]);
        const faceset barring = faceset_minus(grid->sets, of->barred, grid->live[layer]);
        struct inequality *inequality = bound_tally(lp, tally, 0, tally->total.high, own);
        if (inequality)
            add_amounts(grid, inequality, barring, -groups_of_a_cell(tally));
    }
}

/* A piece counts in no more rows than it is high, and in no more columns than it is wide. */
static void add_spans(struct grid *grid, struct inequality *inequality, const struct tally *tally)
{
    EACH_FACE (f, grid->sets, tally->of.anchors) {
        const struct orientation *shape = shape_of(grid, f);
        const int32_t span = tally->sum->per == PER_ROW ? shape->height : shape->width;
        inequality->amounts[f] += MIN(span, (int32_t)shape->face_count);
    }
}

/* A piece counts in one group at least, and at most in those of each of its cells. */
static void add_things(struct relaxation *lp, const struct tally *tally)
{
    const bool is_exact = tally->group_count == 1 || tally->of.pieces == NO_FACES;
    struct inequality *inequality =
        bound_tally(lp, tally, is_exact ? tally->total.low : 0, tally->total.high, tally->of.tiles);
    if (inequality)
        inequality->touching = tally->of.pieces;
    inequality =
        is_exact ? NULL : bound_tally(lp, tally, tally->total.low, RANGE_OPEN, tally->of.tiles);
    if (!inequality || !inequality->amounts)
        return;
    if (!inequality->area && map_is_of_squares(lp->grid->map) &&
        (tally->sum->per == PER_ROW || tally->sum->per == PER_COLUMN))
        add_spans(lp->grid, inequality, tally);
    else
        add_amounts(lp->grid, inequality, tally->of.pieces, groups_of_a_cell(tally));
}

/* Counts the pairs that are near each other from both ends. */
static void add_near(struct relaxation *lp, const struct constraint_sets *sets,
                     const struct vicinity_sum *near)
{
    struct grid *grid = lp->grid;
    struct vicinity back = vicinity_of(grid->map, near);
    back.sides = 0;
    EACH_SIDE (side, grid->map)
        back.sides |= (near->sides >> side & 1) << back.lattice->opposites[side];
    struct inequality *inequality = new_inequality(lp, NO_LOW, 0, NULL);
    struct company largest = {0, NULL};
    for (uint32_t part = 1; part < grid->scenario->part_count && grid_goes_on(grid); part++) {
        if (!grid->live_parts[part] || !selector_has(&near->to, part))
            continue;
        const struct company company = bound_company(grid, part, &near->of, back);
        if (company.most >= largest.most)
            largest = company;
        const struct selection own = selection_of_part(grid, &near->to, part);
        add_amounts(grid, inequality, own.anchored.one, -MIN(company.most, LARGEST_AMOUNT));
    }
    const int64_t needed = largest.most > LARGEST_AMOUNT ? 0 : MIN(near->is.low, LARGEST_AMOUNT);
    add_for_each_thing(grid, inequality, &sets->of, needed);
    inequality->high_text = grid_text(
        grid, "by [%s] each %s needs %" PRId64 " of %s, and one %s serves at most %" PRId64 "%s",
        sets->section, near->of.text, needed, near->to.text, near->to.text, largest.most,
        company_text(grid, largest));
}

/* What has an `on` is no more than what it may lie on. */
static void add_footing(struct relaxation *lp, const struct footing *footing)
{
    struct grid *grid = lp->grid;
    faceset upper = NO_FACES;
    EACH_IN (const struct footing, other, grid->footings)
        if (other->layer == footing->layer &&
            faceset_within(grid->sets, other->under.chosen, footing->under.chosen))
            upper = faceset_or(grid->sets, upper, other->faces);
    const char *text = grid_text(grid, "each cell of %s needs one of %s under it",
                                 faces_text(grid, upper), footing->text);
    struct inequality *inequality = new_inequality(lp, NO_LOW, 0, text);
    add_amounts(grid, inequality, upper, 1);
    for (uint32_t layer = 0; layer < footing->layer; layer++)
        add_amounts(grid, inequality,
                    faceset_and(grid->sets, footing->under.chosen, grid->live[layer]), -1);
}

/* Where each thing is near an odd number of its own kind, there is an even number of them. */
static void check_pairs(struct grid *grid, const struct constraint_sets *sets)
{
    const struct vicinity_sum *near = &sets->constraint->vicinity;
    if (near->sides || near->is.low != near->is.high || near->is.low % 2 == 0 ||
        sets->of.tiles != sets->to.tiles || sets->of.pieces != sets->to.pieces)
        return;
    EACH_TALLY (tally, grid)
        if (tally->group_count == 1 && !tally->in->cells && !tally->sum->is_share &&
            tally->of.tiles == sets->of.tiles && tally->of.pieces == sets->of.pieces &&
            tally->total.low == tally->total.high && tally->total.low % 2)
            grid_refute(grid,
                        "By [%s] each %s is near exactly %" PRId64
                        " more, so their number is even; [%s] asks for %" PRId64 ".",
                        sets->section, tally->noun, near->is.low, tally->section, tally->total.low);
}

static void add_vicinity(struct relaxation *lp, const struct constraint_sets *sets)
{
    if (sets->keeps_apart && vicinity_has(sets->vicinity, 0, 0))
        add_packings(lp, sets);
    if (!sets->keeps_apart && sets->constraint->vicinity.is.low > 0) {
        check_pairs(lp->grid, sets);
        add_near(lp, sets, &sets->constraint->vicinity);
    }
    if (!sets->keeps_apart)
        add_sides(lp, sets);
}

/* What a short walk leads to is near. */
static void add_short_walk(struct relaxation *lp, const struct constraint_sets *sets)
{
    const struct distance *path = sets->path;
    const struct map *map = lp->grid->map;
    if (!path->none && path->length.high < (map->width + map_rows(map)) / 2)
        add_near(lp, sets,
                 &(struct vicinity_sum){path->from, path->to, .is = {1, RANGE_OPEN},
                                        .radius = (int32_t)path->length.high});
}

void add_inequalities(struct relaxation *lp)
{
    static void (*const SUMS[PRIMITIVES])(struct relaxation *, const struct constraint_sets *) = {
        [SUM_VICINITY] = add_vicinity,
        [SUM_PATTERN] = add_pattern_packing,
        [GRAPH_DISTANCE] = add_short_walk,
        [GRAPH_QUEST] = add_keys};
    struct grid *grid = lp->grid;
    EACH_TALLY (tally, grid)
        if (has_room(lp))
            (tally->sum->is_share ? add_share : add_things)(lp, tally);
    EACH_SETS (sets, grid)
        if (has_room(lp) && SUMS[sets->constraint->primitive])
            SUMS[sets->constraint->primitive](lp, sets);
    EACH_TALLY (tally, grid)
        add_piece_packing(lp, tally);
    for (size_t i = 0; i < grid->footings.count && has_room(lp); i++)
        add_footing(lp, &grid->footings.at[i]);
    add_links(lp);
}
