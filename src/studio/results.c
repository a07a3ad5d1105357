#include "studio/results.h"

#include "studio/download.h"
#include "studio/grid.h"

static void describe_map(struct call *call, struct shelf_item *result)
{
    struct reply *reply = &call->reply;
    const inlay_scenario *scenario = call->rules->scenario;
    const size_t plane_bytes = count_cells(scenario) * sizeof(uint32_t);
    const inlay_plane *plane;
    if (!call_note(call, inlay_list_contents(call->context, result->layout, &result->contents))) {
        inlay_layout_free(result->layout);
        result->layout = NULL;
        return;
    }
    json_t *planes = reply_list(reply, "planes");
    for (size_t i = 0; (plane = inlay_plane_at(result->contents, i)); i++)
        reply_push(reply, planes,
                   json_pack("{s:o, s:i, s:i, s:f, s:b, s:o}", "name", text_value(plane->name), "x",
                             plane->x, "y", plane->y, "opacity", plane->opacity, "isVisible",
                             plane->is_visible, "sprites",
                             reply_block(reply, plane->sprites, plane_bytes)));
    reply_set(reply, "seed", seed_value(inlay_seed(result->layout)));
    result->bytes = plane_bytes * (json_array_size(planes) + count_layers(scenario) + 1);
}

static void describe_report(struct call *call, const inlay_report *report)
{
    struct reply *reply = &call->reply;
    json_t *findings = reply_list(reply, "findings");
    const inlay_finding *finding;
    reply_set(reply, "text", text_value(inlay_report_text(report)));
    for (size_t i = 0; (finding = inlay_finding_at(report, i)); i++)
        reply_push(reply, findings,
                   json_pack("{s:o, s:o, s:I}", "section", text_value(finding->section), "file",
                             text_value(finding->file), "line", (json_int_t)finding->line));
}

static void describe_marks(struct call *call, const inlay_report *report)
{
    struct reply *reply = &call->reply;
    const size_t cells = count_cells(call->rules->scenario);
    reply_set(reply, "marks", reply_block(reply, NULL, cells));
    for (size_t cell = 0; !reply->has_failed && cell < cells; cell++)
        reply->bytes[reply->size - cells + cell] = (char)inlay_is_marked(report, cell);
}

/* Where there is no map to lay the marks on, the page shows the picture of the library. */
static void describe_backdrop(struct call *call, const inlay_report *report)
{
    files_into_reply(call);
    for (int32_t z = 0; z < inlay_depth(call->rules->scenario); z++) {
        inlay_set_option(call->context, INLAY_PLAN, (uint64_t)z + 1);
        inlay_write_picture(call->context, report, "studio conflict.png");
    }
}

enum answer conclude(struct call *call, struct studio_search search)
{
    struct shelf *shelf = &call->workshop->shelf;
    struct shelf_item *result = item_new(shelf, call->rules);
    reply_set(&call->reply, "seconds", json_real(inlay_latest_stats(call->context)->seconds));
    if (!result) {
        inlay_layout_free(search.layout);
        inlay_report_free(search.report);
        return NO_MEMORY;
    }
    result->layout = search.layout;
    result->report = search.layout ? NULL : search.report;
    result->is_edited = search.is_edit && search.layout;
    result->bytes = count_slots(call->rules->scenario) * sizeof(uint32_t);
    if (call_note(call, search.status))
        describe_map(call, result);
    if (search.report)
        describe_report(call, search.report);
    if (result->report || (search.report && search.is_edit))
        describe_marks(call, search.report);
    if (result->report && !search.is_edit)
        describe_backdrop(call, search.report);
    if (!result->report)
        inlay_report_free(search.report);
    if (call_is_wanted(call))
        shelf_add(shelf, result);
    reply_set(&call->reply, "id", json_integer(result->number));
    shelf_release(shelf, result);
    return ANSWERED;
}

enum answer job_generate(struct call *call)
{
    struct studio_search search = {0};
    uint64_t seed;
    if (!call_seed(call, &seed))
        return MALFORMED;
    search.status =
        inlay_generate(call->context, call->rules->scenario, seed, &search.layout, &search.report);
    return conclude(call, search);
}

enum answer job_fixes(struct call *call)
{
    struct shelf_item *result = call->result;
    json_t *fixes = reply_list(&call->reply, "fixes");
    const inlay_fix *fix;
    inlay_set_option(call->context, INLAY_TIMEOUT_MS, call->workshop->options.fixing_ms);
    pthread_mutex_lock(&result->fixing);
    call_note(call, inlay_find_fixes(call->context, result->report));
    for (size_t i = 0; (fix = inlay_fix_at(result->report, i)); i++)
        reply_push(&call->reply, fixes,
                   json_pack("{s:o, s:o}", "text", text_value(fix->text), "settings",
                             texts_value(fix->settings)));
    pthread_mutex_unlock(&result->fixing);
    return ANSWERED;
}

enum answer job_measures(struct call *call)
{
    json_t *values = reply_list(&call->reply, "values");
    for (size_t i = 0; inlay_measure_name(call->rules->scenario, i); i++) {
        int64_t value;
        const bool is_known =
            call_note(call, inlay_measure(call->context, call->result->layout, i, &value));
        reply_push(&call->reply, values,
                   is_known && value >= 0 ? json_integer(value) : json_null());
    }
    return ANSWERED;
}
