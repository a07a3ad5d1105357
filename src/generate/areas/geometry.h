/* Offsets as the eye sees them, roots and noise: what round and ragged outlines are made from. */
#ifndef INLAY_GENERATE_AREAS_GEOMETRY_H
#define INLAY_GENERATE_AREAS_GEOMETRY_H

#include "generate/areas/prism.h"

/* By how many columns, rows and storeys a cell lies from another, the short way round a seam. */
struct prism offset_from(const struct map *map, uint32_t seed, uint32_t cell);

/* The same between their centres on the screen, in halves of a cell. */
struct point halves_from(const struct map *map, uint32_t seed, uint32_t cell);

/* Roughly, and 0 for a number below 1. */
int64_t square_root(int64_t number);

/* Value noise from -height to height, on a grid of points that lie `wave` cells apart. */
int64_t noise_at(uint64_t seed, int32_t x, int32_t y, int32_t wave, int64_t height);

#endif
