/*
 * Someone who gets about by a table of moves. Arcs are read from the board when they are asked for,
 * so nothing has to be kept up to date, and a flood costs only the cells that it reaches.
 */
#ifndef INLAY_GENERATE_MOVER_H
#define INLAY_GENERATE_MOVER_H

#include "generate/cost/graph.h"
#include "generate/quests/tuning.h"
#include "generate/search/heap.h"

/* The facts of a cell. Each further bit is a selector of the legends that it matches. */
enum {
    IS_THROUGH = 1,
    IS_DEADLY = 2,
    IS_START = 4,
    IS_GOAL = 8,
    IS_VISIT = 16,
    IS_KEY = 32,
    IS_GATE = 64,
    IS_OPEN = 128,  /* walkable, once gates are open: any of the above */
    IS_SOLID = 256, /* not so */
    IS_SAFE = 512,  /* not deadly */
    FIRST_LEGEND = 1024,
    IS_THING = IS_START | IS_GOAL | IS_VISIT | IS_KEY | IS_GATE
};

struct face_facts {
    uint64_t chosen, barred;
};

/* The facts that a move needs of one cell, counted from A. */
struct need {
    int32_t x, y, z;
    uint64_t facts;
};

static inline struct point need_offset(const struct need *need)
{
    return (struct point){need->x, need->y, need->z};
}

/* One pose of a move. Its first need is that of B, and its last that of A. */
struct stride {
    const struct need *needs;
    uint32_t need_count, steps;
    uint32_t side; /* that `via` must open, or MAX_SIDES */
};

/* Whether one would lead from the B of the other to its A. */
static inline bool strides_are_opposed(const struct stride *a, const struct stride *b)
{
    return points_equal(need_offset(a->needs), point_times(need_offset(b->needs), -1));
}

#define NO_VISIT UINT32_MAX

/* A cell that a flood has reached, by a stride from an earlier visit. */
struct visit {
    uint32_t cell, length, before, stride;
};

struct old_claim {
    uint32_t cell;
    uint64_t facts;
};

/* What a cell is a foothold of. */
enum lane { LANE_NONE, LANE_COURSE, LANE_SPUR };

struct mover {
    struct draft *draft;
    struct graph graph; /* of its steps alone, for the router. It has no nodes */
    const struct index *from, *to;
    struct face_facts *facts;
    struct stride *strides;
    uint32_t stride_count;
    bool has_steps, has_only_steps;
    uint32_t side_count; /* for EACH_OPEN_SIDE */
    uint32_t reach;      /* how many cells from A a picture goes at most */
    bool is_uneven;      /* whether its moves differ in length */
    uint32_t terrain;    /* the layers that its moves look at */
    uint32_t stage;      /* the highest layer that bears on it */
    uint64_t *blocked;   /* cells that count as solid, whatever they hold */

    /* The latest flood */
    uint32_t horizon; /* the longest walk that it follows. mover_begin() lifts it */
    uint32_t *places;
    LIST(struct visit) visits;
    number_heap heap;

    LIST(uint32_t) palette; /* the tiles that moves may put in the terrain */
    uint64_t *claims;       /* for each cell, the facts that the moves being laid rely on */
    LIST(struct old_claim) claimed;
    const struct mover *shunned; /* while set, routes would rather not make the moves that it has */
    bool has_course;
    uint8_t *lanes;   /* of that course: an enum lane for each cell */
    uint32_t rock;    /* what the ground of that course is made of, or NO_FACE */
    uint32_t ends[2]; /* the start and the goal of the course that it has been given, or NO_CELL */

    struct zone_plays *plays;  /* NULL for a path */
    struct forecast *forecast; /* NULL for a quest */
};

/* Sets the tracker's mover, stage and interest. */
bool mover_start(struct draft *draft, struct tracker *tracker);
void mover_free(struct mover *mover);

/* NULL for a tracker that has none. */
static inline struct mover *mover_of(const struct tracker *tracker)
{
    return tracker->kind == GRAPH_TRAVEL || tracker->kind == GRAPH_QUEST ? tracker->mover : NULL;
}

