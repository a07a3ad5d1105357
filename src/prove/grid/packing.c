#include "prove/grid/packing.h"

#include <stdlib.h>
#include <string.h>

struct cell_patch patch_of_size(struct grid *grid, struct point size)
{
    bool *cells = grid_scratch(grid, (size_t)size.x, (size_t)size.y * (size_t)size.z);
    return (struct cell_patch){cells, size.x, cells ? size.y * size.z : 0, size.y};
}

struct cell_patch patch_new(struct grid *grid, int32_t width, int32_t height)
{
    return patch_of_size(grid, (struct point){width, height, 1});
}

bool *patch_cell(const struct cell_patch *patch, int32_t x, int32_t y)
{
    return &patch->cells[(size_t)y * (size_t)patch->width + (size_t)x];
}

bool *patch_at(const struct cell_patch *patch, struct point at)
{
    return patch_cell(patch, at.x, at.z * patch->rows + at.y);
}

/* How far the offsets of a map of hexagons go below 0. */
static struct point slant_of(const struct map *map)
{
    return (struct point){map->grid == GRID_HEX ? stagger_of(map, map->height - 1) : 0,
                          map->grid == GRID_HEX_FLAT ? stagger_of(map, map->width - 1) : 0, 0};
}

struct cell_patch patch_of_map(struct grid *grid)
{
    const struct map *map = grid->map;
    return patch_of_size(
        grid, point_plus((struct point){map->width, map_rows(map), map_depth(map)}, slant_of(map)));
}

bool *patch_place(const struct cell_patch *patch, const struct map *map, uint32_t cell)
{
    return patch_at(patch,
                    point_plus(position_as_offset(map, map_position(map, cell)), slant_of(map)));
}

static struct point point_in(const struct cell_patch *patch, int32_t x, int32_t y)
{
    return (struct point){x, y % patch->rows, y / patch->rows};
}

/* The extent of some cells along x, y, z and the four diagonals. */
enum { AXES = 7 };

struct hull {
    int32_t low[AXES], high[AXES];
};

static struct hull hull_of(struct point at)
{
    const int32_t sum = at.x + at.y, difference = at.x - at.y;
    struct hull hull = {
        .low = {at.x, at.y, at.z, sum + at.z, sum - at.z, difference + at.z, difference - at.z}};
    memcpy(hull.high, hull.low, sizeof hull.high);
    return hull;
}

/* Whether all cells within such extents are near each other. */
static bool is_block(const struct map *map, struct vicinity vicinity, const int32_t size[AXES])
{
    if (map_is_of_hexagons(map))
        return vicinity_has(vicinity, MAX(MAX(size[0], size[1]), size[3]), 0);
    /* No metric exceeds the Manhattan distance, which is the largest extent along a diagonal. */
    return vicinity_reaches(vicinity, (struct point){size[0], size[1], size[2]}) ||
           vicinity_has(vicinity, MAX(MAX(size[3], size[4]), MAX(size[5], size[6])), 0);
}

/* Adds a cell if the hull's cells then are still all near each other. */
static bool hull_take(const struct map *map, struct hull *hull, struct vicinity vicinity,
                      struct point at)
{
    struct hull wider = hull_of(at);
    int32_t size[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        wider.low[axis] = MIN(wider.low[axis], hull->low[axis]);
        wider.high[axis] = MAX(wider.high[axis], hull->high[axis]);
        size[axis] = wider.high[axis] - wider.low[axis];
    }
    if (!is_block(map, vicinity, size))
        return false;
    *hull = wider;
    return true;
}

static void remove_block(struct grid *grid, const struct cell_patch *patch,
                         struct vicinity vicinity, struct point first)
{
    const int32_t reach = MIN(vicinity.distance, patch->width + patch->height);
    const int32_t left = MAX(first.x - reach, 0), right = MIN(first.x + reach + 1, patch->width);
    const int32_t top = MIN(first.z + reach + 1, patch->height / patch->rows);
    struct hull hull = hull_of(first);
    *patch_at(patch, first) = false;
    for (struct point at = first; at.y < MIN(first.y + reach + 1, patch->rows); at.y++)
        for (at.z = first.z; at.z < top; at.z++) {
            /* Cells under the block come first, so that blocks stay square on open ground. */
            for (int32_t i = 0; i < right - left; i++) {
                at.x = first.x + i < right ? first.x + i : right - 1 - i;
                if (*patch_at(patch, at) && hull_take(grid->map, &hull, vicinity, at))
                    *patch_at(patch, at) = false;
            }
            if (!grid_work(grid, (uint64_t)(right - left)))
                return;
        }
}

