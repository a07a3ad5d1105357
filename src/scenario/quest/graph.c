#include "scenario/quest/graph.h"

#include <stdlib.h>

/* Nodes times sets of open gates. Each takes 8 bytes. */
enum { MAX_COMPONENT_ENTRIES = 1 << 25 };

static void add_bit(uint64_t *cells, const struct listed_thing *thing, uint64_t bit)
{
    for (uint32_t i = 0; i < thing->size; i++)
        cells[thing->cells[i]] |= bit;
}

static bool place_lock(struct quest_graph *graph, uint32_t number, uint32_t *key_count)
{
    const struct lock *lock = &graph->quest->locks[number];
    struct lock_bits *bits = &graph->locks[number];
    struct roster gates, keys;
    if (!roster_of(graph->survey, &lock->gate, NO_AREAS, &gates) ||
        !roster_of(graph->survey, &lock->key, NO_AREAS, &keys))
        return false;
    terrain_add(&graph->terrain, gates, CELL_IS_GATE);
    terrain_add(&graph->terrain, keys, 0);
    if (gates.count == 0)
        return true;
    const uint32_t key_bits = lock->is_spent ? keys.count : keys.count > 0;
    if (graph->gate_count + gates.count > MAX_QUEST_GATES || *key_count + key_bits > MAX_QUEST_KEYS)
        return false;
    for (uint32_t g = 0; g < gates.count; g++, graph->gate_count++) {
        graph->gates[graph->gate_count] = &gates.at[g];
        graph->gate_locks[graph->gate_count] = number;
        bits->gates |= UINT64_C(1) << graph->gate_count;
        add_bit(graph->terrain.gates, &gates.at[g], UINT64_C(1) << graph->gate_count);
    }
    for (uint32_t k = 0; k < keys.count; k++) {
        const uint64_t bit = UINT64_C(1) << (*key_count + (lock->is_spent ? k : 0));
        bits->keys |= bit;
        add_bit(graph->keys, &keys.at[k], bit);
    }
    *key_count += key_bits;
    graph->spending |= lock->is_spent ? bits->gates : 0;
    return true;
}

static bool place_things(struct quest_graph *graph)
{
    const struct survey *survey = graph->survey;
    const struct quest *quest = graph->quest;
    if (!terrain_start(&graph->terrain, survey, &quest->walk, &quest->deadly))
        return false;
    graph->locks = SURVEY_NEW(survey, struct lock_bits, quest->lock_count);
    if (quest->lock_count > 0) {
        graph->terrain.gates = SURVEY_NEW(survey, uint64_t, survey->layout->cells);
        graph->keys = SURVEY_NEW(survey, uint64_t, survey->layout->cells);
    }
    if (!roster_of(survey, &quest->from, NO_AREAS, &graph->starts) ||
        !roster_of(survey, &quest->to, NO_AREAS, &graph->goals) ||
        !roster_of(survey, &quest->visit, NO_AREAS, &graph->visits))
        return false;
    terrain_add(&graph->terrain, graph->starts, 0);
    terrain_add(&graph->terrain, graph->goals, CELL_IS_GOAL);
    terrain_add(&graph->terrain, graph->visits, 0);
    for (uint32_t lock = 0, key_count = 0; lock < quest->lock_count; lock++)
        if (!place_lock(graph, lock, &key_count))
            return false;
    return true;
}

static bool is_plain(const struct quest_graph *graph, uint32_t cell)
{
    return graph->terrain.cells[cell] == CELL_IS_WALKABLE && !(graph->keys && graph->keys[cell]);
}

static uint32_t next_plain_cell(const void *data, uint32_t cell, uint32_t *cursor)
{
    const struct quest_graph *graph = data;
    const struct move_table *table = &graph->quest->moves;
    for (uint32_t to; *cursor < table->count && is_plain(graph, cell);)
        if (move_arc(&graph->terrain, &table->moves[(*cursor)++], cell, &to) == ARC_ALWAYS &&
            is_plain(graph, to))
            return to;
    return NO_NODE;
}

