#include "prove/grid/reach.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

/* The largest dx up to `limit` that is near in a row, going by the metric; -1 for none. */
static int32_t half_width(struct vicinity vicinity, int32_t dy, int32_t dz, int32_t limit)
{
    int32_t low = -1, high = limit;
    while (low < high) {
        const int32_t middle = high - (high - low) / 2;
        if (vicinity_reaches(vicinity, (struct point){middle, dy, dz}))
            low = middle;
        else
            high = middle - 1;
    }
    return low;
}

/* No two hexagons of a map are so many steps apart. */
static int32_t hexagon_span(const struct map *map)
{
    return map->width + map->height;
}

bool has_reach(const struct map *map, struct vicinity vicinity)
{
    return !map_is_of_hexagons(map) || !vicinity.sides || !(map->wrap_x || map->wrap_y) ||
           vicinity.distance < hexagon_span(map);
}

bool vicinity_within(const struct map *map, struct vicinity inner, struct vicinity outer)
{
    if (outer.sides)
        return inner.sides && !(inner.sides & ~outer.sides) && inner.distance <= outer.distance;
    if (inner.sides)
        return vicinity_has(outer, inner.distance, 0);
    if (map_is_of_hexagons(map))
        return inner.distance - inner.is_strict <= outer.distance - outer.is_strict;
    for (int32_t dz = 0; dz < map_depth(map); dz++)
        for (int32_t dy = 0; dy < map_rows(map); dy++) {
            const int32_t dx = half_width(inner, dy, dz, map->width - 1);
            if (dx < 0)
                break;
            if (!vicinity_reaches(outer, (struct point){dx, dy, dz}))
                return false;
        }
    return true;
}

/* One axis of a reach: `size` offsets from `first`. A folded one goes exactly once round. */
struct axis_span {
    int32_t first, size;
    bool is_folded;
};

static struct axis_span axis_span_new(int32_t map_size, bool wraps, int32_t shape_size,
                                      int32_t distance)
{
    const int32_t margin = MIN(distance, map_size - !wraps);
    const int32_t size = shape_size + 2 * margin;
    if (wraps && size > map_size)
        return (struct axis_span){-margin, map_size, true};
    return (struct axis_span){-margin, size, false};
}

/* Adds the offsets from `low` to `high` to an array of differences. */
static void add_interval(int32_t *steps, struct axis_span across, int32_t low, int32_t high)
{
    if (low > high)
        return;
    int32_t start = low - across.first, end = high + 1 - across.first;
    if (across.is_folded) {
        const int32_t length = MIN(end - start, across.size);
        start = modulo(start, across.size);
        end = start + length;
        if (end > across.size) {
            steps[0]++;
            steps[end - across.size]--;
        }
    }
    steps[start]++;
    steps[MIN(end, across.size)]--;
}

/* Adds what is near a cell in column `x`, in the row `dy` below it and the storey `dz` above. */
static void add_near_cell(const struct map *map, int32_t *steps, struct axis_span across,
                          struct vicinity vicinity, int32_t x, int32_t dy, int32_t dz)
{
    const int32_t margin = -across.first;
    if (!vicinity.sides && map_is_of_hexagons(map)) {
        const int32_t most = MIN(vicinity.distance - vicinity.is_strict, margin);
        if (abs(dy) <= most)
            add_interval(steps, across, x - most - MIN(dy, 0), x + most - MAX(dy, 0));
    } else if (!vicinity.sides) {
        const int32_t half = half_width(vicinity, dy, dz, margin);
        add_interval(steps, across, x - half, x + half);
    }
    for (uint32_t sides = vicinity.sides; sides; sides &= sides - 1) {
        const struct point step = map->lattice->steps[word_lowest(sides)];
        const int32_t far = dy * step.y + dz * step.z;
        if (dy != far * step.y || dz != far * step.z)
            continue;
        if (!step.y && !step.z)
            add_interval(steps, across, step.x > 0 ? x + 1 : x - margin,
                         step.x > 0 ? x + margin : x - 1);
        else if (far > 0 && far <= vicinity.distance && abs(far * step.x) <= margin)
            add_interval(steps, across, x + far * step.x, x + far * step.x);
    }
}

struct outlining {
    struct vicinity vicinity;
    const struct orientation *shape;
    struct axis_span across, down, up;
    int32_t *steps;
    LIST(struct row_run) runs;
};

static void outline_row(struct grid *grid, struct outlining *outlining, int32_t y, int32_t z)
{
    const struct axis_span across = outlining->across, down = outlining->down;
    int32_t *steps = outlining->steps;
    memset(steps, 0, ((size_t)across.size + 1) * sizeof *steps);
    for (uint32_t i = 0; i < outlining->shape->face_count; i++) {
        const struct face *face = &grid->scenario->faces[outlining->shape->first_face + i];
        const int32_t dy = down.is_folded ? modulo(y - face->y, down.size) : y - face->y;
        for (int32_t turn = -down.is_folded; turn <= down.is_folded; turn++)
            add_near_cell(grid->map, steps, across, outlining->vicinity, face->x,
                          dy + turn * down.size, z - face->z);
    }
    for (int32_t i = 0, depth = 0, start = 0; i <= across.size; i++) {
        if (depth == 0)
            start = i;
        depth += steps[i];
        const struct row_run run = {across.first + start, y, z, i - start};
        if (depth == 0 && run.length > 0)
            grid_has_memory(grid, LIST_PUSH(outlining->runs, run));
    }
    grid_work(grid, 2 * (uint64_t)outlining->shape->face_count + (uint64_t)across.size / 8);
}

