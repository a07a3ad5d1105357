/*
 * The triangle inequality. Rules that put each thing within some distance of another are links, and
 * a chain of links is no longer than their sum. That may be less than another rule allows.
 */
#include <inttypes.h>

#include "prove/grid/arcs.h"
#include "prove/grid/company.h"

/* The length of a walk that only has to exist. The sum of a chain of them still fits. */
#define ENDLESS (INT64_C(1) << 40)

enum { NO_STATE = 2 * MOST_LINKS };

/* By the rule, each thing of `from` has one of `to` close by. That may be the thing itself. */
struct chain_link {
    const struct constraint_sets *rule;
    const struct selection *from, *to;
    const char *from_text, *to_text;
    bool has_several; /* it has two or more */
    /* In the measure of the latest search; negative if it has none: */
    int64_t length, width; /* the second: from one cell of a thing of `to` to another */
};

/* A state is twice the last link of a chain, plus 1 if its length is odd. */
struct chains {
    struct grid *grid;
    struct chain_link links[MOST_LINKS];
    uint32_t count;
    int64_t lengths[NO_STATE]; /* of the shortest chain to each state, or INT64_MAX */
    uint32_t before[NO_STATE];
};

static void add_link(struct chains *chains, struct chain_link link)
{
    if (chains->count < MOST_LINKS)
        chains->links[chains->count++] = link;
}

static bool things_within(struct grid *grid, const struct selection *inner,
                          const struct selection *outer)
{
    struct facesets *sets = grid->sets;
    return faceset_within(sets, faceset_and(sets, inner->tiles, grid->all_live), outer->tiles) &&
           faceset_within(sets, faceset_and(sets, inner->pieces, grid->all_live), outer->pieces);
}

/* Adds the link once for each kind of thing of the rule's `of` that is sure to exist. */
static void link_to_demands(struct chains *chains, struct chain_link link)
{
    struct grid *grid = chains->grid;
    const uint32_t before = chains->count;
    EACH_TALLY (tally, grid)
        if (tally->demand > 0 && things_within(grid, &tally->of, &link.rule->of))
            add_link(chains, (struct chain_link){
                                 link.rule, link.from, &tally->of, link.from_text, tally->noun,
                                 .has_several = tally->demand > 1 && !tally->sum->is_share});
    if (chains->count == before && first_showing(grid, link.to->chosen) != NO_CELL)
        add_link(chains, link);
}

static void add_links_of(struct chains *chains, const struct constraint_sets *sets)
{
    const struct constraint *constraint = sets->constraint;
    const struct profile profile = constraint_profile(constraint);
    const bool is_near = constraint->primitive == SUM_VICINITY && constraint->vicinity.is.low > 0;
    if (constraint->primitive == GRAPH_CONNECTED && constraint->connected.join.parts)
        link_to_demands(chains, (struct chain_link){sets, &sets->of, &sets->of, profile.of->text,
                                                    .to_text = profile.of->text});
    if (!is_near && (!sets->path || sets->path->none))
        return;
    add_link(chains, (struct chain_link){sets, &sets->of, &sets->to, profile.of->text,
                                         .to_text = profile.to->text});
    /* What is the only one of its kind is close to all that need one. */
    if (is_reversible(sets) && most_things(chains->grid, profile.to).most <= 1)
        link_to_demands(chains, (struct chain_link){sets, &sets->to, &sets->of, profile.to->text,
                                                    .to_text = profile.of->text});
}

/* The most steps between two cells of one thing: over its own cells, or else over any. */
static int64_t width_of(struct grid *grid, const struct selection *things, bool on_own_cells)
{
    int64_t width = 0;
    EACH_FACE (f, grid->sets, faceset_and(grid->sets, things->anchors, grid->all_live)) {
        const struct orientation *shape = shape_of(grid, f);
        const bool is_full =
            shape->face_count == (uint32_t)(shape->width * shape->height * shape->depth);
        width = MAX(width,
                    on_own_cells && !is_full ? (int64_t)shape->face_count - 1 : shape_span(shape));
    }
    return width;
}

static int64_t longest_walk(const struct constraint_sets *rule)
{
    return rule->path ? MIN(rule->path->length.high, ENDLESS) : ENDLESS;
}

static void measure_by_walk(struct grid *grid, const struct constraint_sets *bar,
                            struct chain_link *link)
{
    const struct constraint_sets *rule = link->rule;
    const struct selection ends = {.chosen =
                                       faceset_or(grid->sets, rule->of.chosen, rule->to.chosen)};
    const bool steps_freely = is_reversible(bar) && !bar->walk->via;
    if (rule->walk)
        link->length = arcs_within(grid, rule, NO_FACES, bar) ? longest_walk(rule) : -1;
    else
        link->length =
            steps_freely && is_beside(grid->map, rule->vicinity) && is_walked(grid, &ends, bar)
                ? 1
                : -1;
    link->width = width_of(grid, link->to, true);
    if (link->width > 0 && (!steps_freely || has_broken_piece(grid, link->to)))
        link->width = -1;
}

