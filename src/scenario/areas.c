#include "scenario/areas.h"

#include <string.h>

#include "scenario/chunks.h"

/* A cell that belongs to some area, and has no number yet. */
#define UNLABELLED (NO_AREA - 1)

/* In a range of chunks, each chunk has its own areas. */
static bool is_seam(const struct scenario *scenario, uint32_t cell, enum side side)
{
    const struct map *home = &rules_of(scenario)->map;
    return scenario->world &&
           map_step(home, home_cell(home, &scenario->map, cell), side, 1) == NO_CELL;
}

/* The cell across a side if a step leads there and it has that number; else NO_CELL. */
static uint32_t step_to(const struct survey *survey, const struct area_class *class,
                        const uint32_t *numbers, uint32_t cell, enum side side, uint32_t number)
{
    const uint32_t next = map_step(&survey->scenario->map, cell, side, 1);
    return next != NO_CELL && numbers[next] == number && !is_seam(survey->scenario, cell, side) &&
                   survey_crosses(survey, class->walk.via, cell, side, next)
               ? next
               : NO_CELL;
}

static void flood(const struct survey *survey, const struct area_class *class,
                  struct area_labels *labels, uint32_t first)
{
    const uint32_t number = labels->count++;
    uint32_t end = labels->starts[number];
    labels->numbers[labels->cells[end++] = first] = number;
    for (uint32_t i = labels->starts[number]; i < end && survey_goes_on(survey, 1); i++) {
        EACH_SIDE (side, &survey->scenario->map) {
            const uint32_t next =
                step_to(survey, class, labels->numbers, labels->cells[i], side, UNLABELLED);
            if (next != NO_CELL)
                labels->numbers[labels->cells[end++] = next] = number;
        }
    }
    labels->starts[labels->count] = end;
}

bool label_areas(const struct survey *survey, const struct area_class *class,
                 struct area_labels *labels)
{
    const struct map *map = &survey->scenario->map;
    size_t total = 0;
    *labels = (struct area_labels){.numbers = SURVEY_NEW(survey, uint32_t, map_cells(map))};
    if (!labels->numbers)
        return false;
    memset(labels->numbers, 0xFF, map_cells(map) * sizeof *labels->numbers);
    const struct scenario *world = survey->scenario->world;
    const struct area in = world ? (struct area){0} : class->in;
    EACH_CELL (cell, &in, map) {
        if (!survey_goes_on(survey, 1))
            return false;
        if ((!world || area_has(&class->in, home_cell(&world->map, map, cell))) &&
            survey_matches(survey, &class->walk.through, cell)) {
            labels->numbers[cell] = UNLABELLED;
            total++;
        }
    }
    labels->starts = SURVEY_NEW(survey, uint32_t, total + 1);
    labels->cells = SURVEY_NEW(survey, uint32_t, total);
    for (uint32_t cell = 0; cell < map_cells(map) && survey_goes_on(survey, 1); cell++)
        if (labels->numbers[cell] == UNLABELLED)
            flood(survey, class, labels, cell);
    return survey_goes_on(survey, 1);
}

/* On hexagons: the steps across three sides in a row, less the cell and its two triangles. */
static int32_t hex_loops_at(const struct survey *survey, const struct area_class *class,
                            const uint32_t *numbers, uint32_t cell)
{
    int32_t loops = -1;
    uint32_t last = NO_CELL;
    for (enum side side = 0; side < 3; side++) {
        const uint32_t next = step_to(survey, class, numbers, cell, side, numbers[cell]);
        loops += next != NO_CELL &&
                 (last == NO_CELL ||
                  step_to(survey, class, numbers, last, side + 1, numbers[cell]) == NO_CELL);
        last = next;
    }
    return loops;
}

/* What a cell adds to the loops of its area: its steps east and south, less it and its square. */
static int32_t loops_at(const struct survey *survey, const struct area_class *class,
                        const uint32_t *numbers, uint32_t cell)
{
    if (map_is_of_hexagons(&survey->scenario->map))
        return hex_loops_at(survey, class, numbers, cell);
    const uint32_t number = numbers[cell];
    const uint32_t east = step_to(survey, class, numbers, cell, EAST, number);
    const uint32_t south = step_to(survey, class, numbers, cell, SOUTH, number);
    const bool is_square = east != NO_CELL && south != NO_CELL &&
                           step_to(survey, class, numbers, east, SOUTH, number) != NO_CELL &&
                           step_to(survey, class, numbers, south, EAST, number) != NO_CELL;
    return (east != NO_CELL) + (south != NO_CELL) - 1 - is_square;
}

