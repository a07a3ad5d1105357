/* How a picture is to be drawn, and the clock that may stop the writing of a file. */
#ifndef INLAY_RENDER_DRAWING_H
#define INLAY_RENDER_DRAWING_H

#include <inttypes.h>

#include "base/budget.h"
#include "io/png.h"
#include "scenario/projection.h"

enum { MAX_SCALE = 256, MAX_DRAWN_TILE_SIZE = 4096 };
#define MAX_PICTURE_AREA (UINT64_C(1) << 32)

/* Whether a picture of so many pixels may be written. If not, it adds an error. */
static inline bool picture_fits(uint64_t width, uint64_t height, struct messages *messages)
{
    return (MAX(width, height) <= MAX_IMAGE_SIDE && width * height <= MAX_PICTURE_AREA) ||
           messages_error(messages, NO_SOURCE,
                          "a picture of %" PRIu64 "x%" PRIu64
                          " is past the limit on picture size, %" PRIu64 " pixels and %d a side",
                          width, height, MAX_PICTURE_AREA, MAX_IMAGE_SIDE);
}

/* Zero is the default for each member. */
struct drawing {
    int32_t tile_width, tile_height; /* in place of the scenario's */
    int32_t scale;                   /* repeats each pixel */
    struct clock *clock;             /* polled, and told the progress */
    uint32_t threads;
    bool is_plan; /* of one storey */
    int32_t storey;
    /* For picture_with_marks(), of a layout whose pieces are whole. */
    bool shows_areas; /* tints each area of each [area] */
    bool shows_play;  /* draws a play that wins each [quest], where there is one */
};

/* Fills in the defaults. */
static inline struct drawing drawing_for(const struct scenario *scenario,
                                         const struct drawing *drawing)
{
    struct drawing full = *drawing;
    full.tile_width = full.tile_width ? full.tile_width : scenario->tile_width;
    full.tile_height = full.tile_height ? full.tile_height : scenario->tile_height;
    full.scale = full.scale ? full.scale : 1;
    return full;
}

/* Before the scale repeats its pixels. */
static inline struct projection drawing_view(const struct scenario *scenario,
                                             const struct drawing *drawing)
{
    const struct drawing full = drawing_for(scenario, drawing);
    return projection_of(scenario, full.tile_width, full.tile_height,
                         full.is_plan ? full.storey : ALL_STOREYS);
}

#endif
