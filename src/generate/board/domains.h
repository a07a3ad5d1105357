/* The rows that propagation has left to each cell ahead of the fill. */
#ifndef INLAY_GENERATE_DOMAINS_H
#define INLAY_GENERATE_DOMAINS_H

#include "generate/board/board.h"

/* Cells with the same rows share one set, so a cell costs four bytes. Starts zeroed. */
struct domains {
    uint32_t *numbers; /* for each cell, its set counted from 1, or 0; NULL while none has one */
    LIST(uint64_t) sets;
    uint32_t *table; /* a hash table of set numbers, at most half full */
    size_t table_size;
};

/* NULL where the cell has none. Valid until the next domains_set(). */
static inline const uint64_t *domains_get(const struct layer *layer, uint32_t cell)
{
    const struct domains *domains = layer->domains;
    if (!domains->numbers || !domains->numbers[cell])
        return NULL;
    return domains->sets.at + (size_t)(domains->numbers[cell] - 1) * layer->words;
}

/* `rows` must not be empty, and must be within the cell's masks. */
void domains_set(struct board *board, const struct layer *layer, uint32_t cell,
                 const uint64_t *rows);

void domains_free(struct domains *domains);

#endif
