/* Labels the areas of a layout, and measures them. */
#ifndef INLAY_SCENARIO_AREAS_H
#define INLAY_SCENARIO_AREAS_H

#include "scenario/survey.h"

#define NO_AREA UINT32_MAX

/* Areas are numbered in the reading order of their first cells. */
struct area_labels {
    uint32_t count;
    uint32_t *numbers;        /* for each cell: its area, or NO_AREA */
    uint32_t *starts, *cells; /* area a has cells[starts[a]] up to cells[starts[a + 1]] */
};

bool label_areas(const struct survey *survey, const struct area_class *class,
                 struct area_labels *labels);

struct area_measures {
    uint32_t first_cell, cells;
    struct box box; /* within a storey. It starts on the map, and may reach over a seam */
    int32_t z, depth;
    int64_t loops;      /* not counted in 3D */
    uint32_t thin_cell; /* one that lies in no block of the thickness, or NO_CELL */
};

/* One for each area. */
const struct area_measures *measure_areas(const struct survey *survey,
                                          const struct area_class *class,
                                          const struct area_labels *labels, int32_t thickness);

enum area_flaw {
    AREA_FITS,
    AREA_CELLS,
    AREA_WIDTH,
    AREA_HEIGHT,
    AREA_DEPTH,
    AREA_FORM,
    AREA_THIN,
    AREA_LOOPS
};

/* The first key that an area does not meet. */
enum area_flaw area_flaw(const struct area_shapes *shapes, const struct area_measures *area);

#endif
