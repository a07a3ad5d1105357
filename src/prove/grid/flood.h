/* Walks over the grid: along every step that may be open, or only those that must be. */
#ifndef INLAY_PROVE_GRID_FLOOD_H
#define INLAY_PROVE_GRID_FLOOD_H

#include "prove/grid/deduction.h"

constraint_step prepare_walk;

/* Whether some face of the pieces is cut off from the first face of its own piece. */
bool has_broken_piece(struct grid *grid, const struct selection *things);

/* Whether a walk may, or must, be able to cross the side of a cell that has `other` across it. */
bool can_cross(struct grid *grid, const struct crossings *crossings, bool certain, uint32_t cell,
               enum side side, uint32_t other);

/* Whether each side that the one set of labels opens is opened by the other. NULL opens all. */
bool via_within(const struct scenario *scenario, const bool *inner, const bool *outer);

/*
 * Fills the grid's `is_walkable` and `exits` for the floods that follow. A cell that is not certain
 * to be walkable can be entered, since a thing there would make it so, but it leads nowhere.
 */
void map_ways(struct grid *grid, const struct constraint_sets *sets, bool certain);

/* Takes the grid's breadth-first search to its end. */
void flood_spread(struct grid *grid);

/*
 * Numbers the sets of cells between which one may walk, from 0, and returns how many there are. The
 * number of each walkable cell takes the place of its distance.
 */
uint32_t find_components(struct grid *grid);

/* Whether every cell with one of these faces matches `through`, whatever else it holds. */
bool faces_imply_match(struct grid *grid, faceset faces, const struct selection *through);

/* Whether the cells of the things that a tally demands are among those that must be joined. */
bool connect_joins(struct grid *grid, const struct constraint_sets *sets,
                   const struct tally *tally);

/* Whether the cell is certain to hold something that must be joined. */
bool is_joined(struct grid *grid, const struct constraint_sets *sets, uint32_t cell);

#endif
