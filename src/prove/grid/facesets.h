/*
 * Sets of faces, each stored once and known by a number. A map has few different sets, however
 * large it is, so a cell takes four bytes and most operations are one look-up.
 */
#ifndef INLAY_PROVE_GRID_FACESETS_H
#define INLAY_PROVE_GRID_FACESETS_H

#include "base/tuning.h"
#include "scenario/scenario.h"

typedef uint32_t faceset;

enum { NO_FACES = 0 };

/* Where one face bears on another: across each of the sides, or at its image by a motion. */
enum { TOWARD_IMAGE = MAX_SIDES, DIRECTIONS = TOWARD_IMAGE + MAX_MOTIONS };

struct faceset_facts {
    uint32_t size;
    faceset partners[DIRECTIONS]; /* plus 1; 0 until it is asked for */
};

enum faceset_operation { FACESET_AND, FACESET_OR, FACESET_MINUS };

struct faceset_memo {
    faceset a, b, result;
};

/* Once `no_memory` or `is_full` is set, results are wrong and nothing may be concluded. */
struct facesets {
    const struct scenario *scenario;
    size_t words;
    LIST(uint64_t) bits;
    LIST(struct faceset_facts) facts;
    LIST(faceset) table; /* open addressing; NO_FACES marks a free place */
    struct faceset_memo *memo;
    uint64_t *draft, *shown, *fitting;
    uint64_t work; /* steps that nobody has charged to a budget yet */
    bool no_memory, is_full;
};

/* False when memory runs out. Call facesets_free() either way. */
bool facesets_init(struct facesets *sets, const struct scenario *scenario);
void facesets_free(struct facesets *sets);

/* Makes the set of the faces that were drafted since the last call. */
faceset faceset_finish(struct facesets *sets);
faceset faceset_of(struct facesets *sets, uint32_t face);

/* The faces that may lie in that direction of some face of the set. */
faceset faceset_partners(struct facesets *sets, faceset set, uint32_t direction);

faceset faceset_compute(struct facesets *sets, enum faceset_operation operation, faceset a,
                        faceset b);

static inline void faceset_draft(struct facesets *sets, uint32_t face)
{
    bitset_add(sets->draft, face);
}

static inline faceset faceset_apply(struct facesets *sets, enum faceset_operation operation,
                                    faceset a, faceset b)
{
    const uint32_t hash = (a * 0x9E3779B1U + b * 0x85EBCA6BU) >> (32 - FACESET_MEMO_BITS);
    struct faceset_memo *memo = &sets->memo[((uint32_t)operation << FACESET_MEMO_BITS) + hash];
    if (memo->a != a || memo->b != b)
        *memo = (struct faceset_memo){a, b, faceset_compute(sets, operation, a, b)};
    return memo->result;
}

static inline faceset faceset_and(struct facesets *sets, faceset a, faceset b)
{
    return faceset_apply(sets, FACESET_AND, a, b);
}

static inline faceset faceset_or(struct facesets *sets, faceset a, faceset b)
{
    return faceset_apply(sets, FACESET_OR, a, b);
}

static inline faceset faceset_minus(struct facesets *sets, faceset a, faceset b)
{
    return faceset_apply(sets, FACESET_MINUS, a, b);
}

static inline bool faceset_meets(struct facesets *sets, faceset a, faceset b)
{
    return b != NO_FACES && faceset_and(sets, a, b) != NO_FACES;
}

static inline bool faceset_within(struct facesets *sets, faceset a, faceset b)
{
    return faceset_and(sets, a, b) == a;
}

static inline uint32_t faceset_size(const struct facesets *sets, faceset set)
{
    return sets->facts.at[set].size;
}

static inline bool faceset_has(const struct facesets *sets, faceset set, uint32_t face)
{
    return bitset_has(sets->bits.at + set * sets->words, face);
}

static inline uint32_t faceset_next(const struct facesets *sets, faceset set, uint32_t from)
{
    return bitset_next(sets->bits.at + set * sets->words, sets->words, from);
}

#define EACH_FACE(face, sets, set)                                                                 \
    for (uint32_t face = faceset_next(sets, set, 0); (face) != BITSET_END;                         \
         (face) = faceset_next(sets, set, (face) + 1))

#endif
