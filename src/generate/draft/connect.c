/*
 * A change is taken in two steps. New links only merge components. Then the cells that lost a link
 * start floods side by side, which ends when at most one is still spreading: the others have met it
 * or are whole components. The work is so in proportion to the smaller part, not to the map.
 */
#include "generate/draft/connect.h"

#include <string.h>

#include "generate/draft/things.h"

enum { PRICE_JOIN = 256 };

static uint32_t root_of(const uint32_t *parents, uint32_t label)
{
    while (parents[label] != label)
        label = parents[label];
    return label;
}

uint32_t connect_root(const struct connect_tracker *connect, uint32_t cell)
{
    return root_of(connect->parents, connect->labels[cell]);
}

static void add_stray(struct connect_tracker *connect, uint32_t cell)
{
    struct roster *strays = &connect->strays;
    if (!strays->places[cell])
        strays->members[strays->count++] = cell;
    strays->places[cell] = 1;
}

static uint32_t new_component(struct draft *draft, struct connect_tracker *connect, uint32_t cell)
{
    const uint32_t label = connect->label_count + 1;
    draft_store(draft, &connect->label_count, label);
    draft_store(draft, &connect->components, connect->components + 1);
    connect->parents[label] = label;
    connect->sizes[label] = 0;
    add_stray(connect, cell);
    return label;
}

static void resize(struct draft *draft, struct connect_tracker *connect, uint32_t root,
                   int32_t change)
{
    draft_store(draft, &connect->sizes[root], connect->sizes[root] + (uint32_t)change);
    if (connect->sizes[root] == 0)
        draft_store(draft, &connect->components, connect->components - 1);
}

static void label_all(struct draft *draft, struct connect_tracker *connect)
{
    struct flood *flood = draft->flood;
    const uint32_t *links = connect->walker.links;
    connect->label_count = connect->components = 0;
    connect->home = NO_CELL;
    flood_begin(draft);
    for (uint32_t cell = 0, largest = 0; cell < draft->board->cells; cell++) {
        if (!links[cell] || flood_has(flood, cell))
            continue;
        const uint32_t label = new_component(draft, connect, cell), first = flood->count;
        flood_add(flood, cell, 0);
        for (uint32_t place = first; place < flood->count; place++) {
            connect->labels[flood->queue[place]] = label;
            flood_spread(flood, links, place);
        }
        connect->sizes[label] = flood->count - first;
        if (connect->sizes[label] > largest) {
            largest = connect->sizes[label];
            connect->home = cell;
        }
    }
}

static void merge(struct draft *draft, struct connect_tracker *connect, uint32_t a, uint32_t b)
{
    if (a == b)
        return;
    const uint32_t small = connect->sizes[a] < connect->sizes[b] ? a : b, large = a + b - small;
    const int32_t size = (int32_t)connect->sizes[small];
    draft_store(draft, &connect->parents[small], large);
    resize(draft, connect, large, size);
    resize(draft, connect, small, -size);
}

static void take_gains(struct draft *draft, struct connect_tracker *connect)
{
    const struct flood *flood = draft->flood;
    const uint32_t *links = connect->walker.links;
    for (uint32_t i = 0; i < flood->altered_count; i++)
        if (!flood->old_links[i]) {
            const uint32_t cell = flood->altered[i], label = new_component(draft, connect, cell);
            draft_store(draft, &connect->labels[cell], label);
            resize(draft, connect, label, 1);
        }
    for (uint32_t i = 0; i < flood->altered_count; i++) {
        const uint32_t cell = flood->altered[i];
        for (uint32_t sides = links[cell] & ~flood->old_links[i] & ALL_SIDES; sides;
             sides &= sides - 1)
            merge(draft, connect, connect_root(connect, cell),
                  connect_root(connect, flood->next[cell][word_lowest(sides)]));
    }
}

