/* What a game reads from a layout: planes of sprites, things with their properties, and areas. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "api/layout.h"
#include "art/artwork.h"
#include "io/text.h"
#include "scenario/areas.h"
#include "scenario/chunks.h"

struct public_thing {
    inlay_thing shown; /* first, so that one leads to the other */
    const inlay_property *properties;
    uint32_t property_count;
};

/* The areas of one [area]. */
struct area_plane {
    const char *name;
    const uint32_t *numbers; /* for each cell, counted from `first`; or NO_AREA */
    size_t first;
};

struct inlay_contents {
    struct arena arena;
    const struct map *map;
    inlay_plane *planes;
    struct public_thing *things;
    uint32_t plane_count, thing_count;
    LIST(inlay_area) areas;
    LIST(struct area_plane) area_planes;
};

static bool list_planes(inlay_contents *contents, const struct artwork *artwork, uint32_t cells)
{
    contents->planes = ARENA_NEW(&contents->arena, inlay_plane, artwork->plane_count);
    for (; contents->planes && contents->plane_count < artwork->plane_count;
         contents->plane_count++) {
        const struct plane *plane = &artwork->planes[contents->plane_count];
        contents->planes[contents->plane_count] = (inlay_plane){
            .name = arena_text(&contents->arena, plane->name, strlen(plane->name)),
            .sprites = arena_copy(&contents->arena, plane->sprites, cells, sizeof *plane->sprites),
            .x = plane->offset.x,
            .y = plane->offset.y,
            .opacity = (double)plane->opacity / FULL_OPACITY,
            .is_visible = plane->layer->is_visible};
    }
    return !contents->arena.failed;
}

/* strtod() reads the locale's decimal sign, so it gets 125e-2 for 1.25. */
static double decimal_value(struct arena *scratch, const char *text)
{
    const size_t whole = strcspn(text, ".eE"), end = strcspn(text, "eE");
    const size_t places = whole < end ? end - whole - 1 : 0;
    const long exponent = text[end] ? strtol(text + end + 1, NULL, 10) : 0;
    const char *plain = arena_format(scratch, "%.*s%.*se%ld", (int)whole, text, (int)places,
                                     text + end - places, exponent - (long)places);
    return plain ? strtod(plain, NULL) : 0;
}

static inlay_property public_property(struct arena *scratch, const struct property *property)
{
    static const inlay_type TYPES[] = {[VALUE_WHOLE] = INLAY_WHOLE,
                                       [VALUE_DECIMAL] = INLAY_DECIMAL,
                                       [VALUE_BOOLEAN] = INLAY_BOOLEAN,
                                       [VALUE_TEXT] = INLAY_TEXT};
    const struct value *value = &property->value;
    return (inlay_property){.name = property->name,
                            .type = TYPES[value->type],
                            .number = value->type == VALUE_DECIMAL
                                          ? decimal_value(scratch, value->text)
                                          : value->number,
                            .text = value->type == VALUE_TEXT ? value->text : NULL};
}

static bool list_things(inlay_contents *contents, const struct survey *survey,
                        struct game_things things)
{
    const struct scenario *scenario = survey->scenario;
    contents->things = ARENA_NEW(&contents->arena, struct public_thing, things.count);
    for (; contents->things && contents->thing_count < things.count; contents->thing_count++) {
        const struct game_thing *thing = &things.at[contents->thing_count];
        const struct part *part = &scenario->parts[thing->part];
        const uint32_t face = part->is_piece ? thing->face : scenario->faces[thing->face].look;
        const struct orientation *pose = &scenario->orientations[scenario->faces[face].orientation];
        inlay_property *properties =
            ARENA_NEW(&contents->arena, inlay_property, thing->property_count);
        for (uint32_t p = 0; properties && p < thing->property_count; p++)
            properties[p] = public_property(survey->arena, &thing->properties[p]);
        contents->things[contents->thing_count] = (struct public_thing){
            {part->name, part->tags, thing->layer, thing->box.x, thing->box.y, thing->box.width,
             thing->box.height, turn_degrees(scenario->map.lattice, pose->turn), pose->flip,
             thing->z, thing->depth},
            properties,
            thing->property_count};
    }
    return !contents->arena.failed && survey_goes_on(survey, things.count);
}

