/* The arcs that a table of moves makes on a layout, and the shortest walks along them. */
#ifndef INLAY_SCENARIO_MOVES_H
#define INLAY_SCENARIO_MOVES_H

#include "scenario/survey.h"

enum { CELL_IS_WALKABLE = 1, CELL_IS_DEADLY = 2, CELL_IS_GOAL = 4, CELL_IS_GATE = 8 };

struct terrain {
    const struct survey *survey;
    const bool *via;
    uint8_t *cells;  /* CELL_IS_... for each. That of a gate is walkable once it is open */
    uint64_t *gates; /* for each cell, a bit for each gate over it; or NULL */
};

/* With the cells that match `through` or `deadly` as the walkable ones. */
bool terrain_start(struct terrain *terrain, const struct survey *survey, const struct walk *walk,
                   const struct selector *deadly);

/* Makes the cells of things walkable, and gives them further flags. */
void terrain_add(struct terrain *terrain, struct roster things, uint8_t flags);

enum arc_kind { ARC_NONE, ARC_ALWAYS, ARC_GATED /* it depends on which gates are open */ };

/* Whether a move can be made from a walkable cell. Sets `*to`. A deadly cell is the caller's. */
enum arc_kind move_arc(const struct terrain *terrain, const struct posed_move *move, uint32_t from,
                       uint32_t *to);

/* For an ARC_GATED: whether its picture fits while these gates are open. B is the caller's. */
bool move_fits_gates(const struct terrain *terrain, const struct posed_move *move, uint32_t from,
                     uint64_t open);

#define NO_LENGTH INT64_MAX

/* Lists the things of `from`. For each, the length to the nearest other of `to`, or NO_LENGTH. */
const int64_t *travel_lengths(const struct survey *survey, const struct travel *travel,
                              struct roster *from);

struct cell_step {
    uint32_t from, to;
};

typedef LIST(struct cell_step) step_list;

/* Adds the moves of those shortest walks. Where two walks join, what they share is added once. */
bool list_shortest_walks(const struct survey *survey, const struct travel *travel,
                         step_list *steps);

#endif
