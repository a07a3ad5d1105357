#include "cli/fixes.h"

#include <string.h>

#include "cli/progress.h"
#include "cli/signals.h"

/* The search for fixes gets one part in so many of the time limit, and at most so long. */
enum { FIXING_SHARE = 5, MOST_FIXING_MS = 4000 };

static uint64_t fixing_ms(const struct request *request)
{
    const uint64_t share = request->given[OPTION_NO_FIX] ? 0 : request->search_ms / FIXING_SHARE;
    return share < MOST_FIXING_MS ? share : MOST_FIXING_MS;
}

/* The next search ends `spare_ms` before the job must. */
static void limit_search(const struct cli_job *job, uint64_t spare_ms)
{
    const uint64_t from = now_ms() + spare_ms;
    if (job->request->search_ms)
        inlay_set_option(job->context, INLAY_TIMEOUT_MS,
                         job->ends_ms > from ? job->ends_ms - from : 1);
}

void leave_time_for_fixes(struct cli_job *job, bool may_need_them)
{
    const struct request *request = job->request;
    const bool is_whole_run = request->timeout_ms && !is_batch(request);
    job->ends_ms = (is_whole_run ? request->started_ms : now_ms()) + request->search_ms;
    limit_search(job, may_need_them ? fixing_ms(request) : 0);
}

void tell_verdict(const struct cli_job *job, FILE *file, const inlay_report *report)
{
    if (!job->request->given[OPTION_JSON])
        print_to(file, inlay_report_text(report));
}

void tell_fixes(const struct cli_job *job, FILE *file, inlay_report *report)
{
    const struct request *request = job->request;
    const size_t told = strlen(inlay_report_text(report));
    if (!request->given[OPTION_NO_FIX] && !is_interrupted()) {
        limit_search(job, 0);
        tell(job, inlay_find_fixes(job->context, report));
    }
    print_to(file, request->given[OPTION_JSON] ? inlay_report_json(report)
                                               : inlay_report_text(report) + told);
}
