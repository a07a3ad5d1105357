/*
 * The areas of one class, as a label in each cell. The draft updates the labels before it asks any
 * tracker, and takes that back with the move. While a move is being made they are as before it.
 */
#ifndef INLAY_GENERATE_LABELS_H
#define INLAY_GENERATE_LABELS_H

#include "generate/areas/prism.h"
#include "generate/cost/things.h"

/* The bits of a cell are the sides that can be crossed within its area, and these. */
enum {
    HEADS_SQUARE = 1 << MAX_SIDES, /* it is the top left of four that all join */
    HEADS_TRIPLE = HEADS_SQUARE,   /* a hexagon joins those across sides 0 and 1, and they join */
    HEADS_NEXT_TRIPLE = HEADS_TRIPLE << 1, /* the same for sides 1 and 2 */
    HEADS_BLOCK = HEADS_NEXT_TRIPLE << 1,  /* it is the top left of a block of the thickness */
    IS_THIN = HEADS_BLOCK << 1
};

struct labelled {
    uint32_t label; /* from 1, or 0 in no area */
    uint32_t bits;
};

struct relabelling {
    uint32_t cell;
    struct labelled old;
};

enum { AXES = 3 };

/* One area. It has no cells while its label is not in use. */
struct area_tract {
    uint32_t cells, first; /* `first` begins the ring of its cells */
    int32_t spans[AXES];   /* its columns, rows and storeys, where a rule asks */
    int32_t knots;         /* steps less squares, or less triples of hexagons */
    struct box box;        /* if it has a width. Across a seam it is the whole way round */
    bool is_spare;
};

struct labelling {
    const struct area_class *class;
    const struct area_shapes *shapes; /* or NULL */
    int32_t thickness;
    struct labelling *next;
    uint32_t number;        /* among those of the draft, from 1 */
    uint32_t layers;        /* that bear on it */
    uint8_t *traits;        /* of each face: the sides that it opens, and then its marks */
    uint32_t sides, onward; /* a bit for each side, and for one of each two that are opposite */

    struct labelled *cells;
    uint32_t *after, *before; /* in the ring of each cell's area */
    struct thing_plane members;
    LIST(struct area_tract) tracts;
    uint32_t count;                   /* of the areas */
    struct violations lines;          /* the cells of each area in each column, row and storey */
    LIST(struct tracker *) observers; /* these see() each cell whose label changes */

    LIST(struct relabelling) log; /* of the move, each cell once */
    uint64_t *is_logged;
    LIST(uint32_t) touched, emptied, spare;
};

/* Gives the tracker, which may be NULL, an interest in its faces. NULL when memory runs out. */
struct labelling *labelling_for(struct draft *draft, struct tracker *tracker,
                                const struct area_class *class);

/* For the draft. The update is false if it gave up at the horizon. */
bool labellings_update(struct draft *draft);
void labellings_settle(struct draft *draft, bool keep);
void labellings_catch_up(struct draft *draft, uint32_t layer);
void labellings_free(struct draft *draft);

/* For the update: logs and sets or clears one of the bits of a cell. */
void labelling_set_bit(struct draft *draft, struct labelling *areas, uint32_t cell, uint32_t bit,
                       bool is_set);

/* Its last step, in thickness.c: brings IS_THIN up to date round the cells in `touched`. */
void find_thin_cells(struct draft *draft, struct labelling *areas);

/* From the board as it is now. */
bool is_member(const struct board *board, const struct labelling *areas, uint32_t cell);

/* The highest layer that can put a cell in an area. */
uint32_t class_stage(const struct board *board, const struct area_class *class);

struct box tract_box(const struct board *board, struct labelling *areas, uint32_t label);
struct prism tract_prism(const struct board *board, struct labelling *areas, uint32_t label);

static inline uint32_t label_at(const struct labelling *areas, uint32_t cell)
{
    return cell == NO_CELL ? 0 : areas->cells[cell].label;
}

/* Whether its area goes on across all sides of a cell. */
static inline bool is_inmost(const struct labelling *areas, uint32_t cell)
{
    return !(~areas->cells[cell].bits & areas->sides);
}

/* The cells of the box round an area, where a rule asks for its spans. */
static inline int64_t tract_volume(const struct area_tract *tract)
{
    return (int64_t)tract->spans[0] * tract->spans[1] * MAX(tract->spans[2], 1);
}

static inline int64_t tract_loops(const struct area_tract *tract)
{
    return (int64_t)tract->knots - tract->cells + 1;
}

#define EACH_CELL_OF(cell, areas, label)                                                           \
    for (uint32_t(cell) = (areas)->tracts.at[label].first,                                         \
        left_ = (areas)->tracts.at[label].cells;                                                   \
         left_; left_--, (cell) = (areas)->after[cell])

#define EACH_RELABELLING(each, areas) EACH_IN (const struct relabelling, each, (areas)->log)

#endif
