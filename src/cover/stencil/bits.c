/*
 * Bit sets for a stencil. There are kernels for few rows, for many, and for chains. Each is
 * compiled twice: as portable code, and for AVX2.
 */
#include "cover/stencil/chunks.h"
#include "cover/stencil/colours.h"
#include "cover/stencil/guide.h"

ALWAYS_INLINE bool uses_guides(const struct run *run)
{
    return run->is_plain &&
           (run->patch.is_chain || run->patch.order_count >= FEWEST_CELLS_FOR_GUIDES);
}

ALWAYS_INLINE uint32_t draw(struct run *run, const uint64_t *rows, uint32_t words)
{
    if (!uses_guides(run))
        return draw_row(rows, words, run->shuffle->weights, &run->random);
    const uint32_t row = guided_draw(run, rows, words, run->random);
    random_skip(&run->random, 1);
    return row;
}

/* Chains */

static const uint64_t *find_fitting_behind(const struct run *run, const uint64_t *rows)
{
    const struct stencil *stencil = run->search->stencil;
    bool is_new;
    uint64_t *fitting = memo_enter(&run->search->fitting, rows, &is_new);
    if (!is_new)
        return fitting;
    memset(fitting, 0, stencil->words * sizeof *fitting);
    FOR_EACH_ROW (row, rows, stencil->words) {
        const uint64_t *fits = stencil_fitting(stencil, CHAIN_BACK, row);
        for (size_t w = 0; w < stencil->words; w++)
            fitting[w] |= fits[w];
    }
    return fitting;
}

/* The rows that fit behind some of a set. A chain meets few sets, so they are remembered. */
ALWAYS_INLINE const uint64_t *fitting_behind(const struct run *run, const uint64_t *rows,
                                             uint32_t words)
{
    const uint64_t *record = memo_guess(&run->search->fitting, rows, words);
    return __builtin_expect(memo_matches(record, rows, words), 1) ? record + words
                                                                  : find_fitting_behind(run, rows);
}

/*
 * Makes the driver's choices with one pass each way. Going back, each cell keeps the rows that have
 * a partner ahead. Going ahead, those of them that fit the row before are the cell's live rows.
 */
ALWAYS_INLINE enum outcome cover_chain(struct run *run, uint32_t words)
{
    const struct patch patch = run->patch;
    uint64_t *first = patch.live + words;
    for (uint64_t *live = patch.live + (size_t)(patch.cell_count - 1) * words; live > first;
         live -= words)
        if (!rows_narrow(live - words, fitting_behind(run, live, words), words))
            return OUTCOME_NONE;
    const uint64_t *ahead = run->search->stencil->ahead, *fitting = first;
    struct random random = run->random;
    uint64_t choices = 0;
    for (size_t cell = 1; cell <= patch.order_count; cell++) {
        uint64_t *live = patch.live + cell * words;
        rows_narrow(live, fitting, words);
        const bool is_choice = words == 1 ? *live & (*live - 1) : bitset_count(live, words) > 1;
        const uint32_t row = patch.rows[cell] = guided_draw(run, live, words, random);
        fitting = ahead + (size_t)row * words;
        random_skip(&random, is_choice);
        choices += is_choice;
    }
    run->random = random;
    return budget_spend(run->budget, choices) ? OUTCOME_FOUND : OUTCOME_UNDECIDED;
}

/* The engines */

