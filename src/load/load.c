#include "load/load.h"

#include <string.h>

#include "load/labels.h"
#include "load/map/regions.h"
#include "load/steps.h"

static struct constraint lower(const struct rule *rule)
{
    const struct spacing_rule *spacing = &rule->spacing;
    const struct near_rule *near = &rule->near;
    switch (rule->kind) {
    case RULE_SKETCH:
        return (struct constraint){MASK_PINS, rule->in, .pins = rule->sketch};
    case RULE_FILL:
        return (struct constraint){MASK_MATCH, rule->in, .selector = rule->fill.with};
    case RULE_CONFINE:
        return (struct constraint){MASK_CONFINE, rule->in, .selector = rule->confine.of};
    case RULE_COUNT:
        return (struct constraint){SUM_GROUP, rule->in, .group = rule->count};
    case RULE_SPACING:
        return (struct constraint){
            SUM_VICINITY, rule->in,
            .vicinity = {
                spacing->of, spacing->to, {0, 0}, spacing->at_least, true, spacing->metric, 0}};
    case RULE_NEAR:
        return (struct constraint){SUM_VICINITY, rule->in,
                                   .vicinity = {near->of, near->to, near->is, near->within, false,
                                                near->metric, near->sides}};
    case RULE_FORBID:
        return (struct constraint){SUM_PATTERN, rule->in, .pattern = rule->forbid};
    case RULE_CONNECT:
        return (struct constraint){GRAPH_CONNECTED, rule->in, .connected = rule->connect};
    default:
        return (struct constraint){GRAPH_DISTANCE, rule->in, .distance = rule->path};
    }
}

static void load_rules(struct loader *loader)
{
    LIST(struct rule) rules = {0};
    for (size_t i = 0; i < loader->sections.count; i++) {
        const struct section *section = loader->sections.at[i];
        if (!section->kind->load_rule || section->is_disabled)
            continue;
        loader_limit(loader, section->source, "rules", rules.count + 1, MAX_RULES);
        struct rule rule;
        memset(&rule, 0, sizeof rule); /* the whole union, not just its first member */
        rule.section = section->title;
        rule.source = section->source;
        rule.in = read_area(loader, section_key(section, "in"));
        section->kind->load_rule(loader, section, &rule);
        struct constraint *constraint = KEEP_NEW(loader, struct constraint, 1);
        *constraint = lower(&rule);
        rule.constraints = constraint;
        rule.constraint_count = 1;
        SCRATCH_PUSH(loader, rules, rule);
    }
    loader->scenario->rules = KEEP_LIST(loader, rules);
    loader->scenario->rule_count = (uint32_t)rules.count;
}

static void keep_lists(struct loader *loader)
{
    struct scenario *scenario = loader->scenario;
    scenario->files = KEEP_LIST(loader, loader->files);
    scenario->file_count = (uint32_t)loader->files.count;
    scenario->orientations = KEEP_LIST(loader, loader->orientations);
    scenario->orientation_count = (uint32_t)loader->orientations.count;
    scenario->faces = KEEP_LIST(loader, loader->faces);
    scenario->face_count = (uint32_t)loader->faces.count;
}

static void load_all(struct loader *loader, void *unused)
{
    (void)unused;
    const char *path = loader->request->path;
    loader->scenario->path = keep_text(loader, path ? path : "rules");
    load_sections(loader);
    apply_settings(loader);
    for (size_t i = 0; i < loader->sections.count; i++)
        section_settle(loader, loader->sections.at[i]);
    start_labels(loader);
    load_map(loader);
    load_atlases(loader);
    load_parts(loader);
    load_edges(loader);
    find_images(loader);
    assign_indices(loader);
    load_rules(loader);
    load_weights(loader);
    assign_glyphs(loader); /* after the rules, which cannot use them */
    keep_lists(loader);
}

bool load_scenario(const struct load_request *request, struct scenario *scenario,
                   struct messages *messages)
{
    *scenario = (struct scenario){0};
    struct loader loader = {
        .request = request, .scenario = scenario, .arena = &scenario->arena, .messages = messages};
    if (loader_run(&loader, load_all, NULL))
        return true;
    scenario_free(scenario);
    return false;
}

struct area_request {
    const char *list;
    struct area *area;
};

static void load_listed_area(struct loader *loader, void *data)
{
    static const struct key key = {.name = "regions"};
    const struct area_request *request = data;
    for (uint32_t i = 0; i < loader->scenario->region_count; i++)
        names_add(loader, &loader->regions, loader->scenario->regions[i].name, i);
    struct entry entry = {.key = &key};
    entry_add_line(loader, &entry, request->list, NO_SOURCE);
    *request->area = read_area(loader, &entry);
}

bool load_area(const struct scenario *scenario, const char *list, struct arena *arena,
               struct area *area, struct messages *messages)
{
    struct scenario copy = *scenario;
    struct loader loader = {.scenario = &copy, .arena = arena, .messages = messages};
    return loader_run(&loader, load_listed_area, &(struct area_request){list, area});
}
