/* A layout: the face that each cell of each layer shows. */
#ifndef INLAY_SCENARIO_LAYOUT_H
#define INLAY_SCENARIO_LAYOUT_H

#include "scenario/placement.h"

struct layout {
    uint32_t *faces; /* layer after layer; BLANK in a hole or an uncovered cell */
    uint32_t cells;  /* of one layer */
    uint32_t layer_count;
    uint64_t seed;
    uint32_t *surround; /* the faces of the scenario's `padded`, for its margin; or NULL */
};

/* Makes a layout of blanks. False when memory runs out. */
bool layout_init(struct layout *layout, const struct scenario *scenario);
void layout_free(struct layout *layout);

/* How many faces it has: a slot is one cell of one layer. */
static inline size_t layout_slots(const struct layout *layout)
{
    return (size_t)layout->cells * layout->layer_count;
}

static inline uint32_t *layout_layer(const struct layout *layout, uint32_t layer)
{
    return layout->faces + (size_t)layer * layout->cells;
}

/* Writes its faces. False, with nothing written, if one would lie outside the map or in a hole. */
bool layout_lay(struct layout *layout, const struct scenario *scenario,
                const struct placement *placement);

/* The marks of a cell on all layers. */
uint32_t layout_marks(const struct scenario *scenario, const struct layout *layout,
                      const struct selector *selector, uint32_t cell);

/* Whether a thing of the selector, which need not be given, covers a cell. */
bool layout_covers(const struct scenario *scenario, const struct layout *layout,
                   const struct selector *selector, uint32_t cell);

struct placed_piece {
    const struct part *part;
    const struct orientation *orientation;
    int32_t x, y, z; /* the least of its cells, within the seams */
    struct point size;
    size_t next; /* where the search goes on */
};

/*
 * Whether a face in a cell is the first of its placement on the map. That is the orientation's
 * first, unless the rim of an open map cuts the piece.
 */
bool face_leads(const struct scenario *scenario, uint32_t face, uint32_t cell);

/*
 * The box of the placement that has a face in a cell. Only on an open map can it start outside. It
 * has the rows of its lowest storey.
 */
struct box placement_box(const struct scenario *scenario, uint32_t face, uint32_t cell);

/* Copies the cells that two parts of one world both have. */
void layout_paste(struct layout *to, const struct map *to_map, const struct layout *from,
                  const struct map *from_map);

/* Copies the faces, the seed and the surround. False when memory runs out. It must be freed. */
bool layout_copy(struct layout *to, const struct layout *from, const struct scenario *scenario);

/* Starts zeroed, and steps through the layers in reading order. False after the last piece. */
bool next_piece(const struct layout *layout, const struct scenario *scenario,
                struct placed_piece *piece);

#endif
