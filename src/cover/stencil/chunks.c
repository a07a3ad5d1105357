/* Builds the tables of chunks. */
#include "cover/stencil/chunks.h"

/* The entry of a value is that of its lowest row, joined with that of the rest. */
static void fill_chunk(const struct stencil *stencil, uint32_t first_row, uint64_t *entries)
{
    const size_t words = stencil->words, vectors = entry_vectors(words, stencil->tie_count);
    const uint32_t rows = MIN(stencil->row_count - first_row, (uint32_t)CHUNK_ROWS);
    for (uint32_t i = 0; i < rows; i++)
        for (uint32_t tie = 0; tie < stencil->tie_count; tie++)
            rows_copy(entries + (vectors * LANES << i) + tie * words,
                      stencil_fitting(stencil, tie, first_row + i), stencil->words);
    vector *all = (vector *)entries;
    for (size_t value = 1; value >> rows == 0; value++)
        for (size_t v = 0, rest = value & (value - 1); v < vectors; v++)
            all[value * vectors + v] = all[rest * vectors + v] | all[(value - rest) * vectors + v];
}

/* Fitting is mutual, so all rows together are harmless if each of them fits something. */
static void find_harmless(const struct stencil *stencil, uint64_t *harmless)
{
    for (const struct tie *tie = stencil->ties; tie < stencil->ties + stencil->tie_count; tie++)
        for (size_t colour = 0; colour < tie->colour_count; colour++)
            if (bitset_next(tie->fits + colour * stencil->words, stencil->words, 0) == NO_ROW)
                return;
    for (uint32_t row = 0; row < stencil->row_count; row++)
        bitset_add(harmless, row);
}

const struct chunk_tables *chunks_prepare(const struct stencil *stencil, struct arena *arena)
{
    const uint32_t count = (stencil->row_count + CHUNK_ROWS - 1) / CHUNK_ROWS;
    const size_t size = entry_vectors(stencil->words, stencil->tie_count) * LANES * CHUNK_VALUES;
    struct chunk_tables *tables = ARENA_NEW(arena, struct chunk_tables, 1);
    uint64_t *entries = (uint64_t *)vectors_new(arena, count * size / LANES);
    uint64_t *harmless = ARENA_NEW(arena, uint64_t, stencil->words);
    if (arena->failed)
        return NULL;
    for (uint32_t chunk = 0; chunk < count; chunk++)
        fill_chunk(stencil, chunk * CHUNK_ROWS, entries + chunk * size);
    find_harmless(stencil, harmless);
    *tables = (struct chunk_tables){count, entries, harmless};
    return tables;
}
