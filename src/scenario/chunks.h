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
    return (struct box){(int32_t)(map->left / home->width), (int32_t)(map->top / map_rows(home)),
                        map->width / home->width, map_rows(map) / map_rows(home)};
}

/* The cell of its own chunk that a cell of an open map is. `home` is the map of the rule file. */
static inline uint32_t home_cell(const struct map *home, const struct map *map, uint32_t cell)
{
    const struct point at = map_position(map, cell);
    const int32_t y = at.z * map_rows(home) + phase_of(map->top + at.y, map_rows(home));
    return (uint32_t)(y * home->width + phase_of(map->left + at.x, home->width));
}

/* The cell of one part of a world that a cell of another is, or NO_CELL. They must lie close. */
static inline uint32_t same_cell(const struct map *to, const struct map *from, uint32_t cell)
{
    const struct point shift = {(int32_t)(from->left - to->left), (int32_t)(from->top - to->top),
                                0};
    return map_locate(to, point_plus(map_position(from, cell), shift));
}

/* A number for a row of a storey that is the same in each part of a world, for chance to go by. */
static inline int64_t world_row(const struct map *map, int32_t y, int32_t z)
{
    return map->top + y + (int64_t)z * (map->is_open ? 1 << 20 : map_rows(map));
}

/*
 * A chunk has four seams on every grid, NORTH to WEST. This is the one that a step from a cell of a
 * chunk crosses, or SIDES for none, and for a step across two.
 */
static inline enum side seam_crossed(const struct map *chunk, uint32_t cell, enum side side)
{
    const struct point to =
        position_shifted(chunk, map_position(chunk, cell), chunk->lattice->steps[side]);
    const bool is_beside = to.x < 0 || to.x >= chunk->width;
    if (is_beside == (to.y < 0 || to.y >= map_rows(chunk)))
        return SIDES;
    return is_beside ? (to.x < 0 ? WEST : EAST) : (to.y < 0 ? NORTH : SOUTH);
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
    return same_cell(&whole->scenario->map, &chunk->scenario.map, cell);
}

#endif
