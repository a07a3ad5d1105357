/* Propagates colours whose sets of rows are sparse, as lists of spans. See colours.h. */
#include "cover/stencil/colours.h"

/* Working memory, in `search->lost` after the sets of the cells, and in `search->lists`. */
struct colour_work {
    const struct colour_tables *tables;
    size_t words, ties;
    uint64_t *fitting; /* a set for each tie; empty between steps */
    uint64_t *stamps;  /* for each colour, the last step that listed it; first the step itself */
    uint32_t *fitted, *shown,
        *longer;      /* lists of the first spans of each kind, and of second ones */
    uint32_t *filled; /* a list of words */
};

ALWAYS_INLINE struct colour_work colour_work_of(const struct run *run, size_t ties)
{
    const struct stencil *stencil = run->search->stencil;
    const struct colour_tables *tables = stencil->tables;
    const size_t words = stencil->words;
    uint64_t *fitting = run->search->lost.at + run->patch.cell_count * words;
    uint32_t *fitted = run->search->lists.at;
    return (struct colour_work){tables,
                                words,
                                ties,
                                fitting,
                                .stamps = fitting + ties * words,
                                .shown = fitted + tables->colour_end,
                                .longer = fitted + (size_t)2 * tables->colour_end,
                                .filled = fitted + (size_t)3 * tables->colour_end,
                                .fitted = fitted};
}

/* Lists each colour of a set once, with `offset` added. Returns how many there are. */
ALWAYS_INLINE size_t list_colours(const struct colour_work *work, const uint64_t *rows,
                                  uint32_t offset, uint32_t *list)
{
    uint64_t *const stamps = work->stamps;
    const uint64_t step = ++stamps[0];
    const size_t ties = work->ties;
    size_t filled = 0, count = 0;
    for (size_t w = 0; w < work->words; w++) {
        work->filled[filled] = (uint32_t)w;
        filled += rows[w] != 0;
    }
    for (size_t i = 0; i < filled; i++) {
        const size_t w = work->filled[i];
        for (uint64_t word = rows[w]; word; word &= word - 1) {
            const uint32_t *colours = work->tables->colours + (w * 64 + word_lowest(word)) * ties;
            EACH_OF_FEW (tie, ties) {
                const uint32_t colour = colours[tie];
                list[count] = colour + offset;
                count += stamps[colour] != step;
                stamps[colour] = step;
            }
        }
    }
    return count;
}

/*
 * Moves to `fitted` those of the colours in `shown` that no live row shows. Returns how many. Most
 * lists have one span, so here and below the first spans go in a loop of their own, with no branch.
 */
ALWAYS_INLINE size_t list_dead(const struct colour_work *work, const uint64_t *live, size_t count)
{
    const struct span *const spans = work->tables->spans;
    const uint32_t first_shown = work->tables->first_shown;
    size_t dead = 0, longer = 0;
    for (size_t i = 0; i < count; i++) {
        const struct span span = spans[work->shown[i]];
        const bool is_gone = !(live[span.word] & span.rows), is_last = span.next < first_shown;
        work->longer[longer] = work->fitted[dead] = span.next;
        longer += is_gone & !is_last;
        dead += is_gone & is_last;
    }
    for (size_t i = 0; i < longer; i++) {
        const struct span *span = spans + work->longer[i];
        while (!(live[span->word] & span->rows) & (span->next >= first_shown))
            span++;
        work->fitted[dead] = span->next;
        dead += !(live[span->word] & span->rows);
    }
    return dead;
}

/* Puts in `fitting` what the colours in `fitted` fit. */
ALWAYS_INLINE void join_spans(const struct colour_work *work, size_t count)
{
    const struct span *const spans = work->tables->spans;
    size_t longer = 0;
    for (size_t i = 0; i < count; i++) {
        const struct span span = spans[work->fitted[i]];
        work->fitting[span.word] |= span.rows;
        work->longer[longer] = span.next;
        longer += span.next != 0;
    }
    for (size_t i = 0; i < longer; i++)
        for (const struct span *span = spans + work->longer[i];; span++) {
            work->fitting[span->word] |= span->rows;
            if (!span->next)
                break;
        }
}

