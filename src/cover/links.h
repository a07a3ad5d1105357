/* The state of dancing links, shared by the files of that engine and by its tests. */
#ifndef INLAY_COVER_LINKS_H
#define INLAY_COVER_LINKS_H

#include "cover/state.h"

/*
 * One array holds the heads of the lists and then the entries, row after row. Node c heads the
 * list of column c. An edge has instead a list for each colour, whose size is that colour's
 * support.
 */
struct link_node {
    uint32_t up, down;
    union {
        struct {
            uint32_t size;
            uint32_t is_open; /* 0 once no live row can clash with a chosen one here; else 1 */
        };
        struct {
            uint32_t list, row;
        };
    };
};

/* What a bounded column or an edge needs besides its lists. */
union tracking {
    struct {
        int64_t sum;   /* of the chosen rows */
        int64_t reach; /* what the rows not yet noticed as dropped could add */
        int64_t largest;
    };
    struct {
        uint32_t first_list;
        uint64_t *supported; /* the colours with a row that is not yet noticed as dropped */
    };
};

/*
 * Rows that follow each other in a bounded column and have the same first primary column. At most
 * one of them is chosen, so together they add only their largest amount to the column's reach.
 */
struct rivals {
    uint32_t count; /* not yet noticed as dropped */
    uint32_t largest;
    uint32_t home;
};

/* The lengths of the trails. */
struct mark {
    uint32_t dropped, noticed, closed, retired, chosen;
};

struct links {
    struct state state;
    struct arena arena;
    const struct matrix *matrix;
    struct link_node *nodes;
    uint32_t first_entry; /* the node of entry 0 */
    uint64_t *active;     /* the columns that are still to be settled */

    /* Trails. A chosen row is dropped too. Propagation has seen the first `now.noticed` drops. */
    uint32_t *dropped, *closed, *retired, *chosen;
    struct mark now;
    struct mark *marks;
    uint32_t mark_count;

    bool propagates;
    bool has_bounds;
    union tracking *tracking; /* for each column */
    struct rivals *rivals;
    uint32_t *rivals_of; /* for each entry of a bounded column */
    uint32_t rivals_count;
    bool *is_chosen;
    const struct watcher *watcher;
    void *watching;
};

/* Takes a live row out of all of its lists. Its own links stay, so a walk down a list goes on. */
static inline void links_drop(struct links *links, uint32_t row)
{
    struct link_node *const nodes = links->nodes;
    const uint32_t *starts = links->matrix->row_starts + row;
    const struct link_node *node = nodes + links->first_entry + starts[0];
    const struct link_node *const end = nodes + links->first_entry + starts[1];
    uint32_t updates = 0;
    do {
        const uint32_t up = node->up, down = node->down;
        struct link_node *head = &nodes[node->list];
        nodes[up].down = down;
        nodes[down].up = up;
        head->size--;
        updates += head->is_open;
    } while (++node < end);
    links->state.updates += updates;
    links->dropped[links->now.dropped++] = row;
}

static inline void links_drop_list(struct links *links, uint32_t list)
{
    for (uint32_t n = links->nodes[list].down; n != list; n = links->nodes[n].down)
        links_drop(links, links->nodes[n].row);
}

static inline uint32_t links_value(const struct links *links, uint32_t node)
{
    return links->matrix->entries[node - links->first_entry].value;
}

static inline void links_close_column(struct links *links, uint32_t column)
{
    links->nodes[column].is_open = 0;
    links->closed[links->now.closed++] = column;
}

static inline void links_retire(struct links *links, uint32_t column)
{
    if (bitset_has(links->active, column)) {
        bitset_remove(links->active, column);
        links->retired[links->now.retired++] = column;
    }
}

/* Knuth's "cover": the column is done with, and so is each row that has it. */
static inline void links_cover(struct links *links, uint32_t column)
{
    links->state.updates++;
    links_close_column(links, column);
    links_retire(links, column);
    links_drop_list(links, column);
}

/* links_build.c: fills all that links_open() does not. False when memory runs out. */
bool links_build(struct links *links);

/* links_propagate.c: bounds, edges and the watcher. Each bool is false at a dead end. */
bool links_propagate_root(struct links *links);
bool links_propagate(struct links *links);
void links_commit_bound(struct links *links, struct row_entry entry);
void links_commit_edge(struct links *links, struct row_entry entry);
/* Takes back what was noticed and chosen since the mark. */
void links_forget(struct links *links, const struct mark *mark);

#endif
