/* [near]: things that need others close by. */
#include "load/rules.h"

static const struct key keys[] = {
    {"of", .is_required = true},
    {"to", .is_required = true},
    {"within", .slack = SLACK_LESS_OR_MORE, .usual = "1"},
    {"is", .slack = SLACK_RANGE, .usual = "1.."},
    {.name = "metric"},
    {.name = "side"},
    {.name = "blocked-by"},
    {0},
};

static void load_near(struct loader *loader, const struct section *section, struct rule *rule)
{
    const char *const *sides = loader->scenario->map.lattice->side_names;
    struct sight_sum *sight = &RULE_DATA(loader, rule, near)->sum;
    struct vicinity_sum *near = &sight->sum;
    near->of = read_things(loader, section_key(section, "of"), &sight->of_areas);
    near->to = read_things(loader, section_key(section, "to"), &sight->to_areas);
    sight->blocked_by = read_blockers(loader, section);
    near->radius =
        read_integer(loader, section_key(section, "within"), (struct range){0, MAX_DISTANCE}, 1);
    near->is = read_range(loader, section_key(section, "is"), (struct range){1, RANGE_OPEN});
    near->metric = read_metric(loader, section_key(section, "metric"));
    const token_list words = read_list(loader, section_key(section, "side"));
    for (size_t i = 0; i < words.count; i++)
        near->sides |= 1U << token_keyword(loader, "side", words.at[i], sides);
    lower_sight(loader, *sight, rule->source);
}

const struct section_kind near_section = {"near", NAME_OPTIONAL, keys, load_near};
