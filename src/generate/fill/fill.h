/* Fills the open cells of a layer, frame by frame. */
#ifndef INLAY_GENERATE_FILL_H
#define INLAY_GENERATE_FILL_H

#include "generate/odds/odds.h"

/* `round` tells the fills of one attempt apart. False if cells stay open. */
bool fill_layer(struct odds *odds, struct layer *layer, uint32_t round);

/* Opens the cells that the fill has decided, for another. */
void fill_clear(struct odds *odds, const struct layer *layer);

#endif
