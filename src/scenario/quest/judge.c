/* The demands of a quest, one by one. */
#include <stdlib.h>

#include "scenario/quest/plays.h"

enum { FEW_CARELESS_STATES = 32 };

static struct quest_verdict verdict_of(enum quest_flaw flaw)
{
    return (struct quest_verdict){.flaw = flaw, NO_CELL, NO_CELL};
}

/* What the plays from one start enter on their way to a win. */
struct winning_tour {
    uint32_t *queue;
    uint32_t *states, *nodes; /* for each, the latest start that came to it, plus 1 */
};

static const struct listed_thing *find_unvisited(const struct plays *plays,
                                                 const struct winning_tour *tour, uint32_t start)
{
    const struct quest_graph *graph = plays->graph;
    uint32_t count = 1;
    tour->states[tour->queue[0] = start] = start + 1;
    for (uint32_t done = 0; done < count; done++) {
        EACH_REACHED (node, plays->states.at[tour->queue[done]].reach)
            tour->nodes[node] = start + 1;
        EACH_TURN (next, plays, tour->queue[done])
            if (plays->states.at[next].marks & STATE_WINS && tour->states[next] != start + 1)
                tour->states[tour->queue[count++] = next] = start + 1;
    }
    graph->survey->work->spent += count + graph->visits.count;
    for (uint32_t v = 0; v < graph->visits.count; v++) {
        const struct listed_thing *thing = &graph->visits.at[v];
        bool is_entered = false;
        for (uint32_t i = 0; i < thing->size && !is_entered; i++) {
            const uint32_t node = node_at(graph, thing->cells[i]);
            is_entered = node != NO_NODE && tour->nodes[node] == start + 1;
        }
        if (!is_entered)
            return thing;
    }
    return NULL;
}

/* Explores the plays, and holds them to the first demand. */
static struct quest_verdict judge_wins(struct plays *plays)
{
    const struct quest_graph *graph = plays->graph;
    if (!plays_start(plays) || !plays_explore(plays))
        return verdict_of(QUEST_UNDECIDED);
    struct winning_tour tour = {.queue = ARENA_NEW(&plays->arena, uint32_t, plays->states.count)};
    tour.states = ARENA_NEW(&plays->arena, uint32_t, plays->states.count);
    tour.nodes = ARENA_NEW(&plays->arena, uint32_t, graph->nodes.count);
    bool *is_judged = ARENA_NEW(&plays->arena, bool, plays->states.count);
    graph->survey->arena->failed |= plays->arena.failed;
    for (uint32_t s = 0; s < graph->starts.count; s++) {
        for (uint32_t i = 0; i < graph->starts.at[s].size; i++) {
            const uint32_t cell = graph->starts.at[s].cells[i], start = plays_start_at(plays, cell);
            if (start == NO_STATE || !survey_goes_on(graph->survey, 1))
                return verdict_of(QUEST_UNDECIDED);
            if (!(plays->states.at[start].marks & STATE_WINS))
                return (struct quest_verdict){.flaw = QUEST_UNWINNABLE, cell, cell};
            const struct listed_thing *missed = is_judged[start] || graph->visits.count == 0
                                                    ? NULL
                                                    : find_unvisited(plays, &tour, start);
            if (missed)
                return (struct quest_verdict){
                    .flaw = QUEST_UNVISITED, cell, missed->cells[0], missed};
            is_judged[start] = true;
        }
    }
    return verdict_of(QUEST_HOLDS);
}

/* Adds what a play has in a state, and a gate that it is shut out by. */
static struct quest_verdict stuck_in(const struct plays *plays, uint32_t number,
                                     struct quest_verdict verdict)
{
    const struct quest_graph *graph = plays->graph;
    const struct play_state *state = &plays->states.at[number];
    uint32_t *held = SURVEY_NEW(graph->survey, uint32_t, graph->quest->lock_count);
    uint32_t *opened = SURVEY_NEW(graph->survey, uint32_t, graph->quest->lock_count);
    if (!held || !opened)
        return verdict_of(QUEST_UNDECIDED);
    for (uint32_t lock = 0; lock < graph->quest->lock_count; lock++) {
        held[lock] = keys_held(graph, lock, state->progress);
        opened[lock] = word_count(state->progress.open & graph->locks[lock].gates);
    }
    verdict.held = held;
    verdict.opened = opened;
    verdict.thing = state->shut_out ? graph->gates[word_lowest(state->shut_out)] : NULL;
    return verdict;
}

