/*
 * The driver of a search, which makes every choice, and what it needs from an engine.
 *
 * An engine holds the live rows, and drops each row that has no live partner across a tie until
 * none does. That state is the same whatever order it is reached in, and the driver reads no other,
 * so all engines give one result. The driver is inline so that each engine gets a copy with its own
 * steps compiled in.
 */
#ifndef INLAY_COVER_STENCIL_DRIVER_H
#define INLAY_COVER_STENCIL_DRIVER_H

#include <string.h>

#include "base/numbers.h"
#include "cover/stencil/stencil.h"
#include "cover/stencil/tuning.h"

/* A row that was drawn for a cell, and where the order and the trail stood before it. */
struct choice_point {
    uint32_t cell, row, cursor;
    size_t mark;
};

/* One search. The trail is `search->trail`, and its length is the mark that undo() goes back to. */
struct run {
    struct stencil_search *search;
    struct patch patch;
    const struct shuffle *shuffle;
    struct random random;
    uint32_t max_failures;
    struct budget *budget;
    bool is_plain; /* whether the shuffle is by fixed weights alone */
    bool out_of_memory, is_stopped;
    size_t work; /* since the clock was polled */
};

/* Counts work, in rows or words. Where it is false, a step must end as at a dead end. */
ALWAYS_INLINE bool run_goes_on(struct run *run, size_t work)
{
    run->work += work;
    if (run->work < WORK_BETWEEN_POLLS)
        return true;
    run->work = 0;
    run->is_stopped = !clock_running(run->search->stencil->clock);
    return !run->is_stopped;
}

/* Those that return a bool propagate, and are false at a dead end. */
struct engine_steps {
    bool (*load)(struct run *run);
    bool (*choose)(struct run *run, uint32_t cell, uint32_t row);
    bool (*drop)(struct run *run, uint32_t cell, uint32_t row);
    void (*undo)(struct run *run, size_t mark);
    const uint64_t *(*live)(struct run *run, uint32_t cell);
    /* Gives what draw_row() does for the run's weights and stream. */
    uint32_t (*draw)(struct run *run, const uint64_t *rows);
};

/* Each sets the stencil's engine and tables. */
bool links_prepare(struct stencil *stencil, struct arena *arena);
bool bits_prepare(struct stencil *stencil, bool portable, struct arena *arena);

/* What the driver runs on `links`, the reference engine. */
extern const struct engine_steps LINKS_STEPS;

/* The next row of a cell in the shuffle; if `in_turn`, the next that `take` accepts, or NO_ROW. */
uint32_t shuffle_next(struct run *run, uint32_t cell, const uint64_t *live, bool in_turn);

ALWAYS_INLINE uint64_t total_weight(const uint64_t *rows, uint32_t words, const uint64_t *weights)
{
    uint64_t total = 0;
    for (size_t w = 0; w < words; w++)
        for (uint64_t word = rows[w]; word; word &= word - 1)
            total += weights[w * 64 + word_lowest(word)];
    return total;
}

/* One of the rows, which must not be none, by weight. Takes one random number. */
static inline uint32_t draw_row(const uint64_t *rows, uint32_t words, const uint64_t *weights,
                                struct random *random)
{
    uint64_t left = random_below(random, total_weight(rows, words, weights));
    for (uint32_t w = 0; w < words; w++)
        for (uint64_t word = rows[w]; word; word &= word - 1) {
            const uint32_t row = w * 64 + word_lowest(word);
            if (left < weights[row])
                return row;
            left -= weights[row];
        }
    return NO_ROW;
}

/* The one row of a set, or NO_ROW if it has several. */
ALWAYS_INLINE uint32_t only_row(const uint64_t *rows, uint32_t words)
{
    uint32_t row = NO_ROW;
    for (uint32_t w = 0; w < words; w++) {
        if (!rows[w])
            continue;
        if (row != NO_ROW || (rows[w] & (rows[w] - 1)))
            return NO_ROW;
        row = w * 64 + word_lowest(rows[w]);
    }
    return row;
}

/* Goes back to just before the choice at a depth, and returns it. Moves `cursor` back too. */
ALWAYS_INLINE struct choice_point take_back(struct run *run, const struct engine_steps *steps,
                                            size_t depth, uint32_t *cursor)
{
    const struct stencil_hooks *hooks = &run->shuffle->hooks;
    const struct choice_point choice = run->search->choices.at[depth];
    run->search->choices.count = depth;
    while (hooks->release && *cursor > choice.cursor)
        hooks->release(hooks->data, run->patch.order[--*cursor]);
    *cursor = choice.cursor;
    steps->undo(run, choice.mark);
    return choice;
}

