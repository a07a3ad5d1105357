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

struct vicinity_count {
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

static void look_at(struct vicinity_count *counter, uint32_t from, uint32_t cell)
{
    const struct selector *blocked_by = &counter->sum->blocked_by;
    for (uint32_t i = counter->index.starts[cell]; i < counter->index.starts[cell + 1]; i++) {
        const uint32_t number = counter->index.numbers[i];
        const struct listed_thing *object = &counter->objects.at[number];
        if (counter->stamps[number] == counter->stamp || same_thing(object, counter->found.subject))
            continue;
        if (blocked_by->parts && !is_in_sight(counter->survey, blocked_by, from, cell))
            return;
        counter->stamps[number] = counter->stamp;
        counter->found.last = object;
        counter->found.count++;
    }
}

static bool looks_on(const struct vicinity_count *counter)
{
    return counter->found.count < counter->enough && survey_goes_on(counter->survey, 1);
}

/* The offsets along one axis that are within reach. Round a seam, each line is taken once. */
static struct range offsets_of(int32_t at, int32_t size, bool wraps, int32_t reach)
{
    return (struct range){-MIN(reach, wraps ? (size - 1) / 2 : at),
                          MIN(reach, wraps ? size / 2 : size - 1 - at)};
}

struct glance {
    struct vicinity_count *counter;
    uint32_t from;
};

static bool glance_at(void *data, uint32_t cell)
{
    const struct glance *glance = data;
    look_at(glance->counter, glance->from, cell);
    return looks_on(glance->counter);
}

static void look_round(struct vicinity_count *counter, uint32_t from)
{
    const struct map *map = &counter->survey->scenario->map;
    if (!map_is_of_squares(map)) {
        vicinity_visit(map, counter->vicinity, from, glance_at, &(struct glance){counter, from});
        return;
    }
    const int32_t x = map_x(map, from), y = map_y(map, from), reach = counter->vicinity.distance;
    const struct range across = offsets_of(x, map->width, map->wrap_x, reach);
    const struct range down = offsets_of(y, map->height, map->wrap_y, reach);
    for (int32_t dy = (int32_t)down.low; dy <= down.high; dy++) {
        const uint32_t row = (uint32_t)(modulo(y + dy, map->height) * map->width);
        for (int32_t dx = (int32_t)across.low; dx <= across.high && looks_on(counter);) {
            const uint32_t cell = row + (uint32_t)modulo(x + dx, map->width);
            const uint32_t next = MIN(counter->ahead[cell], row + (uint32_t)map->width);
            if (next == cell && vicinity_has(counter->vicinity, dx, dy))
                look_at(counter, from, cell);
            dx += (int32_t)MAX(next - cell, 1);
        }
    }
}

static void look_along(struct vicinity_count *counter, uint32_t from, enum side side)
{
    const struct map *map = &counter->survey->scenario->map;
    const int32_t most = MIN(counter->vicinity.distance, map_longest_line(map));
    for (int32_t steps = 1; steps <= most && looks_on(counter); steps++) {
        const uint32_t cell = map_step(map, from, side, steps);
        if (cell != NO_CELL)
            look_at(counter, from, cell);
    }
}

/* Where nothing blocks, a cell on the subject's rim is as close to anything outside it. */
static bool is_inmost(const struct vicinity_count *counter, uint32_t cell)
{
    const struct map *map = &counter->survey->scenario->map;
    EACH_SIDE (side, map) {
        const uint32_t next = map_step(map, cell, side, 1);
        if (next == NO_CELL || counter->owners[next] != counter->stamp)
            return false;
    }
    return !counter->sum->blocked_by.parts;
}

static void look_from(struct vicinity_count *counter, const struct listed_thing *subject)
{
    counter->stamp++;
    counter->found = (struct close_things){.subject = subject};
    for (uint32_t i = 0; i < subject->size; i++)
        counter->owners[subject->cells[i]] = counter->stamp;
    for (uint32_t i = 0; i < subject->size && looks_on(counter); i++) {
        const uint32_t cell = subject->cells[i];
        if (counter->vicinity.sides)
            for (uint32_t sides = counter->vicinity.sides; sides; sides &= sides - 1)
                look_along(counter, cell, (enum side)word_lowest(sides));
        else if (!is_inmost(counter, cell))
            look_round(counter, cell);
        else if (vicinity_has(counter->vicinity, 0, 0))
            look_at(counter, cell, cell);
    }
    counter->found.count = MIN(counter->found.count, counter->enough);
}

bool find_wrong_vicinities(const struct survey *survey, const struct sight_sum *sum,
                           closeness_reporter *reporter, void *data)
{
    const uint32_t cells = survey->layout->cells;
    const struct range is = sum->sum.is;
    struct vicinity_count counter = {survey, sum, vicinity_of(&survey->scenario->map, &sum->sum),
                                     .enough = is.high == RANGE_OPEN ? is.low : is.high + 1};
    struct roster subjects;
    if (!roster_of(survey, &sum->sum.of, sum->of_areas, &subjects) ||
        !roster_of(survey, &sum->sum.to, sum->to_areas, &counter.objects) ||
        !index_roster(survey, counter.objects, &counter.index))
        return false;
    counter.ahead = SURVEY_NEW(survey, uint32_t, cells);
    counter.owners = SURVEY_NEW(survey, uint32_t, cells);
    counter.stamps = SURVEY_NEW(survey, uint32_t, counter.objects.count);
    if (!survey_goes_on(survey, cells))
        return false;
    for (uint32_t cell = cells, next = cells; cell-- > 0; counter.ahead[cell] = next)
        next = counter.index.starts[cell] < counter.index.starts[cell + 1] ? cell : next;
    for (uint32_t s = 0; s < subjects.count; s++) {
        look_from(&counter, &subjects.at[s]);
        if (!survey_goes_on(survey, 1) ||
            (!range_has(is, counter.found.count) && !reporter(data, &counter.found)))
            return false;
    }
    return true;
}
