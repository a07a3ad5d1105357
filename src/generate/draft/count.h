/* Tracks a [count], or one part of it under `each`. A key is a group. */
#ifndef INLAY_GENERATE_DRAFT_COUNT_H
#define INLAY_GENERATE_DRAFT_COUNT_H

#include "generate/draft/draft.h"

struct group {
    struct range bounds;
    int64_t aim;
    uint32_t number; /* of things, or of matching cells for a share */
    uint32_t size;   /* its cells in the area */
    uint32_t first;  /* where they start in `cells` */
    uint32_t seen;   /* the latest piece to touch it */
};

struct count_tracker {
    struct tracker tracker;
    struct selector of;
    uint32_t layers; /* of its parts */
    bool is_dense, is_bound;
    bool has_aim; /* else `aim` is just the least that will do */
    struct group *groups;
    uint32_t group_count;
    const uint32_t *cells;  /* NULL where the one group is the whole map */
    struct roster things;   /* only where it is not dense */
    uint32_t things_before; /* at the start of the move at hand */
    uint32_t pieces_seen;
};

bool count_track(struct draft *draft, const struct constraint *rule);

static inline struct count_tracker *as_count(struct tracker *tracker)
{
    return tracker->kind == TRACK_COUNT ? (struct count_tracker *)tracker : NULL;
}

static inline uint32_t group_cell(const struct count_tracker *count, const struct group *group,
                                  uint32_t i)
{
    return count->cells ? count->cells[group->first + i] : i;
}

#endif