/* Hexagons have one metric. `root` is a little more than 1000 times that of the number of axes. */
static int64_t distance_in(const struct map *map, enum metric metric, struct vicinity vicinity)
{
    const int64_t distance = vicinity.distance;
    const int64_t axes = map_is_3d(map) ? 3 : 2, root = map_is_3d(map) ? 1733 : 1415;
    if (map_is_of_hexagons(map) || vicinity.sides || vicinity.metric == metric ||
        vicinity.metric == METRIC_MANHATTAN || metric == METRIC_CHEBYSHEV)
        return distance;
    if (vicinity.metric == METRIC_EUCLIDEAN)
        return distance * root / 1000;
    return metric == METRIC_MANHATTAN ? axes * distance : (distance * root + 999) / 1000;
}

static void measure_by_metric(struct grid *grid, enum metric metric, struct chain_link *link)
{
    const struct constraint_sets *rule = link->rule;
    link->length = !rule->walk            ? distance_in(grid->map, metric, rule->vicinity)
                   : has_only_steps(rule) ? longest_walk(rule)
                                          : -1;
    link->width = width_of(grid, link->to, false);
}

/* Dijkstra's method, on the chains that begin with one link. */
static void follow_chains(struct chains *chains, uint32_t first)
{
    bool is_done[NO_STATE] = {false};
    const uint32_t states = 2 * chains->count;
    for (uint32_t s = 0; s < states; s++)
        chains->lengths[s] = INT64_MAX;
    uint32_t state = 2 * first + (uint32_t)(chains->links[first].length % 2);
    chains->lengths[state] = chains->links[first].length;
    chains->before[state] = NO_STATE;
    while (state != NO_STATE && grid_work(chains->grid, states)) {
        const struct chain_link *last = &chains->links[state / 2];
        is_done[state] = true;
        for (uint32_t i = 0; last->width >= 0 && i < chains->count; i++) {
            const struct chain_link *link = &chains->links[i];
            const int64_t length = chains->lengths[state] + last->width + link->length;
            const uint32_t next = 2 * i + (uint32_t)(length & 1);
            if (link->length >= 0 && length < chains->lengths[next] &&
                things_within(chains->grid, last->to, link->from)) {
                chains->lengths[next] = length;
                chains->before[next] = state;
            }
        }
        state = NO_STATE;
        for (uint32_t s = 0; s < states; s++)
            if (!is_done[s] &&
                chains->lengths[s] < (state == NO_STATE ? INT64_MAX : chains->lengths[state]))
                state = s;
    }
}

/* "From start to shop is at most 20 by [path a], and on to exit at most 20 by [path b]: 20 + 20" */
static const char *chain_text(const struct chains *chains, uint32_t state, const char *bound)
{
    struct grid *grid = chains->grid;
    const int64_t total = chains->lengths[state];
    const char *text = "", *sum = "";
    for (uint32_t s = state; s != NO_STATE; s = chains->before[s]) {
        const struct chain_link *link = &chains->links[s / 2];
        const bool is_first = chains->before[s] == NO_STATE;
        const char *length =
            total >= ENDLESS ? "a walk" : grid_text(grid, "%s %" PRId64, bound, link->length);
        if (s != state && link->width > 0 && total < ENDLESS) {
            text = grid_text(grid, ", across it at most %" PRId64 "%s", link->width, text);
            sum = grid_text(grid, " + %" PRId64 "%s", link->width, sum);
        }
        text = grid_text(grid, "%s to %s %s%s by [%s]%s",
                         is_first ? grid_text(grid, "From %s", link->from_text) : ", on",
                         link->to_text, is_first ? "is " : "", length, link->rule->section, text);
        sum = grid_text(grid, "%s%" PRId64 "%s", is_first ? "" : " + ", link->length, sum);
    }
    return total >= ENDLESS || chains->before[state] == NO_STATE
               ? text
               : grid_text(grid, "%s: %s = %" PRId64, text, sum, total);
}

/* The faces of the things that are of `a` and `b`, and not of `but`. */
static faceset common_things(struct grid *grid, const struct selection *a,
                             const struct selection *b, const struct selection *but)
{
    struct facesets *sets = grid->sets;
    const faceset tiles = faceset_minus(sets, faceset_and(sets, a->tiles, b->tiles), but->tiles);
    const faceset pieces =
        faceset_minus(sets, faceset_and(sets, a->pieces, b->pieces), but->pieces);
    return faceset_and(sets, faceset_or(sets, tiles, pieces), grid->all_live);
}

