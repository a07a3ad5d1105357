#include "generate/search/walks.h"

#include "generate/quests/quests.h"
#include "generate/search/edits.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"

uint32_t trace_walk(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct board *board = search->board;
    const struct distance_field *field = tracker->field;
    uint32_t cell;
    const bearing first = field_bearing_of(board, field, item_of_key(board, key), &cell);
    search->cells.count = 0;
    for (bearing left = first;
         BOARD_PUSH(board, search->cells, cell) && first != NO_BEARING && bearing_steps(left);) {
        const uint32_t from = cell;
        left -= UINT64_C(1) << 32;
        for (uint32_t sides = field->graph.nodes[from] & SIDE_BITS, seen = 0; sides;) {
            const uint32_t next = next_linked(board, from, &sides);
            cell =
                bearing_steps(field_bearing(field, next, (uint32_t)key)) == bearing_steps(left) &&
                        search_chance(search, ++seen)
                    ? next
                    : cell;
        }
    }
    board_spend(board, search->cells.count / 4);
    return search->cells.count ? bearing_steps(first) : UNREACHED;
}

bool is_too_near(const struct tracker *tracker, uint32_t steps)
{
    return steps != UNREACHED &&
           (tracker->constraint->distance.none || steps < tracker->constraint->distance.length.low);
}

struct box box_within_walk(const struct search *search, const struct tracker *tracker,
                           struct item item)
{
    const struct distance *predicate = &tracker->constraint->distance;
    const struct map *map = search->board->map;
    return predicate->none || map_is_3d(map) ||
                   predicate->length.high >= MAX(map->width, map->height)
               ? map_box(map)
               : box_grown(item_box(search->board, item), (int32_t)predicate->length.high);
}

/* The steps from a cell to the nearest goal of a thing, if the cell were walkable. */
static uint32_t steps_onward(const struct board *board, const struct distance_field *field,
                             uint32_t cell, uint32_t key)
{
    uint32_t least = graph_openings(board, &field->graph, cell)
                         ? bearing_steps(field_bearing(field, cell, key))
                         : UNREACHED;
    EACH_SIDE (side, board->map) {
        const uint32_t next = field->graph.walk->via ? NO_CELL : board_step(board, cell, side);
        const uint32_t steps =
            next == NO_CELL ? UNREACHED : bearing_steps(field_bearing(field, next, key));
        if (steps < least && graph_openings(board, &field->graph, next))
            least = steps + 1;
    }
    return least;
}

/* Whether a thing would be too near some goal, by way of a cell so many steps from it. */
static bool comes_too_near(const struct search *search, struct item item, uint32_t cell,
                           uint32_t steps)
{
    EACH_TRACKER (each, search->draft) {
        if (each->kind != GRAPH_DISTANCE || !each->is_active ||
            !(each->field->graph.traits[item.face] & AT_END) ||
            (steps == UNREACHED && !each->constraint->distance.none))
            continue;
        const uint32_t onward =
            steps_onward(search->board, each->field, cell, item_key(search->board, item));
        if (onward != UNREACHED && (steps == UNREACHED || is_too_near(each, steps + onward)))
            return true;
    }
    return false;
}

static enum verdict judge_walk(struct search *search, const struct route *route, uint32_t cell,
                               uint32_t steps)
{
    const struct board *board = search->board;
    const struct distance *predicate = &route->tracker->constraint->distance;
    const struct item *ends = route->ends;
    struct item goals[MOST_ITEMS_IN_CELL];
    const uint32_t count = items_covering(board, &predicate->to, cell, goals);
    if (steps > predicate->length.high || (steps && comes_too_near(search, ends[0], cell, steps)) ||
        (ends[1].cell != NO_CELL && comes_too_near(search, ends[1], cell, UNREACHED)))
        return KEEP_OUT;
    if (count && item_key(board, goals[count - 1]) != item_key(board, ends[0]))
        return steps < predicate->length.low ? KEEP_OUT : GOAL;
    return GO_ON;
}

static bool route_walk(struct search *search, const struct tracker *tracker, struct item item,
                       struct item goal)
{
    search->cells.count = 0;
    for (uint32_t i = 0; i < item_size(search->board, item); i++)
        BOARD_PUSH(search->board, search->cells, item_cell(search->board, item, i));
    return route_through(search, &(struct route){tracker, judge_walk, .ends = {item, goal}});
}

void route_walks_of(struct search *search, struct item item)
{
    const struct board *board = search->board;
    bring_goals(search, item);
    EACH_TRACKER (tracker, search->draft) {
        struct item items[MOST_ITEMS_IN_CELL];
        const size_t since = search->draft->changes.count;
        if (tracker->kind != GRAPH_DISTANCE || !tracker->is_active ||
            tracker->constraint->distance.none ||
            !search_may_change(search, tracker->field->graph.passable))
            continue;
        for (uint32_t i = 0; i < item_size(board, item); i++)
            if (items_covering(board, &tracker->constraint->distance.from,
                               item_cell(board, item, i), items) &&
                steps_onward(board, tracker->field, items->cell, item_key(board, *items)) ==
                    UNREACHED) {
                if (!route_walk(search, tracker, *items, (struct item){.cell = NO_CELL}))
                    draft_rewind(search->draft, since);
                return;
            }
    }
}

