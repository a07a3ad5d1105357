/*
 * The length of the shortest play that wins a quest, by Dijkstra's search on two levels. A landmark
 * is a cell of a key, a gate or a goal. The inner search finds the legs from a cell to the
 * landmarks that can be reached without passing another. The outer one joins legs, and its states
 * are a cell with the progress of the play.
 */
#include <stdlib.h>

#include "scenario/arrivals.h"
#include "scenario/quest/graph.h"

enum { MAX_TIMED_STATES = 1 << 19, MAX_LEGS = 1 << 22, MAX_TIMING_STEPS = 1 << 28 };

struct legs {
    size_t first, count;
};

struct timed_state {
    struct play_progress progress;
    int64_t length;
};

struct play_timer {
    struct quest_graph graph;
    struct arena arena;
    uint64_t last_step;

    arrival_heap cells;
    uint32_t *stamps, stamp; /* for each cell, the latest inner search that was done with it */
    LIST(struct arrival) legs;
    struct tuples origins; /* a cell, and the open gates if moves look at them */
    LIST(struct legs) origin_legs;

    arrival_heap plays; /* the mark is the state */
    struct tuples numbers;
    LIST(struct timed_state) states;
};

static bool timer_goes_on(const struct play_timer *timer, bool has_room)
{
    const struct survey *survey = timer->graph.survey;
    survey->arena->failed |= !has_room;
    return survey_goes_on(survey, 1) && survey->work->spent < timer->last_step &&
           timer->states.count < MAX_TIMED_STATES && timer->legs.count < MAX_LEGS;
}

static bool is_lost_in(const struct quest_graph *graph, uint32_t cell)
{
    return (graph->terrain.cells[cell] & (CELL_IS_DEADLY | CELL_IS_GOAL)) == CELL_IS_DEADLY;
}

static bool find_legs(struct play_timer *timer, uint32_t origin, uint64_t open)
{
    const struct quest_graph *graph = &timer->graph;
    const struct move_table *table = &graph->quest->moves;
    bool has_room = arrivals_push(&timer->cells, (struct arrival){.cell = origin});
    timer->stamp++;
    while (timer_goes_on(timer, has_room) && timer->cells.count > 0) {
        const struct arrival at = arrivals_pop(&timer->cells);
        if (timer->stamps[at.cell] == timer->stamp)
            continue;
        timer->stamps[at.cell] = timer->stamp;
        if (at.cell != origin &&
            (graph->terrain.cells[at.cell] != CELL_IS_WALKABLE || keys_at(graph, at.cell))) {
            has_room = LIST_PUSH(timer->legs, at);
            continue;
        }
        for (uint32_t m = 0, to; has_room && m < table->count; m++) {
            const struct posed_move *move = &table->moves[m];
            const enum arc_kind kind = move_arc(&graph->terrain, move, at.cell, &to);
            if (kind != ARC_NONE && timer->stamps[to] != timer->stamp && !is_lost_in(graph, to) &&
                (kind == ARC_ALWAYS || move_fits_gates(&graph->terrain, move, at.cell, open)))
                has_room =
                    arrivals_push(&timer->cells, (struct arrival){at.length + move->steps, to, 0});
        }
    }
    return timer_goes_on(timer, has_room);
}

/* NULL if the search must end. */
static const struct legs *legs_from(struct play_timer *timer, uint32_t cell, uint64_t open)
{
    open = timer->graph.quest->moves.has_only_steps ? 0 : open;
    const uint32_t origin = tuples_enter(
        &timer->arena, &timer->origins, (uint32_t[]){cell, (uint32_t)open, (uint32_t)(open >> 32)});
    const size_t first = timer->legs.count;
    if (!timer_goes_on(timer, origin != NO_TUPLE))
        return NULL;
    if (origin == timer->origin_legs.count &&
        !(find_legs(timer, cell, open) &&
          timer_goes_on(timer, LIST_PUSH(timer->origin_legs,
                                         (struct legs){first, timer->legs.count - first}))))
        return NULL;
    return &timer->origin_legs.at[origin];
}

/* A play enters a cell, if it can open the gates there. */
static bool enter(struct play_timer *timer, struct play_progress progress, uint32_t cell,
                  int64_t length)
{
    const struct quest_graph *graph = &timer->graph;
    const uint64_t shut = gates_at(graph, cell) & ~progress.open;
    if (!can_open(graph, shut, progress))
        return true;
    /* To a step, a gate whose key is not spent is as good as open. */
    progress.open |= graph->quest->moves.has_only_steps ? shut & graph->spending : shut;
    progress.keys |= keys_at(graph, cell);
    const uint32_t number =
        tuples_enter(&timer->arena, &timer->numbers,
                     (uint32_t[]){cell, (uint32_t)progress.open, (uint32_t)(progress.open >> 32),
                                  (uint32_t)progress.keys, (uint32_t)(progress.keys >> 32)});
    if (!timer_goes_on(timer,
                       number < timer->states.count ||
                           (number != NO_TUPLE &&
                            LIST_PUSH(timer->states, (struct timed_state){progress, NO_LENGTH}))))
        return false;
    if (length >= timer->states.at[number].length)
        return true;
    timer->states.at[number].length = length;
    return timer_goes_on(timer,
                         arrivals_push(&timer->plays, (struct arrival){length, cell, number}));
}

static enum outcome time_plays(struct play_timer *timer, int64_t *steps)
{
    const struct quest_graph *graph = &timer->graph;
    for (uint32_t s = 0; s < graph->starts.count; s++)
        for (uint32_t i = 0; i < graph->starts.at[s].size; i++) {
            const uint32_t cell = graph->starts.at[s].cells[i];
            if (!is_lost_in(graph, cell) && !enter(timer, (struct play_progress){0}, cell, 0))
                return OUTCOME_UNDECIDED;
        }
    while (timer->plays.count > 0) {
        const struct arrival at = arrivals_pop(&timer->plays);
        const struct timed_state state = timer->states.at[at.mark];
        if (graph->terrain.cells[at.cell] & CELL_IS_GOAL) {
            *steps = at.length;
            return OUTCOME_FOUND;
        }
        if (at.length > state.length)
            continue;
        const struct legs *legs = legs_from(timer, at.cell, state.progress.open);
        if (!legs)
            return OUTCOME_UNDECIDED;
        for (size_t i = legs->first; i < legs->first + legs->count; i++)
            if (!enter(timer, state.progress, timer->legs.at[i].cell,
                       at.length + timer->legs.at[i].length))
                return OUTCOME_UNDECIDED;
    }
    return OUTCOME_NONE;
}

enum outcome shortest_winning_play(const struct survey *survey, const struct quest *quest,
                                   int64_t *steps)
{
    struct play_timer timer = {.origins.length = 3, .numbers.length = 5};
    enum outcome outcome = OUTCOME_UNDECIDED;
    timer.stamps = SURVEY_NEW(survey, uint32_t, survey->layout->cells);
    if (quest_graph_start(&timer.graph, survey, quest) && timer.stamps) {
        timer.last_step = survey->work->spent + MAX_TIMING_STEPS;
        outcome = time_plays(&timer, steps);
    }
    quest_graph_free(&timer.graph);
    arena_free(&timer.arena);
    free(timer.cells.at);
    free(timer.legs.at);
    free(timer.origin_legs.at);
    free(timer.plays.at);
    free(timer.states.at);
    return survey->arena->failed ? OUTCOME_NO_MEMORY : outcome;
}