static void banish_by_chain(struct grid *grid, faceset faces, const char *reason)
{
    const uint64_t before = grid->changes;
    grid_banish(grid, faces);
    if (grid->changes != before && !grid->applied->note)
        grid->applied->note = reason;
}

/*
 * Takes away each thing of `here` from which a chain of less than `least` leads to one of `there`.
 */
static void bar_chains(struct chains *chains, const struct selection *here,
                       const struct selection *there, int64_t least)
{
    static const struct selection nothing = {0};
    struct grid *grid = chains->grid;
    for (uint32_t first = 0; first < chains->count && grid_work(grid, 1); first++) {
        const struct selection *starts = chains->links[first].from;
        if (chains->links[first].length < 0 ||
            common_things(grid, starts, here, &nothing) == NO_FACES)
            continue;
        follow_chains(chains, first);
        uint32_t best = NO_STATE;
        faceset faces = NO_FACES;
        for (uint32_t s = 0; s < 2 * chains->count; s++) {
            const struct chain_link *last = &chains->links[s / 2];
            /* A chain that may come back to where it began shows nothing. */
            const faceset others =
                common_things(grid, starts, here, last->has_several ? &nothing : last->to);
            if (chains->lengths[s] < (best == NO_STATE ? least : chains->lengths[best]) &&
                others != NO_FACES && things_within(grid, last->to, there)) {
                best = s;
                faces = others;
            }
        }
        if (best == NO_STATE)
            continue;
        const char *demand = least == INT64_MAX
                                 ? "forbids a walk between the two"
                                 : grid_text(grid, "asks for %" PRId64 " or more", least);
        banish_by_chain(grid, faces,
                        grid_text(grid, "%s, but [%s] %s.", chain_text(chains, best, "at most"),
                                  grid->applied->section, demand));
    }
}

/* The least distance that a constraint leaves between its things: INT64_MAX for no walk at all. */
static int64_t least_distance(const struct constraint_sets *sets)
{
    if (sets->keeps_apart)
        return (int64_t)sets->vicinity.distance + !sets->vicinity.is_strict;
    /* No chain goes on from a deadly cell. */
    if (!sets->path || sets->deadly.chosen != NO_FACES)
        return 0;
    return sets->path->none ? INT64_MAX : MIN(sets->path->length.low, ENDLESS);
}

static void apply_bar(struct chains *chains, struct constraint_sets *bar, int64_t least)
{
    struct grid *grid = chains->grid;
    for (uint32_t i = 0; i < chains->count; i++)
        if (bar->path)
            measure_by_walk(grid, bar, &chains->links[i]);
        else
            measure_by_metric(grid, bar->vicinity.metric, &chains->links[i]);
    grid->applied = bar;
    bar_chains(chains, &bar->of, &bar->to, least);
    if (is_reversible(bar))
        bar_chains(chains, &bar->to, &bar->of, least);
}

/* Walks of exact lengths that lead from one cell back to it add up to an even number. */
static void close_rings(struct chains *chains, struct constraint_sets *sets)
{
    struct grid *grid = chains->grid;
    uint32_t first = NO_STATE;
    for (uint32_t i = chains->count; i-- > 0;) {
        struct chain_link *link = &chains->links[i];
        const bool is_exact =
            has_parity(grid, link->rule) &&
            width_of(grid, link->from, false) + width_of(grid, link->to, false) == 0;
        link->length = is_exact ? longest_walk(link->rule) : -1;
        link->width = 0;
        first = is_exact && link->rule == sets && link->from == &sets->of ? i : first;
    }
    if (first == NO_STATE || most_things(grid, &sets->path->from).most > 1)
        return;
    follow_chains(chains, first);
    grid->applied = sets;
    for (uint32_t odd = 1; odd < 2 * chains->count; odd += 2)
        if (chains->lengths[odd] < ENDLESS &&
            things_within(grid, chains->links[odd / 2].to, &sets->of))
            banish_by_chain(grid, sets->of.chosen,
                            grid_text(grid,
                                      "%s. That is odd, and a walk that ends where it began has an "
                                      "even length.",
                                      chain_text(chains, odd, "exactly")));
}

void compare_chains(struct grid *grid)
{
    struct chains chains = {.grid = grid};
    bool has_bar = false;
    EACH_SETS (sets, grid)
        has_bar |= least_distance(sets) > 0;
    EACH_SETS (sets, grid)
        if (has_bar && chains.count < MOST_LINKS)
            add_links_of(&chains, sets);
    EACH_SETS (sets, grid) {
        if (least_distance(sets) > 0)
            apply_bar(&chains, sets, least_distance(sets));
        if (has_parity(grid, sets))
            close_rings(&chains, sets);
    }
}
