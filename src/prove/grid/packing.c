#include "prove/grid/packing.h"

#include <stdlib.h>
#include <string.h>

struct cell_set patch_new(struct grid *grid, int32_t width, int32_t height)
{
    bool *cells = grid_scratch(grid, (size_t)width, (size_t)height);
    return (struct cell_set){cells, width, cells ? height : 0};
}

bool *patch_cell(const struct cell_set *patch, int32_t x, int32_t y)
{
    return &patch->cells[(size_t)y * (size_t)patch->width + (size_t)x];
}

/* The extent of some cells along x, y and the two diagonals. */
enum { AXES = 4 };

struct hull {
    int32_t low[AXES], high[AXES];
};

static struct hull hull_of(int32_t x, int32_t y)
{
    return (struct hull){{x, y, x + y, x - y}, {x, y, x + y, x - y}};
}

/* Adds a cell if the hull's cells then are still all near each other. */
static bool hull_take(struct hull *hull, struct vicinity vicinity, int32_t x, int32_t y)
{
    struct hull wider = hull_of(x, y);
    int32_t size[AXES];
    for (int axis = 0; axis < AXES; axis++) {
        wider.low[axis] = MIN(wider.low[axis], hull->low[axis]);
        wider.high[axis] = MAX(wider.high[axis], hull->high[axis]);
        size[axis] = wider.high[axis] - wider.low[axis];
    }
    /* No metric exceeds the Manhattan distance, which is the larger extent along a diagonal. */
    if (!vicinity_has(vicinity, size[0], size[1]) &&
        !vicinity_has(vicinity, MAX(size[2], size[3]), 0))
        return false;
    *hull = wider;
    return true;
}

static void remove_block(struct grid *grid, const struct cell_set *patch, struct vicinity vicinity,
                         int32_t first_x, int32_t first_y)
{
    const int32_t reach = MIN(vicinity.distance, patch->width + patch->height);
    const int32_t left = MAX(first_x - reach, 0), right = MIN(first_x + reach + 1, patch->width);
    struct hull hull = hull_of(first_x, first_y);
    *patch_cell(patch, first_x, first_y) = false;
    for (int32_t y = first_y; y < MIN(first_y + reach + 1, patch->height); y++) {
        /* Cells under the block come first, so that blocks stay square on open ground. */
        for (int32_t i = 0; i < right - left; i++) {
            const int32_t x = first_x + i < right ? first_x + i : right - 1 - i;
            if (*patch_cell(patch, x, y) && hull_take(&hull, vicinity, x, y))
                *patch_cell(patch, x, y) = false;
        }
        if (!grid_work(grid, (uint64_t)(right - left)))
            return;
    }
}

static int64_t count_blocks(struct grid *grid, const struct cell_set *patch,
                            struct vicinity vicinity)
{
    int64_t blocks = 0;
    for (int32_t y = 0; y < patch->height && grid_goes_on(grid); y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y)) {
                remove_block(grid, patch, vicinity, x, y);
                blocks++;
            }
    return blocks;
}

/* A block as the offsets from `low` to `high` in each row, counted from its top left corner. */
struct sweeper {
    int32_t size, low[LARGEST_SWEEPER + 2], high[LARGEST_SWEEPER + 2];
    int64_t cells;
};

/* All within half the distance of a centre, which is given in half cells, are near each other. */
static struct sweeper sweeper_round(struct vicinity vicinity, int32_t centre_x, int32_t centre_y)
{
    struct sweeper sweeper = {.size = vicinity.distance + 2};
    for (int32_t y = 0; y < sweeper.size; y++) {
        sweeper.low[y] = sweeper.size;
        sweeper.high[y] = -1;
        for (int32_t x = 0; x < sweeper.size; x++)
            if (vicinity_has(vicinity, 2 * x - centre_x, 2 * y - centre_y)) {
                sweeper.low[y] = MIN(sweeper.low[y], x);
                sweeper.high[y] = x;
                sweeper.cells++;
            }
    }
    return sweeper;
}

static struct sweeper largest_sweeper(struct vicinity vicinity)
{
    vicinity.distance = MIN(vicinity.distance, LARGEST_SWEEPER);
    struct sweeper best = sweeper_round(vicinity, vicinity.distance, vicinity.distance);
    for (int32_t down = 0; down < 2; down++) {
        const struct sweeper other =
            sweeper_round(vicinity, vicinity.distance + 1, vicinity.distance + down);
        if (other.cells > best.cells)
            best = other;
    }
    return best;
}

/* Adds to an array of differences what one row of the sweeper covers along one row of the patch. */
static void sweep_row(const struct cell_set *patch, int32_t y, int32_t low, int32_t high,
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

int64_t swept_area(struct grid *grid, const struct cell_set *patch, struct vicinity vicinity)
{
    const struct sweeper sweeper = largest_sweeper(vicinity);
    const size_t width = (size_t)patch->width + (size_t)sweeper.size;
    int32_t *steps = grid_scratch(grid, width, sizeof *steps);
    int64_t area = 0;
    for (int32_t y = 0; y < patch->height + sweeper.size && grid_goes_on(grid); y++) {
        for (int32_t row = MAX(y - patch->height + 1, 0); row <= MIN(y, sweeper.size - 1); row++)
            if (sweeper.low[row] <= sweeper.high[row])
                sweep_row(patch, y - row, sweeper.low[row], sweeper.high[row], steps);
        int32_t depth = 0;
        for (size_t x = 0; x < width; x++) {
            depth += steps[x];
            steps[x] = 0;
            area += depth > 0;
        }
        grid_work(grid, width + width * (size_t)sweeper.size / 16);
    }
    free(steps);
    return area;
}

int64_t footprint(struct grid *grid, uint32_t orientation, struct vicinity vicinity)
{
    const struct orientation *shape = &grid->scenario->orientations[orientation];
    const struct cell_set patch = patch_new(grid, shape->width, shape->height);
    for (uint32_t f = shape->first_face; patch.cells && f < shape->first_face + shape->face_count;
         f++)
        *patch_cell(&patch, grid->scenario->faces[f].x, grid->scenario->faces[f].y) = true;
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
            if (!vicinity_has(picking->vicinity, points[i].x - points[first].x,
                              points[i].y - points[first].y))
                picking->left[wanted - 1][kept++] = points[i];
        picking->steps += count - first;
        if (can_pick(picking, wanted - 1, kept))
            return true;
    }
    return false;
}

/* Lists the cells, or returns 0 where there are too many. */
static uint32_t list_points(const struct cell_set *patch, struct point *points)
{
    uint32_t count = 0;

    for (int32_t y = 0; y < patch->height; y++)
        for (int32_t x = 0; x < patch->width; x++)
            if (*patch_cell(patch, x, y)) {
                if (count == MOST_POINTS)
                    return 0;
                points[count++] = (struct point){x, y, 0};
            }
    return count;
}

/*
 * Oler's inequality: a convex region holds no more points that are 1 apart than its area over that
 * which each takes in the densest lattice, plus half its perimeter, plus 1. Here it is the box
 * round the cells. A point takes 1/2 in the Manhattan metric, and sqrt(3)/2 in the Euclidean.
 */
static int64_t most_in_box(const struct cell_set *patch, struct vicinity vicinity)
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

struct packing most_apart(struct grid *grid, const struct cell_set *patch, struct vicinity vicinity)
{
    if (!grid_goes_on(grid))
        return (struct packing){0};
    struct picking picking = {.vicinity = vicinity};
    struct point points[MOST_POINTS];
    const uint32_t count = list_points(patch, points);
    const int64_t in_box = most_in_box(patch, vicinity);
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