/* Floods from the seeds that are in the flood already. A cell's value is its seed. */
static void race(struct flood *flood, const struct connect_tracker *connect)
{
    uint32_t *parents = connect->seed_parents, *fronts = connect->seed_fronts;
    for (uint32_t place = 0, spreading = flood->count; spreading > 1; place++) {
        const uint32_t cell = flood->queue[place], own = root_of(parents, flood->values[cell]);
        for (uint32_t sides = connect->walker.links[cell] & ALL_SIDES; sides; sides &= sides - 1) {
            const uint32_t far = flood->next[cell][word_lowest(sides)];
            if (!flood_has(flood, far)) {
                flood_add(flood, far, own);
                fronts[own]++;
                continue;
            }
            const uint32_t other = root_of(parents, flood->values[far]);
            if (other != own) {
                parents[other] = own;
                fronts[own] += fronts[other];
                spreading--;
            }
        }
        if (spreading > 1)
            spreading -= --fronts[own] == 0;
    }
}

/* Gives each flood that has ended a label of its own, kept in `votes` for the while. */
static void split_off(struct draft *draft, struct connect_tracker *connect, uint32_t root,
                      uint32_t seeds)
{
    const struct flood *flood = draft->flood;
    for (uint32_t place = 0; place < flood->count; place++) {
        const uint32_t cell = flood->queue[place];
        const uint32_t seed = root_of(connect->seed_parents, flood->values[cell]);
        if (connect->seed_fronts[seed])
            continue;
        if (!connect->votes[seed])
            connect->votes[seed] = new_component(draft, connect, cell);
        draft_store(draft, &connect->labels[cell], connect->votes[seed]);
        connect->sizes[connect->votes[seed]]++;
        resize(draft, connect, root, -1);
    }
    memset(connect->votes, 0, seeds * sizeof *connect->votes);
}

static void take_losses(struct draft *draft, struct connect_tracker *connect)
{
    struct flood *flood = draft->flood;
    uint32_t count = 0;
    for (uint32_t i = 0; i < flood->altered_count; i++) {
        const uint32_t cell = flood->altered[i], links = connect->walker.links[cell];
        if (!links)
            resize(draft, connect, connect_root(connect, cell), -1);
        else if (flood->old_links[i] & ~links & ALL_SIDES)
            connect->seeds[count++] = cell;
    }
    while (count) {
        const uint32_t root = connect_root(connect, connect->seeds[0]);
        uint32_t left = 0;
        flood_begin(draft);
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t cell = connect->seeds[i], seed = flood->count;
            if (connect_root(connect, cell) != root) {
                connect->seeds[left++] = cell;
                continue;
            }
            connect->seed_parents[seed] = seed;
            connect->seed_fronts[seed] = 1;
            flood_add(flood, cell, seed);
        }
        const uint32_t seeds = flood->count;
        race(flood, connect);
        split_off(draft, connect, root, seeds);
        count = left;
    }
}

/* Lists the components that a thing touches in `seeds`, each once. */
static uint32_t roots_of_thing(const struct board *board, struct connect_tracker *connect,
                               uint32_t key)
{
    const struct thing thing = thing_of_key(board, key);
    uint32_t count = 0;
    for (uint32_t i = 0; i < thing_size(board, thing); i++) {
        const uint32_t root = connect_root(connect, thing_cell(board, thing, i));
        uint32_t at = count;
        while (at > 0 && connect->seeds[at - 1] != root)
            at--;
        if (at == 0)
            connect->seeds[count++] = root;
    }
    return count;
}

