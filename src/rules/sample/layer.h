/* One layer of one sample, as looks. It is read from glyphs, indices, pixels or voxels. */
#ifndef INLAY_RULES_SAMPLE_LAYER_H
#define INLAY_RULES_SAMPLE_LAYER_H

#include "load/pictures.h"
#include "scenario/art.h"

struct sample_layer {
    struct loader *loader;
    struct source source;
    uint32_t number;  /* among the layers of the map; NO_LAYER until a tile tells it */
    uint32_t nothing; /* the look of a space, and of what lies beyond its size */
    struct point size;
    uint32_t *looks;
};

/* Gives it a size, with `nothing` in each cell. */
void start_sample_layer(struct sample_layer *layer, struct point size);

/* Both are false after an error. The ending of the path says what kind of file it is. */
bool read_glyph_storeys(struct sample_layer *layer, struct storeys storeys);
bool read_sample_layer(struct sample_layer *layer, const char *path);

static inline size_t layer_cell(const struct sample_layer *layer, struct point at)
{
    return ((size_t)at.z * (size_t)layer->size.y + (size_t)at.y) * (size_t)layer->size.x +
           (size_t)at.x;
}

#endif
