/*
 * Ways that must cross. Take the cells that either of two ways may use, and go round their rim. If
 * the ends of the two take turns along it, the ways share a cell, by Jordan's curve theorem. That
 * holds round a hole and on a cylinder too, but not on a torus.
 */
#include <stdlib.h>

#include "prove/grid/arcs.h"
#include "prove/grid/wording.h"

/* The cells round one gap in the ground, in order. One that it passes twice is listed twice. */
struct rim {
    LIST(uint32_t) cells;
    bool *has; /* for each cell of the map */
};

/* In every layout a way takes in one of `length` + 1 cells of the rim, from `start` on. */
struct end {
    size_t start, length;
    const char *noun;
};

/* All of its ends are joined to each other or, for a path, to the first. */
struct rim_way {
    const struct constraint_sets *sets;
    struct end ends[MOST_ENDS];
    uint32_t count;
};

/* The things with one of these faces that touch one group of a tally or, without that, all. */
struct candidates {
    const struct selection *of;
    const struct tally *tally;
    uint32_t group;
};

/* Whether the constraint needs a walk from each of some things to one of `to`. */
static bool has_goal(const struct constraint_sets *sets)
{
    return sets->constraint->primitive == GRAPH_QUEST || (sets->path && !sets->path->none);
}

static bool is_way(struct grid *grid, const struct constraint_sets *sets)
{
    if (sets->constraint->primitive == GRAPH_CONNECTED)
        return !sets->has_broken_end;
    return has_goal(sets) && has_only_steps(sets) && !sets->has_broken_end &&
           !has_broken_piece(grid, &sets->to);
}

/* The faces that make a cell walkable, whether or not it matches `through`. */
static faceset things_walked(struct grid *grid, const struct constraint_sets *sets)
{
    return faceset_or(grid->sets, sets->trodden, sets->gates);
}

/*
 * How a cell can be on a way: it shows one of the faces, and matches the selection if there is one.
 */
struct use {
    faceset faces;
    const struct selection *match;
};

static void assume_use(struct grid *grid, struct use use, uint32_t cell, uint32_t layer)
{
    grid_keep(grid, grid_slot(grid, cell, layer), use.faces, GLOBAL);
    if (use.match)
        require_match(grid, use.match, cell, grid->layers, GLOBAL);
}

static bool may_have_both(struct grid *grid, struct use first, struct use second, uint32_t cell)
{
    for (uint32_t a = 0; a < grid->layers; a++)
        for (uint32_t b = 0; b < grid->layers && grid_work(grid, 1); b++) {
            if (!faceset_meets(grid->sets, grid_at(grid, cell, a), first.faces) ||
                !faceset_meets(grid->sets, grid_at(grid, cell, b), second.faces))
                continue;
            const size_t mark = grid_assume(grid);
            assume_use(grid, first, cell, a);
            assume_use(grid, second, cell, b);
            propagate(grid);
            const bool survives = !grid->is_refuted;
            grid_retract(grid, mark);
            if (survives)
                return true;
        }
    return false;
}

/* The faces that a walk with `via` can step off. */
static struct use use_by_sides(struct grid *grid, const struct constraint_sets *sets)
{
    struct use use = {NO_FACES, NULL};
    EACH_SIDE (side, grid->map)
        use.faces = faceset_or(grid->sets, use.faces, sets->crossings.possible[side]);
    return use;
}

static bool may_share(struct grid *grid, const struct constraint_sets *a,
                      const struct constraint_sets *b, uint32_t cell)
{
    const struct use firsts[] = {{a->through.chosen, &a->through}, {things_walked(grid, a), NULL}},
                     seconds[] = {{b->through.chosen, &b->through}, {things_walked(grid, b), NULL}};
    if (a->walk->via && b->walk->via && !a->locks && !b->locks &&
        !may_have_both(grid, use_by_sides(grid, a), use_by_sides(grid, b), cell))
        return false;
    for (size_t i = 0; i < 4; i++)
        if (may_have_both(grid, firsts[i / 2], seconds[i % 2], cell))
            return true;
    return false;
}

