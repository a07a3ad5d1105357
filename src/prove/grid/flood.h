/* Walks over the grid: along every step that may be open, or only those that must be. */
#ifndef INLAY_PROVE_GRID_FLOOD_H
#define INLAY_PROVE_GRID_FLOOD_H

#include "prove/grid/deduction.h"

bool prepare_walk(struct deduction *deduction, struct constraint_sets *sets);

/* Fills the deduction's `ways` for the floods that follow. */
bool map_ways(struct deduction *deduction, const struct constraint_sets *sets, bool certain);
bool is_walkable(const struct deduction *deduction, uint32_t cell);

/* The cells in `frontier` are reached. Those before `next` have been left again. */
struct flood {
    struct deduction *deduction;
    uint32_t next, reached;
};

/* Makes every cell UNREACHED in `distances`. */
struct flood flood_new(struct deduction *deduction);
void flood_start_at(struct flood *flood, uint32_t cell);

/*
 * Fills `distances` with the steps from the nearest start. A cell that is not walkable is reached
 * too, since a thing there would make it so, but it leads nowhere.
 */
bool flood_spread(struct flood *flood);

/*
 * Numbers the sets of cells between which one can walk into `distances`, from 0, with UNREACHED for
 * a cell that is not walkable. Their sizes go into `frontier`.
 */
bool find_components(struct deduction *deduction, uint32_t *count);

/* Whether every cell with one of these faces matches `through`, whatever else it holds. */
bool faces_imply_match(struct deduction *deduction, faceset faces, const struct selection *through);

/* Whether the cells of the things that a tally demands are among those that must be joined. */
bool connect_joins(struct deduction *deduction, const struct constraint_sets *sets,
                   const struct tally *tally);

/* Whether the cell is certain to hold something that must be joined. */
bool is_joined(struct grid *grid, const struct constraint_sets *sets, uint32_t cell);

#endif
