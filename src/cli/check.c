/* inlay check. */
#include "cli/commands.h"
#include "cli/signals.h"
#include "cli/writes.h"

static enum exit_code report_check(const struct cli_job *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    const char *picture = request->given[OPTION_PICTURE];
    inlay_report *report;
    enum exit_code code = tell(job, inlay_check(job->context, request->scenario, layout, &report));
    if (code == EXIT_YES && !inlay_message_at(job->context, 0) && speaks_to_a_person(request))
        fputs("all is well\n", stderr);
    if (report && !is_interrupted())
        print_report(request, report);
    if (code <= EXIT_NO && picture && writes_begin(job)) {
        const enum exit_code drawn =
            writes_end(job, tell(job, inlay_write_picture(job->context, report, picture)),
                       request->given[OPTION_DEPFILE]);
        code = drawn == EXIT_YES ? code : drawn;
    }
    inlay_report_free(report);
    return code;
}

enum exit_code run_check(const struct request *request)
{
    const struct cli_job job = main_job(request);
    const char *name = request->operands[1];
    inlay_layout *layout = NULL;
    enum exit_code code = EXIT_YES;
    if (name) {
        code = tell(&job, inlay_read_layout(job.context, request->scenario, name, &layout));
    } else if (request->given[OPTION_PICTURE]) {
        usage_error("--picture marks the faults of a layout: name one after the rule file");
        code = EXIT_ERROR;
    }
    if (code == EXIT_YES)
        code = report_check(&job, layout);
    inlay_layout_free(layout);
    return code;
}
