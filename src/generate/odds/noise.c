#include "generate/odds/noise.h"

#include "generate/board/stagger.h"
#include "generate/odds/tuning.h"

enum { AXES = 3, ONE = 1 << 8, NOISE_MOST = 1 << 13 };

/* An endless world ends nearer than this to its cell 0,0. */
#define WORLD_MIDDLE (INT64_C(1) << 38)

/* The finer octaves only roughen the outlines that the first one draws. In hundredths. */
static const int32_t SPACINGS[OCTAVES] = {135, 62, 29}, HEIGHTS[OCTAVES] = {100, 36, 13};

/* Where a cell lies along an axis: between two points of a grid, and how far toward the second. */
struct between {
    uint64_t first, second;
    int32_t blend;
};

/* Along one line of the map. It remembers the values at the two points that it was last between. */
struct octave {
    uint64_t seed;
    int64_t origin[AXES]; /* where the map begins, in cells; never negative */
    int64_t step[AXES], start[AXES], points[AXES]; /* along x, y and z: ONE * ONE to a point */
    int32_t height;
    struct between down, up;
    int64_t latest;
    int32_t left, right;
};

static void lay_axis(struct octave *octave, size_t axis, int32_t cells, bool wraps, int64_t spacing)
{
    const int64_t length = (int64_t)cells * ONE, whole = (int64_t)ONE * ONE * ONE;
    octave->points[axis] = wraps ? MAX((length + spacing / 2) / spacing, 2) : INT64_MAX;
    octave->step[axis] = wraps ? octave->points[axis] * whole / cells : whole * ONE / spacing;
    octave->start[axis] = (int64_t)(random_hash(octave->seed, ~axis) % ONE);
}

static int64_t position(const struct octave *octave, size_t axis, int32_t cell, bool is_pushed)
{
    return octave->start[axis] + ((octave->origin[axis] + cell) * octave->step[axis] +
                                  is_pushed * octave->step[axis] / 2) /
                                     ((int64_t)ONE * ONE);
}

static int32_t eased(int64_t at)
{
    const int64_t t = at % ONE;
    return (int32_t)(t * t * (INT64_C(3) * ONE - 2 * t) / ONE / ONE);
}

static struct between locate(const struct octave *octave, size_t axis, int64_t at)
{
    return (struct between){(uint64_t)(at / ONE % octave->points[axis]),
                            (uint64_t)((at / ONE + 1) % octave->points[axis]), eased(at)};
}

static int32_t blend(int32_t first, int32_t second, int32_t toward)
{
    return first + (second - first) * toward / ONE;
}

static int32_t plane_value(const struct octave *octave, uint64_t x, uint64_t y, uint64_t z)
{
    struct random random = {random_hash(octave->seed + z, y << 32 ^ x)};
    return (int32_t)random_below(&random, (uint64_t)octave->height * 2 + 1) - octave->height;
}

static int32_t point_value(const struct octave *octave, uint64_t x, uint64_t y)
{
    const int32_t lower = plane_value(octave, x, y, octave->up.first);
    return octave->up.blend
               ? blend(lower, plane_value(octave, x, y, octave->up.second), octave->up.blend)
               : lower;
}

static int32_t column_value(const struct octave *octave, uint64_t x)
{
    return blend(point_value(octave, x, octave->down.first),
                 point_value(octave, x, octave->down.second), octave->down.blend);
}

static void go_to_line(struct octave octaves[OCTAVES], const struct map *map, int32_t y,
                       bool is_pushed)
{
    for (struct octave *octave = octaves; octave < octaves + OCTAVES; octave++) {
        octave->down = locate(octave, 1, position(octave, 1, y % map_rows(map), is_pushed));
        if (map_is_3d(map))
            octave->up = locate(octave, 2, position(octave, 2, y / map_rows(map), false));
        octave->latest = -1;
    }
}

