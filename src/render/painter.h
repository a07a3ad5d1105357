/* The picture of each face at one size: cut from its art and turned, or drawn. */
#ifndef INLAY_RENDER_PAINTER_H
#define INLAY_RENDER_PAINTER_H

#include "base/budget.h"
#include "render/plan.h"

struct painter {
    struct arena arena;
    const struct scenario *scenario;
    struct clock *clock; /* or NULL. Once it has stopped, images are left unfinished */
    struct style style;  /* made when the first face is drawn */
    struct image canvas;
    uint8_t *scratch;
};

/* Start it as {.scenario = ...}. Each image must have the same size. False when memory runs out. */
bool painter_paint(struct painter *painter, uint32_t face, enum setting setting,
                   const struct image *image);
void painter_free(struct painter *painter);

#endif
