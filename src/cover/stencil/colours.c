/* The tables of colours, and the steps of a search round their propagation. */
#include "cover/stencil/colours.h"

#include <stdlib.h>

struct span_builder {
    const struct stencil *stencil;
    struct colour_tables *tables;
    LIST(struct span) spans;
    uint32_t *firsts, *later; /* the rows of each colour of one tie, as linked lists */
};

/* Adds to the list that ends at `last`, in the order of words. False when memory runs out. */
static bool add_rows(struct span_builder *builder, uint32_t *last, uint32_t word, uint64_t rows)
{
    struct span *span = &builder->spans.at[*last];
    if (!span->rows || span->word == word) {
        *span = (struct span){span->rows | rows, word, span->next};
        return true;
    }
    const struct span next = {rows, word, span->next};
    *last = span->next = (uint32_t)builder->spans.count;
    return builder->spans.count < UINT32_MAX / 2 && LIST_PUSH(builder->spans, next);
}

/* Adds a list for each colour, which ends in 0 or in the colour's number. */
static bool start_lists(struct span_builder *builder, bool end_in_colour)
{
    for (uint32_t colour = 0; colour < builder->tables->colour_end; colour++)
        if (!LIST_PUSH(builder->spans, (struct span){.next = end_in_colour ? colour : 0}))
            return false;
    return true;
}

static bool list_fitted(struct span_builder *builder, uint64_t *fit_none, uint64_t *fit_several)
{
    const struct stencil *stencil = builder->stencil;
    const uint32_t words = stencil->words;
    for (uint32_t tie = 0, colour = 1; tie < stencil->tie_count; tie++) {
        const uint64_t *fits = stencil->ties[tie].fits;
        rows_copy(fit_none + (size_t)tie * words, builder->tables->all, words);
        for (uint32_t i = 0; i < stencil->ties[tie].colour_count; i++, colour++) {
            if (colour % 256 == 0 && !clock_running(stencil->clock))
                return false;
            for (uint32_t w = tie * words, last = colour; w < (tie + 1) * words; w++, fits++) {
                if (!*fits)
                    continue;
                if (!add_rows(builder, &last, w, *fits))
                    return false;
                fit_several[w] |= *fits & ~fit_none[w];
                fit_none[w] &= ~*fits;
            }
        }
        const uint64_t *several = fit_several + (size_t)tie * words;
        builder->tables->ties_with_several |= (uint32_t)bitset_meets(several, several, words)
                                              << tie;
    }
    builder->tables->has_fit_none =
        bitset_meets(fit_none, fit_none, (size_t)stencil->tie_count * words);
    return true;
}

static bool list_shown(struct span_builder *builder, uint32_t *colours)
{
    const struct stencil *stencil = builder->stencil;
    uint32_t *firsts = builder->firsts, *later = builder->later;
    for (uint32_t tie = 0, colour = 1; tie < stencil->tie_count; tie++) {
        const struct tie *own = &stencil->ties[tie];
        memset(firsts, 0xFF, own->colour_count * sizeof *firsts);
        for (uint32_t row = stencil->row_count; row-- > 0;) {
            colours[(size_t)row * stencil->tie_count + tie] = colour + own->colours[row];
            later[row] = firsts[own->colours[row]];
            firsts[own->colours[row]] = row;
        }
        for (uint32_t i = 0; i < own->colour_count; i++, colour++)
            for (uint32_t row = firsts[i], last = builder->tables->first_shown + colour;
                 row != NO_ROW; row = later[row])
                if (!add_rows(builder, &last, row / 64, UINT64_C(1) << row % 64))
                    return false;
    }
    return true;
}

