/*
 * A table is watched: each window round a cell that has changed must still have a pattern. It is
 * most often the one that it had the last time.
 */
#include <string.h>

#include "compile/primitives.h"

struct table_watch {
    const struct constraint *constraint;
    const struct sensor *sensor;
    size_t words;       /* of a set of stacks */
    uint64_t *possible; /* for each place, a set of stacks */
    uint32_t *supports; /* for the window that begins at each place, a pattern */
    uint64_t *marks;    /* for each look, the latest `serial` at which it was possible */
    uint64_t *checked;  /* for each window, the latest `round` that looked at it */
    uint64_t serial, round;
};

static void find_possible(struct watch_board *board, struct table_watch *watch, uint32_t place)
{
    const struct window_table *table = &watch->constraint->table;
    const struct matrix *matrix = &board->compiled->matrix;
    uint64_t *possible = watch->possible + place * watch->words;
    memset(possible, 0xFF, watch->words * sizeof *possible);
    for (uint32_t left = table->layers; left; left &= left - 1) {
        const uint32_t layer = word_lowest(left), column = place * board->layer_count + layer;
        watch->serial++;
        for (uint32_t m = matrix->column_starts[column]; m < matrix->column_starts[column + 1]; m++)
            if (!board->is_dropped[matrix->members[m].row])
                watch->marks[look_of(board->scenario->faces, board->compiled->faces[m])] =
                    watch->serial;
        for (uint32_t stack = 0; stack < table->stacks.count; stack++)
            if (watch->marks[tuple_at(&table->stacks, stack)[layer]] != watch->serial)
                bitset_remove(possible, stack);
        board->inquiry->work +=
            table->stacks.count + matrix->column_starts[column + 1] - matrix->column_starts[column];
    }
}

static bool has_pattern(struct watch_board *board, struct table_watch *watch, struct point first)
{
    const struct window_table *table = &watch->constraint->table;
    const uint32_t length = table->patterns.length, count = table->patterns.count;
    uint32_t places[MAX_WINDOW_CELLS] = {0};
    board->inquiry->work += length;
    if (!table_window(&board->scenario->map, table, &watch->constraint->in, first, places))
        return true;
    for (uint32_t i = 0; i < length; i++)
        if ((places[i] = compiled_place(board->compiled, places[i])) == NO_PLACE)
            return true;
    if (watch->checked[*places] == watch->round)
        return true;
    watch->checked[*places] = watch->round;
    const uint32_t sides = table_sides_at(&board->scenario->map, table, first);
    uint32_t *support = &watch->supports[*places];
    for (uint32_t tried = 0; tried < count; tried++, *support = (*support + 1) % count) {
        const uint32_t *stacks = tuple_at(&table->patterns, *support);
        uint32_t i = 0;
        while (i < length && bitset_has(watch->possible + places[i] * watch->words, stacks[i]))
            i++;
        board->inquiry->work += 1 + i;
        if (i == length && pattern_lies_at(table, *support, sides))
            return true;
    }
    return false;
}

static bool allows(struct watch_board *board, void *data)
{
    struct table_watch *watch = data;
    const struct window_table *table = &watch->constraint->table;
    const struct short_list *changes = &watch->sensor->changes;
    const struct map *map = &board->scenario->map;
    watch->round++;
    for (uint32_t c = 0; c < changes->count && board_goes_on(board); c++)
        find_possible(board, watch, changes->at[c]);
    for (uint32_t c = 0; c < changes->count && board_goes_on(board); c++) {
        const uint32_t cell = compiled_cell(board->compiled, changes->at[c]);
        for (uint32_t i = 0; i < table->patterns.length; i++)
            if (!has_pattern(board, watch, table_start(map, table, map_position(map, cell), i)))
                return board_blame(board, changes->at[c]);
    }
    return true;
}

void watch_table(struct watch_board *board, const struct constraint *constraint)
{
    struct arena *arena = &board->arena;
    struct table_watch *watch = ARENA_NEW(arena, struct table_watch, 1);
    const size_t words = bitset_words(constraint->table.stacks.count), places = board->place_count;
    if (!watch)
        return;
    board_watch(board, constraint, allows, watch);
    *watch = (struct table_watch){constraint,
                                  board_sense(board, (struct senses){.any_change = true}),
                                  words,
                                  ARENA_NEW(arena, uint64_t, places * words),
                                  ARENA_NEW(arena, uint32_t, places),
                                  ARENA_NEW(arena, uint64_t, board->scenario->orientation_count),
                                  .checked = ARENA_NEW(arena, uint64_t, places)};
}
