/* The least and the most that an area can measure, and the cells that can be part of none. */
#include "prove/grid/areas.h"

#include <inttypes.h>
#include <stdlib.h>

#include "prove/grid/flood.h"
#include "prove/grid/wording.h"

static struct range narrowed(struct range range, int64_t low, int64_t high)
{
    return (struct range){MAX(range.low, low), MIN(range.high, high)};
}

static struct range widened(struct range range, int64_t low, int64_t high)
{
    return (struct range){MIN(range.low, low), MAX(range.high, high)};
}

static bool is_empty(struct range range)
{
    return range.low > range.high;
}

/* Narrows the three ranges to the rectangles that meet them all. */
static void fit_rectangles(struct area_shapes *shapes)
{
    struct range widths = {RANGE_OPEN, 0}, heights = widths, cells = widths;
    for (int64_t width = shapes->width.low; width <= shapes->width.high; width++) {
        const struct range height = narrowed(shapes->height, (shapes->cells.low - 1) / width + 1,
                                             shapes->cells.high / width);
        if (is_empty(height))
            continue;
        widths = widened(widths, width, width);
        heights = widened(heights, height.low, height.high);
        cells = widened(cells, width * height.low, width * height.high);
    }
    shapes->width = widths;
    shapes->height = heights;
    shapes->cells = cells;
}

static bool has_no_shape(const struct area_shapes *shapes)
{
    return is_empty(shapes->width) || is_empty(shapes->height) || is_empty(shapes->cells);
}

static void narrow_shapes(const struct map *map, struct area_facts *facts)
{
    struct area_shapes *shapes = &facts->shapes;
    const bool is_flat = !map->wrap_x && !map->wrap_y, is_open = !shapes->of->walk.via;
    /* A block may lap itself round a seam. */
    facts->core_width = map->wrap_x ? MIN(shapes->thickness, map->width) : shapes->thickness;
    facts->core_height = map->wrap_y ? MIN(shapes->thickness, map->height) : shapes->thickness;
    const int32_t ring = is_flat && is_open && shapes->loops.low > 0 ? 3 : 1;
    shapes->width = narrowed(shapes->width, MAX(facts->core_width, ring), map->width);
    shapes->height = narrowed(shapes->height, MAX(facts->core_height, ring), map->height);
    if (has_no_shape(shapes))
        return;
    const int64_t width = shapes->width.low, height = shapes->height.low;
    const int64_t thick = MAX(width * facts->core_height, height * facts->core_width);
    shapes->cells = narrowed(shapes->cells, MAX(thick, width + height - 1),
                             shapes->width.high * shapes->height.high);
    /* Each loop takes two cells more, and the first eight. */
    if (ring > 1)
        shapes->cells = narrowed(shapes->cells, 6 + 2 * MIN(shapes->loops.low, INT32_MAX),
                                 shapes->is_rectangle ? 0 : RANGE_OPEN);
    if (!shapes->is_rectangle || has_no_shape(shapes))
        return;
    fit_rectangles(shapes);
    if (!has_no_shape(shapes)) {
        facts->core_width = (int32_t)shapes->width.low;
        facts->core_height = (int32_t)shapes->height.low;
    }
}

/* Off squares, an area has a cell in each of its lines, and its core counts as one cell. */
static void narrow_shapes_on_lattice(const struct map *map, struct area_facts *facts)
{
    struct area_shapes *shapes = &facts->shapes;
    const int64_t thickness = map->wrap_x || map->wrap_y ? 1 : shapes->thickness;
    facts->core_width = facts->core_height = 1;
    shapes->width = narrowed(shapes->width, thickness, map->width);
    shapes->height = narrowed(shapes->height, thickness, map_rows(map));
    shapes->depth = narrowed(shapes->depth, 1, map_depth(map));
    if (is_empty(shapes->depth))
        shapes->cells = shapes->depth;
    if (has_no_shape(shapes))
        return;
    const int64_t width = shapes->width.low, height = shapes->height.low, depth = shapes->depth.low;
    /* A thickness of 2 or 3 takes 3 or 7 hexagons. */
    const int64_t least =
        map_is_of_hexagons(map) ? MAX(MAX(width, height), thickness * (thickness - 1) + 1)
        : shapes->is_rectangle  ? width * height * depth
                                : MAX(width + height + depth - 2, thickness * thickness * depth);
    shapes->cells = narrowed(shapes->cells, least,
                             shapes->width.high * shapes->height.high * shapes->depth.high);
}

static void narrow_number(struct area_facts *facts, const struct constraint_sets *sets)
{
    const struct area_sum *count = &sets->constraint->area_sum;
    struct range *number = &facts->shapes.is;
    if (groups_are_things(count) || count->sum.per != PER_MAP || count->sum.is_share ||
        !classes_have(count->of_areas, facts->shapes.of))
        return;
    if (count->sum.is.low > number->low &&
        (count->sum.each || (count->of_areas.count == 1 && sets->of.chosen == NO_FACES))) {
        number->low = count->sum.is.low;
        facts->fewest_by = sets->section;
    }
    if (count->sum.is.high < number->high && !sets->constraint->in.cells) {
        number->high = count->sum.is.high;
        facts->most_by = sets->section;
    }
}

