/* The steps from a scenario to its matrix, and the table of what each primitive becomes. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "compile/primitives.h"

static const struct translation {
    column_maker *compile; /* NULL: always watched */
    watch_maker *watch;
    watcher_test *needs_watcher;                                            /* NULL: never */
    uint64_t (*entries)(const struct builder *, const struct constraint *); /* NULL: few enough */
} TRANSLATIONS[] = {
    [MASK_PINS] = {.compile = compile_pins},
    [MASK_MATCH] = {.compile = compile_match},
    [MASK_CONFINE] = {.compile = compile_confine},
    [SUM_GROUP] = {compile_group_sum, watch_share, group_needs_watcher, NULL},
    [SUM_VICINITY] = {compile_patches, watch_vicinity, vicinity_needs_watcher, patch_entries},
    [SUM_PATTERN] = {compile_patterns, watch_patterns, patterns_need_watcher, NULL},
    [TABLE_WINDOWS] = {.watch = watch_table},
    [GRAPH_CONNECTED] = {.watch = watch_connected},
    [GRAPH_DISTANCE] = {.watch = watch_distance},
    [GRAPH_AREAS] = {.watch = watch_areas},
    [SUM_AREAS] = {.watch = watch_area_sum},
    [SUM_SIGHT] = {.watch = watch_sight},
    [GRAPH_TRAVEL] = {.watch = watch_travel},
    [GRAPH_QUEST] = {.watch = watch_quest},
};
static_assert(COUNT_OF(TRANSLATIONS) == PRIMITIVES, "each primitive has a translation");

bool is_watched(const struct scenario *scenario, const struct constraint *constraint)
{
    const struct translation *way = &TRANSLATIONS[constraint->primitive];
    return !way->compile || (way->needs_watcher && way->needs_watcher(scenario, constraint));
}

void watch_constraint(struct watch_board *board, const struct constraint *constraint)
{
    assert(!board->compiled->is_relaxed || constraint_profile(constraint).reach != REACH_ANY);
    TRANSLATIONS[constraint->primitive].watch(board, constraint);
}

static void keep_cells(struct builder *builder)
{
    const struct layout *kept = builder->options->kept;
    for (size_t place = 0; kept && place < builder->cells.count; place++) {
        const uint32_t cell = builder->cells.at[place];
        for (uint32_t layer = 0; layer < kept->layer_count; layer++) {
            const size_t at = (size_t)layer * kept->cells + cell;
            for (struct occupants o = builder_layer(builder, cell, layer); o.at < o.end; o.at++)
                if (builder->options->keep[at] && o.at->face != kept->faces[at])
                    builder_leave_out(builder, o.at->row);
        }
    }
}

static void compile_cells(struct builder *builder)
{
    for (size_t place = 0; place < builder->cells.count && builder_goes_on(builder); place++) {
        const uint32_t cell = builder->cells.at[place];
        for (uint32_t layer = 0; layer < builder->scenario->layer_count; layer++) {
            column_begin(builder, (struct origin){ORIGIN_CELL, .cell = cell, .layer = layer});
            for (struct occupants o = builder_layer(builder, cell, layer); o.at < o.end; o.at++)
                column_add(builder, o.at->row, 1);
            if (builder_is_inside(builder, cell))
                column_end(builder, PRIMARY_COLUMN);
            else
                column_end_amounts(builder, (struct range){0, 1});
        }
    }
}

static void compile_constraints(struct builder *builder)
{
    const struct scenario *scenario = builder->scenario;
    struct compiled *compiled = builder->compiled;
    const struct constraint **watched =
        ARENA_NEW(&compiled->matrix.arena, const struct constraint *, count_constraints(scenario));
    compiled->certainty = ARENA_NEW(&compiled->matrix.arena, atomic_int, 1);
    if (!builder_has_memory(builder, watched && compiled->certainty))
        return;
    atomic_init(compiled->certainty, OUTCOME_FOUND);
    compiled->watched = watched;
    /* A watcher takes about the memory of an entry for each column of a cell. */
    const uint64_t watcher_size = (uint64_t)compiled->place_count * scenario->layer_count;
    EACH_CONSTRAINT (constraint, scenario) {
        const struct translation *way = &TRANSLATIONS[constraint->primitive];
        if (!builder_goes_on(builder))
            return;
        builder->work += scenario->face_count + builder->cells.count;
        if (!is_watched(scenario, constraint) &&
            (!way->entries || way->entries(builder, constraint) <= builder->room / 2))
            way->compile(builder, constraint);
        else if ((!compiled->is_relaxed || constraint_profile(constraint).reach != REACH_ANY) &&
                 builder_take_room(builder, watcher_size))
            watched[compiled->watched_count++] = constraint;
    }
}

