/* The queue of Dijkstra's search: a binary heap of arrivals, the shortest first. */
#ifndef INLAY_SCENARIO_ARRIVALS_H
#define INLAY_SCENARIO_ARRIVALS_H

#include <stdint.h>

#include "base/memory.h"

struct arrival {
    int64_t length;
    uint32_t cell, mark; /* the mark is the search's own */
};

typedef LIST(struct arrival) arrival_heap;

/* False when memory runs out. */
static inline bool arrivals_push(arrival_heap *heap, struct arrival arrival)
{
    if (!LIST_PUSH(*heap, arrival))
        return false;
    size_t at = heap->count - 1;
    for (; at > 0 && heap->at[(at - 1) / 2].length > arrival.length; at = (at - 1) / 2)
        heap->at[at] = heap->at[(at - 1) / 2];
    heap->at[at] = arrival;
    return true;
}

static inline struct arrival arrivals_pop(arrival_heap *heap)
{
    struct arrival *all = heap->at;
    const size_t count = --heap->count;
    const struct arrival top = all[0], last = all[count];
    size_t at = 0;
    for (size_t child = 1; child < count; at = child, child = 2 * at + 1) {
        child += child + 1 < count && all[child + 1].length < all[child].length;
        if (all[child].length >= last.length)
            break;
        all[at] = all[child];
    }
    all[at] = last;
    return top;
}

#endif
