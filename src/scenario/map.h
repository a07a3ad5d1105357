/* The grid: its size, holes and seams, and sets of its cells. A cell is y * width + x. */
#ifndef INLAY_SCENARIO_MAP_H
#define INLAY_SCENARIO_MAP_H

#include "base/bitset.h"
#include "scenario/lattice.h"

enum symmetry {
    SYMMETRY_NONE,
    SYMMETRY_MIRROR_X,
    SYMMETRY_MIRROR_Y,
    SYMMETRY_ROTATE_180,
    SYMMETRY_MIRROR_XY,
    SYMMETRY_ROTATE_90
};

enum { MAX_MOTIONS = 2, MAX_ORBIT = 4 };

/* The poses of the whole map, as in pose.h, that tie each cell to its images under a symmetry. */
struct motions {
    uint32_t count;
    uint32_t poses[MAX_MOTIONS];
    uint32_t backs[MAX_MOTIONS]; /* the motion that undoes each */
};

#define NO_CELL UINT32_MAX

struct box {
    int32_t x, y, width, height;
};

struct map {
    const struct lattice *lattice;
    int32_t width, height;
    bool wrap_x, wrap_y;
    bool weights_are_shares; /* of the lowest layer's cells, and not the odds of each choice */
    enum symmetry symmetry;
    const uint64_t *holes;  /* a bit for each cell, or NULL for none */
    uint32_t border[SIDES]; /* the label that the outside and holes show to that side of a cell */
    /* It is cut out of an endless world: anything fits its rim, and pieces may reach past it. */
    bool is_open;
    int64_t left, top; /* where its cell 0,0 then lies in the world */
};

/* A part of a set that has a bit for each cell of the map. The words round it are all 0. */
struct cell_span {
    uint32_t first_word, word_count;
    uint64_t words[];
};

/* What a list of regions comes to. It never includes a hole. */
struct area {
    const struct cell_span *cells; /* or NULL for every cell that is no hole */
    struct box box;                /* round its cells */
    uint32_t size;
};

static inline enum side side_opposite(enum side side)
{
    return (enum side)((side + 2) % SIDES);
}

static inline const char *side_name(enum side side)
{
    static const char *const names[SIDES] = {"north", "east", "south", "west"};
    return names[side];
}

static inline const char *symmetry_name(enum symmetry symmetry)
{
    static const char *const names[] = {"none",       "mirror-x",  "mirror-y",
                                        "rotate-180", "mirror-xy", "rotate-90"};
    return names[symmetry];
}

static inline int32_t side_dx(enum side side)
{
    return (side == EAST) - (side == WEST);
}

static inline int32_t side_dy(enum side side)
{
    return (side == SOUTH) - (side == NORTH);
}

static inline bool box_has(struct box box, int32_t x, int32_t y)
{
    return x >= box.x && x < box.x + box.width && y >= box.y && y < box.y + box.height;
}

/* The box round two boxes. One with no width is empty. */
static inline struct box box_union(struct box a, struct box b)
{
    if (a.width == 0 || b.width == 0)
        return a.width ? a : b;
    const int32_t x = MIN(a.x, b.x), y = MIN(a.y, b.y);
    return (struct box){x, y, MAX(a.x + a.width, b.x + b.width) - x,
                        MAX(a.y + a.height, b.y + b.height) - y};
}

/* Holes included. */
static inline uint32_t map_cells(const struct map *map)
{
    return (uint32_t)map->width * (uint32_t)map->height;
}

static inline int32_t map_x(const struct map *map, uint32_t cell)
{
    return (int32_t)(cell % (uint32_t)map->width);
}

static inline int32_t map_y(const struct map *map, uint32_t cell)
{
    return (int32_t)(cell / (uint32_t)map->width);
}

static inline struct box map_box(const struct map *map)
{
    return (struct box){0, 0, map->width, map->height};
}

static inline struct box cell_box(const struct map *map, uint32_t cell)
{
    return (struct box){map_x(map, cell), map_y(map, cell), 1, 1};
}

static inline bool map_is_hole(const struct map *map, uint32_t cell)
{
    return map->holes && bitset_has(map->holes, cell);
}

static inline bool map_wraps(const struct map *map, enum side side)
{
    return side_dx(side) ? map->wrap_x : map->wrap_y;
}

/* The cells between a cell and the nearest side of the map. */
static inline int32_t map_depth(const struct map *map, uint32_t cell)
{
    const int32_t x = map_x(map, cell), y = map_y(map, cell);
    return MIN(MIN(x, map->width - 1 - x), MIN(y, map->height - 1 - y));
}

/* Whether some cell may have the outside or a hole across a side. */
static inline bool map_has_border(const struct map *map, enum side side)
{
    return map->holes || !map_wraps(map, side);
}

