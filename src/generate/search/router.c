/*
 * A* search on cells and the sides by which they are entered. A step chooses the tile of
 * the cell that it leaves. Each arrival carries that tile and the length of its straight, so the
 * next tile can fit it and keep its distance from the last bend.
 */
#include "generate/search/router.h"

#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/board/masks.h"
#include "generate/cost/components.h"
#include "generate/cost/misfit.h"
#include "generate/search/edits.h"
#include "generate/search/heap.h"
#include "generate/search/looks.h"
#include "generate/search/wander.h"
#include "generate/search/window.h"

#define NO_ARRIVAL UINT32_MAX
enum { NO_SIDE = MAX_SIDES, COST_SHIFT };

struct route_arrival {
    uint32_t cell;         /* NO_CELL once the route has ended */
    uint32_t before, face; /* the arrival before it, and what that one's cell is to show */
    uint32_t cost, steps;
    uint8_t entry;    /* the side by which it comes in, or NO_SIDE */
    uint8_t run;      /* the steps since the last tile that has a spacing */
    uint8_t straight; /* the steps that it has made in one direction */
    bool has_clash;   /* `face` breaks a local sum, and `cost` has the toll for that */
    bool is_rough;    /* `face` needs its neighbours changed */
};

/*
 * The sets of tiles that a router keeps: those that make a cell walkable, those that do not bar it,
 * those that open each side, those left for the cell at hand, and those left for one step from it.
 */
enum { CHOSEN, UNBARRED, OPENING, OPEN = OPENING + MAX_SIDES, CHOICE, SETS };

struct router {
    LIST(struct route_arrival) arrivals;
    number_heap heap; /* a cost, and then an arrival */
    uint64_t *sets;
    uint32_t *tolls; /* of each tile */

    /* The route at hand */
    const struct layer *layer;
    const struct route *route;
    const struct graph *graph;     /* NULL from a loose end */
    struct component_set *network; /* that a loose end belongs to, or NULL */
    uint32_t words, home;
    uint32_t target; /* the nearest goal as the crow flies, or NO_CELL */
    uint64_t seed;
    struct guide_line line;
};

static uint64_t *set_of(const struct router *router, uint32_t set)
{
    return router->sets + (size_t)set * router->words;
}

static void enqueue(struct search *search, uint32_t number)
{
    struct router *router = search->router;
    const struct route_arrival *arrival = &router->arrivals.at[number];
    const uint32_t cell =
        arrival->cell != NO_CELL ? arrival->cell : router->arrivals.at[arrival->before].cell;
    const uint64_t guess =
        router->target == NO_CELL
            ? 0
            : cells_apart(search->board->map, cell, router->target) * GUESSED_TOLL;
    heap_push(search->board, &router->heap, (arrival->cost + guess) << 32 | number);
}

static void arrive(struct search *search, struct route_arrival arrival)
{
    if (BOARD_PUSH(search->board, search->router->arrivals, arrival))
        enqueue(search, (uint32_t)search->router->arrivals.count - 1);
}

/*
 * The shortest way between two ends on the rim runs along it. That would trace the seam of a chunk,
 * or lead from one entrance of a map through the next.
 */
static uint32_t rim_toll(const struct board *board, uint32_t cell)
{
    const uint32_t toll = board->map->is_open ? 2 * STEP_TOLL : board->ways_wait ? RIM_TOLL : 0;
    return toll ? (uint32_t)MAX(2 - rim_distance(board->map, cell), 0) * toll : 0;
}

static uint32_t ground_toll(const struct search *search, uint32_t cell)
{
    const struct router *router = search->router;
    const struct map *map = search->board->map;
    const uint64_t x = (uint64_t)map_x(map, cell), y = (uint64_t)map_y(map, cell);
    const uint64_t wide = random_hash(router->seed, (x + y / 3) / 7 << 32 | (y + x / 3) / 7);
    const uint64_t narrow = random_hash(~router->seed, x / 2 << 32 | y / 2);
    const struct way_wishes *wishes = router->line.wishes;
    return STEP_TOLL + rim_toll(search->board, cell) +
           (wishes ? toll_of_wishes(search->board, &router->line, cell) : 0) +
           (uint32_t)(wide % PATCH_TOLL + narrow % PATCH_TOLL) /
               (wishes && wishes->has_wander ? 8 : 2) +
           (resting_face(search, router->layer, cell) != router->layer->background &&
                    search->terrain[0]
                ? TERRAIN_TOLL
                : 0);
}

