/* The quickest fill: line by line, for tile sets in which one line seldom dooms the next. */
#ifndef INLAY_GENERATE_SWEEP_H
#define INLAY_GENERATE_SWEEP_H

#include "generate/fill/filler.h"

/*
 * Fills as much of an open layer as it can, which may be nothing. It leaves the last line, and a
 * margin before each seam or border that has to be met. False if it does not suit the layer.
 */
bool sweep_layer(const struct filler *filler);

#endif
