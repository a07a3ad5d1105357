/*
 * A pattern is a column for each of its places: at most all but one of its cells match. Where
 * a match is decided on two layers, a watcher looks for the pattern round each cell that changes.
 */
#include "compile/matching.h"
#include "compile/primitives.h"

bool patterns_need_watcher(const struct scenario *scenario, const struct constraint *constraint)
{
    const struct pattern_sum *sum = &constraint->pattern;
    for (uint32_t p = 0; scenario->layer_count > 1 && p < sum->pattern_count; p++)
        for (uint32_t i = 0; i < sum->patterns[p].cell_count; i++)
            if (!decided_on_one_layer(scenario, sum->patterns[p].cells[i].selector))
                return true;
    return false;
}

static void compile_place(struct builder *builder, const struct constraint *constraint,
                          const struct pattern *pattern, const uint32_t *layers, uint32_t first)
{
    column_begin_for(builder, constraint);
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct pattern_cell *wanted = &pattern->cells[i];
        const uint32_t cell = pattern_cell_at(&builder->scenario->map, &constraint->in, wanted,
                                              pattern->cells, first);
        if (!column_add_matches(builder, cell, wanted->selector, layers[i]))
            return;
    }
    column_end_amounts(builder, (struct range){0, (int64_t)pattern->cell_count - 1});
}

void compile_patterns(struct builder *builder, const struct constraint *constraint)
{
    const struct scenario *scenario = builder->scenario;
    const struct box box = builder->box;
    for (uint32_t p = 0; p < constraint->pattern.pattern_count; p++) {
        const struct pattern *pattern = &constraint->pattern.patterns[p];
        uint32_t *layers = ARENA_NEW(&builder->scratch, uint32_t, pattern->cell_count);
        if (!builder_has_memory(builder, layers))
            return;
        for (uint32_t i = 0; i < pattern->cell_count && builder_goes_on(builder); i++) {
            layers[i] = deciding_layers(scenario, pattern->cells[i].selector, scenario->layer_count)
                            .choosing;
            builder->work += scenario->face_count;
        }
        for (int32_t y = box.y; y < box.y + box.height; y++)
            for (int32_t x = box.x; x < box.x + box.width && builder_goes_on(builder); x++)
                compile_place(builder, constraint, pattern, layers, map_cell(&scenario->map, x, y));
    }
}

struct pattern_watch {
    const struct area *in;
    const struct pattern *pattern;
    struct sensor **sensors; /* for each cell of the pattern; cells with one selector share one */
};

/* Whether the pattern surely occurs with its cell `known` at that place. */
static bool occurs(struct watch_board *board, const struct pattern_watch *watch,
                   const struct pattern_cell *known, uint32_t place)
{
    const struct map *map = &board->scenario->map;
    const uint32_t cell = compiled_cell(board->compiled, place);
    for (uint32_t i = 0; i < watch->pattern->cell_count; i++) {
        const uint32_t other =
            compiled_place(board->compiled,
                           pattern_cell_at(map, watch->in, &watch->pattern->cells[i], known, cell));
        board->inquiry->work += 4;
        if (other == NO_PLACE || !sensor_matches(board, watch->sensors[i], other, SURELY))
            return false;
    }
    return true;
}

static bool allows(struct watch_board *board, void *data)
{
    const struct pattern_watch *watch = data;
    const struct pattern *pattern = watch->pattern;
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct sensor *sensor = watch->sensors[i];
        for (uint32_t c = 0; c < sensor->changes.count && board_goes_on(board); c++)
            if (occurs(board, watch, &pattern->cells[i], sensor->changes.at[c]))
                return board_blame(board, sensor->changes.at[c]);
    }
    return true;
}

static void watch_pattern(struct watch_board *board, const struct constraint *constraint,
                          const struct pattern *pattern)
{
    struct pattern_watch *watch = ARENA_NEW(&board->arena, struct pattern_watch, 1);
    struct sensor **sensors = ARENA_NEW(&board->arena, struct sensor *, pattern->cell_count);
    if (!watch || !sensors)
        return;
    *watch = (struct pattern_watch){&constraint->in, pattern, sensors};
    board_watch(board, constraint, allows, watch);
    for (uint32_t i = 0; i < pattern->cell_count; i++) {
        const struct selector *selector = pattern->cells[i].selector;
        uint32_t same = 0;
        while (!selectors_same(board->scenario, pattern->cells[same].selector, selector))
            same++;
        sensors[i] =
            same < i ? sensors[same] : board_sense(board, (struct senses){.match = selector});
    }
}

void watch_patterns(struct watch_board *board, const struct constraint *constraint)
{
    for (uint32_t p = 0; p < constraint->pattern.pattern_count; p++)
        watch_pattern(board, constraint, &constraint->pattern.patterns[p]);
}
