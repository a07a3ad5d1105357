/* The voxels of a face whose part has a model, as a picture. */
#ifndef INLAY_RENDER_MODEL_H
#define INLAY_RENDER_MODEL_H

#include "render/pixels.h"
#include "scenario/scenario.h"

/* Lower voxels are darker. */
void draw_model_from_above(const struct scenario *scenario, const struct face *face,
                           const struct image *image, struct clock *clock);

/* The image is a cell wide and two high, with the cell in its lower half. */
void draw_model_aslant(const struct scenario *scenario, const struct face *face,
                       const struct image *image, struct clock *clock);

#endif
