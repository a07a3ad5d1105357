/* A scenario that is a range of chunks, and its layouts one chunk at a time. */
#ifndef INLAY_SCENARIO_CHUNKS_H
#define INLAY_SCENARIO_CHUNKS_H

#include "scenario/survey.h"

/* The scenario that has the rules. */
static inline const struct scenario *rules_of(const struct scenario *scenario)
{
    return scenario->world ? scenario->world : scenario;
}

/* The chunks of a range. Any other map is one chunk, at 0,0. */
static inline struct box chunks_of(const struct scenario *scenario)
{
    const struct map *map = &scenario->map, *home = &rules_of(scenario)->map;
    return (struct box){(int32_t)(map->left / home->width), (int32_t)(map->top / home->height),
                        map->width / home->width, map->height / home->height};
}

/* The cell of its own chunk that a cell of an open map is. `home` is the map of the rule file. */
static inline uint32_t home_cell(const struct map *home, const struct map *map, uint32_t cell)
{
    return (uint32_t)(phase_of(map->top + map_y(map, cell), home->height) * home->width +
                      phase_of(map->left + map_x(map, cell), home->width));
}

/* The open map of the chunk whose top left cell is at x, y of a range. */
struct map chunk_map(const struct scenario *range, int32_t x, int32_t y);

/* One chunk of a survey, as a map of the rule file's. */
struct chunk_survey {
    struct survey survey; /* with the arena of the whole, which holds its cells */
    struct scenario scenario;
    struct layout layout;
    int32_t x, y; /* its top left cell in the whole */
    uint32_t next;
};

/*
 * Starts zeroed, and steps through the chunks in reading order. A map that is no range is its own
 * one chunk. False after the last, and once the arena has failed.
 */
bool next_chunk(const struct survey *whole, struct chunk_survey *chunk);

static inline uint32_t cell_in_whole(const struct survey *whole, const struct chunk_survey *chunk,
                                     uint32_t cell)
{
    const struct map *map = &chunk->scenario.map;
    return map_cell(&whole->scenario->map, chunk->x + map_x(map, cell),
                    chunk->y + map_y(map, cell));
}

#endif
