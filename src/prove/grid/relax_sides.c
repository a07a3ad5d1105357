/* Counts of sides: a cell has only so many neighbours, and a network uses some up to hold together.
 */
#include <inttypes.h>

#include "prove/grid/flood.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

/* The cells of a vicinity, with its middle, and how many of them are new after one step. */
struct extent {
    int64_t cells, growth;
};

static struct extent extent_of(struct vicinity vicinity)
{
    struct extent extent = {0, 0};
    for (int32_t dy = -vicinity.distance; dy <= vicinity.distance; dy++) {
        extent.growth += vicinity_has(vicinity, 0, dy);
        for (int32_t dx = -vicinity.distance; dx <= vicinity.distance; dx++)
            extent.cells += vicinity_has(vicinity, dx, dy);
    }
    return extent;
}

/* Whether no two of the things can share a cell. */
static bool lie_apart(struct grid *grid, const struct selection *things)
{
    return only_layer(grid, things->chosen) < MAX_LAYERS &&
           !faceset_meets(grid->sets, things->covering.two, grid->all_live);
}

static bool never_matches(struct grid *grid, faceset faces, const struct selection *cells)
{
    const faceset rest = faceset_minus(grid->sets, faces, cells->barred);
    return !faceset_meets(grid->sets, rest, grid->all_live) ||
           (!faceset_meets(grid->sets, rest, cells->chosen) &&
            only_layer(grid, faceset_or(grid->sets, rest, cells->chosen)) < MAX_LAYERS);
}

/* A network of n cells has `slope` * n + `constant` of something, and each thing needs `needed`. */
struct supply {
    int64_t slope, constant, needed;
    const char *noun;
};

static void bound_supply(struct relaxation *lp, const struct constraint_sets *near,
                         const struct constraint_sets *network, struct supply supply)
{
    struct grid *grid = lp->grid;
    const struct selector *of = &near->constraint->vicinity.of;
    const char *ground = network->walk->through.text;
    const char *text =
        grid_text(grid,
                  "by [%s] n cells of %s hang together, which leaves them at most "
                  "%" PRId64 "n + %" PRId64 " %s, and by [%s] each %s needs %" PRId64,
                  network->section, ground, supply.slope, supply.constant, supply.noun,
                  near->section, of->text, supply.needed);
    int64_t demand = 0;
    EACH_TALLY (tally, grid)
        if (tally_within(grid, tally, of) && (!tally->sum->is_share || !tally->of.pieces))
            demand = MAX(demand, MIN(tally->demand, LARGEST_AMOUNT));
    if (demand * supply.needed > supply.constant)
        text = grid_text(grid, "%s, so %" PRId64 " need %" PRId64 " cells of %s", text, demand,
                         (demand * supply.needed - supply.constant - 1) / supply.slope + 1, ground);
    struct inequality *inequality = new_inequality(lp, NO_LOW, supply.constant, text);
    add_amounts(grid, inequality, near->of.anchored.one, supply.needed);
    add_amounts(grid, inequality,
                faceset_minus(grid->sets, network->through.chosen, network->through.barred),
                -supply.slope);
}

/* Each cell of a network but the first lies beside an earlier one, and so has little new near it.
 */
static void add_frontage(struct relaxation *lp, const struct constraint_sets *near,
                         const struct constraint_sets *network, struct extent extent)
{
    struct grid *grid = lp->grid;
    const int64_t needed = MIN(near->constraint->vicinity.is.low, LARGEST_AMOUNT);
    const bool is_off_it = never_matches(grid, near->of.chosen, &network->through);
    const char *close = vicinity_text(grid, near->vicinity);
    const bool is_by_sides = is_off_it && extent.cells == 1 + SIDES;
    bound_supply(lp, near, network,
                 (struct supply){extent.growth - is_off_it, extent.cells - extent.growth, 1,
                                 is_by_sides ? "free sides"
                                             : grid_text(grid, "%scells %s",
                                                         is_off_it ? "other " : "", close)});
    if (needed > 1 && is_off_it && lie_apart(grid, &near->to))
        bound_supply(lp, near, network,
                     (struct supply){extent.cells - 3, 2, needed,
                                     is_by_sides
                                         ? "free sides"
                                         : grid_text(grid, "pairs with other cells %s", close)});
}

/* How often a cell that may hold one of the things has the outside or a hole near it. */
static int64_t count_outside(struct grid *grid, const struct constraint_sets *near)
{
    const int32_t radius = near->vicinity.distance, span = 2 * radius + 1;
    int64_t outside = 0;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++) {
        const struct box inland = {radius, radius, grid->map->width - 2 * radius,
                                   grid->map->height - 2 * radius};
        if ((!grid->map->holes &&
             box_has(inland, map_x(grid->map, cell), map_y(grid->map, cell))) ||
            !cell_may_show(grid, near->of.chosen, cell))
            continue;
        for (int32_t i = 0; i < span * span && grid_work(grid, 1); i++)
            outside += vicinity_has(near->vicinity, i % span - radius, i / span - radius) &&
                       map_offset(grid->map, cell, i % span - radius, i / span - radius) == NO_CELL;
    }
    return outside;
}

/* Where few neighbours of a tile may be of `to`, the rest are not, and each of those serves few. */
static void add_gaps(struct relaxation *lp, const struct constraint_sets *near, int64_t neighbours)
{
    struct grid *grid = lp->grid;
    const struct map *map = grid->map;
    const struct vicinity_sum *sum = &near->constraint->vicinity;
    const int64_t gaps = neighbours - MIN(sum->is.high, neighbours);
    if (gaps == 0 || near->of.pieces != NO_FACES || near->to.pieces != NO_FACES ||
        !lie_apart(grid, &near->to) || (map->wrap_x && map->width <= 2 * near->vicinity.distance) ||
        (map->wrap_y && map->height <= 2 * near->vicinity.distance))
        return;
    int64_t cells = 0;
    for (uint32_t zone = 0; zone < lp->zone_count; zone++)
        cells += lp->equations.bounds[zone].low;
    cells /= grid->layers;
    const int64_t outside = count_outside(grid, near);
    const char *text = grid_text(
        grid,
        "by [%s] each %s needs %" PRId64 " of the %" PRId64 " cells round it without %s; of the "
        "map's %" PRId64 " cells each such one serves %" PRId64
        " at most, and the outside %" PRId64,
        near->section, sum->of.text, gaps, neighbours, sum->to.text, cells, neighbours, outside);
    struct inequality *inequality = new_inequality(lp, NO_LOW, neighbours * cells + outside, text);
    add_amounts(grid, inequality, near->of.tiles, gaps);
    add_amounts(grid, inequality, near->to.tiles, neighbours);
}

void add_sides(struct relaxation *lp, const struct constraint_sets *near)
{
    struct grid *grid = lp->grid;
    if (!map_is_of_squares(grid->map) || near->vicinity.sides ||
        near->vicinity.distance > LARGEST_COUNTED_RADIUS || !vicinity_has(near->vicinity, 1, 0) ||
        !lie_apart(grid, &near->of))
        return;
    const struct extent extent = extent_of(near->vicinity);
    add_gaps(lp, near, extent.cells - 1);
    EACH_SETS (network, grid)
        if (near->constraint->vicinity.is.low > 0 &&
            network->constraint->primitive == GRAPH_CONNECTED &&
            !network->constraint->connected.join.parts &&
            faces_imply_match(grid, near->to.chosen, &network->through))
            add_frontage(lp, near, network, extent);
}
