/* Moves for a walk that is too short, too long or missing. */
#include "generate/search/bends.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"
#include "generate/search/walks.h"

struct distance_site {
    const struct tracker *tracker;
    uint32_t key;
    bool by_flood; /* from the thing of the key; else by the field, toward the others */
};

static uint32_t steps_at(const struct search *search, const struct distance_site *site,
                         uint32_t cell)
{
    if (!site->by_flood)
        return bearing_steps(field_bearing(site->tracker->field, cell, site->key));
    const struct flooded *found = flood_find(search->draft->flood, cell);
    return found ? found->value : UNREACHED;
}

static int64_t toll_of_steps(struct search *search, const void *data, uint32_t cell)
{
    const struct distance_site *site = data;
    uint32_t steps = steps_at(search, site, cell);
    EACH_SIDE (side, search->board->map) {
        const uint32_t next = site->tracker->field->graph.nodes[cell]
                                  ? NO_CELL
                                  : board_step(search->board, cell, side);
        if (next != NO_CELL && steps_at(search, site, next) < steps)
            steps = steps_at(search, site, next) + 1;
    }
    return distance_amount(&site->tracker->constraint->distance, steps) * site->tracker->weight;
}

/* A thing that has no way at all is nearly always given one, if the move can lay ways. */
static bool awaits_route(struct search *search, const struct tracker *tracker, uint64_t key)
{
    uint32_t cell;
    return search_may_change(search, tracker->field->graph.passable) &&
           field_bearing_of(search->board, tracker->field, item_of_key(search->board, key),
                            &cell) == NO_BEARING &&
           !(search->stall > 8 && search_chance(search, 16));
}

static bool move_start(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct item item = item_of_key(search->board, key);
    const struct distance_site site = {tracker, (uint32_t)key, false};
    struct item other = item;
    if (awaits_route(search, tracker, key))
        return false;
    if (!is_fixture(search->board, &search->board->layers[item.layer], item.cell) &&
        item.layer == 0)
        return flip(search, &tracker->constraint->distance.from, &item.cell, 1);
    draw_thing(search, tracker->field->to, &(struct wanted){.box = map_box(search->board->map)},
               &other);
    if (search_may_change(search, tracker->field->graph.passable) &&
        search->looks[item.face].arms && !search_chance(search, 4))
        return move_thing(search, item, NULL);
    return move_thing(search, item,
                      &(struct wanted){.box = box_within_walk(search, tracker, other),
                                       .toll = toll_of_steps,
                                       .data = &site});
}

/* Moves the thing at the far end of a walk that is too short, or else brings one within reach. */
static bool move_goal(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct distance *predicate = &tracker->constraint->distance;
    const struct item item = item_of_key(board, key);
    const struct distance_site site = {tracker, (uint32_t)key, true};
    const struct wanted where = {&predicate->to, .box = box_within_walk(search, tracker, item),
                                 .toll = toll_of_steps, .data = &site};
    struct item goals[MOST_ITEMS_IN_CELL];
    const uint32_t steps = trace_walk(search, tracker, key);
    const bool is_near = is_too_near(tracker, steps);
    if (steps != UNREACHED && search_may_change(search, tracker->field->graph.passable) &&
        items_covering(board, &predicate->to, search->cells.at[search->cells.count - 1], goals) &&
        search->looks[goals->face].arms &&
        is_fixture(board, &board->layers[goals->layer], goals->cell) && !search_chance(search, 4))
        return move_thing(search, *goals, NULL);
    if (awaits_route(search, tracker, key) || !board_spend(search->board, 0) ||
        !flood_begin(search->draft))
        return false;
    if (is_near &&
        (!items_covering(board, &predicate->to, search->cells.at[search->cells.count - 1], goals) ||
         (goals->layer == 0 && !is_fixture(board, board->layers, goals->cell))))
        return false;
    for (uint32_t i = 0; i < item_size(board, item); i++)
        flood_add(search->draft, item_cell(board, item, i), 0);
    flood_run(search->draft, &tracker->field->graph, SIZE_MAX,
              predicate->none ? UINT32_MAX : (uint32_t)MIN(predicate->length.high, UINT32_MAX));
    return is_near ? move_thing(search, *goals, &where) : add_thing(search, &where);
}

