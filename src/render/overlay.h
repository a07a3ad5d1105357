/* The planes that show a layout's areas, and a play that wins each of its quests. */
#ifndef INLAY_RENDER_OVERLAY_H
#define INLAY_RENDER_OVERLAY_H

#include "render/scene.h"

enum { OVERLAY_SPRITES = 1152 };

struct overlay_planes {
    struct plane *at;
    uint32_t count;
};

/*
 * Those that the drawing asks for, with sprites numbered from `first_sprite`. Each piece of the
 * layout must be whole. False after an error: memory ran out, or the clock stopped.
 */
bool overlay_of(const struct scene *scene, const struct layout *layout, uint32_t first_sprite,
                struct arena *arena, struct messages *messages, struct overlay_planes *planes);

/* Of a sprite below OVERLAY_SPRITES. `near` has a bit for each side whose line covers the pixel. */
struct pixel overlay_pixel(uint32_t sprite, const struct projection *view, uint32_t near, int32_t x,
                           int32_t y);

#endif
