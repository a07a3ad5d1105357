/* Checking a tile set or a layout, and telling the findings as text and as JSON. */
#include "api/layout.h"
#include "api/report.h"
#include "chunk/chunk.h"
#include "formats/json_tree.h"
#include "warn/warn.h"

static inlay_finding finding_of_fault(struct arena *arena, const struct map *map,
                                      const struct fault *fault)
{
    inlay_finding finding = finding_of_rule(fault->rule, fault_subject(fault));
    finding.text = arena_format(arena, "%s", fault->text);
    if (fault->cell != NO_CELL) {
        const struct point at = map_position(map, fault->cell);
        finding.x = at.x;
        finding.y = at.y;
        finding.z = at.z;
        finding.layer = fault->layer;
    }
    return finding;
}

static void write_finding(struct stream *out, inlay_report *report, const inlay_finding *finding)
{
    const struct scenario *scenario = &report->scenario->inner;
    struct arena *arena = &report->decision.arena;
    const char *file = arena_format(arena, "%s", finding->file ? finding->file : scenario->path);
    stream_text(out, file ? file : "");
    if (finding->line)
        stream_format(out, ":%u", finding->line);
    stream_format(out, finding->file ? ": [%s]" : ": %s", finding->section);
    if (finding->x >= 0)
        stream_format(
            out, " at %s",
            position_text(&scenario->map, (struct point){finding->x, finding->y, finding->z}).text);
    if (finding->x >= 0 && !finding->file && scenario->layer_count > 1)
        stream_format(out, " on %s", scenario->layers[finding->layer]);
    stream_format(out, ": %s\n", finding->text);
}

/* `total` counts the faults that are not listed too. */
static const char *check_text(inlay_report *report, size_t total)
{
    struct stream out = MEMORY_STREAM;
    for (size_t i = 0; i < report->finding_count; i++)
        write_finding(&out, report, &report->findings[i]);
    if (total > report->finding_count)
        stream_format(&out, "%zu more faults are not listed\n", total - report->finding_count);
    return stream_keep_text(&out, &report->decision.arena);
}

static json_t *number_if(bool is_known, json_int_t number)
{
    return is_known ? json_integer(number) : json_null();
}

static json_t *remark_json(const char *file, uint32_t line, const char *text)
{
    return json_pack("{s:o, s:o, s:o}", "file", tree_string(file), "line",
                     number_if(line > 0, line), "text", tree_string(text));
}

static json_t *fault_json(const struct scenario *scenario, const inlay_finding *finding)
{
    const bool has_cell = finding->x >= 0;
    json_t *fault = remark_json(finding->file, finding->line, finding->text);
    fault = with_member(fault, "section", tree_string(finding->section));
    fault = with_member(fault, "x", number_if(has_cell, finding->x));
    fault = with_member(fault, "y", number_if(has_cell, finding->y));
    if (map_is_3d(&scenario->map))
        fault = with_member(fault, "z", number_if(has_cell, finding->z));
    return with_member(fault, "layer",
                       tree_string(has_cell ? scenario->layers[finding->layer] : NULL));
}

static const char *check_json(inlay_report *report, const struct faults *found,
                              const struct messages *messages)
{
    const char *verdict = found->undecided ? "undecided" : found->total ? "broken" : "valid";
    json_t *faults = json_array(), *warnings = json_array();
    for (size_t i = 0; i < report->finding_count; i++)
        faults = with_element(faults, fault_json(&report->scenario->inner, &report->findings[i]));
    for (size_t i = 0; i < messages->list.count; i++) {
        const struct message *warning = &messages->list.at[i];
        warnings = with_element(
            warnings, remark_json(warning->source.file, warning->source.line, warning->text));
    }
    json_t *tree = json_pack("{s:s, s:I}", "verdict", verdict, "total", (json_int_t)found->total);
    tree = with_member(with_member(tree, "faults", faults), "warnings", warnings);
    return tree_lines(&report->decision.arena, tree);
}

static bool describe(inlay_report *report, const struct faults *faults,
                     const struct messages *messages)
{
    struct arena *arena = &report->decision.arena;
    inlay_finding *findings = ARENA_NEW(arena, inlay_finding, faults->list.count + 1);
    for (size_t i = 0; findings && i < faults->list.count; i++)
        findings[i] = finding_of_fault(arena, &report->scenario->inner.map, &faults->list.at[i]);
    if (!findings || arena->failed)
        return false;
    report->findings = findings;
    report->finding_count = faults->list.count;
    if (faults->undecided) {
        inlay_finding *finding = &findings[report->finding_count++];
        *finding = finding_of_rule(faults->undecided, NULL);
        finding->text = "undecided: this layout is past the limit on gates, keys or states of play";
    }
    report->text = check_text(report, faults->total);
    report->json = check_json(report, faults, messages);
    return report->text && report->json;
}

static bool warn_of_tiles(const struct scenario *scenario, struct messages *messages)
{
    struct scenario one = *rules_of(scenario);
    one.map = chunk_map(scenario, 0, 0);
    return warn_of_flaws(&one, messages);
}

static enum outcome check(inlay_report *report, const inlay_layout *layout, struct clock *clock,
                          struct messages *messages)
{
    const struct scenario *scenario = &report->scenario->inner;
    struct faults faults = {0};
    enum outcome outcome = OUTCOME_NO_MEMORY;
    if (!layout && warn_of_tiles(scenario, messages))
        outcome = OUTCOME_FOUND;
    /* The report may outlive the layout, and must still be able to draw it. */
    if (layout && layout_copy(&report->decision.layout, &layout->inner, scenario))
        outcome = verify_map_or_chunks(scenario, &layout->inner,
                                       (struct verifying){&faults, 1, .clock = clock});
    if (outcome == OUTCOME_UNDECIDED && !faults.undecided)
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
    if (made && !made->text) {
        inlay_report_free(made);
        return call_end_with_report(context, INLAY_ERROR, NULL, report);
    }
    const inlay_status status = outcome == OUTCOME_NONE ? INLAY_BROKEN : INLAY_OK;
    return call_end_with_report(context, outcome == OUTCOME_UNDECIDED ? INLAY_UNDECIDED : status,
                                made, report);
}
