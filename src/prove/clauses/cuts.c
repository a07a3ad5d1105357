/*
 * Graphs are too large to say outright. Each model that breaks one yields a clause
 * that names the things at the ends of the walk and the steps that would have to change.
 */
#include "base/tuning.h"
#include "prove/clauses/encoding.h"
#include "scenario/bfs.h"

struct side_test {
    const struct scenario *scenario;
    const bool *via;
    enum side side;
};

static bool shows_via(const struct face *face, const void *data)
{
    const struct side_test *test = data;
    return test->via[face->edges[test->side]];
}

static bool goes_on_in_own_look(const struct face *face, const void *data)
{
    const struct side_test *test = data;
    return own_look_goes_on(test->scenario, face, test->side);
}

static literal define_open(struct encoding *encoding, const bool *via, uint32_t cell,
                           enum side side, uint32_t other)
{
    const struct scenario *scenario = encoding->compiled->scenario;
    struct formula *formula = &encoding->formula;
    const struct side_test near = {scenario, via, side},
                           far = {scenario, via, scenario->map.lattice->opposites[side]};
    const uint32_t here = compiled_place(encoding->compiled, cell),
                   there = compiled_place(encoding->compiled, other);
    const size_t mark = formula_mark(formula);
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++) {
        const literal shown = define_faces(encoding, here, layer, shows_via, &near);
        if (shown != NEVER)
            push(formula, define_both(formula, shown,
                                      define_faces(encoding, there, layer, shows_via, &far)));
        push_faces(encoding, here, layer, goes_on_in_own_look, &near);
    }
    return define_any(formula, mark);
}

static void push_things_over(struct formula *formula, const struct thing_list *list, uint32_t place)
{
    for (uint32_t i = list->starts[place]; i < list->starts[place + 1]; i++)
        push(formula, list->things[i].is_there);
}

/* Two neighbours share the literal of the step between them. */
static void define_steps(struct encoding *encoding, const bool *via, uint32_t cell,
                         const struct walk_literals *walk)
{
    const struct map *map = &encoding->compiled->scenario->map;
    struct formula *formula = &encoding->formula;
    EACH_SIDE (side, map) {
        const uint32_t other = map_step(map, cell, side, 1);
        if (other == NO_CELL) {
            walk->steps[MAX_SIDES * cell + side] = NEVER;
        } else if (side_leads_on(map->lattice, side)) {
            literal step = define_both(formula, walk->walkable[cell], walk->walkable[other]);
            if (via && step != NEVER)
                step = define_both(formula, step, define_open(encoding, via, cell, side, other));
            walk->steps[MAX_SIDES * cell + side] = step;
            walk->steps[MAX_SIDES * other + map->lattice->opposites[side]] = step;
        }
    }
}

void encode_walk(struct encoding *encoding, const struct constraint *constraint)
{
    const struct compiled *compiled = encoding->compiled;
    const struct map *map = &compiled->scenario->map;
    struct formula *formula = &encoding->formula;
    const struct profile profile = constraint_profile(constraint);
    const struct walk *walk = profile.walk;
    struct walk_literals literals = {
        constraint, ARENA_NEW(&encoding->arena, literal, map_cells(map)),
        .steps = ARENA_NEW(&encoding->arena, literal, MAX_SIDES * (size_t)map_cells(map))};
    literals.from = list_things(encoding, profile.of);
    literals.to = profile.to ? list_things(encoding, profile.to) : literals.from;
    for (uint32_t place = 0; place < compiled->place_count && formula_goes_on(formula); place++) {
        const size_t mark = formula_mark(formula);
        push(formula, define_match(encoding, place, &walk->through));
        push_things_over(formula, &literals.from, place);
        if (profile.to)
            push_things_over(formula, &literals.to, place);
        literals.walkable[compiled_cell(compiled, place)] = define_any(formula, mark);
    }
    for (uint32_t place = 0; place < compiled->place_count && formula_goes_on(formula); place++)
        define_steps(encoding, walk->via, compiled_cell(compiled, place), &literals);
    formula->no_memory |= !LIST_PUSH(encoding->walks, literals);
}

