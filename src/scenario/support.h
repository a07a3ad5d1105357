/* What cannot be used on some grids. All that is refused for its grid is listed in support.c. */
#ifndef INLAY_SCENARIO_SUPPORT_H
#define INLAY_SCENARIO_SUPPORT_H

#include "scenario/scenario.h"

enum feature { FEATURE_ANYWHERE, FEATURE_LDTK, FEATURE_VOXELS, FEATURES };

/* False, with an error that names both, if the map's grid lacks the feature. */
bool grid_supports(const struct map *map, enum feature feature, struct source source,
                   struct messages *messages);

/* A section, a key or a value of a rule file that some grids refuse. */
struct refusal {
    uint32_t grids;
    const char *section;
    const char *key;    /* or NULL for the whole section */
    const char *value;  /* or NULL for any, */
    const char *except; /* but this one */
};

/* The next after `last`, or after NULL the first, that holds on the map's grid. NULL at the end. */
const struct refusal *next_refusal(const struct map *map, const struct refusal *last);

/* "a hexagonal map", for messages. */
const char *grid_phrase(const struct map *map);

#endif
