#include "scenario/bfs.h"

#include <string.h>

void bfs_prepare(struct bfs *bfs, const struct scenario *scenario, struct arena *arena)
{
    const struct map *map = &scenario->map;
    const uint32_t cells = map_cells(map);
    if (bfs->scenario)
        return;
    *bfs = (struct bfs){scenario, ARENA_NEW(arena, uint32_t, cells),
                        .queue = ARENA_NEW(arena, uint32_t, cells)};
    EACH_SIDE (side, map)
        bfs->strides[side] =
            (uint32_t)((map->lattice->steps[side].z * map_rows(map) + map->lattice->steps[side].y) *
                           map->width +
                       map->lattice->steps[side].x);
    if (bfs->distances)
        memset(bfs->distances, 0xFF, cells * sizeof *bfs->distances);
}

void bfs_clear(struct bfs *bfs)
{
    while (bfs->count > 0)
        bfs->distances[bfs->queue[--bfs->count]] = UNREACHED;
    bfs->next = 0;
}

static void reach(struct bfs *bfs, uint32_t cell, uint32_t distance)
{
    if (bfs->distances[cell] == UNREACHED) {
        bfs->distances[cell] = distance;
        bfs->queue[bfs->count++] = cell;
    }
}

void bfs_start_at(struct bfs *bfs, uint32_t cell)
{
    reach(bfs, cell, 0);
}

void bfs_begin_on(struct bfs *bfs, const struct placement *thing)
{
    bfs_clear(bfs);
    for (uint32_t i = 0; i < placement_size(bfs->scenario, thing); i++)
        bfs_start_at(bfs, placement_cell(bfs->scenario, thing, i));
}

uint32_t bfs_next(struct bfs *bfs, const uint8_t *exits)
{
    const struct map *map = &bfs->scenario->map;
    if (bfs->next == bfs->count)
        return NO_CELL;
    const uint32_t cell = bfs->queue[bfs->next++], distance = bfs->distances[cell] + 1;
    const bool has_strides = !map->wrap_x && !map->wrap_y && !map_is_of_hexagons(map);
    for (uint32_t sides = exits[cell]; sides; sides &= sides - 1) {
        const enum side side = (enum side)word_lowest(sides);
        reach(bfs, has_strides ? cell + bfs->strides[side] : map_step(map, cell, side, 1),
              distance);
    }
    return cell;
}

uint32_t bfs_distance(const struct bfs *bfs, const struct placement *thing)
{
    uint32_t nearest = UNREACHED;
    for (uint32_t i = 0; i < placement_size(bfs->scenario, thing); i++) {
        const uint32_t distance = bfs->distances[placement_cell(bfs->scenario, thing, i)];
        nearest = MIN(nearest, distance);
    }
    return nearest;
}
