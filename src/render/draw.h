/* Turns a plan into pixels: textures, shores and outlines, and an emblem on top. */
#ifndef INLAY_RENDER_DRAW_H
#define INLAY_RENDER_DRAW_H

#include "base/budget.h"
#include "render/plan.h"

/* The image is at least TILE_DOTS wide and high. `scratch` has a byte for each of its pixels. */
void draw_plan(const struct plan *plan, const struct image *image, uint8_t *scratch,
               struct clock *clock);

#endif
