/* A box of coloured voxels. */
#ifndef INLAY_BASE_VOXELS_H
#define INLAY_BASE_VOXELS_H

#include <stddef.h>

#include "base/pixel.h"

enum { VOXEL_COLORS = 256 };

/* As on a map, x runs east, y south and z up. */
struct voxels {
    int32_t width, height, depth;
    const uint8_t *cells;               /* along rows, then storeys: places in `palette` */
    struct pixel palette[VOXEL_COLORS]; /* the first is clear, and the others are opaque */
};

static inline size_t voxels_count(const struct voxels *voxels)
{
    return (size_t)voxels->width * (size_t)voxels->height * (size_t)voxels->depth;
}

static inline size_t voxels_place(const struct voxels *voxels, int32_t x, int32_t y, int32_t z)
{
    return ((size_t)z * (size_t)voxels->height + (size_t)y) * (size_t)voxels->width + (size_t)x;
}

#endif
