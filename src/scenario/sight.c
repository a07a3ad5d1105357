#include "scenario/sight.h"

#include <stdlib.h>

#include "scenario/vicinity.h"

bool sight_line_next(struct sight_line *line)
{
    const int64_t width = abs(line->dx), height = abs(line->dy), depth = abs(line->dz);
    if (line->across == width && line->down == height && line->up == depth)
        return false;
    /* It leaves the cell by the side that it meets first, or by several at an edge or a corner. */
    const int64_t x = 2 * line->across + 1, y = 2 * line->down + 1, z = 2 * line->up + 1;
    if (x * height <= y * width && x * depth <= z * width) {
        line->across++;
        line->x += line->dx < 0 ? -1 : 1;
    }
    if (y * width <= x * height && y * depth <= z * height) {
        line->down++;
        line->y += line->dy < 0 ? -1 : 1;
    }
    if (z * width <= x * depth && z * height <= y * depth) {
        line->up++;
        line->z += line->dz < 0 ? -1 : 1;
    }
    return line->across < width || line->down < height || line->up < depth;
}

bool is_in_sight(const struct survey *survey, const struct selector *blocked_by, uint32_t from,
                 uint32_t to)
{
    const struct map *map = &survey->scenario->map;
    for (struct sight_line line = sight_line_of(map, from, to); sight_line_next(&line);) {
        survey->work->spent++;
        if (survey_matches(survey, blocked_by, sight_line_cell(map, &line)))
            return false;
    }
    return true;
}

struct lookout {
    const struct survey *survey;
    const struct sight_sum *sum;
    struct vicinity vicinity;
    struct roster objects;
    struct roster_index index;
    uint32_t *ahead;  /* for each cell, the first from there on that an object covers */
    uint32_t *owners; /* for each cell, the latest subject that covered it, from 1 */
    uint32_t *stamps; /* for each object, the latest subject that met it */
    uint32_t stamp;
    int64_t enough;
    struct close_things found;
};

static void look_at(struct lookout *lookout, uint32_t from, uint32_t cell)
{
    const struct selector *blocked_by = &lookout->sum->blocked_by;
    for (uint32_t i = lookout->index.starts[cell]; i < lookout->index.starts[cell + 1]; i++) {
        const uint32_t number = lookout->index.numbers[i];
        const struct listed_thing *object = &lookout->objects.at[number];
        if (lookout->stamps[number] == lookout->stamp || same_thing(object, lookout->found.subject))
            continue;
        if (blocked_by->parts && !is_in_sight(lookout->survey, blocked_by, from, cell))
            return;
        lookout->stamps[number] = lookout->stamp;
        lookout->found.last = object;
        lookout->found.count++;
    }
}

static bool looks_on(const struct lookout *lookout)
{
    return lookout->found.count < lookout->enough && survey_goes_on(lookout->survey, 1);
}

/* The offsets along one axis that are within reach. Round a seam, each line is taken once. */
static struct range offsets_of(int32_t at, int32_t size, bool wraps, int32_t reach)
{
    return (struct range){-MIN(reach, wraps ? (size - 1) / 2 : at),
                          MIN(reach, wraps ? size / 2 : size - 1 - at)};
}

struct glance {
    struct lookout *lookout;
    uint32_t from;
};

static bool glance_at(void *data, uint32_t cell)
{
    const struct glance *glance = data;
    look_at(glance->lookout, glance->from, cell);
    return looks_on(glance->lookout);
}

