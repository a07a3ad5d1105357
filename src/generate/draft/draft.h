/*
 * A board, and how far it is from keeping each rule.
 *
 * Every change goes through draft_set(), which tells a tracker for each rule. Trackers write their
 * state through draft_store(), so that a change can be tried, scored and undone whole. Open cells
 * count as blank. Edges, cover, symmetry, sketches and confinement have no trackers: no change
 * breaks them.
 */
#ifndef INLAY_GENERATE_DRAFT_H
#define INLAY_GENERATE_DRAFT_H

#include "generate/board/board.h"

/* A set of keys below a bound, from which one can be drawn. */
struct roster {
    uint32_t *members;
    uint32_t *places; /* of each key, counted from 1; 0 if it is out */
    uint32_t count;
};

/* A tile, or a piece known by the cell of its first face. */
struct thing {
    uint32_t cell, face, layer;
    bool is_piece;
};

enum tracker_kind {
    TRACK_COUNT,
    TRACK_PAIRS,
    TRACK_FORBID,
    TRACK_FILL,
    TRACK_ON,
    TRACK_CONNECT,
    TRACK_PATH
};

struct draft;

/* The first member of each kind's own struct. A fault is a key with an amount above 0. */
struct tracker {
    enum tracker_kind kind;
    const struct tracker_steps *steps;
    const struct constraint *rule; /* NULL for `on` */
    uint32_t layer;                /* the lowest at which the rule can be made to hold */
    bool is_put_off;               /* while other faults are mended */

    struct roster faults;
    uint32_t *amounts;
    uint32_t total, total_before; /* of the amounts; the latter at the start of the step at hand */
    uint32_t *stuck; /* for each key, the failures to mend it lately; each raises its price */
    uint32_t price;  /* of one unit of amount; a multiple of PRICE_STEPS */
};

/* Each may be NULL. */
struct tracker_steps {
    /* A thing has come (+1), or is about to go (-1). */
    void (*thing)(struct draft *draft, struct tracker *tracker, struct thing thing, int32_t sign);
    /* A cell has another face on one layer. */
    void (*cell)(struct draft *draft, struct tracker *tracker, uint32_t cell, uint32_t layer,
                 uint32_t old_face);
    /* For rules that look at the whole map: catches up with `draft->changed`, or starts afresh. */
    void (*measure)(struct draft *draft, struct tracker *tracker, bool afresh);
};

enum { PRICE_STEPS = 8, PRICE_LOCAL = 64 };

struct score {
    int64_t price; /* of all faults */
    /* The faults that nothing placed later can mend: of things that lie together, and of counts. */
    int64_t clashes, surplus;
    int64_t aim_gap;        /* how far the counts are from their aims */
    int64_t measured_price; /* the part of `price` from trackers with `measure` */
};

struct draft_mark {
    size_t trail, changed;
    struct score score;
};

struct draft {
    struct board *board;
    LIST(struct tracker *) trackers;
    struct score score;
    uint32_t stage; /* the highest layer that has been begun */
    bool measuring; /* whether trackers of the whole map up to that layer are kept up to date */
    LIST(uint32_t) changed;
    LIST(struct store) trail;
    uint32_t depth; /* of open marks */
    struct flood *flood;
};

/* A draft starts zeroed but for `board`, which must be blank while its trackers are added. */
void draft_free(struct draft *draft);

void draft_set(struct draft *draft, uint32_t layer, uint32_t cell, uint32_t face);

/* Turns the trackers of the whole map off, for a fill, or on again. No mark may be open. */
void draft_pause(struct draft *draft);
void draft_resume(struct draft *draft);

/* Brings those trackers up to date. That must come between a change and the next mark. */
void draft_measure(struct draft *draft);

struct draft_mark draft_mark(struct draft *draft);
void draft_undo(struct draft *draft, struct draft_mark mark);
void draft_keep(struct draft *draft);

/* Whether the faults of a tracker are to be mended at this stage. */
static inline bool draft_enforces(const struct draft *draft, const struct tracker *tracker)
{
    return tracker->layer <= draft->stage && !tracker->is_put_off;
}

uint64_t draft_faults(const struct draft *draft);

/* A rule that looks at the whole map has one price for all its faults, wherever their things go. */
static inline uint32_t *tracker_stuck(const struct tracker *tracker, uint32_t key)
{
    return &tracker->stuck[tracker->steps->measure ? 0 : key];
}

/* The amount that tracker_stuck() sets the price of. */
static inline uint32_t tracker_amount(const struct tracker *tracker, uint32_t key)
{
    return tracker->steps->measure ? tracker->total : tracker->amounts[key];
}

/* Changes the price of a fault. No mark may be open. */
void draft_set_stuck(struct draft *draft, struct tracker *tracker, uint32_t key, uint32_t stuck);

/* For trackers */

/* Adds a zeroed tracker of `size` bytes, which begins as `start`, with keys below `keys`. */
void *draft_add(struct draft *draft, struct tracker start, size_t size, size_t keys);

void draft_store(struct draft *draft, uint32_t *place, uint32_t value);
void draft_fault(struct draft *draft, struct tracker *tracker, uint32_t key, uint32_t amount);

bool roster_start(struct board *board, struct roster *roster, size_t keys);
void roster_set(struct draft *draft, struct roster *roster, uint32_t key, bool is_in);

static inline uint32_t roster_draw(struct board *board, const struct roster *roster)
{
    return roster->members[board_draw(board, roster->count)];
}

/* How far a number is from a range. */
static inline uint32_t range_gap(struct range range, int64_t number)
{
    const int64_t gap = number < range.low ? range.low - number : MAX(number - range.high, 0);
    return (uint32_t)MIN(gap, INT64_C(1) << 28);
}

/* The highest layer in a set of them, or 0. */
static inline uint32_t top_layer(uint32_t layers)
{
    return layers ? 31 - (uint32_t)__builtin_clz(layers) : 0;
}

#endif
