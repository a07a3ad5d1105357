/* An order of cells that favours no direction: from the middle outward, ring by ring. */
#ifndef INLAY_GENERATE_SPIRAL_H
#define INLAY_GENERATE_SPIRAL_H

#include "generate/fill/frame.h"

/* Reorders a frame that is set up over a plan, and sets its `is_upright`. False without memory. */
bool spiral_order(struct frame *frame, const struct frame_plan *plan);

#endif