/*
 * What it costs to lift the things that bar a cell, or UINT32_MAX. Adds what is left to `*marks`.
 */
static uint32_t lifting_toll(const struct search *search, uint32_t cell, uint32_t *marks)
{
    const struct board *board = search->board;
    const struct router *router = search->router;
    uint32_t toll = 0;
    for (const struct layer *layer = board->layers; layer < board->layers + board->layer_count;
         layer++) {
        const uint32_t face = layer->grid[cell], own = router->graph->traits[face] >> MARKS_SHIFT;
        const bool is_in_the_way =
            layer == router->layer ? is_fixture(board, layer, cell) : own & SELECTOR_BARRED;
        if (is_in_the_way &&
            (layer->states[cell] == CELL_KEPT || !search_may_change(search, 1U << layer->number) ||
             (router->graph->traits[face] & COVERED_BY_END)))
            return UINT32_MAX;
        toll +=
            is_in_the_way ? CROSSING_TOLL * MIN(orientation_of(board, face)->face_count, 64) : 0;
        *marks |= is_in_the_way || layer == router->layer ? 0 : own;
    }
    return toll;
}

/* Narrows a set to the tiles that a graph can cross a side of. */
static void narrow_to_opening(const struct router *router, uint64_t *rows, uint32_t side)
{
    if (side != NO_SIDE && router->graph && router->graph->walk->via)
        rows_narrow(rows, set_of(router, OPENING + side), router->words);
}

/* Sets OPEN to the tiles that a route may put in a cell. Returns their toll, or UINT32_MAX. */
static uint32_t find_open(const struct search *search, uint32_t cell, uint32_t entry)
{
    const struct router *router = search->router;
    const struct layer *layer = router->layer;
    uint64_t *open = set_of(router, OPEN);
    uint32_t marks = 0;
    uint32_t toll = router->graph                            ? lifting_toll(search, cell, &marks)
                    : is_fixture(search->board, layer, cell) ? UINT32_MAX
                                                             : 0;
    if (toll == UINT32_MAX)
        return toll;
    const uint64_t *tiles = set_of(router, router->graph && !marks ? CHOSEN : UNBARRED);
    rows_copy(open, tiles, router->words);
    masks_narrow(search->board, layer, cell, open, router->words);
    if (router->graph && search->lowest < layer->number &&
        !bitset_meets(open, open, router->words)) {
        /* The ground will have to change. */
        rows_copy(open, tiles, router->words);
        masks_narrow_but_on(search->board, layer, cell, open, router->words);
        toll += CROSSING_TOLL;
    }
    narrow_to_opening(router, open, entry);
    return toll + ground_toll(search, cell);
}

static uint64_t toll_of_tile(const struct search *search, const struct route_arrival *at,
                             uint32_t row)
{
    const struct router *router = search->router;
    const struct face_looks *old = &search->looks[router->layer->grid[at->cell]];
    const struct face_looks *own = &search->looks[router->layer->faces[row]];
    return router->tolls[row] + (own->spacing > at->run ? CLASH_TOLL : 0U) +
           (old->walks & ~own->walks ? CROSSING_TOLL : 0U);
}

/*
 * Gives `next` the cheapest tile for a cell that is left by `exit`. A loose end goes on only where
 * it does not fit yet. Only a graph on the lowest layer takes tiles that do not fit what is beside
 * them.
 */
