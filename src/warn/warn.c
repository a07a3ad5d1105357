#include "warn/warn.h"

#include "warn/kinds.h"

/* Whether some tile or the border shows each label, or has it as a word. */
static void mark_shown(const struct scenario *scenario, bool *shown)
{
    shown[LABEL_ANY] = shown[LABEL_EMPTY] = true;
    EACH_SIDE (side, &scenario->map) {
        shown[scenario->map.border[side]] = true;
        for (uint32_t f = 1; f < scenario->face_count; f++)
            shown[scenario->faces[f].edges[side]] = true;
    }
    for (uint32_t l = 0; l < scenario->label_count; l++)
        for (uint32_t w = 0; shown[l] && w < scenario->labels[l].word_count; w++)
            shown[scenario->labels[l].words[w]] = true;
}

static void warn_of_labels(const struct scenario *scenario, struct arena *arena,
                           struct messages *messages)
{
    bool *shown = ARENA_NEW(arena, bool, scenario->label_count);
    if (!shown)
        return;
    mark_shown(scenario, shown);
    for (uint32_t l = 0; l < scenario->label_count; l++) {
        const struct label *label = &scenario->labels[l];
        if (!shown[l] && (label->has_color || label->has_meets || label->is_met))
            messages_warning(messages, label->source, "no tile has the edge '%s'", label->name);
    }
}

static void warn_of_regions(const struct scenario *scenario, struct messages *messages)
{
    for (uint32_t r = 1; r < scenario->region_count; r++) {
        const struct region *region = &scenario->regions[r];
        if (region->is_void)
            messages_warning(messages, region->source, "region '%s' has no cell of this %s map",
                             region->name, map_size_text(&scenario->map).text);
    }
}

bool warn_of_flaws(const struct scenario *scenario, struct messages *messages)
{
    struct arena arena = {0};
    warn_of_labels(scenario, &arena, messages);
    warn_of_unusable(scenario, &arena, messages);
    warn_of_corners(scenario, &arena, messages);
    warn_of_walks(scenario, &arena, messages);
    warn_of_shut_ends(scenario, &arena, messages);
    warn_of_regions(scenario, messages);
    if (arena.failed)
        messages_no_memory(messages);
    arena_free(&arena);
    return !messages->out_of_memory;
}
