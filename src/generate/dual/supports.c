/*
 * The patterns that each window may have, given the masks of its cells. Cells with the same masks
 * form a class, and so do windows with the same classes, so each set is worked out once.
 */
#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/dual/dual.h"

struct supports {
    struct dual *dual;
    struct board *primal;
    bool keeps_filled;
    struct arena arena;
    struct tuples cell_keys, window_keys;
    uint32_t *classes; /* of each cell; NULL where all are of class 0 */
    uint32_t *key;
    uint64_t *rows, *looks;
    size_t words;          /* of a set of stacks */
    LIST(uint64_t) stacks; /* for each class of cells */
};

/* Sets `rows` to those that a layer of a cell may show. Only the table's lowest has its ground. */
static void find_rows(const struct supports *supports, const struct layer *layer, uint32_t cell)
{
    const struct board *board = supports->primal;
    const uint32_t words = (uint32_t)bitset_words(layer->row_count);
    const uint8_t state = layer->states[cell];
    const bool is_fixed = state == CELL_KEPT || (supports->keeps_filled && state == CELL_FILLED);
    memset(supports->rows, is_fixed ? 0 : 0xFF, words * sizeof *supports->rows);
    if (is_fixed && layer->rows[layer->grid[cell]] != NO_ROW)
        bitset_add(supports->rows, layer->rows[layer->grid[cell]]);
    else if (layer->number == word_lowest(supports->dual->table->layers))
        masks_narrow(board, layer, cell, supports->rows, words);
    else
        masks_narrow_but_on(board, layer, cell, supports->rows, words);
    EACH_SIDE (side, board->map)
        if (map_step(board->map, cell, side, 1) == NO_CELL)
            FOR_EACH_ROW (row, supports->rows, words)
                if (!face_fits_border(board->scenario, layer->faces[row], side))
                    bitset_remove(supports->rows, row);
}

static void add_class(struct supports *supports, uint32_t cell)
{
    const struct scenario *scenario = supports->primal->scenario;
    const struct window_table *table = supports->dual->table;
    memset(supports->looks, 0, bitset_words(scenario->orientation_count) * sizeof *supports->looks);
    uint32_t blanks = ~table->layers;
    for (uint32_t left = table->layers; left; left &= left - 1) {
        const struct layer *layer = &supports->primal->layers[word_lowest(left)];
        find_rows(supports, layer, cell);
        FOR_EACH_ROW (row, supports->rows, bitset_words(layer->row_count)) {
            bitset_add(supports->looks, look_of(scenario->faces, layer->faces[row]));
            blanks |= (uint32_t)(layer->faces[row] == BLANK) << layer->number;
        }
    }
    for (size_t w = 0; w < supports->words; w++)
        if (!BOARD_PUSH(supports->primal, supports->stacks, 0))
            return;
    for (uint32_t stack = 0; stack < table->stacks.count; stack++) {
        const uint32_t *looks = tuple_at(&table->stacks, stack);
        bool is_open = true;
        for (uint32_t layer = 0; layer < table->stacks.length; layer++)
            is_open &=
                looks[layer] ? bitset_has(supports->looks, looks[layer]) : blanks >> layer & 1;
        if (is_open)
            bitset_add(supports->stacks.at + supports->stacks.count - supports->words, stack);
    }
}

static uint32_t classify(struct supports *supports, uint32_t cell)
{
    uint32_t *key = supports->key;
    for (uint32_t left = supports->dual->table->layers; left; left &= left - 1) {
        const struct layer *layer = &supports->primal->layers[word_lowest(left)];
        const size_t words = bitset_words(layer->row_count);
        find_rows(supports, layer, cell);
        memcpy(key, supports->rows, words * sizeof *supports->rows);
        key += 2 * words;
    }
    const uint32_t count = supports->cell_keys.count;
    const uint32_t number = tuples_enter(&supports->arena, &supports->cell_keys, supports->key);
    if (board_had_memory(supports->primal, number != NO_TUPLE) && number == count)
        add_class(supports, cell);
    return number;
}

static bool cells_differ(const struct supports *supports)
{
    bool differ = false;
    for (uint32_t left = supports->dual->table->layers; left; left &= left - 1) {
        const struct layer *layer = &supports->primal->layers[word_lowest(left)];
        differ |= layer->has_kept || (supports->keeps_filled && layer->is_sampled) ||
                  masks_vary(layer, left == supports->dual->table->layers);
        for (uint32_t row = 0; row < layer->row_count; row++)
            EACH_SIDE (side, supports->primal->map)
                differ |= !face_fits_border(supports->primal->scenario, layer->faces[row], side);
    }
    return differ;
}

