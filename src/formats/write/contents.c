/* What a file holds besides the tiles: art, things, areas, and the names of other files. */
#include "formats/write/writers.h"

#include <errno.h>
#include <string.h>

#include "io/path.h"
#include "io/text.h"
#include "scenario/areas.h"
#include "scenario/chunks.h"

enum { MAX_PIXEL_SIDE = 1 << 30 };

/* A layer that is only drawn on goes with the layer of the map below it, or else the lowest. */
bool prepare_artwork(struct layout_job *job)
{
    struct artwork *artwork = &job->artwork;
    if (!artwork_of(job->scenario, job->whole, &job->arena, job->writing->drawing.clock,
                    job->writing->messages, artwork))
        return false;
    if (job->layout.layer_count == job->whole->layer_count)
        return true;
    const uint32_t wanted = (uint32_t)(job->layers - job->scenario->layers);
    const struct plane *planes = artwork->planes, *end = planes + artwork->plane_count;
    uint32_t layer = 0;
    artwork->plane_count = 0;
    for (const struct plane *plane = planes; plane < end; plane++) {
        layer = plane->layer->layer == NO_LAYER ? layer : plane->layer->layer;
        if (layer == wanted && artwork->plane_count++ == 0)
            artwork->planes = plane;
    }
    return true;
}

bool list_game_things(struct layout_job *job)
{
    struct game_things *things = &job->things;
    if (!game_things_of(job->scenario, job->whole, &job->arena, job->writing->drawing.clock,
                        job->writing->messages, things))
        return false;
    const uint32_t first = (uint32_t)(job->layers - job->scenario->layers);
    for (; things->count > 0 && things->at->layer < first; things->count--)
        things->at++;
    while (things->count > 0 &&
           things->at[things->count - 1].layer >= first + job->layout.layer_count)
        things->count--;
    return true;
}

const char *spell_opacity(struct arena *arena, uint32_t opacity)
{
    char *text = arena_format(arena, "%u.%03u", (unsigned)(opacity / FULL_OPACITY),
                              (unsigned)(opacity % FULL_OPACITY));
    for (size_t end = sizeof "0.000" - 2; text && end > 0 && strchr("0.", text[end]); end--)
        text[end] = '\0';
    return text;
}

bool list_areas(struct layout_job *job)
{
    struct budget work = budget_with_grace(job->writing->drawing.clock);
    bool goes_on = true;
    EACH_CONSTRAINT (constraint, rules_of(job->scenario)) {
        if (!goes_on || constraint->primitive != GRAPH_AREAS)
            continue;
        struct arena scratch = {0};
        const struct survey survey = {job->scenario, job->whole, &scratch, &work};
        const struct area_class *class = constraint->areas.of;
        struct area_labels labels;
        const struct area_measures *areas =
            label_areas(&survey, class, &labels) ? measure_areas(&survey, class, &labels, 1) : NULL;
        goes_on = areas && LIST_RESERVE(job->areas, job->areas.count + labels.count);
        for (uint32_t a = 0; goes_on && a < labels.count; a++)
            job->areas.at[job->areas.count++] = (struct listed_area){
                class->name, areas[a].box, areas[a].cells, areas[a].z, areas[a].depth};
        job->has_areas = true;
        arena_free(&scratch);
    }
    return goes_on || (clock_allows(work.clock, job->writing->messages) &&
                       messages_no_memory(job->writing->messages));
}

const char *path_of_sheet(struct layout_job *job, const char *ending)
{
    const char *stem = path_stem(&job->arena, job->scenario->path);
    char *name = stem ? arena_new(&job->arena, strlen(stem) + strlen(ending) + 1, 1) : NULL;
    if (!name)
        return NULL;
    stpcpy(stpcpy(name, stem), ending);
    return path_beside(&job->arena, job->path, name);
}

/* XML can hold no control character, and JSON nothing but UTF-8. */
static bool is_plain_text(const char *text)
{
    while (*text) {
        const uint32_t point = utf8_next(&text);
        if (point == NO_CODE_POINT || point == 0xFFFE || point == 0xFFFF ||
            (point < ' ' && point != '\t' && point != '\n'))
            return false;
    }
    return true;
}

const char *way_from_job(struct layout_job *job, const char *target)
{
    struct messages *messages = job->writing->messages;
    const char *way = path_relative(&job->arena, job->path, target);
    if (way && is_plain_text(way))
        return way;
    if (way)
        messages_error(messages, NO_SOURCE,
                       "cannot write %s: the path of its image is not plain UTF-8 text", job->path);
    else
        file_error(messages, NO_SOURCE, "write", job->path, errno);
    return NULL;
}

bool check_pixel_side(const struct layout_job *job, int64_t side)
{
    return side <= MAX_PIXEL_SIDE ||
           messages_error(job->writing->messages, NO_SOURCE,
                          "cannot write %s: the map is past the limit of %d pixels a side",
                          job->path, MAX_PIXEL_SIDE);
}
