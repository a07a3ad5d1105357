/* Lays a matrix out as bit sets, and again for fewer rows as they die. */
#include <string.h>

#include "base/numbers.h"
#include "cover/bits.h"

/* Sets are numbered in 16 bits. */
enum { MAX_SETS = UINT16_MAX };

/* An upper bound on the colours that a column's rows have. */
static uint64_t count_colors(const struct matrix *matrix, uint32_t c)
{
    uint32_t colored = 0, highest = 0;
    if (matrix->columns[c].kind != COLUMN_SECONDARY)
        return matrix->columns[c].fits ? matrix->columns[c].fits->color_count : 0;
    for (uint32_t m = matrix->column_starts[c]; m < matrix->column_starts[c + 1]; m++) {
        colored += matrix->members[m].value != NO_COLOR;
        highest = MAX(highest, matrix->members[m].value);
    }
    return MIN(colored, highest);
}

static uint64_t count_sets(const struct matrix *matrix)
{
    uint64_t sets = matrix->column_count;
    for (uint32_t c = 0; c < matrix->column_count; c++)
        sets += count_colors(matrix, c);
    return sets;
}

bool bits_is_chosen(const struct matrix *matrix, const struct search_options *options)
{
    const struct search_order *order = options->order;
    if (options->engine == ENGINE_LINKS || options->failures || options->charge_work ||
        (order && (order->column_tiers || order->restarts)) || search_propagates(matrix, options))
        return false;
    const uint64_t primaries = matrix_count_columns(matrix, COLUMN_PRIMARY);
    const uint64_t sets = count_sets(matrix), words = bitset_words(matrix->row_count);
    return sets <= MAX_SETS &&
           sets * words + primaries * bitset_words(primaries) <= MOST_WORDS_OF_BITS &&
           (options->engine != ENGINE_AUTO || primaries * words <= MOST_SCAN_FOR_AUTO);
}

void bits_pack(const struct bits *bits, struct pack *pack, uint32_t count, uint64_t *live)
{
    const size_t words = pack->words;
    const uint32_t first_color = bits->matrix->column_count;
    uint64_t *const sets = pack->sets;
    memset(sets, 0, bits->set_count * words * sizeof *sets);
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *starts = bits->joins.starts + pack->rows[i];
        const uint64_t bit = UINT64_C(1) << i % 64;
        uint64_t *const word = sets + i / 64;
        for (const uint16_t *m = bits->joins.sets.at + starts[0],
                            *end = bits->joins.sets.at + starts[1];
             m < end; m++)
            word[*m * words] |= bit;
    }
    /* So far a colour has the rows that suit it, and its column those that suit none. */
    for (size_t w = 0; w < words; w++) {
        for (uint32_t set = first_color; set < bits->set_count; set++)
            sets[bits->columns[set] * words + w] |= sets[set * words + w];
        for (uint32_t set = first_color; set < bits->set_count; set++)
            sets[set * words + w] ^= sets[bits->columns[set] * words + w];
        live[w] =
            count >= 64 * (w + 1) ? UINT64_MAX : (UINT64_C(1) << (count - MIN(count, 64 * w))) - 1;
    }
}

static void number_columns(struct bits *bits, enum column_kind kind)
{
    for (uint32_t c = 0; c < bits->matrix->column_count; c++) {
        if (bits->matrix->columns[c].kind == kind) {
            bits->columns[bits->set_count] = c;
            bits->sets[c] = bits->set_count++;
        }
    }
}

/* A column's colours so far, as a chain from the latest. Set 0 is no colour, and ends it. An edge
 * has all of its colours, numbered down from the latest. */
struct color_sets {
    uint32_t *latest;          /* for each column */
    uint32_t *before, *colors; /* for each set */
};

static uint32_t add_color(struct bits *bits, uint32_t column)
{
    bits->columns[bits->set_count] = bits->sets[column];
    return bits->set_count++;
}

static uint32_t set_of(struct bits *bits, const struct color_sets *palette, struct row_entry entry)
{
    const enum column_kind kind = bits->matrix->columns[entry.column].kind;
    if (kind == COLUMN_EDGE)
        return palette->latest[entry.column] - entry.value;
    if (kind == COLUMN_PRIMARY || entry.value == NO_COLOR)
        return bits->sets[entry.column];
    uint32_t set = palette->latest[entry.column];
    while (set != 0 && palette->colors[set] != entry.value)
        set = palette->before[set];
    if (set == 0) {
        set = add_color(bits, entry.column);
        palette->colors[set] = entry.value;
        palette->before[set] = palette->latest[entry.column];
        palette->latest[entry.column] = set;
    }
    return set;
}

