/*
 * The dual of a table: a map of its own, in which each cell is a window and each tile a pattern.
 * Neighbours fit where they overlap alike, so the ordinary fill can draw it. It only proposes
 * layouts: the trackers of the map itself judge them.
 */
#ifndef INLAY_GENERATE_DUAL_H
#define INLAY_GENERATE_DUAL_H

#include "generate/fill/frame.h"
#include "generate/odds/odds.h"

struct dual {
    struct board *primal;
    const struct constraint *constraint;
    const struct window_table *table;
    struct point origin; /* of the window that is its first cell */

    struct scenario scenario;
    uint32_t *faces;    /* of each pattern, or BLANK if no map can show it */
    uint32_t *patterns; /* of each face */
    struct layout layout;
    struct board board;
    struct draft draft;
    struct odds odds;

    /* For frames.c */
    struct frame frame;
    uint32_t *places; /* of each cell, in the latest frame that had it */
    LIST(uint32_t) order;

    /* For redraw.c */
    struct tuples demands;
    LIST(const uint64_t *) demanded; /* the rows that meet each */
    LIST(uint32_t) shown;            /* for each place, the stacks that its window has now */
};

/* One for each table that has a window. Starts zeroed. */
struct duals {
    struct dual *at;
    uint32_t count;
};

/* encoding.c: makes the scenario. Its map has no width if there is no window. */
bool dual_encode(struct dual *dual);

/* supports.c: takes the masks of the map over. With `keeps_filled`, so are cells that are drawn. */
bool dual_restrict(struct dual *dual, bool keeps_filled);

/* frames.c: sets `frame` up over a box in each storey, with `leeway` as for masks_for_fill(). */
bool dual_open_frame(struct dual *dual, struct box box, uint32_t leeway);

/* ABSENT for a cell that is not in the frame. */
uint32_t dual_place(const struct dual *dual, uint32_t cell);

/* The search begins with these places, and goes outward from them. It leaves `frame.rows`. */
void dual_put_next(struct dual *dual, uint32_t place);
bool dual_solve_frame(struct dual *dual, struct stencil_hooks hooks, uint32_t max_failures,
                      struct random *random);

/* sowing.c: brings the tiles of a filled dual nearer to their shares, where they are far off. */
void dual_sow(struct dual *dual);

/* dual.c */
bool duals_start(struct duals *duals, struct board *primal);
void duals_free(struct duals *duals);

/* Draws the tables whose lowest layer this is, and fills all their layers to match. */
bool duals_fill(struct duals *duals, struct odds *odds, uint32_t layer);

/* Whether a layout that they have filled keeps every rule. */
bool duals_are_exact(const struct duals *duals);

/* After the masks of the map have changed. */
void duals_restrict(struct duals *duals);

/*
 * redraw.c: draws windows anew until those round the draft's changes are patterns again. A changed
 * cell keeps what `focus`, which may be NULL, sees in it. Windows at most `margin` further away may
 * change too. False if that fails.
 */
bool duals_mend(struct duals *duals, struct draft *draft, const struct constraint *focus,
                int32_t margin, struct random *random);

/*
 * Adds to the harm of a site the cells round it that would have to change for it to show a face.
 * TOO_COSTLY where some window over it has no such pattern.
 */
int64_t duals_upheaval(struct duals *duals, uint32_t cell, uint32_t face, int64_t harm);

/* Draws the windows that begin in a box, in any storey, anew, with no regard for what they were. */
bool duals_redraw(struct duals *duals, struct draft *draft, const struct constraint *table,
                  struct box box, struct random *random);

/* Where on the map the window begins that is a cell of the dual. */
static inline struct point dual_start(const struct dual *dual, uint32_t cell)
{
    return point_plus(dual->origin, map_position(&dual->scenario.map, cell));
}

/* The map's cells in one of the dual's. False in a hole. */
static inline bool dual_window(const struct dual *dual, uint32_t cell, uint32_t *cells)
{
    return table_window(dual->primal->map, dual->table, &dual->constraint->in,
                        dual_start(dual, cell), cells);
}

/* The map's cell that has some number in one of the dual's. */
static inline uint32_t dual_member(const struct dual *dual, uint32_t cell, uint32_t number)
{
    const struct map *map = dual->primal->map;
    return map_locate(
        map, position_shifted(map, dual_start(dual, cell), table_offset(map, dual->table, number)));
}

/* The face with which a look stands by itself on a layer, or NO_FACE. */
static inline uint32_t face_alone(const struct board *board, uint32_t layer, uint32_t look)
{
    const uint32_t face = board->scenario->orientations[look].first_face;
    return board->layers[layer].rows[face] < board->layers[layer].tile_count ? face : NO_FACE;
}

#endif