static bool may_walk(struct grid *grid, const struct constraint_sets *sets, uint32_t cell)
{
    return cell_may_match(grid, &sets->through, cell, grid->layers) ||
           cell_may_show(grid, things_walked(grid, sets), cell);
}

/* Makes the grid's `is_walkable` the ground of both ways. False if they may share a cell. */
static bool map_disjoint_ways(struct grid *grid, const struct constraint_sets *a,
                              const struct constraint_sets *b)
{
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, grid->layers); cell++) {
        if (may_share(grid, a, b, cell))
            return false;
        grid->is_walkable[cell] = may_walk(grid, a, cell) || may_walk(grid, b, cell);
        grid->exits[cell] = 0;
    }
    return grid_goes_on(grid);
}

static uint32_t ground_beside(const struct grid *grid, uint32_t cell, enum side side)
{
    const uint32_t other = map_neighbour(grid->map, cell, side);
    return other != NO_CELL && grid->is_walkable[other] ? other : NO_CELL;
}

static void add_to_rim(struct grid *grid, struct rim *rim, uint32_t cell)
{
    rim->has[cell] = true;
    grid_has_memory(grid, LIST_PUSH(rim->cells, cell));
}

/*
 * Follows the gap across `side` with the left hand, and marks in `exits` each side that it passes.
 */
static void trace_rim(struct grid *grid, struct rim *rim, uint32_t cell, enum side side)
{
    while (rim->cells.count > 0)
        rim->has[rim->cells.at[--rim->cells.count]] = false;
    while (!(grid->exits[cell] >> side & 1) && grid_work(grid, 2)) {
        const enum side ahead = (side + 1) % SIDES;
        const uint32_t next = ground_beside(grid, cell, ahead);
        grid->exits[cell] |= (uint8_t)(1U << side);
        if (next == NO_CELL) {
            side = ahead;
            continue;
        }
        add_to_rim(grid, rim, cell = next);
        if (ground_beside(grid, next, side) != NO_CELL) {
            add_to_rim(grid, rim, cell = ground_beside(grid, next, side));
            side = side_opposite(ahead);
        }
    }
}

static bool is_in_group(const struct grid *grid, const struct candidates *choice, uint32_t cell)
{
    uint32_t groups[2];
    if (!choice->tally)
        return true;
    if (!area_has(choice->tally->in, cell))
        return false;
    const uint32_t count = count_groups_of(choice->tally->sum, grid->map, cell, groups);
    return groups[0] == choice->group || groups[count - 1] == choice->group;
}

/* Whether a placement with that face on the slot would have a cell on the rim. */
static bool touches_rim(struct grid *grid, const struct rim *rim, uint32_t face, uint32_t cell,
                        uint32_t layer)
{
    const struct placement piece = placement_showing(grid->scenario, face, cell, layer);
    for (uint32_t i = 0; i < placement_size(grid->scenario, &piece) && grid_work(grid, 1); i++) {
        const uint32_t own = placement_cell(grid->scenario, &piece, i);
        if (own != NO_CELL && rim->has[own])
            return true;
    }
    return false;
}

/* Whether each thing of the choice has a cell on the rim. `*strays` if some have others too. */
static bool keeps_to_rim(struct grid *grid, const struct rim *rim, const struct candidates *choice,
                         bool *strays)
{
    for (uint32_t slot = 0; slot < grid->slots && grid_work(grid, 1); slot++) {
        const uint32_t cell = slot % grid->cells;
        const faceset faces = faceset_and(grid->sets, grid->at[slot], choice->of->chosen);
        if (faces == NO_FACES || rim->has[cell] || !is_in_group(grid, choice, cell))
            continue;
        if (faceset_meets(grid->sets, faces, choice->of->tiles) ||
            (choice->tally && choice->tally->sum->is_share))
            return false;
        *strays = true;
        EACH_FACE (f, grid->sets, faces)
            if (!touches_rim(grid, rim, f, cell, slot / grid->cells))
                return false;
    }
    return true;
}

static void add_end(struct rim_way *way, struct end end)
{
    if (way->count < MOST_ENDS)
        way->ends[way->count++] = end;
}