struct contraction {
    struct quest_graph *graph;
    struct tarjan tarjan;
    struct strong_components cells;
    uint32_t *sources; /* for each node, the latest that has a plain arc to it, plus 1 */
    uint32_t death;    /* the node of the deadly cells, plus 1 */
};

/* The node of a walkable cell, which is made if need be. NO_NODE if the survey fails. */
static uint32_t enter_cell(struct contraction *work, uint32_t cell)
{
    struct quest_graph *graph = work->graph;
    const uint8_t flags = graph->terrain.cells[cell];
    const bool is_death = flags == (CELL_IS_WALKABLE | CELL_IS_DEADLY);
    if (is_death)
        graph->numbers[cell] = work->death;
    if (graph->numbers[cell])
        return node_at(graph, cell);
    const struct quest_node node = {
        strong_head(&work->tarjan, &work->cells, cell, next_plain_cell, graph),
        flags & CELL_IS_GOAL, flags & (CELL_IS_GOAL | CELL_IS_DEADLY),
        .gates = gates_at(graph, cell), .keys = graph->keys && !is_death ? graph->keys[cell] : 0};
    if (node.cell == NO_NODE)
        return NO_NODE;
    if (!LIST_PUSH(graph->nodes, node)) {
        graph->survey->arena->failed = true;
        return NO_NODE;
    }
    for (uint32_t member = node.cell; member != NO_NODE; member = work->cells.nexts[member])
        graph->numbers[member] = (uint32_t)graph->nodes.count;
    if (is_death)
        work->death = graph->numbers[cell];
    return node_at(graph, cell);
}

static bool add_arcs(struct contraction *work, uint32_t node, uint32_t cell)
{
    struct quest_graph *graph = work->graph;
    const struct move_table *table = &graph->quest->moves;
    for (const struct posed_move *move = table->moves; move < table->moves + table->count; move++) {
        uint32_t to;
        const enum arc_kind kind = move_arc(&graph->terrain, move, cell, &to);
        if (kind == ARC_NONE)
            continue;
        const struct quest_arc arc = {enter_cell(work, to), cell, kind == ARC_GATED ? move : NULL};
        if (arc.to == NO_NODE)
            return false;
        if (kind == ARC_ALWAYS && arc.to == node) {
            graph->nodes.at[node].has_cycle = true;
        } else if (work->sources[arc.to] != node + 1) {
            work->sources[arc.to] = kind == ARC_ALWAYS ? node + 1 : 0;
            graph->survey->arena->failed |= !LIST_PUSH(graph->arcs, arc);
        }
    }
    return survey_goes_on(graph->survey, table->count);
}

static bool contract(struct quest_graph *graph)
{
    const struct survey *survey = graph->survey;
    const uint32_t cells = survey->layout->cells;
    struct contraction work = {.graph = graph, tarjan_new(survey, cells)};
    work.cells = strong_components_new(survey, cells);
    work.sources = SURVEY_NEW(survey, uint32_t, cells);
    graph->numbers = SURVEY_NEW(survey, uint32_t, cells);
    for (uint32_t s = 0; s < graph->starts.count; s++)
        for (uint32_t i = 0; i < graph->starts.at[s].size; i++)
            if (!survey_goes_on(survey, 1) ||
                enter_cell(&work, graph->starts.at[s].cells[i]) == NO_NODE)
                return false;
    for (uint32_t node = 0; node < graph->nodes.count; node++) {
        const uint32_t first = (uint32_t)graph->arcs.count;
        for (uint32_t cell = graph->nodes.at[node].cell;
             cell != NO_NODE && !graph->nodes.at[node].is_end; cell = work.cells.nexts[cell])
            if (!add_arcs(&work, node, cell))
                return false;
        graph->nodes.at[node].first_arc = first;
        graph->nodes.at[node].arc_count = (uint32_t)graph->arcs.count - first;
    }
    graph->tarjan = work.tarjan;
    return survey_goes_on(survey, 1);
}