/* Each thing sides with the component, of those it touches, that touches most. Counts the sides. */
static uint32_t count_camps(struct draft *draft, struct connect_tracker *connect)
{
    enum { HAS_CAMP = 1, VOTE = 2 };
    const struct roster *things = &connect->walker.things[0];
    uint32_t *votes = connect->votes, camps = 0;
    for (uint32_t t = 0; t < things->count; t++)
        for (uint32_t i = roots_of_thing(draft->board, connect, things->members[t]); i-- > 0;)
            votes[connect->seeds[i]] += VOTE;
    for (uint32_t t = 0; t < things->count; t++) {
        uint64_t best = 0;
        for (uint32_t i = roots_of_thing(draft->board, connect, things->members[t]); i-- > 0;)
            best = MAX(best, (uint64_t)(votes[connect->seeds[i]] / VOTE) << 32 | connect->seeds[i]);
        camps += !(votes[(uint32_t)best] & HAS_CAMP);
        votes[(uint32_t)best] |= HAS_CAMP;
    }
    for (uint32_t t = 0; t < things->count; t++)
        for (uint32_t i = roots_of_thing(draft->board, connect, things->members[t]); i-- > 0;)
            votes[connect->seeds[i]] = 0;
    board_spend(draft->board, things->count / 8);
    return camps;
}

static void measure(struct draft *draft, struct tracker *tracker, bool afresh)
{
    struct connect_tracker *connect = as_connect(tracker);
    walk_update(draft, &connect->walker, afresh);
    if (afresh) {
        label_all(draft, connect);
    } else if (draft->flood->altered_count) {
        take_gains(draft, connect);
        take_losses(draft, connect);
    } else if (!connect->walker.ends_moved) {
        return;
    }
    connect->walker.ends_moved = false;
    const uint32_t parts =
        tracker->rule->connected.join.parts ? count_camps(draft, connect) : connect->components;
    draft_fault(draft, tracker, 0, parts ? parts - 1 : 0);
}

void connect_refresh(struct draft *draft, struct connect_tracker *connect)
{
    const bool lacks_strays = connect->strays.count == 0 && connect->components > 1;
    if (connect_needs_labels(connect) || lacks_strays)
        label_all(draft, connect);
}

uint32_t connect_draw_stray(struct draft *draft, struct connect_tracker *connect)
{
    struct roster *strays = &connect->strays;
    const uint32_t *links = connect->walker.links;
    while (strays->count) {
        uint32_t *stray = &strays->members[board_draw(draft->board, strays->count)];
        const uint32_t cell = *stray;
        if (links[cell] && (connect->home == NO_CELL || !links[connect->home]))
            connect->home = cell;
        const uint32_t own = links[cell] ? connect_root(connect, cell) : 0;
        const uint32_t main = own ? connect_root(connect, connect->home) : 0;
        if (own != main && connect->sizes[own] <= connect->sizes[main])
            return cell;
        strays->places[cell] = 0;
        *stray = strays->members[--strays->count];
        if (own != main) {
            add_stray(connect, connect->home);
            connect->home = cell;
        }
    }
    return NO_CELL;
}

/* One change takes at most a label for each cell that comes and for each that is split off. */
bool connect_track(struct draft *draft, const struct constraint *rule)
{
    static const struct tracker_steps STEPS = {.thing = walk_see_thing, .measure = measure};
    static const struct selector NONE = {0};
    struct board *board = draft->board;
    const struct tracker start = {
        .kind = TRACK_CONNECT, .steps = &STEPS, .rule = rule, .price = PRICE_JOIN};
    struct connect_tracker *connect = draft_add(draft, start, sizeof *connect, 1);
    if (!connect)
        return false;
    connect->walker.walk = &rule->connected.walk;
    connect->walker.ends[0] = &rule->connected.join;
    connect->walker.ends[1] = &NONE;
    connect->label_limit = 2 * board->cells;
    const size_t labels = (size_t)4 * board->cells + 1;
    connect->labels = BOARD_NEW(board, uint32_t, board->cells);
    connect->parents = BOARD_NEW(board, uint32_t, labels);
    connect->sizes = BOARD_NEW(board, uint32_t, labels);
    connect->votes = BOARD_NEW(board, uint32_t, labels);
    connect->seeds = BOARD_NEW(board, uint32_t, board->cells);
    connect->seed_parents = BOARD_NEW(board, uint32_t, board->cells);
    connect->seed_fronts = BOARD_NEW(board, uint32_t, board->cells);
    return roster_start(board, &connect->strays, board->cells) &&
           walk_start(draft, &connect->walker);
}