/* The facts of a cell with `face` in place of what `layer` has there. MAX_LAYERS replaces none. */
static inline uint64_t facts_with(const struct mover *mover, uint32_t cell, uint32_t layer,
                                  uint32_t face)
{
    const struct board *board = mover->draft->board;
    uint64_t chosen = 0, barred = 0;
    for (uint32_t own = 0; own < board->layer_count; own++) {
        const struct face_facts facts =
            mover->facts[own == layer ? face : board->layers[own].grid[cell]];
        chosen |= facts.chosen;
        barred |= facts.barred;
    }
    chosen &= ~barred;
    return chosen | (chosen & (IS_OPEN - 1) ? IS_OPEN : IS_SOLID) |
           (chosen & IS_DEADLY ? 0 : IS_SAFE);
}

/* None outside the map. */
static inline uint64_t facts_at(const struct mover *mover, uint32_t cell)
{
    return cell == NO_CELL                    ? 0
           : bitset_has(mover->blocked, cell) ? IS_SOLID
                                              : facts_with(mover, cell, MAX_LAYERS, NO_FACE);
}

static inline bool has_facts(uint64_t facts, uint64_t needed)
{
    return (facts & needed) == needed;
}

static inline uint32_t need_cell(const struct mover *mover, uint32_t cell, const struct need *need)
{
    return board_shift(mover->draft->board, cell, need_offset(need));
}

/* The cell from which a move would lead to this one. */
static inline uint32_t stride_source(const struct mover *mover, const struct stride *stride,
                                     uint32_t cell)
{
    return board_shift(mover->draft->board, cell, point_times(need_offset(stride->needs), -1));
}

/* The sides across which open cells count as joined. Only a `step` goes through a floor unaided. */
#define EACH_OPEN_SIDE(side, mover) for (enum side side = 0; (side) < (mover)->side_count; (side)++)

/*
 * Whether the draft's changes may have altered an arc or a thing. Tiles with the fact `ignored` may
 * come and go on cells that are walkable anyway.
 */
bool mover_is_concerned(const struct mover *mover, uint64_t ignored);

/* Takes back all that a tracker has reported. */
void draft_clear_reports(struct draft *draft, struct tracker *tracker);

bool mover_crosses(const struct mover *mover, uint32_t cell, enum side side);

/* Whether a move can be made from a cell while all gates are open. */
bool stride_fits(const struct mover *mover, const struct stride *stride, uint32_t cell);

/* NULL if the latest flood has not reached it. */
static inline const struct visit *visit_of(const struct mover *mover, uint32_t cell)
{
    const uint32_t place = cell == NO_CELL ? NO_VISIT : mover->places[cell];
    return place < mover->visits.count && mover->visits.at[place].cell == cell
               ? &mover->visits.at[place]
               : NULL;
}

/* Has the flood go on from a cell, unless it has a shorter way there. */
void mover_offer(struct mover *mover, struct visit visit);

/* Begins a flood, from nowhere or from the cells of a thing. */
void mover_begin(struct mover *mover);
void mover_seed(struct mover *mover, struct item item);

/* The nearest visit that has not been gone on from, or NO_VISIT. */
uint32_t mover_next(struct mover *mover);

/*
 * Dijkstra's search. It goes on from no deadly cell. Returns the visit at which it has come to a
 * cell that has one of the facts `until`, or NO_VISIT once it has reached all that it can.
 */
uint32_t mover_flood(struct mover *mover, bool is_backward, uint64_t until);

/* The same from one cell, and to the end. Returns how many cells it has reached. */
uint32_t mover_reach(struct mover *mover, uint32_t cell);

/* The things of an index, one by one. `*item` starts with a cell of NO_CELL. */
bool index_next(const struct board *board, const struct index *index, struct item *item);

#define EACH_THING(each, board, index)                                                             \
    for (struct item each = {.cell = NO_CELL}; index_next(board, index, &(each));)

#endif