static bool choose_tile(const struct search *search, const struct route_arrival *at,
                        const uint64_t *const fitting[MAX_SIDES], uint32_t exit,
                        struct route_arrival *next)
{
    const struct router *router = search->router;
    uint64_t *rows = set_of(router, CHOICE), least = UINT64_MAX;
    for (uint32_t pass = 0;
         least == UINT64_MAX && pass <= (router->graph && router->layer->number == 0); pass++) {
        rows_copy(rows, set_of(router, OPEN), router->words);
        narrow_to_opening(router, rows, exit);
        EACH_SIDE (side, search->board->map)
            for (uint32_t w = 0; !pass && (side != exit || !router->graph) && w < router->words;
                 w++)
                rows[w] &= side == exit ? ~fitting[side][w] : fitting[side][w];
        FOR_EACH_ROW (row, rows, router->words) {
            uint64_t misfits = 0;
            EACH_SIDE (side, search->board->map)
                misfits += pass && side != exit && !bitset_has(fitting[side], row)
                               ? 1U + (side == at->entry)
                               : 0;
            const uint64_t rank =
                (toll_of_tile(search, at, row) + misfits * misfits * MISFIT_TOLL) << 40 |
                ((UINT64_C(1) << 39) - search->looks[router->layer->faces[row]].odds);
            next->face = rank < least ? router->layer->faces[row] : next->face;
            least = MIN(rank, least);
        }
        next->is_rough = pass;
    }
    next->cost += (uint32_t)(least >> 40);
    return least != UINT64_MAX;
}

static bool can_stay(const struct route_arrival *at, uint32_t openings, uint32_t exit)
{
    const uint32_t needed = WALKABLE | (((1U << at->entry) | (1U << exit)) & SIDE_BITS);
    return (openings & needed) == needed;
}

/* A loose end would rather join another component than close a loop. */
static uint32_t ending_toll(struct search *search, const struct route_arrival *at)
{
    const struct router *router = search->router;
    const struct board *board = search->board;
    uint32_t toll =
        router->network && component_of(router->network, at->cell) == router->home ? LOOP_TOLL : 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, at->cell, side);
        if (router->network && side != at->entry && next != NO_CELL &&
            !board_fits(board, router->layer, at->cell, router->layer->grid[at->cell], side) &&
            component_of(router->network, next) == router->home)
            toll = is_fixture(board, router->layer, next) ? 2 * LOOP_TOLL : LOOP_TOLL;
    }
    /* A loop should at least lead somewhere else. */
    const uint32_t apart =
        toll ? cells_apart(board->map, router->arrivals.at->cell, at->cell) : SHORTEST_LOOP;
    return toll + (SHORTEST_LOOP - MIN(apart, SHORTEST_LOOP)) * 2 * GUESSED_TOLL;
}

/*
 * The flood has the cost of the first arrival in each cell, and the sides by which it was entered.
 */
static bool is_outdone(const struct search *search, uint32_t cell, uint32_t entry, uint32_t cost)
{
    const struct flooded *seen = cell == NO_CELL ? NULL : flood_find(search->draft->flood, cell);
    return seen &&
           (search->router->layer->is_free || (seen->value & (1U << entry | 1U << NO_SIDE)) ||
            (!search->reach && cost > (seen->value >> COST_SHIFT) + MOST_RARITY * RARITY_TOLL / 2));
}