/* A row on an edge suits the colours that it fits. Those of its own side die with its cell. */
static bool list_entry(struct bits *bits, const struct color_sets *palette, uint32_t row,
                       struct row_entry entry)
{
    const struct fit_table *table = bits->matrix->columns[entry.column].fits;
    const uint32_t set = set_of(bits, palette, entry);
    const size_t before = bits->joins.sets.count;
    if (set < 128)
        bitset_add(bits->primaries + 2 * (size_t)row, set);
    for (uint32_t color = 0; table && color < table->color_count; color++)
        if (bitset_has(fit_partners(table, entry.value), color) &&
            !LIST_PUSH(bits->joins.sets, (uint16_t)(palette->latest[entry.column] - color)))
            return false;
    return LIST_PUSH(bits->takes.sets, (uint16_t)set) &&
           (bits->joins.sets.count > before ||
            LIST_PUSH(bits->joins.sets, (uint16_t)(table ? bits->sets[entry.column] : set)));
}

static bool end_list(struct set_lists *lists, uint32_t row, uint32_t length)
{
    const uint16_t first = lists->sets.at[lists->starts[row]];
    while (lists->sets.count - lists->starts[row] < length)
        if (!LIST_PUSH(lists->sets, first))
            return false;
    lists->starts[row + 1] = (uint32_t)lists->sets.count;
    return true;
}

static bool list_sets(struct bits *bits, const struct color_sets *palette)
{
    const struct matrix *matrix = bits->matrix;
    uint32_t longest = 0;
    for (uint32_t row = 0; row < matrix->row_count; row++)
        longest = MAX(longest, matrix->row_starts[row + 1] - matrix->row_starts[row]);
    const uint32_t length = longest <= MOST_PADDING ? longest : 0;
    for (uint32_t row = 0; row < matrix->row_count; row++) {
        for (uint32_t e = matrix->row_starts[row]; e < matrix->row_starts[row + 1]; e++)
            if (!list_entry(bits, palette, row, matrix->entries[e]))
                return false;
        if (!end_list(&bits->takes, row, length) || !end_list(&bits->joins, row, length))
            return false;
    }
    return true;
}

static bool make_packs(struct bits *bits)
{
    const uint32_t rows = bits->matrix->row_count;
    const size_t words = MAX(bitset_words(rows), 1);
    for (uint32_t p = 0; words >> p > 0; p++) {
        bits->packs[p].words = (uint32_t)(words >> p);
        bits->packs[p].sets = ARENA_NEW(&bits->arena, uint64_t, bits->set_count * (words >> p));
        bits->packs[p].rows = ARENA_NEW(&bits->arena, uint32_t, 64 * (words >> p));
    }
    bits->active_words = (uint32_t)MAX(bitset_words(bits->primary_count), 2);
    bits->frames = arena_new(&bits->arena, (size_t)bits->primary_count + MAX_PACKS,
                             (bits->active_words + words) * sizeof *bits->frames);
    if (bits->arena.failed)
        return false;
    bits->frame = bits->frames;
    bits->joins_of_a_row = bits->joins.sets.count / MAX(rows, 1);
    bits->steps_of_a_word =
        bits->set_count / 4 + 2 * (bits->set_count - bits->matrix->column_count);
    for (uint32_t row = 0; row < rows; row++)
        bits->packs[0].rows[row] = row;
    for (uint32_t set = 0; set < bits->primary_count; set++)
        bitset_add(bits->frame, set);
    bits_pack(bits, bits->packs, rows, bits->frame + bits->active_words);
    return true;
}

bool bits_build(struct bits *bits)
{
    const struct matrix *matrix = bits->matrix;
    const size_t most_sets = count_sets(matrix), rows = matrix->row_count;
    struct arena *arena = &bits->arena;
    const struct color_sets palette = {ARENA_NEW(arena, uint32_t, matrix->column_count),
                                       ARENA_NEW(arena, uint32_t, most_sets),
                                       ARENA_NEW(arena, uint32_t, most_sets)};
    bits->columns = ARENA_NEW(arena, uint32_t, most_sets);
    bits->sets = ARENA_NEW(arena, uint32_t, matrix->column_count);
    bits->takes.starts = ARENA_NEW(arena, uint32_t, rows + 1);
    bits->joins.starts = ARENA_NEW(arena, uint32_t, rows + 1);
    bits->primaries = ARENA_NEW(arena, uint64_t, 2 * rows);
    if (arena->failed)
        return false;
    number_columns(bits, COLUMN_PRIMARY);
    bits->primary_count = bits->set_count;
    number_columns(bits, COLUMN_SECONDARY);
    number_columns(bits, COLUMN_EDGE);
    for (uint32_t c = 0; c < matrix->column_count; c++)
        for (uint32_t i = 0; matrix->columns[c].fits && i < matrix->columns[c].fits->color_count;
             i++)
            palette.latest[c] = add_color(bits, c);
    return list_sets(bits, &palette) && make_packs(bits);
}
