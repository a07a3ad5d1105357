/* The measures of a scenario, and their values on a layout. */
#include <string.h>

#include "api/layout.h"
#include "io/text.h"
#include "scenario/chunks.h"
#include "scenario/measures.h"

bool list_measures(inlay_scenario *scenario)
{
    struct scenario *inner = &scenario->inner;
    const char **names = ARENA_NEW(&inner->arena, const char *, inner->rule_count);
    uint32_t *rules = ARENA_NEW(&inner->arena, uint32_t, inner->rule_count);
    for (uint32_t r = 0; names && rules && r < inner->rule_count; r++)
        if (rule_has_measure(&inner->rules[r])) {
            names[scenario->measure_count] = inner->rules[r].section;
            rules[scenario->measure_count++] = r;
        }
    scenario->measure_names = names;
    scenario->measure_rules = rules;
    return names && rules;
}

const char *inlay_measure_name(const inlay_scenario *scenario, size_t number)
{
    return number < scenario->measure_count ? scenario->measure_names[number] : NULL;
}

/* A section such as "path long-way" also answers to its name alone. */
static bool answers_to(const char *section, const char *name)
{
    const char *space = strchr(section, ' ');
    return text_same(section, name) || (space && text_same(space + 1, name));
}

static void hint_measures(inlay_context *context, const inlay_scenario *scenario, const char *name)
{
    const char *nearest =
        inlay_nearest_word(name, scenario->measure_names, scenario->measure_count);
    struct stream list = MEMORY_STREAM;
    for (uint32_t m = 0; m < scenario->measure_count; m++)
        stream_format(&list, "%s'%s'", m ? ", " : "", scenario->measure_names[m]);
    const char *all = stream_keep_text(&list, &context->scratch);
    if (!all)
        messages_no_memory(&context->messages);
    else if (nearest)
        messages_hint(&context->messages, "did you mean '%s'?", nearest);
    else if (*all)
        messages_hint(&context->messages, "these rules measure %s", all);
    else
        messages_hint(&context->messages,
                      "these rules have no [count], [path], [area] or [quest] with a name");
}

static void refuse_measure(inlay_context *context, const inlay_scenario *scenario, const char *name)
{
    struct messages *messages = &context->messages;
    const struct rule *rule = NULL;
    const struct scenario *rules = rules_of(&scenario->inner);
    for (uint32_t r = rules->rule_count; r-- > 0;)
        rule = answers_to(rules->rules[r].section, name) ? &rules->rules[r] : rule;
    if (rule && rule_could_measure(rule)) {
        messages_error(messages, rule->source, "this [%s] has no name, and so no measure",
                       rule->section);
        messages_hint(messages, "write [%s NAME], and ask for '%s NAME'", rule->section,
                      rule->section);
        return;
    }
    if (rule)
        messages_error(messages, rule->source,
                       "[%s] has no measure: only a [count], [path], [area] or [quest] has one",
                       rule->section);
    else
        messages_error(messages, NO_SOURCE, "unknown measure '%s': the rules have no such section",
                       name);
    hint_measures(context, scenario, name);
}

/* Without brackets, and with one space between words. NULL when memory runs out. */
static const char *plain_section(struct arena *arena, const char *section)
{
    char *plain = ARENA_NEW(arena, char, strlen(section) + 1), *end = plain;
    for (const char *at = section; plain && *(at += strspn(at, "[] \t"));) {
        if (end > plain)
            *end++ = ' ';
        while (*at && !strchr("[] \t", *at))
            *end++ = *at++;
    }
    return plain;
}

inlay_status inlay_find_measure(inlay_context *context, const inlay_scenario *scenario,
                                const char *section, size_t *number)
{
    call_begin(context);
    work_clock(context, scenario, "finding a measure");
    const char *name = plain_section(&context->scratch, section), *found = NULL;
    for (uint32_t m = 0; name && m < scenario->measure_count; m++) {
        if (!answers_to(scenario->measure_names[m], name))
            continue;
        if (found)
            messages_error(&context->messages, NO_SOURCE, "'%s' may mean '%s' or '%s'", name, found,
                           scenario->measure_names[m]);
        found = scenario->measure_names[m];
        *number = m;
    }
    if (!name)
        messages_no_memory(&context->messages);
    else if (!found)
        refuse_measure(context, scenario, name);
    return call_end(context, INLAY_OK);
}

bool layout_measure(inlay_context *context, const inlay_layout *layout, size_t number,
                    int64_t *value)
{
    const struct scenario *scenario = &layout->scenario->inner;
    return measure_rule(scenario, &layout->inner,
                        &rules_of(scenario)->rules[layout->scenario->measure_rules[number]],
                        &context->clock, &context->messages, value);
}

inlay_status inlay_measure(inlay_context *context, const inlay_layout *layout, size_t number,
                           int64_t *value)
{
    call_begin(context);
    work_clock(context, layout->scenario, "measuring");
    *value = NO_MEASURE;
    return call_end(context,
                    status_if(number < layout->scenario->measure_count
                                  ? layout_measure(context, layout, number, value)
                                  : messages_error(&context->messages, NO_SOURCE,
                                                   "the rules have no measure %zu", number)));
}
