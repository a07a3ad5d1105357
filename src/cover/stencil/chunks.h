/*
 * The kernel of `bits` for a stencil with few rows.
 *
 * What a set of rows fits is found by cutting the set into chunks of 8 rows and joining one table
 * entry for each. An entry has the rows that fit across the first tie, then the second, and so on.
 * A record on the trail is a cell and the rows that it had.
 */
#ifndef INLAY_COVER_STENCIL_CHUNKS_H
#define INLAY_COVER_STENCIL_CHUNKS_H

#include "cover/stencil/changes.h"

enum {
    CHUNK_ROWS = 8,
    CHUNK_VALUES = 1 << CHUNK_ROWS,
    MOST_CHUNKED_WORDS = 4,
    MOST_ENTRY_WORDS = MOST_CHUNKED_WORDS * SIX_TIES
};

struct chunk_tables {
    uint32_t chunk_count;
    const uint64_t *entries;
    const uint64_t *harmless; /* a set that fits every row across every tie, or the empty set */
};

static inline bool chunks_serve(const struct stencil *stencil)
{
    return stencil->words <= MOST_CHUNKED_WORDS &&
           stencil->words * stencil->tie_count <= MOST_ENTRY_WORDS;
}

/* NULL when memory runs out. */
const struct chunk_tables *chunks_prepare(const struct stencil *stencil, struct arena *arena);

ALWAYS_INLINE size_t entry_vectors(size_t words, size_t ties)
{
    return (words * ties + LANES - 1) / LANES;
}

ALWAYS_INLINE void join_entries(const struct chunk_tables *tables, const uint64_t *rows,
                                size_t vectors, uint64_t *fitting)
{
    const vector *entries = (const vector *)tables->entries;
    const uint8_t *chunks = (const uint8_t *)rows;
    vector joined[MOST_ENTRY_WORDS / LANES] = {{0}};
    UNROLL(2)
    for (size_t i = 0; i < tables->chunk_count; i++, entries += CHUNK_VALUES * vectors) {
        const size_t value = chunks[__BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? i ^ 7 : i];
        EACH_OF_FEW (v, MOST_ENTRY_WORDS / LANES)
            if (v < vectors)
                joined[v] |= entries[value * vectors + v];
    }
    EACH_OF_FEW (v, MOST_ENTRY_WORDS / LANES)
        if (v < vectors)
            ((vector *)fitting)[v] = joined[v];
}

/*
 * Each neighbour is written to the trail, and kept there only if it changed, so that the loop has
 * no branch to mispredict but its end. It empties the queue at a dead end too.
 */
ALWAYS_INLINE bool chunks_propagate(struct run *run, struct changes changes, size_t words,
                                    size_t ties, bool undoable)
{
    const struct chunk_tables tables = *(const struct chunk_tables *)run->search->stencil->tables;
    uint64_t *const live = run->patch.live;
    const uint32_t *const next = run->patch.next;
    size_t top = run->search->trail.count;
    bool alive = true;
    while (changes.first < changes.end) {
        const size_t cell = changes_take(&changes);
        uint64_t fitting[MOST_ENTRY_WORDS], left = 0;
        EACH_OF_FEW (w, words)
            left |= live[cell * words + w];
        if (!left || (undoable && !reserve_trail(run, top + ties * (words + 1)))) {
            alive = false;
            break;
        }
        uint64_t *const trail = run->search->trail.at;
        join_entries(&tables, live + cell * words, entry_vectors(words, ties), fitting);
        EACH_OF_FEW (tie, ties) {
            const size_t far = next[cell * ties + tie];
            uint64_t lost = 0;
            EACH_OF_FEW (w, words) {
                const uint64_t before = live[far * words + w], kept = fitting[tie * words + w];
                live[far * words + w] = before & kept;
                lost |= before & ~kept;
                if (undoable)
                    trail[top + w] = before;
            }
            if (undoable) {
                trail[top + words] = far;
                top += (words + 1) * (lost != 0);
            }
            changes_note(&changes, (uint32_t)far, lost != 0);
        }
    }
    while (changes.first < changes.end)
        changes_take(&changes);
    run->search->trail.count = top;
    return alive;
}