/* The cell at a position, round the seams. NO_CELL outside the map and in a hole. */
static inline uint32_t map_cell(const struct map *map, int32_t x, int32_t y)
{
    if (x < 0 || x >= map->width) {
        if (!map->wrap_x)
            return NO_CELL;
        x = modulo(x, map->width);
    }
    if (y < 0 || y >= map->height) {
        if (!map->wrap_y)
            return NO_CELL;
        y = modulo(y, map->height);
    }
    const uint32_t cell = (uint32_t)y * (uint32_t)map->width + (uint32_t)x;
    return map_is_hole(map, cell) ? NO_CELL : cell;
}

static inline uint32_t map_offset(const struct map *map, uint32_t cell, int32_t dx, int32_t dy)
{
    return map_cell(map, map_x(map, cell) + dx, map_y(map, cell) + dy);
}

static inline uint32_t map_neighbour(const struct map *map, uint32_t cell, enum side side)
{
    return map_offset(map, cell, side_dx(side), side_dy(side));
}

#define EACH_SIDE(side, map) for (enum side side = 0; (side) < (map)->lattice->side_count; (side)++)

/* map_neighbour() for any lattice, and `steps` cells on in a straight line. */
static inline uint32_t map_step(const struct map *map, uint32_t cell, enum side side, int32_t steps)
{
    const struct point step = map->lattice->steps[side];
    return map_offset(map, cell, steps * step.x, steps * step.y);
}

static inline bool map_is_of_squares(const struct map *map)
{
    return map->lattice == &square_lattice;
}

static inline const struct motions *motions_of(const struct map *map)
{
    static const struct motions all[] = {[SYMMETRY_MIRROR_X] = {1, {4}, {0}},
                                         [SYMMETRY_MIRROR_Y] = {1, {6}, {0}},
                                         [SYMMETRY_ROTATE_180] = {1, {2}, {0}},
                                         [SYMMETRY_MIRROR_XY] = {2, {4, 6}, {0, 1}},
                                         [SYMMETRY_ROTATE_90] = {2, {1, 3}, {1, 0}}};
    return &all[map->symmetry];
}

#define EACH_MOTION(motion, map)                                                                   \
    for (uint32_t motion = 0; (motion) < motions_of(map)->count; (motion)++)

/* Where a box of a picture comes to lie when the picture takes a pose. */
static inline struct box box_in_pose(struct box box, int32_t width, int32_t height, uint32_t pose)
{
    const int32_t right = width - box.x - box.width, below = height - box.y - box.height;
    const int32_t near = pose & 4 ? right : box.x, far = pose & 4 ? box.x : right;
    if (pose % 2)
        return (struct box){pose & 2 ? box.y : below, pose & 2 ? far : near, box.height, box.width};
    return (struct box){pose & 2 ? far : near, pose & 2 ? below : box.y, box.width, box.height};
}

/* Where a motion takes a cell. Loading refuses holes that are not symmetric. */
static inline uint32_t map_image(const struct map *map, uint32_t cell, uint32_t motion)
{
    const struct box image =
        box_in_pose(cell_box(map, cell), map->width, map->height, motions_of(map)->poses[motion]);
    return (uint32_t)image.y * (uint32_t)map->width + (uint32_t)image.x;
}

/* Lists a cell, and then the others that the symmetry ties it to. Returns how many those are. */
static inline uint32_t map_orbit(const struct map *map, uint32_t cell, uint32_t cells[MAX_ORBIT])
{
    uint32_t count = 1;
    cells[0] = cell;
    for (uint32_t from = 0; from < MIN(count, 2); from++)
        EACH_MOTION (motion, map) {
            const uint32_t image = map_image(map, cells[from], motion);
            uint32_t known = 0;
            while (known < count && cells[known] != image)
                known++;
            if (known == count && count < MAX_ORBIT)
                cells[count++] = image;
        }
    return count;
}

/* The cell must be no hole. */
static inline bool area_has(const struct area *area, uint32_t cell)
{
    const struct cell_span *span = area->cells;
    if (!span)
        return true;
    const uint32_t bit = cell - 64 * span->first_word; /* wraps round for an earlier cell */
    return bit / 64 < span->word_count && bitset_has(span->words, bit);
}

/* The area's first cell from `cell` on, or NO_CELL. */
static inline uint32_t area_next(const struct area *area, const struct map *map, uint32_t cell)
{
    const struct cell_span *span = area->cells;
    if (!span) {
        while (cell < map_cells(map) && map_is_hole(map, cell))
            cell++;
        return cell < map_cells(map) ? cell : NO_CELL;
    }
    const uint32_t first = 64 * span->first_word;
    const uint32_t bit = bitset_next(span->words, span->word_count, MAX(cell, first) - first);
    return bit == BITSET_END ? NO_CELL : first + bit;
}

/* Costs the area, not the map. */
#define EACH_CELL(cell, area, map)                                                                 \
    for (uint32_t(cell) = area_next(area, map, 0); (cell) != NO_CELL;                              \
         (cell) = area_next(area, map, (cell) + 1))

/* Adds the cells of a span, if there is one, to a set that has a bit for each cell of the map. */
static inline void span_add_to(const struct cell_span *span, uint64_t *set)
{
    for (uint32_t w = 0; span && w < span->word_count; w++)
        set[span->first_word + w] |= span->words[w];
}

#endif