/* Takes out of `doomed` the rows across a tie that fit a live row besides a dead colour. */
static void spare_rows(const struct run *run, uint32_t tie, const uint64_t *live,
                       const uint64_t *far, uint64_t *doomed)
{
    const struct stencil *stencil = run->search->stencil;
    const struct colour_tables *tables = stencil->tables;
    const struct span *spans = tables->spans;
    const size_t words = stencil->words, back = stencil->ties[tie].back;
    for (size_t w = 0; w < words; w++)
        for (uint64_t word = doomed[w] & far[w] & tables->fit_several[tie * words + w]; word;
             word &= word - 1) {
            uint32_t at = tables->colours[(w * 64 + word_lowest(word)) * stencil->tie_count + back];
            while (at && !(live[spans[at].word - back * words] & spans[at].rows))
                at = spans[at].next;
            doomed[w] ^= (uint64_t)(at != 0) << word_lowest(word);
        }
}

/* Moves the rows of `doomed ^ flip` from `live` to `lost`, and empties `doomed`. False if none. */
ALWAYS_INLINE bool lose_rows(uint64_t *live, uint64_t *lost, uint64_t *doomed, uint64_t flip,
                             size_t words)
{
    vector lanes = {0};
    size_t w = 0;
    for (; w + LANES <= words; w += LANES) {
        const vector going = *(vector *)(live + w) & (*(vector *)(doomed + w) ^ flip);
        *(vector *)(live + w) ^= going;
        *(vector *)(lost + w) |= going;
        *(vector *)(doomed + w) = (vector){0};
        lanes |= going;
    }
    uint64_t any = lanes[0] | lanes[1] | lanes[2] | lanes[3];
    for (; w < words; w++) {
        const uint64_t going = live[w] & (doomed[w] ^ flip);
        live[w] ^= going;
        lost[w] |= going;
        doomed[w] = 0;
        any |= going;
    }
    return any != 0;
}

/* Moves what a cell has lost to the trail, which must have room. */
ALWAYS_INLINE void record_lost(struct run *run, size_t first, size_t words, bool undoable)
{
    uint64_t *lost = run->search->lost.at + first, *trail = run->search->trail.at;
    size_t top = run->search->trail.count;
    for (size_t w = 0; undoable && w < words; w++) {
        trail[top] = first + w;
        trail[top + 1] = lost[w];
        top += (size_t)2 * (trail[top + 1] != 0);
    }
    run->search->trail.count = top;
    memset(lost, 0, words * sizeof *lost);
}

/* Narrows the neighbours of a cell. False at a dead end, where it changes nothing. */
ALWAYS_INLINE bool pass_on(struct run *run, const struct colour_work *work, struct changes *changes,
                           uint32_t cell, bool undoable)
{
    const size_t words = work->words;
    uint64_t *const all_live = run->patch.live, *const all_lost = run->search->lost.at;
    const uint64_t *live = all_live + cell * words, *lost = all_lost + cell * words;
    const size_t live_count = bitset_count(live, words), lost_count = bitset_count(lost, words);
    if (live_count == 0 || !reserve_trail(run, run->search->trail.count + 2 * words) ||
        !run_goes_on(run, words + MIN(live_count, lost_count)))
        return false;
    const bool by_loss = lost_count < live_count;
    join_spans(work,
               by_loss ? list_dead(work, live,
                                   list_colours(work, lost, work->tables->first_shown, work->shown))
                       : list_colours(work, live, 0, work->fitted));
    record_lost(run, cell * words, words, undoable);
    for (uint32_t tie = 0; tie < work->ties; tie++) {
        const uint32_t far = run->patch.next[cell * work->ties + tie];
        uint64_t *fitting = work->fitting + tie * words;
        if (work->tables->ties_with_several >> tie & by_loss)
            spare_rows(run, tie, live, all_live + far * words, fitting);
        changes_note(changes, far,
                     lose_rows(all_live + far * words, all_lost + far * words, fitting,
                               by_loss ? 0 : UINT64_MAX, words));
    }
    return true;
}

ALWAYS_INLINE bool propagate(struct run *run, struct changes changes, bool undoable, size_t ties)
{
    const struct colour_work work = colour_work_of(run, ties);
    while (changes.first < changes.end) {
        const uint32_t cell = changes_take(&changes);
        if (!pass_on(run, &work, &changes, cell, undoable))
            return colours_give_up(run, changes, cell);
    }
    return true;
}

bool propagate_spans(struct run *run, struct changes changes, bool undoable)
{
    return propagate(run, changes, undoable, run->search->stencil->tie_count);
}

WITH_AVX2 bool propagate_spans_with_avx2(struct run *run, struct changes changes, bool undoable)
{
    const size_t ties = run->search->stencil->tie_count;
    return ties == GRID_TIES ? propagate(run, changes, undoable, GRID_TIES)
                             : propagate(run, changes, undoable, ties);
}
