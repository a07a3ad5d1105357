/*
 * Propagates the colours of a grid whose sets of rows fit in a few vector registers. It joins
 * whole sets where spans.c works off lists, and so stores nothing on the way. See colours.h.
 *
 * A set is loaded as `vectors` vectors, of which the last may overlap the one before.
 */
#include "cover/stencil/colours.h"

#ifdef __x86_64__
#include <immintrin.h>

enum { MOST_VECTORS = 4 };

ALWAYS_INLINE size_t vector_start(size_t v, size_t vectors, size_t words)
{
    return v + 1 < vectors ? v * LANES : words - LANES;
}

#define VECTOR_OF(rows, v, vectors, words) (*(vector *)((rows) + vector_start(v, vectors, words)))

/* Goes through a set with no branch, for a caller that knows how many rows it has. */
struct row_walk {
    const uint64_t *rows;
    uint64_t word, filled; /* what is left of the current word; a bit for it and each later one */
    uint64_t last;         /* the bit of the last word, at which the walk comes to rest */
};

WITH_AVX2 ALWAYS_INLINE struct row_walk walk_start(const uint64_t *rows, size_t words,
                                                   uint64_t filled)
{
    const uint64_t last = UINT64_C(1) << (words - 1);
    return (struct row_walk){rows, rows[word_lowest(filled | last)], filled | last, last};
}

WITH_AVX2 ALWAYS_INLINE size_t walk_next(struct row_walk *walk)
{
    const size_t row = (size_t)word_lowest(walk->filled) * 64 + word_lowest(walk->word);
    const uint64_t later = (walk->filled & (walk->filled - 1)) | walk->last;
    const uint64_t rest = walk->word & (walk->word - 1), is_done = -(uint64_t)(rest == 0);
    walk->word = rest | (walk->rows[word_lowest(later)] & is_done);
    walk->filled ^= (walk->filled ^ later) & is_done;
    return row;
}

/* Returns how many rows a set has, and sets a bit for each word that has any. */
WITH_AVX2 ALWAYS_INLINE size_t survey(const uint64_t *rows, size_t words, uint64_t *filled)
{
    size_t count = 0;
    *filled = 0;
    for (size_t w = words; w-- > 0;) {
        count += word_count(rows[w]);
        *filled = *filled * 2 + (rows[w] != 0);
    }
    return count;
}

WITH_AVX2 ALWAYS_INLINE bool vectors_meet(const vector *a, const vector *b, size_t vectors)
{
    vector common = {0};
    EACH_OF_FEW (v, vectors)
        common |= a[v] & b[v];
    return !_mm256_testz_si256((__m256i)common, (__m256i)common);
}

/* Takes out of `going` the rows that fit a live row besides a dead colour. */
WITH_AVX2 ALWAYS_INLINE void spare_rows(const struct colour_tables *tables, size_t back,
                                        const vector *live, vector *going, size_t vectors,
                                        size_t words, size_t ties)
{
    uint64_t suspects[MOST_VECTORS * LANES], filled;
    EACH_OF_FEW (v, vectors)
        VECTOR_OF(suspects, v, vectors, words) = going[v];
    vector spared[MOST_VECTORS] = {{0}};
    size_t count = survey(suspects, words, &filled);
    for (struct row_walk walk = walk_start(suspects, words, filled); count > 0; count--) {
        const size_t colour = tables->colours[walk_next(&walk) * ties + back];
        const vector *sets = tables->dense + colour * 2 * vectors;
        const size_t fits = vectors_meet(sets + vectors, live, vectors);
        EACH_OF_FEW (v, vectors)
            spared[v] |= tables->dense[(colour & -fits) * 2 * vectors + v];
    }
    EACH_OF_FEW (v, vectors)
        going[v] &= ~spared[v];
}

/* Each of these three adds to a set for each tie what some colours fit. */
typedef vector tie_sets[SIX_TIES][MOST_VECTORS];

/* The colours of lost rows that no live row shows. For the others it adds the empty colour 0. */
WITH_AVX2 ALWAYS_INLINE void join_dead(const struct colour_tables *tables, struct row_walk lost,
                                       size_t count, const vector *live, tie_sets joined,
                                       size_t vectors, size_t ties)
{
    for (; count > 0; count--) {
        const uint32_t *colours = tables->colours + walk_next(&lost) * ties;
        EACH_OF_FEW (tie, ties) {
            const size_t at = (size_t)colours[tie] * 2 * vectors;
            const size_t is_dead = !vectors_meet(tables->dense + at, live, vectors);
            EACH_OF_FEW (v, vectors)
                joined[tie][v] |= tables->dense[(at & -is_dead) + vectors + v];
        }
    }
}

