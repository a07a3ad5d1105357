/* A layout, with its pieces in their public form. */
#ifndef INLAY_API_LAYOUT_H
#define INLAY_API_LAYOUT_H

#include "api/context.h"
#include "api/scenario.h"
#include "scenario/layout.h"

struct inlay_layout {
    const inlay_scenario *scenario;
    struct layout inner;
    LIST(inlay_piece) pieces;
    bool *is_unknown;  /* for each cell of each layer of an old layout; or NULL */
    bool is_of_glyphs; /* it was read from text, which may not say how a tile is turned */
    char *origin;      /* the name that it was read by, or NULL */
    struct point at;   /* where the top left cell of that file lies */
};

/* Takes over `inner` and leaves it zeroed. NULL when memory runs out. */
inlay_layout *layout_publish(const inlay_scenario *scenario, struct layout *inner);

/* With a copy of `inner`, and the scenario and origin of `model`. Likewise. */
inlay_layout *layout_like(const inlay_layout *model, const struct layout *inner);

/* After a change to the pieces. False when memory runs out, which only a longer list can cause. */
bool list_pieces(inlay_layout *layout);

/* Whether the layout has that layer, and `count` is its number of cells. */
bool check_layer_size(const inlay_layout *layout, uint32_t layer, size_t count,
                      struct messages *messages);

/* The value of a measure that the scenario has, by the context's clock. False after an error. */
bool layout_measure(inlay_context *context, const inlay_layout *layout, size_t number,
                    int64_t *value);

/* The cell at a caller's position, be it a hole. NO_CELL past any side of the map. */
static inline uint32_t cell_within(const struct map *map, struct point at)
{
    if (at.x < 0 || at.y < 0 || at.z < 0 || at.x >= map->width || at.y >= map_rows(map) ||
        at.z >= map_depth(map))
        return NO_CELL;
    return (uint32_t)((at.z * map_rows(map) + at.y) * map->width + at.x);
}

#endif
