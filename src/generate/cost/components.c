/*
 * A move can only split or merge components at the cells that it alters. Those that were linked
 * form a cluster. A front spreads from each cell, all at one pace, until no cluster has two fronts
 * that are still spreading. A front that has ended is a component, and makes one cluster of all
 * that it began in. Any old path can then be led round each cluster, so the fronts that go on from
 * one old component are one, and inherit its unseen rest. The work is about the size of the smaller
 * part of a split.
 */
#include "generate/cost/components.h"

#include <stdlib.h>
#include <string.h>

#include "generate/odds/logarithm.h"

#define NO_FRONT UINT32_MAX

uint32_t component_of(struct component_set *components, uint32_t cell)
{
    struct component *all = components->all.at;
    uint32_t label = components->labels[cell];
    while (all[label].parent != label)
        label = all[label].parent = all[all[label].parent].parent;
    return label;
}

static uint32_t front_root(struct front *fronts, uint32_t front)
{
    while (fronts[front].parent != front)
        front = fronts[front].parent = fronts[fronts[front].parent].parent;
    return front;
}

/* What a component counts for: its ends where things are joined, else its cells. */
static uint32_t size_of(const struct component_set *components, struct component_size extent)
{
    return components->joins ? extent.ends : extent.cells;
}

static int64_t spread_of(uint64_t cells)
{
    return (int64_t)log_of(cells + 1) * SIZE_UNIT / LOG_TWO;
}

/* Each further component is a violation, and so is each doubling of its size. */
static uint32_t amount_of(int64_t count, int64_t spread, int64_t cells)
{
    const int64_t by_size = MAX(spread - spread_of((uint64_t)cells), 0);
    return count > 1 ? (uint32_t)MIN((count - 1) * UNIT + by_size, INT32_MAX) : 0;
}

static void add_node(struct component_size *extent, uint32_t node, int32_t sign)
{
    extent->cells += node ? (uint32_t)sign : 0;
    extent->ends += node & AT_END ? (uint32_t)sign : 0;
}

static void set_component(struct draft *draft, struct component_set *components, uint32_t label,
                          struct component_size extent)
{
    struct component *all = components->all.at, *own = &all[label];
    if (own->place) {
        const uint32_t last = components->counted.at[--components->counted.count];
        components->counted.at[own->place - 1] = last;
        all[last].place = own->place;
        own->place = 0;
        components->spread -= spread_of(size_of(components, own->extent));
        components->cells -= size_of(components, own->extent);
    }
    own->extent = extent;
    if (size_of(components, extent) && BOARD_PUSH(draft->board, components->counted, label)) {
        own->place = (uint32_t)components->counted.count;
        components->spread += spread_of(size_of(components, extent));
        components->cells += size_of(components, extent);
    }
}

/* 0 when memory runs out. */
static uint32_t new_component(struct draft *draft, struct component_set *components)
{
    const uint32_t label = (uint32_t)components->all.count;
    return BOARD_PUSH(draft->board, components->all, (struct component){.parent = label}) ? label
                                                                                          : 0;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    struct component_set *components = tracker->components;
    const struct graph *graph = &components->graph;
    if (components->labels)
        memset(components->labels, 0, board->cells * sizeof *components->labels);
    else
        components->labels = BOARD_NEW(board, uint32_t, board->cells);
    components->all.count = components->counted.count = 0;
    components->spread = components->cells = 0;
    new_component(draft, components);
    if (!graph_build(draft, &components->graph))
        return;
    for (uint32_t cell = 0; cell < board->cells && board_polls(board, cell); cell++) {
        if (!graph->nodes[cell] || components->labels[cell])
            continue;
        const uint32_t label = new_component(draft, components);
        if (!board_spend(board, 1) || !flood_begin(draft))
            return;
        struct component_size extent = {0};
        flood_add(draft, cell, 0);
        flood_run(draft, graph, SIZE_MAX, UINT32_MAX);
        for (size_t i = 0; i < draft->flood->queue.count; i++) {
            components->labels[draft->flood->queue.at[i].cell] = label;
            add_node(&extent, graph->nodes[draft->flood->queue.at[i].cell], 1);
        }
        components->all.at[label].cell = cell;
        set_component(draft, components, label, extent);
    }
    draft_report(
        draft, tracker, 0,
        amount_of((int64_t)components->counted.count, components->spread, components->cells));
}

static uint32_t cluster_root(struct front *fronts, uint32_t front)
{
    while (fronts[front].cluster != front)
        front = fronts[front].cluster = fronts[fronts[front].cluster].cluster;
    return front;
}

static void join_clusters(struct front *fronts, uint32_t a, uint32_t b)
{
    a = cluster_root(fronts, a);
    fronts[a].cluster = cluster_root(fronts, b);
}

