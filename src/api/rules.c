/* The rules of a scenario, and what each speaks of on a layout. */
#include <stdlib.h>

#include "api/layout.h"
#include "scenario/chunks.h"
#include "scenario/subjects.h"

_Static_assert(ROLE_REGION == (int)INLAY_IN_REGION && ROLE_SUBJECT == (int)INLAY_SUBJECT &&
                   ROLE_OBJECT == (int)INLAY_OBJECT && ROLE_WALKABLE == (int)INLAY_WALKABLE &&
                   ROLE_AREA == (int)INLAY_IN_AREA,
               "roles are handed out as they are");

bool list_rules(inlay_scenario *scenario)
{
    struct scenario *inner = &scenario->inner;
    inlay_rule *rules = ARENA_NEW(&inner->arena, inlay_rule, inner->rule_count);
    for (uint32_t r = 0; rules && r < inner->rule_count; r++) {
        const struct rule *rule = &inner->rules[r];
        rules[r] = (inlay_rule){rule->section, rule->source.file, rule->source.line};
    }
    scenario->rules = rules;
    return rules;
}

const inlay_rule *inlay_rule_at(const inlay_scenario *scenario, size_t number)
{
    return number < rules_of(&scenario->inner)->rule_count ? &scenario->rules[number] : NULL;
}

/* NULL where memory runs out or the survey is stopped. */
static const inlay_rule_view *view_of(const struct survey *survey, const struct rule *rule,
                                      struct arena *arena)
{
    inlay_rule_view *view = ARENA_NEW(arena, inlay_rule_view, 1);
    struct subjects subjects = {.roles =
                                    ARENA_NEW(arena, uint8_t, map_cells(&survey->scenario->map))};
    uint32_t *steps = view && subjects.roles && find_subjects(survey, rule, &subjects)
                          ? ARENA_NEW(arena, uint32_t, 2 * subjects.steps.count)
                          : NULL;
    for (size_t i = 0; steps && i < subjects.steps.count; i++) {
        steps[2 * i] = subjects.steps.at[i].from;
        steps[2 * i + 1] = subjects.steps.at[i].to;
    }
    if (steps)
        *view = (inlay_rule_view){subjects.roles, steps, subjects.steps.count};
    free(subjects.steps.at);
    return steps ? view : NULL;
}

inlay_status inlay_view_rule(inlay_context *context, const inlay_scenario *scenario,
                             const inlay_layout *layout, size_t number,
                             const inlay_rule_view **view)
{
    call_begin(context);
    struct messages *messages = &context->messages;
    struct budget work = budget_with_grace(work_clock(context, scenario, "surveying a rule"));
    struct arena scratch = {0};
    const struct survey survey = {&scenario->inner, layout ? &layout->inner : NULL, &scratch,
                                  &work};
    *view = NULL;
    if (refuses_chunks(scenario, "viewed by rule", messages))
        return call_end(context, INLAY_ERROR);
    if (layout && layout->scenario != scenario) {
        messages_error(messages, NO_SOURCE, "the layout is that of another scenario");
    } else if (!inlay_rule_at(scenario, number)) {
        messages_error(messages, NO_SOURCE, "there is no rule %zu: the scenario has %u", number,
                       scenario->inner.rule_count);
    } else {
        *view = view_of(&survey, &scenario->inner.rules[number], &context->scratch);
        if (!*view && clock_allows(work.clock, messages))
            messages_no_memory(messages);
    }
    arena_free(&scratch);
    return call_end(context, status_if(*view));
}
