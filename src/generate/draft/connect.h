/* Tracks a [connect]. Its one key has as its amount the number of joins that are still missing. */
#ifndef INLAY_GENERATE_DRAFT_CONNECT_H
#define INLAY_GENERATE_DRAFT_CONNECT_H

#include "generate/draft/walk.h"

/* A walkable cell has a label, and the labels of one component form a tree. */
struct connect_tracker {
    struct walk_tracker walker;
    uint32_t *labels;
    uint32_t *parents, *sizes;
    uint32_t label_count, label_limit;
    uint32_t components;
    const bool *mainland; /* the cells in which things of `join` are best put, or NULL */

    struct roster strays; /* cells that may be cut off from `home`; outside undoing */
    uint32_t home;        /* a cell of what is likely the largest component */
    uint32_t *votes;      /* scratch for each label, left zeroed */
    uint32_t *seeds, *seed_parents, *seed_fronts;
};

bool connect_track(struct draft *draft, const struct constraint *rule);

static inline struct connect_tracker *as_connect(struct tracker *tracker)
{
    return tracker->kind == TRACK_CONNECT ? (struct connect_tracker *)tracker : NULL;
}

/* The component of a walkable cell. */
uint32_t connect_root(const struct connect_tracker *connect, uint32_t cell);

/* Without `join`: a cell of a component to be joined to another. NO_CELL if none is at hand. */
uint32_t connect_draw_stray(struct draft *draft, struct connect_tracker *connect);

/* Whether the labels might not last another change. */
static inline bool connect_needs_labels(const struct connect_tracker *connect)
{
    return connect->label_count > connect->label_limit;
}

/* Renumbers the labels if they run short or the strays are used up. No mark may be open. */
void connect_refresh(struct draft *draft, struct connect_tracker *connect);

#endif