/* Takes a cell off the rim, if each of the things that may lie on it has another there. */
static bool do_without(struct grid *grid, const struct rim *rim, const struct selection *of,
                       uint32_t cell)
{
    bool is_spare = true;
    rim->has[cell] = false;
    for (uint32_t layer = 0; layer < grid->layers; layer++)
        EACH_FACE (f, grid->sets, faceset_and(grid->sets, grid_at(grid, cell, layer), of->chosen))
            is_spare &=
                !faceset_has(grid->sets, of->tiles, f) && touches_rim(grid, rim, f, cell, layer);
    rim->has[cell] = !is_spare;
    return is_spare;
}

/* A piece has several cells on the rim, and any one of them will do. */
static struct end trim_end(struct grid *grid, const struct rim *rim, const struct selection *of,
                           struct end end)
{
    const size_t size = rim->cells.count;
    while (end.length > 0 && do_without(grid, rim, of, rim->cells.at[end.start]))
        end = (struct end){(end.start + 1) % size, end.length - 1, end.noun};
    while (end.length > 0 &&
           do_without(grid, rim, of, rim->cells.at[(end.start + end.length) % size]))
        end.length--;
    for (size_t i = 0; i < size; i++)
        rim->has[rim->cells.at[i]] = true;
    return end;
}

/*
 * Adds the shortest stretch of the rim that one of the things, which must exist, is sure to touch.
 */
static void add_choice(struct grid *grid, const struct rim *rim, struct candidates choice,
                       const char *noun, struct rim_way *way)
{
    const size_t size = rim->cells.count;
    size_t last = SIZE_MAX, widest = 0, start = 0;
    bool strays = false;
    if (!keeps_to_rim(grid, rim, &choice, &strays))
        return;
    for (size_t i = 0; i < 2 * size && grid_work(grid, 1); i++) {
        const uint32_t cell = rim->cells.at[i % size];
        if (!cell_may_show(grid, choice.of->chosen, cell) ||
            !(strays || is_in_group(grid, &choice, cell)))
            continue;
        if (last != SIZE_MAX && i - last > widest) {
            widest = i - last;
            start = i % size;
        }
        last = i;
    }
    const struct end end = {start, size - widest, noun};
    if (widest > 0)
        add_end(way, strays ? trim_end(grid, rim, choice.of, end) : end);
}

/* Of a tally with many groups, the first and the last are the likeliest to lie on the rim. */
static void add_demands(struct grid *grid, const struct rim *rim, const struct tally *tally,
                        struct rim_way *way)
{
    uint32_t first = 0, last = tally->group_count - 1;
    while (tally->bounds[first].low <= 0)
        first++;
    while (tally->bounds[last].low <= 0)
        last--;
    add_choice(grid, rim, (struct candidates){&tally->of, tally, first}, tally->noun, way);
    if (last != first)
        add_choice(grid, rim, (struct candidates){&tally->of, tally, last}, tally->noun, way);
}

static void find_ends(struct grid *grid, const struct rim *rim, struct rim_way *way)
{
    const struct constraint_sets *sets = way->sets;
    const struct selector *of = constraint_profile(sets->constraint).of;
    way->count = 0;
    if (has_goal(sets))
        add_choice(grid, rim, (struct candidates){.of = &sets->to},
                   constraint_profile(sets->constraint).to->text, way);
    if (has_goal(sets) && way->count == 0)
        return;
    EACH_TALLY (tally, grid)
        if (tally->demand > 0 &&
            (has_goal(sets) ? tally_within(grid, tally, of) : connect_joins(grid, sets, tally)) &&
            !has_broken_piece(grid, &tally->of))
            add_demands(grid, rim, tally, way);
    bool was_end = false;
    for (size_t i = 0; i < rim->cells.count && grid_work(grid, 1); i++) {
        const uint32_t cell = rim->cells.at[i];
        const bool is_end = has_goal(sets) ? cell_must_show(grid, sets->of.chosen, cell)
                                           : is_joined(grid, sets, cell);
        if (is_end && !was_end)
            add_end(way, (struct end){i, 0, of && of->parts ? of->text : sets->walk->through.text});
        was_end = is_end;
    }
}

