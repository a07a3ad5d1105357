/*
 * For each slot (a cell of a layer), the faces that a layout may still show there. Deduction only
 * ever takes faces away, and only those that no layout shows, so an empty slot is a proof.
 *
 * A function that returns bool is false when the work must end: at a contradiction, when the
 * budget is spent, or when memory runs out. Only grid_outcome() says which.
 */
#ifndef INLAY_PROVE_GRID_GRID_H
#define INLAY_PROVE_GRID_GRID_H

#include "base/budget.h"
#include "prove/grid/facesets.h"

/* The faces on which at least one, and two, of some things are counted. */
struct weighing {
    faceset one, two;
};

/* A selector, as faces. */
struct selection {
    faceset chosen, barred;
    faceset tiles, pieces;    /* those of `chosen` whose tile, and whose piece, is selected */
    faceset anchors;          /* the first face of each selected piece */
    struct weighing covering; /* counts a piece on each of its cells */
    struct weighing anchored; /* counts each thing once */
};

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

struct change {
    uint32_t slot;
    faceset before, after;
    struct cause cause;
};

/* Either a sentence, or the change that left a slot empty and what made it, or NULL. */
struct contradiction {
    const char *text;
    struct change change;
    const struct constraint *constraint;
};

struct grid {
    const struct scenario *scenario;
    const struct map *map;
    struct facesets *sets;
    struct budget *budget;
    struct arena arena;
    uint32_t cells, layers;
    faceset *at; /* layer after layer; NO_FACES in a hole */

    /* A ring of the slots whose change is still to be passed on. */
    uint32_t *queue;
    uint64_t *queued;
    uint32_t queue_start, queue_size;

    uint64_t changes;
    LIST(struct change) trail; /* kept only while explaining or assuming */
    uint32_t assumptions;
    bool is_explaining;

    const struct constraint *constraints; /* of all rules */
    uint32_t constraint_count;
    const struct constraint *constraint; /* the one being applied, or NULL */
    const char **notes;                  /* while explaining: what each ruled out, or NULL */
    bool is_refuted, no_memory;
    struct contradiction contradiction;
};

/* Every slot starts empty. Call grid_free() whatever this returns. */
bool grid_init(struct grid *grid, const struct scenario *scenario, struct facesets *sets,
               struct budget *budget);
void grid_free(struct grid *grid);

/* NONE, NO_MEMORY or UNDECIDED. */
enum outcome grid_outcome(const struct grid *grid);

/* Zeroed room to be given to free(), or NULL, which ends the deduction. */
void *grid_scratch(struct grid *grid, size_t count, size_t size);
bool grid_no_memory(struct grid *grid);

void grid_enqueue(struct grid *grid, uint32_t slot);
uint32_t grid_dequeue(struct grid *grid);

/* Leaves only `after`, which is less than the slot has. */
bool grid_change(struct grid *grid, uint32_t slot, faceset after, struct cause cause);

/* Takes faces away from the whole map. */
bool grid_banish(struct grid *grid, faceset faces);

/* What follows an assumption, a contradiction too, holds until grid_retract() gets its mark. */
size_t grid_assume(struct grid *grid);
void grid_retract(struct grid *grid, size_t mark);

/* Records a contradiction and returns false. */
bool grid_refute(struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

/* Says what the constraint being applied has just ruled out. */
void grid_note(struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

/* Text that lasts as long as the grid. It is empty unless explaining, and never NULL. */
const char *grid_text(struct grid *grid, const char *format, ...) PRINTF_LIKE(2, 3);

bool grid_charge(struct grid *grid);

static inline bool grid_work(struct grid *grid, uint64_t steps)
{
    grid->sets->work += steps;
    return grid->sets->work < STEPS_IN_A_NODE || grid_charge(grid);
}

static inline uint32_t grid_slot(const struct grid *grid, uint32_t cell, uint32_t layer)
{
    return layer * grid->cells + cell;
}

static inline faceset grid_at(const struct grid *grid, uint32_t cell, uint32_t layer)
{
    return grid->at[grid_slot(grid, cell, layer)];
}

static inline bool grid_in(const struct grid *grid, const struct area *area, uint32_t cell)
{
    return !map_is_hole(grid->map, cell) && area_has(area, cell);
}

static inline bool grid_keep(struct grid *grid, uint32_t slot, faceset faces, struct cause cause)
{
    const faceset after = faceset_and(grid->sets, grid->at[slot], faces);
    return after == grid->at[slot] || grid_change(grid, slot, after, cause);
}

static inline bool grid_remove(struct grid *grid, uint32_t slot, faceset faces, struct cause cause)
{
    const faceset after = faceset_minus(grid->sets, grid->at[slot], faces);
    return after == grid->at[slot] || grid_change(grid, slot, after, cause);
}

#endif
