/* The plain sums that follow from the number and size of areas, and from counts in each of them. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "prove/grid/areas.h"
#include "prove/grid/company.h"
#include "prove/grid/flood.h"
#include "prove/grid/packing.h"

static int64_t times(int64_t a, int64_t b)
{
    return a > 0 && b > (RANGE_OPEN - 1) / a ? RANGE_OPEN : a * b;
}

/* So many areas of so many cells. */
static void derive_cells(struct grid *grid, const struct area_class *class)
{
    const struct area_facts facts = area_facts_of(grid, class);
    const struct range number = facts.shapes.is, cells = facts.shapes.cells;
    if (number.low > number.high)
        grid_refute(grid, "[%s] asks for %" PRId64 " of %s, and [%s] allows %" PRId64 ".",
                    facts.fewest_by, number.low, class->name, facts.most_by, number.high);
    if (!facts.can_exist)
        return;
    const struct group_sum sum = {class->walk.through, .is_share = true};
    if (number.low > 0)
        add_implied_tally(grid, &sum, &class->in,
                          (struct range){times(number.low, cells.low), RANGE_OPEN}, facts.fewest_by,
                          grid_text(grid, " (%" PRId64 " of %s, of at least %" PRId64 " each)",
                                    number.low, class->name, cells.low));
    if (times(number.high, cells.high) < class->in.size)
        add_implied_tally(grid, &sum, &class->in, (struct range){0, number.high * cells.high},
                          facts.most_by,
                          grid_text(grid, " (%" PRId64 " of %s, of at most %" PRId64 " each)",
                                    number.high, class->name, cells.high));
}

/* The pieces that are groups, as if they were areas of no class. */
static struct area_facts piece_facts(struct grid *grid, const struct selector *pieces)
{
    const struct company most = most_things(grid, pieces);
    struct area_facts facts = {{.is = {0, most.section ? most.most : RANGE_OPEN}},
                               selection_new(grid, pieces),
                               .can_exist = true,
                               .name = pieces->text,
                               .most_by = most.section};
    struct area_shapes *shapes = &facts.shapes;
    EACH_FACE (f, grid->sets, facts.cells.anchors) {
        shapes->cells.high = MAX(shapes->cells.high, shape_of(grid, f)->face_count);
        shapes->width.high = MAX(shapes->width.high, shape_of(grid, f)->width);
        shapes->height.high = MAX(shapes->height.high, shape_of(grid, f)->height);
    }
    EACH_TALLY (tally, grid)
        if (!tally->sum->is_share && tally->demand > shapes->is.low &&
            tally_within(grid, tally, pieces)) {
            shapes->is.low = tally->demand;
            facts.fewest_by = tally->section;
        }
    return facts;
}

static bool has_same_groups(const struct grid *grid, const struct area_sum *inner,
                            const struct area_sum *outer)
{
    return inner->per_area
               ? inner->per_area == outer->per_area
               : outer->per_piece.parts && parts_within(grid, &inner->per_piece, &outer->per_piece);
}

static int64_t pack_box(struct grid *grid, const struct area_shapes *shapes, struct vicinity apart)
{
    const struct cell_patch patch =
        patch_new(grid, (int32_t)shapes->width.high, (int32_t)shapes->height.high);
    if (patch.cells)
        memset(patch.cells, true, (size_t)patch.width * (size_t)patch.height);
    const int64_t most = most_apart(grid, &patch, apart).most;
    free(patch.cells);
    return most;
}

/* The most things of the selector that one group can hold. */
static struct company group_room(struct grid *grid, const struct area_sum *count,
                                 const struct area_shapes *shapes, const struct selector *of,
                                 const struct selection *things)
{
    struct company room = {0, NULL};
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        room.most +=
            shapes->cells.high * weight_at_most(grid->sets, grid->live[layer], things->covering);
    EACH_SETS (sets, grid) {
        const struct area_sum *other = &sets->constraint->area_sum;
        const struct vicinity_sum *apart = &sets->constraint->vicinity;
        if (sets->constraint->primitive == SUM_AREAS && !sets->constraint->in.cells &&
            !other->sum.is_share && !other->sum.each && has_same_groups(grid, count, other) &&
            parts_within(grid, of, &other->sum.of))
            room = tighter(room, other->sum.is.high, sets->section);
        if (sets->keeps_apart && map_is_of_squares(grid->map) &&
            vicinity_has(sets->vicinity, 0, 0) && !grid->map->wrap_x && !grid->map->wrap_y &&
            shapes->width.high * shapes->height.high <= LARGEST_PACKED &&
            parts_within(grid, of, &apart->of) && parts_within(grid, of, &apart->to))
            room = tighter(room, pack_box(grid, shapes, sets->vicinity), sets->section);
    }
    return room;
}

