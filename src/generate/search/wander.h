/* What a route pays for the wishes `wander` and `avoid`. */
#ifndef INLAY_GENERATE_WANDER_H
#define INLAY_GENERATE_WANDER_H

#include "generate/search/search.h"

/* The line that a route should follow, from one cell to another. */
struct guide_line {
    const struct way_wishes *wishes; /* or NULL */
    uint32_t from, to;               /* either may be NO_CELL */
    uint64_t seed;
};

/* Those of the first graph that has any, among the trackers with one of these bits. Or NULL. */
const struct way_wishes *wishes_of_ways(const struct search *search, uint64_t walks);

/* To a cell, which may be NO_CELL, from the nearest of the search's `cells`. */
struct guide_line guide_line_to(const struct search *search, const struct way_wishes *wishes,
                                uint32_t to, uint64_t seed);

uint32_t toll_of_wishes(const struct board *board, const struct guide_line *line, uint32_t cell);

/* For a step that makes a straight so long. */
uint32_t toll_of_straight(const struct way_wishes *wishes, uint32_t steps);

#endif