/* Whether the stretches follow each other round the rim. One may begin where the last one ends. */
static bool ends_alternate(const struct rim *rim, const struct end *const ends[4])
{
    const size_t size = rim->cells.count;
    size_t round = 0;
    for (size_t i = 0; i < 4; i++)
        round += ends[i]->length +
                 (ends[(i + 1) % 4]->start + 2 * size - ends[i]->start - ends[i]->length) % size;
    return round == size;
}

/* Whether no cell can be both ends, so that a way between them takes a step. */
static bool are_apart(struct grid *grid, const struct rim *rim, const struct end *a,
                      const struct end *b)
{
    const size_t size = rim->cells.count;
    for (size_t i = 0; i <= a->length && grid_work(grid, 1 + b->length / 4); i++)
        for (size_t j = 0; j <= b->length; j++)
            if (rim->cells.at[(a->start + i) % size] == rim->cells.at[(b->start + j) % size])
                return false;
    return true;
}

static const char *end_text(struct grid *grid, const struct rim *rim, const struct end *end)
{
    const char *first = cell_text(grid, rim->cells.at[end->start]);
    if (end->length == 0)
        return grid_text(grid, "the %s at %s", end->noun, first);
    return grid_text(grid, "%s between %s and %s", end->noun, first,
                     cell_text(grid, rim->cells.at[(end->start + end->length) % rim->cells.count]));
}

static void refute_crossing(struct grid *grid, const struct rim *rim, const struct rim_way ways[2],
                            const struct end *const ends[4])
{
    grid_refute(grid,
                "[%s] needs a way from %s to %s, and [%s] one from %s to %s. These ends take turns "
                "round the edge, so the two ways must cross, but no cell can be on both.",
                ways[0].sets->section, end_text(grid, rim, ends[0]), end_text(grid, rim, ends[2]),
                ways[1].sets->section, end_text(grid, rim, ends[1]), end_text(grid, rim, ends[3]));
}

static bool are_joined(const struct rim_way *way, uint32_t a, uint32_t b)
{
    return a != b && (!has_goal(way->sets) || a == 0 || b == 0);
}

static void check_rim(struct grid *grid, const struct rim *rim, struct rim_way ways[2])
{
    find_ends(grid, rim, &ways[0]);
    if (ways[0].count < 2)
        return;
    find_ends(grid, rim, &ways[1]);
    const uint32_t n = ways[0].count, m = ways[1].count;
    for (uint32_t i = 0; i < n * n; i++)
        for (uint32_t j = 0; are_joined(&ways[0], i / n, i % n) && j < m * m && grid_work(grid, 1);
             j++) {
            const struct end *const ends[4] = {&ways[0].ends[i / n], &ways[1].ends[j / m],
                                               &ways[0].ends[i % n], &ways[1].ends[j % m]};
            if (are_joined(&ways[1], j / m, j % m) && ends_alternate(rim, ends) &&
                are_apart(grid, rim, ends[0], ends[2]) && are_apart(grid, rim, ends[1], ends[3]))
                refute_crossing(grid, rim, ways, ends);
        }
}

static void check_rims(struct grid *grid, struct rim_way ways[2])
{
    struct rim rim = {.has = grid_scratch(grid, grid->cells, sizeof *rim.has)};
    uint32_t rims = 0;
    for (uint32_t cell = 0; cell < grid->cells && rims < MOST_RIMS && grid_work(grid, 2); cell++)
        for (enum side side = NORTH; grid->is_walkable[cell] && side < SIDES; side++) {
            if (grid->exits[cell] >> side & 1 || ground_beside(grid, cell, side) != NO_CELL)
                continue;
            trace_rim(grid, &rim, cell, side);
            if (rim.cells.count >= 4 && grid_goes_on(grid)) {
                check_rim(grid, &rim, ways);
                rims++;
            }
        }
    free(rim.cells.at);
    free(rim.has);
}

void cross_ways(struct grid *grid)
{
    if (!map_is_of_squares(grid->map) || (grid->map->wrap_x && grid->map->wrap_y))
        return;
    EACH_SETS (a, grid) {
        if (!is_way(grid, a))
            continue;
        EACH_SETS (b, grid)
            if (b > a && is_way(grid, b) && map_disjoint_ways(grid, a, b))
                check_rims(grid, (struct rim_way[2]){{.sets = a}, {.sets = b}});
    }
}
