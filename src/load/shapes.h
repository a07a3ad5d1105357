/* A picture as cells of the map's lattice, which keep their form wherever they lie and can turn. */
#ifndef INLAY_LOAD_SHAPES_H
#define INLAY_LOAD_SHAPES_H

#include "load/pictures.h"

struct shape_cell {
    struct point at; /* its offset from the corner of the shape's box */
    uint32_t value;
    struct point drawn; /* its position in the picture */
};

struct lattice_shape {
    struct shape_cell *cells; /* in the order of point_compare() */
    uint32_t count;
    struct point size; /* of its box */
};

#define NOT_IN_SHAPE UINT32_MAX

/* What a character of a picture stands for, or NOT_IN_SHAPE. */
typedef uint32_t shape_reader(struct loader *loader, void *data, uint32_t character,
                              struct source source);

/* The picture is read as the top left of the map. The shape is charged for in all its poses. */
struct lattice_shape shape_of_storeys(struct loader *loader, const struct storeys *storeys,
                                      shape_reader *read, void *data);

struct lattice_shape shape_in_pose(struct loader *loader, struct lattice_shape shape,
                                   uint32_t pose);

#endif