/* Of the cells that have a state, the one that is nearest to the first goal. */
static uint32_t nearest_to_goal(const struct quest_graph *graph, const uint32_t *states,
                                uint32_t start)
{
    const struct map *map = &graph->survey->scenario->map;
    const uint32_t goal = graph->goals.count ? graph->goals.at[0].cells[0] : start;
    uint32_t nearest = start;
    int32_t least = INT32_MAX;
    for (uint32_t cell = 0; cell < map_cells(map); cell++) {
        if (node_at(graph, cell) == NO_NODE || !states[node_at(graph, cell)])
            continue;
        const struct point way = point_minus(map_position(map, cell), map_position(map, goal));
        const int32_t distance = abs(way.x) + abs(way.y) + abs(way.z);
        nearest = distance < least ? cell : nearest;
        least = MIN(least, distance);
    }
    return nearest;
}

/* How far the plays from a start get: to the last gate that stops one, or else toward the goal. */
static struct quest_verdict explain_loss(struct plays *plays, struct quest_verdict verdict)
{
    const struct quest_graph *graph = plays->graph;
    uint32_t *states = SURVEY_NEW(graph->survey, uint32_t, graph->nodes.count); /* plus 1 */
    if (!states || plays_start_at(plays, verdict.start) == NO_STATE || !plays_explore(plays))
        return verdict_of(QUEST_UNDECIDED);
    uint32_t stopped = NO_STATE;
    for (uint32_t s = 0; s < plays->states.count; s++) {
        stopped = plays->states.at[s].shut_out && !(plays->states.at[s].marks & STATE_OPENS)
                      ? s
                      : stopped;
        EACH_REACHED (node, plays->states.at[s].reach)
            states[node] = graph->nodes.at[node].is_end ? 0 : s + 1;
    }
    if (stopped != NO_STATE) {
        verdict.cell = graph->gates[word_lowest(plays->states.at[stopped].shut_out)]->cells[0];
        return stuck_in(plays, stopped, verdict);
    }
    verdict.cell = nearest_to_goal(graph, states, verdict.start);
    return stuck_in(plays, MAX(states[node_at(graph, verdict.cell)], 1) - 1, verdict);
}

static bool is_trapped(const struct plays *plays, uint32_t state)
{
    return !(plays->states.at[state].marks & (STATE_WINS | STATE_IS_DOOMED));
}

/* Follows the first play that can be neither won nor lost to where it stays. */
static struct quest_verdict find_trap(const struct plays *plays)
{
    uint32_t state = 0;
    while (state < plays->states.count && !is_trapped(plays, state))
        state++;
    if (state == plays->states.count)
        return verdict_of(QUEST_HOLDS);
    for (uint32_t last = NO_STATE; last != state;) {
        last = state;
        EACH_TURN (next, plays, last)
            state = is_trapped(plays, next) ? MAX(state, next) : state;
    }
    return stuck_in(
        plays, state,
        (struct quest_verdict){.flaw = QUEST_TRAP, NO_CELL, state_node(plays, state)->cell});
}

/* Whether a play can leave a key behind for good, and come to a gate afterwards. */
static bool keys_can_be_missed(const struct plays *plays)
{
    const struct quest_graph *graph = plays->graph;
    for (uint32_t s = 0; s < plays->states.count; s++) {
        EACH_TURN (number, plays, s) {
            const struct play_state *next = &plays->states.at[number];
            uint64_t missed = plays->states.at[s].keys_within & ~next->keys_within;
            for (uint64_t open = next->progress.open & ~graph->spending; open && missed;
                 open &= open - 1)
                missed &= ~graph->locks[graph->gate_locks[word_lowest(open)]].keys;
            if (missed && next->marks & STATE_OPENS)
                return true;
        }
    }
    return false;
}