/* Takes the altered cells out of their components, and starts a front at each that is a node. */
static bool start_fronts(struct draft *draft, struct component_set *components)
{
    const struct graph *graph = &components->graph;
    if (!flood_begin(draft) ||
        !board_had_memory(draft->board, LIST_RESERVE(components->fronts, graph->altered.count)))
        return false;
    struct front *fronts = components->fronts.at;
    for (uint32_t i = 0; i < graph->altered.count; i++) {
        const struct old_node old = graph->altered.at[i];
        const uint32_t label = old.node ? component_of(components, old.cell) : 0;
        struct component *own = &components->all.at[label];
        if (label && !own->heir && BOARD_PUSH(draft->board, components->touched, label)) {
            own->heir = NO_FRONT;
            own->left = own->extent;
        }
        add_node(&own->left, old.node, -1);
        fronts[components->fronts.count++] =
            (struct front){i, graph->nodes[old.cell] != 0, label, .cluster = i};
        flood_add(draft, old.cell, i);
        for (uint32_t sides = old.node & SIDE_BITS; sides;) {
            const struct flooded *linked =
                flood_find(draft->flood, next_linked(draft->board, old.cell, &sides));
            if (linked)
                join_clusters(fronts, i, linked->value);
        }
    }
    flood_begin(draft);
    for (uint32_t i = 0; i < graph->altered.count; i++)
        if (fronts[i].waiting)
            flood_add(draft, graph->altered.at[i].cell, i);
    components->seeds = draft->flood->queue.count;
    return !draft->board->out_of_memory;
}

static void join_fronts(struct front *fronts, uint32_t root, uint32_t other)
{
    if (other != root) {
        fronts[other].parent = root;
        fronts[root].waiting += fronts[other].waiting;
    }
}

static bool clusters_are_whole(struct component_set *components)
{
    struct front *fronts = components->fronts.at;
    for (uint32_t i = 0; i < components->fronts.count; i++) {
        const uint32_t root = front_root(fronts, i);
        if (!fronts[root].waiting)
            join_clusters(fronts, i, root);
        fronts[i].mark = NO_FRONT;
    }
    for (uint32_t i = 0; i < components->fronts.count; i++) {
        const uint32_t root = front_root(fronts, i);
        uint32_t *spreading = &fronts[cluster_root(fronts, i)].mark;
        if (!fronts[i].old || !fronts[root].waiting)
            continue;
        if (*spreading != NO_FRONT && *spreading != root)
            return false;
        *spreading = root;
    }
    return true;
}

/* Joins the spreading fronts that began in each old component, and makes that one its heir. */
static void find_heirs(struct component_set *components)
{
    struct front *fronts = components->fronts.at;
    for (uint32_t pass = 0; pass < 2; pass++)
        for (uint32_t i = 0; i < components->fronts.count; i++) {
            const uint32_t root = front_root(fronts, i);
            uint32_t *heir = &components->all.at[fronts[i].old].heir;
            if (!fronts[i].old || !fronts[root].waiting)
                continue;
            if (*heir != NO_FRONT)
                join_fronts(fronts, root, front_root(fronts, *heir - 1));
            *heir = root + 1;
        }
}

static void advance(struct draft *draft, struct component_set *components, struct flooded from)
{
    struct front *fronts = components->fronts.at;
    const uint32_t root = front_root(fronts, from.value);
    fronts[root].waiting--;
    for (uint32_t sides = components->graph.nodes[from.cell] & SIDE_BITS; sides;) {
        const uint32_t next = next_linked(draft->board, from.cell, &sides);
        const struct flooded *met = flood_find(draft->flood, next);
        const uint32_t other = met ? front_root(fronts, met->value) : root;
        if (!met)
            fronts[root].waiting += flood_add(draft, next, root);
        join_fronts(fronts, root, other);
    }
}

/* Lists the cells that need a new label: the altered ones, and those of fronts that have ended. */
static void weigh_fronts(struct draft *draft, struct component_set *components)
{
    const struct flood *flood = draft->flood;
    struct front *fronts = components->fronts.at;
    for (size_t i = 0; i < flood->queue.count; i++) {
        const uint32_t cell = flood->queue.at[i].cell, node = components->graph.nodes[cell];
        const uint32_t root = front_root(fronts, flood->queue.at[i].value);
        if (i >= components->seeds && fronts[root].waiting)
            continue;
        if (i >= components->seeds)
            add_node(&components->all.at[component_of(components, cell)].left, node, -1);
        add_node(&fronts[root].extent, node, 1);
        BOARD_PUSH(draft->board, components->visited, (struct flooded){cell, root});
    }
}

