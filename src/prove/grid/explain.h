/* Says what a contradiction in the grid means, and where on the map it lies. */
#ifndef INLAY_PROVE_GRID_EXPLAIN_H
#define INLAY_PROVE_GRID_EXPLAIN_H

#include "prove/grid/deduction.h"

/* The contradiction, followed by what each rule ruled out on the way to it. */
const char *contradiction_text(struct grid *grid);

/*
 * A bit for each cell that the contradiction rests on. NULL if it also rests on a count, a flood or
 * an assumption, or if memory ran out.
 */
uint64_t *trace_contradiction(struct grid *grid, struct arena *arena);

#endif
