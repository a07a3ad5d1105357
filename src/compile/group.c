/* A sum over groups is a column for each, to which a row adds its things or its matching cells. */
#include "compile/matching.h"
#include "compile/primitives.h"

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

/* The cells that each group has in the whole map. */
static void measure_groups(struct builder *builder, const struct constraint *constraint,
                           uint32_t *sizes)
{
    const struct map *map = &builder->scenario->map;
    if (constraint->group.per == PER_MAP) {
        sizes[0] = constraint->in.size;
        return;
    }
    EACH_CELL (cell, &constraint->in, map) {
        uint32_t groups[2];
        if (!builder_goes_on(builder))
            return;
        for (uint32_t g = count_groups_of(&constraint->group, map, cell, groups); g-- > 0;)
            sizes[groups[g]]++;
    }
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
                           const struct group_cells *groups, const uint32_t *sizes,
                           const struct selector *of, uint32_t part)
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
            inside += builder_is_inside(builder, cell);
            if (constraint->group.is_share)
                column_add_matches(builder, cell, of, layers);
            else
                add_things(builder, cell, of);
        }
        struct range bounds = count_bounds(&constraint->group, sizes[g]);
        if (inside < sizes[g])
            bounds.low = 0;
        column_end_amounts(builder, bounds);
    }
}

void compile_group_sum(struct builder *builder, const struct constraint *constraint)
{
    const struct scenario *scenario = builder->scenario;
    const struct group_sum *sum = &constraint->group;
    struct arena arena = {0};
    struct group_cells groups;
    list_groups(&scenario->map, constraint, builder->cells.at, builder->cells.count, &arena,
                &groups);
    uint32_t *sizes = ARENA_NEW(&arena, uint32_t, groups.total);
    uint8_t *marks = ARENA_NEW(&arena, uint8_t, scenario->part_count);
    if (builder_has_memory(builder, !arena.failed))
        measure_groups(builder, constraint, sizes);
    for (uint32_t part = 0; !arena.failed && part < scenario->part_count; part++)
        if (part_has_sum(sum, part) && builder_goes_on(builder)) {
            const struct selector of = selector_of_one(scenario, &sum->of, part, marks);
            compile_groups(builder, constraint, &groups, sizes, &of, part);
        }
    arena_free(&arena);
}
