#include "scenario/quest/plays.h"

#include <stdlib.h>

/* About 120 bytes a state, and 8 a turn. */
enum { MAX_STATES = 1 << 21, MAX_TURNS = 1 << 25 };

static bool has_room(const struct plays *plays, bool succeeded)
{
    plays->graph->survey->arena->failed |= !succeeded;
    return succeeded;
}

static bool leads_to(const struct quest_graph *graph, uint32_t from, uint32_t to, uint64_t open)
{
    const struct quest_node *node = &graph->nodes.at[from];
    graph->survey->work->spent += node->arc_count / 8;
    for (uint32_t a = node->first_arc; a < node->first_arc + node->arc_count; a++)
        if (graph->arcs.at[a].to == to && arc_fits(graph, &graph->arcs.at[a], open))
            return true;
    return false;
}

/* A play on a key or a gate is as good as one on plain ground that is a step there and back. */
static uint32_t step_aside(const struct quest_graph *graph, uint32_t number, uint64_t open)
{
    const struct quest_node *node = &graph->nodes.at[number];
    for (uint32_t a = 0; a < node->arc_count && (node->keys || node->gates); a++) {
        const struct quest_arc *arc = &graph->arcs.at[node->first_arc + a];
        const struct quest_node *ground = &graph->nodes.at[arc->to];
        if (!ground->keys && !ground->gates && arc_fits(graph, arc, open) &&
            leads_to(graph, arc->to, number, open))
            return arc->to;
    }
    return number;
}

/* Of the keys that are out of reach for good, only the number that each lock has matters. */
static uint64_t canonical_keys(const struct quest_graph *graph, uint64_t keys, uint64_t ahead)
{
    for (uint64_t left = graph->spending; left;) {
        const struct lock_bits bits = graph->locks[graph->gate_locks[word_lowest(left)]];
        uint64_t unpicked = bits.keys & ~ahead;
        for (uint32_t picked = word_count(keys & unpicked); picked > 0; picked--)
            unpicked &= unpicked - 1;
        keys = (keys | (bits.keys & ~ahead)) & ~unpicked;
        left &= ~bits.gates;
    }
    return keys;
}

/* The state in which a play is after it has entered a node. */
static uint32_t enter_node(struct plays *plays, uint32_t node, struct play_progress progress,
                           uint32_t parent)
{
    struct quest_graph *graph = plays->graph;
    struct play_state state = {.progress = progress, .parent = parent};
    state.progress.keys |= graph->nodes.at[node].keys;
    state.reach = plays->states.count < plays->careless
                      ? (struct play_reach){.head = step_aside(graph, node, progress.open)}
                      : reach_of(graph, node, progress.open);
    if (state.reach.head == NO_NODE)
        return NO_STATE;
    EACH_REACHED (member, state.reach) {
        state.keys_within |= graph->nodes.at[member].keys;
        graph->survey->work->spent++;
    }
    state.progress.keys |= state.keys_within;
    if (plays->keys_ahead)
        state.progress.keys = canonical_keys(graph, state.progress.keys, plays->keys_ahead[node]);
    const uint64_t keys = state.progress.keys;
    const uint32_t name[] = {2 * state.reach.head + !state.reach.nexts, (uint32_t)progress.open,
                             (uint32_t)(progress.open >> 32), (uint32_t)keys,
                             (uint32_t)(keys >> 32)};
    plays->numbers.length = COUNT_OF(name);
    const uint32_t number = tuples_enter(&plays->arena, &plays->numbers, name);
    if (!has_room(plays, number != NO_TUPLE) || number >= MAX_STATES ||
        (number == plays->states.count && !has_room(plays, LIST_PUSH(plays->states, state))))
        return NO_STATE;
    return number;
}

uint32_t plays_start_at(struct plays *plays, uint32_t cell)
{
    return enter_node(plays, node_at(plays->graph, cell), (struct play_progress){0}, NO_STATE);
}

bool plays_start(struct plays *plays)
{
    const struct roster starts = plays->graph->starts;
    for (uint32_t s = 0; s < starts.count; s++)
        for (uint32_t i = 0; i < starts.at[s].size; i++)
            if (plays_start_at(plays, starts.at[s].cells[i]) == NO_STATE)
                return false;
    return true;
}

static bool add_turn(struct plays *plays, uint32_t from, uint32_t node, uint64_t opened)
{
    struct play_progress progress = plays->states.at[from].progress;
    progress.open |= opened;
    const uint32_t next = enter_node(plays, node, progress, from);
    if (next == from) {
        plays->states.at[from].marks |= STATE_CYCLES;
        return true;
    }
    plays->opened |= opened;
    plays->states.at[from].marks |= opened ? STATE_OPENS : 0;
    plays->states.at[from].turn_count++;
    return next != NO_STATE && plays->turns.count < MAX_TURNS &&
           has_room(plays, LIST_PUSH(plays->turns, next));
}

/* Whether the arc's B can be entered. Sets the gates that this opens. */
static bool can_take(struct plays *plays, uint32_t from, const struct quest_arc *arc,
                     uint64_t *opened)
{
    const struct quest_graph *graph = plays->graph;
    struct play_state *state = &plays->states.at[from];
    *opened = graph->nodes.at[arc->to].gates & ~state->progress.open;
    if (!arc_fits(graph, arc, state->progress.open) || *opened & plays->barred)
        return false;
    if (can_open(graph, *opened, state->progress))
        return true;
    state->shut_out |= *opened;
    return false;
}

