/* The two steps of loading a [sample]: reading its pictures, and learning their windows. */
#ifndef INLAY_RULES_SAMPLE_SAMPLE_H
#define INLAY_RULES_SAMPLE_SAMPLE_H

#include "load/rules.h"

struct sample_picture {
    struct point size;
    uint32_t *stacks; /* of each cell, or NO_TUPLE where it is not learnt */
};

struct samples {
    struct loader *loader;
    const struct section *section;
    LIST(struct sample_picture) pictures;
    uint32_t layers;      /* a bit for each that they speak of */
    struct tuples stacks; /* of them all, as they are drawn */
    uint32_t poses;       /* a bit for each in which they count */
    struct wrap wrap;
};

/* pictures.c: from `shape` or `file`. */
void read_sample_pictures(struct samples *samples);

/* learning.c: needs the table's size. */
void learn_windows(struct samples *samples, struct window_table *table);

static inline uint32_t enter_tuple(struct loader *loader, struct arena *arena,
                                   struct tuples *tuples, const uint32_t *tuple)
{
    const uint32_t number = tuples_enter(arena, tuples, tuple);
    if (number == NO_TUPLE)
        loader_need(loader, NULL);
    return number;
}

#endif
