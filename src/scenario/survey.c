#include "scenario/survey.h"

#include "scenario/areas.h"

bool survey_crosses(const struct survey *survey, const bool *via, uint32_t cell, enum side side,
                    uint32_t other)
{
    const enum side back = survey->scenario->map.lattice->opposites[side];
    for (uint32_t layer = 0; via && layer < survey->layout->layer_count; layer++) {
        const struct face *near = survey_face(survey, layer, cell);
        if (own_look_goes_on(survey->scenario, near, side) ||
            (via[near->edges[side]] && via[survey_face(survey, layer, other)->edges[back]]))
            return true;
    }
    return !via;
}

/* A roster in the making. While it has no room, things and their cells are only counted. */
struct listing {
    struct roster roster;
    uint32_t *cells;
    size_t cell_count;
};

/* Whether a piece has all its faces from `first` on, but for those past the rim of an open map. */
static bool is_whole(const struct survey *survey, const struct face *first, uint32_t size,
                     uint32_t cell, uint32_t layer)
{
    const struct map *map = &survey->scenario->map;
    for (const struct face *face = first + 1; face < first + size; face++) {
        const uint32_t other = sibling_cell(map, cell, first, face);
        if (other == NO_CELL ? !map->is_open : survey_face(survey, layer, other) != face)
            return false;
    }
    return true;
}

/* The thing whose first face lies in the cell. A stored layout may have only a part of one. */
static void list_thing(const struct survey *survey, struct listing *listing, uint32_t part,
                       const struct face *first, uint32_t cell, uint32_t layer)
{
    const struct scenario *scenario = survey->scenario;
    const struct orientation *shape = &scenario->orientations[first->orientation];
    const uint32_t faces = part == first->piece ? shape->first_face + shape->face_count -
                                                      (uint32_t)(first - scenario->faces)
                                                : 1;
    if (map_is_hole(&scenario->map, cell) || !is_whole(survey, first, faces, cell, layer))
        return;
    uint32_t size = faces;
    if (listing->cells) {
        uint32_t *cells = listing->cells + listing->cell_count;
        size = 0;
        for (uint32_t i = 0; i < faces; i++) {
            cells[size] = sibling_cell(&scenario->map, cell, first, &first[i]);
            size += cells[size] != NO_CELL;
        }
        listing->roster.at[listing->roster.count] =
            (struct listed_thing){scenario->parts[part].name, NULL, part, layer, size, cells};
    }
    listing->roster.count++;
    listing->cell_count += size;
}

static void list_things(const struct survey *survey, const struct selector *selector,
                        struct listing *listing)
{
    const struct scenario *scenario = survey->scenario;
    for (uint32_t layer = 0; selector->parts && layer < survey->layout->layer_count; layer++) {
        const uint32_t *faces = layout_layer(survey->layout, layer);
        for (uint32_t cell = 0; cell < survey->layout->cells && survey_goes_on(survey, 1); cell++) {
            const struct face *face = &scenario->faces[faces[cell]];
            if (selector_has(selector, face->tile))
                list_thing(survey, listing, face->tile, face, cell, layer);
            if (selector_has(selector, face->piece) && face_leads(scenario, faces[cell], cell))
                list_thing(survey, listing, face->piece, face, cell, layer);
        }
    }
}

bool roster_of(const struct survey *survey, const struct selector *selector,
               struct area_classes classes, struct roster *roster)
{
    struct area_labels *labels = SURVEY_NEW(survey, struct area_labels, classes.count);
    struct listing counted = {0}, listing = {0};
    list_things(survey, selector, &counted);
    for (uint32_t c = 0; labels && c < classes.count; c++) {
        if (!label_areas(survey, classes.at[c], &labels[c]))
            return false;
        counted.roster.count += labels[c].count;
    }
    listing.roster.at = SURVEY_NEW(survey, struct listed_thing, counted.roster.count);
    listing.cells = SURVEY_NEW(survey, uint32_t, counted.cell_count);
    if (!labels || !survey_goes_on(survey, 1))
        return false;
    list_things(survey, selector, &listing);
    for (uint32_t c = 0; c < classes.count; c++)
        for (const uint32_t *start = labels[c].starts; start < labels[c].starts + labels[c].count;
             start++)
            listing.roster.at[listing.roster.count++] =
                (struct listed_thing){classes.at[c]->name, classes.at[c],
                                      .size = start[1] - start[0], labels[c].cells + start[0]};
    *roster = listing.roster;
    return survey_goes_on(survey, 1);
}

bool index_roster(const struct survey *survey, struct roster roster, struct roster_index *index)
{
    const uint32_t cells = survey->layout->cells;
    uint32_t *starts = SURVEY_NEW(survey, uint32_t, (size_t)cells + 2);
    size_t total = 0;
    for (uint32_t t = 0; t < roster.count; t++)
        total += roster.at[t].size;
    survey->arena->failed |= total > UINT32_MAX;
    *index = (struct roster_index){starts, SURVEY_NEW(survey, uint32_t, total)};
    if (!survey_goes_on(survey, total + cells))
        return false;
    for (uint32_t t = 0; t < roster.count; t++)
        for (uint32_t i = 0; i < roster.at[t].size; i++)
            starts[roster.at[t].cells[i] + 2]++;
    for (uint32_t cell = 0; cell < cells; cell++)
        starts[cell + 2] += starts[cell + 1];
    for (uint32_t t = 0; t < roster.count; t++)
        for (uint32_t i = 0; i < roster.at[t].size; i++)
            index->numbers[starts[roster.at[t].cells[i] + 1]++] = t;
    return true;
}
