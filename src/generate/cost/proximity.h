/* Tracks a vicinity sum. A key is a thing of `of`. */
#ifndef INLAY_GENERATE_PROXIMITY_H
#define INLAY_GENERATE_PROXIMITY_H

#include "generate/cost/things.h"
#include "scenario/vicinity.h"

/* The offsets along x that are close on one line. Empty where low > high. */
struct line_span {
    int32_t low, high;
};

struct proximity {
    const struct index *of, *to;
    struct vicinity shape;
    int32_t reach;                 /* along either axis */
    const struct line_span *spans; /* for each offset along y, from -reach to reach */
    bool has_centre;               /* whether things in one cell are close */
};

/* Read in any way round the seams. */
bool offset_is_close(const struct map *map, struct vicinity shape, int32_t dx, int32_t dy);

/*
 * Visits the other things of `to` that are close to a thing or, going `backward`, those of `of`
 * that it is close to. False if the visitor ended that.
 */
bool proximity_scan(const struct board *board, const struct proximity *proximity, struct item item,
                    bool backward, item_visitor *visit, void *data);

/* How many the former are. It counts no further than `most`. */
int64_t proximity_count(const struct board *board, const struct proximity *proximity,
                        struct item item, int64_t most);

#endif
