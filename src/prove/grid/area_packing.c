/* Areas that are kept apart each have some cells to themselves, round their own. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "prove/grid/areas.h"
#include "prove/grid/packing.h"

struct apart_areas {
    struct vicinity apart;
    const char *how; /* " under [spacing]", with its space */
    int32_t margin;  /* cells this far from each other along both axes are too close */
};

/* Adds the cells that may be in an area to the patch, and returns the box round them. */
static struct box add_cells(struct grid *grid, const struct area_facts *facts,
                            const struct cell_patch *patch)
{
    struct box box = {0};
    EACH_CELL (cell, &facts->shapes.of->in, grid->map)
        if (grid_work(grid, 1) && cell_may_match(grid, &facts->cells, cell, grid->layers)) {
            *patch_place(patch, grid->map, cell) = true;
            box = box_union(box, cell_box(grid->map, cell));
        }
    return box;
}

static int64_t grown_area(struct grid *grid, const struct cell_patch *patch, int32_t margin)
{
    return swept_area(grid, patch,
                      (struct vicinity){&square_lattice, METRIC_CHEBYSHEV, margin, false, 0});
}

/* What an area covers once each of its rows, and then each column, has grown by the margin. */
static int64_t least_grown(const struct area_shapes *shapes, int64_t margin)
{
    int64_t lines = shapes->width.low + shapes->height.low;
    while (lines * lines / 4 < shapes->cells.low)
        lines++;
    return shapes->cells.low + margin * (lines + margin);
}

static const char *demand_text(struct grid *grid, const struct area_facts *facts)
{
    const struct area_shapes *shapes = &facts->shapes;
    const char *size = map_is_of_squares(grid->map) &&
                               shapes->cells.low == (int64_t)facts->core_width * facts->core_height
                           ? grid_text(grid, "%dx%d", facts->core_width, facts->core_height)
                           : grid_text(grid, "%" PRId64 " cells", shapes->cells.low);
    return grid_text(grid, "the %" PRId64 " of %s that [%s] asks for, of at least %s",
                     shapes->is.low, facts->name, facts->fewest_by, size);
}

static void check_room(struct grid *grid, const struct area_facts *facts, const char *how,
                       int64_t own, int64_t room)
{
    if (facts->shapes.is.low > room / own)
        grid_refute(grid,
                    "There is no room for %s%s: with its part of the gaps each takes %" PRId64
                    " cells, and the %" PRId64 " that there are hold %" PRId64 ".",
                    demand_text(grid, facts), how, own, room, room / own);
}

/* The cells of the patch, and the one after each of its runs across or down. */
static int64_t cells_and_ends(const struct cell_patch *patch, bool is_across)
{
    int64_t cells = 0;
    for (int32_t y = 0; y < patch->height; y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y))
                cells += 2 - ((is_across ? x : y) > 0 &&
                              *patch_cell(patch, x - is_across, y - !is_across));
    return cells;
}

/* Each area holds a block of its core's size, in one piece unless a seam cuts it. */
static void pack_cores(struct grid *grid, const struct area_facts *facts,
                       const struct apart_areas *areas, const struct cell_patch *patch,
                       struct box box)
{
    const int32_t width = facts->core_width + areas->margin,
                  height = facts->core_height + areas->margin;
    const int64_t across = (box.width + areas->margin) / width,
                  down = (box.height + areas->margin) / height;
    if (facts->shapes.is.low > across * down)
        grid_refute(grid,
                    "There is no room for %s%s: with its part of the gaps each takes a block of "
                    "%dx%d, and the %dx%d cells where they may lie hold %" PRId64
                    " across and %" PRId64 " down.",
                    demand_text(grid, facts), areas->how, width, height, box.width, box.height,
                    across, down);
    const struct cell_patch core = patch_new(grid, facts->core_width, facts->core_height);
    if (core.cells)
        memset(core.cells, true, (size_t)core.width * (size_t)core.height);
    const int64_t own = swept_area(grid, &core, areas->apart);
    free(core.cells);
    check_room(grid, facts, areas->how, MAX(own, 1), swept_area(grid, patch, areas->apart));
}

/* On any lattice, each cell of an area past the first sweeps one more at least. */
static void pack_cells(struct grid *grid, const struct area_facts *facts,
                       const struct apart_areas *areas)
{
    const struct cell_patch patch = patch_of_map(grid);
    add_cells(grid, facts, &patch);
    const int64_t own = footprint(grid, BLANK, areas->apart) + facts->shapes.cells.low - 1;
    check_room(grid, facts, areas->how, own, swept_area(grid, &patch, areas->apart));
    free(patch.cells);
}

