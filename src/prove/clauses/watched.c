/* The watched sums, which clauses can say outright: vicinities, patterns and shares. */
#include <assert.h>

#include "compile/matching.h"
#include "prove/clauses/encoding.h"
#include "scenario/vicinity.h"

struct neighbourhood {
    struct encoding *encoding;
    struct thing_list to;
    struct vicinity vicinity;
    uint32_t *seen; /* for each of `to`, the `serial` at which it was last counted */
    uint32_t serial;
    bool is_open; /* the box that was compiled may hide some of them */
};

static void push_things_at(struct neighbourhood *near, const struct possible_thing *self,
                           uint32_t cell)
{
    const uint32_t place =
        cell == NO_CELL ? NO_PLACE : compiled_place(near->encoding->compiled, cell);
    if (place == NO_PLACE) {
        near->is_open |= cell != NO_CELL;
        return;
    }
    for (uint32_t i = near->to.starts[place]; i < near->to.starts[place + 1]; i++) {
        const uint32_t other = near->to.over[i];
        if (near->seen[other] != near->serial && !share_one_slot(self, &near->to.things[other]))
            push(&near->encoding->formula, near->to.things[other].is_there);
        near->seen[other] = near->serial;
    }
}

static void push_things_round(struct neighbourhood *near, const struct possible_thing *self,
                              uint32_t cell)
{
    const struct map *map = &near->encoding->compiled->scenario->map;
    const int32_t across = MIN(near->vicinity.distance, map->width),
                  down = MIN(near->vicinity.distance, map->height);
    for (int32_t dy = -down; dy <= down && formula_goes_on(&near->encoding->formula); dy++) {
        for (int32_t dx = -across; dx <= across; dx++)
            if (vicinity_has(near->vicinity, dx, dy))
                push_things_at(near, self, map_offset(map, cell, dx, dy));
        formula_work(&near->encoding->formula, 1 + (uint64_t)across / 4);
    }
}

static bool has_pieces(const struct scenario *scenario, const struct selector *selector)
{
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (scenario->parts[part].is_piece && selector_has(selector, part))
            return true;
    return false;
}

void encode_vicinity(struct encoding *encoding, const struct constraint *constraint)
{
    const struct vicinity_sum *sum = &constraint->vicinity;
    const struct scenario *scenario = encoding->compiled->scenario;
    struct formula *formula = &encoding->formula;
    const struct thing_list subjects = list_things(encoding, &sum->of);
    struct neighbourhood near = {encoding, list_things(encoding, &sum->to),
                                 .vicinity = vicinity_of(&scenario->map, sum)};
    const bool hides_pieces = encoding->compiled->is_relaxed && has_pieces(scenario, &sum->to);
    near.seen = ARENA_NEW(&encoding->arena, uint32_t, near.to.count);
    for (uint32_t t = 0; near.seen && t < subjects.count && formula_goes_on(formula); t++) {
        const struct possible_thing *self = &subjects.things[t];
        const size_t mark = formula_mark(formula);
        near.serial++;
        near.is_open = hides_pieces;
        for (uint32_t i = 0; i < possible_thing_size(scenario, self); i++)
            push_things_round(&near, self, possible_thing_cell(scenario, self, i));
        require_sum(formula, mark, (struct range){near.is_open ? 0 : sum->is.low, sum->is.high},
                    self->is_there);
    }
}

static void encode_pattern(struct encoding *encoding, const struct constraint *constraint,
                           const struct pattern *pattern, uint32_t first)
{
    const struct compiled *compiled = encoding->compiled;
    const size_t mark = formula_mark(&encoding->formula);
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct pattern_cell *wanted = &pattern->cells[i];
        const uint32_t cell =
            map_offset(&compiled->scenario->map, first, wanted->x - pattern->cells[0].x,
                       wanted->y - pattern->cells[0].y);
        const bool may_occur = cell != NO_CELL && area_has(&constraint->in, cell) &&
                               compiled_place(compiled, cell) != NO_PLACE;
        push(&encoding->formula,
             may_occur ? -define_match(encoding, compiled_place(compiled, cell), wanted->selector)
                       : ALWAYS);
    }
    require_any(&encoding->formula, mark);
}

/* Each cell of the area, with a group that it lies in. */
struct grouped_cells {
    uint32_t *starts, *places;
};

static void group_cells(const struct compiled *compiled, const struct constraint *constraint,
                        struct grouped_cells *grouped)
{
    const struct map *map = &compiled->scenario->map;
    for (uint32_t place = 0, groups[2]; place < compiled->place_count; place++) {
        const uint32_t cell = compiled_cell(compiled, place);
        if (!area_has(&constraint->in, cell))
            continue;
        for (uint32_t i = count_groups_of(&constraint->group, map, cell, groups); i-- > 0;)
            if (grouped->places)
                grouped->places[grouped->starts[groups[i] + 1]++] = place;
            else
                grouped->starts[groups[i] + 2]++;
    }
}

static void encode_groups(struct encoding *encoding, const struct constraint *constraint,
                          const struct grouped_cells *grouped, const struct selector *of)
{
    const uint32_t groups =
        count_group_total(&constraint->group, &encoding->compiled->scenario->map);
    for (uint32_t g = 0; g < groups && formula_goes_on(&encoding->formula); g++) {
        const uint32_t start = grouped->starts[g], end = grouped->starts[g + 1];
        const size_t mark = formula_mark(&encoding->formula);
        for (uint32_t i = start; i < end; i++)
            push(&encoding->formula, define_match(encoding, grouped->places[i], of));
        if (start < end)
            require_sum(&encoding->formula, mark, count_bounds(&constraint->group, end - start),
                        ALWAYS);
    }
}

void encode_share(struct encoding *encoding, const struct constraint *constraint)
{
    const struct compiled *compiled = encoding->compiled;
    const struct scenario *scenario = compiled->scenario;
    assert(!compiled->is_relaxed && constraint->group.is_share);
    const uint32_t groups = count_group_total(&constraint->group, &scenario->map);
    struct grouped_cells grouped = {ARENA_NEW(&encoding->arena, uint32_t, (size_t)groups + 2),
                                    NULL};
    uint32_t *places = ARENA_NEW(&encoding->arena, uint32_t, 2 * (size_t)compiled->place_count);
    uint8_t *marks = ARENA_NEW(&encoding->arena, uint8_t, scenario->part_count);
    if (encoding->arena.failed)
        return;
    group_cells(compiled, constraint, &grouped);
    sizes_to_starts(grouped.starts, groups);
    grouped.places = places;
    group_cells(compiled, constraint, &grouped);
    for (uint32_t part = 0; part < scenario->part_count; part++)
        if (part_has_sum(&constraint->group, part)) {
            const struct selector one =
                selector_of_one(scenario, &constraint->group.of, part, marks);
            encode_groups(encoding, constraint, &grouped, &one);
        }
}

void encode_patterns(struct encoding *encoding, const struct constraint *constraint)
{
    const struct compiled *compiled = encoding->compiled;
    for (uint32_t place = 0; place < compiled->place_count && formula_goes_on(&encoding->formula);
         place++)
        for (uint32_t p = 0; p < constraint->pattern.pattern_count; p++)
            encode_pattern(encoding, constraint, &constraint->pattern.patterns[p],
                           compiled_cell(compiled, place));
}
