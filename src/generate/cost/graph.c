#include "generate/cost/graph.h"

#include <stdlib.h>

#include "generate/cost/components.h"
#include "generate/cost/field.h"
#include "generate/quests/mover.h"

uint32_t sides_opened(const struct board *board, const struct walk *walk, const struct face *face)
{
    uint32_t sides = 0;
    EACH_SIDE (side, board->map)
        if (!walk->via || walk->via[face->edges[side]] ||
            own_look_goes_on(board->scenario, face, side))
            sides |= 1U << side;
    return sides;
}

static uint16_t traits_of(const struct board *board, const struct graph *graph,
                          const struct face *face)
{
    uint32_t traits = selector_marks(&graph->walk->through, face) << MARKS_SHIFT |
                      sides_opened(board, graph->walk, face);
    for (uint32_t i = 0; i < COUNT_OF(graph->ends); i++)
        if (graph->ends[i] && selector_covers(graph->ends[i], face))
            traits |= COVERED_BY_END | (uint32_t)AT_END << i;
    return (uint16_t)traits;
}

bool graph_start(struct draft *draft, struct tracker *tracker, struct graph *graph)
{
    struct board *board = draft->board;
    const struct scenario *scenario = board->scenario;
    const uint32_t relevant = graph->walk->via ? UINT32_MAX : ~(uint32_t)SIDE_BITS;
    graph->traits = BOARD_NEW(board, uint16_t, scenario->face_count);
    for (uint32_t face = 0; graph->traits && face < scenario->face_count; face++) {
        graph->traits[face] = traits_of(board, graph, &scenario->faces[face]);
        if (graph->traits[face] & relevant) {
            graph->layers |= face == BLANK ? UINT32_MAX >> (32 - board->layer_count)
                                           : 1U << scenario->faces[face].layer;
            draft->interests[face] |= tracker->interest;
        }
    }
    uint32_t layers = graph->passable =
        selector_layers(scenario, &graph->walk->through, SELECTOR_CHOSEN);
    for (size_t i = 0; i < COUNT_OF(graph->ends) && graph->ends[i]; i++)
        layers |= selector_layers(scenario, graph->ends[i], SELECTOR_CHOSEN);
    tracker->stage = top_layer(layers);
    return graph->traits != NULL;
}

uint32_t graph_openings(const struct board *board, const struct graph *graph, uint32_t cell)
{
    uint32_t traits = 0;
    for (uint32_t layers = graph->layers; layers; layers &= layers - 1)
        traits |= graph->traits[board->layers[word_lowest(layers)].grid[cell]];
    if (!(traits & COVERED_BY_END) && !marks_match(traits >> MARKS_SHIFT))
        return 0;
    if (graph->spared && area_has(graph->spared, cell))
        return 0;
    if (graph->gates && area_has(graph->gates, cell))
        traits |= AT_END;
    return (traits | WALKABLE) & ((1U << MARKS_SHIFT) - 1);
}

bool graph_crosses(const struct board *board, const struct graph *graph, uint32_t cell,
                   enum side side, uint32_t next)
{
    for (uint32_t layers = graph->walk->via ? graph->layers : 0; layers; layers &= layers - 1) {
        const uint32_t *grid = board->layers[word_lowest(layers)].grid;
        if (graph->traits[grid[cell]] >> side &
            graph->traits[grid[next]] >> board_opposite(board, side) & 1)
            return true;
    }
    return !graph->walk->via;
}

static uint16_t with_arcs(const struct board *board, const struct graph *graph, uint32_t cell)
{
    uint32_t node = graph->nodes[cell] & ~(uint32_t)SIDE_BITS;
    EACH_SIDE (side, board->map) {
        const uint32_t next = node ? board_step(board, cell, side) : NO_CELL;
        if (next != NO_CELL && graph->nodes[next] && graph_crosses(board, graph, cell, side, next))
            node |= 1U << side;
    }
    return (uint16_t)node;
}

