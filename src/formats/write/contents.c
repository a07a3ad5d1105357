/* What a file holds besides the tiles: art, things and areas. */
#include "formats/write/writers.h"

#include <string.h>

#include "scenario/areas.h"
#include "scenario/chunks.h"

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
