/* What part each class of areas plays in the map, as far as the rules tell. */
#ifndef INLAY_GENERATE_AREAS_PLAN_H
#define INLAY_GENERATE_AREAS_PLAN_H

#include "generate/board/board.h"

enum casting {
    LOOSE,  /* the fill draws it, and moves mend it: the ground, or the work of noise or a sample */
    FIGURE, /* each area is painted whole on the ground */
    NETWORK /* figures or pieces, and the sparse ways between them */
};

struct figure {
    const struct area_shapes *shapes; /* made up for a walk through figures, which is one area */
    enum casting casting;
    bool is_joined;    /* it holds figures, and must be one area */
    bool is_box;       /* each area is a rectangle */
    bool is_by_storey; /* it is made up for moves that take no step through a floor */
    const struct constraint *connected; /* what it implies for the router, or NULL */
    const struct figure *outer; /* the figure that its areas lie in or are ringed by, or NULL */

    uint32_t layer;
    bool *is_own;   /* of each face: a tile of its areas, and of no figure within them */
    uint32_t face;  /* the plainest of those, or NO_FACE */
    bool is_solid;  /* that one fits itself */
    int32_t fringe; /* cells between it and the background, outside the area */
    uint32_t shore; /* the first of those, or NO_FACE */
    int32_t wall;   /* the fewest cells between two of its areas that edges allow */
};

/* After the scarce faces have their role. Sets the board's figures. */
bool figures_cast(struct board *board, uint8_t *roles);

/* After the ways have theirs, and the background is known. */
bool figures_fringe(struct board *board, uint8_t *roles);

/* Whether a face can cover a wide area. A straight road fits itself too, but only in lanes. */
bool is_solid(const struct board *board, uint32_t face);

#define EACH_FIGURE(each, board)                                                                   \
    for (struct figure * (each) = (board)->figures;                                                \
         (each) && (each) < (board)->figures + (board)->figure_count; (each)++)

static inline bool figure_has(const struct board *board, const struct figure *figure, uint32_t face)
{
    return face != NO_FACE && marks_match(selector_marks(&figure->shapes->of->walk.through,
                                                         &board->scenario->faces[face]));
}

static inline bool is_bounded(const struct area_shapes *shapes)
{
    return shapes->is_rectangle || shapes->cells.high != RANGE_OPEN ||
           shapes->width.high != RANGE_OPEN || shapes->height.high != RANGE_OPEN;
}

#endif