static int64_t count_blocks(struct grid *grid, const struct cell_patch *patch,
                            struct vicinity vicinity)
{
    int64_t blocks = 0;
    for (int32_t y = 0; y < patch->height && grid_goes_on(grid); y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y)) {
                remove_block(grid, patch, vicinity, point_in(patch, x, y));
                blocks++;
            }
    return blocks;
}

enum {
    SWEEPER_ROWS =
        MAX(LARGEST_SWEEPER + 2, (LARGEST_SOLID_SWEEPER + 2) * (LARGEST_SOLID_SWEEPER + 2))
};

/*
 * A block as the offsets from `low` to `high` in each row of each storey, counted from its corner.
 */
struct sweeper {
    int32_t size, storeys, low[SWEEPER_ROWS], high[SWEEPER_ROWS];
    int64_t cells;
};

/* All within half the distance of a centre, which is given in half cells, are near each other. */
static struct sweeper sweeper_round(struct vicinity vicinity, int32_t centre_x, int32_t centre_y,
                                    int32_t storeys)
{
    struct sweeper sweeper = {.size = vicinity.distance + 2, storeys};
    for (int32_t row = 0; row < sweeper.size * storeys; row++) {
        struct point way = {0, row % sweeper.size * 2 - centre_y,
                            row / sweeper.size * 2 - (storeys - 1)};
        sweeper.low[row] = sweeper.size;
        sweeper.high[row] = -1;
        for (int32_t x = 0; x < sweeper.size; x++) {
            way.x = 2 * x - centre_x;
            if (vicinity_reaches(vicinity, way)) {
                sweeper.low[row] = MIN(sweeper.low[row], x);
                sweeper.high[row] = x;
                sweeper.cells++;
            }
        }
    }
    return sweeper;
}

/* It spans so many steps along each of the three axes. */
static struct sweeper hexagonal_sweeper(int32_t steps)
{
    struct sweeper sweeper = {.size = steps + 1, .storeys = 1};
    for (int32_t y = 0; y <= steps; y++) {
        sweeper.low[y] = MAX(steps / 2 - y, 0);
        sweeper.high[y] = MIN(steps / 2 + steps - y, steps);
        sweeper.cells += sweeper.high[y] - sweeper.low[y] + 1;
    }
    return sweeper;
}

/* What sticks out above and below the map is wasted, so a map of few storeys gets a flatter one. */
static struct sweeper best_sweeper(struct grid *grid, struct vicinity vicinity)
{
    const int32_t depth = map_depth(grid->map);
    const int32_t size = vicinity.distance =
        MIN(vicinity.distance, depth > 1 ? LARGEST_SOLID_SWEEPER : LARGEST_SWEEPER);
    if (map_is_of_hexagons(grid->map))
        return hexagonal_sweeper(size - vicinity.is_strict);
    struct sweeper best = {.storeys = 1};
    for (int32_t storeys = 1; storeys <= (depth > 1 ? size + 1 : 1); storeys += 1 + storeys / 4)
        for (int32_t shift = 0; shift < 3; shift++) {
            const struct sweeper other =
                sweeper_round(vicinity, size + (shift > 0), size + (shift > 1), storeys);
            if (other.cells * (depth + best.storeys - 1) > best.cells * (depth + storeys - 1))
                best = other;
            grid_work(grid, (uint64_t)(storeys - 1) * (uint64_t)size * (uint64_t)size);
        }
    return best;
}

/* Adds to an array of differences what one row of the sweeper covers along one row of the patch. */
static void sweep_row(const struct cell_patch *patch, int32_t y, int32_t low, int32_t high,
                      int32_t *steps)
{
    const bool *row = patch_cell(patch, 0, y), *end = row + patch->width;
    for (const bool *at = row; (at = memchr(at, true, (size_t)(end - at))) != NULL;) {
        const bool *stop = memchr(at, false, (size_t)(end - at));
        steps[at - row + low]++;
        at = stop ? stop : end;
        steps[at - row + high]--;
    }
}

int64_t swept_area(struct grid *grid, const struct cell_patch *patch, struct vicinity vicinity)
{
    const struct sweeper sweeper = best_sweeper(grid, vicinity);
    const size_t width = (size_t)patch->width + (size_t)sweeper.size;
    int32_t *steps = grid_scratch(grid, width, sizeof *steps);
    int64_t area = 0;
    const int32_t rows = patch->rows + sweeper.size, storeys = patch->height / MAX(patch->rows, 1);
    for (int32_t i = 0; i < rows * (storeys + sweeper.storeys - 1) && grid_goes_on(grid); i++) {
        const int32_t y = i % rows, z = i / rows;
        for (int32_t up = MAX(z - storeys + 1, 0); up <= MIN(z, sweeper.storeys - 1); up++)
            for (int32_t down = MAX(y - patch->rows + 1, 0); down <= MIN(y, sweeper.size - 1);
                 down++) {
                const int32_t row = up * sweeper.size + down;
                if (sweeper.low[row] <= sweeper.high[row])
                    sweep_row(patch, (z - up) * patch->rows + y - down, sweeper.low[row],
                              sweeper.high[row], steps);
            }
        int32_t depth = 0;
        for (size_t x = 0; x < width; x++) {
            depth += steps[x];
            steps[x] = 0;
            area += depth > 0;
        }
        grid_work(grid, width + width * (size_t)(sweeper.size * sweeper.storeys) / 16);
    }
    free(steps);
    return area;
}