static int32_t value_at(struct octave octaves[OCTAVES], int32_t x, bool is_pushed)
{
    int32_t value = 0;
    for (struct octave *octave = octaves; octave < octaves + OCTAVES; octave++) {
        const int64_t at = position(octave, 0, x, is_pushed);
        if (at / ONE != octave->latest) {
            const struct between across = locate(octave, 0, at);
            octave->latest = at / ONE;
            octave->left = column_value(octave, across.first);
            octave->right = column_value(octave, across.second);
        }
        value += blend(octave->left, octave->right, eased(at));
    }
    return value;
}

/* The mean of four is flatter than that of two, and is raised to match. */
static int64_t mean_of_orbit(const struct map *map, const int32_t *values, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    const uint32_t size = map_orbit(map, cell, orbit);
    int64_t sum = 0;
    for (uint32_t i = 0; i < size; i++)
        sum += values[orbit[i]];
    return sum / size * (motions_of(map)->count > 1 ? 7 : 5) / 5;
}

/* Sets `values` for the columns from `x` to before `end` of a row. */
static void draw_line(struct octave octaves[OCTAVES], const struct map *map, int32_t x, int32_t end,
                      int32_t y, int32_t *values)
{
    const int32_t step = map->grid == GRID_HEX_FLAT ? 2 : 1;
    for (int32_t first = x; first < x + step; first++) {
        go_to_line(octaves, map, y, map->grid == GRID_HEX_FLAT && line_is_pushed(map, first));
        const bool is_pushed = map->grid == GRID_HEX && line_is_pushed(map, y);
        for (int32_t at = first; at < end; at += step)
            values[at] = value_at(octaves, at, is_pushed);
    }
}

/* Lines of hexagons lie closer together than the cells of a line, so a patch spans more of them. */
static int64_t in_lines(int64_t spacing, bool are_staggered)
{
    return are_staggered ? spacing * 15 / 13 : spacing;
}

void noise_add(struct board *board, uint64_t seed, int32_t size, int32_t height, struct box box,
               int32_t *field)
{
    const struct map *map = board->map;
    struct octave own[OCTAVES];
    for (size_t i = 0; i < OCTAVES; i++) {
        const int64_t spacing = MAX((int64_t)size * ONE * SPACINGS[i] / 100, ONE);
        own[i] = (struct octave){random_hash(seed, i), .height = NOISE_MOST * HEIGHTS[i] / 100};
        own[i].origin[0] = map->is_open ? WORLD_MIDDLE + map->left : 0;
        own[i].origin[1] = map->is_open ? WORLD_MIDDLE + map->top : 0;
        lay_axis(&own[i], 0, map->width, map->wrap_x,
                 in_lines(spacing, map->grid == GRID_HEX_FLAT));
        lay_axis(&own[i], 1, map_rows(map), map->wrap_y, in_lines(spacing, map->grid == GRID_HEX));
        lay_axis(&own[i], 2, map_depth(map), false, spacing);
    }
    int32_t *plain = map->symmetry ? BOARD_NEW(board, int32_t, board->cells) : NULL;
    int32_t *line = BOARD_NEW(board, int32_t, (size_t)map->width);
    for (int32_t y = 0; plain && y < map->height && board_goes_on(board); y++)
        draw_line(own, map, 0, map->width, y, plain + (ptrdiff_t)y * map->width);
    for (int32_t y = box.y; y < box.y + box.height && board_goes_on(board); y++) {
        if (!plain)
            draw_line(own, map, box.x, box.x + box.width, y, line);
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const uint32_t cell = (uint32_t)(y * map->width + x);
            int64_t value = plain ? mean_of_orbit(map, plain, cell) : line[x];
            value = field[cell] + MAX(MIN(value, NOISE_MOST), -NOISE_MOST) * height / NOISE_MOST;
            field[cell] = (int32_t)MAX(MIN(value, INT32_MAX / 2), -INT32_MAX / 2);
        }
    }
}
