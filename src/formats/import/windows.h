/* What the windows of some samples allow, so that import can choose settings and warn of them. */
#ifndef INLAY_FORMATS_IMPORT_WINDOWS_H
#define INLAY_FORMATS_IMPORT_WINDOWS_H

#include "base/budget.h"
#include "scenario/table.h"

/* What a [sample] can load. */
enum { MAX_IMPORTED_WINDOWS = 32768 };

struct sample_grid {
    const char *file; /* that the rules name */
    int32_t width, height;
    uint32_t *cells; /* each a kind of cell, or NO_TUPLE where it is no part of the sample */
    int32_t depth;   /* 0 for a flat one */
};

struct sample_grids {
    struct sample_grid *at;
    size_t count;
    uint32_t kinds; /* which are numbered from 0 */
};

struct window_study {
    int32_t width, height, depth;
    uint32_t patterns; /* different windows. Past the limit, the study ends */
    bool tiles_plane;  /* false: there is no map much larger than a sample */
    bool has_choice;   /* false: in a large map, one window decides all others */
    /* The lowest row is unlike the highest, and a wide map can stand on it. In 3D: a wide map can
     * have the sample's lowest and highest storeys. */
    bool has_ground;
};

static inline bool grids_are_3d(const struct sample_grids *grids)
{
    return grids->at->depth > 0;
}

/* These are false after an error. The study comes with its size, and the clock may be NULL. */
bool study_windows(const struct sample_grids *grids, struct window_study *study,
                   struct clock *clock, struct messages *messages);

/* Whether each kind of cell lies to the right of each, and below each. */
bool find_every_pair(const struct sample_grids *grids, bool *every_pair_occurs, struct clock *clock,
                     struct messages *messages);

#endif
