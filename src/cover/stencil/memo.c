/* An open-addressed table of sets of rows, at most half full. */
#include "cover/stencil/memo.h"

#include <stdlib.h>
#include <string.h>

#include "base/numbers.h"
#include "cover/stencil/tuning.h"

static void forget(struct memo *memo)
{
    memset(memo->slots.at, 0, memo->slots.count * sizeof *memo->slots.at);
    memset(memo->records.at, 0, memo->words * sizeof *memo->records.at);
    memo->records.count = memo->record_words;
}

bool memo_open(struct memo *memo, const void *subject, uint32_t words, uint32_t value_words)
{
    if (memo->subject == subject)
        return true;
    memo->subject = NULL;
    memo->words = words;
    memo->slots.count = (size_t)1 << memo_slot_bits(words);
    memo->record_words = words + value_words;
    memo->most_words = (size_t)memo->record_words *
                       MAX(MIN(MOST_MEMO_WORDS / memo->record_words, memo->slots.count / 2), 2);
    if (!LIST_RESERVE(memo->slots, memo->slots.count) ||
        !LIST_RESERVE(memo->records, memo->most_words))
        return false;
    memo->subject = subject;
    forget(memo);
    return true;
}

uint64_t *memo_enter(struct memo *memo, const uint64_t *rows, bool *is_new)
{
    const uint32_t first = memo_first_slot(rows, memo->words);
    uint32_t slot = first;
    while (memo->slots.at[slot] &&
           !memo_matches(memo->records.at + memo->slots.at[slot], rows, memo->words))
        slot = (slot + 1) & (uint32_t)(memo->slots.count - 1);
    *is_new = !memo->slots.at[slot];
    if (*is_new) {
        if (memo->records.count == memo->most_words) {
            forget(memo);
            slot = first;
        }
        memo->slots.at[slot] = (uint32_t)memo->records.count;
        memo->records.count += memo->record_words;
        memcpy(memo->records.at + memo->slots.at[slot], rows, memo->words * sizeof *rows);
    }
    return memo->records.at + memo->slots.at[slot] + memo->words;
}

void memo_free(struct memo *memo)
{
    free(memo->slots.at);
    free(memo->records.at);
}