/* The colours of the live rows, row by row. */
WITH_AVX2 ALWAYS_INLINE void join_live(const struct colour_tables *tables, struct row_walk live,
                                       size_t count, tie_sets joined, size_t vectors, size_t ties)
{
    for (; count > 0; count--) {
        const uint32_t *colours = tables->colours + walk_next(&live) * ties;
        EACH_OF_FEW (tie, ties)
            EACH_OF_FEW (v, vectors)
                joined[tie][v] |= tables->dense[((size_t)colours[tie] * 2 + 1) * vectors + v];
    }
}

/* The same, colour by colour. */
WITH_AVX2 ALWAYS_INLINE void join_shown(const struct stencil *stencil, const vector *live,
                                        tie_sets joined, size_t vectors, size_t ties)
{
    const struct colour_tables *tables = stencil->tables;
    size_t at = 2 * vectors;
    EACH_OF_FEW (tie, ties)
        for (size_t i = 0; i < stencil->ties[tie].colour_count; i++, at += 2 * vectors) {
            const size_t is_shown = vectors_meet(tables->dense + at, live, vectors);
            EACH_OF_FEW (v, vectors)
                joined[tie][v] |= tables->dense[(at & -is_shown) + vectors + v];
        }
}

/* The same, for a large set. Those are few, and each is met in many cells. */
WITH_AVX2 ALWAYS_INLINE void join_remembered(struct stencil_search *search, struct row_walk live,
                                             size_t count, tie_sets joined, size_t vectors,
                                             size_t ties)
{
    bool is_new;
    vector *known = (vector *)memo_enter(&search->fitting, live.rows, &is_new);
    if (is_new)
        join_live(search->stencil->tables, live, count, joined, vectors, ties);
    EACH_OF_FEW (tie, ties)
        EACH_OF_FEW (v, vectors) {
            if (is_new)
                known[tie * vectors + v] = joined[tie][v];
            joined[tie][v] = known[tie * vectors + v];
        }
}

enum pass { BY_LOST_ROWS, BY_LIVE_ROWS, BY_COLOURS, BY_MEMO };

/* A live row takes half the work of a lost one, and that as much as a colour in each tie. */
ALWAYS_INLINE enum pass cheapest_pass(const struct colour_tables *tables, size_t live, size_t lost,
                                      size_t ties)
{
    if (tables->colour_end < MIN(live / 2, lost) * ties)
        return BY_COLOURS;
    if (MIN(live, 2 * lost) >= FEWEST_REMEMBERED)
        return BY_MEMO;
    return lost < live / 2 ? BY_LOST_ROWS : BY_LIVE_ROWS;
}

/* Narrows the neighbours of a cell. False at a dead end, where it changes nothing. */
WITH_AVX2 ALWAYS_INLINE bool pass_on(struct run *run, struct changes *changes, uint32_t cell,
                                     bool undoable, size_t vectors, size_t ties)
{
    const struct stencil *stencil = run->search->stencil;
    const struct colour_tables *tables = stencil->tables;
    const size_t words = stencil->words;
    uint64_t *const all_live = run->patch.live, *const all_lost = run->search->lost.at;
    uint64_t *live = all_live + cell * words, *lost = all_lost + cell * words;
    uint64_t live_filled, lost_filled;
    const size_t live_count = survey(live, words, &live_filled);
    const size_t lost_count = survey(lost, words, &lost_filled);
    if (live_count == 0 || !reserve_trail(run, run->search->trail.count + 2 * words) ||
        !run_goes_on(run, words))
        return false;
    const enum pass pass = cheapest_pass(tables, live_count, lost_count, ties);
    vector own[MOST_VECTORS], joined[SIX_TIES][MOST_VECTORS] = {{{0}}};
    EACH_OF_FEW (v, vectors)
        own[v] = VECTOR_OF(live, v, vectors, words);
    if (pass == BY_LOST_ROWS)
        join_dead(tables, walk_start(lost, words, lost_filled), lost_count, own, joined, vectors,
                  ties);
    else if (pass == BY_LIVE_ROWS)
        join_live(tables, walk_start(live, words, live_filled), live_count, joined, vectors, ties);
    else if (pass == BY_MEMO)
        join_remembered(run->search, walk_start(live, words, live_filled), live_count, joined,
                        vectors, ties);
    else
        join_shown(stencil, own, joined, vectors, ties);
    const vector flip = (vector){0} - (uint64_t)(pass != BY_LOST_ROWS);
    size_t top = run->search->trail.count;
    for (uint64_t *trail = run->search->trail.at; undoable && lost_filled;
         lost_filled &= lost_filled - 1, top += 2) {
        trail[top] = cell * words + word_lowest(lost_filled);
        trail[top + 1] = all_lost[trail[top]];
    }
    run->search->trail.count = top;
    EACH_OF_FEW (v, vectors)
        VECTOR_OF(lost, v, vectors, words) = (vector){0};
    EACH_OF_FEW (tie, ties) {
        const uint32_t far = run->patch.next[(size_t)cell * ties + tie];
        vector rows[MOST_VECTORS], gone[MOST_VECTORS], going[MOST_VECTORS];
        EACH_OF_FEW (v, vectors) {
            rows[v] = VECTOR_OF(all_live + far * words, v, vectors, words);
            gone[v] = VECTOR_OF(all_lost + far * words, v, vectors, words);
            going[v] = rows[v] & (joined[tie][v] ^ flip);
        }
        if (tables->ties_with_several >> tie & (pass == BY_LOST_ROWS) &&
            vectors_meet(going, going, vectors))
            spare_rows(tables, stencil->ties[tie].back, own, going, vectors, words, ties);
        EACH_OF_FEW (v, vectors) {
            VECTOR_OF(all_live + far * words, v, vectors, words) = rows[v] ^ going[v];
            VECTOR_OF(all_lost + far * words, v, vectors, words) = gone[v] | going[v];
        }
        changes_note(changes, far, vectors_meet(going, going, vectors));
    }
    return true;
}

