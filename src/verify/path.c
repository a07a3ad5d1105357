/*
 * [path]: the walk from each thing to the nearest other of `to` has the right length.
 *
 * With only steps and nothing deadly, one search spreads from all things of `to` at once. Each cell
 * keeps the first two that reach it, so one of them is the nearest other thing for whatever stands
 * there.
 */
#include <inttypes.h>

#include "scenario/moves.h"
#include "verify/walk.h"

struct walk_arrival {
    uint32_t thing; /* its id plus 1, or 0 while the place is free */
    uint32_t steps;
};

struct walk_search {
    struct walk_arrival *arrivals; /* two for each cell, the nearer first */
    uint32_t *queue;               /* places in `arrivals` */
    uint32_t count;
};

static void arrive(struct walk_search *search, uint32_t cell, struct walk_arrival arrival)
{
    const struct walk_arrival *first = &search->arrivals[2 * (size_t)cell];
    if (first[0].thing == arrival.thing || first[1].thing)
        return;
    const uint32_t place = 2 * cell + (first[0].thing != 0);
    search->arrivals[place] = arrival;
    search->queue[search->count++] = place;
}

static void spread(struct walk_search *search, const struct ground *ground,
                   const struct selector *to)
{
    for (struct thing thing = {0}; next_thing(ground->check, to, &thing);)
        for (uint32_t i = 0; i < thing.size; i++)
            arrive(search, thing_cell(ground->check, &thing, i),
                   (struct walk_arrival){thing.id + 1, 0});
    for (uint32_t done = 0, next[MAX_SIDES]; done < search->count && goes_on(ground->check);
         done++) {
        const struct walk_arrival from = search->arrivals[search->queue[done]];
        for (uint32_t i = ground_steps(ground, search->queue[done] / 2, next); i-- > 0;)
            arrive(search, next[i], (struct walk_arrival){from.thing, from.steps + 1});
    }
}

static int64_t shortest_walk(const struct check *check, const struct walk_search *search,
                             const struct thing *thing)
{
    int64_t steps = NO_LENGTH;
    for (uint32_t i = 0; i < thing->size; i++) {
        const struct walk_arrival *other =
            &search->arrivals[2 * (size_t)thing_cell(check, thing, i)];
        other += other->thing == thing->id + 1;
        if (other->thing)
            steps = MIN(steps, other->steps);
    }
    return steps;
}

/* The way from one thing of `from`. */
struct way_length {
    const char *name;
    uint32_t cell, layer;
    int64_t steps;
};

struct extremes {
    struct way_length shortest, longest; /* with no `name` until there is one */
};

static void judge_length(struct check *check, struct way_length way, struct extremes *extremes)
{
    const struct distance *path = &as_path(check->rule)->travel.distance;
    if (way.steps == NO_LENGTH) {
        if (!path->none)
            report(check, way.cell, way.layer, "there is no way from '%s' to '%s'", way.name,
                   path->to.text);
        return;
    }
    if (path->none)
        report(check, way.cell, way.layer,
               "there is a way from '%s' to '%s', of length %" PRId64 ", and there must be none",
               way.name, path->to.text, way.steps);
    else if (!range_has(path->length, way.steps))
        report(check, way.cell, way.layer,
               "the way from '%s' to '%s' has length %" PRId64 ", and must have %s", way.name,
               path->to.text, way.steps, range_phrase(path->length).text);
    if (!extremes->shortest.name || way.steps < extremes->shortest.steps)
        extremes->shortest = way;
    if (!extremes->longest.name || way.steps > extremes->longest.steps)
        extremes->longest = way;
}

static void check_steps(struct check *check, const struct distance *path, struct extremes *extremes)
{
    const size_t places = 2 * (size_t)check->layout.cells;
    struct walk_search search = {.arrivals = check_new(check, places, sizeof *search.arrivals),
                                 .queue = check_new(check, places, sizeof *search.queue)};
    struct ground ground;
    if (!search.arrivals || !search.queue ||
        !ground_start(&ground, check, &path->walk, (struct selector[2]){path->from, path->to}))
        return;
    spread(&search, &ground, &path->to);
    for (struct thing thing = {0}; next_thing(check, &path->from, &thing);)
        judge_length(check,
                     (struct way_length){thing_name(check, &thing), thing.cell, thing.layer,
                                         shortest_walk(check, &search, &thing)},
                     extremes);
}

static void check_moves(struct check *check, const struct travel *travel, struct extremes *extremes)
{
    const struct survey survey = survey_of(check);
    struct roster from;
    const int64_t *lengths = travel_lengths(&survey, travel, &from);
    for (uint32_t t = 0; lengths && t < from.count && goes_on(check); t++)
        judge_length(
            check,
            (struct way_length){from.at[t].name, from.at[t].cells[0], from.at[t].layer, lengths[t]},
            extremes);
}

void check_path(struct check *check)
{
    const struct travel *travel = &as_path(check->rule)->travel;
    struct extremes ways = {0};
    if (travel->moves.has_only_steps && !travel->deadly.parts)
        check_steps(check, &travel->distance, &ways);
    else
        check_moves(check, travel, &ways);
    if (ways.longest.steps - ways.shortest.steps > travel->spread)
        report(check, ways.longest.cell, ways.longest.layer,
               "the way from '%s' has length %" PRId64 " and that from '%s' at %s has %" PRId64
               ", and they may differ by at most %" PRId64,
               ways.longest.name, ways.longest.steps, ways.shortest.name,
               cell_name(check->map, ways.shortest.cell).text, ways.shortest.steps, travel->spread);
}
