/* What selectors may and must find in the grid: matching cells, and things. */
#ifndef INLAY_PROVE_GRID_SELECTION_H
#define INLAY_PROVE_GRID_SELECTION_H

#include "prove/grid/grid.h"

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

/* A selector that is NULL, or was not given, selects nothing. */
struct selection selection_new(struct grid *grid, const struct selector *selector);

/* With `only` other than BLANK: of the parts that the selector chooses, that one alone. */
struct selection selection_of_part(struct grid *grid, const struct selector *selector,
                                   uint32_t only);

/* The faces that a part covers, as a tile or as a piece. */
faceset part_faces(struct grid *grid, uint32_t part);

/* Whether `outer` has each part of `inner` that is live. */
bool parts_within(const struct grid *grid, const struct selector *inner,
                  const struct selector *outer);

/* The layer of those of the faces that are live, or MAX_LAYERS if they have none or several. */
uint32_t only_layer(struct grid *grid, faceset faces);

/* These two look at the layers below `layers`. */
bool cell_may_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                    uint32_t layers);
void require_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   uint32_t layers, struct cause cause);

bool cell_must_match(struct grid *grid, const struct selection *selection, uint32_t cell);
void prevent_match(struct grid *grid, const struct selection *selection, uint32_t cell,
                   struct cause cause);

/* Whether some layer of the cell may, or must, show one of the faces. */
bool cell_may_show(struct grid *grid, faceset faces, uint32_t cell);
bool cell_must_show(struct grid *grid, faceset faces, uint32_t cell);

/* The first cell that must show one of the faces, or NO_CELL. */
uint32_t first_showing(struct grid *grid, faceset faces);

void cell_remove(struct grid *grid, faceset faces, uint32_t cell, struct cause cause);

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

/* The thing is one that the grid leaves possible: a piece, or any selected tile on one slot. */
typedef bool thing_test(struct grid *grid, void *data, const struct placement *thing);

/* Takes away each selected thing that fails the test, which looks `radius` far, or < 0 for any. */
void sift_things(struct grid *grid, const struct selection *selection, thing_test *test, void *data,
                 int32_t radius);

#endif
