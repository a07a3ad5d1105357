/* Turns a chain of states that ends in a win into the cells of a play. */
#include <stdlib.h>

#include "scenario/quest/plays.h"

struct replay {
    struct quest_graph *graph;
    LIST(uint32_t) cells;
    uint64_t keys; /* picked up so far */
    /* A breadth-first search of cells. */
    uint32_t *queue;
    uint32_t *parents; /* for each cell, the one before it plus 1; or 0 */
};

/* The first state that is won, or NO_STATE. False if it is undecided. */
static bool find_win(struct plays *plays, uint32_t *win)
{
    if (plays_start_at(plays, plays->graph->starts.at[0].cells[0]) == NO_STATE ||
        !plays_explore(plays))
        return false;
    *win = NO_STATE;
    for (uint32_t s = (uint32_t)plays->states.count; s-- > 0;)
        *win = state_node(plays, s)->is_goal ? s : *win;
    return true;
}

/* As many gates as can stay shut. */
static bool bar_gates(struct quest_graph *graph, uint64_t *barred)
{
    for (uint32_t g = 0, win = NO_STATE; g < graph->gate_count; g++) {
        struct plays plays = {.graph = graph, *barred | UINT64_C(1) << g};
        const bool is_known = find_win(&plays, &win);
        *barred = win == NO_STATE ? *barred : plays.barred;
        plays_free(&plays);
        if (!is_known)
            return false;
    }
    return true;
}

static bool lies_in(struct quest_graph *graph, uint32_t cell, uint64_t open,
                    const struct play_state *state)
{
    return (open | gates_at(graph, cell)) == state->progress.open &&
           reach_of(graph, node_at(graph, cell), state->progress.open).head == state->reach.head;
}

/* Adds the way that the search found to `last`, and then `end`. */
static bool add_way(struct replay *replay, uint32_t last, uint32_t end)
{
    size_t count = replay->cells.count + 1;
    for (uint32_t cell = last; cell != replay->queue[0]; cell = replay->parents[cell] - 1)
        count++;
    if (!LIST_RESERVE(replay->cells, count)) {
        replay->graph->survey->arena->failed = true;
        return false;
    }
    for (size_t i = count; i-- > replay->cells.count; last = replay->parents[last] - 1) {
        replay->cells.at[i] = end;
        replay->keys |= keys_at(replay->graph, end);
        end = last;
    }
    replay->cells.count = count;
    return true;
}

/*
 * Walks within a state to the nearest of some keys or, with none, on into the next state. Jumps are
 * tried only once the moves to cells that touch have led nowhere.
 */
static bool walk_on(struct replay *replay, const struct play_state *state,
                    const struct play_state *next, uint64_t keys)
{
    struct quest_graph *graph = replay->graph;
    const struct move_table *table = &graph->quest->moves;
    const uint64_t open = state->progress.open;
    uint32_t count = 1;
    bool is_there = false;
    replay->queue[0] = replay->cells.at[replay->cells.count - 1];
    replay->parents[replay->queue[0]] = replay->queue[0] + 1;
    for (uint32_t walked = 0, jumped = 0; jumped < count && !is_there;) {
        const bool jumps = walked == count;
        const uint32_t cell = replay->queue[jumps ? jumped++ : walked++];
        for (uint32_t m = 0, to; m < table->count && !is_there; m++) {
            if (jumps != (MAX(abs(table->moves[m].dx), abs(table->moves[m].dy)) > 1))
                continue;
            const enum arc_kind kind = move_arc(&graph->terrain, &table->moves[m], cell, &to);
            if (kind == ARC_NONE || replay->parents[to] ||
                (kind == ARC_GATED &&
                 !move_fits_gates(&graph->terrain, &table->moves[m], cell, open)))
                continue;
            const bool stays = lies_in(graph, to, open, state);
            if (keys ? stays && keys_at(graph, to) & keys : lies_in(graph, to, open, next))
                is_there = add_way(replay, cell, to);
            else if (stays)
                replay->parents[replay->queue[count++] = to] = cell + 1;
        }
    }
    while (count > 0)
        replay->parents[replay->queue[--count]] = 0;
    return is_there;
}

/* The keys in a state's reach that the play lacks, for the gates that it has yet to open. */
static uint64_t keys_wanted(const struct replay *replay, const struct play_state *state,
                            uint64_t gates)
{
    const struct quest_graph *graph = replay->graph;
    uint64_t wanted = 0;
    for (gates &= ~state->progress.open; gates; gates &= gates - 1) {
        const struct lock_bits bits = graph->locks[graph->gate_locks[word_lowest(gates)]];
        const uint32_t needed =
            MAX(word_count((gates | state->progress.open) & bits.gates & graph->spending), 1);
        wanted |= word_count(replay->keys & bits.keys) < needed ? bits.keys : 0;
    }
    return wanted & state->keys_within & ~replay->keys;
}

static bool replay_states(struct replay *replay, const struct plays *plays, uint32_t win)
{
    const struct survey *survey = replay->graph->survey;
    const struct play_state *states = plays->states.at;
    const uint32_t start = replay->graph->starts.at[0].cells[0];
    uint32_t *chain = SURVEY_NEW(survey, uint32_t, plays->states.count), count = 0;
    replay->queue = SURVEY_NEW(survey, uint32_t, survey->layout->cells);
    replay->parents = SURVEY_NEW(survey, uint32_t, survey->layout->cells);
    survey->arena->failed |= !LIST_PUSH(replay->cells, start);
    if (!survey_goes_on(survey, 1))
        return false;
    replay->keys = keys_at(replay->graph, start);
    for (uint32_t state = win; state != NO_STATE; state = states[state].parent)
        chain[count++] = state;
    while (count > 1) {
        const struct play_state *state = &states[chain[count - 1]];
        const uint64_t keys = keys_wanted(replay, state, states[win].progress.open);
        if (!walk_on(replay, state, &states[chain[count - 2]], keys))
            return false;
        count -= !keys;
    }
    return true;
}

static enum outcome play_graph(struct replay *replay)
{
    struct quest_graph *graph = replay->graph;
    if (graph->starts.count == 0 || gates_at(graph, graph->starts.at[0].cells[0]))
        return OUTCOME_NONE;
    struct plays plays = {.graph = graph};
    uint32_t win;
    enum outcome outcome = OUTCOME_UNDECIDED;
    if (bar_gates(graph, &plays.barred) && find_win(&plays, &win))
        outcome = win == NO_STATE                      ? OUTCOME_NONE
                  : replay_states(replay, &plays, win) ? OUTCOME_FOUND
                                                       : OUTCOME_UNDECIDED;
    plays_free(&plays);
    return outcome;
}

enum outcome find_winning_play(const struct survey *survey, const struct quest *quest,
                               struct play *play)
{
    struct quest_graph graph;
    struct replay replay = {.graph = &graph};
    const enum outcome outcome =
        quest_graph_start(&graph, survey, quest) ? play_graph(&replay) : OUTCOME_UNDECIDED;
    *play = (struct play){0};
    if (outcome == OUTCOME_FOUND)
        *play = (struct play){
            arena_copy(survey->arena, replay.cells.at, replay.cells.count, sizeof *play->cells),
            (uint32_t)replay.cells.count};
    free(replay.cells.at);
    quest_graph_free(&graph);
    return survey->arena->failed ? OUTCOME_NO_MEMORY : outcome;
}