/* Lists in the flood the cells as far from the goal as this one that touch it, corner to corner. */
static size_t find_wavefront(struct search *search, const struct tracker *tracker, uint32_t key,
                             uint32_t cell, size_t most)
{
    const struct distance_field *field = tracker->field;
    const struct flood *flood = flood_begin(search->draft);
    if (!flood || !flood_add(search->draft, cell, 0))
        return SIZE_MAX;
    for (size_t i = 0; i < flood->queue.count && flood->queue.count < most; i++)
        for (uint32_t sides = field->graph.nodes[flood->queue.at[i].cell] & SIDE_BITS; sides;) {
            const uint32_t between = next_linked(search->board, flood->queue.at[i].cell, &sides);
            for (uint32_t onward = field->graph.nodes[between] & SIDE_BITS; onward;) {
                const uint32_t next = next_linked(search->board, between, &onward);
                if (field_bearing(field, next, key) == field_bearing(field, cell, key))
                    flood_add(search->draft, next, 0);
            }
        }
    board_spend(search->board, flood->queue.count);
    return flood->queue.count;
}

static int64_t toll_off_walk(struct search *search, const void *data, uint32_t cell)
{
    (void)data;
    return flood_find(search->draft->flood, cell) ? 0 : TOO_COSTLY;
}

/* Moves a counted thing that bars the way, such as a gate, onto the walk. */
static bool bar_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct selector *through = &tracker->constraint->distance.walk.through;
    struct wanted where = {.toll = toll_off_walk, .evicts = search_chance(search, 3)};
    uint32_t seen = 0;
    for (uint32_t part = 1; part < board->scenario->part_count; part++)
        if (through->parts[part] == SELECTOR_BARRED && search_chance(search, ++seen))
            where.part = part;
    if (!seen || !is_too_near(tracker, trace_walk(search, tracker, key)) ||
        !flood_begin(search->draft))
        return false;
    for (size_t i = 0; i < search->cells.count; i++) {
        flood_add(search->draft, search->cells.at[i], 0);
        where.box = box_union(where.box, cell_box(board->map, search->cells.at[i]));
    }
    return add_thing(search, &where);
}

/* Blocks the narrowest of a few wavefronts of a walk, or most of it. */
static bool cut_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    if (!is_too_near(tracker, trace_walk(search, tracker, key)))
        return false;
    if (!tracker->constraint->distance.none &&
        bend_way(search, &tracker->field->graph, tracker->constraint->distance.length))
        return true;
    size_t narrowest = WIDEST_CUT;
    uint32_t best = draw_listed(search);
    for (int32_t try = search_draw_size(search, 1, FEWEST_SITES / 2); try > 0; try--) {
        const uint32_t cell = draw_listed(search);
        const size_t width = tracker->field->graph.nodes[cell] & (AT_END | AT_END << 1)
                                 ? SIZE_MAX
                                 : find_wavefront(search, tracker, (uint32_t)key, cell, narrowest);
        best = width < narrowest ? cell : best;
        narrowest = MIN(width, narrowest);
    }
    if (narrowest == WIDEST_CUT ||
        find_wavefront(search, tracker, (uint32_t)key, best, WIDEST_CUT) == SIZE_MAX ||
        !list_flood(search))
        return false;
    /* Terrain takes the next wavefront too, so that it hangs together. */
    for (size_t i = 0, end = search->terrain[0] && search->lowest == 0 ? search->cells.count : 0;
         end > 1 && i < end; i++)
        for (uint32_t sides = tracker->field->graph.nodes[search->cells.at[i]] & SIDE_BITS;
             sides;) {
            const uint32_t next = next_linked(search->board, search->cells.at[i], &sides);
            if (field_bearing(tracker->field, next, (uint32_t)key) >
                    field_bearing(tracker->field, best, (uint32_t)key) &&
                !is_fixture(search->board, search->board->layers, next) &&
                flood_add(search->draft, next, 0))
                BOARD_PUSH(search->board, search->cells, next);
        }
    return flip(search, &tracker->constraint->distance.walk.through, search->cells.at,
                search->cells.count - (!tracker->constraint->distance.none &&
                                       search->cells.count > 1 && search_chance(search, 2)));
}

static bool stir_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    trace_walk(search, tracker, key);
    return search->cells.count && !awaits_route(search, tracker, key) &&
           stir(search, &tracker->constraint->distance.walk.through, draw_listed(search));
}

const struct move distance_moves[MOST_MOVES] = {
    {"move start", move_start, .least_stall = 0}, {"move goal", move_goal, .least_stall = 0},
    {"route", reroute, .least_stall = 0},         {"bar", bar_walk, .least_stall = 0},
    {"cut", cut_walk, 2, .paves_way = true},      {"stir", stir_walk, .least_stall = 3}};
