#include "decide/decide.h"

#include "decide/shrink.h"

bool list_breaches(const struct scenario *scenario, const uint32_t *counts,
                   struct decision *decision)
{
    struct breach *breaches =
        ARENA_NEW(&decision->arena, struct breach, (size_t)scenario->rule_count + 1);
    if (!breaches)
        return false;
    for (uint32_t attempts = decision->stats.attempts; counts && attempts > 0; attempts--)
        for (uint32_t r = 0; r <= scenario->rule_count; r++)
            if (counts[r] == attempts)
                breaches[decision->breach_count++] = (struct breach){
                    r < scenario->rule_count ? &scenario->rules[r] : NULL, attempts};
    decision->breaches = breaches;
    return true;
}

static enum outcome decide(const struct scenario *scenario, const struct deciding *deciding,
                           enum aim aim, struct decision *decision)
{
    const struct question question = {scenario, deciding->kept, deciding->keep};
    struct job job = {.scenario = scenario, .deciding = deciding};
    struct budget budget = budget_new(deciding->clock, deciding->max_nodes);
    struct answer answer = {0};
    enum outcome outcome = take_turns(&job, &question, aim, &budget, &answer);
    *decision = (struct decision){0};
    if (outcome == OUTCOME_NONE) {
        layout_free(&answer.layout);
        if (!shrink_conflict(&job, &question, &answer, &budget, decision))
            outcome = OUTCOME_NO_MEMORY;
    }
    decision->stats = job.stats;
    decision->stats.attempts = answer.attempts;
    decision->stats.nodes = budget.spent;
    if (outcome == OUTCOME_UNDECIDED && !list_breaches(scenario, answer.breaches, decision))
        outcome = OUTCOME_NO_MEMORY;
    if (deciding->clock)
        decision->stop_reason = (enum stop_reason)atomic_load(&deciding->clock->stop_reason);
    decision->layout = answer.layout;
    decision->layout.seed = deciding->seed;
    answer.layout = (struct layout){0};
    answer_free(&answer);
    facesets_free(&job.sets);
    return decision->outcome = outcome;
}

enum outcome decide_generate(const struct scenario *scenario, const struct deciding *deciding,
                             struct decision *decision)
{
    return decide(scenario, deciding, AIM_DESIGN, decision);
}

enum outcome decide_refute(const struct scenario *scenario, const struct deciding *deciding,
                           struct decision *decision)
{
    return decide(scenario, deciding, AIM_PROOF, decision);
}
