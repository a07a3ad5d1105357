/*
 * Counts of sides and blocks: a cell is near only so much, and a network near less than its cells.
 */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/flood.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

/* The cells of a vicinity, with its middle, and how many of them are new after one step. */
struct vicinity_size {
    int64_t cells, growth;
};

static struct vicinity_size extent_of(struct vicinity vicinity)
{
    struct vicinity_size extent = {0, 0};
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

/* Some cells, and all that a constraint lets one walk to from them, fall into few components. */
struct network {
    const struct constraint_sets *rule;
    int64_t parts; /* at most; 0 if there is no such bound */
};

/* Each component of a path has one of its goals, and one goal is in only one. */
static int64_t parts_of_path(struct grid *grid, const struct constraint_sets *sets, faceset faces)
{
    if (sets->path->none || !faceset_within(grid->sets, faces, sets->of.tiles) ||
        (sets->to.pieces != NO_FACES && (sets->walk->via || has_broken_piece(grid, &sets->to))))
        return 0;
    return most_things(grid, &sets->path->to).most;
}

/* The network that takes in each cell with one of the faces. */
static struct network network_of(struct grid *grid, const struct constraint_sets *sets,
                                 faceset faces)
{
    const struct constraint *constraint = sets->constraint;
    int64_t parts = 0;
    faces = faceset_and(grid->sets, faces, grid->all_live);
    if (constraint->primitive == GRAPH_CONNECTED)
        parts = constraint->connected.join.parts ? faceset_within(grid->sets, faces, sets->of.tiles)
                                                 : faces_imply_match(grid, faces, &sets->through);
    else if (constraint->primitive == GRAPH_DISTANCE)
        parts = parts_of_path(grid, sets, faces);
    else if (constraint->primitive == GRAPH_AREAS && !sets->within->cells &&
             faces_imply_match(grid, faces, &sets->through))
        parts = constraint->areas.is.high;
    return (struct network){sets, parts < grid->cells ? parts : 0};
}

/* Each cell of it shows one of these, or more. */
static faceset network_faces(struct grid *grid, struct network network)
{
    const struct selection *through = &network.rule->through;
    return faceset_or(grid->sets, faceset_minus(grid->sets, through->chosen, through->barred),
                      network.rule->trodden);
}

static const char *network_text(struct grid *grid, struct network network)
{
    return grid_text(
        grid, "by [%s] n cells of %s hang together%s", network.rule->section,
        faces_text(grid, network_faces(grid, network)),
        network.parts > 1 ? grid_text(grid, " in %" PRId64 " parts or fewer", network.parts) : "");
}

/* A network of n cells has `slope` * n + `constant` of something, and each thing needs `needed`. */
struct supply {
    int64_t slope, constant, needed;
    const char *noun;
};

static void bound_supply(struct relaxation *lp, const struct constraint_sets *near,
                         struct network network, struct supply supply)
{
    struct grid *grid = lp->grid;
    const struct selector *of = &near->constraint->vicinity.of;
    const faceset ground = network_faces(grid, network);
    const char *text = grid_text(grid,
                                 "%s, which leaves them at most %" PRId64 "n + %" PRId64
                                 " %s, and by [%s] each %s needs %" PRId64,
                                 network_text(grid, network), supply.slope, supply.constant,
                                 supply.noun, near->section, of->text, supply.needed);
    int64_t demand = 0;
    EACH_TALLY (tally, grid)
        if (tally_within(grid, tally, of) && (!tally->sum->is_share || !tally->of.pieces))
            demand = MAX(demand, MIN(tally->demand, LARGEST_AMOUNT));
    if (demand * supply.needed > supply.constant)
        text = grid_text(grid, "%s, so %" PRId64 " need %" PRId64 " cells of %s", text, demand,
                         (demand * supply.needed - supply.constant - 1) / supply.slope + 1,
                         faces_text(grid, ground));
    struct inequality *inequality = new_inequality(lp, NO_LOW, supply.constant, text);
    add_amounts(grid, inequality, near->of.anchored.one, supply.needed);
    add_amounts(grid, inequality, ground, -supply.slope);
}

/* Each cell of a component but the first lies beside an earlier one, so little near it is new. */
static void add_frontage(struct relaxation *lp, const struct constraint_sets *near,
                         struct network network, struct vicinity_size extent)
{
    struct grid *grid = lp->grid;
    const int64_t needed = MIN(near->constraint->vicinity.is.low, LARGEST_AMOUNT);
    const bool is_off_it = never_matches(grid, near->of.chosen, &network.rule->through) &&
                           (network.rule->trodden == NO_FACES ||
                            never_matches(grid, near->of.chosen,
                                          &(struct selection){.chosen = network.rule->trodden}));
    const char *close = vicinity_text(grid, near->vicinity);
    const bool is_by_sides = is_off_it && extent.cells == 1 + SIDES;
    bound_supply(lp, near, network,
                 (struct supply){extent.growth - is_off_it,
                                 (extent.cells - extent.growth) * network.parts, 1,
                                 is_by_sides ? "free sides"
                                             : grid_text(grid, "%scells %s",
                                                         is_off_it ? "other " : "", close)});
    if (needed > 1 && is_off_it && lie_apart(grid, &near->to))
        bound_supply(lp, near, network,
                     (struct supply){extent.cells - 3, 2 * network.parts, needed,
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

/* The cells of a picture that are new after a step along one axis, or along the other. */
static int64_t pattern_growth(const struct pattern *pattern)
{
    int64_t across = pattern->cell_count, down = pattern->cell_count;
    for (uint32_t i = 0; i < pattern->cell_count; i++)
        for (uint32_t j = 0; j < pattern->cell_count; j++) {
            const struct point way = pattern_offset(&pattern->cells[i], &pattern->cells[j]);
            across -= way.x == 1 && way.y == 0;
            down -= way.x == 0 && way.y == 1;
        }
    return MAX(MAX(across, down), 1);
}

static int64_t count_places(struct grid *grid, const struct pattern *pattern, const struct area *in)
{
    int64_t places = 0;
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, pattern->cell_count); cell++) {
        bool is_inside = true;
        for (uint32_t i = 0; is_inside && i < pattern->cell_count; i++) {
            const uint32_t other =
                map_shift(grid->map, cell, pattern_offset(pattern->cells, &pattern->cells[i]));
            is_inside = other != NO_CELL && area_has(in, other);
        }
        places += is_inside;
    }
    return places;
}

void add_blocks_to_break(struct relaxation *lp, const struct constraint_sets *sets, faceset kind)
{
    struct grid *grid = lp->grid;
    const struct pattern *pattern = sets->constraint->pattern.patterns;
    const uint32_t layer = only_layer(grid, kind);
    if (layer != 0 || !map_is_of_squares(grid->map) ||
        pattern->cell_count > LARGEST_COUNTED_RADIUS * LARGEST_COUNTED_RADIUS)
        return;
    const faceset others = faceset_minus(grid->sets, grid->live[layer], kind);
    EACH_SETS (rule, grid) {
        const struct network network = network_of(grid, rule, others);
        if (network.parts == 0)
            continue;
        const int64_t growth = pattern_growth(pattern),
                      first = (pattern->cell_count - growth) * network.parts;
        const int64_t places = count_places(grid, pattern, &sets->constraint->in);
        const char *text = grid_text(
            grid,
            "each of the %" PRId64 " places of the picture of [%s] needs a cell of %s; %s, "
            "and touch at most %" PRId64 "n + %" PRId64 " places, so it takes %" PRId64,
            places, sets->section, faces_text(grid, others), network_text(grid, network), growth,
            first, (places - first + growth - 1) / growth);
        add_amounts(grid, new_inequality(lp, places - first, RANGE_OPEN, text),
                    network_faces(grid, network), growth);
    }
}

void add_sides(struct relaxation *lp, const struct constraint_sets *near)
{
    struct grid *grid = lp->grid;
    if (!map_is_of_squares(grid->map) || near->vicinity.sides ||
        near->vicinity.distance > LARGEST_COUNTED_RADIUS || !vicinity_has(near->vicinity, 1, 0) ||
        !lie_apart(grid, &near->of))
        return;
    const struct vicinity_size extent = extent_of(near->vicinity);
    add_gaps(lp, near, extent.cells - 1);
    EACH_SETS (rule, grid) {
        if (near->constraint->vicinity.is.low == 0)
            break;
        const struct network network = network_of(grid, rule, near->to.chosen);
        if (network.parts > 0)
            add_frontage(lp, near, network, extent);
    }
}
