#include "load/rules.h"

#include <string.h>

#include "io/text.h"
#include "load/steps.h"

void *start_rule(struct loader *loader, struct rule *rule, const struct rule_kind *kind,
                 size_t size)
{
    void *data = loader_need(loader, arena_new(loader->arena, 1, size));
    rule->kind = kind;
    rule->data = data;
    return data;
}

void lower_to(struct loader *loader, struct constraint constraint)
{
    /* Pins, vicinities and graphs have no area. */
    assert(!constraint.in.cells ||
           (constraint.primitive != MASK_PINS && !constraint_profile(&constraint).obliged));
    if (!constraint.in.cells)
        constraint.in = loader->whole_map;
    SCRATCH_PUSH(loader, loader->lowered, constraint);
}

/* Whatever checks a sum keeps a tally for each group and, with `each`, each part. */
static void charge_tallies(struct loader *loader, const struct group_sum *sum, struct source source)
{
    uint64_t tallies = 0;
    for (uint32_t part = 0; part < (sum->each ? loader->scenario->part_count : 1); part++)
        tallies += part_has_sum(sum, part);
    tallies *= count_group_total(sum, &loader->scenario->map);
    loader_charge(loader, source, tallies * sizeof(uint32_t));
}

static void list_bounds(struct loader *loader, const struct section *section, struct rule *rule)
{
    LIST(struct rule_bound) bounds = {0};
    for (const struct key *key = section->kind->keys; key->name; key++) {
        const struct entry *entry = key->slack ? section_key(section, key->name) : NULL;
        const char *given = entry ? read_text(loader, entry) : key->usual;
        if (!given || (key->word && text_same(given, key->word)))
            continue;
        char *value = KEEP_NEW(loader, char, strlen(given) + 1);
        for (char *next = value; *given; given++)
            if (!strchr(" \t\"'", *given))
                *next++ = *given;
        SCRATCH_PUSH(loader, bounds, (struct rule_bound){key->name, value, key->slack, key->word});
    }
    rule->bounds = KEEP_LIST(loader, bounds);
    rule->bound_count = (uint32_t)bounds.count;
}

/* Sections that are left out count too, so that leaving one out moves no other. */
static const char *address_of(struct loader *loader, const struct section *section)
{
    uint32_t number = 0, total = 0;
    for (size_t i = 0; !section->name && i < loader->sections.count; i++) {
        total += loader->sections.at[i]->kind == section->kind;
        number = loader->sections.at[i] == section ? total : number;
    }
    return total > 1
               ? loader_need(loader, arena_format(loader->arena, "%s#%u", section->title, number))
               : section->title;
}

static void load_rule(struct loader *loader, const struct section *section, struct rule *rule)
{
    *rule = (struct rule){.section = section->title, .source = section->source};
    loader->lowered.count = 0;
    section->kind->load_rule(loader, section, rule);
    assert(rule->kind && rule->data);
    rule->address = address_of(loader, section);
    list_bounds(loader, section, rule);
    for (size_t i = 0; i < loader->lowered.count; i++) {
        struct constraint *constraint = &loader->lowered.at[i];
        constraint->rule = rule;
        if (constraint->primitive == SUM_GROUP)
            charge_tallies(loader, &constraint->group, rule->source);
        if (constraint->primitive == SUM_AREAS)
            charge_tallies(loader, &constraint->area_sum.sum, rule->source);
    }
    rule->constraints = KEEP_LIST(loader, loader->lowered);
    rule->constraint_count = (uint32_t)loader->lowered.count;
}

void load_rules(struct loader *loader)
{
    struct scenario *scenario = loader->scenario;
    struct rule *rules = KEEP_NEW(loader, struct rule, MIN(loader->sections.count, MAX_RULES));
    scenario->rules = rules;
    for (size_t i = 0; i < loader->sections.count; i++) {
        const struct section *section = loader->sections.at[i];
        if (!section->kind->load_rule || section->is_disabled)
            continue;
        loader_limit(loader, section->source, "rules", scenario->rule_count + 1, MAX_RULES);
        load_rule(loader, section, &rules[scenario->rule_count++]);
    }
}

struct selector read_blockers(struct loader *loader, const struct section *section)
{
    const struct entry *entry = section_key(section, "blocked-by");
    if (entry && (loader->scenario->map.wrap_x || loader->scenario->map.wrap_y)) {
        LOAD_ERROR(loader, entry->source, "'blocked-by' cannot be used on a map that wraps");
        LOAD_HINT(loader, "round a seam there is more than one line between two cells");
    }
    return read_selector(loader, entry);
}

void lower_sight(struct loader *loader, struct sight_sum sight, struct source source)
{
    struct vicinity_sum plain = sight.sum;
    const bool is_blocked = sight.blocked_by.parts != NULL;
    if (sight.to_areas.count == 0 &&
        (sight.of_areas.count == 0 || chooses_some(loader, &plain.of))) {
        /* What is in sight is also close, so a lower end holds without the blockers. */
        plain.is.high = is_blocked ? RANGE_OPEN : plain.is.high;
        if (!is_blocked || plain.is.low > 0)
            lower_to(loader, (struct constraint){SUM_VICINITY, .vicinity = plain});
        if (!is_blocked && sight.of_areas.count == 0)
            return;
        if (!is_blocked)
            sight.sum.of.parts = part_selector(loader, BLANK, source).parts;
    }
    lower_to(loader, (struct constraint){SUM_SIGHT, .sight = sight});
}
