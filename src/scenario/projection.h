/* Where the cells of a map lie in its picture. On each grid that is where Tiled has them. */
#ifndef INLAY_SCENARIO_PROJECTION_H
#define INLAY_SCENARIO_PROJECTION_H

#include "scenario/art.h"

enum { ALL_STOREYS = -1, MAX_CORNERS = 6 };

/* All lengths are in pixels. */
struct projection {
    enum grid_kind grid; /* as it is seen */
    bool staggers_even;
    bool is_of_cubes; /* a square map with storeys, seen as an isometric one */
    int32_t columns, rows;
    int32_t first_storey, storeys;   /* those that it shows */
    int32_t tile_width, tile_height; /* of the box round a cell */
    int32_t side, slant;             /* how far a hexagon's sides reach across the stagger */
    int32_t rise;                    /* from one storey to the next */
};

/* Of one storey, or of all. The tile size is that of a cell in a plan. */
struct projection projection_of(const struct scenario *scenario, int32_t tile_width,
                                int32_t tile_height, int32_t storey);

/* Gives the projection of a hexagonal grid the length of its sides. */
void set_hexagon_side(struct projection *view, int32_t side);

/* That in which sprites have their own size, and a square map is seen from above. */
static inline struct projection own_projection(const struct scenario *scenario)
{
    return projection_of(scenario, scenario->tile_width, scenario->tile_height, 0);
}

static inline bool projection_is_of_hexagons(const struct projection *view)
{
    return view->grid == GRID_HEX || view->grid == GRID_HEX_FLAT;
}

static inline uint32_t projection_sides(const struct projection *view)
{
    return projection_is_of_hexagons(view) ? MAX_CORNERS : SIDES;
}

struct picture_size {
    int64_t width, height;
};

struct picture_size projection_size(const struct projection *view);

/* The top left of the box round a cell, or round its floor. */
struct point cell_origin(const struct projection *view, struct point at);

/* From that origin, clockwise. Corner n is where side n starts. */
void cell_corners(const struct projection *view, struct point corners[MAX_CORNERS]);

/* Cells of one storey that lie level in the picture, from the left. Lines are drawn from 0. */
struct cell_line {
    struct point first, step;
    int32_t count;
};

struct cell_line projection_line(const struct projection *view, int32_t number);
int32_t projection_line_count(const struct projection *view);

/* Twice the distance from one line to the next. */
int32_t projection_double_pitch(const struct projection *view);

/* Whether it keeps its size, and hangs from the bottom left of its cell. */
bool art_hangs(const struct scenario *scenario, const struct art *art);

/* A sprite's art with the flip and the turn that it has in the picture. */
struct art art_as_seen(const struct scenario *scenario, uint32_t sprite);

/* The other way: what a pose of the picture does to the cell. */
static inline uint32_t pose_on_ground(enum grid_kind grid, uint32_t seen)
{
    return grid == GRID_ISOMETRIC && pose_flips(seen) ? pose_after(seen, 3) : seen;
}

#endif
