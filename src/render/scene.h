/* Planes of sprites, laid over each other and streamed as a PNG. */
#ifndef INLAY_RENDER_SCENE_H
#define INLAY_RENDER_SCENE_H

#include "art/artwork.h"
#include "render/drawing.h"
#include "render/painter.h"

struct scene {
    const struct scenario *scenario;
    struct projection view;  /* of the map, for which sprites are painted */
    struct projection cells; /* how those of the planes lie: the same, or as on a sheet */
    struct drawing drawing;
    /* Lowest first. A number past the scenario's sprites is an extra. A plane needs no `layer`. */
    const struct plane *planes;
    uint32_t plane_count;
    uint32_t top_count;  /* the last planes, which lie over all storeys */
    bool fits_cells;     /* nothing overhangs */
    struct point corner; /* then the top left of each cell, from the origin of its sprite */
    uint32_t extra_count;
    /* False when memory runs out. */
    bool (*paint_extra)(const struct scene *scene, struct painter *painter, uint32_t extra,
                        const struct image *image);
    int32_t margin; /* cells that each plane has past each side of the picture */
};

/* It has no planes yet. */
static inline struct scene scene_of_map(const struct scenario *scenario,
                                        const struct drawing *drawing)
{
    const struct projection view = drawing_view(scenario, drawing);
    return (struct scene){scenario, view, view, .drawing = *drawing};
}

/* Whether its picture is within the limits. It needs no planes. */
bool scene_check(const struct scene *scene, struct messages *messages);

bool scene_save(struct stream *stream, const struct scene *scene, struct messages *messages);

/* Four bytes for each pixel, and `stride` bytes from one row to the next. */
bool scene_copy(const struct scene *scene, uint8_t *rgba, size_t stride, struct messages *messages);

#endif
