/*
 * The grid: its size, holes and seams, and sets of its cells. A cell is y * width + x.
 *
 * The storeys of a 3D map are stored one after another, the lowest first. `height`, map_y(),
 * map_cell() and boxes count the rows of all storeys together, which serves to go through cells.
 * What lies beside a cell is found only by map_step() and map_shift(), and users see positions.
 */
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

enum grid_kind { GRID_SQUARE, GRID_ISOMETRIC, GRID_HEX, GRID_HEX_FLAT };

/* As a rule file has them. NULL follows the last. */
extern const char *const GRID_NAMES[];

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
    const uint64_t *holes;      /* a bit for each cell, or NULL for none */
    uint32_t border[MAX_SIDES]; /* the label that the outside and holes show to each side */
    enum grid_kind grid;
    bool staggers_even;    /* whether the even lines of hexagons are pushed, and not the odd */
    int32_t hex_side;      /* in pixels, or 0 for half the tile */
    int32_t storey_height; /* in rows, or 0 on a flat map */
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

/* These four are for flat squares alone. */
static inline enum side side_opposite(enum side side)
{
    return (enum side)((side + 2) % SIDES);
}

static inline const char *side_name(enum side side)
{
    return square_lattice.side_names[side];
}

static inline int32_t side_dx(enum side side)
{
    return (side == EAST) - (side == WEST);
}

static inline int32_t side_dy(enum side side)
{
    return (side == SOUTH) - (side == NORTH);
}

