/*
 * The state of the `bits` engine, shared by its files. Each column is a set of rows, and so is each
 * colour of a column: the set of the rows that clash with it. Choosing a row takes the sets of its
 * entries away from the live rows, and nothing is ever undone, since each node has its own frame.
 */
#ifndef INLAY_COVER_BITS_H
#define INLAY_COVER_BITS_H

#include "cover/state.h"
#include "cover/tuning.h"

/* The sets over some of the rows, which are numbered from 0 in their order. */
struct pack {
    uint32_t words;
    uint64_t *sets; /* `words` for each: the primary columns, the other ones, the colours */
    uint32_t *rows;
};

/* Some sets for each row. A short list repeats its first, to be as long as the others. */
struct set_lists {
    uint32_t *starts;
    LIST(uint16_t) sets;
};

/* Each pack has at most half the words of the one before. */
enum { MAX_PACKS = 24 };

struct bits {
    struct state state;
    struct arena arena;
    const struct matrix *matrix;
    const struct kernels *kernels;

    uint32_t primary_count, set_count;
    uint32_t *columns; /* for each primary set, its column; for each colour, its column's set */
    uint32_t *sets;    /* for each column, its set */
    struct set_lists takes; /* the sets that choosing a row takes away */
    struct set_lists joins; /* those that packing puts it in: at first, the colours it suits */
    uint64_t *primaries; /* for each row, those among its sets that are below 128, in two words */
    struct pack packs[MAX_PACKS]; /* the first has all rows */

    /* A frame is the set of the primary columns still to be covered, and then the live rows. */
    uint32_t active_words;
    uint64_t *frames, *frame;
    struct search_tally *tally;

    /* What packing costs, and a running sum of the sizes of subtrees by their live rows. */
    uint64_t joins_of_a_row, steps_of_a_word;
    uint64_t forecasts[FORECASTS];
};

/* The hot loops, built once for each kind of processor. */
struct kernels {
    /* The set of the first active column with the fewest live rows in the first pack. */
    struct branching (*fewest)(const struct bits *bits, const uint64_t *frame);
    /* Searches below a frame of the first pack, from that set. False when the search must end. */
    bool (*search)(struct bits *bits, uint64_t *frame, uint32_t set, uint32_t chosen);
};

/* bits_kernels.c */
const struct kernels *bits_kernels(bool portable);
/* Makes the frame after `frame`, in the first pack, by choosing a row. */
void bits_choose(const struct bits *bits, uint64_t *frame, uint32_t row);

/* bits_pack.c: numbers the sets and makes the first pack and frame. False when memory runs out. */
bool bits_build(struct bits *bits);
/* Fills the sets of a pack from its `words` and its first `count` rows, and makes those `live`. */
void bits_pack(const struct bits *bits, struct pack *pack, uint32_t count, uint64_t *live);

#endif
