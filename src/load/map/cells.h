/*
 * Builds one area at a time, on a canvas with a bit for each cell of the map. The work is done a
 * word at a time, and only on the rows that were touched, as maps can be huge.
 */
#ifndef INLAY_LOAD_MAP_CELLS_H
#define INLAY_LOAD_MAP_CELLS_H

#include "load/loader.h"

/* The box must lie within the map. */
void cells_add_box(struct loader *loader, struct box box);

/* The area must have its `cells`. */
void cells_add_area(struct loader *loader, const struct area *area);
void cells_remove_area(struct loader *loader, const struct area *area);

/* What is on the canvas, less the holes, for the scenario to keep. The canvas is then blank. */
struct area cells_take(struct loader *loader, struct source source);

#endif
