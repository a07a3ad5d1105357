/* Moves for a graph that has too many components. */
#include "generate/areas/areas.h"
#include "generate/cost/components.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"

static size_t most_cells(const struct search *search)
{
    return (size_t)FIRST_HORIZON / 2 << MIN(search->stall / 2, 8);
}

/* Lists the cells, or the first so many, of the smaller of two components. */
static const struct component *draw_component(struct search *search, const struct tracker *tracker)
{
    const struct component_set *components = tracker->components;
    const size_t count = components->counted.count, first = search_draw(search, count);
    const struct component *one = &components->all.at[components->counted.at[first]];
    const struct component *other =
        &components->all
             .at[components->counted.at[(first + 1 + search_draw(search, count - 1)) % count]];
    if (other->extent.cells < one->extent.cells && !(search->stall > 8 && search_chance(search, 4)))
        one = other;
    if (!flood_begin(search->draft) || !flood_add(search->draft, one->cell, 0))
        return NULL;
    assert(components->graph.nodes[one->cell]);
    flood_run(search->draft, &components->graph, most_cells(search), UINT32_MAX);
    return list_flood(search) ? one : NULL;
}

static enum verdict judge_link(struct search *search, const struct route *route, uint32_t cell,
                               uint32_t steps)
{
    struct component_set *components = route->tracker->components;
    const uint32_t label = component_of(components, cell);
    (void)steps;
    return label != route->home && components->all.at[label].place &&
                   graph_openings(search->board, &components->graph, cell)
               ? GOAL
               : GO_ON;
}

static bool link_component(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct component *component = draw_component(search, tracker);
    (void)key;
    return component &&
           route_through(search, &(struct route){tracker, judge_link, .home = component->parent});
}

/* Whether the move has made a cell walkable that must be joined to the rest. */
static bool is_stray(const struct board *board, const struct component_set *components,
                     uint32_t cell)
{
    return !components->graph.nodes[cell] && (graph_openings(board, &components->graph, cell) &
                                              (components->joins ? AT_END : WALKABLE));
}

void link_strays(struct search *search, size_t since)
{
    struct draft *draft = search->draft;
    EACH_TRACKER (tracker, draft) {
        const size_t end = draft->changes.count;
        if (tracker->kind != GRAPH_CONNECTED || !tracker->is_active ||
            tracker->stage >= draft->stage || tracker->components->graph.walk->via ||
            !tracker->components->counted.count ||
            !search_may_change(search, tracker->components->graph.passable))
            continue;
        search->cells.count = 0;
        for (size_t i = since; i < end && !search->cells.count; i++)
            if (is_stray(search->board, tracker->components, draft->changes.at[i].cell))
                BOARD_PUSH(search->board, search->cells, draft->changes.at[i].cell);
        if (search->cells.count &&
            !route_through(search, &(struct route){tracker, judge_link, .home = 0}))
            draft_rewind(draft, end);
    }
}

static bool has_fixture(const struct search *search)
{
    const struct board *board = search->board;
    for (size_t i = 0; i < search->cells.count; i++)
        for (uint32_t layer = search->lowest; layer <= search->draft->stage; layer++)
            if (board->roles[board->layers[layer].grid[search->cells.at[i]]] &
                (ROLE_SCARCE | ROLE_HELD_BACK | ROLE_SHAPED))
                return true;
    return false;
}

/* At first only the smallest, so that a map is not thinned out where it could be joined. */
static bool erase_component(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct component *component = draw_component(search, tracker);
    (void)key;
    return component && component->extent.cells <= 8U << MIN(search->stall / 3, 8) &&
           (!has_fixture(search) || (search->stall > 16 && search_chance(search, 4))) &&
           flip(search, &tracker->constraint->connected.walk.through, search->cells.at,
                search->cells.count);
}

static int64_t toll_of_distance(struct search *search, const void *data, uint32_t cell)
{
    return cells_apart(search->board->map, cell, *(const uint32_t *)data);
}