static inline const char *symmetry_name(enum symmetry symmetry)
{
    static const char *const names[] = {"none",       "mirror-x",  "mirror-y",
                                        "rotate-180", "mirror-xy", "rotate-90"};
    return names[symmetry];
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

static inline struct box box_grown(struct box box, int32_t by)
{
    return (struct box){box.x - by, box.y - by, box.width + 2 * by, box.height + 2 * by};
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

/* Flat ones, which an isometric map has too. */
static inline bool map_is_of_squares(const struct map *map)
{
    return map->lattice == &square_lattice;
}

static inline bool map_is_of_hexagons(const struct map *map)
{
    return map->grid == GRID_HEX || map->grid == GRID_HEX_FLAT;
}

static inline bool map_is_3d(const struct map *map)
{
    return map->storey_height > 0;
}

/* Of one storey. */
static inline int32_t map_rows(const struct map *map)
{
    return map_is_3d(map) ? map->storey_height : map->height;
}

static inline int32_t map_depth(const struct map *map)
{
    return map_is_3d(map) ? map->height / map->storey_height : 1;
}

static inline enum side map_opposite(const struct map *map, enum side side)
{
    return map->lattice->opposites[side];
}

static inline const char *map_side_name(const struct map *map, enum side side)
{
    return map->lattice->side_names[side];
}

/* Whether no step across that side leaves the map. */
static inline bool map_wraps(const struct map *map, enum side side)
{
    const struct point step = map->lattice->steps[side];
    return !step.z && (map->wrap_x || !(step.x || map->grid == GRID_HEX)) &&
           (map->wrap_y || !(step.y || map->grid == GRID_HEX_FLAT));
}

/* The cells between a cell and the nearest upright side of the map. */
static inline int32_t rim_distance(const struct map *map, uint32_t cell)
{
    const int32_t rows = map_rows(map), x = map_x(map, cell), y = map_y(map, cell) % rows;
    return MIN(MIN(x, map->width - 1 - x), MIN(y, rows - 1 - y));
}

/* Whether some cell may have the outside or a hole across a side. */
static inline bool map_has_border(const struct map *map, enum side side)
{
    return map->holes || !map_wraps(map, side);
}

/* The cell in a column and a row, round the seams. NO_CELL outside the map and in a hole. */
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

static inline struct point map_position(const struct map *map, uint32_t cell)
{
    const int32_t x = map_x(map, cell), y = map_y(map, cell), rows = map->storey_height;
    return rows ? (struct point){x, y % rows, y / rows} : (struct point){x, y, 0};
}

static inline struct point position_within_seams(const struct map *map, struct point at)
{
    return (struct point){map->wrap_x ? modulo(at.x, map->width) : at.x,
                          map->wrap_y ? modulo(at.y, map_rows(map)) : at.y, at.z};
}

/* The cell at a position, round the seams. NO_CELL outside the map and in a hole. */
static inline uint32_t map_locate(const struct map *map, struct point at)
{
    const int32_t rows = map->storey_height;
    if (!rows)
        return at.z ? NO_CELL : map_cell(map, at.x, at.y);
    const bool is_past = at.y < 0 || at.y >= rows;
    if (at.z < 0 || (int64_t)at.z * rows >= map->height || (is_past && !map->wrap_y))
        return NO_CELL;
    return map_cell(map, at.x, at.z * rows + (is_past ? modulo(at.y, rows) : at.y));
}

/* By how many whole cells the stagger has pushed a line of hexagons, counted from line 0. */
static inline int32_t stagger_of(const struct map *map, int32_t line)
{
    line += map->staggers_even;
    return (line - (line < 0)) / 2;
}

/* The offset from 0,0,0 to a position. */
static inline struct point position_as_offset(const struct map *map, struct point at)
{
    return (struct point){at.x - (map->grid == GRID_HEX ? stagger_of(map, at.y) : 0),
                          at.y - (map->grid == GRID_HEX_FLAT ? stagger_of(map, at.x) : 0), at.z};
}

/* It pays no heed to seams or to the sides of the map. */
static inline struct point position_shifted(const struct map *map, struct point at,
                                            struct point offset)
{
    struct point to = point_plus(at, offset);
    if (map->grid == GRID_HEX)
        to.x += stagger_of(map, to.y) - stagger_of(map, at.y);
    else if (map->grid == GRID_HEX_FLAT)
        to.y += stagger_of(map, to.x) - stagger_of(map, at.x);
    return to;
}

/* What map_shift() does off flat squares. */
uint32_t map_shift_on_lattice(const struct map *map, uint32_t cell, struct point offset);

/* The cell at an offset from another, round the seams. NO_CELL outside the map and in a hole. */
static inline uint32_t map_shift(const struct map *map, uint32_t cell, struct point offset)
{
    if (!map_is_of_squares(map))
        return map_shift_on_lattice(map, cell, offset);
    return map_cell(map, map_x(map, cell) + offset.x, map_y(map, cell) + offset.y);
}

/* Within a storey. */
static inline uint32_t map_offset(const struct map *map, uint32_t cell, int32_t dx, int32_t dy)
{
    return map_shift(map, cell, (struct point){dx, dy, 0});
}

#define EACH_SIDE(side, map) for (enum side side = 0; (side) < (map)->lattice->side_count; (side)++)

/* Those that lead to a cell of the same storey. */
#define EACH_UPRIGHT_SIDE(side, map)                                                               \
    for (enum side side = 0; (side) < (map)->lattice->turn_count; (side)++)

/* The cell that is `steps` on in a straight line. */
static inline uint32_t map_step(const struct map *map, uint32_t cell, enum side side, int32_t steps)
{
    return map_shift(map, cell, point_times(map->lattice->steps[side], steps));
}

static inline uint32_t map_neighbour(const struct map *map, uint32_t cell, enum side side)
{
    return map_shift(map, cell, map->lattice->steps[side]);
}

/* The most steps of a straight line, before it ends or comes back. */
int32_t map_longest_line(const struct map *map);

enum { MAX_READINGS = 9 };

/* Lists the offsets from one cell to another that can be the shortest round the seams. */
uint32_t map_offsets_between(const struct map *map, uint32_t from, uint32_t to,
                             struct point offsets[MAX_READINGS]);

struct map_text {
    char text[40];
};

/* "3,4", or "3,4,0" on a 3D map. */
struct map_text position_text(const struct map *map, struct point at);

static inline struct map_text cell_name(const struct map *map, uint32_t cell)
{
    return position_text(map, map_position(map, cell));
}

/* "16x12", or "16x12x4". */
struct map_text size_text(const struct map *map, struct point size);
struct map_text map_size_text(const struct map *map);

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

/* Where a motion takes a cell, within its storey. Loading refuses holes that are not symmetric. */
static inline uint32_t map_image(const struct map *map, uint32_t cell, uint32_t motion)
{
    const struct point at = map_position(map, cell);
    const struct box image = box_in_pose((struct box){at.x, at.y, 1, 1}, map->width, map_rows(map),
                                         motions_of(map)->poses[motion]);
    return (uint32_t)(at.z * map_rows(map) + image.y) * (uint32_t)map->width + (uint32_t)image.x;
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
