/* `mask`: a PNG that is stretched over the map. A cell has the pixel under its centre. */
#ifndef INLAY_LOAD_MAP_MASKS_H
#define INLAY_LOAD_MAP_MASKS_H

#include "load/sections.h"

/* Takes the cells off the canvas of map/cells.h that the mask leaves dark. */
void keep_mask(struct loader *loader, const struct entry *entry);

/* From 0 to MASK_WHITE for each cell, and 0 where it is clear. Or NULL. */
const uint8_t *read_brightness(struct loader *loader, const struct entry *entry);

#endif