/* `key` has the class of each cell, and then the sides. NULL where every pattern is open. */
static const uint64_t *find_patterns(const struct supports *supports, const uint32_t *key)
{
    const struct dual *dual = supports->dual;
    const struct layer *layer = dual->board.layers;
    const uint32_t length = dual->table->patterns.length;
    uint64_t *rows = BOARD_NEW(supports->primal, uint64_t, layer->words);
    for (uint32_t row = 0; rows && row < layer->stencil.row_count; row++) {
        const uint32_t pattern = dual->patterns[layer->faces[row]];
        const uint32_t *stacks = tuple_at(&dual->table->patterns, pattern);
        uint32_t i = 0;
        while (i < length && bitset_has(supports->stacks.at + key[i] * supports->words, stacks[i]))
            i++;
        if (i == length && pattern_lies_at(dual->table, pattern, key[length]))
            bitset_add(rows, row);
    }
    board_spend(supports->primal, layer->words);
    return rows && bitset_count(rows, layer->words) < layer->stencil.row_count ? rows : NULL;
}

static void restrict_windows(struct supports *supports)
{
    struct dual *dual = supports->dual;
    const struct map *map = &dual->scenario.map;
    const uint32_t length = dual->table->patterns.length;
    const uint64_t **given = NULL;
    LIST(const uint64_t *) sets = {0};
    uint32_t key[MAX_WINDOW_CELLS + 1] = {0};
    for (uint32_t cell = 0;
         cell < map_cells(map) && board_polls(dual->primal, cell) && board_spend(dual->primal, 0);
         cell++) {
        if (supports->classes ? !dual_window(dual, cell, key) : map_is_hole(map, cell))
            continue;
        for (uint32_t i = 0; supports->classes && i < length; i++)
            key[i] = supports->classes[key[i]];
        key[length] = table_sides_at(dual->primal->map, dual->table, dual_start(dual, cell));
        const uint32_t number = tuples_enter(&supports->arena, &supports->window_keys, key);
        if (!board_had_memory(dual->primal, number != NO_TUPLE) ||
            (number >= sets.count && !BOARD_PUSH(dual->primal, sets, find_patterns(supports, key))))
            break;
        if (sets.at[number] && !given)
            given = BOARD_NEW(dual->primal, const uint64_t *, map_cells(map));
        if (given)
            given[cell] = sets.at[number];
    }
    masks_give(dual->board.layers, given);
    free(sets.at);
}

bool dual_restrict(struct dual *dual, bool keeps_filled)
{
    struct board *primal = dual->primal;
    const struct window_table *table = dual->table;
    struct supports supports = {dual, primal, keeps_filled,
                                .window_keys.length = table->patterns.length + 1,
                                .words = bitset_words(table->stacks.count)};
    for (uint32_t left = table->layers; left; left &= left - 1)
        supports.cell_keys.length +=
            2 * (uint32_t)bitset_words(primal->layers[word_lowest(left)].row_count);
    supports.key = ARENA_NEW(&supports.arena, uint32_t, supports.cell_keys.length);
    supports.rows = ARENA_NEW(&supports.arena, uint64_t, primal->most_words);
    supports.looks =
        ARENA_NEW(&supports.arena, uint64_t, bitset_words(primal->scenario->orientation_count));
    if (cells_differ(&supports))
        supports.classes = ARENA_NEW(&supports.arena, uint32_t, primal->cells);
    if (board_had_memory(primal, !supports.arena.failed))
        classify(&supports, area_next(&dual->constraint->in, primal->map, 0));
    if (supports.classes)
        EACH_CELL (cell, &dual->constraint->in, primal->map)
            if (board_polls(primal, cell) && board_spend(primal, 0))
                supports.classes[cell] = classify(&supports, cell);
    if (board_goes_on(primal) &&
        (supports.classes || table->border ||
         bitset_count(supports.stacks.at, supports.words) < table->stacks.count))
        restrict_windows(&supports);
    arena_free(&supports.arena);
    free(supports.stacks.at);
    return board_goes_on(primal);
}
