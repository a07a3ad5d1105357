/* Sets of tuples of one length, each numbered in the order of adding. */
#ifndef INLAY_BASE_TUPLES_H
#define INLAY_BASE_TUPLES_H

#include <stdint.h>

#include "base/memory.h"

#define NO_TUPLE UINT32_MAX

/* Starts zeroed but for `length`, and lives in one arena. */
struct tuples {
    uint32_t length, count;
    uint32_t *members; /* with room for half as many tuples as there are slots */
    uint32_t *slots;   /* open addressing: numbers from 1 */
    uint32_t slot_bits;
};

static inline const uint32_t *tuple_at(const struct tuples *tuples, uint32_t number)
{
    return tuples->members + (size_t)number * tuples->length;
}

/* The slot that has a tuple, or is free for it. The set must not be empty. */
static inline uint32_t *tuples_slot(const struct tuples *tuples, const uint32_t *tuple)
{
    uint64_t hash = 0;
    for (uint32_t i = 0; i < tuples->length; i++)
        hash = (hash + tuple[i]) * 0x5851F42D4C957F2DU;
    hash = (hash ^ hash >> 32) * 0x9E3779B97F4A7C15U;
    for (uint64_t at = hash >> (64 - tuples->slot_bits);; at++) {
        uint32_t *slot = &tuples->slots[at & ((UINT64_C(1) << tuples->slot_bits) - 1)];
        uint32_t difference = 0;
        for (uint32_t i = 0; *slot && i < tuples->length; i++)
            difference |= tuple_at(tuples, *slot - 1)[i] ^ tuple[i];
        if (!difference)
            return slot;
    }
}

/* NO_TUPLE if it is not there. */
static inline uint32_t tuples_find(const struct tuples *tuples, const uint32_t *tuple)
{
    return tuples->count ? *tuples_slot(tuples, tuple) - 1 : NO_TUPLE;
}

/* The number of a tuple, which is added if it is new. NO_TUPLE when memory runs out. */
uint32_t tuples_enter(struct arena *arena, struct tuples *tuples, const uint32_t *tuple);

#endif