/* Takes up the ways of the listed walk: all of it, or from its start as far as some fork. */
static void take_up(struct search *search)
{
    const struct board *board = search->board;
    for (size_t i = 1; i + 1 < search->cells.count; i++)
        for (uint32_t layers = search_may_change(search, UINT32_MAX); layers;
             layers &= layers - 1) {
            const struct layer *layer = &board->layers[word_lowest(layers)];
            const struct face_looks *looks = &search->looks[layer->grid[search->cells.at[i]]];
            if (looks->clutter && looks->walks && !is_fixture(board, layer, search->cells.at[i]) &&
                retract(search, layer->number, search->cells.at[i], false) && looks->arms &&
                search_chance(search, 2))
                return;
        }
}

/* The two ends of a walk that is yet to be routed. One of them moves. */
struct pairing {
    const struct range *length;
    struct item start;
    uint32_t other; /* the cell of the one that stays, or NO_CELL */
};

/* A route is a little longer than the crow flies. */
static int64_t toll_of_pairing(struct search *search, const void *data, uint32_t cell)
{
    const struct pairing *pairing = data;
    const int64_t apart = pairing->other == NO_CELL
                              ? pairing->length->low
                              : cells_apart(search->board->map, cell, pairing->other);
    if (apart > pairing->length->high)
        return TOO_COSTLY;
    return (apart < pairing->length->low || apart + apart / 8 > pairing->length->high ? VIOLATION
                                                                                      : 0) +
           (comes_too_near(search, pairing->start, cell, 0) ? UNIT * FIRM_WEIGHT : 0);
}

static struct item stamp_elsewhere(struct search *search, struct item item,
                                   const struct pairing *pairing, struct box box)
{
    const struct wanted wanted = {.part = item_part(search->board, item),
                                  .box = box,
                                  .toll = toll_of_pairing,
                                  .data = pairing};
    if (!is_fixture(search->board, &search->board->layers[item.layer], item.cell) ||
        !remove_thing(search, item))
        return (struct item){.cell = NO_CELL};
    const size_t since = search->draft->changes.count;
    item = stamp_thing(search, &wanted);
    if (item.cell != NO_CELL && search->terrain[item.layer])
        heal_within(search, item.layer, since, 2);
    return item;
}

/*
 * A goal whose own walk is wrong is the least missed elsewhere. The cell is NO_CELL if there is
 * none.
 */
static struct item draw_lonely_goal(struct search *search, const struct tracker *tracker,
                                    struct item item)
{
    const struct board *board = search->board;
    const struct distance *predicate = &tracker->constraint->distance;
    struct item goal = {.cell = NO_CELL};
    EACH_TRACKER (each, search->draft)
        for (uint32_t try = 0; each->kind == GRAPH_DISTANCE && each->total && try < 4; try++) {
            const struct item other = item_of_key(
                board,
                each->violations.list.at[search_draw(search, each->violations.list.count)].key);
            if (item_key(board, other) == item_key(board, item) ||
                !selector_has(&predicate->to, item_part(board, other)))
                continue;
            goal = other;
            if (range_has(predicate->length, cells_apart(board->map, item.cell, goal.cell)))
                return goal;
        }
    return goal;
}

bool reroute(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    struct item item = item_of_key(board, key), goal = draw_lonely_goal(search, tracker, item);
    const bool is_lonely = goal.cell != NO_CELL;
    if (tracker->constraint->distance.none ||
        (!is_lonely && !draw_thing(search, tracker->field->to,
                                   &(struct wanted){.box = map_box(board->map)}, &goal)))
        return false;
    const uint32_t steps = trace_walk(search, tracker, key),
                   variant = search->stall ? search_draw(search, 4) : 0;
    const bool goal_can_move = is_fixture(board, &board->layers[goal.layer], goal.cell);
    struct pairing pairing = {&tracker->constraint->distance.length, item,
                              goal_can_move ? goal.cell : NO_CELL};
    if (steps != UNREACHED && (is_too_near(tracker, steps) || !search_chance(search, 4)))
        take_up(search);
    if (variant == 1 || (variant == 2 && !goal_can_move)) {
        item = stamp_elsewhere(search, item, &pairing,
                               search_chance(search, 2)
                                   ? box_within_walk(search, tracker, goal)
                                   : box_grown(item_box(board, item), WIDEST_WINDOW / 2));
    } else if (variant == 2 && item_key(board, goal) != key) {
        pairing.other = item.cell;
        goal = stamp_elsewhere(search, placement_at(board, goal.layer, goal.cell, goal.face),
                               &pairing, box_within_walk(search, tracker, item));
    } else if (is_too_near(tracker, steps) && search->draft->changes.count == 0) {
        return false;
    }
    if (item.cell == NO_CELL || goal.cell == NO_CELL)
        return false;
    goal.cell = is_lonely && variant != 2 ? goal.cell : NO_CELL;
    return route_walk(search, tracker, item, goal);
}
