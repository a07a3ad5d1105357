/* Checking a tile set or a layout. */
#include <string.h>

#include "api/check_report.h"
#include "api/layout.h"
#include "api/report.h"
#include "verify/verify.h"
#include "warn/warn.h"

static inlay_finding finding_of_fault(struct arena *arena, const struct map *map,
                                      const struct fault *fault)
{
    inlay_finding finding = finding_of_rule(fault->rule, fault_subject(fault));
    finding.text = arena_format(arena, "%s", fault->text);
    if (fault->cell != NO_CELL) {
        finding.x = map_x(map, fault->cell);
        finding.y = map_y(map, fault->cell);
        finding.layer = fault->layer;
    }
    return finding;
}

static bool describe(inlay_report *report, const struct faults *faults,
                     const struct messages *messages)
{
    struct arena *arena = &report->decision.arena;
    inlay_finding *findings = ARENA_NEW(arena, inlay_finding, faults->list.count);
    for (size_t i = 0; findings && i < faults->list.count; i++)
        findings[i] = finding_of_fault(arena, &report->scenario->inner.map, &faults->list.at[i]);
    if (!findings || arena->failed)
        return false;
    report->findings = findings;
    report->finding_count = faults->list.count;
    report->text = check_text(report, faults->total);
    report->json = check_json(report, faults->total, messages);
    return report->text && report->json;
}

/* The report may outlive the layout, and must still be able to draw it. */
static bool copy_layout(inlay_report *report, const struct layout *layout)
{
    struct layout *copy = &report->decision.layout;
    if (!layout_init(copy, &report->scenario->inner))
        return false;
    memcpy(copy->faces, layout->faces,
           (size_t)layout->cells * layout->layer_count * sizeof *layout->faces);
    return true;
}

static enum outcome check(inlay_report *report, const inlay_layout *layout, struct clock *clock,
                          struct messages *messages)
{
    const struct scenario *scenario = &report->scenario->inner;
    struct faults faults = {0};
    enum outcome outcome = OUTCOME_NO_MEMORY;
    if (!layout && warn_of_flaws(scenario, messages))
        outcome = OUTCOME_FOUND;
    if (layout && copy_layout(report, &layout->inner))
        outcome = verify(scenario, &layout->inner, (struct verifying){&faults, 1, clock});
    if (outcome == OUTCOME_UNDECIDED)
        clock_allows(clock, messages);
    else if (outcome != OUTCOME_NO_MEMORY && !describe(report, &faults, messages))
        outcome = OUTCOME_NO_MEMORY;
    faults_free(&faults);
    return outcome;
}

inlay_status inlay_check(inlay_context *context, const inlay_scenario *scenario,
                         const inlay_layout *layout, inlay_report **report)
{
    call_begin(context);
    if (layout && layout->scenario != scenario) {
        messages_error(&context->messages, NO_SOURCE, "the layout is that of another scenario");
        return call_end_with_report(context, INLAY_ERROR, NULL, report);
    }
    struct clock *clock =
        work_clock(context, scenario, layout ? "verifying" : "checking the tiles");
    inlay_report *made = report_new(context, scenario, layout ? layout->inner.seed : 0);
    const enum outcome outcome =
        made ? check(made, layout, clock, &context->messages) : OUTCOME_NO_MEMORY;
    if (outcome == OUTCOME_NO_MEMORY)
        messages_no_memory(&context->messages);
    return call_end_with_report(context, outcome == OUTCOME_NONE ? INLAY_BROKEN : INLAY_OK, made,
                                report);
}
