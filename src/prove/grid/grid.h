/*
 * For each slot (a cell of a layer), the faces that a layout may still show there. Deduction only
 * ever takes faces away, and only those that no layout shows, so an empty slot is a proof.
 *
 * The work ends at a contradiction, when the budget is spent, or when memory runs out. From then on
 * the grid ignores all changes and contradictions, so a step that was cut short cannot do harm with
 * what it has worked out, and need not report it. Each long loop asks grid_work() whether to go on.
 */
#ifndef INLAY_PROVE_GRID_GRID_H
#define INLAY_PROVE_GRID_GRID_H

#include "base/budget.h"
#include "prove/grid/facesets.h"
#include "scenario/bfs.h"

/* After the DIRECTIONS, which say on which side of a slot, or at its image, the cause lies. */
enum {
    CAUSE_AROUND = DIRECTIONS, /* what lies within `radius` of `cell` */
    CAUSE_GIVEN,               /* a rule says so, or the border */
    CAUSE_GLOBAL               /* a count, a flood or an assumption */
};

struct cause {
    uint32_t kind, cell;
    int32_t radius;
};

#define GIVEN ((struct cause){.kind = CAUSE_GIVEN})
#define GLOBAL ((struct cause){.kind = CAUSE_GLOBAL})
#define AROUND(cell, radius) ((struct cause){CAUSE_AROUND, (cell), (radius)})

struct narrowing {
    uint32_t slot;
    faceset before, after;
    struct cause cause;
    const struct constraint_sets *applied; /* or NULL */
};

/* Either a sentence, or the change that left a slot empty and what made it, or NULL. */
struct contradiction {
    const char *text;
    struct narrowing change;
    const struct constraint_sets *applied;
    const char *words; /* for that change, if they are better than the usual ones */
};

struct grid {
    const struct scenario *scenario;
    const struct map *map;
    struct facesets *sets;
    struct budget *budget;
    struct arena arena;
    uint32_t cells, layers, slots;
    faceset *at; /* layer after layer; NO_FACES in a hole */

    /* A ring of the slots whose change is still to be passed on. */
    uint32_t *queue;
    uint64_t *queued;
    uint32_t queue_start, queue_size;

    uint64_t changes;             /* with those that would have left a slot empty */
    LIST(struct narrowing) trail; /* kept only while explaining or assuming */
    uint32_t assumptions;
    bool is_explaining;

    bool is_refuted, is_stopped, no_memory;
    struct contradiction contradiction;

    /* The constraints that can be applied, in the forms of deduction.h. */
    struct constraint_sets *constraints;
    uint32_t constraint_count;
    struct constraint_sets *applied; /* just now, or NULL */
    LIST(struct constraint_sets *) locals;
    LIST(struct tally) tallies;
    LIST(struct footing) footings;
    uint64_t tallied, compared; /* `changes` when that was last done */
    bool has_implied_tallies;

    /* What was left anywhere when nothing was assumed. */
    faceset live[MAX_LAYERS], all_live;
    bool *live_parts;

    /* The tally being probed, and while explaining the first of its cases that failed. */
    const struct tally *probed;
    const char *failed_case;

    /* The latest flood, and for each cell what it went by. */
    bool may_flood, may_visit; /* the second: to the things that a quest must visit */
    struct bfs bfs;
    bool *is_walkable;
    uint8_t *exits, *ground;
};

/* Every slot starts empty. */
void grid_init(struct grid *grid, const struct scenario *scenario, struct facesets *sets,
               struct budget *budget);
void grid_free(struct grid *grid);

/* NONE, NO_MEMORY or UNDECIDED. */
enum outcome grid_outcome(const struct grid *grid);

static inline bool grid_goes_on(const struct grid *grid)
{
    return !grid->is_refuted && !grid->is_stopped;
}

/* Ends the work unless an allocation `succeeded`, which it returns. */
bool grid_has_memory(struct grid *grid, bool succeeded);

/* Zeroed room to be given to free(), or NULL, which ends the work. */
void *grid_scratch(struct grid *grid, size_t count, size_t size);

void grid_enqueue(struct grid *grid, uint32_t slot);
uint32_t grid_dequeue(struct grid *grid);

/* Leaves only `after`, which is less than the slot has. */
void grid_change(struct grid *grid, uint32_t slot, faceset after, struct cause cause);

/* Takes faces away from the whole map. */
void grid_banish(struct grid *grid, faceset faces);

/* What follows an assumption, a contradiction too, holds until grid_retract() gets its mark. */
size_t grid_assume(struct grid *grid);
void grid_retract(struct grid *grid, size_t mark);

/* Records a contradiction. */
void grid_refute(struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lasts as long as the grid. It is empty unless explaining, and never NULL. */
const char *grid_text(struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

void grid_charge(struct grid *grid);

/* Counts steps against the budget, and says whether the work goes on. */
static inline bool grid_work(struct grid *grid, uint64_t steps)
{
    grid->sets->work += steps;
    if (grid->sets->work >= STEPS_IN_A_NODE)
        grid_charge(grid);
    return grid_goes_on(grid);
}

static inline uint32_t grid_slot(const struct grid *grid, uint32_t cell, uint32_t layer)
{
    return layer * grid->cells + cell;
}

static inline faceset grid_at(const struct grid *grid, uint32_t cell, uint32_t layer)
{
    return grid->at[grid_slot(grid, cell, layer)];
}

static inline void grid_keep(struct grid *grid, uint32_t slot, faceset faces, struct cause cause)
{
    const faceset after = faceset_and(grid->sets, grid->at[slot], faces);
    if (after != grid->at[slot])
        grid_change(grid, slot, after, cause);
}

static inline void grid_remove(struct grid *grid, uint32_t slot, faceset faces, struct cause cause)
{
    const faceset after = faceset_minus(grid->sets, grid->at[slot], faces);
    if (after != grid->at[slot])
        grid_change(grid, slot, after, cause);
}

/* The orientation that a face is of. */
static inline const struct orientation *shape_of(const struct grid *grid, uint32_t face)
{
    return &grid->scenario->orientations[grid->scenario->faces[face].orientation];
}

/* No two of its cells are further apart. */
static inline int32_t shape_span(const struct orientation *shape)
{
    return shape->width + shape->height + shape->depth - 3;
}

#endif