static int32_t row_of(const struct map *map, uint32_t cell)
{
    return map_position(map, cell).y;
}

/* The columns or the rows of a storey, each with the latest area that has a cell in it, plus 1. */
struct stamped_lines {
    uint32_t *stamps;
    int32_t count;
    int32_t (*of)(const struct map *map, uint32_t cell);
};

/* How many of the lines an area has cells in. They follow each other from `*first`. */
static int32_t span_of(const struct map *map, const struct area_labels *labels, uint32_t area,
                       struct stamped_lines lines, int32_t *first)
{
    int32_t count = 0;
    for (uint32_t i = labels->starts[area]; i < labels->starts[area + 1]; i++) {
        uint32_t *stamp = &lines.stamps[lines.of(map, labels->cells[i])];
        count += *stamp != area + 1;
        *stamp = area + 1;
    }
    *first = count < lines.count ? lines.of(map, labels->cells[labels->starts[area]]) : 0;
    while (count < lines.count && lines.stamps[modulo(*first - 1, lines.count)] == area + 1)
        *first = modulo(*first - 1, lines.count);
    return count;
}

/* One row or column of a grid of area numbers. */
struct strip {
    size_t first, stride;
    int32_t length;
    bool wraps;
};

static size_t strip_cell(struct strip strip, int32_t i)
{
    return strip.first + strip.stride * (size_t)(i < 0 ? i + strip.length : i);
}

typedef void strip_filter(const uint32_t *from, uint32_t *to, struct strip strip, int32_t size);

/* Keeps the cells that end a run of `size` cells of one area. */
static void erode(const uint32_t *from, uint32_t *to, struct strip strip, int32_t size)
{
    uint32_t last = NO_AREA;
    for (int32_t i = strip.wraps ? 1 - size : 0, run = 0; i < strip.length; i++) {
        const size_t cell = strip_cell(strip, i);
        run = from[cell] == last ? run + 1 : 1;
        last = from[cell];
        to[cell] = run >= size ? last : NO_AREA;
    }
}

/* Gives back the runs that those cells end. */
static void dilate(const uint32_t *from, uint32_t *to, struct strip strip, int32_t size)
{
    uint32_t last = NO_AREA;
    for (int32_t i = strip.wraps ? 1 - size : 0, left = 0; i < strip.length; i++, left--) {
        const size_t cell = strip_cell(strip, (strip.length - 1 - i) % strip.length);
        if (from[cell] != NO_AREA) {
            last = from[cell];
            left = size;
        }
        to[cell] = left > 0 ? last : NO_AREA;
    }
}

/* Along each row, into `between`, and then along each column. */
static void filter_grid(const struct survey *survey, strip_filter *filter, int32_t size,
                        const uint32_t *from, uint32_t *between, uint32_t *to)
{
    const struct map *map = &survey->scenario->map;
    const size_t width = (size_t)map->width, height = (size_t)map->height;
    for (size_t y = 0; y < height && survey_goes_on(survey, width); y++)
        filter(from, between, (struct strip){y * width, 1, map->width, map->wrap_x},
               map->wrap_x ? MIN(size, map->width) : size);
    const int32_t rows = map_rows(map);
    for (size_t first = 0; first < map_cells(map); first += width * (size_t)rows)
        for (size_t x = 0; x < width && survey_goes_on(survey, (uint64_t)rows); x++)
            filter(between, to, (struct strip){first + x, width, rows, map->wrap_y},
                   map->wrap_y ? MIN(size, rows) : size);
}