static void look_round(struct lookout *lookout, uint32_t from)
{
    const struct map *map = &lookout->survey->scenario->map;
    if (!map_is_of_squares(map)) {
        vicinity_visit(map, lookout->vicinity, from, glance_at, &(struct glance){lookout, from});
        return;
    }
    const int32_t x = map_x(map, from), y = map_y(map, from), reach = lookout->vicinity.distance;
    const struct range across = offsets_of(x, map->width, map->wrap_x, reach);
    const struct range down = offsets_of(y, map->height, map->wrap_y, reach);
    for (int32_t dy = (int32_t)down.low; dy <= down.high; dy++) {
        const uint32_t row = (uint32_t)(modulo(y + dy, map->height) * map->width);
        for (int32_t dx = (int32_t)across.low; dx <= across.high && looks_on(lookout);) {
            const uint32_t cell = row + (uint32_t)modulo(x + dx, map->width);
            const uint32_t next = MIN(lookout->ahead[cell], row + (uint32_t)map->width);
            if (next == cell && vicinity_has(lookout->vicinity, dx, dy))
                look_at(lookout, from, cell);
            dx += (int32_t)MAX(next - cell, 1);
        }
    }
}

static void look_along(struct lookout *lookout, uint32_t from, enum side side)
{
    const struct map *map = &lookout->survey->scenario->map;
    const int32_t most = MIN(lookout->vicinity.distance, map_longest_line(map));
    for (int32_t steps = 1; steps <= most && looks_on(lookout); steps++) {
        const uint32_t cell = map_step(map, from, side, steps);
        if (cell != NO_CELL)
            look_at(lookout, from, cell);
    }
}

/* Where nothing blocks, a cell on the subject's rim is as close to anything outside it. */
static bool is_inmost(const struct lookout *lookout, uint32_t cell)
{
    const struct map *map = &lookout->survey->scenario->map;
    EACH_SIDE (side, map) {
        const uint32_t next = map_step(map, cell, side, 1);
        if (next == NO_CELL || lookout->owners[next] != lookout->stamp)
            return false;
    }
    return !lookout->sum->blocked_by.parts;
}

static void look_from(struct lookout *lookout, const struct listed_thing *subject)
{
    lookout->stamp++;
    lookout->found = (struct close_things){.subject = subject};
    for (uint32_t i = 0; i < subject->size; i++)
        lookout->owners[subject->cells[i]] = lookout->stamp;
    for (uint32_t i = 0; i < subject->size && looks_on(lookout); i++) {
        const uint32_t cell = subject->cells[i];
        if (lookout->vicinity.sides)
            for (uint32_t sides = lookout->vicinity.sides; sides; sides &= sides - 1)
                look_along(lookout, cell, (enum side)word_lowest(sides));
        else if (!is_inmost(lookout, cell))
            look_round(lookout, cell);
        else if (vicinity_has(lookout->vicinity, 0, 0))
            look_at(lookout, cell, cell);
    }
    lookout->found.count = MIN(lookout->found.count, lookout->enough);
}

bool find_wrong_vicinities(const struct survey *survey, const struct sight_sum *sum,
                           closeness_reporter *reporter, void *data)
{
    const uint32_t cells = survey->layout->cells;
    const struct range is = sum->sum.is;
    struct lookout lookout = {survey, sum, vicinity_of(&survey->scenario->map, &sum->sum),
                              .enough = is.high == RANGE_OPEN ? is.low : is.high + 1};
    struct roster subjects;
    if (!roster_of(survey, &sum->sum.of, sum->of_areas, &subjects) ||
        !roster_of(survey, &sum->sum.to, sum->to_areas, &lookout.objects) ||
        !index_roster(survey, lookout.objects, &lookout.index))
        return false;
    lookout.ahead = SURVEY_NEW(survey, uint32_t, cells);
    lookout.owners = SURVEY_NEW(survey, uint32_t, cells);
    lookout.stamps = SURVEY_NEW(survey, uint32_t, lookout.objects.count);
    if (!survey_goes_on(survey, cells))
        return false;
    for (uint32_t cell = cells, next = cells; cell-- > 0; lookout.ahead[cell] = next)
        next = lookout.index.starts[cell] < lookout.index.starts[cell + 1] ? cell : next;
    for (uint32_t s = 0; s < subjects.count; s++) {
        look_from(&lookout, &subjects.at[s]);
        if (!survey_goes_on(survey, 1) ||
            (!range_has(is, lookout.found.count) && !reporter(data, &lookout.found)))
            return false;
    }
    return true;
}
