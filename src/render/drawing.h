/* How a picture is to be drawn, and the clock that may stop the writing of a file. */
#ifndef INLAY_RENDER_DRAWING_H
#define INLAY_RENDER_DRAWING_H

#include "base/budget.h"
#include "scenario/scenario.h"

enum { MAX_SCALE = 256, MAX_DRAWN_TILE_SIZE = 4096 };
#define MAX_PICTURE_AREA (UINT64_C(1) << 32)

/* Zero is the default for each member. */
struct drawing {
    int32_t tile_width, tile_height; /* in place of the scenario's */
    int32_t scale;                   /* repeats each pixel */
    struct clock *clock;             /* polled, and told the progress */
    uint32_t threads;
};

/* Fills in the defaults. */
static inline struct drawing drawing_for(const struct scenario *scenario,
                                         const struct drawing *drawing)
{
    return (struct drawing){drawing->tile_width ? drawing->tile_width : scenario->tile_width,
                            drawing->tile_height ? drawing->tile_height : scenario->tile_height,
                            drawing->scale ? drawing->scale : 1, drawing->clock, drawing->threads};
}

#endif
