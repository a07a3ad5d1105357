/* [fill]: regions that one kind of cell covers. */
#include "load/rules.h"

static const struct key keys[] = {{"with", .is_required = true}, {.name = "in"}, {0}};

static void load_fill(struct loader *loader, const struct section *section, struct rule *rule)
{
    struct fill_rule *fill = RULE_DATA(loader, rule, fill);
    fill->in = read_area(loader, section_key(section, "in"));
    fill->with = read_selector(loader, section_key(section, "with"));
    lower_to(loader, (struct constraint){MASK_MATCH, fill->in, .selector = fill->with});
}

const struct section_kind fill_section = {"fill", NAME_OPTIONAL, keys, load_fill};