/* The faces of the rows that stay, in the order of the members of the cells' columns. */
static void list_faces(struct builder *builder)
{
    const size_t columns = (size_t)builder->compiled->place_count * builder->scenario->layer_count;
    const uint32_t total = builder->starts[columns];
    uint32_t *faces = ARENA_NEW(&builder->compiled->matrix.arena, uint32_t, total);
    for (uint32_t i = 0, count = 0; faces && i < total; i++)
        if (!builder->is_left_out[builder->occupants[i].row])
            faces[count++] = builder->occupants[i].face;
    builder->compiled->faces = faces;
}

/* Numbers the rows anew, without those that were left out. */
static void renumber_rows(struct builder *builder)
{
    struct matrix_draft *draft = &builder->draft;
    uint32_t *numbers = builder->members;
    for (uint32_t row = 0; row < builder->rows.count; row++) {
        numbers[row] = builder->is_left_out[row] ? NO_ROW : draft->row_count;
        if (numbers[row] != NO_ROW)
            builder->rows.at[draft->row_count++] = builder->rows.at[row];
    }
    size_t kept = 0;
    for (size_t e = 0; e < draft->entries.count; e++) {
        struct draft_entry entry = draft->entries.at[e];
        entry.row = numbers[entry.row];
        if (entry.row != NO_ROW)
            draft->entries.at[kept++] = entry;
    }
    draft->entries.count = kept;
}

static void finish(struct builder *builder)
{
    struct compiled *compiled = builder->compiled;
    struct arena *arena = &compiled->matrix.arena;
    arena_free(&builder->scratch);
    compiled->rows = arena_copy(arena, builder->rows.at, builder->draft.row_count,
                                sizeof(struct placement_orbit));
    compiled->origins =
        arena_copy(arena, builder->origins.at, builder->origins.count, sizeof(struct origin));
    builder->draft.clock = builder->clock;
    if (!matrix_finish(&compiled->matrix, &builder->draft))
        builder->outcome = outcome_of_failure(builder->clock);
}

enum outcome compile_scenario(const struct scenario *scenario,
                              const struct compile_options *options, struct clock *clock,
                              struct compiled *compiled)
{
    static void (*const STEPS[])(struct builder *) = {
        builder_make_rows,   keep_cells,    compile_cells,
        compile_constraints, compile_on,    compile_edges,
        list_faces,          renumber_rows, finish};
    const uint64_t most = options->max_entries ? options->max_entries : DEFAULT_MAX_ENTRIES;
    struct builder builder = {.scenario = scenario,
                              .options = options,
                              .compiled = compiled,
                              .clock = clock,
                              .outcome = OUTCOME_FOUND,
                              .room = MIN(most, MAX_MATRIX_ENTRIES)};
    *compiled = (struct compiled){.scenario = scenario};
    for (size_t i = 0; i < COUNT_OF(STEPS) && builder_goes_on(&builder); i++) {
        STEPS[i](&builder);
        builder.work += builder.draft.entries.count;
    }
    arena_free(&builder.scratch);
    matrix_draft_free(&builder.draft);
    free(builder.cells.at);
    free(builder.rows.at);
    free(builder.origins.at);
    return builder.outcome;
}

void compiled_free(struct compiled *compiled)
{
    matrix_free(&compiled->matrix);
    *compiled = (struct compiled){0};
}

void compiled_layout(const struct compiled *compiled, const uint32_t *rows, uint32_t row_count,
                     struct layout *layout)
{
    memset(layout->faces, 0, layout_slots(layout) * sizeof *layout->faces);
    for (uint32_t i = 0; i < row_count; i++) {
        const struct placement_orbit *row = &compiled->rows[rows[i]];
        for (const struct placement *p = row->placements; p < row->placements + row->count; p++)
            if (p->orientation != BLANK)
                layout_lay(layout, compiled->scenario, p);
    }
}
