/* Lines of sight, and the things that are close to a thing where areas or sight take part. */
#ifndef INLAY_SCENARIO_SIGHT_H
#define INLAY_SCENARIO_SIGHT_H

#include "scenario/survey.h"

/* The cells whose inside the line between two centres passes through. It takes no seam. */
struct sight_line {
    int32_t x, y, z; /* the latest of them */
    int32_t dx, dy, dz, across, down, up;
};

static inline struct sight_line sight_line_of(const struct map *map, uint32_t from, uint32_t to)
{
    const struct point at = map_position(map, from), way = point_minus(map_position(map, to), at);
    return (struct sight_line){at.x, at.y, at.z, way.x, way.y, way.z, 0, 0, 0};
}

static inline uint32_t sight_line_cell(const struct map *map, const struct sight_line *line)
{
    return (uint32_t)((line->z * map_rows(map) + line->y) * map->width + line->x);
}

/* Moves on to the next cell between the ends, which may be a hole. False if there is none. */
bool sight_line_next(struct sight_line *line);

/* Whether no cell between two cells matches the selector. */
bool is_in_sight(const struct survey *survey, const struct selector *blocked_by, uint32_t from,
                 uint32_t to);

/* Whether no area takes part, and nothing blocks. */
static inline bool is_plain_vicinity(const struct sight_sum *sum)
{
    return sum->of_areas.count == 0 && sum->to_areas.count == 0 && !sum->blocked_by.parts;
}

struct close_things {
    const struct listed_thing *subject, *last; /* the last that was counted, or NULL */
    int64_t count;                             /* it stops at one more than is allowed */
};

/* Returns whether to look for more. */
typedef bool closeness_reporter(void *data, const struct close_things *wrong);

/* Tells of each subject with too few or too many. Also false if the reporter ended it. */
bool find_wrong_vicinities(const struct survey *survey, const struct sight_sum *sum,
                           closeness_reporter *reporter, void *data);

#endif