WITH_AVX2 ALWAYS_INLINE bool propagate(struct run *run, struct changes changes, bool undoable,
                                       size_t vectors, size_t ties)
{
    while (changes.first < changes.end) {
        const uint32_t cell = changes_take(&changes);
        if (!pass_on(run, &changes, cell, undoable, vectors, ties))
            return colours_give_up(run, changes, cell);
    }
    return true;
}

static size_t dense_vectors(const struct stencil *stencil)
{
    return (stencil->words + LANES - 1) / LANES;
}

WITH_AVX2 ALWAYS_INLINE bool propagate_with_ties(struct run *run, struct changes changes,
                                                 bool undoable, size_t ties)
{
    const size_t vectors = dense_vectors(run->search->stencil);
    return vectors == 2   ? propagate(run, changes, undoable, 2, ties)
           : vectors == 3 ? propagate(run, changes, undoable, 3, ties)
                          : propagate(run, changes, undoable, MOST_VECTORS, ties);
}

WITH_AVX2 static bool propagate_dense(struct run *run, struct changes changes, bool undoable)
{
    const struct stencil *stencil = run->search->stencil;
    const size_t vectors = dense_vectors(stencil);
    run->out_of_memory = !memo_open(&run->search->fitting, stencil->tables, stencil->words,
                                    (uint32_t)(vectors * stencil->tie_count * LANES));
    if (run->out_of_memory)
        return false;
    return stencil->tie_count == GRID_TIES ? propagate_with_ties(run, changes, undoable, GRID_TIES)
                                           : propagate_with_ties(run, changes, undoable, SIX_TIES);
}

/* Turns a list of spans, which ends below `end`, into vectors as they are loaded. */
static void spell_out(const struct stencil *stencil, const struct span *spans, uint32_t at,
                      uint32_t end, vector *set)
{
    uint64_t rows[MOST_VECTORS * LANES] = {0};
    for (; at >= end; at = spans[at].next)
        rows[spans[at].word % stencil->words] = spans[at].rows;
    for (size_t v = 0; v < dense_vectors(stencil); v++)
        set[v] = VECTOR_OF(rows, v, dense_vectors(stencil), stencil->words);
}

bool dense_prepare(const struct stencil *stencil, struct colour_tables *tables, struct arena *arena)
{
    const size_t vectors = dense_vectors(stencil);
    if ((stencil->tie_count != GRID_TIES && stencil->tie_count != SIX_TIES) || vectors < 2 ||
        vectors > MOST_VECTORS)
        return true;
    vector *dense = vectors_new(arena, 2 * vectors * tables->colour_end);
    for (uint32_t colour = 1; dense && colour < tables->colour_end; colour++) {
        vector *sets = dense + 2 * vectors * colour;
        spell_out(stencil, tables->spans, tables->first_shown + colour, tables->first_shown, sets);
        spell_out(stencil, tables->spans, colour, 1, sets + vectors);
    }
    tables->dense = dense;
    tables->propagate = propagate_dense;
    return dense != NULL;
}
#else
bool dense_prepare(const struct stencil *stencil, struct colour_tables *tables, struct arena *arena)
{
    (void)stencil;
    (void)tables;
    (void)arena;
    return true;
}
#endif
