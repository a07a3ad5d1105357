/*
 * Which surface lies where in a face that has no art. A plan depends on the face alone, never on
 * its neighbours, so that an atlas can hold the picture; edges that fit give lines that meet.
 */
#ifndef INLAY_RENDER_PLAN_H
#define INLAY_RENDER_PLAN_H

#include "render/style.h"
#include "scenario/projection.h"

/* Positions in a tile run from 0 to TILE_SPAN. */
enum { DOT = 256, TILE_SPAN = TILE_DOTS * DOT, HALF_SPAN = TILE_SPAN / 2 };

/* Corner n is where side n starts, going clockwise. On a square: NW, NE, SE, SW. */
enum { CORNERS = 4, MAX_PLAN_SURFACES = 1 + 2 * MAX_CORNERS };

enum plan_kind {
    PLAN_CORNERS, /* each corner's surface spreads until it meets another; ways lie on top */
    PLAN_WEDGES,  /* each side's surface reaches to the middle */
    PLAN_CAP,     /* surface 0 as a crust on surface 1 */
    PLAN_BLOCK    /* surface 1 as a part of an outlined shape, on surface 0 */
};

/* It covers the centre of the tile, and has a bit for each side's middle and each corner. */
struct way {
    uint8_t surface;
    uint32_t sides, corners;
};

enum emblem { EMBLEM_NONE, EMBLEM_ICON, EMBLEM_TOKEN, EMBLEM_LETTER };

struct plan {
    enum plan_kind kind;
    const struct point *corners; /* of a hexagon, as positions; NULL on a square */
    struct surface surfaces[MAX_PLAN_SURFACES];
    uint32_t words[MAX_PLAN_SURFACES]; /* what each surface stands for */
    uint8_t surface_count;
    uint8_t around[MAX_CORNERS]; /* the surface of each corner, or of each side's wedge */
    bool has_wedge[MAX_CORNERS];
    /* The lowest first. In a PLAN_BLOCK, the first has the cells of the shape. */
    struct way ways[MAX_CORNERS];
    uint8_t way_count;
    bool has_rim; /* borders between surfaces take the colour of `own` */
    struct surface own;
    enum emblem emblem;
    uint32_t letter;
    int32_t emblem_x, emblem_y; /* from the middle of the tile, in dots */
};

/* Alone, a cell of a piece is outlined all round. */
enum setting { FACE_IN_PIECE, FACE_ALONE };

struct plan plan_of_face(const struct style *style, uint32_t face, enum setting setting);

/* The number of the surface at a position. */
uint8_t plan_surface_at(const struct plan *plan, int32_t x, int32_t y);
uint8_t hexagon_surface_at(const struct plan *plan, int32_t x, int32_t y);

/* A dot of its texture. */
struct pixel surface_texel(const struct surface *surface, int32_t x, int32_t y);

/* Dots of a hexagon are square, and about so many fit across it. */
enum { HEXAGON_DOTS = 21 };

/* The image is at least TILE_DOTS wide and high. `scratch` has a byte for each of its pixels. */
void draw_plan(const struct plan *plan, const struct image *image, uint8_t *scratch,
               struct clock *clock);

#endif
