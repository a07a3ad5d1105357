/*
 * A hash map from keys to amounts above 0, whose entries are also a list to draw from. It has the
 * keys at which a constraint is violated. The trackers of areas also keep sparse counters in one.
 */
#ifndef INLAY_GENERATE_VIOLATIONS_H
#define INLAY_GENERATE_VIOLATIONS_H

#include <stdint.h>

#include "base/memory.h"

struct violation {
    uint64_t key;
    uint32_t amount;
};

/* Starts zeroed. */
struct violations {
    LIST(struct violation) list;
    uint32_t *table; /* open addressing, at most half full: places in `list`, from 1 */
    size_t table_size;
};

uint32_t violations_get(const struct violations *set, uint64_t key);

/* An amount of 0 takes the key out. False when memory runs out. */
bool violations_set(struct violations *set, uint64_t key, uint32_t amount);

/* As a table of counters. Returns the new amount, and sets `*has_failed` when memory runs out. */
uint32_t violations_add(struct violations *set, uint64_t key, int32_t step, bool *has_failed);

/* Both leave it empty. The first keeps its memory. */
void violations_clear(struct violations *set);
void violations_free(struct violations *set);

#endif
