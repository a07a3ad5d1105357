/* The watched sums, which clauses can say outright: vicinities, patterns and shares. */
#include <assert.h>

#include "compile/matching.h"
#include "prove/clauses/encoding.h"
#include "scenario/vicinity.h"

struct neighbourhood {
    struct encoding *encoding;
    struct thing_list to;
    struct vicinity vicinity;
    uint32_t *seen; /* for each thing's number, the `serial` at which it was last counted */
    uint32_t serial;
    bool is_open; /* the box that was compiled may hide some of them */
};

static void push_things_at(struct neighbourhood *near, const struct possible_thing *self,
                           uint32_t cell)
{
    const uint32_t place = compiled_place(near->encoding->compiled, cell);
    if (place == NO_PLACE) {
        near->is_open |= cell != NO_CELL;
        return;
    }
    for (uint32_t i = near->to.starts[place]; i < near->to.starts[place + 1]; i++) {
        const struct possible_thing *other = &near->to.things[i];
        if (near->seen[other->number] != near->serial &&
            !same_placement(&self->placement, &other->placement))
            push(&near->encoding->formula, other->is_there);
        near->seen[other->number] = near->serial;
    }
}

struct survey_round {
    struct neighbourhood *near;
    const struct possible_thing *self;
};

static bool push_visited(void *data, uint32_t cell)
{
    const struct survey_round *round = data;
    push_things_at(round->near, round->self, cell);
    formula_work(&round->near->encoding->formula, 1);
    return formula_goes_on(&round->near->encoding->formula);
}

static void push_things_round(struct neighbourhood *near, const struct possible_thing *self,
                              uint32_t cell)
{
    const struct map *map = &near->encoding->compiled->scenario->map;
    if (!map_is_of_squares(map)) {
        vicinity_visit(map, near->vicinity, cell, push_visited, &(struct survey_round){near, self});
        return;
    }
    const int32_t across = MIN(near->vicinity.distance, map->width),
                  down = MIN(near->vicinity.distance, map->height);
    for (int32_t dy = -down; dy <= down && formula_goes_on(&near->encoding->formula); dy++) {
        for (int32_t dx = -across; dx <= across; dx++)
            if (vicinity_has(near->vicinity, dx, dy))
                push_things_at(near, self, map_offset(map, cell, dx, dy));
        formula_work(&near->encoding->formula, 1 + (uint64_t)across / 4);
    }
}

void encode_vicinity(struct encoding *encoding, const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    const struct scenario *scenario = encoding->compiled->scenario;
    struct formula *formula = &encoding->formula;
    const struct thing_list subjects = list_things(encoding, &sum->of);
    struct neighbourhood near = {encoding, list_things(encoding, &sum->to),
                                 .vicinity = vicinity_of(&scenario->map, sum)};
    near.seen = ARENA_NEW(&encoding->arena, uint32_t, thing_numbers(encoding->compiled));
    for (uint32_t t = 0; near.seen && t < subjects.count && formula_goes_on(formula); t++) {
        const struct possible_thing *self = &subjects.things[t];
        const size_t mark = formula_mark(formula);
        if (!self->is_first)
            continue;
        near.serial++;
        near.is_open = false;
        for (uint32_t i = 0; i < placement_size(scenario, &self->placement); i++)
            push_things_round(&near, self, placement_cell(scenario, &self->placement, i));
        require_sum(formula, mark, (struct range){near.is_open ? 0 : sum->is.low, sum->is.high},
                    self->is_there);
    }
}

/* With the first cell of the pattern at `first`. */
static void encode_pattern(struct encoding *encoding, const struct area *in,
                           const struct pattern *pattern, uint32_t first)
{
    const struct map *map = &encoding->compiled->scenario->map;
    const size_t mark = formula_mark(&encoding->formula);
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct pattern_cell *wanted = &pattern->cells[i];
        const uint32_t cell = pattern_cell_at(map, in, wanted, pattern->cells, first);
        const uint32_t place = compiled_place(encoding->compiled, cell);
        push(&encoding->formula,
             place == NO_PLACE ? ALWAYS : -define_match(encoding, place, wanted->selector));
    }
    require_any(&encoding->formula, mark);
}

void encode_patterns(struct encoding *encoding, const struct constraint *constraint)
{
    const struct compiled *compiled = encoding->compiled;
    const struct pattern_sum *sum = &constraint->pattern;
    for (uint32_t i = 0; i < compiled->place_count && formula_goes_on(&encoding->formula); i++)
        for (uint32_t p = 0; p < sum->pattern_count; p++)
            encode_pattern(encoding, &constraint->in, &sum->patterns[p],
                           compiled_cell(compiled, i));
}

static void encode_groups(struct encoding *encoding, const struct group_sum *sum,
                          const struct group_cells *groups, struct selector of)
{
    struct formula *formula = &encoding->formula;
    for (uint32_t g = 0; g < groups->total && formula_goes_on(formula); g++) {
        const uint32_t start = groups->starts[g], end = groups->starts[g + 1];
        const size_t mark = formula_mark(formula);
        for (uint32_t i = start; i < end; i++)
            push(formula,
                 define_match(encoding, compiled_place(encoding->compiled, groups->cells[i]), &of));
        if (start < end)
            require_sum(formula, mark, count_bounds(sum, end - start), ALWAYS);
    }
}

void encode_share(struct encoding *encoding, const struct constraint *constraint)
{
    const struct scenario *scenario = encoding->compiled->scenario;
    const struct group_sum *sum = &constraint->group;
    struct arena *arena = &encoding->arena;
    struct group_cells groups;
    assert(!encoding->compiled->is_relaxed && sum->is_share);
    list_groups(&scenario->map, constraint, NULL, map_cells(&scenario->map), arena, &groups);
    uint8_t *marks = ARENA_NEW(arena, uint8_t, scenario->part_count);
    for (uint32_t part = 0; !arena->failed && part < scenario->part_count; part++)
        if (part_has_sum(sum, part))
            encode_groups(encoding, sum, &groups, selector_of_one(scenario, &sum->of, part, marks));
}
