/* What is painted on a Tiled map, finite or infinite: the cells of the tile layers that are
 * sampled. */
#ifndef INLAY_FORMATS_TILED_PAINTING_H
#define INLAY_FORMATS_TILED_PAINTING_H

#include "formats/tiled/tiled.h"
#include "load/limits.h"
#include "scenario/scenario.h"

/* In 3D, the layers that have one name in their storeys are one layer. */
struct painted_layer {
    const struct tiled_layer *given; /* the first of those */
    const char *name;                /* as a rule file spells it, and unlike those below */
    uint32_t *gids;                  /* storey after storey */
};

/* An infinite map is cut down to the box round its tiles. */
struct painting {
    struct box box;             /* in Tiled's coordinates */
    int32_t depth;              /* 0 if it is taken as flat */
    size_t storey_cells, cells; /* of one storey, and of all */
    bool *is_outside; /* for each cell of a storey, whether it is in no chunk of an infinite map */
    struct painted_layer layers[MAX_LAYERS]; /* those with a tile on them, lowest first */
    uint32_t layer_count;
};

bool painting_read(const struct tiled *tiled, bool is_3d, struct arena *arena,
                   struct painting *painting);

#endif
