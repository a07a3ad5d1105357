/*
 * What the kernels of `bits` share. The live rows of a cell are `patch.live`, and the cells whose
 * rows have changed wait in a queue, each at most once.
 */
#ifndef INLAY_COVER_STENCIL_CHANGES_H
#define INLAY_COVER_STENCIL_CHANGES_H

#include "cover/stencil/driver.h"

typedef uint64_t vector __attribute__((vector_size(32), aligned(8), may_alias));

/* A grid of squares has four ties, and one of hexagons or cubes has six. */
enum { LANES = sizeof(vector) / sizeof(uint64_t), GRID_TIES = 4, SIX_TIES = 6 };

/* A loop to unroll, so that arrays in it stay in registers. */
/* NOLINTNEXTLINE(bugprone-macro-parentheses): `i` is declared */
#define EACH_OF_FEW(i, count) UNROLL(6) for (size_t i = 0; (i) < (count); (i)++)

#ifdef __x86_64__
#define WITH_AVX2 __attribute__((target("avx2,bmi,bmi2,popcnt")))
#else
#define WITH_AVX2
#endif

/* Zeroed, from the start of a cache line. NULL when memory runs out. */
static inline vector *vectors_new(struct arena *arena, size_t count)
{
    enum { CACHE_LINE = 64 };
    uint64_t *words = ARENA_NEW(arena, uint64_t, count * LANES + CACHE_LINE / sizeof *words);
    return words ? (vector *)(words + -(uintptr_t)words % CACHE_LINE / sizeof *words) : NULL;
}

/* A ring in `search->queue`, with more places than cells. `search->nodes` says which are in it. */
struct changes {
    uint32_t *cells, *is_in;
    size_t mask, first, end;
};

static inline bool changes_open(struct run *run)
{
    struct stencil_search *search = run->search;
    const size_t cells = run->patch.cell_count;
    search->trail.count = 0;
    search->queue.count = (size_t)2 << (63 - __builtin_clzll(cells | 1));
    run->out_of_memory =
        !LIST_RESERVE(search->queue, search->queue.count) || !LIST_RESERVE(search->nodes, cells);
    if (!run->out_of_memory)
        memset(search->nodes.at, 0, cells * sizeof *search->nodes.at);
    return !run->out_of_memory;
}

ALWAYS_INLINE struct changes no_changes(const struct run *run)
{
    const struct stencil_search *search = run->search;
    return (struct changes){search->queue.at, search->nodes.at, search->queue.count - 1, 0, 0};
}

/* It has no branch, since none could be predicted. */
ALWAYS_INLINE void changes_note(struct changes *changes, uint32_t cell, bool has_changed)
{
    const uint32_t was_in = changes->is_in[cell];
    changes->cells[changes->end & changes->mask] = cell;
    changes->end += has_changed > was_in;
    changes->is_in[cell] = was_in | has_changed;
}

ALWAYS_INLINE uint32_t changes_take(struct changes *changes)
{
    const uint32_t cell = changes->cells[changes->first++ & changes->mask];
    changes->is_in[cell] = 0;
    return cell;
}

/* Makes the trail hold so many words. */
ALWAYS_INLINE bool reserve_trail(struct run *run, size_t words)
{
    if (__builtin_expect(LIST_RESERVE(run->search->trail, words), 1))
        return true;
    run->out_of_memory = true;
    return false;
}

/* Word `w` of the set of one row, or with `others` all ones, of every other. */
ALWAYS_INLINE uint64_t word_kept(size_t w, uint32_t row, uint64_t others)
{
    return others ^ (uint64_t)(w == row / 64) << row % 64;
}

#endif
