/* A box of columns and rows in each of some storeys. Its sides are a cube's on every lattice. */
#ifndef INLAY_GENERATE_AREAS_PRISM_H
#define INLAY_GENERATE_AREAS_PRISM_H

#include <assert.h>

#include "scenario/map.h"

struct prism {
    struct box box; /* its rows count within a storey */
    int32_t z, depth;
};

static inline struct prism cell_prism(const struct map *map, uint32_t cell)
{
    const struct point at = map_position(map, cell);
    return (struct prism){{at.x, at.y, 1, 1}, at.z, 1};
}

static inline int64_t prism_volume(struct prism prism)
{
    return (int64_t)prism.box.width * prism.box.height * prism.depth;
}

/* Along rows, then storeys. May be NO_CELL. */
static inline uint32_t prism_cell(const struct map *map, struct prism prism, int32_t i)
{
    const struct box box = prism.box;
    assert(box.width > 0 && box.height > 0);
    const int32_t line = i / box.width;
    return map_locate(map, (struct point){box.x + i % box.width, box.y + line % box.height,
                                          prism.z + line / box.height});
}

/* One with no width is empty. */
static inline struct prism prism_union(struct prism a, struct prism b)
{
    if (a.box.width == 0 || b.box.width == 0)
        return a.box.width ? a : b;
    const int32_t z = MIN(a.z, b.z);
    return (struct prism){box_union(a.box, b.box), z, MAX(a.z + a.depth, b.z + b.depth) - z};
}

/* The line of cells across a side of a box, or with `inward` within it. */
static inline struct box box_side(struct box box, enum side side, bool inward)
{
    if (side_dx(side))
        return (struct box){side == WEST ? box.x - !inward : box.x + box.width - inward, box.y, 1,
                            box.height};
    return (struct box){box.x, side == NORTH ? box.y - !inward : box.y + box.height - inward,
                        box.width, 1};
}

static inline struct prism prism_side(struct prism prism, enum side side, bool inward)
{
    if (side < UP)
        return (struct prism){box_side(prism.box, side, inward), prism.z, prism.depth};
    return (struct prism){prism.box,
                          side == DOWN ? prism.z - !inward : prism.z + prism.depth - inward, 1};
}

#endif