struct cutting {
    struct encoding *encoding;
    const struct map *map;
    const struct sat_model *model;
    const struct walk_literals *walk;
    bool is_hopeful; /* it takes each step that some model might have, for a stronger cut */
    uint8_t *exits;  /* the steps that it takes */
    struct bfs bfs;
    uint32_t cuts;
};

static bool is_true(const struct cutting *cutting, literal term)
{
    if (term == ALWAYS || term == NEVER)
        return term == ALWAYS;
    return term > 0 ? cutting->model->is_true[term] : !cutting->model->is_true[-term];
}

static bool is_taken(const struct cutting *cutting, literal term)
{
    if (!cutting->is_hopeful || term == NEVER || term == ALWAYS)
        return is_true(cutting, term);
    return is_true(cutting, term) || !cutting->model->is_fixed[term > 0 ? term : -term];
}

static void find_exits(struct cutting *cutting)
{
    for (uint32_t cell = 0; cell < map_cells(cutting->map); cell++) {
        cutting->exits[cell] = 0;
        EACH_SIDE (side, cutting->map)
            if (!map_is_hole(cutting->map, cell) &&
                is_taken(cutting, cutting->walk->steps[MAX_SIDES * cell + side]))
                cutting->exits[cell] |= (uint8_t)(1 << side);
    }
}

static void walk_from(struct cutting *cutting, const struct possible_thing *thing,
                      int64_t most_steps)
{
    struct bfs *bfs = &cutting->bfs;
    bfs_begin_on(bfs, &thing->placement);
    while (bfs->next < bfs->count && bfs->distances[bfs->queue[bfs->next]] < most_steps)
        bfs_next(bfs, cutting->exits);
    formula_work(&cutting->encoding->formula, bfs->count / 8);
}

/* Ends a cut with each step that would let the walk get further, or sooner within a limit. */
static void cut_round(struct cutting *cutting, size_t mark, int64_t most_steps)
{
    for (uint32_t i = 0; i < cutting->bfs.next; i++) {
        const uint32_t cell = cutting->bfs.queue[i], distance = cutting->bfs.distances[cell];
        EACH_SIDE (side, cutting->map) {
            const literal step = cutting->walk->steps[MAX_SIDES * cell + side];
            const uint32_t there =
                step == NEVER ? 0 : cutting->bfs.distances[map_step(cutting->map, cell, side, 1)];
            if (most_steps == RANGE_OPEN ? there == UNREACHED : there > distance + 1)
                push(&cutting->encoding->formula, step);
        }
    }
    require_any(&cutting->encoding->formula, mark);
    cutting->cuts++;
}

/* What is to be joined: its things or, without `join`, each cell as one. */
static struct possible_thing joined(const struct cutting *cutting, uint32_t number)
{
    if (cutting->walk->constraint->connected.join.parts)
        return cutting->walk->from.things[number];
    const uint32_t cell = compiled_cell(cutting->encoding->compiled, number);
    const struct placement tile = placement_showing(cutting->bfs.scenario, BLANK, cell, 0);
    return (struct possible_thing){cutting->walk->walkable[cell], tile, .is_first = true};
}

/* Each thing that is cut off from the one before it is walked from in turn. */
static void cut_connect(struct cutting *cutting)
{
    struct formula *formula = &cutting->encoding->formula;
    const uint32_t count = cutting->walk->constraint->connected.join.parts
                               ? cutting->walk->from.count
                               : cutting->encoding->compiled->place_count;
    literal last = NEVER;
    for (uint32_t i = 0; i < count && cutting->cuts < MOST_CUTS; i++) {
        const struct possible_thing thing = joined(cutting, i);
        if (!thing.is_first || !is_true(cutting, thing.is_there) ||
            (last != NEVER && bfs_distance(&cutting->bfs, &thing.placement) != UNREACHED))
            continue;
        for (int end = 0; end < 2; end++) {
            if (end == 1)
                walk_from(cutting, &thing, RANGE_OPEN);
            const size_t mark = formula_mark(formula);
            push(formula, -thing.is_there);
            push(formula, -last);
            if (last != NEVER)
                cut_round(cutting, mark, RANGE_OPEN);
            formula->stack.count = mark;
        }
        last = thing.is_there;
    }
}