struct area_facts area_facts_of(struct grid *grid, const struct area_class *class)
{
    const struct range any = {0, RANGE_OPEN};
    struct area_facts facts = {{class, any, any, any, any, any, .thickness = 1},
                               selection_new(grid, &class->walk.through),
                               .name = class->name};
    EACH_SETS (sets, grid)
        if (sets->constraint->primitive == GRAPH_AREAS && sets->constraint->areas.of == class) {
            facts.shapes = sets->constraint->areas;
            facts.section = facts.fewest_by = facts.most_by = sets->section;
        }
    EACH_SETS (sets, grid)
        if (sets->constraint->primitive == SUM_AREAS)
            narrow_number(&facts, sets);
    (map_is_of_squares(grid->map) ? narrow_shapes : narrow_shapes_on_lattice)(grid->map, &facts);
    facts.can_exist = !has_no_shape(&facts.shapes);
    grid_work(grid, grid->constraint_count + (uint64_t)grid->map->width);
    return facts;
}

void rule_out_areas(struct grid *grid, const struct area_facts *facts, const char *reason)
{
    const uint64_t before = grid->changes;
    if (facts->shapes.is.low > 0)
        grid_refute(grid, "%s Yet [%s] asks for %" PRId64 " of %s.", reason, facts->fewest_by,
                    facts->shapes.is.low, facts->name);
    EACH_CELL (cell, &facts->shapes.of->in, grid->map)
        if (grid_work(grid, grid->layers))
            prevent_match(grid, &facts->cells, cell, GLOBAL);
    if (grid->changes != before)
        grid->applied->note = reason;
}

void prepare_areas(struct grid *grid, struct constraint_sets *sets)
{
    sets->walk = &sets->constraint->areas.of->walk;
    sets->within = &sets->constraint->areas.of->in;
    sets->of = (struct selection){0};
    prepare_walk(grid, sets);
}

/*
 * Along each line of cells, marks those that begin a run of `length` marked ones or, to undo that,
 * those within such a run. Round a seam a run goes on, so the line is then read twice.
 */
static void sift_runs(struct grid *grid, bool is_across, int32_t length, bool is_undone)
{
    const struct map *map = grid->map;
    const int32_t size = is_across ? map->width : map->height;
    const int32_t lead = (is_across ? map->wrap_x : map->wrap_y) ? size : 0;
    for (int32_t line = 0;
         line < (is_across ? map->height : map->width) && grid_work(grid, (uint64_t)size); line++)
        for (int32_t i = -lead, run = is_undone ? length : 0; i < size; i++) {
            const int32_t along = i < 0 ? i + size : i, at = is_undone ? along : size - 1 - along;
            bool *cell =
                &grid->is_walkable[is_across ? line * map->width + at : at * map->width + line];
            run = *cell == is_undone ? 0 : run + 1;
            if (i >= 0)
                *cell = (run >= length) != is_undone;
        }
}

/* Takes away each cell that lies in no block of cells that may match: an opening of the mask. */
static void sift_thin_cells(struct grid *grid, struct constraint_sets *sets,
                            const struct area_facts *facts)
{
    const uint64_t before = grid->changes;
    for (int pass = 0; pass < 4; pass++)
        sift_runs(grid, pass % 2, pass % 2 ? facts->core_width : facts->core_height, pass >= 2);
    EACH_CELL (cell, sets->within, grid->map)
        if (!grid->is_walkable[cell] && grid_work(grid, 1))
            prevent_match(grid, &sets->through, cell, GLOBAL);
    if (grid->changes != before)
        sets->note =
            grid_text(grid, "[%s] rules out %s wherever no block of %dx%d fits.", sets->section,
                      sets->walk->through.text, facts->core_width, facts->core_height);
}

/* The cells of one component, which lie together in the queue of the latest search. */
struct area_component {
    uint32_t first, end;
    int64_t cells;
    struct box box;
    bool is_occupied; /* some cell must match */
};

static struct area_component component_at(struct grid *grid, uint32_t first)
{
    const struct bfs *bfs = &grid->bfs;
    struct area_component found = {first, .end = first};
    for (; found.end < bfs->count &&
           bfs->distances[bfs->queue[found.end]] == bfs->distances[bfs->queue[first]];
         found.end++) {
        const uint32_t cell = bfs->queue[found.end];
        if (!grid->is_walkable[cell])
            continue;
        found.cells++;
        const struct point at = map_position(grid->map, cell);
        found.box = box_union(found.box, (struct box){at.x, at.y, 1, 1});
        found.is_occupied |= cell_must_match(grid, &grid->applied->through, cell);
    }
    return found;
}