static bool list_areas_of(inlay_contents *contents, const struct survey *survey,
                          const struct area_class *class)
{
    struct area_labels labels;
    const struct area_measures *areas =
        label_areas(survey, class, &labels) ? measure_areas(survey, class, &labels, 1) : NULL;
    if (!areas || !LIST_RESERVE(contents->areas, contents->areas.count + labels.count))
        return false;
    const struct area_plane plane = {
        class->name,
        arena_copy(&contents->arena, labels.numbers, survey->layout->cells, sizeof *labels.numbers),
        contents->areas.count};
    for (const struct area_measures *area = areas; area < areas + labels.count; area++) {
        const size_t number = contents->areas.count++;
        contents->areas.at[number] =
            (inlay_area){class->name,      number,      area->box.x, area->box.y, area->box.width,
                         area->box.height, area->cells, area->z,     area->depth};
    }
    return plane.numbers && LIST_PUSH(contents->area_planes, plane);
}

static bool list_all(inlay_contents *contents, const struct survey *survey,
                     struct messages *messages)
{
    const struct scenario *scenario = survey->scenario;
    struct clock *clock = survey->work->clock;
    struct artwork artwork;
    struct game_things things;
    contents->map = &scenario->map;
    if (!artwork_of(scenario, survey->layout, survey->arena, clock, messages, &artwork) ||
        !game_things_of(scenario, survey->layout, survey->arena, clock, messages, &things))
        return false;
    bool goes_on = list_planes(contents, &artwork, survey->layout->cells) &&
                   list_things(contents, survey, things);
    EACH_CONSTRAINT (constraint, rules_of(scenario))
        if (goes_on && constraint->primitive == GRAPH_AREAS) {
            arena_free(survey->arena);
            goes_on = list_areas_of(contents, survey, constraint->areas.of);
        }
    return goes_on || (clock_allows(clock, messages) && messages_no_memory(messages));
}

inlay_status inlay_list_contents(inlay_context *context, const inlay_layout *layout,
                                 inlay_contents **contents)
{
    call_begin(context);
    *contents = NULL;
    struct budget work =
        budget_with_grace(work_clock(context, layout->scenario, "listing the contents"));
    struct arena scratch = {0};
    const struct survey survey = {&layout->scenario->inner, &layout->inner, &scratch, &work};
    *contents = memory_new(1, sizeof **contents);
    const bool is_well = *contents ? list_all(*contents, &survey, &context->messages)
                                   : messages_no_memory(&context->messages);
    arena_free(&scratch);
    const inlay_status status = call_end(context, status_if(is_well));
    if (status != INLAY_OK) {
        inlay_contents_free(*contents);
        *contents = NULL;
    }
    return status;
}

void inlay_contents_free(inlay_contents *contents)
{
    if (!contents)
        return;
    arena_free(&contents->arena);
    free(contents->areas.at);
    free(contents->area_planes.at);
    free(contents);
}

const inlay_plane *inlay_plane_at(const inlay_contents *contents, size_t number)
{
    return number < contents->plane_count ? &contents->planes[number] : NULL;
}

const inlay_thing *inlay_thing_at(const inlay_contents *contents, size_t number)
{
    return number < contents->thing_count ? &contents->things[number].shown : NULL;
}

const inlay_property *inlay_property_at(const inlay_thing *thing, size_t number)
{
    const struct public_thing *whole = (const struct public_thing *)thing;
    return number < whole->property_count ? &whole->properties[number] : NULL;
}

const inlay_property *inlay_property_named(const inlay_thing *thing, const char *name)
{
    const inlay_property *property;
    for (size_t i = 0; (property = inlay_property_at(thing, i)); i++)
        if (strcmp(property->name, name) == 0)
            break;
    return property;
}

const inlay_area *inlay_area_at(const inlay_contents *contents, size_t number)
{
    return number < contents->areas.count ? &contents->areas.at[number] : NULL;
}

const inlay_area *inlay_area_of_cell(const inlay_contents *contents, const char *name, int32_t x,
                                     int32_t y)
{
    return inlay_area_of_cell_3d(contents, name, x, y, 0);
}

const inlay_area *inlay_area_of_cell_3d(const inlay_contents *contents, const char *name, int32_t x,
                                        int32_t y, int32_t z)
{
    const uint32_t cell = cell_within(contents->map, (struct point){x, y, z});
    if (cell == NO_CELL)
        return NULL;
    for (size_t i = 0; i < contents->area_planes.count; i++) {
        const struct area_plane *plane = &contents->area_planes.at[i];
        const uint32_t number = plane->numbers[cell];
        if (number != NO_AREA && (!name || text_same(name, plane->name)))
            return &contents->areas.at[plane->first + number];
    }
    return NULL;
}