/* With only steps: an arc through gates that cost nothing, which any play may as well take now. */
static const struct quest_arc *find_free_opening(struct plays *plays, uint32_t from)
{
    const struct quest_graph *graph = plays->graph;
    if (!graph->quest->moves.has_only_steps)
        return NULL;
    EACH_REACHED (member, plays->states.at[from].reach) {
        for (uint32_t a = 0; a < graph->nodes.at[member].arc_count; a++) {
            const struct quest_arc *arc = &graph->arcs.at[graph->nodes.at[member].first_arc + a];
            uint64_t opened;
            if (can_take(plays, from, arc, &opened) && opened && !(opened & graph->spending) &&
                !graph->nodes.at[arc->to].is_end)
                return arc;
        }
    }
    return NULL;
}

/* Whether an arc that opens nothing leads to the state's own reach. */
static bool stays_within(const struct plays *plays, uint32_t from, uint32_t node)
{
    const struct play_state *state = &plays->states.at[from];
    return node == state->reach.head ||
           (state->reach.nexts &&
            reach_of(plays->graph, node, state->progress.open).head == state->reach.head);
}

/* Whether a node with nothing new in it is one that a careless play steps aside from to its own. */
static bool lies_beside(const struct plays *plays, uint32_t from, uint32_t node)
{
    const struct play_state *state = &plays->states.at[from];
    return !state->reach.nexts && node != state->reach.head &&
           !(plays->graph->nodes.at[node].keys & ~state->progress.keys) &&
           step_aside(plays->graph, node, state->progress.open) == state->reach.head;
}

/* Adds the turns that leave a node of a state. Where there is `only`, it is the one way on. */
static bool leave_node(struct plays *plays, uint32_t from, uint32_t number,
                       const struct quest_arc *only)
{
    const struct quest_graph *graph = plays->graph;
    const struct quest_node *node = &graph->nodes.at[number];
    plays->states.at[from].marks |=
        (node->has_cycle ? STATE_CYCLES : 0U) | (node->is_goal ? STATE_WINS : 0U);
    for (uint32_t a = 0; a < node->arc_count; a++) {
        const struct quest_arc *arc = &graph->arcs.at[node->first_arc + a];
        uint64_t opened;
        bool goes_on = true;
        if (!can_take(plays, from, arc, &opened))
            continue;
        if (!opened && stays_within(plays, from, arc->to))
            plays->states.at[from].marks |= STATE_CYCLES;
        else if (!opened && lies_beside(plays, from, arc->to))
            goes_on = number != plays->states.at[from].reach.head ||
                      leave_node(plays, from, arc->to, only);
        else if (!only || arc == only || graph->nodes.at[arc->to].is_end)
            goes_on = add_turn(plays, from, arc->to, opened);
        if (!goes_on)
            return false;
    }
    return survey_goes_on(graph->survey, 1 + node->arc_count);
}

static bool expand(struct plays *plays, uint32_t from)
{
    const struct play_reach reach = plays->states.at[from].reach;
    const struct quest_arc *only = find_free_opening(plays, from);
    plays->states.at[from].first_turn = (uint32_t)plays->turns.count;
    EACH_REACHED (member, reach)
        if (!leave_node(plays, from, member, only))
            return false;
    return true;
}

/* The turns, backward: state s follows sources[starts[s]] up to sources[starts[s + 1]]. */
struct backward_turns {
    uint32_t *starts, *sources;
    uint32_t *queue, *waiting;
};

/* Gives a mark to each state that has it in some state that follows or, for doom, in all. */
static void spread_mark(struct plays *plays, const struct backward_turns *back, uint32_t mark)
{
    struct play_state *states = plays->states.at;
    uint32_t count = 0;
    for (uint32_t s = 0; s < plays->states.count; s++) {
        back->waiting[s] =
            mark == STATE_IS_DOOMED ? states[s].turn_count + (states[s].marks & STATE_CYCLES) : 1;
        if (states[s].marks & mark)
            back->queue[count++] = s;
    }
    for (uint32_t done = 0; done < count; done++) {
        const uint32_t state = back->queue[done];
        for (uint32_t i = back->starts[state]; i < back->starts[state + 1]; i++) {
            const uint32_t source = back->sources[i];
            if (!(states[source].marks & mark) && --back->waiting[source] == 0) {
                states[source].marks |= mark;
                back->queue[count++] = source;
            }
        }
    }
}

static bool mark_states(struct plays *plays)
{
    const size_t count = plays->states.count;
    struct backward_turns back = {.starts = ARENA_NEW(&plays->arena, uint32_t, count + 2)};
    back.sources = ARENA_NEW(&plays->arena, uint32_t, plays->turns.count);
    back.queue = ARENA_NEW(&plays->arena, uint32_t, count);
    back.waiting = ARENA_NEW(&plays->arena, uint32_t, count);
    if (!has_room(plays, !plays->arena.failed))
        return false;
    for (size_t t = 0; t < plays->turns.count; t++)
        back.starts[plays->turns.at[t] + 2]++;
    for (size_t s = 0; s < count; s++)
        back.starts[s + 2] += back.starts[s + 1];
    for (uint32_t s = 0; s < count; s++) {
        EACH_TURN (next, plays, s)
            back.sources[back.starts[next + 1]++] = s;
        if (state_node(plays, s)->is_end && !state_node(plays, s)->is_goal)
            plays->states.at[s].marks |= STATE_IS_DOOMED;
    }
    spread_mark(plays, &back, STATE_WINS);
    spread_mark(plays, &back, STATE_OPENS);
    spread_mark(plays, &back, STATE_IS_DOOMED);
    return survey_goes_on(plays->graph->survey, count + plays->turns.count);
}

bool plays_explore(struct plays *plays)
{
    for (uint32_t state = 0; state < plays->states.count; state++)
        if (!expand(plays, state))
            return false;
    return mark_states(plays);
}

void plays_free(struct plays *plays)
{
    free(plays->states.at);
    free(plays->turns.at);
    arena_free(&plays->arena);
}
