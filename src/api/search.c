/* Generating and refuting, and the steps that they share with other searches. */
#include "api/search.h"

#include "api/layout.h"
#include "chunk/chunk.h"
#include "formats/report.h"

static void note_stats(inlay_context *context, const struct decision_stats *stats)
{
    static const char *const ENGINES[2][2] = {{"none", "bits"}, {"links", "links and bits"}};
    context->stats = (inlay_stats){.engine = ENGINES[stats->used_links][stats->used_bits],
                                   .nodes = stats->nodes,
                                   .restarts = stats->restarts,
                                   .repairs = stats->repairs,
                                   .attempts = stats->attempts};
}

static inlay_finding finding_of_breach(const struct breach *breach)
{
    inlay_finding finding = finding_of_rule(breach->rule, "tiles");
    finding.attempts = breach->attempts;
    return finding;
}

bool search_describe(inlay_report *report)
{
    struct decision *decision = &report->decision;
    const bool is_conflict = decision->outcome == OUTCOME_NONE;
    if (decision->outcome != OUTCOME_FOUND)
        report->finding_count =
            is_conflict ? decision->conflict.rule_count : decision->breach_count;
    inlay_finding *findings = ARENA_NEW(&decision->arena, inlay_finding, report->finding_count);
    for (size_t i = 0; findings && i < report->finding_count; i++)
        findings[i] = is_conflict ? finding_of_rule(decision->conflict.rules[i], NULL)
                                  : finding_of_breach(&decision->breaches[i]);
    report->findings = findings;
    report->text = report_text(&decision->arena, &report->scenario->inner, decision);
    report->json = report_json(&decision->arena, &report->scenario->inner.map, decision);
    return findings && report->text && report->json;
}

/* Whether no layout was found, and no part of an earlier one can be the cause. */
static bool blames_rules(const struct deciding *deciding, const struct decision *decision)
{
    if (decision->outcome == OUTCOME_NONE)
        return !decision->conflict.needs_kept;
    return decision->outcome == OUTCOME_UNDECIDED && !deciding->kept && !deciding->original;
}

void search_prepare(inlay_context *context, const inlay_scenario *scenario, const char *stage,
                    struct deciding *deciding)
{
    deciding->clock = search_clock(context, scenario, stage);
    deciding->threads = inlay_threads(context);
    deciding->engine = context_engine(context);
    deciding->max_nodes = context_max_nodes(context);
}

inlay_report *search_run(inlay_context *context, const inlay_scenario *scenario, decider *decide,
                         struct deciding deciding, inlay_status *status)
{
    *status = INLAY_ERROR;
    if (messages_failed(&context->messages))
        return NULL;
    search_prepare(context, scenario, "preparing the search", &deciding);
    inlay_report *report = report_new(context, scenario, deciding.seed);
    if (!report)
        return NULL;
    const enum outcome outcome = decide(&scenario->inner, &deciding, &report->decision);
    note_stats(context, &report->decision.stats);
    *status = search_status(context, outcome);
    if (*status == INLAY_ERROR) {
        inlay_report_free(report);
        return NULL;
    }
    report->may_have_fixes = !scenario->inner.world && blames_rules(&deciding, &report->decision);
    clock_progress(deciding.clock, "listing the result", -1);
    return report;
}

inlay_status search_end(inlay_context *context, inlay_status status, inlay_layout *found,
                        inlay_report *report, inlay_layout **layout, inlay_report **wanted)
{
    status = call_end_with_report(context, status, report, wanted);
    if (layout)
        *layout = status == INLAY_OK ? found : NULL;
    if (status != INLAY_OK || !layout)
        inlay_layout_free(found);
    return status;
}

inlay_status search_for_layout(inlay_context *context, const inlay_scenario *scenario,
                               decider *decide, struct deciding deciding, inlay_layout **layout,
                               inlay_report **wanted)
{
    inlay_status status;
    inlay_report *report = search_run(context, scenario, decide, deciding, &status);
    inlay_layout *found = NULL;
    if (report && wanted && !search_describe(report))
        messages_no_memory(&context->messages);
    if (report && status == INLAY_OK && layout) {
        found = layout_publish(scenario, &report->decision.layout);
        if (!found)
            messages_no_memory(&context->messages);
    }
    return search_end(context, status, found, report, layout, wanted);
}

inlay_status inlay_generate(inlay_context *context, const inlay_scenario *scenario, uint64_t seed,
                            inlay_layout **layout, inlay_report **report)
{
    call_begin(context);
    return search_for_layout(context, scenario,
                             scenario->inner.world ? decide_chunks : decide_generate,
                             (struct deciding){.seed = seed}, layout, report);
}

inlay_status inlay_refute(inlay_context *context, const inlay_scenario *scenario, uint64_t seed,
                          inlay_layout **layout, inlay_report **report)
{
    call_begin(context);
    refuses_chunks(scenario, "refuted", &context->messages);
    return search_for_layout(context, scenario, decide_refute, (struct deciding){.seed = seed},
                             layout, report);
}
