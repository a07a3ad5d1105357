/* A sum over groups is a column for each, to which a row adds its things or its matching cells. */
#include "compile/matching.h"
#include "compile/primitives.h"

/* The cells of each group that have a place, and the number that it has in all. */
struct groups {
    uint32_t total;
    uint32_t *starts, *cells, *sizes;
};

bool group_needs_watcher(const struct scenario *scenario, const struct constraint *constraint)
{
    const struct group_sum *count = &constraint->group;
    if (!count->is_share || !count->each)
        return count->is_share && !decided_on_one_layer(scenario, &count->of);
    const uint32_t barring = deciding_layers(scenario, &count->of, scenario->layer_count).barring;
    for (uint32_t part = 0; part < scenario->part_count; part++)
        if (selector_has(&count->of, part) &&
            barring & ~(UINT32_C(1) << scenario->parts[part].layer))
            return true;
    return false;
}

static void measure_groups(struct builder *builder, const struct constraint *constraint,
                           uint32_t *sizes)
{
    const struct map *map = &builder->scenario->map;
    if (constraint->group.per == PER_MAP) {
        sizes[0] = constraint->in.size;
        return;
    }
    for (uint32_t cell = 0; cell < map_cells(map) && builder_goes_on(builder); cell++) {
        uint32_t groups[2];
        if (!map_is_hole(map, cell) && area_has(&constraint->in, cell))
            for (uint32_t g = count_groups_of(&constraint->group, map, cell, groups); g-- > 0;)
                sizes[groups[g]]++;
    }
}

/* Counts the cells of each group or, once they have room, lists them. */
static void visit_cells(const struct builder *builder, const struct constraint *constraint,
                        struct groups *into)
{
    for (size_t place = 0; place < builder->cells.count; place++) {
        const uint32_t cell = builder->cells.at[place];
        uint32_t groups[2];
        if (!area_has(&constraint->in, cell))
            continue;
        for (uint32_t g =
                 count_groups_of(&constraint->group, &builder->scenario->map, cell, groups);
             g-- > 0;)
            if (into->cells)
                into->cells[into->starts[groups[g] + 1]++] = cell;
            else
                into->starts[groups[g] + 2]++;
    }
}

static bool make_groups(struct builder *builder, const struct constraint *constraint,
                        struct arena *arena, struct groups *groups)
{
    *groups =
        (struct groups){.total = count_group_total(&constraint->group, &builder->scenario->map)};
    groups->starts = ARENA_NEW(arena, uint32_t, groups->total + 2);
    groups->sizes = ARENA_NEW(arena, uint32_t, groups->total);
    if (arena->failed)
        return false;
    measure_groups(builder, constraint, groups->sizes);
    visit_cells(builder, constraint, groups);
    sizes_to_starts(groups->starts, groups->total);
    groups->cells = ARENA_NEW(arena, uint32_t, groups->starts[groups->total + 1]);
    if (groups->cells)
        visit_cells(builder, constraint, groups);
    return groups->cells != NULL;
}

static void add_things(struct builder *builder, uint32_t cell, const struct selector *of)
{
    for (struct occupants o = builder_cell(builder, cell); o.at < o.end; o.at++) {
        const struct face *face = &builder->scenario->faces[o.at->face];
        const bool is_new_piece = selector_has(of, face->piece) && column_meets_anew(builder, o.at);
        column_add(builder, o.at->row, (uint32_t)selector_has(of, face->tile) + is_new_piece);
    }
}

static void compile_groups(struct builder *builder, const struct constraint *constraint,
                           const struct groups *groups, const struct selector *of, uint32_t part)
{
    const struct scenario *scenario = builder->scenario;
    const uint32_t layers = deciding_layers(scenario, of, scenario->layer_count).choosing;
    builder->work += scenario->face_count;
    for (uint32_t g = 0; g < groups->total && builder_goes_on(builder); g++) {
        uint32_t inside = 0;
        if (groups->starts[g] == groups->starts[g + 1] &&
            (constraint->group.per != PER_MAP || constraint->in.size > 0))
            continue;
        column_begin(builder,
                     (struct origin){.kind = ORIGIN_RULE, .constraint = constraint, .part = part});
        for (uint32_t i = groups->starts[g]; i < groups->starts[g + 1]; i++) {
            const uint32_t cell = groups->cells[i];
            column_span(builder, cell);
            inside += builder_is_inside(builder, cell);
            if (constraint->group.is_share)
                column_add_matches(builder, cell, of, layers);
            else
                add_things(builder, cell, of);
        }
        struct range bounds = count_bounds(&constraint->group, groups->sizes[g]);
        if (inside < groups->sizes[g])
            bounds.low = 0;
        column_end_amounts(builder, bounds);
    }
}

void compile_group_sum(struct builder *builder, const struct constraint *constraint)
{
    const struct scenario *scenario = builder->scenario;
    struct arena arena = {0};
    struct groups groups = {0};
    uint8_t *marks = ARENA_NEW(&arena, uint8_t, scenario->part_count);
    builder_has_memory(builder, marks && make_groups(builder, constraint, &arena, &groups));
    for (uint32_t part = 0; part < scenario->part_count && builder->outcome == OUTCOME_FOUND;
         part++)
        if (part_has_sum(&constraint->group, part)) {
            const struct selector of =
                selector_of_one(scenario, &constraint->group.of, part, marks);
            compile_groups(builder, constraint, &groups, &of, part);
        }
    arena_free(&arena);
}
