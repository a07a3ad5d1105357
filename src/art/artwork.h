/* What every output shows of a layout: planes of sprites, and things with their properties. */
#ifndef INLAY_ART_ARTWORK_H
#define INLAY_ART_ARTWORK_H

#include "base/budget.h"
#include "scenario/art.h"
#include "scenario/layout.h"

enum { MAX_PLANES = 1024 };

/*
 * A grid of the map's size with at most one sprite in each cell, drawn in reading order. A layer
 * of the map has its own plane. Sprites that are stacked, shifted or faded make further ones.
 */
struct plane {
    const char *name;                  /* unlike any other: the layer's, or that and " 2" and on */
    const struct drawing_layer *layer; /* says whether it is visible */
    const uint32_t *sprites;           /* for each cell; see sprite_art() */
    uint32_t opacity;                  /* of FULL_OPACITY, with that of the layer in it */
    struct point offset;               /* in pixels of the scenario's tile size, likewise */
    bool is_own;      /* it has the art of the tiles of `layer->layer`, or what replaces it */
    bool tells_tiles; /* it is own, and its sprites are the faces of the layout */
};

struct artwork {
    const struct plane *planes; /* lowest first */
    uint32_t plane_count;
    bool is_plain;  /* there is one plane for each layer of the map, and each tells its tiles */
    int32_t margin; /* cells that each plane has past each side of the map */
};

/*
 * The result lives in the arena and may point into the layout. Without art sections it costs
 * nothing. The clock may be NULL. False after an error.
 */
bool artwork_of(const struct scenario *scenario, const struct layout *layout, struct arena *arena,
                struct clock *clock, struct messages *messages, struct artwork *artwork);

/* The same with the margin of a range of chunks, whose sprites may reach into its picture. */
bool padded_artwork_of(const struct scenario *scenario, const struct layout *layout,
                       struct arena *arena, struct clock *clock, struct messages *messages,
                       struct artwork *artwork);

struct property {
    const char *name;
    struct value value;
};

/* A tile or placed piece that has a property or lies on a layer of objects. */
struct game_thing {
    uint32_t part, layer;
    uint32_t face, cell; /* its first on the map */
    struct box box;      /* in cells, within its storey */
    int32_t z, depth;
    const struct property *properties; /* in file order, no name twice */
    uint32_t property_count;
};

struct game_things {
    const struct game_thing *at; /* layer by layer, in the reading order of their first cells */
    uint32_t count;
};

/* Likewise. Each piece of the layout must be whole. */
bool game_things_of(const struct scenario *scenario, const struct layout *layout,
                    struct arena *arena, struct clock *clock, struct messages *messages,
                    struct game_things *things);

#endif