static void expand(struct search *search, uint32_t number)
{
    const struct board *board = search->board;
    const struct router *router = search->router;
    const struct route *route = router->route;
    const struct route_arrival at = router->arrivals.at[number];
    const enum verdict verdict = route ? route->judge(search, route, at.cell, at.steps) : GO_ON;
    if (verdict == KEEP_OUT)
        return;
    const uint32_t toll = find_open(search, at.cell, at.entry), old = router->layer->grid[at.cell];
    const uint32_t openings = router->graph ? graph_openings(board, router->graph, at.cell) : 0;
    const bool is_goal = verdict == GOAL;
    const uint64_t *fitting[MAX_SIDES] = {0};
    EACH_SIDE (side, board->map)
        fitting[side] = side == at.entry
                            ? layer_fitting(router->layer, board_opposite(board, side), at.face)
                            : rows_fitting_across(board, router->layer, at.cell, side);
    for (uint32_t exit = is_goal ? NO_SIDE : 0; exit < (is_goal || !route ? NO_SIDE + 1U : NO_SIDE);
         exit++) {
        const uint32_t to = exit < board->map->lattice->side_count
                                ? board_step(board, at.cell, (enum side)exit)
                                : NO_CELL;
        struct route_arrival next = {
            to,
            number,
            old,
            at.cost,
            at.steps + 1,
            .entry = exit == NO_SIDE ? NO_SIDE : (uint8_t)board_opposite(board, (enum side)exit)};
        if (exit != NO_SIDE && (to == NO_CELL || exit == at.entry ||
                                is_outdone(search, to, next.entry, at.cost + STEP_TOLL)))
            continue;
        if (can_stay(&at, openings, exit)) {
            next.cost += OLD_WAY_TOLL;
            next.is_rough = at.entry != NO_SIDE &&
                            !faces_fit(board->scenario, old, (enum side)at.entry, at.face);
            next.cost += next.is_rough ? MISFIT_TOLL : 0;
        } else if (toll != UINT32_MAX && choose_tile(search, &at, fitting, exit, &next)) {
            next.cost += toll + (exit == NO_SIDE ? ending_toll(search, &at) : 0);
        } else {
            continue;
        }
        next.straight = next.entry == at.entry ? (uint8_t)MIN(at.straight + 1, UINT8_MAX) : 1;
        next.cost += router->line.wishes && next.face != old
                         ? toll_of_straight(router->line.wishes, next.straight)
                         : 0;
        next.run = search->looks[next.face].spacing ? 1 : (uint8_t)MIN(at.run + 1, UINT8_MAX);
        arrive(search, next);
    }
}

/*
 * Whether the tile that an arrival comes from breaks a local sum, with the few before it in place.
 */
static bool clashes(struct search *search, const struct route_arrival *arrival)
{
    const struct router *router = search->router;
    struct draft *draft = search->draft;
    const uint32_t layer = router->layer->number;
    const size_t since = draft->changes.count;
    if (arrival->before == NO_ARRIVAL || !(draft->interests[arrival->face] & draft->clashers))
        return false;
    const uint32_t cell = router->arrivals.at[arrival->before].cell;
    const struct route_arrival *last = arrival;
    if (arrival->face == router->layer->grid[cell])
        return false;
    for (uint32_t i = 0; i < CELLS_SHOWN && arrival->before != NO_ARRIVAL;
         i++, arrival = &router->arrivals.at[arrival->before])
        if (!is_fixture(search->board, router->layer, router->arrivals.at[arrival->before].cell))
            draft_put(draft, layer, router->arrivals.at[arrival->before].cell, arrival->face);
    bool does = draft_clashes(draft, draft->clashers, layer, cell);
    /* What looks like a gap may only be the rest of the way. */
    for (uint32_t i = 0, ahead = last->cell;
         does && i < CELLS_SHOWN / 2 && ahead != NO_CELL && !search->looks[last->face].spacing &&
         !is_fixture(search->board, router->layer, ahead);
         i++) {
        draft_put(draft, layer, ahead, last->face);
        does = draft_clashes(draft, draft->clashers, layer, cell);
        ahead =
            board_step(search->board, ahead, board_opposite(search->board, (enum side)last->entry));
    }
    draft_rewind(draft, since);
    board_spend(search->board, 3);
    return does;
}

