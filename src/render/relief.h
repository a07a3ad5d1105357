/* A square picture, laid on an isometric cell and raised: floors, walls and cubes. */
#ifndef INLAY_RENDER_RELIEF_H
#define INLAY_RENDER_RELIEF_H

#include "render/plan.h"

struct relief {
    const struct plan *plan; /* which gives each place its height */
    const struct image *top;
    bool is_art;      /* the top shows on the sides too, in place of the plan's textures */
    bool has_storeys; /* land and water are then cubes */
};

/* The image is a cell wide and two high, with the cell in its lower half. */
void draw_relief(const struct relief *relief, const struct image *image, struct clock *clock);

/* Stands a picture on the middle of the cell. */
void stand_on_relief(const struct relief *relief, const struct image *figure,
                     const struct image *image);

#endif
