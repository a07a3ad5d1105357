/* Some cells of one layer as a patch for the fill to search, with their surroundings fixed. */
#ifndef INLAY_GENERATE_FRAME_H
#define INLAY_GENERATE_FRAME_H

#include "generate/board/board.h"

/* Starts zeroed but for `board`. A place is the number of a cell in the patch. */
struct frame {
    const struct board *board;
    const struct layer *layer;
    struct stencil_search search;
    LIST(uint32_t) cells; /* of each place */
    LIST(uint32_t) order; /* the places to cover */
    LIST(uint32_t) next;  /* these three are as in struct patch */
    LIST(uint32_t) rows;
    LIST(uint64_t) live;
    LIST(uint32_t) fixed;  /* the places that are not searched, and constrain their neighbours */
    LIST(uint32_t) ranked; /* for spiral_order(), */
    LIST(bool) is_upright; /* which says of each place whether its leg is */
    uint32_t *places;      /* of each cell, in a frame that is not simple */
    bool has_places;       /* whether `places` is in use */
    int32_t width, height; /* of the box that `next` was made for, or 0 */
    bool is_pushed;        /* whether the stagger pushes that box's first line */
    bool out_of_memory;
};

/* How to scan a box. The first three bits make SCANS ways. Winding reverses every other line. */
enum { SCAN_LEFTWARD = 1, SCAN_UPWARD = 2, SCAN_COLUMNS = 4, SCANS = 8, SCAN_WINDING = 8 };

/*
 * A box may reach past the edges of the map. On a 3D map it goes through all storeys, and the scan
 * climbs them at each position, so that a dead end comes soon after its cause.
 */
struct frame_plan {
    struct box core;     /* its cells are kept */
    struct box searched; /* the core, and cells that are covered only to see that they can be */
    struct box whole;    /* those, and cells that are only propagated */
    bool redraws;        /* whether filled cells in the core are taken too, or only open ones */
    uint32_t scan, leeway;
    bool is_fenced; /* whether open cells below `whole` count as the outside, in a simple frame */
};

/*
 * Sets up a frame over boxes. Where frame_is_simple(), that reads nothing of the map but the box
 * and the ring round it, so several threads can do it. False if some cell can take no row.
 */
bool frame_over(struct frame *frame, const struct layer *layer, const struct frame_plan *plan);

/* Whether the layer has no ties but its sides, and the box does not reach round to itself. */
bool frame_is_simple(const struct board *board, const struct layer *layer, struct box whole);

static inline uint64_t *frame_live(const struct frame *frame, uint32_t place)
{
    return frame->live.at + (size_t)place * frame->layer->words;
}

struct patch frame_patch(const struct frame *frame);

void frame_free(struct frame *frame);

#endif
