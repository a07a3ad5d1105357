/* The `bits` engine: live rows as bit sets. It serves neither bounds nor watchers. */
#include "cover/bits.h"

#include <stdlib.h>

static struct bits *bits_of(struct state *state)
{
    return (struct bits *)state;
}

static size_t frame_words(const struct bits *bits)
{
    return (size_t)bits->active_words + bits->packs[0].words;
}

static void close_bits(struct state *state)
{
    struct bits *bits = bits_of(state);
    arena_free(&bits->arena);
    free(bits->takes.sets.at);
    free(bits->joins.sets.at);
    free(state);
}

static struct branching fewest(struct state *state, const struct search_options *options)
{
    struct bits *bits = bits_of(state);
    struct branching best = bits->kernels->fewest(bits, bits->frame);
    (void)options;
    state->inquiry.work += bits->primary_count * frame_words(bits);
    if (best.column != NO_COLUMN)
        best.column = bits->columns[best.column];
    return best;
}

static uint32_t list_rows(const struct state *state, uint32_t column, uint32_t *rows)
{
    const struct bits *bits = (const struct bits *)state;
    const struct pack *pack = bits->packs;
    const uint64_t *set = pack->sets + (size_t)bits->sets[column] * pack->words;
    uint32_t count = 0;
    for (uint32_t w = 0; w < pack->words; w++)
        for (uint64_t word = set[w] & bits->frame[bits->active_words + w]; word; word &= word - 1)
            rows[count++] = w * 64 + word_lowest(word);
    return count;
}

static bool choose(struct state *state, uint32_t column, uint32_t row)
{
    struct bits *bits = bits_of(state);
    (void)column;
    bits_choose(bits, bits->frame, row);
    bits->frame += frame_words(bits);
    return true;
}

static void undo(struct state *state)
{
    bits_of(state)->frame -= frame_words(bits_of(state));
}

static enum subtree search_below(struct state *state, struct search_tally *tally, uint32_t chosen)
{
    struct bits *bits = bits_of(state);
    if (bitset_count(bits->frame, bits->active_words) > MOST_COLUMNS_FOR_KERNELS)
        return SUBTREE_DECLINED;
    const struct branching best = bits->kernels->fewest(bits, bits->frame);
    if (best.column == NO_COLUMN)
        return SUBTREE_DECLINED;
    bits->tally = tally;
    return bits->kernels->search(bits, bits->frame, best.column, chosen) ? SUBTREE_SEARCHED
                                                                         : SUBTREE_STOPPED;
}

static const struct engine_kind BITS = {.engine = ENGINE_BITS,
                                        .close = close_bits,
                                        .fewest = fewest,
                                        .list_rows = list_rows,
                                        .choose = choose,
                                        .undo = undo,
                                        .search_below = search_below};

struct state *bits_open(const struct matrix *matrix, bool portable)
{
    struct bits *bits = memory_new(1, sizeof *bits);
    if (!bits)
        return NULL;
    *bits = (struct bits){.state.kind = &BITS, .matrix = matrix, .kernels = bits_kernels(portable)};
    if (bits_build(bits))
        return &bits->state;
    close_bits(&bits->state);
    return NULL;
}