bool quest_graph_start(struct quest_graph *graph, const struct survey *survey,
                       const struct quest *quest)
{
    *graph = (struct quest_graph){survey, quest, .open_sets.length = 2};
    return place_things(graph) && contract(graph);
}

void quest_graph_free(struct quest_graph *graph)
{
    free(graph->nodes.at);
    free(graph->arcs.at);
    free(graph->components.at);
}

uint32_t keys_held(const struct quest_graph *graph, uint32_t lock, struct play_progress progress)
{
    const struct lock_bits bits = graph->locks[lock];
    return word_count(progress.keys & bits.keys) -
           word_count(progress.open & bits.gates & graph->spending);
}

bool can_open(const struct quest_graph *graph, uint64_t gates, struct play_progress progress)
{
    for (uint64_t left = gates; left; left &= left - 1) {
        const uint32_t lock = graph->gate_locks[word_lowest(left)];
        const uint32_t spent = word_count(gates & graph->locks[lock].gates & graph->spending);
        if (keys_held(graph, lock, progress) < MAX(spent, 1))
            return false;
    }
    return true;
}

/* Sweeps back and forth until nothing changes. */
const uint64_t *find_keys_ahead(const struct quest_graph *graph)
{
    const size_t count = graph->nodes.count;
    uint64_t *ahead = SURVEY_NEW(graph->survey, uint64_t, count);
    for (bool has_changed = true; has_changed;) {
        if (!survey_goes_on(graph->survey, 2 * (count + graph->arcs.count)))
            return NULL;
        has_changed = false;
        for (size_t i = 0; i < 2 * count; i++) {
            const size_t number = i < count ? count - 1 - i : i - count;
            const struct quest_node *node = &graph->nodes.at[number];
            uint64_t keys = node->keys;
            for (uint32_t a = 0; a < node->arc_count; a++)
                keys |= ahead[graph->arcs.at[node->first_arc + a].to];
            has_changed |= keys != ahead[number];
            ahead[number] = keys;
        }
    }
    return ahead;
}

struct open_graph {
    const struct quest_graph *graph;
    uint64_t open;
};

static uint32_t next_open_node(const void *data, uint32_t number, uint32_t *cursor)
{
    const struct open_graph *view = data;
    const struct quest_graph *graph = view->graph;
    const struct quest_node *node = &graph->nodes.at[number];
    while (*cursor < node->arc_count) {
        const struct quest_arc *arc = &graph->arcs.at[node->first_arc + (*cursor)++];
        if (!(graph->nodes.at[arc->to].gates & ~view->open) && arc_fits(graph, arc, view->open))
            return arc->to;
    }
    return NO_NODE;
}

struct play_reach reach_of(struct quest_graph *graph, uint32_t node, uint64_t open)
{
    if (graph->nodes.at[node].is_end)
        return (struct play_reach){.head = node};
    const struct survey *survey = graph->survey;
    const uint32_t halves[2] = {(uint32_t)(open >> 32), (uint32_t)open};
    const uint32_t set = tuples_enter(survey->arena, &graph->open_sets, halves);
    if (set == graph->components.count &&
        (uint64_t)set * graph->nodes.count <= MAX_COMPONENT_ENTRIES) {
        const struct strong_components room =
            strong_components_new(survey, (uint32_t)graph->nodes.count);
        survey->arena->failed |= !LIST_PUSH(graph->components, room);
    }
    if (set >= graph->components.count)
        return (struct play_reach){.head = NO_NODE};
    const struct strong_components *found = &graph->components.at[set];
    return (struct play_reach){
        strong_head(&graph->tarjan, found, node, next_open_node, &(struct open_graph){graph, open}),
        found->nexts};
}
