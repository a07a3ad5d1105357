/* [spacing]: things that keep their distance. */
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"at-least", .is_required = true, .slack = SLACK_LESS},
    {.name = "to"},
    {.name = "metric"},
    {.name = "each"},
    {.name = "blocked-by"},
    {0},
};

static void lower_each_kind(struct loader *loader, struct sight_sum all, struct source source)
{
    struct sight_sum one = {all.sum, .blocked_by = all.blocked_by};
    for (uint32_t part = 0; part < loader->scenario->part_count; part++) {
        if (selector_has(&all.sum.of, part)) {
            one.sum.of = one.sum.to = part_selector(loader, part, source);
            loader_charge(loader, source, 2 * sizeof(struct constraint));
            lower_sight(loader, one, source);
        }
    }
    for (uint32_t i = 0; i < all.of_areas.count; i++) {
        one.sum.of = one.sum.to =
            (struct selector){part_selector(loader, BLANK, source).parts, all.of_areas.at[i]->name};
        one.of_areas = one.to_areas = (struct area_classes){&all.of_areas.at[i], 1};
        lower_sight(loader, one, source);
    }
}

static void load_spacing(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct spacing_rule *spacing = RULE_DATA(loader, rule, spacing);
    const struct entry *to = section_key(section, "to");
    spacing->of = read_things(loader, section_key(section, "of"), &spacing->of_areas);
    spacing->to_areas = spacing->of_areas;
    spacing->to = to ? read_things(loader, to, &spacing->to_areas) : spacing->of;
    spacing->at_least =
        read_integer(loader, section_key(section, "at-least"), (struct range){0, MAX_DISTANCE}, 0);
    spacing->metric = read_metric(loader, section_key(section, "metric"));
    spacing->blocked_by = read_blockers(loader, section);
    spacing->each = read_boolean(loader, section_key(section, "each"), false);
    if (spacing->each && to) {
        LOAD_ERROR(loader, to->source, "with 'each = yes', [%s] takes no 'to'", section->title);
        LOAD_HINT(loader, "each kind in 'of' keeps its distance from its own kind");
    }
    const struct vicinity_sum none_closer = {spacing->of,       spacing->to,
                                             .is = {0, 0},      .radius = spacing->at_least,
                                             .is_strict = true, .metric = spacing->metric};
    const struct sight_sum sight = {none_closer, spacing->of_areas, spacing->to_areas,
                                    spacing->blocked_by};
    (spacing->each ? lower_each_kind : lower_sight)(loader, sight, rule->source);
}

const struct section_kind spacing_section = {"spacing", NAME_OPTIONAL, keys, load_spacing};
