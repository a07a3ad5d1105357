/* The sums that edges and walks put bounds on. */
#include <inttypes.h>

#include "prove/grid/flood.h"
#include "prove/grid/relaxation.h"
#include "prove/grid/wording.h"

/* A connected network has at least one link fewer than it has cells. */
static void add_network(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    const struct connectivity *connect = &sets->constraint->connected;
    faceset involved = faceset_or(grid->sets, sets->through.chosen, sets->through.barred);
    EACH_SIDE (side, grid->map)
        involved = faceset_or(grid->sets, involved, sets->crossings.possible[side]);
    if (connect->join.parts || !connect->walk.via || connect->walk.via[LABEL_EMPTY] ||
        only_layer(grid, involved) == MAX_LAYERS)
        return;
    const char *text =
        grid_text(grid, "the one network of [%s] needs a fork for each dead end past the second",
                  sets->section);
    struct inequality *inequality = new_inequality(lp, NO_LOW, 2, text);
    const faceset walkable = faceset_minus(grid->sets, sets->through.chosen, sets->through.barred);
    add_amounts(grid, inequality, walkable, 2);
    EACH_SIDE (side, grid->map)
        add_side_amounts(lp, inequality,
                         faceset_and(grid->sets, walkable, sets->crossings.possible[side]), side,
                         -1);
}

/* An inequality that adds up at least the walkable cells. */
static void bound_walk(struct relaxation *lp, const struct constraint_sets *sets, int64_t low,
                       const char *text)
{
    const faceset ends = faceset_or(lp->grid->sets, sets->of.chosen, sets->to.chosen);
    add_amounts(lp->grid, new_inequality(lp, low, RANGE_OPEN, text),
                faceset_or(lp->grid->sets, sets->through.chosen, ends), 1);
}

/*
 * A shortest walk meets each free run of a row in one stretch, or it could cut along the run. So it
 * changes row less often than there are runs, and each wall makes one more. Columns are alike.
 */
static void add_detours(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    const struct map *map = grid->map;
    const int64_t length = MIN(sets->path->length.low, LARGEST_AMOUNT);
    int64_t straight = (int64_t)map->width + map->height - 2;
    if (!map_is_of_squares(map) || map->wrap_x || map->wrap_y || sets->walk->via)
        return;
    if (map->holes)
        straight += 2 * (int64_t)bitset_count(map->holes, bitset_words(grid->cells));
    if (length <= straight)
        return;
    const faceset walls = faceset_minus(
        grid->sets,
        faceset_or(grid->sets, faceset_minus(grid->sets, grid->live[0], sets->through.chosen),
                   sets->through.barred),
        sets->trodden);
    const int64_t needed = (length - straight + 1) / 2;
    const char *text =
        grid_text(grid,
                  "no walk of [%s] is longer than %" PRId64 " steps and 2 for each cell "
                  "that blocks it, so %" PRId64 " steps need %" PRId64 " cells of %s",
                  sets->section, straight, length, needed, faces_text(grid, walls));
    add_amounts(grid, new_inequality(lp, needed, RANGE_OPEN, text), walls, 1);
}

static void add_path(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    const struct distance *path = &sets->constraint->distance;
    if (path->none || path->length.low < 2 || !must_exist(grid, &path->from, sets->of.chosen))
        return;
    bound_walk(lp, sets, MIN(path->length.low, LARGEST_AMOUNT) + 1,
               grid_text(grid, "[%s] needs more than %" PRId64 " cells to walk on", sets->section,
                         path->length.low));
    add_detours(lp, sets);
}

/* Things that are joined and far apart each have the first half of a walk to themselves. */
static void add_joins(struct relaxation *lp, const struct constraint_sets *sets,
                      const struct constraint_sets *apart)
{
    struct grid *grid = lp->grid;
    const struct vicinity_sum *sum = &apart->constraint->vicinity;
    EACH_TALLY (tally, grid) {
        const int64_t cells = MIN(tally->demand, LARGEST_AMOUNT) * ((sum->radius + 1) / 2);
        if (tally->demand > 1 && !tally->sum->is_share && connect_joins(grid, sets, tally) &&
            tally_within(grid, tally, &sum->of) && tally_within(grid, tally, &sum->to))
            bound_walk(lp, sets, cells,
                       grid_text(grid,
                                 "[%s] needs %" PRId64 " cells or more to join %" PRId64
                                 " of %s that [%s] keeps apart",
                                 sets->section, cells, tally->demand, tally->noun, apart->section));
    }
}

/* Widens a span along x and y so that it reaches into the box. It may run backward. */
static void reach_into(struct range span[2], struct box box)
{
    if (box.width == 0)
        return;
    span[0] = (struct range){MIN(span[0].low, box.x + box.width - 1), MAX(span[0].high, box.x)};
    span[1] = (struct range){MIN(span[1].low, box.y + box.height - 1), MAX(span[1].high, box.y)};
}

