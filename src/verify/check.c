#include "verify/check.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "base/threads.h"

enum { CELLS_IN_BAND = 1 << 17 };

void report(struct check *check, uint32_t cell, uint32_t layer, const char *format, ...)
{
    struct faults *faults = check->faults;
    check->is_broken = true;
    if (!faults)
        return;
    faults->total++;
    if (++check->reported > MAX_FAULTS)
        return;
    va_list arguments;
    va_start(arguments, format);
    const char *text = arena_vformat(&faults->arena, format, arguments);
    va_end(arguments);
    const struct fault fault = {check->kind, check->rule, cell, layer, text};
    if (!text || !LIST_PUSH(faults->list, fault))
        check->out_of_memory = true;
}

void *check_new(struct check *check, size_t count, size_t size)
{
    void *memory = arena_new(&check->scratch, count, size);
    check->out_of_memory |= !memory;
    return memory;
}

struct screening {
    const struct check *check;
    row_screen *screen;
    const void *table;
    uint32_t layer;
    int32_t band_height;
    bool *passed;
};

static void screen_band(void *data, size_t band, uint32_t worker)
{
    const struct screening *work = data;
    const int32_t first = (int32_t)band * work->band_height;
    (void)worker;
    if (band > 0 && !clock_running(work->check->work->clock))
        return;
    for (int32_t y = first; y < MIN(first + work->band_height, work->check->map->height); y++)
        work->passed[y] = work->screen(work->check, work->table, work->layer, y);
}

const bool *screen_rows(struct check *check, row_screen *screen, const void *table, uint32_t layer)
{
    const int32_t height = check->map->height, band_height = CELLS_IN_BAND / check->map->width + 1;
    bool *passed = check_new(check, (size_t)height, sizeof *passed);
    struct screening work = {check, screen, table, layer, band_height, passed};
    if (passed)
        threads_run(check->threads, (size_t)((height - 1) / band_height) + 1, screen_band, &work,
                    NULL);
    return passed;
}

const char *face_name(const struct check *check, const struct face *face)
{
    return check->scenario->parts[part_shown(face)].name;
}

struct phrase cell_phrase(const struct check *check, uint32_t cell, uint32_t layers)
{
    struct phrase phrase = {"nothing"};
    char *end = phrase.text;
    for (uint32_t layer = 0; layer < layers; layer++) {
        const char *name = face_name(check, face_at(check, layer, cell));
        const size_t room = sizeof phrase.text - (size_t)(end - phrase.text);
        if (*name && strlen(name) + sizeof " under ''" <= room)
            end += snprintf(end, room, "%s'%s'", end > phrase.text ? " under " : "", name);
    }
    return phrase;
}

struct phrase range_phrase(struct range range)
{
    struct phrase phrase;
    if (range.low == range.high)
        snprintf(phrase.text, sizeof phrase.text, "exactly %" PRId64, range.low);
    else if (range.high == RANGE_OPEN)
        snprintf(phrase.text, sizeof phrase.text, "at least %" PRId64, range.low);
    else if (range.low == 0)
        snprintf(phrase.text, sizeof phrase.text, "at most %" PRId64, range.high);
    else
        snprintf(phrase.text, sizeof phrase.text, "%" PRId64 " to %" PRId64, range.low, range.high);
    return phrase;
}
