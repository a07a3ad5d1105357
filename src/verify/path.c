/*
 * [path]: the walk from each thing to the nearest other of `to` has the right length.
 *
 * One search spreads from all things of `to` at once. Each cell keeps the first two that reach it,
 * so one of them is the nearest other thing for whatever stands there.
 */
#include "verify/walk.h"

#define NO_WAY UINT32_MAX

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
    for (uint32_t done = 0, next[SIDES]; done < search->count && goes_on(ground->check); done++) {
        const struct walk_arrival from = search->arrivals[search->queue[done]];
        for (uint32_t i = ground_steps(ground, search->queue[done] / 2, next); i-- > 0;)
            arrive(search, next[i], (struct walk_arrival){from.thing, from.steps + 1});
    }
}

static uint32_t shortest_walk(const struct check *check, const struct walk_search *search,
                              const struct thing *thing)
{
    uint32_t steps = NO_WAY;
    for (uint32_t i = 0; i < thing->size; i++) {
        const struct walk_arrival *other =
            &search->arrivals[2 * (size_t)thing_cell(check, thing, i)];
        other += other->thing == thing->id + 1;
        if (other->thing)
            steps = MIN(steps, other->steps);
    }
    return steps;
}

void check_path(struct check *check)
{
    const struct path_rule *path = as_path(check->rule);
    const size_t places = 2 * (size_t)check->layout.cells;
    struct walk_search search = {.arrivals = check_new(check, places, sizeof *search.arrivals),
                                 .queue = check_new(check, places, sizeof *search.queue)};
    struct ground ground;
    if (!search.arrivals || !search.queue ||
        !ground_start(&ground, check, &path->walk, (struct selector[2]){path->from, path->to}))
        return;
    spread(&search, &ground, &path->to);
    for (struct thing thing = {0}; next_thing(check, &path->from, &thing);) {
        const uint32_t steps = shortest_walk(check, &search, &thing);
        const char *name = thing_name(check, &thing);
        if (steps == NO_WAY) {
            if (!path->none)
                report(check, thing.cell, thing.layer, "there is no way from '%s' to '%s'", name,
                       path->to.text);
        } else if (path->none) {
            report(check, thing.cell, thing.layer,
                   "there is a way from '%s' to '%s', of length %u, and there must be none", name,
                   path->to.text, steps);
        } else if (!range_has(path->length, steps)) {
            report(check, thing.cell, thing.layer,
                   "the way from '%s' to '%s' has length %u, and must have %s", name, path->to.text,
                   steps, range_phrase(path->length).text);
        }
    }
}