int64_t footprint(struct grid *grid, uint32_t orientation, struct vicinity vicinity)
{
    const struct orientation *shape = &grid->scenario->orientations[orientation];
    const struct cell_patch patch =
        patch_of_size(grid, (struct point){shape->width, shape->height, shape->depth});
    for (uint32_t f = shape->first_face; patch.cells && f < shape->first_face + shape->face_count;
         f++)
        *patch_at(&patch, face_offset(&grid->scenario->faces[f])) = true;
    const int64_t area = swept_area(grid, &patch, vicinity);
    free(patch.cells);
    return MAX(area, 1);
}

struct picking {
    struct vicinity vicinity;
    struct point left[MOST_PICKED + 1][MOST_POINTS]; /* at each depth, those still to choose from */
    int64_t steps;
};

/* Whether `wanted` more points can be picked. True also once the steps are used up. */
static bool can_pick(struct picking *picking, int64_t wanted, uint32_t count)
{
    if (wanted == 0 || picking->steps > PICKING_STEPS)
        return true;
    const struct point *points = picking->left[wanted];
    for (uint32_t first = 0; first + wanted <= count; first++) {
        uint32_t kept = 0;
        for (uint32_t i = first + 1; i < count; i++)
            if (!vicinity_reaches(picking->vicinity, point_minus(points[i], points[first])))
                picking->left[wanted - 1][kept++] = points[i];
        picking->steps += count - first;
        if (can_pick(picking, wanted - 1, kept))
            return true;
    }
    return false;
}

/* Lists the cells, or returns 0 where there are too many. */
static uint32_t list_points(const struct cell_patch *patch, struct point *points)
{
    uint32_t count = 0;

    for (int32_t y = 0; y < patch->height; y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y)) {
                if (count == MOST_POINTS)
                    return 0;
                points[count++] = point_in(patch, x, y);
            }
    return count;
}

/*
 * Oler's inequality: a convex region holds no more points that are 1 apart than its area over that
 * which each takes in the densest lattice, plus half its perimeter, plus 1. Here it is the box
 * round the cells. A point takes 1/2 in the Manhattan metric, and sqrt(3)/2 in the Euclidean.
 */
static int64_t most_in_box(const struct cell_patch *patch, struct vicinity vicinity)
{
    const bool is_manhattan = vicinity.metric == METRIC_MANHATTAN;
    const int64_t apart = vicinity.distance + (int64_t)(is_manhattan && !vicinity.is_strict);
    if (vicinity.metric == METRIC_CHEBYSHEV || apart == 0)
        return INT64_MAX;
    struct box box = {0};
    for (int32_t y = 0; y < patch->height; y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y))
                box = box_union(box, (struct box){x, y, 1, 1});
    if (box.width == 0)
        return 0;
    const int64_t width = box.width - 1, height = box.height - 1;
    const int64_t points = is_manhattan ? 2 * width * height : 11548 * width * height / 10000 + 1;
    return (points + (width + height) * apart) / (apart * apart) + 1;
}

struct packing most_apart(struct grid *grid, const struct cell_patch *patch,
                          struct vicinity vicinity)
{
    if (!grid_goes_on(grid))
        return (struct packing){0};
    struct picking picking = {.vicinity = vicinity};
    struct point points[MOST_POINTS];
    const uint32_t count = list_points(patch, points);
    const int64_t in_box = map_is_of_squares(grid->map) ? most_in_box(patch, vicinity) : INT64_MAX;
    const int64_t blocks = count_blocks(grid, patch, vicinity);
    int64_t most = MIN(blocks, in_box);
    for (int64_t wanted = 2; count && wanted <= MIN(most, MOST_PICKED); wanted++) {
        memcpy(picking.left[wanted], points, count * sizeof *points);
        if (!can_pick(&picking, wanted, count))
            most = wanted - 1;
    }
    grid_work(grid, (uint64_t)picking.steps / 4);
    return (struct packing){blocks, most};
}