/* A network has a cell for each column and each row that lies between the things that it joins. */
static void add_span(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    struct range span[2] = {{grid->map->width, 0}, {grid->map->height, 0}};
    if (sets->has_broken_end || !map_is_of_squares(grid->map))
        return;
    EACH_TALLY (tally, grid)
        if (tally->demand > 0 && connect_joins(grid, sets, tally))
            reach_into(span, candidate_box(grid, tally));
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (is_joined(grid, sets, cell))
            reach_into(span, cell_box(grid->map, cell));
    const int64_t steps = (grid->map->wrap_x ? 0 : MAX(span[0].high - span[0].low, 0)) +
                          (grid->map->wrap_y ? 0 : MAX(span[1].high - span[1].low, 0));
    if (steps > 0)
        bound_walk(lp, sets, steps + 1,
                   grid_text(grid,
                             "[%s] needs %" PRId64 " cells or more to reach all that it joins",
                             sets->section, steps + 1));
}

/* The live faces whose piece, if they have one, ends at that side. */
static faceset open_faces(struct grid *grid, uint32_t layer, enum side side)
{
    EACH_FACE (f, grid->sets, grid->live[layer])
        if (grid->scenario->faces[f].inner[side] == BLANK)
            faceset_draft(grid->sets, f);
    return faceset_finish(grid->sets);
}

/* Splits the edges along one axis into families that fit only each other. Each has two ends. */
static void add_edges(struct relaxation *lp, uint32_t layer, enum side side, uint32_t limit)
{
    struct grid *grid = lp->grid;
    struct facesets *sets = grid->sets;
    const enum side back = map_opposite(grid->map, side);
    const faceset all_near = open_faces(grid, layer, side), all_far = open_faces(grid, layer, back);
    for (faceset left = all_near; left != NO_FACES && lp->equations.count < limit;) {
        faceset near = faceset_of(sets, faceset_next(sets, left, 0)), far = NO_FACES;
        for (faceset before = NO_FACES; near != before && grid_work(grid, 1);) {
            before = near;
            far = faceset_and(sets, faceset_partners(sets, near, side), all_far);
            near = faceset_or(sets, near,
                              faceset_and(sets, faceset_partners(sets, far, back), all_near));
        }
        left = faceset_minus(sets, left, near);
        if (near == all_near || !grid_work(grid, STEPS_IN_A_NODE))
            return;
        struct inequality *inequality =
            new_inequality(lp, 0, 0, "each edge needs one that fits it on the next cell");
        add_side_amounts(lp, inequality, near, side, 1);
        add_side_amounts(lp, inequality, far, back, -1);
        inequality->side = side;
        if (inequality->side_amounts && grid->is_explaining)
            inequality->label = labels_text(grid, near, side);
    }
}

static faceset faces_showing(struct grid *grid, uint32_t layer, enum side side, uint32_t label)
{
    const faceset open = open_faces(grid, layer, side);
    EACH_FACE (f, grid->sets, open)
        if (grid->scenario->faces[f].edges[side] == label)
            faceset_draft(grid->sets, f);
    grid->sets->work += faceset_size(grid->sets, open);
    return faceset_finish(grid->sets);
}

/* " and lies on black", if the faces can only lie on one colour of a chessboard. */
static const char *colour_text(struct grid *grid, faceset faces)
{
    bool has_colour[2] = {false, false};
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        if (cell_may_show(grid, faces, cell))
            has_colour[colour_of(grid->map, cell, (struct colouring){2, COLOUR_DIAGONALS})] = true;
    return has_colour[0] == has_colour[1] ? ""
           : has_colour[0]                ? " and lies on black"
                                          : " and lies on white";
}

/* How many edges with the label each tile has. */
static const char *degree_text(struct grid *grid, const faceset showing[MAX_SIDES], faceset any)
{
    const char *text = "";
    for (uint32_t degree = 1; degree <= grid->map->lattice->side_count && grid->is_explaining;
         degree++) {
        EACH_FACE (f, grid->sets, any) {
            uint32_t count = 0;
            EACH_SIDE (side, grid->map)
                count += faceset_has(grid->sets, showing[side], f);
            if (count == degree)
                faceset_draft(grid->sets, f);
        }
        const faceset faces = faceset_finish(grid->sets);
        if (faces == any)
            return grid_text(grid,
                             ", and each cell with one has %" PRIu32
                             ", so as many of those are black as white",
                             degree);
        if (faces != NO_FACES)
            text = grid_text(grid, "%s%s each %s has %" PRIu32 "%s", text,
                             *text ? "," : ", so both colours have as many, but",
                             faces_text(grid, faces), degree, colour_text(grid, faces));
    }
    return text;
}

