#include "scenario/moves.h"

#include <stdlib.h>

#include "scenario/arrivals.h"

bool terrain_start(struct terrain *terrain, const struct survey *survey, const struct walk *walk,
                   const struct selector *deadly)
{
    const uint32_t cells = survey->layout->cells;
    *terrain = (struct terrain){.survey = survey, walk->via, SURVEY_NEW(survey, uint8_t, cells)};
    for (uint32_t cell = 0; cell < cells && survey_goes_on(survey, 1); cell++) {
        if (survey_matches(survey, deadly, cell))
            terrain->cells[cell] = CELL_IS_WALKABLE | CELL_IS_DEADLY;
        else if (survey_matches(survey, &walk->through, cell))
            terrain->cells[cell] = CELL_IS_WALKABLE;
    }
    return survey_goes_on(survey, 1);
}

void terrain_add(struct terrain *terrain, struct roster things, uint8_t flags)
{
    for (uint32_t t = 0; t < things.count; t++)
        for (uint32_t i = 0; i < things.at[t].size; i++)
            terrain->cells[things.at[t].cells[i]] |= CELL_IS_WALKABLE | flags;
}

enum arc_kind move_arc(const struct terrain *terrain, const struct posed_move *move, uint32_t from,
                       uint32_t *to)
{
    const struct survey *survey = terrain->survey;
    const struct map *map = &survey->scenario->map;
    const int32_t x = map_x(map, from), y = map_y(map, from);
    enum arc_kind kind = ARC_ALWAYS;
    *to = map_is_of_squares(map) ? map_cell(map, x + move->dx, y + move->dy)
                                 : map_shift(map, from, move_offset(move));
    if (*to == NO_CELL || !(terrain->cells[*to] & CELL_IS_WALKABLE) ||
        (move->is_step && !survey_crosses(survey, terrain->via, from, move->side, *to)))
        return ARC_NONE;
    survey->work->spent += move->cell_count;
    for (uint32_t n = 0; n < move->cell_count; n++) {
        const struct move_cell *need = &move->cells[n];
        const uint32_t cell = map_is_of_squares(map) ? map_cell(map, x + need->x, y + need->y)
                                                     : map_shift(map, from, move_cell_offset(need));
        if (cell == NO_CELL)
            return ARC_NONE;
        if (need->need == NEED_MATCH) {
            if (!survey_matches(survey, need->selector, cell))
                return ARC_NONE;
        } else if (terrain->cells[cell] & CELL_IS_GATE) {
            kind = ARC_GATED;
        } else if ((terrain->cells[cell] & CELL_IS_WALKABLE) != (need->need == NEED_WALKABLE)) {
            return ARC_NONE;
        }
    }
    return kind;
}

bool move_fits_gates(const struct terrain *terrain, const struct posed_move *move, uint32_t from,
                     uint64_t open)
{
    for (uint32_t n = 0; n < move->cell_count; n++) {
        const struct move_cell *need = &move->cells[n];
        const uint64_t gates =
            terrain
                ->gates[map_shift(&terrain->survey->scenario->map, from, move_cell_offset(need))];
        if (gates && need->need != NEED_MATCH && !(gates & ~open) != (need->need == NEED_WALKABLE))
            return false;
    }
    return true;
}

/*
 * Dijkstra's search spreads backward from all goals at once. Each cell keeps the first two that
 * reach it, so one of them is the nearest other thing for whatever stands there.
 */
struct backward_search {
    struct terrain terrain;
    struct arrival *arrivals; /* two for each cell, the nearer first. A mark is a goal plus 1 */
    arrival_heap heap;
    struct roster from, goals;
};

static bool is_news(const struct backward_search *search, struct arrival arrival)
{
    const struct arrival *first = &search->arrivals[2 * (size_t)arrival.cell];
    return first[0].mark != arrival.mark && !first[1].mark;
}

static void heap_push(struct backward_search *search, struct arrival arrival)
{
    search->terrain.survey->arena->failed |= !arrivals_push(&search->heap, arrival);
}

