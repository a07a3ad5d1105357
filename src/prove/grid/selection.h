/* What selectors may and must find in the grid: matching cells, and things. */
#ifndef INLAY_PROVE_GRID_SELECTION_H
#define INLAY_PROVE_GRID_SELECTION_H

#include "prove/grid/grid.h"

/* A selector that was not given selects nothing. */
struct selection selection_new(struct grid *grid, const struct selector *selector);

/* With `only` other than BLANK: of the parts that the selector chooses, that one alone. */
struct selection selection_of_part(struct grid *grid, const struct selector *selector,
                                   uint32_t only);

/* The faces that a part covers, as a tile or as a piece. */
faceset part_faces(struct grid *grid, uint32_t part);

/* These four look at the layers below `layers`. */
bool cell_may_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                    uint32_t layers);
bool cell_must_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                     uint32_t layers);
bool require_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   uint32_t layers, struct cause cause);
bool prevent_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   uint32_t layers, struct cause cause);

/* Whether some layer of the cell may, or must, show one of the faces. */
bool cell_may_show(struct grid *grid, faceset faces, uint32_t cell);
bool cell_must_show(struct grid *grid, faceset faces, uint32_t cell);
bool cell_remove(struct grid *grid, faceset faces, uint32_t cell, struct cause cause);

/* Bounds on the number of things that are counted on a slot with these faces. */
static inline uint32_t weight_at_most(struct facesets *sets, faceset faces, struct weighing by)
{
    return faceset_meets(sets, faces, by.one) ? 1U + faceset_meets(sets, faces, by.two) : 0;
}

static inline uint32_t weight_at_least(struct facesets *sets, faceset faces, struct weighing by)
{
    if (faces == NO_FACES || !faceset_within(sets, faces, by.one))
        return 0;
    return 1U + faceset_within(sets, faces, by.two);
}

/*
 * A thing that the grid leaves possible: a placed piece or, with orientation BLANK, any selected
 * tile on one slot.
 */
struct site {
    uint32_t orientation, layer;
    int32_t x, y; /* of its box */
};

/* Cell `i` of a thing, for `i` below its orientation's face_count, or NO_CELL. */
uint32_t shape_cell(const struct grid *grid, const struct site *thing, uint32_t i);

typedef bool thing_test(struct grid *grid, void *data, const struct site *thing);

/* Takes away each selected thing that fails the test, which looks `radius` far, or < 0 for any. */
bool sift_things(struct grid *grid, const struct selection *selection, thing_test *test, void *data,
                 int32_t radius);

#endif