/* A block is three hexagons round a corner or, at a thickness of 3, one with its ring. */
static void mark_hex_blocks(const struct map *map, const uint32_t *numbers, int32_t thickness,
                            uint32_t cell, uint32_t *thick)
{
    uint32_t ring[MAX_SIDES], own = 0;
    for (enum side side = 0; side < MAX_SIDES; side++) {
        ring[side] = map_neighbour(map, cell, side);
        own |= (uint32_t)(ring[side] != NO_CELL && numbers[ring[side]] == numbers[cell]) << side;
    }
    if (thickness == 2 ? own & (own >> 1 | own << (MAX_SIDES - 1)) : word_count(own) == MAX_SIDES)
        thick[cell] = numbers[cell];
    for (enum side side = 0; word_count(own) == MAX_SIDES && side < MAX_SIDES; side++)
        thick[ring[side]] = numbers[cell];
}

/* The morphological opening: the numbers of only those cells that lie in a block of their area. */
static const uint32_t *thick_cells(const struct survey *survey, const uint32_t *numbers,
                                   int32_t thickness)
{
    if (thickness <= 1)
        return numbers;
    uint32_t *thick = SURVEY_NEW(survey, uint32_t, survey->layout->cells);
    if (thick && map_is_of_hexagons(&survey->scenario->map)) {
        memset(thick, 0xFF, survey->layout->cells * sizeof *thick);
        for (uint32_t cell = 0; cell < survey->layout->cells && survey_goes_on(survey, 1); cell++)
            if (numbers[cell] != NO_AREA)
                mark_hex_blocks(&survey->scenario->map, numbers, thickness, cell, thick);
        return thick;
    }
    uint32_t *between = SURVEY_NEW(survey, uint32_t, survey->layout->cells);
    filter_grid(survey, erode, thickness, numbers, between, thick);
    filter_grid(survey, dilate, thickness, thick, between, thick);
    return thick;
}

const struct area_measures *measure_areas(const struct survey *survey,
                                          const struct area_class *class,
                                          const struct area_labels *labels, int32_t thickness)
{
    const struct map *map = &survey->scenario->map;
    struct area_measures *areas = SURVEY_NEW(survey, struct area_measures, labels->count);
    const struct stamped_lines columns = {SURVEY_NEW(survey, uint32_t, (size_t)map->width),
                                          map->width, map_x};
    const struct stamped_lines rows = {SURVEY_NEW(survey, uint32_t, (size_t)map->height),
                                       map_rows(map), row_of};
    const uint32_t *thick = thick_cells(survey, labels->numbers, thickness);
    for (uint32_t a = 0; a < labels->count && survey_goes_on(survey, 1); a++) {
        const uint32_t *cells = labels->cells + labels->starts[a];
        struct area_measures *area = &areas[a];
        *area = (struct area_measures){cells[0], labels->starts[a + 1] - labels->starts[a],
                                       .z = map_position(map, cells[0]).z, .loops = 1,
                                       .thin_cell = NO_CELL};
        area->box.width = span_of(map, labels, a, columns, &area->box.x);
        area->box.height = span_of(map, labels, a, rows, &area->box.y);
        for (uint32_t i = 0; i < area->cells && survey_goes_on(survey, 1); i++) {
            area->depth = MAX(area->depth, map_position(map, cells[i]).z - area->z + 1);
            if (!map_is_3d(map))
                area->loops += loops_at(survey, class, labels->numbers, cells[i]);
            if (thick[cells[i]] != a)
                area->thin_cell = MIN(area->thin_cell, cells[i]);
        }
    }
    return survey_goes_on(survey, 1) ? areas : NULL;
}

enum area_flaw area_flaw(const struct area_shapes *shapes, const struct area_measures *area)
{
    if (!range_has(shapes->cells, area->cells))
        return AREA_CELLS;
    if (!range_has(shapes->width, area->box.width))
        return AREA_WIDTH;
    if (!range_has(shapes->height, area->box.height))
        return AREA_HEIGHT;
    if (!range_has(shapes->depth, area->depth))
        return AREA_DEPTH;
    if (shapes->is_rectangle &&
        area->cells != (int64_t)area->box.width * area->box.height * area->depth)
        return AREA_FORM;
    if (area->thin_cell != NO_CELL)
        return AREA_THIN;
    return range_has(shapes->loops, area->loops) ? AREA_FITS : AREA_LOOPS;
}