ALWAYS_INLINE bool chunks_load(struct run *run, size_t words, size_t ties)
{
    const struct chunk_tables *tables = run->search->stencil->tables;
    if (!changes_open(run))
        return false;
    struct changes changes = no_changes(run);
    const uint64_t *live = run->patch.live;
    for (uint32_t cell = 0, end = run->patch.cell_count; cell < end; cell++, live += words) {
        uint64_t any = 0, difference = 0;
        for (size_t w = 0; w < words; w++) {
            any |= live[w];
            difference |= live[w] ^ tables->harmless[w];
        }
        changes_note(&changes, cell, (any != 0) & (difference != 0));
    }
    return chunks_propagate(run, changes, words, ties, false);
}

ALWAYS_INLINE bool chunks_decide(struct run *run, uint32_t cell, uint32_t row, uint64_t others,
                                 size_t words, size_t ties)
{
    const size_t top = run->search->trail.count;
    if (!reserve_trail(run, top + words + 1))
        return false;
    uint64_t *live = run->patch.live + cell * words, *record = run->search->trail.at + top;
    for (size_t w = 0; w < words; w++) {
        record[w] = live[w];
        live[w] &= word_kept(w, row, others);
    }
    record[words] = cell;
    run->search->trail.count = top + words + 1;
    struct changes changes = no_changes(run);
    changes.cells[changes.end++] = cell;
    return chunks_propagate(run, changes, words, ties, true);
}

ALWAYS_INLINE void chunks_undo(struct run *run, size_t mark, size_t words)
{
    const uint64_t *trail = run->search->trail.at;
    for (size_t at = run->search->trail.count; at > mark;) {
        at -= words + 1;
        rows_copy(run->patch.live + trail[at + words] * words, trail + at, (uint32_t)words);
    }
    run->search->trail.count = mark;
}

/*
 * For a grid with one word, a step is so short that the trail from `at` on serves as the queue,
 * though a cell may then be in it twice.
 */
ALWAYS_INLINE bool word_propagate(struct run *run, size_t at, size_t ties)
{
    const struct chunk_tables tables = *(const struct chunk_tables *)run->search->stencil->tables;
    uint64_t *const live = run->patch.live, *const trail = run->search->trail.at;
    const uint32_t *const next = run->patch.next;
    size_t top = run->search->trail.count;
    for (; at < top && live[trail[at + 1]]; at += 2) {
        const size_t cell = trail[at + 1];
        uint64_t fitting[MOST_ENTRY_WORDS];
        join_entries(&tables, live + cell, entry_vectors(1, ties), fitting);
        EACH_OF_FEW (tie, ties) {
            const uint64_t far = next[cell * ties + tie];
            const uint64_t before = live[far], after = before & fitting[tie];
            live[far] = after;
            trail[top] = before;
            trail[top + 1] = far;
            top += (size_t)2 * (after != before);
        }
    }
    run->search->trail.count = top;
    return at == top;
}

/* Each record on the trail but a cell's first stands for a row that has gone, which bounds it. */
ALWAYS_INLINE bool word_load(struct run *run, size_t ties)
{
    const struct chunk_tables *tables = run->search->stencil->tables;
    const size_t cells = run->patch.cell_count;
    if (!reserve_trail(run, 2 * (cells * (run->search->stencil->row_count + 1) + ties)))
        return false;
    const uint64_t harmless = *tables->harmless;
    uint64_t *trail = run->search->trail.at;
    size_t top = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        const uint64_t rows = run->patch.live[cell];
        trail[top + 1] = cell;
        top += (size_t)2 * ((rows != 0) & (rows != harmless));
    }
    run->search->trail.count = top;
    const bool alive = word_propagate(run, 0, ties);
    run->search->trail.count = 0;
    return alive;
}

ALWAYS_INLINE bool word_decide(struct run *run, uint32_t cell, uint32_t row, uint64_t others,
                               size_t ties)
{
    const size_t at = run->search->trail.count;
    run->search->trail.at[at] = run->patch.live[cell];
    run->search->trail.at[at + 1] = cell;
    run->search->trail.count = at + 2;
    run->patch.live[cell] &= others ^ UINT64_C(1) << row;
    return word_propagate(run, at, ties);
}

#endif