/* The steps of a kernel, for sizes that the compiler may know. */
#define STEPS(name, words, load, decide, undo)                                                     \
    ALWAYS_INLINE bool load_##name(struct run *run)                                                \
    {                                                                                              \
        return load;                                                                               \
    }                                                                                              \
    ALWAYS_INLINE bool decide_##name(struct run *run, uint32_t cell, uint32_t row,                 \
                                     uint64_t others)                                              \
    {                                                                                              \
        return decide;                                                                             \
    }                                                                                              \
    ALWAYS_INLINE bool choose_##name(struct run *run, uint32_t cell, uint32_t row)                 \
    {                                                                                              \
        return decide_##name(run, cell, row, 0);                                                   \
    }                                                                                              \
    ALWAYS_INLINE bool drop_##name(struct run *run, uint32_t cell, uint32_t row)                   \
    {                                                                                              \
        return decide_##name(run, cell, row, UINT64_MAX);                                          \
    }                                                                                              \
    ALWAYS_INLINE void undo_##name(struct run *run, size_t mark)                                   \
    {                                                                                              \
        undo;                                                                                      \
    }                                                                                              \
    ALWAYS_INLINE const uint64_t *live_##name(struct run *run, uint32_t cell)                      \
    {                                                                                              \
        return run->patch.live + (size_t)cell * (words);                                           \
    }                                                                                              \
    ALWAYS_INLINE uint32_t draw_##name(struct run *run, const uint64_t *rows)                      \
    {                                                                                              \
        return draw(run, rows, words);                                                             \
    }                                                                                              \
    static const struct engine_steps name = {load_##name, choose_##name, drop_##name,              \
                                             undo_##name, live_##name,   draw_##name}

#define CHUNK_STEPS(name, words, ties)                                                             \
    STEPS(name, words, chunks_load(run, words, ties),                                              \
          chunks_decide(run, cell, row, others, words, ties), chunks_undo(run, mark, words))

#define WORD_STEPS(name, ties)                                                                     \
    STEPS(name, 1, word_load(run, ties), word_decide(run, cell, row, others, ties),                \
          chunks_undo(run, mark, 1))

WORD_STEPS(ONE_WORD, GRID_TIES);
WORD_STEPS(ONE_WORD_SIX_TIES, SIX_TIES);
CHUNK_STEPS(TWO_WORDS_SIX_TIES, 2, SIX_TIES);
CHUNK_STEPS(TWO_WORDS, 2, GRID_TIES);
CHUNK_STEPS(THREE_WORDS, 3, GRID_TIES);
CHUNK_STEPS(FOUR_WORDS, 4, GRID_TIES);
CHUNK_STEPS(ANY_CHUNKS, run->search->stencil->words, run->search->stencil->tie_count);
STEPS(COLOURS, run->search->stencil->words, colours_load(run),
      colours_decide(run, cell, row, others), colours_undo(run, mark));

ALWAYS_INLINE enum outcome solve(struct run *run)
{
    const struct stencil *stencil = run->search->stencil;
    const uint32_t words = stencil->words;
    if (uses_guides(run) && !guides_open(run))
        return OUTCOME_NO_MEMORY;
    if (run->patch.is_chain && run->is_plain) {
        if (!memo_open(&run->search->fitting, stencil->tables, words, words))
            return OUTCOME_NO_MEMORY;
        return words == 1   ? cover_chain(run, 1)
               : words == 2 ? cover_chain(run, 2)
                            : cover_chain(run, words);
    }
    if (!chunks_serve(stencil))
        return drive(run, &COLOURS, words);
    if (stencil->tie_count == SIX_TIES && words <= 2)
        return words == 1 ? drive(run, &ONE_WORD_SIX_TIES, 1) : drive(run, &TWO_WORDS_SIX_TIES, 2);
    switch (stencil->tie_count == GRID_TIES ? words : 0) {
    case 1:
        return drive(run, &ONE_WORD, 1);
    case 2:
        return drive(run, &TWO_WORDS, 2);
    case 3:
        return drive(run, &THREE_WORDS, 3);
    case 4:
        return drive(run, &FOUR_WORDS, 4);
    default:
        return drive(run, &ANY_CHUNKS, words);
    }
}

static enum outcome solve_portably(struct run *run)
{
    return solve(run);
}

WITH_AVX2 static enum outcome solve_with_avx2(struct run *run)
{
    return solve(run);
}

static bool processor_has_avx2(void)
{
#ifdef __x86_64__
    return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2");
#else
    return false;
#endif
}

static const uint64_t *list_ahead(const struct stencil *stencil, struct arena *arena)
{
    uint64_t *ahead = ARENA_NEW(arena, uint64_t, (size_t)stencil->row_count * stencil->words);
    for (uint32_t row = 0; ahead && row < stencil->row_count; row++)
        rows_copy(ahead + (size_t)row * stencil->words, stencil_fitting(stencil, CHAIN_AHEAD, row),
                  stencil->words);
    return ahead;
}

bool bits_prepare(struct stencil *stencil, bool portable, struct arena *arena)
{
    const bool has_avx2 = !portable && processor_has_avx2();
    if (chunks_serve(stencil))
        stencil->tables = chunks_prepare(stencil, arena);
    else
        stencil->tables = colours_prepare(stencil, has_avx2, arena);
    if (stencil->tie_count == CHAIN_TIES)
        stencil->ahead = list_ahead(stencil, arena);
    if (!stencil->tables || arena->failed)
        return false;
    stencil->engine = has_avx2 ? solve_with_avx2 : solve_portably;
    return true;
}
