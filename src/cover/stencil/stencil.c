/* Starts the search of a patch, and draws rows by tiers and hooks. */
#include <stdlib.h>

#include "cover/stencil/driver.h"

bool stencil_prepare(struct stencil *stencil, enum engine engine, struct arena *arena)
{
    stencil->engine = NULL;
    return engine == ENGINE_LINKS ? links_prepare(stencil, arena)
                                  : bits_prepare(stencil, engine == ENGINE_PORTABLE_BITS, arena);
}

/* Takes the next of `left` in the shuffle out of it. NO_ROW when it is empty. */
static uint32_t take_out_next(struct run *run, uint32_t cell, uint64_t *left)
{
    const struct shuffle *shuffle = run->shuffle;
    const uint32_t words = run->search->stencil->words;
    uint64_t *candidates = left + words, *weights = candidates + words;
    uint32_t row = NO_ROW;
    for (size_t tier = 0; row == NO_ROW && tier < shuffle->tier_count; tier++) {
        if (!bitset_meets(left, shuffle->tiers + tier * words, words))
            continue;
        for (size_t w = 0; w < words; w++)
            candidates[w] = left[w] & shuffle->tiers[tier * words + w];
        row = only_row(candidates, words);
        if (row != NO_ROW)
            break;
        if (shuffle->hooks.weigh)
            shuffle->hooks.weigh(shuffle->hooks.data, cell, candidates, weights);
        row = draw_row(candidates, words, shuffle->hooks.weigh ? weights : shuffle->weights,
                       &run->random);
    }
    if (row != NO_ROW)
        bitset_remove(left, row);
    return row;
}

/* Where the caller says no to every row, it is offered the first once more. */
uint32_t shuffle_next(struct run *run, uint32_t cell, const uint64_t *live, bool in_turn)
{
    const struct stencil_hooks *hooks = &run->shuffle->hooks;
    uint64_t *left = run->search->scratch.at;
    memcpy(left, live, run->search->stencil->words * sizeof *left);
    const uint32_t first = take_out_next(run, cell, left);
    if (!hooks->take || !in_turn)
        return first;
    for (uint32_t row = first; row != NO_ROW; row = take_out_next(run, cell, left))
        if (hooks->take(hooks->data, cell, row, false))
            return row;
    return hooks->take(hooks->data, cell, first, true) ? first : NO_ROW;
}

enum outcome stencil_solve(struct stencil_search *search, const struct patch *patch,
                           const struct shuffle *shuffle, struct random *random,
                           uint32_t max_failures, struct budget *budget)
{
    const struct stencil *stencil = search->stencil;
    search->choices.count = 0;
    search->failures = 0;
    if (!LIST_RESERVE(search->choices, (size_t)patch->order_count + 1) ||
        !LIST_RESERVE(search->scratch, (size_t)2 * stencil->words + stencil->row_count))
        return OUTCOME_NO_MEMORY;
    const bool is_plain = shuffle->tier_count == 1 && !shuffle->hooks.weigh && !shuffle->hooks.take;
    struct run run = {search, *patch, shuffle, *random, max_failures, budget, .is_plain = is_plain};
    const enum outcome outcome = stencil->engine(&run);
    *random = run.random;
    return outcome;
}

enum outcome stencil_propagate(struct stencil_search *search, const struct patch *patch)
{
    struct run run = {.search = search, .patch = *patch};
    return search->stencil->engine(&run);
}

void stencil_search_free(struct stencil_search *search)
{
    free(search->choices.at);
    free(search->scratch.at);
    free(search->trail.at);
    free(search->lost.at);
    free(search->lists.at);
    free(search->queue.at);
    free(search->nodes.at);
    memo_free(&search->fitting);
    memo_free(&search->guides);
    *search = (struct stencil_search){.stencil = search->stencil};
}
