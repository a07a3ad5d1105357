/* Propagates over a whole layer before its fill, so that borders and pins are felt from afar. */
#ifndef INLAY_GENERATE_SPREAD_H
#define INLAY_GENERATE_SPREAD_H

#include "generate/fill/frame.h"

/* Narrows the layer's domains. A contradiction is left for the fill to find. */
void spread_limits(struct board *board, struct frame *frame, const struct layer *layer);

#endif