/* Takes back choices until dropping one's row is no dead end. Moves `cursor` back with them. */
ALWAYS_INLINE enum outcome backtrack(struct run *run, const struct engine_steps *steps,
                                     uint32_t *cursor)
{
    struct stencil_search *search = run->search;
    while (!run->out_of_memory) {
        if (run->is_stopped)
            return OUTCOME_UNDECIDED;
        if (search->choices.count == 0)
            return OUTCOME_NONE;
        if (++search->failures > run->max_failures)
            return OUTCOME_UNDECIDED;
        const struct choice_point last = take_back(run, steps, search->choices.count - 1, cursor);
        if (steps->drop(run, last.cell, last.row))
            return OUTCOME_FOUND;
    }
    return OUTCOME_NO_MEMORY;
}

/* The furthest that a search has come at a dead end, and what it has spent there. */
struct deadlock {
    uint32_t cursor, failures_before, retreats;
};

/*
 * Where dead ends keep coming at one place, takes back a run of choices to draw them anew. It
 * retreats further each time and in the end no more, so the search stays complete. False if it does
 * nothing.
 */
ALWAYS_INLINE bool retreat(struct run *run, const struct engine_steps *steps,
                           struct deadlock *deadlock, uint32_t reached, uint32_t *cursor)
{
    const uint32_t failures = run->search->failures;
    const size_t depth = run->search->choices.count;
    if (reached > deadlock->cursor)
        *deadlock = (struct deadlock){reached, failures, 0};
    if (depth == 0 || deadlock->retreats > FURTHEST_DOUBLING ||
        failures - deadlock->failures_before < (uint32_t)FAILURES_BEFORE_RETREAT
                                                   << deadlock->retreats / 2)
        return false;
    take_back(run, steps, depth - MIN(depth, (size_t)FIRST_RETREAT << deadlock->retreats), cursor);
    deadlock->failures_before = failures;
    deadlock->retreats++;
    return true;
}

/*
 * Covers the cells in order. After a dead end, the cell at which it came goes first until it takes
 * a row, so that choices that have nothing to do with it are undone without being tried anew.
 */
ALWAYS_INLINE enum outcome cover_in_order(struct run *run, const struct engine_steps *steps,
                                          uint32_t words)
{
    struct stencil_search *search = run->search;
    const struct stencil_hooks *hooks = &run->shuffle->hooks;
    uint32_t troubled = ABSENT;
    struct deadlock deadlock = {0};
    for (uint32_t cursor = 0; cursor < run->patch.order_count;) {
        const uint32_t cell = troubled ? troubled : run->patch.order[cursor];
        const uint64_t *live = steps->live(run, cell);
        uint32_t row = only_row(live, words);
        const bool is_choice = row == NO_ROW;
        if (is_choice)
            row = run->is_plain ? steps->draw(run, live) : shuffle_next(run, cell, live, !troubled);
        else if (hooks->take && !troubled && !hooks->take(hooks->data, cell, row, true))
            row = NO_ROW;
        const bool is_refused = row == NO_ROW;
        const uint32_t reached = cursor;
        cursor += !troubled && !is_refused;
        troubled = ABSENT;
        if (is_choice && !is_refused)
            search->choices.at[search->choices.count++] =
                (struct choice_point){cell, row, reached, search->trail.count};
        if ((is_choice || is_refused) && !budget_spend(run->budget, 1))
            return OUTCOME_UNDECIDED;
        if (!is_refused && (!is_choice || steps->choose(run, cell, row))) {
            run->patch.rows[cell] = row;
            continue;
        }
        const size_t depth = search->choices.count;
        const enum outcome outcome = backtrack(run, steps, &cursor);
        if (outcome != OUTCOME_FOUND)
            return outcome;
        if (!retreat(run, steps, &deadlock, reached, &cursor) && !is_refused &&
            search->choices.count + 1 < depth)
            troubled = cell;
    }
    return OUTCOME_FOUND;
}

ALWAYS_INLINE enum outcome drive(struct run *run, const struct engine_steps *steps, uint32_t words)
{
    if (!steps->load(run))
        return run->out_of_memory ? OUTCOME_NO_MEMORY
               : run->is_stopped  ? OUTCOME_UNDECIDED
                                  : OUTCOME_NONE;
    if (run->shuffle)
        return cover_in_order(run, steps, words);
    for (uint32_t cell = 0; cell < run->patch.cell_count; cell++)
        memmove(run->patch.live + (size_t)cell * words, steps->live(run, cell),
                words * sizeof *run->patch.live);
    return OUTCOME_FOUND;
}

#endif
