/* The cells of a map as the page numbers them, and where each lies in the picture. */
#ifndef INLAY_STUDIO_GRID_H
#define INLAY_STUDIO_GRID_H

#include "studio/call.h"

struct cell_position {
    int32_t x, y, z;
};

/* Cells are numbered row by row, the lowest storey first. A slot is a cell on one layer, numbered
 * layer by layer. */
size_t count_cells(const inlay_scenario *scenario);
uint32_t count_layers(const inlay_scenario *scenario);
size_t count_slots(const inlay_scenario *scenario);
struct cell_position position_of(const inlay_scenario *scenario, size_t cell);
const inlay_tile *tile_of_cell(const inlay_scenario *scenario, const inlay_layout *layout,
                               uint32_t layer, size_t cell);

/* Adds the "geometry" of page/grid.js, for the plan of a storey. */
void describe_geometry(struct call *call, const inlay_scenario *scenario);

#endif
