/* Floods over the arcs of a table of moves: each that may exist, or only those that must. */
#ifndef INLAY_PROVE_GRID_ARCS_H
#define INLAY_PROVE_GRID_ARCS_H

#include "prove/grid/flood.h"

/*
 * What a cell may be or, for a flood of certain arcs, must be. No walk goes on from the last two.
 */
enum { GROUND_WALKABLE = 1, GROUND_SOLID = 2, GROUND_FINAL = 4, GROUND_SHUT = 8 };

enum heading { FORWARD, BACKWARD };

void prepare_moves(struct grid *grid, struct constraint_sets *sets, const struct move_table *moves,
                   const struct selector *deadly);

/* Fills the grid's `ground` for the floods that follow. No cell is GROUND_SHUT. */
void map_ground(struct grid *grid, const struct constraint_sets *sets, bool certain);

/*
 * Spreads from the cells that the grid's search has reached, by the constraint being applied: over
 * its ground if it has moves, and else over its ways. With moves, the distances are the least sums
 * of steps only where it bounds a length. As in map_ways(), a flood of certain arcs may end on a
 * cell that a thing would make walkable.
 */
void flood_on(struct grid *grid, bool certain, enum heading heading);

/* The same in a new search, from the cells that may, or must, show one of the faces. */
void flood_from(struct grid *grid, faceset faces, bool certain, enum heading heading);

/* Whether each cell that matches the selection is walkable for the constraint. */
bool is_walked(struct grid *grid, const struct selection *cells,
               const struct constraint_sets *sets);

static inline bool has_only_steps(const struct constraint_sets *sets)
{
    return !sets->moves || sets->moves->has_only_steps;
}

/* Whether what the constraint measures is the same both ways. */
static inline bool is_reversible(const struct constraint_sets *sets)
{
    return has_only_steps(sets) && sets->deadly.chosen == NO_FACES;
}

/*
 * Whether, in every layout, each walk of the one constraint is one of the other, and as long. Of
 * the inner one's gates it passes only those with the faces `gates`.
 */
bool arcs_within(struct grid *grid, const struct constraint_sets *inner, faceset gates,
                 const struct constraint_sets *outer);

/* "walk, fall and jump" */
const char *moves_text(struct grid *grid, const struct move_table *table);

#endif