/* The arrival at the end, or NO_ARRIVAL. */
static uint32_t find_route(struct search *search, uint64_t limit)
{
    struct router *router = search->router;
    const uint64_t most = router->arrivals.count * 16 + limit;
    if (!flood_begin(search->draft))
        return NO_ARRIVAL;
    while (router->heap.count && router->arrivals.count < most && board_spend(search->board, 1)) {
        const uint32_t number = (uint32_t)heap_pop(&router->heap);
        struct route_arrival *arrival = &router->arrivals.at[number];
        if (is_outdone(search, arrival->cell, arrival->entry, arrival->cost))
            continue;
        if (!arrival->has_clash && clashes(search, arrival)) {
            arrival->has_clash = true;
            arrival->cost += CLASH_TOLL;
            enqueue(search, number);
        } else if (arrival->cell == NO_CELL) {
            return number;
        } else if (flood_add(search->draft, arrival->cell, arrival->cost << COST_SHIFT) ||
                   !search->board->out_of_memory) {
            flood_find(search->draft->flood, arrival->cell)->value |=
                1U << (arrival->before == NO_ARRIVAL ? NO_SIDE : arrival->entry);
            expand(search, number);
        }
    }
    return NO_ARRIVAL;
}

static bool lay_tile(struct search *search, uint32_t cell, uint32_t face)
{
    const struct router *router = search->router;
    const struct board *board = search->board;
    for (uint32_t layer = 0; router->graph && layer < board->layer_count; layer++)
        if (layer != router->layer->number && !graph_openings(board, router->graph, cell) &&
            (router->graph->traits[board->layers[layer].grid[cell]] >> MARKS_SHIFT &
             SELECTOR_BARRED) &&
            !lift(search, layer, cell))
            return false;
    return face == router->layer->grid[cell] ||
           (face == BLANK ? lift(search, router->layer->number, cell) : stamp(search, cell, face));
}

/* A way of terrain that noise draws in patches is a few cells wide. */
static void widen(struct search *search, const struct route_arrival *at)
{
    const struct board *board = search->board;
    const struct router *router = search->router;
    const struct layer *layer = router->layer;
    const uint32_t face = layer->grid[at->cell];
    if (layer->rows[face] >= layer->tile_count || !board->weights[face] || board->roles[face] ||
        !odds_drift(search->odds, face, at->cell) || !layer_tiles_alone(layer, layer->rows[face]))
        return;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, at->cell, side);
        if (next != NO_CELL && !is_fixture(board, layer, next) &&
            masks_allow(board, layer, next, face) && !graph_openings(board, router->graph, next) &&
            router->route->judge(search, router->route, next, at->steps + 1) != KEEP_OUT)
            stamp(search, next, face);
    }
}

/*
 * Where the tiles alone will not do, a window round them keeps the route open and mends the rest.
 */
static bool lay_route(struct search *search, uint64_t limit)
{
    const struct router *router = search->router;
    const uint32_t end = find_route(search, limit);
    const size_t since = search->draft->changes.count;
    const struct route_arrival *all = router->arrivals.at;
    bool is_rough = false, has_clash = false;
    if (end == NO_ARRIVAL)
        return false;
    for (const struct route_arrival *step = &all[end]; step->before != NO_ARRIVAL;
         step = &all[step->before]) {
        is_rough |= step->is_rough;
        has_clash |= step->has_clash || search->looks[step->face].spacing > all[step->before].run;
        if (!lay_tile(search, all[step->before].cell, step->face))
            return false;
    }
    const bool is_wide = router->graph && router->layer->number == 0 &&
                         (search->stall < 4 || !search_chance(search, 4));
    for (const struct route_arrival *step = &all[end]; is_wide && step->before != NO_ARRIVAL;
         step = &all[step->before])
        if (!router->graph->nodes || !router->graph->nodes[all[step->before].cell])
            widen(search, &all[step->before]);
    const uint64_t seed = router->seed;
    if (search->lowest < router->layer->number && !lay_ground(search, router->layer->number, since))
        return false;
    /* The ground may have needed a route of its own, which has taken the place of this one. */
    if (router->seed != seed)
        return !is_rough;
    if (!is_rough && !has_clash && router->layer->is_free)
        return true;
    window_begin(
        search, router->layer->number, since,
        (struct window_style){.is_soft = is_rough && search_chance(search, 2), .excess = 2});
    for (const struct route_arrival *step = &all[end]; step->before != NO_ARRIVAL;
         step = &all[step->before]) {
        const struct route_arrival *at = &all[step->before];
        window_add_box(search,
                       box_grown(cell_box(search->board->map, at->cell),
                                 is_rough || has_clash ? 2 + (int32_t)search_draw(search, 2) : 0));
        if (router->graph && !is_fixture(search->board, router->layer, at->cell) &&
            find_open(search, at->cell, at->entry) != UINT32_MAX) {
            narrow_to_opening(router, set_of(router, OPEN),
                              step->entry == NO_SIDE
                                  ? NO_SIDE
                                  : board_opposite(search->board, (enum side)step->entry));
            window_force(search, at->cell, set_of(router, OPEN));
        }
    }
    areas_hold_boxes(search, router->layer);
    return window_solve(search) || !is_rough;
}