/* A trap that takes only a little carelessness is found first, without following every play. */
static struct quest_verdict judge_traps(const struct plays *careful)
{
    struct quest_verdict verdict = find_trap(careful);
    bool is_known = verdict.flaw != QUEST_HOLDS || !keys_can_be_missed(careful);
    const uint64_t *keys_ahead = is_known ? NULL : find_keys_ahead(careful->graph);
    for (uint32_t careless = FEW_CARELESS_STATES; !is_known; careless = UINT32_MAX) {
        struct plays plays = {careful->graph, .careless = careless, .keys_ahead = keys_ahead};
        verdict = plays_start(&plays) && plays_explore(&plays) ? find_trap(&plays)
                                                               : verdict_of(QUEST_UNDECIDED);
        is_known = verdict.flaw != QUEST_HOLDS || plays.states.count < careless;
        plays_free(&plays);
    }
    return verdict;
}

/* While the gates of one lock stay shut, none of a later lock may open. */
static struct quest_verdict judge_order(struct quest_graph *graph)
{
    uint64_t later = graph->gate_count ? UINT64_MAX >> (64 - graph->gate_count) : 0;
    for (uint32_t lock = 0; lock < graph->quest->lock_count; lock++) {
        later &= ~graph->locks[lock].gates;
        if (!later)
            break;
        struct plays plays = {.graph = graph, graph->locks[lock].gates};
        const bool is_known = plays_start(&plays) && plays_explore(&plays);
        const uint64_t early = plays.opened & later;
        plays_free(&plays);
        if (early) {
            const struct listed_thing *gate = graph->gates[word_lowest(early)];
            return (struct quest_verdict){.flaw = QUEST_OUT_OF_ORDER,
                                          NO_CELL,
                                          gate->cells[0],
                                          gate,
                                          &graph->quest->locks[lock]};
        }
        if (!is_known)
            return verdict_of(QUEST_UNDECIDED);
    }
    return verdict_of(QUEST_HOLDS);
}

static struct quest_verdict judge_need(struct quest_graph *graph)
{
    for (uint32_t g = 0; g < graph->gate_count; g++) {
        struct plays plays = {.graph = graph, UINT64_C(1) << g};
        const enum quest_flaw without = judge_wins(&plays).flaw;
        plays_free(&plays);
        if (without == QUEST_UNDECIDED)
            return verdict_of(QUEST_UNDECIDED);
        if (without == QUEST_HOLDS)
            return (struct quest_verdict){
                .flaw = QUEST_NEEDLESS_GATE, NO_CELL, graph->gates[g]->cells[0], graph->gates[g]};
    }
    return verdict_of(QUEST_HOLDS);
}

static struct quest_verdict judge_starts(const struct quest_graph *graph)
{
    for (uint32_t s = 0; s < graph->starts.count; s++) {
        for (uint32_t i = 0; i < graph->starts.at[s].size; i++) {
            const uint32_t cell = graph->starts.at[s].cells[i];
            if (gates_at(graph, cell))
                return (struct quest_verdict){.flaw = QUEST_START_ON_GATE,
                                              cell,
                                              cell,
                                              graph->gates[word_lowest(gates_at(graph, cell))]};
        }
    }
    return verdict_of(graph->starts.count ? QUEST_HOLDS : QUEST_NO_START);
}

static struct quest_verdict judge_graph(struct quest_graph *graph)
{
    const struct quest *quest = graph->quest;
    struct plays plays = {.graph = graph}, lost = {.graph = graph};
    struct quest_verdict verdict = judge_starts(graph);
    if (verdict.flaw == QUEST_HOLDS)
        verdict = judge_wins(&plays);
    if (verdict.flaw == QUEST_UNWINNABLE)
        verdict = explain_loss(&lost, verdict);
    if (verdict.flaw == QUEST_HOLDS && !quest->allows_traps)
        verdict = judge_traps(&plays);
    plays_free(&plays);
    plays_free(&lost);
    if (verdict.flaw == QUEST_HOLDS && quest->is_ordered)
        verdict = judge_order(graph);
    return verdict.flaw == QUEST_HOLDS && quest->gates_are_needed ? judge_need(graph) : verdict;
}

struct quest_verdict judge_quest(const struct survey *survey, const struct quest *quest)
{
    struct quest_graph graph;
    const struct quest_verdict verdict = quest_graph_start(&graph, survey, quest)
                                             ? judge_graph(&graph)
                                             : verdict_of(QUEST_UNDECIDED);
    quest_graph_free(&graph);
    return survey_goes_on(survey, 1) ? verdict : verdict_of(QUEST_UNDECIDED);
}
