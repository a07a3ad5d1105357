/*
 * A board, and how far it is from keeping each constraint.
 *
 * A move writes faces with draft_put(), which logs them and keeps the indexes of things and the
 * tallies up to date. That is cheap, and draft_rewind() takes it back. Once every piece is whole,
 * draft_evaluate() has each tracker measure what the changes touch, and draft_settle() keeps or
 * drops the move.
 */
#ifndef INLAY_GENERATE_DRAFT_H
#define INLAY_GENERATE_DRAFT_H

#include "generate/board/board.h"
#include "generate/cost/violations.h"
#include "scenario/original.h"

struct face_change {
    uint32_t cell, layer, old_face;
};

/* Beside the primitives, one tracker has edges, symmetry, masks and `on`. */
enum { MISFITS = PRIMITIVES, TRACKER_KINDS };

struct tracker {
    uint32_t kind; /* a primitive, or MISFITS */
    const struct tracker_steps *steps;
    const struct constraint *constraint; /* NULL for MISFITS */
    uint64_t purpose;                    /* for its random choices */
    uint64_t interest;                   /* its bit in the draft's `interests` */
    uint32_t stage;                      /* the layer with which it becomes active */
    bool is_active;

    struct violations violations;
    int64_t total, settled_total; /* of their amounts: now, and before the move */
    int32_t newcomers; /* things that the move has brought, less those that it took away */
    int64_t weight, first_weight; /* of each unit of amount */

    union {
        struct group_tally *tally;
        struct proximity *proximity;
        struct component_set *components;
        struct distance_field *field;
        struct mover *mover;
        struct labelling *areas;
        struct census *census;
        struct sight_tracker *sight;
    };
};

struct draft;

struct tracker_steps {
    /* Sets up what is its own, its stage, and its interest in faces. The misfits have none. */
    bool (*start)(struct draft *draft, struct tracker *tracker);
    /* Reports every violation, from the board alone. */
    void (*recount)(struct draft *draft, struct tracker *tracker);
    /* Reports what the draft's changes have altered. False if it gave up at the horizon. */
    bool (*update)(struct draft *draft, struct tracker *tracker);

    /* Each of the others may be NULL. */

    /* A cell's face is about to go (-1), or has come (+1). */
    void (*see)(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell,
                int32_t sign);
    /* Whether what a cell has takes part in a sum past its upper end. Pieces may be unfinished. */
    bool (*clashes)(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell);
    /* Keeps or drops what update() did. Only graphs have it, and their update is costly. */
    void (*settle)(struct draft *draft, struct tracker *tracker, bool keep);
    void (*free)(struct tracker *tracker);
};

extern const struct tracker_steps misfit_steps, match_steps, tally_steps, proximity_steps,
    pattern_steps, table_steps, component_steps, field_steps;
extern const struct tracker_steps travel_steps, quest_steps, shape_steps, census_steps, sight_steps;

/* What a tracker had at a key before draft_report() changed it. */
struct old_violation {
    struct tracker *tracker;
    struct violation old;
};

struct draft {
    struct board *board;
    struct tracker *trackers; /* the cheap ones first */
    uint32_t tracker_count;
    uint32_t stage; /* the highest layer that has been begun */

    /* For each face, the trackers and the indexes that it bears on: bit i for i, i + 64, ... */
    uint64_t *interests, *indexed;
    uint64_t seers, clashers; /* the trackers that have those steps */
    LIST(struct index *) indexes;

    LIST(struct face_change) changes;
    LIST(struct face_change) net;       /* while evaluating: each cell that differs, once */
    LIST(struct old_violation) reports; /* to take back */
    LIST(struct tracker *) unsettled;   /* graphs that have been updated */
    uint64_t *is_logged;                /* scratch, for each cell of each layer */
    uint64_t horizon;                   /* the most cells that the update of a graph may visit */
    struct flood *flood;
    struct labelling *labellings; /* a list */

    /* Of the tallies that are not dense. */
    int64_t surplus, shortfall; /* above their upper ends, and below their aims */
    int64_t aim_gap;

    /* In a repair */
    int64_t changed;                  /* the cells that look unlike the original */
    LIST(struct face_change) journal; /* the changes that were kept, until it is cleared */
};

/* A draft starts zeroed but for `board`. */
bool draft_start(struct draft *draft);
void draft_free(struct draft *draft);

/* Writes one face, and no other of its piece. */
void draft_put(struct draft *draft, uint32_t layer, uint32_t cell, uint32_t face);

/* Takes changes back until there are `count`. */
void draft_rewind(struct draft *draft, size_t count);

/* Whether clashes() says so for a tracker with one of these bits. */
bool draft_clashes(struct draft *draft, uint64_t among, uint32_t layer, uint32_t cell);

/* Lists the net changes. Returns how many there are. */
size_t draft_gather(struct draft *draft);

#define TOO_COSTLY INT64_MAX

/*
 * After draft_gather(): what the changes add to the weighted violations of the active trackers.
 * No tracker earns more than MOST_GAIN, so that a large amount cannot buy many small ones.
 * Stops with TOO_COSTLY once that is sure to be above `most`.
 */
int64_t draft_evaluate(struct draft *draft, int64_t most);

/* The same for local sums, areas and misfits only. It leaves the trackers as they were. */
int64_t draft_estimate(struct draft *draft);

/* Whether the changes add to a firm one of those. */
bool draft_breaks_firm(struct draft *draft);

/* Ends a move, whether it was evaluated or not. Only an evaluated one may be kept. */
void draft_settle(struct draft *draft, bool keep);

/* After a fill has written a layer without the draft. */
void draft_catch_up(struct draft *draft, uint32_t layer);

/* Measures a tracker afresh, and keeps it up to date from then on. */
void draft_activate(struct draft *draft, struct tracker *tracker);

/* The sum of the active trackers' totals. */
int64_t draft_total(const struct draft *draft);

#define EACH_TRACKER(each, draft)                                                                  \
    for (struct tracker * (each) = (draft)->trackers;                                              \
         (each) && (each) < (draft)->trackers + (draft)->tracker_count; (each)++)

/* For trackers */

/* Sets the amount by which the constraint is violated at a key, which is 0 where it holds. */
void draft_report(struct draft *draft, struct tracker *tracker, uint64_t key, uint32_t amount);

/* Gives the tracker an interest in each face that a selector marks. */
void draft_watch(struct draft *draft, const struct tracker *tracker,
                 const struct selector *selector);

#define EACH_CHANGE(each, draft) EACH_IN (const struct face_change, each, (draft)->net)

static inline uint32_t change_new_face(const struct draft *draft, const struct face_change *change)
{
    return draft->board->layers[change->layer].grid[change->cell];
}

static inline bool change_interests(const struct draft *draft, const struct face_change *change,
                                    const struct tracker *tracker)
{
    return (draft->interests[change->old_face] | draft->interests[change_new_face(draft, change)]) &
           tracker->interest;
}

/* How far the things in a vicinity must be counted to tell the amount of its violation. */
static inline int64_t most_worth_counting(struct range is)
{
    return is.high == RANGE_OPEN ? is.low : is.high + DEEPEST_EXCESS;
}

/* How far a number is from a range. It is capped, so that UNIT times as much fits an amount. */
static inline uint32_t range_gap(struct range range, int64_t number)
{
    const int64_t gap = number < range.low ? range.low - number : MAX(number - range.high, 0);
    return (uint32_t)MIN(gap, INT64_C(1) << 26);
}

#endif