static void begin(struct search *search, const struct layer *layer, const struct route *route)
{
    struct board *board = search->board;
    struct router *router = search->router;
    router->layer = layer;
    router->route = route;
    router->graph = route ? graph_of(route->tracker) : NULL;
    router->network = NULL;
    router->target = NO_CELL;
    router->words = tile_words(layer);
    router->seed = random_next(&search->random);
    router->line = (struct guide_line){.seed = router->seed};
    router->arrivals.count = router->heap.count = 0;
    const bool is_bold = search->stall > 2 && search_chance(search, 3);
    memset(router->sets, 0, (size_t)SETS * router->words * sizeof *router->sets);
    for (uint32_t row = 0; row < layer->tile_count; row++) {
        const uint32_t face = layer->faces[row], traits = route ? router->graph->traits[face] : 0;
        const uint32_t sets = (traits & SIDE_BITS) << OPENING |
                              (uint32_t)marks_match(traits >> MARKS_SHIFT) << CHOSEN |
                              (uint32_t) !(traits >> MARKS_SHIFT & SELECTOR_BARRED) << UNBARRED;
        const bool is_full = (board->roles[face] & ROLE_SCARCE) &&
                             (search->stall ? tallies_are_full : tallies_have_aim)(
                                 search->draft, board->scenario->faces[face].tile);
        for (uint32_t left = is_full && !is_bold ? 0 : sets; left; left &= left - 1)
            bitset_add(set_of(router, word_lowest(left)), row);
        router->tolls[row] = (uint32_t)(search->looks[face].rarity * RARITY_TOLL +
                                        (board->weights[face] ? 0 : STEP_TOLL)) +
                             (word_count(search->looks[face].arms) == 1 ? LOOP_TOLL : 0);
        if (board->roles[face] & ROLE_SCARCE)
            router->tolls[row] = is_full ? SURPLUS_TOLL : SCARCE_TOLL;
    }
    board_spend(board, 4 + layer->tile_count / 4);
}

uint32_t route_target(struct search *search, const struct route *route, const uint32_t *cells,
                      size_t count, uint64_t limit)
{
    const struct flood *flood = flood_begin(search->draft);
    for (size_t i = 0; flood && i < count; i++)
        flood_add(search->draft, cells[i], 0);
    for (size_t i = 0;
         flood && i < flood->queue.count && i < limit && board_spend(search->board, i % 4 == 0);
         i++) {
        const struct flooded from = flood->queue.at[i];
        const enum verdict verdict = route->judge(search, route, from.cell, from.value);
        if (verdict == GOAL)
            return from.cell;
        EACH_SIDE (side, search->board->map) {
            const uint32_t next = board_step(search->board, from.cell, side);
            if (verdict == GO_ON && next != NO_CELL)
                flood_add(search->draft, next, from.value + 1);
        }
    }
    return NO_CELL;
}

