#include "generate/odds/noise.h"

#include "generate/odds/tuning.h"

enum { ONE = 1 << 8, NOISE_MOST = 1 << 13 };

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
    int64_t origin[2];                    /* where the map begins, in cells; never negative */
    int64_t step[2], start[2], points[2]; /* along x and y: ONE * ONE to a point */
    int32_t height;
    struct between down;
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

static int64_t position(const struct octave *octave, size_t axis, int32_t cell)
{
    return octave->start[axis] +
           (octave->origin[axis] + cell) * octave->step[axis] / ((int64_t)ONE * ONE);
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

static int32_t point_value(const struct octave *octave, uint64_t x, uint64_t y)
{
    struct random random = {random_hash(octave->seed, y << 32 ^ x)};
    return (int32_t)random_below(&random, (uint64_t)octave->height * 2 + 1) - octave->height;
}

static int32_t column_value(const struct octave *octave, uint64_t x)
{
    return blend(point_value(octave, x, octave->down.first),
                 point_value(octave, x, octave->down.second), octave->down.blend);
}

static void go_to_line(struct octave octaves[OCTAVES], int32_t y)
{
    for (struct octave *octave = octaves; octave < octaves + OCTAVES; octave++) {
        octave->down = locate(octave, 1, position(octave, 1, y));
        octave->latest = -1;
    }
}

static int32_t value_at(struct octave octaves[OCTAVES], int32_t x)
{
    int32_t value = 0;
    for (struct octave *octave = octaves; octave < octaves + OCTAVES; octave++) {
        const int64_t at = position(octave, 0, x);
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
        lay_axis(&own[i], 0, map->width, map->wrap_x, spacing);
        lay_axis(&own[i], 1, map->height, map->wrap_y, spacing);
    }
    int32_t *plain = map->symmetry ? BOARD_NEW(board, int32_t, board->cells) : NULL;
    for (int32_t y = 0; plain && y < map->height && board_goes_on(board); y++) {
        go_to_line(own, y);
        for (int32_t x = 0; x < map->width; x++)
            plain[y * map->width + x] = (int32_t)value_at(own, x);
    }
    for (int32_t y = box.y; y < box.y + box.height && board_goes_on(board); y++) {
        go_to_line(own, y);
        for (int32_t x = box.x; x < box.x + box.width; x++) {
            const uint32_t cell = (uint32_t)(y * map->width + x);
            int64_t value = plain ? mean_of_orbit(map, plain, cell) : value_at(own, x);
            value = field[cell] + MAX(MIN(value, NOISE_MOST), -NOISE_MOST) * height / NOISE_MOST;
            field[cell] = (int32_t)MAX(MIN(value, INT32_MAX / 2), -INT32_MAX / 2);
        }
    }
}