/* Cores that must share a row, or a column, need a cell between them unless `via` parts them. */
static int64_t most_areas_in(const struct map *map, const struct area_facts *facts,
                             struct area_component component)
{
    const int64_t by_cells = component.cells / facts->shapes.cells.low;
    if (map->wrap_x || map->wrap_y || !map_is_of_squares(map))
        return by_cells;
    const int32_t gap = !facts->shapes.of->walk.via;
    const int64_t across = component.box.width / facts->core_width,
                  down = component.box.height / facts->core_height;
    return MIN(by_cells, down == 1     ? (component.box.width + gap) / (facts->core_width + gap)
                         : across == 1 ? (component.box.height + gap) / (facts->core_height + gap)
                                       : across * down);
}

/* Each area lies within one component of the cells that may match. */
static void sift_components(struct grid *grid, struct constraint_sets *sets,
                            const struct area_facts *facts)
{
    const struct area_shapes *shapes = &facts->shapes;
    const uint64_t before = grid->changes;
    int64_t occupied = 0, places = 0, room = 0;
    find_components(grid);
    for (struct area_component at = {0}; at.end < grid->bfs.count && grid_work(grid, 1);) {
        at = component_at(grid, at.end);
        occupied += at.is_occupied;
        if (at.cells < shapes->cells.low || at.box.width < shapes->width.low ||
            at.box.height < shapes->height.low) {
            for (uint32_t i = at.first; i < at.end; i++)
                prevent_match(grid, &sets->through, grid->bfs.queue[i], GLOBAL);
            continue;
        }
        places++;
        room += most_areas_in(grid->map, facts, at);
    }
    /* For a single place, the packing has the better reasons. */
    if (places > 1 && room < shapes->is.low && grid_goes_on(grid))
        grid_refute(grid,
                    "[%s] asks for %" PRId64 " of %s, and the %" PRId64
                    " separate places where they may lie hold %" PRId64 " in all.",
                    facts->fewest_by, shapes->is.low, facts->name, places, room);
    if (grid->changes != before)
        sets->note = grid_text(grid,
                               "[%s] rules out %s wherever there is no room for %" PRId64
                               " joined cells that span %" PRId64 "x%" PRId64 ".",
                               sets->section, sets->walk->through.text, shapes->cells.low,
                               shapes->width.low, shapes->height.low);
    if (occupied > shapes->is.high)
        grid_refute(grid,
                    "There are %" PRId64 " of %s that nothing can join, and at most %" PRId64
                    " may be.",
                    occupied, shapes->of->name, shapes->is.high);
}

/* Each component of the cells that must match lies within one area. */
static void check_certain_cells(struct grid *grid, const struct constraint_sets *sets,
                                const struct area_shapes *shapes)
{
    map_ways(grid, sets, true);
    find_components(grid);
    for (struct area_component at = {0}; at.end < grid->bfs.count && grid_work(grid, 1);) {
        at = component_at(grid, at.end);
        if (at.cells > shapes->cells.high ||
            (!grid->map->wrap_x && at.box.width > shapes->width.high) ||
            (!grid->map->wrap_y && at.box.height > shapes->height.high))
            grid_refute(grid,
                        "The %s at %s has %" PRId64 " cells or more and spans %dx%d, which is more "
                        "than [%s] allows.",
                        shapes->of->name, cell_text(grid, grid->bfs.queue[at.first]), at.cells,
                        at.box.width, at.box.height, sets->section);
    }
}

/* An area lies within one of each class that has all its cells and all its steps. */
static void check_nesting(struct grid *grid, const struct area_facts *inner)
{
    const struct area_shapes *own = &inner->shapes;
    EACH_SETS (sets, grid) {
        const struct area_shapes *outer = &sets->constraint->areas;
        if (sets->constraint->primitive != GRAPH_AREAS || outer->of->in.cells ||
            outer->of->walk.via ||
            (own->cells.low <= outer->cells.high && own->width.low <= outer->width.high &&
             own->height.low <= outer->height.high) ||
            !faces_imply_match(grid, inner->cells.chosen, &sets->through))
            continue;
        rule_out_areas(grid, inner,
                       grid_text(grid,
                                 "Each %s has at least %" PRId64 " cells and spans %" PRId64
                                 "x%" PRId64 ". It lies within one %s, and [%s] allows none so "
                                 "large.",
                                 inner->name, own->cells.low, own->width.low, own->height.low,
                                 outer->of->name, sets->section));
    }
}

void sweep_areas(struct grid *grid, struct constraint_sets *sets)
{
    const struct area_facts facts = area_facts_of(grid, sets->constraint->areas.of);
    if (!facts.can_exist) {
        rule_out_areas(grid, &facts,
                       grid_text(grid, "No shape on a map of %s meets all the keys of [%s].",
                                 map_size_text(grid->map).text, sets->section));
        return;
    }
    check_nesting(grid, &facts);
    map_ways(grid, sets, false);
    sift_components(grid, sets, &facts);
    if (facts.core_width > 1 || facts.core_height > 1)
        sift_thin_cells(grid, sets, &facts);
    check_certain_cells(grid, sets, &facts.shapes);
}
