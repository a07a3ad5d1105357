/* A binary heap of numbers, the least first. */
#ifndef INLAY_GENERATE_HEAP_H
#define INLAY_GENERATE_HEAP_H

#include "generate/board/board.h"

/* Starts zeroed, and ends with free(heap.at). */
typedef LIST(uint64_t) number_heap;

static inline void heap_push(struct board *board, number_heap *heap, uint64_t entry)
{
    size_t place = heap->count;
    if (!BOARD_PUSH(board, *heap, entry))
        return;
    for (; place && heap->at[(place - 1) / 2] > entry; place = (place - 1) / 2)
        heap->at[place] = heap->at[(place - 1) / 2];
    heap->at[place] = entry;
}

static inline uint64_t heap_pop(number_heap *heap)
{
    uint64_t *at = heap->at;
    const uint64_t first = *at, last = at[--heap->count];
    size_t place = 0;
    for (size_t child = 1; child < heap->count; place = child, child = 2 * child + 1) {
        child += child + 1 < heap->count && at[child + 1] < at[child];
        if (at[child] >= last)
            break;
        at[place] = at[child];
    }
    at[place] = last;
    return first;
}

#endif
