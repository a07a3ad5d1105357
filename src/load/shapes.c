#include "load/shapes.h"

#include <stdlib.h>

#include "scenario/pose.h"

static int by_offset(const void *a, const void *b)
{
    return point_compare(((const struct shape_cell *)a)->at, ((const struct shape_cell *)b)->at);
}

/* Moves the corner of its box to 0,0,0, and sorts its cells. */
static struct lattice_shape settled(struct lattice_shape shape)
{
    if (shape.count == 0)
        return shape;
    struct point least = shape.cells->at, most = least;
    for (const struct shape_cell *cell = shape.cells; cell < shape.cells + shape.count; cell++) {
        const struct point at = cell->at;
        least = (struct point){MIN(least.x, at.x), MIN(least.y, at.y), MIN(least.z, at.z)};
        most = (struct point){MAX(most.x, at.x), MAX(most.y, at.y), MAX(most.z, at.z)};
    }
    for (uint32_t i = 0; i < shape.count; i++)
        shape.cells[i].at = point_minus(shape.cells[i].at, least);
    shape.size = point_plus(point_minus(most, least), (struct point){1, 1, 1});
    qsort(shape.cells, shape.count, sizeof *shape.cells, by_offset);
    return shape;
}

struct lattice_shape shape_of_storeys(struct loader *loader, const struct storeys *storeys,
                                      shape_reader *read, void *data)
{
    const struct map *map = &loader->scenario->map;
    LIST(struct shape_cell) cells = {0};
    EACH_DRAWN_CELL (cell, storeys) {
        const uint32_t value = read(loader, data, cell.character, *cell.source);
        if (value == NOT_IN_SHAPE)
            continue;
        loader_charge(loader, *cell.source, lattice_pose_count(map->lattice) * sizeof *cells.at);
        SCRATCH_PUSH(loader, cells,
                     (struct shape_cell){position_as_offset(map, cell.at), value, cell.at});
    }
    return settled((struct lattice_shape){cells.at, .count = (uint32_t)cells.count});
}

struct lattice_shape shape_in_pose(struct loader *loader, struct lattice_shape shape, uint32_t pose)
{
    if (pose == 0 || shape.count <= 1)
        return shape;
    struct shape_cell *cells = SCRATCH_NEW(loader, struct shape_cell, shape.count);
    for (uint32_t i = 0; i < shape.count; i++)
        cells[i] = (struct shape_cell){
            offset_in_pose(loader->scenario->map.lattice, shape.cells[i].at, pose),
            shape.cells[i].value, shape.cells[i].drawn};
    loader_work(loader, shape.count * sizeof *cells);
    return settled((struct lattice_shape){cells, .count = shape.count});
}