struct reach reach_new(struct grid *grid, struct vicinity vicinity, uint32_t orientation)
{
    assert(!(vicinity.sides && vicinity.is_strict));
    const struct map *map = grid->map;
    const struct orientation *shape = &grid->scenario->orientations[orientation];
    struct outlining outlining = {
        .vicinity = vicinity,
        .shape = shape,
        .across = axis_span_new(map->width, map->wrap_x, shape->width, vicinity.distance),
        .down = axis_span_new(map_rows(map), map->wrap_y, shape->height, vicinity.distance),
        .up = axis_span_new(map_depth(map), false, shape->depth, vicinity.distance),
    };
    if (map_is_of_hexagons(map)) {
        outlining.across = axis_span_new(hexagon_span(map), false, shape->width, vicinity.distance);
        outlining.down = axis_span_new(hexagon_span(map), false, shape->height, vicinity.distance);
    }
    outlining.steps =
        grid_scratch(grid, (size_t)outlining.across.size + 1, sizeof *outlining.steps);
    for (int32_t z = 0; z < outlining.up.size; z++)
        for (int32_t y = 0; y < outlining.down.size && !grid->is_stopped; y++)
            outline_row(grid, &outlining, outlining.down.first + y, outlining.up.first + z);
    struct reach reach = {
        .runs = arena_copy(&grid->arena, outlining.runs.at, outlining.runs.count,
                           sizeof(struct row_run)),
        .run_count = (uint32_t)outlining.runs.count,
        .least = {outlining.across.first, outlining.down.first, outlining.up.first},
        .size = {outlining.across.size, outlining.down.size, outlining.up.size},
        .may_lap =
            map_is_of_hexagons(map) && (map->wrap_x || map->wrap_y) &&
            2 * MAX(outlining.across.size, outlining.down.size) > MIN(map->width, map->height),
    };
    for (size_t i = 0; i < outlining.runs.count; i++)
        reach.cells += outlining.runs.at[i].length;
    free(outlining.steps);
    free(outlining.runs.at);
    return grid_has_memory(grid, reach.runs) ? reach : (struct reach){0};
}

uint32_t *sums_of_things(struct grid *grid, struct weighing weighing, bool certain)
{
    const uint32_t width = (uint32_t)grid->map->width, height = (uint32_t)grid->map->height;
    uint32_t *sums = grid_scratch(grid, (size_t)(width + 1) * height, sizeof *sums);
    for (uint32_t y = 0; y < height && grid_work(grid, (uint64_t)width * grid->layers); y++) {
        uint32_t *row = sums + (size_t)y * (width + 1);
        for (uint32_t x = 0; x < width; x++) {
            row[x + 1] = row[x];
            for (uint32_t layer = 0; layer < grid->layers; layer++) {
                const faceset faces = grid_at(grid, y * width + x, layer);
                row[x + 1] += certain ? weight_at_least(grid->sets, faces, weighing)
                                      : weight_at_most(grid->sets, faces, weighing);
            }
        }
    }
    return sums;
}

static int64_t run_total(const struct map *map, const uint32_t *row, int32_t start, int32_t length)
{
    if (map->wrap_x)
        start = modulo(start, map->width);
    const int32_t end = start + length;
    if (end <= 0 || start >= map->width)
        return 0;
    const int64_t inside = row[MIN(end, map->width)] - row[MAX(start, 0)];
    return map->wrap_x && end > map->width ? inside + row[end - map->width] : inside;
}

/* Of so many cells along a row, from a position. */
static int64_t row_total(const struct map *map, const uint32_t *sums, struct point at,
                         int32_t length)
{
    const int32_t rows = map_rows(map), y = map->wrap_y ? modulo(at.y, rows) : at.y;
    if (y < 0 || y >= rows || at.z < 0 || at.z * rows >= map->height)
        return 0;
    return run_total(map, sums + (size_t)(at.z * rows + y) * ((size_t)map->width + 1), at.x,
                     map->wrap_x ? MIN(length, map->width) : length);
}

int64_t reach_total(struct grid *grid, const struct reach *reach, const uint32_t *sums,
                    struct point at, int64_t enough)
{
    const struct map *map = grid->map;
    int64_t total = 0;
    for (uint32_t r = 0; r < reach->run_count && total < enough; r++) {
        const struct row_run *run = &reach->runs[r];
        /* Where hexagons lie in columns, a run slants across the rows. */
        const int32_t length = map->grid == GRID_HEX_FLAT ? 1 : run->length;
        for (int32_t i = 0; i < run->length; i += length) {
            const struct point start =
                position_shifted(map, at, (struct point){run->x + i, run->y, run->z});
            total += row_total(map, sums, start, length);
            grid->sets->work++;
        }
    }
    return total;
}