/* A label that fits only itself shows as often on black cells of a chessboard as on white ones. */
static void add_chessboard(struct relaxation *lp, uint32_t layer, uint32_t label)
{
    struct grid *grid = lp->grid;
    faceset showing[MAX_SIDES] = {0}, any = NO_FACES;
    EACH_SIDE (side, grid->map) {
        showing[side] = faces_showing(grid, layer, side, label);
        any = faceset_or(grid->sets, any, showing[side]);
    }
    EACH_SIDE (side, grid->map) {
        const faceset partners = faceset_and(
            grid->sets, faceset_partners(grid->sets, showing[side], side), grid->live[layer]);
        if (any == NO_FACES ||
            !faceset_within(grid->sets, partners, showing[map_opposite(grid->map, side)]))
            return;
    }
    const char *text =
        grid_text(grid, "each edge %s joins a black cell to a white one of a chessboard%s",
                  grid->scenario->labels[label].name, degree_text(grid, showing, any));
    struct inequality *inequality = new_inequality(lp, 0, 0, text);
    inequality->is_chequered = true;
    EACH_SIDE (side, grid->map)
        add_side_amounts(lp, inequality, showing[side], side, 1);
}

bool fixes_degree(const struct grid *grid, const struct constraint_sets *sets)
{
    const struct vicinity_sum *sum = &sets->constraint->vicinity;
    return sets->constraint->primitive == SUM_VICINITY && map_is_of_squares(grid->map) &&
           sum->is.low == sum->is.high && sum->is.low > 0 && sum->is.low <= SIDES && !sum->sides &&
           vicinity_has(sets->vicinity, 1, 0) && !vicinity_has(sets->vicinity, 1, 1) &&
           sets->to.pieces == NO_FACES;
}

/* The same for tiles that each have a fixed number of their own kind beside them. */
static void add_degrees(struct relaxation *lp, const struct constraint_sets *first)
{
    struct grid *grid = lp->grid;
    const faceset tiles = faceset_and(grid->sets, first->to.tiles, grid->all_live);
    faceset degrees[SIDES + 1] = {0}, left = tiles;
    const char *text = "";
    if (only_layer(grid, tiles) == MAX_LAYERS || faceset_meets(grid->sets, tiles, lp->pieces))
        return;
    EACH_SETS (sets, grid) {
        const faceset own = faceset_and(grid->sets, sets->of.tiles, left);
        if (!fixes_degree(grid, sets) || sets->to.tiles != first->to.tiles || own == NO_FACES)
            continue;
        if (left == tiles && sets != first)
            return;
        const int64_t degree = sets->constraint->vicinity.is.low;
        degrees[degree] = faceset_or(grid->sets, degrees[degree], own);
        left = faceset_minus(grid->sets, left, own);
        text = grid_text(grid, "%s, and by [%s] each %s has %" PRId64 "%s", text, sets->section,
                         faces_text(grid, own), degree,
                         grid->is_explaining ? colour_text(grid, own) : "");
    }
    if (left != NO_FACES)
        return;
    struct inequality *inequality = new_inequality(
        lp, 0, 0,
        grid_text(
            grid,
            "the cells of %s have as many such neighbours on black as on white of a chessboard%s",
            faces_text(grid, tiles), text));
    inequality->is_chequered = true;
    for (int64_t degree = 1; degree <= SIDES; degree++)
        add_amounts(grid, inequality, degrees[degree], degree);
}

static void add_chessboards(struct relaxation *lp)
{
    struct grid *grid = lp->grid;
    if (!grid->map->lattice->is_two_coloured || (grid->map->wrap_x && grid->map->width % 2) ||
        (grid->map->wrap_y && map_rows(grid->map) % 2))
        return;
    EACH_SETS (sets, grid)
        if (fixes_degree(grid, sets))
            add_degrees(lp, sets);
    for (uint32_t layer = 0;
         layer < grid->layers && grid->scenario->label_count <= MOST_CHESSBOARD_LABELS; layer++)
        for (uint32_t label = LABEL_EMPTY + 1; label < grid->scenario->label_count; label++)
            add_chessboard(lp, layer, label);
}

void add_links(struct relaxation *lp)
{
    const struct grid *grid = lp->grid;
    EACH_SETS (sets, grid) {
        if (!has_room(lp))
            return;
        if (sets->constraint->primitive == GRAPH_DISTANCE) {
            add_path(lp, sets);
        } else if (sets->constraint->primitive == GRAPH_CONNECTED) {
            add_network(lp, sets);
            EACH_SETS (apart, grid)
                if (sets->constraint->connected.join.parts && keeps_distance(apart->constraint))
                    add_joins(lp, sets, apart);
            add_span(lp, sets);
        }
    }
    const uint32_t limit = MIN(lp->equations.count + MOST_EDGE_INEQUALITIES, MAX_INEQUALITIES);
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        EACH_SIDE (side, grid->map)
            if (side_leads_on(grid->map->lattice, side))
                add_edges(lp, layer, side, limit);
    if (lp->colouring.period == 2)
        add_chessboards(lp);
}