/* Pushes the other things of `to` that the walk has reached, up to the first that is taken. */
static const struct possible_thing *push_targets(struct cutting *cutting,
                                                 const struct possible_thing *self, uint32_t *cell)
{
    const struct thing_list *to = &cutting->walk->to;
    for (uint32_t i = 0; i < cutting->bfs.count; i++) {
        const uint32_t place =
            compiled_place(cutting->encoding->compiled, *cell = cutting->bfs.queue[i]);
        for (uint32_t t = to->starts[place]; t < to->starts[place + 1]; t++) {
            const struct possible_thing *other = &to->things[t];
            if (same_placement(&self->placement, &other->placement))
                continue;
            if (is_true(cutting, other->is_there))
                return other;
            push(&cutting->encoding->formula, other->is_there);
        }
    }
    return NULL;
}

/* Ends a cut with the steps of a shortest walk to the cell, one of which must close. */
static void cut_along(struct cutting *cutting, size_t mark, uint32_t cell)
{
    while (cutting->bfs.distances[cell] > 0) {
        const literal *steps = cutting->walk->steps + (size_t)MAX_SIDES * cell;
        enum side side = 0;
        while (!is_true(cutting, steps[side]) ||
               cutting->bfs.distances[map_step(cutting->map, cell, side, 1)] !=
                   cutting->bfs.distances[cell] - 1)
            side++;
        push(&cutting->encoding->formula, -steps[side]);
        cell = map_step(cutting->map, cell, side, 1);
    }
    require_any(&cutting->encoding->formula, mark);
    cutting->cuts++;
}

static void cut_path(struct cutting *cutting, const struct possible_thing *self)
{
    const struct distance *path = &cutting->walk->constraint->distance;
    struct formula *formula = &cutting->encoding->formula;
    const int64_t most_steps = path->none ? RANGE_OPEN : path->length.high;
    const size_t mark = formula_mark(formula);
    uint32_t cell = NO_CELL;
    walk_from(cutting, self, most_steps);
    const struct possible_thing *target = push_targets(cutting, self, &cell);
    if (target)
        formula->stack.count = mark;
    push(formula, -self->is_there);
    if (!target && !path->none) {
        cut_round(cutting, mark, most_steps);
    } else if (target && !cutting->is_hopeful &&
               (path->none || cutting->bfs.distances[cell] < path->length.low)) {
        push(formula, -target->is_there);
        cut_along(cutting, mark, cell);
    }
    formula->stack.count = mark;
}

static void cut_distance(struct cutting *cutting)
{
    const struct thing_list *from = &cutting->walk->from;

    for (uint32_t t = 0; t < from->count && cutting->cuts < MOST_CUTS &&
                         formula_goes_on(&cutting->encoding->formula);
         t++)
        if (from->things[t].is_first && is_true(cutting, from->things[t].is_there))
            cut_path(cutting, &from->things[t]);
}

void add_cuts(struct encoding *encoding, const struct sat_model *model)
{
    static void (*const CUTS[PRIMITIVES])(struct cutting *) = {
        [GRAPH_CONNECTED] = cut_connect, [GRAPH_DISTANCE] = cut_distance};
    const struct map *map = &encoding->compiled->scenario->map;
    struct arena arena = {0};
    struct cutting cutting = {encoding, map, model,
                              .exits = ARENA_NEW(&arena, uint8_t, map_cells(map))};
    bfs_prepare(&cutting.bfs, encoding->compiled->scenario, &arena);
    encoding->formula.no_memory |= arena.failed;
    for (size_t w = 0; w < encoding->walks.count && !arena.failed; w++) {
        cutting.walk = &encoding->walks.at[w];
        cutting.cuts = 0;
        for (int pass = 0; cutting.walk->steps && pass < 2 && cutting.cuts == 0; pass++) {
            cutting.is_hopeful = pass == 0;
            find_exits(&cutting);
            CUTS[cutting.walk->constraint->primitive](&cutting);
        }
    }
    arena_free(&arena);
}
