/*
 * A table of the windows that a map may show, as a sample has them.
 *
 *   look     what a face shows: the orientation of its tile, or of a piece with its own look
 *   stack    the looks of one cell, one for each layer of the map; BLANK on those left out
 *   pattern  the stacks of one window, in reading order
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
    int32_t width, height;
    uint32_t layers; /* a bit for each */
    uint32_t border; /* a bit for each side of the map at which `sides` counts */
    struct tuples stacks, patterns;
    const struct pattern_facts *facts;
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

/* From the first cell of a window to another. A window has the form of the map's top left one. */
static inline struct point table_offset(const struct map *map, const struct window_table *table,
                                        int32_t number)
{
    return position_as_offset(map, (struct point){number % table->width, number / table->width, 0});
}

/* The cell of a window that stands for it. */
static inline uint32_t table_middle(const struct window_table *table)
{
    return (uint32_t)((table->height - 1) / 2 * table->width + (table->width - 1) / 2);
}

/* The stack in a cell of some layers of `cells` faces each, or NO_TUPLE if the table lacks it. */
uint32_t table_stack_at(const struct scenario *scenario, const struct window_table *table,
                        const uint32_t *faces, uint32_t cell);

/* Lists the cells of the window with its top left at x, y. False unless it is wholly in the area.
 */
bool table_window(const struct map *map, const struct window_table *table, const struct area *in,
                  int32_t x, int32_t y, uint32_t *cells);

/* The sides at which the pattern of that window must lie in a sample. A seam is no side. */
uint32_t table_sides_at(const struct map *map, const struct window_table *table, int32_t x,
                        int32_t y);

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
