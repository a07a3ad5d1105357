/* [confine]: things that stay within regions. */
#include "load/rules.h"

static const struct key keys[] = {{"of", .is_required = true}, {.name = "in"}, {0}};

/* Each cell that matches belongs to some area, so none may do so outside the regions. */
static void confine_areas(struct loader *loader, const struct area_class *class,
                          const struct area *in, struct source source)
{
    const struct area outside = area_without(loader, &class->in, in, source);
    struct pattern_cell *cell = KEEP_NEW(loader, struct pattern_cell, 1);
    struct pattern *pattern = KEEP_NEW(loader, struct pattern, 1);
    cell->selector = &class->walk.through;
    *pattern = (struct pattern){cell, 1};
    if (outside.size > 0)
        lower_to(loader, (struct constraint){SUM_PATTERN, outside, .pattern = {pattern, 1}});
}

static void load_confine(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct confine_rule *confine = RULE_DATA(loader, rule, confine);
    confine->in = read_area(loader, section_key(section, "in"));
    confine->of = read_things(loader, section_key(section, "of"), &confine->areas);
    if (confine->areas.count == 0 || chooses_some(loader, &confine->of))
        lower_to(loader, (struct constraint){MASK_CONFINE, confine->in, .selector = confine->of});
    for (uint32_t i = 0; i < confine->areas.count; i++)
        confine_areas(loader, confine->areas.at[i], &confine->in, rule->source);
}

const struct section_kind confine_section = {"confine", NAME_OPTIONAL, keys, load_confine};