static void spread(struct backward_search *search, struct move_table table)
{
    const struct survey *survey = search->terrain.survey;
    while (search->heap.count > 0 && survey_goes_on(survey, table.count)) {
        const struct arrival at = arrivals_pop(&search->heap);
        struct arrival *first = &search->arrivals[2 * (size_t)at.cell];
        if (!is_news(search, at))
            continue;
        first[first->mark != 0] = at;
        for (const struct posed_move *move = table.moves; move < table.moves + table.count;
             move++) {
            const struct arrival next = {
                at.length + move->steps,
                map_shift(&survey->scenario->map, at.cell, point_times(move_offset(move), -1)),
                at.mark};
            uint32_t to;
            if (next.cell != NO_CELL && search->terrain.cells[next.cell] == CELL_IS_WALKABLE &&
                is_news(search, next) && move_arc(&search->terrain, move, next.cell, &to))
                heap_push(search, next);
        }
    }
}

/* Where the shortest walk from a thing to another starts, or NULL if there is none. */
static struct arrival *nearest_start(const struct backward_search *search,
                                     const struct listed_thing *thing)
{
    struct arrival *nearest = NULL;
    for (uint32_t i = 0; i < thing->size; i++) {
        struct arrival *other = &search->arrivals[2 * (size_t)thing->cells[i]];
        other += other->mark && same_thing(&search->goals.at[other->mark - 1], thing);
        if (other->mark && (!nearest || other->length < nearest->length))
            nearest = other;
    }
    return nearest;
}

static bool search_backward(const struct survey *survey, const struct travel *travel,
                            struct backward_search *search)
{
    *search = (struct backward_search){
        .arrivals = SURVEY_NEW(survey, struct arrival, 2 * (size_t)survey->layout->cells)};
    if (!roster_of(survey, &travel->distance.from, NO_AREAS, &search->from) ||
        !roster_of(survey, &travel->distance.to, NO_AREAS, &search->goals) ||
        !terrain_start(&search->terrain, survey, &travel->distance.walk, &travel->deadly))
        return false;
    terrain_add(&search->terrain, search->from, 0);
    terrain_add(&search->terrain, search->goals, 0);
    for (uint32_t g = 0; g < search->goals.count; g++)
        for (uint32_t i = 0; i < search->goals.at[g].size; i++)
            heap_push(search, (struct arrival){0, search->goals.at[g].cells[i], g + 1});
    spread(search, travel->moves);
    free(search->heap.at);
    return survey_goes_on(survey, search->from.count);
}

const int64_t *travel_lengths(const struct survey *survey, const struct travel *travel,
                              struct roster *from)
{
    struct backward_search search;
    if (!search_backward(survey, travel, &search))
        return NULL;
    *from = search.from;
    int64_t *lengths = SURVEY_NEW(survey, int64_t, from->count);
    for (uint32_t t = 0; lengths && t < from->count; t++) {
        const struct arrival *start = nearest_start(&search, &from->at[t]);
        lengths[t] = start ? start->length : NO_LENGTH;
    }
    return lengths;
}

/* The arrival from which the search came to this one, or NULL at a goal. */
static struct arrival *next_on_walk(const struct backward_search *search, struct move_table table,
                                    const struct arrival *at)
{
    for (const struct posed_move *move = table.moves; move < table.moves + table.count; move++) {
        uint32_t to;
        if (!move_arc(&search->terrain, move, at->cell, &to))
            continue;
        struct arrival *next = &search->arrivals[2 * (size_t)to];
        next += next->mark != at->mark;
        if (next->mark == at->mark && next->length + move->steps == at->length)
            return next;
    }
    return NULL;
}

bool list_shortest_walks(const struct survey *survey, const struct travel *travel, step_list *steps)
{
    struct backward_search search;
    bool *is_left = SURVEY_NEW(survey, bool, 2 * (size_t)survey->layout->cells);
    if (!is_left || !search_backward(survey, travel, &search))
        return false;
    for (uint32_t t = 0; t < search.from.count; t++) {
        const struct arrival *at = nearest_start(&search, &search.from.at[t]);
        while (at && !is_left[at - search.arrivals] &&
               survey_goes_on(survey, travel->moves.count)) {
            const struct arrival *next = next_on_walk(&search, travel->moves, at);
            is_left[at - search.arrivals] = true;
            survey->arena->failed |=
                next && !LIST_PUSH(*steps, ((struct cell_step){at->cell, next->cell}));
            at = next;
        }
    }
    return survey_goes_on(survey, 1);
}
