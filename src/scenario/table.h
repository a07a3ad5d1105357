/*
 * A table of the windows that a map may show, as a sample has them.
 *
 *   look     what a face shows: the orientation of its tile, or of a piece with its own look
 *   stack    the looks of one cell, one for each layer of the map; BLANK on those left out
 *   pattern  the stacks of one window, in reading order, the lowest storey first
 */
#ifndef INLAY_SCENARIO_TABLE_H
#define INLAY_SCENARIO_TABLE_H

#include "base/tuples.h"
#include "scenario/tiles.h"

enum { MAX_WINDOW_SIDE = 16, MAX_WINDOW_CELLS = MAX_WINDOW_SIDE * MAX_WINDOW_SIDE };

#define UNKNOWN_LOOK UINT32_MAX

struct pattern_facts {
    uint32_t count;  /* in the samples */
    uint32_t family; /* the first pattern of which it is a pose */
    uint32_t sides;  /* a bit for each side of a sample at which it lies */
};

struct window_table {
    int32_t width, height, depth;
    uint32_t layers; /* a bit for each */
    uint32_t border; /* a bit for each side of the map at which `sides` counts */
    struct tuples stacks, patterns;
    const struct pattern_facts *facts;
    bool staggers_even; /* as the map of the rule file does */
};

struct scenario;

static inline uint32_t look_of(const struct face *faces, uint32_t face)
{
    return faces[faces[face].look].orientation;
}

static inline bool table_has_layer(const struct window_table *table, uint32_t layer)
{
    return table->layers >> layer & 1;
}

/* Of a cell of the map's top left window, whose form every window has. */
static inline struct point table_position(const struct window_table *table, uint32_t number)
{
    const int32_t row = (int32_t)number / table->width;
    return (struct point){(int32_t)number % table->width, row % table->height, row / table->height};
}

/* The reverse. NO_CELL outside the window. */
static inline uint32_t table_number(const struct window_table *table, struct point at)
{
    return MIN(MIN(at.x, at.y), at.z) < 0 || at.x >= table->width || at.y >= table->height ||
                   at.z >= table->depth
               ? NO_CELL
               : (uint32_t)((at.z * table->height + at.y) * table->width + at.x);
}

/* The grid of those positions. A part of a world that begins on an odd line has another stagger. */
static inline struct map table_form(const struct map *map, const struct window_table *table)
{
    return (struct map){.grid = map->grid, .staggers_even = table->staggers_even};
}

/* From the first cell of a window to another. */
static inline struct point table_offset(const struct map *map, const struct window_table *table,
                                        uint32_t number)
{
    const struct map form = table_form(map, table);
    return position_as_offset(&form, table_position(table, number));
}

/* Where the window begins that has a position as its cell of that number. */
static inline struct point table_start(const struct map *map, const struct window_table *table,
                                       struct point at, uint32_t number)
{
    return position_shifted(map, at, point_times(table_offset(map, table, number), -1));
}

/* The cell of a window that is across a side of another, or NO_CELL. */
static inline uint32_t table_neighbour(const struct map *map, const struct window_table *table,
                                       uint32_t number, enum side side)
{
    const struct map form = table_form(map, table);
    return table_number(
        table, position_shifted(&form, table_position(table, number), map->lattice->steps[side]));
}

/* The cell of a window that stands for it. */
static inline uint32_t table_middle(const struct window_table *table)
{
    return table_number(table, (struct point){(table->width - 1) / 2, (table->height - 1) / 2,
                                              (table->depth - 1) / 2});
}

/* No two cells of a window are further apart in any coordinate. */
static inline int32_t table_reach(const struct window_table *table)
{
    return MAX(MAX(table->width, table->height), table->depth) - 1;
}

/* The stack in a cell of some layers of `cells` faces each, or NO_TUPLE if the table lacks it. */
uint32_t table_stack_at(const struct scenario *scenario, const struct window_table *table,
                        const uint32_t *faces, uint32_t cell);

/* Lists the cells of the window that begins at a position. False unless all are in the area. */
bool table_window(const struct map *map, const struct window_table *table, const struct area *in,
                  struct point first, uint32_t *cells);

/* The sides at which the pattern of that window must lie in a sample. A seam is no side. */
uint32_t table_sides_at(const struct map *map, const struct window_table *table,
                        struct point first);

static inline bool pattern_lies_at(const struct window_table *table, uint32_t pattern,
                                   uint32_t sides)
{
    return (table->facts[pattern].sides & sides) == sides;
}

/*
 * "window |#.| |.?|", and " at its south side" where `sides` says so. `looks` has a stack for each
 * cell. Tiles go by name unless each has a glyph. NULL when memory runs out.
 */
const char *window_text(const struct scenario *scenario, const struct window_table *table,
                        const uint32_t *looks, uint32_t sides, struct arena *arena);

#endif