static uint32_t amount_after(struct component_set *components)
{
    int64_t count = (int64_t)components->counted.count;
    int64_t spread = components->spread, cells = components->cells;
    for (size_t i = 0; i < components->touched.count; i++) {
        const struct component *old = &components->all.at[components->touched.at[i]];
        assert(old->heir != NO_FRONT || old->left.cells == 0);
        if (old->heir != NO_FRONT) {
            components->fronts.at[old->heir - 1].extent.cells += old->left.cells;
            components->fronts.at[old->heir - 1].extent.ends += old->left.ends;
        }
        if (old->place) {
            count--;
            spread -= spread_of(size_of(components, old->extent));
            cells -= size_of(components, old->extent);
        }
    }
    EACH_IN (const struct front, front, components->fronts)
        if (size_of(components, front->extent)) {
            count++;
            spread += spread_of(size_of(components, front->extent));
            cells += size_of(components, front->extent);
        }
    return amount_of(count, spread, cells);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    struct component_set *components = tracker->components;
    graph_update(draft, &components->graph);
    if (components->graph.altered.count == 0)
        return true;
    if (!start_fronts(draft, components))
        return false;
    const struct flood *flood = draft->flood;
    const size_t seeds = components->seeds;
    size_t done = 0;
    do {
        const size_t end = done + seeds + done / 8;
        for (; done < MIN(end, flood->queue.count); done++)
            advance(draft, components, flood->queue.at[done]);
        if (!board_spend(draft->board, (seeds + done / 8) / 8) || done > draft->horizon + seeds)
            return false;
    } while (!clusters_are_whole(components));
    find_heirs(components);
    weigh_fronts(draft, components);
    draft_report(draft, tracker, 0, amount_after(components));
    return true;
}

/* A front takes the label of the first old component that it inherits, or else a new one. */
static void relabel(struct draft *draft, struct component_set *components)
{
    struct front *fronts = components->fronts.at;
    for (size_t i = 0; i < components->touched.count; i++) {
        const uint32_t label = components->touched.at[i], heir = components->all.at[label].heir;
        set_component(draft, components, label, (struct component_size){0});
        if (heir == NO_FRONT)
            continue;
        if (!fronts[heir - 1].label)
            fronts[heir - 1].label = label;
        components->all.at[label].parent = fronts[heir - 1].label;
    }
    for (size_t i = 0; i < components->graph.altered.count; i++)
        components->labels[components->graph.altered.at[i].cell] = 0;
    for (size_t i = 0; i < components->visited.count; i++) {
        struct front *front = &fronts[components->visited.at[i].value];
        if (!front->label)
            front->label = new_component(draft, components);
        components->labels[components->visited.at[i].cell] = front->label;
        components->all.at[front->label].cell = components->visited.at[i].cell;
    }
    EACH_IN (const struct front, front, components->fronts)
        if (front->label)
            set_component(draft, components, front->label, front->extent);
}

static void settle(struct draft *draft, struct tracker *tracker, bool keep)
{
    struct component_set *components = tracker->components;
    if (keep)
        relabel(draft, components);
    for (size_t i = 0; i < components->touched.count; i++)
        components->all.at[components->touched.at[i]].heir = 0;
    components->fronts.count = components->touched.count = components->visited.count = 0;
    graph_settle(&components->graph, keep);
}

static bool has_outer_opening(const struct board *board, const struct graph *graph, uint32_t face)
{
    EACH_SIDE (side, board->map)
        if ((graph->traits[face] >> side & 1) && board->scenario->faces[face].inner[side] == BLANK)
            return true;
    return false;
}

/*
 * A joined piece need only touch the component, and its cells may lie in several. The sampler asks
 * for a little more: that each cell of it with an open outer side is in, or else its first.
 */
static void choose_ends(const struct board *board, const struct graph *graph)
{
    const struct scenario *scenario = board->scenario;
    for (uint32_t number = 1; number < scenario->orientation_count; number++) {
        const struct orientation *shape = &scenario->orientations[number];
        bool has_end = false;
        for (uint32_t face = shape->first_face + shape->face_count; face-- > shape->first_face;) {
            const bool is_end = selector_has(graph->ends[0], scenario->faces[face].tile) ||
                                has_outer_opening(board, graph, face) ||
                                (face == shape->first_face && !has_end);
            has_end |= is_end;
            if (!is_end)
                graph->traits[face] &= (uint16_t)~AT_END;
        }
    }
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct connectivity *predicate = &tracker->constraint->connected;
    struct component_set *components = tracker->components =
        BOARD_NEW(draft->board, struct component_set, 1);
    if (!components)
        return false;
    components->graph = (struct graph){&predicate->walk, .ends = {&predicate->join},
                                       predicate->spared, predicate->gates};
    components->joins = predicate->join.parts != NULL;
    if (!graph_start(draft, tracker, &components->graph))
        return false;
    choose_ends(draft->board, &components->graph);
    return true;
}

static void free_components(struct tracker *tracker)
{
    struct component_set *components = tracker->components;
    if (!components)
        return;
    free(components->graph.altered.at);
    free(components->all.at);
    free(components->counted.at);
    free(components->fronts.at);
    free(components->touched.at);
    free(components->visited.at);
}

const struct tracker_steps component_steps = {start, recount, update, .settle = settle,
                                              .free = free_components};
