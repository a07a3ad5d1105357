/* [layer]: how the layers of the map are shown, and further layers that are only drawn on. */
#include <string.h>

#include "io/text.h"
#include "load/art/art.h"

enum { MAX_DRAWING_LAYERS = 256 };

static const struct key keys[] = {
    {.name = "visible"},
    {.name = "opacity"},
    {.name = "objects"},
    {.name = "offset"},
    {"above", .replaces = KEY_NAMES("below")},
    {"below", .replaces = KEY_NAMES("above")},
    {0},
};

const struct section_kind layer_section = {"layer", NAME_ALWAYS, keys, NULL};

/* The place of the layer with that name, or the number of layers. */
static uint32_t find_layer(const struct art_rules *art, const char *name)
{
    uint32_t place = 0;
    while (place < art->layer_count && !text_same(art->layers[place].name, name))
        place++;
    return place;
}

/* Whether a section draws on the layer. One that is left out counts, so that is no error. */
static bool is_drawn_on(struct loader *loader, const char *name)
{
    for (size_t i = 0; i < loader->sections.count; i++) {
        const struct section *section = loader->sections.at[i];
        if ((section->kind == &paint_section || section->kind == &autotile_section) &&
            text_same(read_text(loader, section_key(section, "layer")), name))
            return true;
    }
    return false;
}

/* Where a drawing layer goes among those so far. */
static uint32_t read_place(struct art_loader *art, const struct section *section)
{
    struct loader *loader = art->loader;
    const struct entry *above = section_key(section, "above");
    const struct entry *beside = above ? above : section_key(section, "below");
    section_either(loader, section, "above", "below");
    if (section_key(section, "objects") || (!beside && !is_drawn_on(loader, section->name)))
        report_unknown(loader, &loader->layers, "layer", section->name, section->source);
    const char *name = read_text(loader, beside);
    if (!beside || names_require(loader, &art->layers, "layer", name, beside->source) == NO_NUMBER)
        return art->art->layer_count;
    return find_layer(art->art, name) + (above != NULL);
}

static void load_layer(struct art_loader *art, const struct section *section,
                       struct drawing_layer *layers)
{
    struct loader *loader = art->loader;
    uint32_t place = find_layer(art->art, section->name);
    const struct entry *above = section_key(section, "above");
    const struct entry *beside = above ? above : section_key(section, "below");
    if (place == art->art->layer_count) {
        loader_limit(loader, section->source, "layers", place + 1, MAX_DRAWING_LAYERS);
        place = read_place(art, section);
        memmove(layers + place + 1, layers + place,
                (art->art->layer_count++ - place) * sizeof *layers);
        layers[place] = (struct drawing_layer){section->name, .layer = NO_LAYER};
        names_add(loader, &art->layers, section->name, 0);
    } else if (beside) {
        LOAD_ERROR(loader, beside->source, "'%s' has its place in the 'layers' of [map]",
                   section->name);
    }
    layers[place].is_visible = read_boolean(loader, section_key(section, "visible"), true);
    layers[place].has_objects = read_boolean(loader, section_key(section, "objects"), false);
    layers[place].opacity = read_opacity(loader, section_key(section, "opacity"));
    layers[place].offset = read_offset(loader, section_key(section, "offset"));
}

void load_layers(struct art_loader *art)
{
    struct loader *loader = art->loader;
    const struct scenario *scenario = loader->scenario;
    const section_list sections = sections_of(loader, &layer_section);
    struct drawing_layer *layers =
        KEEP_NEW(loader, struct drawing_layer, scenario->layer_count + sections.count);
    art->art->layers = layers;
    art->art->layer_count = scenario->layer_count;
    for (uint32_t l = 0; l < scenario->layer_count; l++) {
        layers[l] = (struct drawing_layer){scenario->layers[l], l, true, .opacity = FULL_OPACITY};
        names_add(loader, &art->layers, layers[l].name, 0);
    }
    for (size_t i = 0; i < sections.count; i++)
        load_layer(art, sections.at[i], layers);
}

uint32_t read_drawing_layer(struct art_loader *art, const struct entry *entry)
{
    const char *name = read_text(art->loader, entry);
    if (!entry ||
        names_require(art->loader, &art->layers, "layer", name, entry->source) == NO_NUMBER)
        return NO_LAYER;
    return find_layer(art->art, name);
}
