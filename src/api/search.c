/* Generating, refuting, and drawing a part anew. */
#include "api/search.h"

#include "api/layout.h"
#include "api/places.h"
#include "chunk/chunk.h"
#include "formats/report.h"
#include "scenario/support.h"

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

inlay_report *search_run(inlay_context *context, const inlay_scenario *scenario, decider *decide,
                         struct deciding deciding, inlay_status *status)
{
    *status = INLAY_ERROR;
    if (messages_failed(&context->messages))
        return NULL;
    deciding.clock = search_clock(context, scenario, "preparing the search");
    inlay_report *report = report_new(context, scenario, deciding.seed);
    if (!report)
        return NULL;
    deciding.threads = inlay_threads(context);
    deciding.engine = context_engine(context);
    deciding.max_nodes = context_max_nodes(context);
    const enum outcome outcome = decide(&scenario->inner, &deciding, &report->decision);
    note_stats(context, &report->decision.stats);
    *status = search_status(context, outcome);
    if (*status == INLAY_ERROR) {
        inlay_report_free(report);
        return NULL;
    }
    report->is_of_rules = outcome == OUTCOME_NONE ? !report->decision.conflict.needs_kept
                                                  : outcome == OUTCOME_UNDECIDED &&
                                                        !deciding.kept && !deciding.original;
    report->is_of_rules &= !scenario->inner.world;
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

static inlay_status search(inlay_context *context, const inlay_scenario *scenario, decider *decide,
                           struct deciding deciding, inlay_layout **layout, inlay_report **wanted)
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
    return search(context, scenario, scenario->inner.world ? decide_chunks : decide_generate,
                  (struct deciding){.seed = seed}, layout, report);
}

inlay_status inlay_refute(inlay_context *context, const inlay_scenario *scenario, uint64_t seed,
                          inlay_layout **layout, inlay_report **report)
{
    call_begin(context);
    refuses_chunks(scenario, "refuted", &context->messages);
    return search(context, scenario, decide_refute, (struct deciding){.seed = seed}, layout,
                  report);
}

/* Keeps the placement whose first face is at `first`, if it is whole and none of it is redone. */
static void keep_placement(const struct scenario *scenario, const uint32_t *faces, uint32_t first,
                           const bool *redo, bool *keep)
{
    const struct face *head = &scenario->faces[faces[first]];
    const struct orientation *orientation = &scenario->orientations[head->orientation];
    if (faces[first] != orientation->first_face)
        return;
    for (int is_keeping = 0; is_keeping < 2; is_keeping++)
        for (uint32_t i = 0; i < orientation->face_count; i++) {
            const struct face *face = head + i;
            const uint32_t cell = sibling_cell(&scenario->map, first, head, face);
            if (cell == NO_CELL || faces[cell] != faces[first] + i || redo[cell])
                return;
            if (is_keeping)
                keep[cell] = true;
        }
}

/* What is kept decides its image too, so such regions would give the same map without a word. */
static void warn_of_fixed_area(const struct scenario *scenario, const bool *redo,
                               struct messages *messages)
{
    const uint32_t cells = map_cells(&scenario->map);
    bool is_empty = true;
    for (uint32_t layer = 0; layer < scenario->layer_count; layer++, redo += cells)
        for (uint32_t cell = 0; cell < cells; cell++) {
            if (!redo[cell])
                continue;
            uint32_t orbit[MAX_ORBIT], left = map_orbit(&scenario->map, cell, orbit);
            while (left && redo[orbit[left - 1]])
                left--;
            if (left == 0)
                return;
            is_empty = false;
        }
    if (is_empty) {
        messages_warning(messages, NO_SOURCE, "the regions to redo have no cell of this map");
    } else {
        messages_warning(messages, NO_SOURCE,
                         "the map is symmetric, and the image of the regions to redo is kept");
        messages_hint(messages, "redo the regions on the other side too");
    }
}

/*
 * For each cell of each layer, whether it stays. An uncovered cell does, but for one of the lowest
 * layer. NULL after an error.
 */
static const bool *cells_to_keep(inlay_context *context, const inlay_layout *from, const bool *redo)
{
    const struct scenario *scenario = &from->scenario->inner;
    const struct layout *layout = &from->inner;
    if (!redo)
        return NULL;
    warn_of_fixed_area(scenario, redo, &context->messages);
    bool *keep = ARENA_NEW(&context->scratch, bool, layout_slots(layout));
    if (!keep) {
        messages_no_memory(&context->messages);
        return NULL;
    }
    for (uint32_t layer = 0; layer < layout->layer_count; layer++) {
        const uint32_t *faces = layout_layer(layout, layer);
        const size_t start = (size_t)layer * layout->cells;
        for (uint32_t cell = 0; cell < layout->cells; cell++)
            if (layer > 0 || faces[cell] != BLANK)
                keep_placement(scenario, faces, cell, redo + start, keep + start);
    }
    return keep;
}

static inlay_status redo_places(inlay_context *context, const inlay_layout *from, const bool *redo,
                                uint64_t seed, inlay_layout **layout, inlay_report **report)
{
    struct deciding deciding = {.seed = seed, .kept = &from->inner};
    if (!refuses_chunks(from->scenario, "drawn anew in part", &context->messages))
        deciding.keep = cells_to_keep(context, from, redo);
    return search(context, from->scenario, decide_generate, deciding, layout, report);
}

inlay_status inlay_redo(inlay_context *context, const inlay_layout *from, const char *regions,
                        uint64_t seed, inlay_layout **layout, inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the search");
    const bool *places = listed_places(context, &from->scenario->inner, regions);
    return redo_places(context, from, places, seed, layout, report);
}

inlay_status inlay_redo_cells(inlay_context *context, const inlay_layout *from, const bool *redo,
                              size_t count, uint64_t seed, inlay_layout **layout,
                              inlay_report **report)
{
    call_begin(context);
    work_clock(context, from->scenario, "preparing the search");
    const bool *places = flagged_places(context, &from->scenario->inner, redo, count);
    return redo_places(context, from, places, seed, layout, report);
}