bool graph_build(struct draft *draft, struct graph *graph)
{
    struct board *board = draft->board;
    if (!graph->nodes)
        graph->nodes = BOARD_NEW(board, uint16_t, board->cells);
    for (uint32_t cell = 0;
         graph->nodes && cell < board->cells && board_spend(board, cell % 8 == 0); cell++)
        graph->nodes[cell] = (uint16_t)graph_openings(board, graph, cell);
    for (uint32_t cell = 0;
         graph->nodes && cell < board->cells && board_spend(board, cell % 8 == 0); cell++)
        graph->nodes[cell] = with_arcs(board, graph, cell);
    return board_spend(board, 0);
}

/* A thing at an end may be another though the node is the same, so that counts as altered too. */
enum { HAS_NEW_END = UINT16_MAX + 1 };

void graph_update(struct draft *draft, struct graph *graph)
{
    const struct board *board = draft->board;
    const struct flood *flood = flood_begin(draft);
    if (!flood)
        return;
    EACH_CHANGE (change, draft) {
        const uint32_t before = graph->traits[change->old_face];
        const uint32_t after = graph->traits[change_new_face(draft, change)];
        if (before == after && !(after & COVERED_BY_END))
            continue;
        flood_add(draft, change->cell, graph->nodes[change->cell]);
        if (((before | after) & COVERED_BY_END) && !board->out_of_memory)
            flood_find(flood, change->cell)->value |= HAS_NEW_END;
    }
    const size_t changed = flood->queue.count;
    for (size_t i = 0; i < changed; i++)
        graph->nodes[flood->queue.at[i].cell] =
            (uint16_t)graph_openings(board, graph, flood->queue.at[i].cell);
    for (size_t i = 0; i < changed; i++) {
        const struct flooded old = flood->queue.at[i];
        graph->nodes[old.cell] = with_arcs(board, graph, old.cell);
        for (uint32_t sides = (graph->nodes[old.cell] ^ old.value) & SIDE_BITS; sides;) {
            const uint32_t next = next_linked(board, old.cell, &sides);
            if (flood_add(draft, next, graph->nodes[next]))
                graph->nodes[next] = with_arcs(board, graph, next);
        }
    }
    EACH_IN (const struct flooded, old, flood->queue)
        if (old->value != graph->nodes[old->cell])
            BOARD_PUSH(draft->board, graph->altered,
                       (struct old_node){old->cell, (uint16_t)old->value});
}

void graph_settle(struct graph *graph, bool keep)
{
    for (size_t i = 0; !keep && i < graph->altered.count; i++)
        graph->nodes[graph->altered.at[i].cell] = graph->altered.at[i].node;
    graph->altered.count = 0;
}

const struct graph *graph_of(const struct tracker *tracker)
{
    return tracker->kind == GRAPH_CONNECTED  ? &tracker->components->graph
           : tracker->kind == GRAPH_DISTANCE ? &tracker->field->graph
           : mover_of(tracker)               ? &tracker->mover->graph
                                             : NULL;
}

struct flood *flood_begin(struct draft *draft)
{
    if (!draft->flood) {
        struct flood *flood = BOARD_NEW(draft->board, struct flood, 1);
        uint32_t *places = BOARD_NEW(draft->board, uint32_t, draft->board->cells);
        if (!flood || !places)
            return NULL;
        flood->places = places;
        draft->flood = flood;
    }
    draft->flood->queue.count = 0;
    return draft->flood;
}

void flood_free(struct flood *flood)
{
    if (flood)
        free(flood->queue.at);
}

void flood_run(struct draft *draft, const struct graph *graph, size_t most, uint32_t steps)
{
    const struct flood *flood = draft->flood;
    for (size_t i = 0; i < flood->queue.count && flood->queue.count < most; i++) {
        const struct flooded from = flood->queue.at[i];
        if (from.value >= steps || !board_spend(draft->board, i % 8 == 0))
            return;
        for (uint32_t sides = graph->nodes[from.cell] & SIDE_BITS; sides;)
            flood_add(draft, next_linked(draft->board, from.cell, &sides), from.value + 1);
    }
}
