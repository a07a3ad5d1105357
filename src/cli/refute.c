/* inlay refute. */
#include "cli/commands.h"
#include "cli/fixes.h"
#include "cli/results.h"

/* Writes what goes with the verdict, given as generate's exit code. Returns that of refute. */
static enum exit_code conclude_refutation(const struct cli_job *job, enum exit_code code,
                                          const inlay_layout *layout, const inlay_report *report)
{
    const char *const *given = job->request->given;
    if (code == EXIT_NO)
        return write_evidence(job, report, given[OPTION_CERTIFICATE], given[OPTION_DEPFILE]);
    const enum exit_code written = code == EXIT_YES ? write_layout_files(job, layout)
                                                    : write_evidence(job, report, NULL, NULL);
    if (written != EXIT_YES)
        return written;
    return code == EXIT_YES ? EXIT_NO : EXIT_UNDECIDED;
}

enum exit_code run_refute(const struct request *request)
{
    struct cli_job job = main_job(request);
    inlay_layout *layout;
    inlay_report *report;
    if (!check_outputs(request, request->first_seed, request->first_seed))
        return EXIT_ERROR;
    watch_search(&job);
    leave_time_for_fixes(&job, true);
    const inlay_status status =
        inlay_refute(job.context, request->scenario, request->first_seed, &layout, &report);
    enum exit_code code = tell(&job, status);
    if (report && (code != EXIT_UNDECIDED || status == INLAY_UNDECIDED)) {
        tell_stats(&job);
        tell_verdict(&job, stdout, report);
        code = conclude_refutation(&job, code, layout, report);
        tell_fixes(&job, stdout, report);
    }
    inlay_layout_free(layout);
    inlay_report_free(report);
    return code;
}
