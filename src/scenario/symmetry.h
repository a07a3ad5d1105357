/* Where the map's symmetry takes faces and placements. */
#ifndef INLAY_SCENARIO_SYMMETRY_H
#define INLAY_SCENARIO_SYMMETRY_H

#include "scenario/placement.h"

/* A placement and its images, their images and so on. None is in it twice. */
struct placement_orbit {
    struct placement placements[MAX_ORBIT];
    uint32_t count;
};

/* The faces that a motion may take a face to are numbered from 0, the likest first. */
static inline uint32_t face_image_count(const struct scenario *scenario, uint32_t face,
                                        uint32_t motion)
{
    return scenario->orientations[scenario->faces[face].orientation].images[motion].count;
}

uint32_t face_image(const struct scenario *scenario, uint32_t face, uint32_t motion,
                    uint32_t number);

bool face_has_image(const struct scenario *scenario, uint32_t face, uint32_t motion,
                    uint32_t image);

/* Returning false ends the visit. */
typedef bool orbit_visitor(void *data, const struct placement_orbit *orbit);

/*
 * Shows each orbit that a placement, which is within the seams, may have: the likest first. Pieces
 * in one may still overlap or leave the map. False if the visitor ended it.
 */
bool visit_orbits(const struct scenario *scenario, struct placement placement, orbit_visitor *visit,
                  void *data);

/* It is empty if there is none. */
struct placement_orbit likest_orbit(const struct scenario *scenario, struct placement placement);

#endif
