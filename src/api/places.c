#include "api/places.h"

#include <string.h>

#include "io/text.h"
#include "load/load.h"

static const char SEPARATORS[] = " \t,";

struct place_terms {
    uint32_t layers, negated_layers; /* a bit for each */
    bool has_region;                 /* one that is not negated */
    char *regions, *negated_regions; /* as lists; the first has the second in it */
};

/* The layer that a name stands for, or NO_NUMBER. A slip for a layer's name is an error. */
static uint32_t find_layer(const struct scenario *scenario, const char *name,
                           struct messages *messages)
{
    bool is_like_region = false;
    for (uint32_t r = 0; r < scenario->region_count; r++) {
        if (text_same(scenario->regions[r].name, name))
            return NO_NUMBER;
        is_like_region |= inlay_nearest_word(name, &scenario->regions[r].name, 1) != NULL;
    }
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
        if (text_same(scenario->layers[layer], name))
            return layer;
    const char *nearest = inlay_nearest_word(name, scenario->layers, scenario->layer_count);
    if (nearest && !is_like_region) {
        messages_error(messages, NO_SOURCE, "unknown region or layer '%s'", name);
        messages_hint(messages, "did you mean '%s'?", nearest);
    }
    return NO_NUMBER;
}

static bool sort_terms(inlay_context *context, const struct scenario *scenario, const char *list,
                       struct place_terms *terms)
{
    const size_t length = strlen(list);
    char *words = arena_text(&context->scratch, list, length), *rest;
    char *regions = terms->regions = ARENA_NEW(&context->scratch, char, length + 2);
    char *negated = terms->negated_regions = ARENA_NEW(&context->scratch, char, length + 2);
    if (!words || !regions || !negated)
        return messages_no_memory(&context->messages);
    for (const char *word = strtok_r(words, SEPARATORS, &rest); word;
         word = strtok_r(NULL, SEPARATORS, &rest)) {
        const bool is_negated = *word == '!';
        const uint32_t layer = find_layer(scenario, word + is_negated, &context->messages);
        if (layer != NO_NUMBER) {
            *(is_negated ? &terms->negated_layers : &terms->layers) |= UINT32_C(1) << layer;
            continue;
        }
        regions = stpcpy(stpcpy(regions, word), " ");
        if (is_negated)
            negated = stpcpy(stpcpy(negated, word), " ");
        terms->has_region |= !is_negated;
    }
    if (!*terms->regions && !terms->layers && !terms->negated_layers)
        messages_error(&context->messages, NO_SOURCE, "the list of regions and layers is empty");
    return !messages_failed(&context->messages);
}

/* Marks the cells of a list of regions on some layers. An empty list is the whole map. */
static bool mark(inlay_context *context, const struct scenario *scenario, const char *regions,
                 uint32_t layers, bool *places)
{
    struct area area = {.box = map_box(&scenario->map)};
    if (*regions && !load_area(scenario, regions, &context->scratch, &area, &context->messages))
        return false;
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++)
        if (layers >> layer & 1)
            EACH_CELL (cell, &area, &scenario->map)
                places[(size_t)layer * map_cells(&scenario->map) + cell] = true;
    return true;
}

const bool *listed_places(inlay_context *context, const struct scenario *scenario, const char *list)
{
    struct place_terms terms = {0};
    if (!sort_terms(context, scenario, list, &terms))
        return NULL;
    bool *places = ARENA_NEW(&context->scratch, bool,
                             (size_t)map_cells(&scenario->map) * scenario->layer_count);
    if (!places) {
        messages_no_memory(&context->messages);
        return NULL;
    }
    const uint32_t open = ~terms.negated_layers;
    const uint32_t in_regions = terms.has_region || !terms.layers ? open : 0;
    return mark(context, scenario, terms.regions, in_regions, places) &&
                   mark(context, scenario, terms.negated_regions, terms.layers & open, places)
               ? places
               : NULL;
}

const bool *flagged_places(inlay_context *context, const struct scenario *scenario,
                           const bool *flags, size_t count)
{
    const size_t wanted = (size_t)map_cells(&scenario->map) * scenario->layer_count;
    if (flags && count == wanted)
        return flags;
    messages_error(&context->messages, NO_SOURCE,
                   "the map has %zu cells on all its layers, but there are flags for %zu", wanted,
                   flags ? count : 0);
    return NULL;
}
