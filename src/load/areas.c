/* Which cells make up the areas of each [area]. Any rule may name them, so they come first. */
#include "load/labels.h"
#include "load/map/regions.h"
#include "load/parts/selectors.h"
#include "load/steps.h"

void load_area_classes(struct loader *loader)
{
    const section_list sections = sections_of(loader, &area_section);
    loader->area_classes = KEEP_NEW(loader, struct area_class, sections.count);
    for (uint32_t i = 0; i < sections.count; i++) {
        const struct section *section = sections.at[i];
        loader_limit(loader, section->source, "rules", i + 1, MAX_RULES);
        if (names_find(&loader->things, section->name) == NO_NUMBER) {
            names_add(loader, &loader->area_names, section->name, i);
            continue;
        }
        LOAD_ERROR(loader, section->source, "a tile, piece or tag is named '%s' too",
                   section->name);
        LOAD_HINT(loader, "an area needs a name of its own, since selectors can name it");
    }
    for (uint32_t i = 0; i < sections.count; i++) {
        const struct section *section = sections.at[i];
        struct area_class *class = &loader->area_classes[i];
        class->name = section->name;
        class->walk.through = read_selector(loader, section_key(section, "of"));
        class->walk.via = read_label_set(loader, section_key(section, "via"));
        class->in = read_area(loader, section_key(section, "in"));
    }
}
