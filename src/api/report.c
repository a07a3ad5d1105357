/* Reports, and the files that show or certify one. */
#include "api/report.h"

#include <stdlib.h>

#include "api/write.h"
#include "chunk/chunk.h"
#include "decide/decide.h"
#include "formats/certificate.h"
#include "io/path.h"

inlay_report *report_new(inlay_context *context, const inlay_scenario *scenario, uint64_t seed)
{
    inlay_report *report = memory_new(1, sizeof *report);
    if (report)
        *report = (inlay_report){.scenario = scenario, .seed = seed};
    else
        messages_no_memory(&context->messages);
    return report;
}

inlay_finding finding_of_rule(const struct rule *rule, const char *subject)
{
    if (!rule)
        return (inlay_finding){.section = subject, .x = -1, .y = -1};
    return (inlay_finding){.section = rule->section,
                           .file = rule->source.file,
                           .line = rule->source.line,
                           .x = -1,
                           .y = -1};
}

inlay_status call_end_with_report(inlay_context *context, inlay_status status, inlay_report *report,
                                  inlay_report **wanted)
{
    status = call_end(context, status);
    if (!wanted || status == INLAY_ERROR) {
        inlay_report_free(report);
        report = NULL;
    }
    if (wanted)
        *wanted = report;
    return status;
}

const char *inlay_report_text(const inlay_report *report)
{
    return report->text;
}

const char *inlay_report_json(const inlay_report *report)
{
    return report->json;
}

const inlay_finding *inlay_finding_at(const inlay_report *report, size_t number)
{
    return number < report->finding_count ? &report->findings[number] : NULL;
}

bool inlay_is_marked(const inlay_report *report, size_t cell)
{
    const uint64_t *cells = report->decision.outcome == OUTCOME_NONE
                                ? report->decision.conflict.cells
                                : report->changed_cells;
    return cells && cell < map_cells(&report->scenario->inner.map) &&
           bitset_has(cells, (uint32_t)cell);
}

void inlay_report_free(inlay_report *report)
{
    if (report)
        decision_free(&report->decision);
    free(report);
}

/* Marks the cells at which a layout breaks a rule. One that breaks none shows how it works. */
static bool mark_faults(inlay_context *context, const struct scenario *scenario,
                        const struct layout *layout, struct marks *marks, struct drawing *drawing)
{
    struct faults faults = {0};
    uint64_t *cells = ARENA_NEW(&context->scratch, uint64_t, bitset_words(layout->cells));
    const struct verifying how = {&faults, 1, .clock = &context->clock};
    const enum outcome outcome =
        cells ? verify_map_or_chunks(scenario, layout, how) : OUTCOME_NO_MEMORY;
    const bool is_known = outcome != OUTCOME_NO_MEMORY;
    drawing->shows_areas = drawing->shows_play = outcome == OUTCOME_FOUND;
    for (size_t i = 0; is_known && i < faults.list.count; i++)
        if (faults.list.at[i].cell != NO_CELL)
            bitset_add(cells, faults.list.at[i].cell);
    faults_free(&faults);
    marks->cells = cells;
    return is_known || messages_no_memory(&context->messages);
}

inlay_status inlay_write_picture(inlay_context *context, const inlay_report *report,
                                 const char *name)
{
    const struct decision *decision = &report->decision;
    struct writing writing = write_begin(context, report->scenario);
    struct marks marks = {0};
    bool is_well = true;
    if (decision->outcome == OUTCOME_NONE)
        marks = (struct marks){decision->conflict.cells, decision->conflict.where,
                               conflict_first(&decision->conflict).z,
                               conflict_last(&decision->conflict).z};
    else if (report->changed_cells)
        marks.cells = report->changed_cells;
    else if (decision->layout.faces)
        is_well =
            mark_faults(context, writing.scenario, &decision->layout, &marks, &writing.drawing);
    is_well =
        is_well && write_marked_picture(&writing, name, report->seed, &decision->layout, &marks);
    return write_end(context, name, status_if(is_well));
}

static inlay_status certify(inlay_context *context, const inlay_report *report,
                            enum certificate_form form, const char *path)
{
    struct certificate certificate = {0};
    const enum outcome outcome = decide_certify(
        &report->scenario->inner, &report->decision.conflict, form,
        search_clock(context, report->scenario, "making the certificate"), &certificate);
    inlay_status status = search_status(context, outcome);
    if (outcome == OUTCOME_NONE) {
        messages_warning(&context->messages, NO_SOURCE, "%s was not written: %s", path,
                         certificate.refusal);
        status = INLAY_OK;
    } else if (outcome == OUTCOME_FOUND) {
        struct stream *stream = outputs_open(&context->outputs, path, &context->messages);
        if (stream)
            certificate_write(stream, &certificate);
    }
    certificate_free(&certificate);
    return status;
}

inlay_status inlay_write_certificate(inlay_context *context, const inlay_report *report,
                                     const char *path)
{
    write_begin(context, report->scenario);
    inlay_status status = INLAY_ERROR;
    if (report->decision.outcome != OUTCOME_NONE)
        messages_error(&context->messages, NO_SOURCE, "cannot write %s: nothing was proved", path);
    else if (path_has_ending(path, ".cnf"))
        status = certify(context, report, CERTIFICATE_CLAUSES, path);
    else if (path_has_ending(path, ".txt"))
        status = certify(context, report, CERTIFICATE_FARKAS, path);
    else
        messages_error(&context->messages, NO_SOURCE,
                       "cannot write %s: the name of a certificate ends in .cnf or .txt", path);
    return write_end(context, path, status);
}