/* `sum` is the count's own or, with `each`, that of one part. */
static void derive_total(struct grid *grid, struct constraint_sets *sets,
                         const struct area_facts *groups, const struct group_sum *sum)
{
    const struct area_sum *count = &sets->constraint->area_sum;
    const struct area_class *class = count->per_area;
    const struct selection things = selection_new(grid, &sum->of);
    const struct range number = groups->shapes.is;
    const bool lie_within =
        !(class && class->in.cells) && faces_imply_match(grid, things.chosen, &groups->cells);
    const int64_t low = count->of_areas.count && !count->sum.each ? 0 : sum->is.low;
    const struct company room = group_room(grid, count, &groups->shapes, &sum->of, &things);
    if (room.most < low) {
        const char *reason = grid_text(
            grid,
            "[%s] asks for %" PRId64 " of %s in each %s, and one holds at most %" PRId64 "%s.",
            sets->section, low, sum->of.text, groups->name, room.most, company_text(grid, room));
        if (class) {
            rule_out_areas(grid, groups, reason);
        } else {
            sets->note = reason;
            grid_banish(grid, groups->cells.chosen);
        }
    }
    /* Whether no thing counts in two groups. */
    const bool is_divided =
        class ? things.pieces == NO_FACES ||
                    (lie_within && !class->walk.via && !has_broken_piece(grid, &things))
              : things.pieces == NO_FACES && only_layer(grid, groups->cells.chosen) < MAX_LAYERS;
    if (number.low > 0 && low > 0)
        add_implied_tally(grid, sum, &sets->constraint->in,
                          (struct range){times(is_divided ? number.low : 1, low), RANGE_OPEN},
                          sets->section,
                          grid_text(grid, " (%" PRId64 " in each of the %" PRId64 " of %s of [%s])",
                                    low, number.low, groups->name, groups->fewest_by));
    if (lie_within && times(number.high, sum->is.high) < grid->slots)
        add_implied_tally(
            grid, sum, &sets->constraint->in, (struct range){0, times(number.high, sum->is.high)},
            sets->section,
            sum->is.high == 0
                ? ""
                : grid_text(grid, " (%" PRId64 " in each of the %" PRId64 " of %s of [%s])",
                            sum->is.high, number.high, groups->name, groups->most_by));
}

static void derive_totals(struct grid *grid, struct constraint_sets *sets)
{
    const struct area_sum *count = &sets->constraint->area_sum;
    const struct area_facts groups = count->per_area ? area_facts_of(grid, count->per_area)
                                                     : piece_facts(grid, &count->per_piece);
    for (uint32_t part = BLANK; groups.can_exist && part < grid->scenario->part_count; part++) {
        if (!part_has_sum(&count->sum, part) || !grid_goes_on(grid))
            continue;
        struct group_sum sum = {count->sum.of, .is = count->sum.is};
        if (part != BLANK) {
            uint8_t *marks = ARENA_NEW(&grid->arena, uint8_t, grid->scenario->part_count);
            if (!grid_has_memory(grid, marks))
                return;
            marks[part] = SELECTOR_CHOSEN;
            sum.of = (struct selector){.parts = marks, .text = grid->scenario->parts[part].name};
        }
        derive_total(grid, sets, &groups, &sum);
    }
}

void derive_tallies(struct grid *grid)
{
    EACH_SETS (sets, grid) {
        const struct area_sum *count = &sets->constraint->area_sum;
        grid->applied = sets;
        if (sets->constraint->primitive == GRAPH_AREAS)
            derive_cells(grid, sets->constraint->areas.of);
        if (sets->constraint->primitive != SUM_AREAS)
            continue;
        for (uint32_t i = 0; i < count->of_areas.count; i++)
            if (!area_facts_of(grid, count->of_areas.at[i]).section)
                derive_cells(grid, count->of_areas.at[i]);
        if (groups_are_things(count) && !count->sum.is_share && !sets->constraint->in.cells)
            derive_totals(grid, sets);
    }
}
