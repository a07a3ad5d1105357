/* What the trackers of areas, and of sums that speak of them, tell their moves. */
#ifndef INLAY_GENERATE_AREAS_TRACKERS_H
#define INLAY_GENERATE_AREAS_TRACKERS_H

#include "generate/areas/labels.h"
#include "scenario/vicinity.h"

/* A key has a kind in its upper half, and a number in its lower. */
static inline uint64_t key_of(uint32_t kind, uint32_t number)
{
    return (uint64_t)kind << 32 | number;
}

/* Tiles, pieces and areas. */
struct thing_set {
    const struct selector *selector;
    const struct index *index;
    struct labelling **classes;
    uint32_t class_count;
};

/* Gives the tracker an interest in them, and a stage at which they are all there. */
bool thing_set_start(struct draft *draft, struct tracker *tracker, struct thing_set *things,
                     const struct selector *selector, struct area_classes classes);

/* shapes.c. The number of a key is 0, a label or a cell. */

enum { WRONG_NUMBER, WRONG_SHAPE, THIN_CELL };

/* census.c. The kind of a key is a subject. Its number is a group, a label or an item's key. */

struct census {
    struct thing_set things;
    struct labelling *per; /* or NULL */
    uint32_t *subjects;    /* of each part. With `each`, those of the classes come first */
    uint32_t *parts;       /* of each subject, or BLANK */
    uint32_t subject_count;
    LIST(struct box) boxes;    /* in 3D, round each row, column, storey or block */
    struct violations numbers; /* by key */
    struct violations sizes;   /* by group */
    struct violations shared;  /* the cells that a piece or an area has in a group */
};

struct range census_bounds(const struct tracker *tracker, uint32_t group);
struct box census_box(const struct board *board, const struct tracker *tracker, uint32_t group);

enum { MOST_GROUPS_IN_CELL = MOST_ITEMS_IN_CELL };

bool census_group_has(const struct board *board, const struct tracker *tracker, uint32_t group,
                      uint32_t cell);

/*
 * sight.c. A key, like any thing here, is an item's key, or a labelling's number and a label. Where
 * nothing may be close, each cell of an area is a key of its own, and stands in for the label.
 */

struct sight_tracker {
    struct thing_set of, to;
    struct vicinity shape;
    int32_t reach;
    bool is_by_cell;
    struct violations due;   /* the keys to measure */
    struct violations found; /* things, each with a close cell + 1 */
};

/* The labelling of a thing, or NULL for an item. */
struct labelling *thing_areas(const struct draft *draft, uint64_t thing);

/* Sets `found` to the things of `to` that are close to a key, or to the first `most` or so. */
int64_t sight_count(struct draft *draft, const struct tracker *tracker, uint64_t key, int64_t most);

/* Whether the placement that has a face in a cell would have too few areas close to it. */
bool lacks_areas(struct draft *draft, uint32_t cell, uint32_t face);

#endif
