/* Looking for changes to the rules that give a layout. */
#include <stdlib.h>

#include "api/search.h"
#include "decide/fix/fix.h"

struct reloading {
    inlay_context *context;
    const struct load_request *request;
};

static enum outcome reload(void *data, const char *const *settings, size_t count,
                           struct scenario *scenario)
{
    const struct reloading *reloading = data;
    struct load_request request = *reloading->request;
    const char **all = memory_new(request.setting_count + count, sizeof *all);
    if (!all)
        return OUTCOME_NO_MEMORY;
    for (size_t i = 0; i < request.setting_count; i++)
        all[i] = request.settings[i];
    for (size_t i = 0; i < count; i++)
        all[request.setting_count + i] = settings[i];
    request.settings = all;
    request.setting_count += count;
    request.clock = &reloading->context->clock;
    struct messages messages = {.supplier = reloading->context->messages.supplier};
    const enum outcome outcome = load_scenario(&request, scenario, &messages) ? OUTCOME_FOUND
                                 : messages.out_of_memory                     ? OUTCOME_NO_MEMORY
                                 : clock_running(request.clock)               ? OUTCOME_NONE
                                                                              : OUTCOME_UNDECIDED;
    messages_free(&messages);
    free(all);
    return outcome;
}

static bool add_fixes(inlay_context *context, inlay_report *report)
{
    const inlay_scenario *scenario = report->scenario;
    struct decision *decision = &report->decision;
    struct deciding deciding = {.seed = report->seed};
    search_prepare(context, scenario, "looking for a fix", &deciding);
    struct reloading reloading = {context, &scenario->request};
    inlay_report before = *report; /* what it still says if memory runs out */
    inlay_fix *fixes = find_fixes(&scenario->inner, &deciding, reload, &reloading, decision)
                           ? ARENA_NEW(&decision->arena, inlay_fix, decision->fix_count)
                           : NULL;
    for (uint32_t i = 0; fixes && i < decision->fix_count; i++)
        fixes[i] = (inlay_fix){decision->fixes[i].settings, decision->fixes[i].text,
                               decision->fixes[i].is_least};
    if (fixes && search_describe(report)) {
        report->fixes = fixes;
        return true;
    }
    before.decision.arena = decision->arena;
    *report = before;
    return false;
}

inlay_status inlay_find_fixes(inlay_context *context, inlay_report *report)
{
    call_begin(context);
    if (report->may_have_fixes && !report->fixes && !add_fixes(context, report))
        messages_no_memory(&context->messages);
    return call_end(context, INLAY_OK);
}

const inlay_fix *inlay_fix_at(const inlay_report *report, size_t number)
{
    return report->fixes && number < report->decision.fix_count ? &report->fixes[number] : NULL;
}