static void pack_class(struct grid *grid, const struct area_facts *facts,
                       const struct apart_areas *areas)
{
    if (!map_is_of_squares(grid->map)) {
        pack_cells(grid, facts, areas);
        return;
    }
    const struct cell_patch patch = patch_new(grid, grid->map->width, grid->map->height);
    const struct box box = add_cells(grid, facts, &patch);
    if (!grid->map->wrap_x && !grid->map->wrap_y)
        pack_cores(grid, facts, areas, &patch, box);
    check_room(grid, facts, areas->how, least_grown(&facts->shapes, areas->margin),
               grown_area(grid, &patch, areas->margin));
    for (int is_across = 0; is_across < 2 && vicinity_has(areas->apart, 1, 0); is_across++)
        check_room(grid, facts, areas->how,
                   facts->shapes.cells.low +
                       (is_across ? facts->shapes.height : facts->shapes.width).low,
                   cells_and_ends(&patch, is_across));
    /* Rectangles that touch only at their corners each give half a cell to at most four others. */
    if (facts->shapes.is_rectangle && vicinity_has(areas->apart, 1, 0))
        check_room(grid, facts, areas->how, least_grown(&facts->shapes, 1) - 2,
                   grown_area(grid, &patch, 1));
    free(patch.cells);
}

/* Of the room that it takes, the largest area fills the most. That bounds the cells of them all. */
static void bound_cells(struct grid *grid, const struct area_facts *facts,
                        const struct apart_areas *areas)
{
    const struct cell_patch patch = patch_new(grid, grid->map->width, grid->map->height);
    const int64_t cells = facts->shapes.cells.high;
    int64_t lines = 2;
    while ((lines + 1) * (lines + 1) <= 4 * cells)
        lines++;
    add_cells(grid, facts, &patch);
    const int64_t own = cells + areas->margin * (lines + areas->margin);
    const int64_t room = grown_area(grid, &patch, areas->margin);
    free(patch.cells);
    const struct area_class *class = facts->shapes.of;
    add_implied_tally(grid, &(struct group_sum){class->walk.through, .is_share = true}, &class->in,
                      (struct range){0, room * cells / own}, grid->applied->section,
                      grid_text(grid,
                                " (a %s has at most %" PRId64
                                ", and with its part of the gaps takes %" PRId64 " of %" PRId64 ")",
                                facts->name, cells, own, room));
}

/* The areas of all the classes that are on both sides of a spacing share the room. */
static void pack_spaced(struct grid *grid, const struct constraint_sets *sets)
{
    const struct sight_sum *sight = &sets->constraint->sight;
    struct apart_areas areas = {sets->vicinity, grid_text(grid, ", under [%s]", sets->section),
                                MIN(sets->vicinity.distance, LARGEST_SWEEPER)};
    while (!vicinity_has(areas.apart, areas.margin, areas.margin))
        areas.margin--;
    const bool is_on_squares = map_is_of_squares(grid->map);
    const struct cell_patch patch = patch_of_map(grid);
    const char *demands = "";
    int64_t needed = 0;
    for (uint32_t i = 0; i < sight->of_areas.count && grid_goes_on(grid); i++) {
        const struct area_facts facts = area_facts_of(grid, sight->of_areas.at[i]);
        if (!classes_have(sight->to_areas, facts.shapes.of) || !facts.can_exist)
            continue;
        if (is_on_squares && facts.section && areas.margin > 0)
            bound_cells(grid, &facts, &areas);
        if (facts.shapes.is.low == 0)
            continue;
        pack_class(grid, &facts, &areas);
        if (!is_on_squares)
            continue;
        add_cells(grid, &facts, &patch);
        needed += MIN(facts.shapes.is.low, grid->cells) * least_grown(&facts.shapes, areas.margin);
        demands =
            grid_text(grid, "%s%s%s", demands, *demands ? ", and " : "", demand_text(grid, &facts));
    }
    const int64_t room = is_on_squares ? grown_area(grid, &patch, areas.margin) : 0;
    if (needed > room)
        grid_refute(grid,
                    "There is no room for %s%s: with the gaps they take %" PRId64
                    " cells, and there are %" PRId64 ".",
                    demands, areas.how, needed, room);
    free(patch.cells);
}

void pack_areas(struct grid *grid)
{
    EACH_SETS (sets, grid) {
        const struct constraint *constraint = sets->constraint;
        grid->applied = sets;
        if (constraint->primitive == SUM_SIGHT && constraint->sight.sum.is.high == 0 &&
            !sets->vicinity.sides && vicinity_has(sets->vicinity, 0, 0) &&
            !faceset_meets(grid->sets, sets->blockers.chosen, grid->all_live))
            pack_spaced(grid, sets);
        if (constraint->primitive != GRAPH_AREAS)
            continue;
        /* Two areas of a class would be one if they lay side by side, unless `via` parts them. */
        const struct apart_areas alone = {within_steps(grid->map, !sets->walk->via), "", 0};
        const struct area_facts facts = area_facts_of(grid, constraint->areas.of);
        if (facts.can_exist && facts.shapes.is.low > 0)
            pack_class(grid, &facts, &alone);
    }
}