/* Moves a thing of the component, anywhere or toward another component, and routes from there. */
static bool move_joined(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    struct component_set *components = tracker->components;
    const struct component *component = draw_component(search, tracker);
    (void)key;
    for (uint32_t try = 0; component && try < MOST_SITES; try++) {
        const uint32_t cell = draw_listed(search),
                       layer = search_draw_bit(search, search_may_change(search, UINT32_MAX));
        const uint32_t face = board->layers[layer].grid[cell];
        if (!(board->roles[face] & (ROLE_SCARCE | ROLE_HELD_BACK)) &&
            !(components->graph.nodes[cell] & AT_END))
            continue;
        if (!is_fixture(board, &board->layers[layer], cell) ||
            !(search->draft->interests[face] & tracker->interest))
            continue;
        const uint32_t near =
            components->all
                .at[components->counted.at[search_draw(search, components->counted.count)]]
                .cell;
        const struct wanted toward = {
            .box = map_box(board->map), .toll = toll_of_distance, .data = &near};
        const size_t since = search->draft->changes.count;
        if (!move_thing(search, placement_at(board, layer, cell, face),
                        search_chance(search, 2) ? &toward : NULL))
            return false;
        search->cells.count = 0;
        for (size_t i = since; i < search->draft->changes.count; i++) {
            const uint32_t changed = search->draft->changes.at[i].cell;
            if (is_fixture(board, &board->layers[layer], changed) &&
                graph_openings(board, &components->graph, changed))
                BOARD_PUSH(search->board, search->cells, changed);
        }
        return route_through(search,
                             &(struct route){tracker, judge_link, .home = component->parent});
    }
    return false;
}

/* Where ways cannot fork: takes up a stretch of two components, and joins the four ends anew. */
static bool splice_component(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const uint32_t layers = search_may_change(search, tracker->components->graph.passable);
    const struct component *component =
        layers && tracker->components->graph.walk->via ? draw_component(search, tracker) : NULL;
    (void)key;
    if (!component)
        return false;
    const struct layer *layer = &search->board->layers[search_draw_bit(search, layers)];
    const uint32_t cell = draw_listed(search);
    const uint32_t other =
        route_target(search, &(struct route){tracker, judge_link, .home = component->parent}, &cell,
                     1, route_limit(search));
    return other != NO_CELL && !areas_hold_cell(search, cell) && !areas_hold_cell(search, other) &&
           !is_fixture(search->board, layer, cell) && !is_fixture(search->board, layer, other) &&
           retract(search, layer->number, cell, false) &&
           retract(search, layer->number, other, false) && heal(search, layer->number, 0);
}

static bool stir_component(struct search *search, const struct tracker *tracker, uint64_t key)
{
    (void)key;
    if (!draw_component(search, tracker))
        return false;
    const uint32_t sides = (1U << search->board->map->lattice->side_count) - 1;
    uint32_t cell = draw_listed(search);
    for (uint32_t try = 0;
         try < FEWEST_SITES && (tracker->components->graph.nodes[cell] & sides) == sides; try++)
        cell = draw_listed(search);
    if (tracker->components->graph.walk->via && areas_hold_cell(search, cell))
        return false;
    const struct selector *through = &tracker->constraint->connected.walk.through;
    const uint32_t closed = ~tracker->components->graph.nodes[cell] & sides;
    const uint32_t wall =
        closed ? board_step(search->board, cell, (enum side)search_draw_bit(search, closed))
               : NO_CELL;
    return wall != NO_CELL && search_chance(search, 2) ? flip(search, through, &wall, 1)
                                                       : stir(search, through, cell);
}

const struct move connected_moves[MOST_MOVES] = {
    {"erase", erase_component, .least_stall = 0}, {"route", link_component, .least_stall = 0},
    {"move", move_joined, .least_stall = 2},      {"splice", splice_component, .least_stall = 3},
    {"stir", stir_component, .least_stall = 3},   {"link", link_for_graph, .needs_figures = true}};