const struct colour_tables *colours_prepare(const struct stencil *stencil, bool has_avx2,
                                            struct arena *arena)
{
    const size_t ties = stencil->tie_count;
    uint32_t colour_end = 1;
    for (size_t tie = 0; tie < ties; tie++)
        colour_end += stencil->ties[tie].colour_count;
    struct colour_tables *tables = ARENA_NEW(arena, struct colour_tables, 1);
    uint32_t *colours = ARENA_NEW(arena, uint32_t, ties * stencil->row_count);
    uint64_t *all = ARENA_NEW(arena, uint64_t, stencil->words);
    uint64_t *fit_none = ARENA_NEW(arena, uint64_t, ties * stencil->words);
    uint64_t *fit_several = ARENA_NEW(arena, uint64_t, ties * stencil->words);
    struct span_builder builder = {stencil, tables,
                                   .firsts = ARENA_NEW(arena, uint32_t, colour_end),
                                   .later = ARENA_NEW(arena, uint32_t, stencil->row_count)};
    if (arena->failed)
        return NULL;
    for (uint32_t row = 0; row < stencil->row_count; row++)
        bitset_add(all, row);
    *tables =
        (struct colour_tables){.propagate = has_avx2 ? propagate_spans_with_avx2 : propagate_spans,
                               .colour_end = colour_end,
                               .colours = colours,
                               .all = all,
                               .fit_none = fit_none,
                               .fit_several = fit_several};
    const bool has_fitted =
        start_lists(&builder, false) && list_fitted(&builder, fit_none, fit_several);
    tables->first_shown = (uint32_t)builder.spans.count;
    if (has_fitted && start_lists(&builder, true) && list_shown(&builder, colours))
        tables->spans =
            arena_copy(arena, builder.spans.at, builder.spans.count, sizeof(struct span));
    free(builder.spans.at);
    arena->failed |= !tables->spans && clock_running(stencil->clock);
    return tables->spans && (!has_avx2 || dense_prepare(stencil, tables, arena)) ? tables : NULL;
}

/* Each cell with rows takes from its neighbours those that fit nothing. False if none are left. */
static bool drop_unfit(const struct run *run, const uint32_t *has_rows)
{
    const struct stencil *stencil = run->search->stencil;
    const struct colour_tables *tables = stencil->tables;
    const size_t words = stencil->words, ties = stencil->tie_count;
    for (size_t cell = 0; cell < run->patch.cell_count; cell++)
        for (size_t tie = 0; has_rows[cell] && tie < ties; tie++) {
            const size_t far = run->patch.next[cell * ties + tie];
            uint64_t left = 0;
            for (size_t w = 0; w < words; w++)
                left |= run->patch.live[far * words + w] &= ~tables->fit_none[tie * words + w];
            if (has_rows[far] && !left)
                return false;
        }
    return true;
}

bool colours_load(struct run *run)
{
    struct stencil_search *search = run->search;
    const struct colour_tables *tables = search->stencil->tables;
    const size_t cells = run->patch.cell_count, words = search->stencil->words;
    const size_t size = (cells + search->stencil->tie_count) * words + tables->colour_end;
    run->out_of_memory = !changes_open(run) || !LIST_RESERVE(search->lost, size) ||
                         !LIST_RESERVE(search->lists, (size_t)3 * tables->colour_end + words);
    if (run->out_of_memory)
        return false;
    memset(search->lost.at, 0, size * sizeof *search->lost.at);
    struct changes changes = no_changes(run);
    const uint64_t *live = run->patch.live;
    uint32_t *has_rows = changes.is_in;
    for (size_t cell = 0; cell < cells; cell++)
        has_rows[cell] = bitset_meets(live + cell * words, live + cell * words, words);
    if (tables->has_fit_none && !drop_unfit(run, has_rows))
        return false;
    for (uint32_t cell = 0; cell < cells; cell++) {
        uint64_t any = 0;
        for (size_t w = 0; has_rows[cell] && w < words; w++)
            any |= search->lost.at[cell * words + w] = tables->all[w] & ~live[cell * words + w];
        changes.is_in[cell] = 0;
        changes_note(&changes, cell, any != 0);
    }
    return tables->propagate(run, changes, false);
}

bool colours_decide(struct run *run, uint32_t cell, uint32_t row, uint64_t others)
{
    const struct colour_tables *tables = run->search->stencil->tables;
    const size_t words = run->search->stencil->words;
    uint64_t *live = run->patch.live + cell * words, *lost = run->search->lost.at + cell * words;
    for (size_t w = 0; w < words; w++) {
        lost[w] = live[w] & ~word_kept(w, row, others);
        live[w] ^= lost[w];
    }
    struct changes changes = no_changes(run);
    changes_note(&changes, cell, true);
    return tables->propagate(run, changes, true);
}

void colours_undo(struct run *run, size_t mark)
{
    const uint64_t *trail = run->search->trail.at;
    for (size_t at = mark, end = run->search->trail.count; at < end; at += 2)
        run->patch.live[trail[at]] |= trail[at + 1];
    run->search->trail.count = mark;
}

/* The cells that wait get back what they lost, as it is not on the trail. */
bool colours_give_up(struct run *run, struct changes changes, uint32_t cell)
{
    const size_t words = run->search->stencil->words;
    for (;; cell = changes_take(&changes)) {
        for (size_t w = cell * words; w < (cell + 1) * words; w++) {
            run->patch.live[w] |= run->search->lost.at[w];
            run->search->lost.at[w] = 0;
        }
        if (changes.first == changes.end)
            return false;
    }
}
