/* The picture of each sprite: cut from its art and turned, or drawn. */
#ifndef INLAY_RENDER_PAINTER_H
#define INLAY_RENDER_PAINTER_H

#include "base/budget.h"
#include "render/plan.h"

struct painter {
    struct arena arena;
    const struct scenario *scenario;
    struct projection view;
    struct clock *clock; /* or NULL. Once it has stopped, images are left unfinished */
    struct style style;  /* made when the first face is drawn */
    LIST(struct pixel) canvas, shrunk, framed;
    LIST(uint8_t) scratch;
};

/* Where a sprite is drawn, in pixels from the origin of its cell. */
struct box sprite_box_in(const struct scenario *scenario, const struct projection *view,
                         uint32_t sprite);

/* The same at the scenario's tile size. */
struct box sprite_box(const struct scenario *scenario, uint32_t sprite);

/* Likewise the box round some sprites, which a sheet of them has for each. Any may be BLANK. */
struct box sheet_box(const struct scenario *scenario, const struct projection *view,
                     const uint32_t *sprites, size_t count);

/* From pixels of the scenario's tile size to those of the view, rounded down. */
struct point pixels_in_view(const struct scenario *scenario, const struct projection *view,
                            int32_t x, int32_t y);

/*
 * Start it as {.scenario = ..., .view = ...}. The image is clear. It shows the sprite's box, or on
 * a square grid is filled by the sprite. False when memory runs out.
 */
bool painter_paint(struct painter *painter, uint32_t sprite, enum setting setting,
                   const struct image *image);

/* The same where the image shows another box, whose top left is given. */
bool painter_paint_from(struct painter *painter, uint32_t sprite, enum setting setting,
                        struct point corner, const struct image *image);
void painter_free(struct painter *painter);

#endif
