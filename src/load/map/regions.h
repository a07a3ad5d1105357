/* [region], and lists of regions. */
#ifndef INLAY_LOAD_MAP_REGIONS_H
#define INLAY_LOAD_MAP_REGIONS_H

#include "load/sections.h"

/* Loads `border` and each [region] into the scenario, for the holes that the map has so far. */
struct region *load_regions(struct loader *loader);

/* Makes them fit a map that has gained holes. */
void refit_regions(struct loader *loader, struct region *regions);

/* Every cell that is no hole. */
struct area whole_area(struct loader *loader);

/* `loader->whole_map` where the key is not given and after an error. */
struct area read_area(struct loader *loader, const struct entry *entry);

/* The cells of one area that are not in another. */
struct area area_without(struct loader *loader, const struct area *area, const struct area *less,
                         struct source source);

#endif
