/* [weight]: steers the sampling, and is no rule. */
#include "load/map/masks.h"
#include "load/map/regions.h"
#include "load/numbers.h"
#include "load/parts/selectors.h"
#include "load/steps.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"times", .is_required = true},
    {.name = "in"},
    {.name = "noise"},
    {.name = "mask"},
    {0},
};

const struct section_kind weight_section = {"weight", NAME_OPTIONAL, keys, NULL};

static void load_weight(struct loader *loader, const struct section *section,
                        struct steering *steering)
{
    const struct entry *times = section_key(section, "times");
    steering->of = read_selector(loader, section_key(section, "of"));
    steering->in = read_area(loader, section_key(section, "in"));
    steering->times = read_weight(loader, times);
    steering->noise =
        read_integer(loader, section_key(section, "noise"), (struct range){0, MAX_DISTANCE}, 0);
    steering->mask = read_brightness(loader, section_key(section, "mask"));
    if (steering->noise > 0 && steering->times == 0)
        LOAD_ERROR(loader, times->source, "with 'noise', 'times' must be more than 0");
}

void load_weights(struct loader *loader)
{
    const section_list sections = sections_of(loader, &weight_section);
    struct steering *steerings = KEEP_NEW(loader, struct steering, sections.count);
    for (size_t i = 0; i < sections.count; i++) {
        loader_limit(loader, sections.at[i]->source, "[weight] sections", i + 1, MAX_RULES);
        load_weight(loader, sections.at[i], &steerings[i]);
    }
    loader->scenario->steerings = steerings;
    loader->scenario->steering_count = (uint32_t)sections.count;
}
