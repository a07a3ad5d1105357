/* The picture of each sprite: cut from its art and turned, or drawn. */
#ifndef INLAY_RENDER_PAINTER_H
#define INLAY_RENDER_PAINTER_H

#include "base/budget.h"
#include "render/plan.h"
#include "scenario/art.h"

struct painter {
    struct arena arena;
    const struct scenario *scenario;
    struct clock *clock; /* or NULL. Once it has stopped, images are left unfinished */
    struct style style;  /* made when the first face is drawn */
    struct image canvas;
    uint8_t *scratch;
};

/* Where a sprite is drawn: from its cell's top left, in pixels of the scenario's tile size. */
struct box sprite_box(const struct scenario *scenario, uint32_t sprite);

/*
 * Start it as {.scenario = ...}. The images of all faces without art must have the same size. False
 * when memory runs out.
 */
bool painter_paint(struct painter *painter, uint32_t sprite, enum setting setting,
                   const struct image *image);
void painter_free(struct painter *painter);

#endif