/* A loose end heads for another, or for a way of its kind, that it is not joined to yet. */
static enum verdict judge_loose_end(struct search *search, const struct route *route, uint32_t cell,
                                    uint32_t steps)
{
    const struct router *router = search->router;
    const uint32_t face = router->layer->grid[cell];
    const bool is_fixed = is_fixture(search->board, router->layer, cell);
    (void)steps;
    if (!search->looks[face].arms ||
        box_holds(search->board->map, item_box(search->board, route->ends[0]), cell) ||
        (router->network && component_of(router->network, cell) == router->home))
        return is_fixed ? KEEP_OUT : GO_ON;
    if (is_fixed)
        return misfit_sides(search->board, router->layer, cell, face) ? GOAL : KEEP_OUT;
    return search->looks[face].walks & search->looks[route->ends->face].walks ? GOAL : GO_ON;
}

bool route_loose_end(struct search *search, const struct layer *layer, uint32_t cell,
                     enum side side, uint64_t limit)
{
    struct router *router = search->router;
    const uint32_t next = board_step(search->board, cell, side);
    if (next == NO_CELL || is_fixture(search->board, layer, next) ||
        (layer->background != NO_FACE && !(search->looks[layer->grid[cell]].arms >> side & 1))) {
        /* The arm is the neighbour's. */
        if (next == NO_CELL || is_fixture(search->board, layer, cell))
            return false;
        side = board_opposite(search->board, side);
        cell = next;
    }
    begin(search, layer, NULL);
    EACH_TRACKER (tracker, search->draft)
        if (!router->network && tracker->kind == GRAPH_CONNECTED && tracker->is_active &&
            (search->looks[layer->grid[cell]].walks & tracker->interest) &&
            component_of(tracker->components, cell)) {
            router->network = tracker->components;
            router->home = component_of(router->network, cell);
        }
    const uint32_t first = board_step(search->board, cell, side);
    const struct item origin = {cell, layer->grid[cell], layer->number, .is_piece = true};
    router->target = route_target(
        search, &(struct route){.judge = judge_loose_end, .ends = {origin}}, &first, 1, limit);
    router->line = (struct guide_line){wishes_of_ways(search, search->looks[origin.face].walks),
                                       cell, router->target, router->seed};
    arrive(search, (struct route_arrival){first, NO_ARRIVAL, layer->grid[cell],
                                          .entry = (uint8_t)board_opposite(search->board, side),
                                          .run = UINT8_MAX});
    return lay_route(search, limit);
}

/* The ways that it lays may be those of another graph too, and then that one's wishes hold. */
static void find_line(struct search *search)
{
    struct router *router = search->router;
    uint64_t walks = 0;
    FOR_EACH_ROW (row, set_of(router, CHOSEN), router->words)
        walks |= search->looks[router->layer->faces[row]].walks;
    const struct way_wishes *wishes = has_wishes(router->graph->walk)
                                          ? &router->graph->walk->wishes
                                          : wishes_of_ways(search, walks);
    router->line = guide_line_to(search, wishes, router->target, router->seed);
}

bool route_through(struct search *search, const struct route *route)
{
    const uint32_t layers = search_may_change(search, graph_of(route->tracker)->passable);
    begin(search,
          &search->board->layers[layers ? search_draw_bit(search, layers) : search->draft->stage],
          route);
    search->router->target =
        route_target(search, route, search->cells.at, search->cells.count, route_limit(search));
    find_line(search);
    for (size_t i = 0; search->router->target != NO_CELL && i < search->cells.count; i++)
        arrive(search, (struct route_arrival){search->cells.at[i], NO_ARRIVAL, NO_FACE,
                                              .entry = NO_SIDE, .run = UINT8_MAX});
    return lay_route(search, route_limit(search));
}

bool router_start(struct search *search)
{
    struct board *board = search->board;
    search->router = BOARD_NEW(board, struct router, 1);
    if (search->router)
        *search->router =
            (struct router){.sets = BOARD_NEW(board, uint64_t, (size_t)SETS * board->most_words),
                            .tolls = BOARD_NEW(board, uint32_t, 64 * (size_t)board->most_words)};
    return !board->arena.failed;
}

void router_free(struct search *search)
{
    if (search->router) {
        free(search->router->arrivals.at);
        free(search->router->heap.at);
    }
}
