/* [confine]: things that stay within regions. */
#include "load/rules.h"

static const struct key keys[] = {{"of", .is_required = true}, {.name = "in"}, {0}};

static void load_confine(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct confine_rule *confine = RULE_DATA(loader, rule, confine);
    confine->in = read_area(loader, section_key(section, "in"));
    confine->of = read_selector(loader, section_key(section, "of"));
    lower_to(loader, (struct constraint){MASK_CONFINE, confine->in, .selector = confine->of});
}

const struct section_kind confine_section = {"confine", NAME_OPTIONAL, keys, load_confine};
