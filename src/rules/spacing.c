/* [spacing]: things that keep their distance. */
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"at-least", .is_required = true},
    {.name = "to"},
    {.name = "metric"},
    {0},
};

static void load_spacing(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct spacing_rule *spacing = RULE_DATA(loader, rule, spacing);
    const struct entry *to = section_key(section, "to");
    spacing->of = read_selector(loader, section_key(section, "of"));
    spacing->to = to ? read_selector(loader, to) : spacing->of;
    spacing->at_least =
        read_integer(loader, section_key(section, "at-least"), (struct range){0, MAX_DISTANCE}, 0);
    spacing->metric = read_metric(loader, section_key(section, "metric"));
    const struct vicinity_sum none_closer = {spacing->of,       spacing->to,
                                             .is = {0, 0},      .radius = spacing->at_least,
                                             .is_strict = true, .metric = spacing->metric};
    lower_to(loader, (struct constraint){SUM_VICINITY, .vicinity = none_closer});
}

const struct section_kind spacing_section = {"spacing", NAME_OPTIONAL, keys, load_spacing};
