/* inlay repair. */
#include "cli/commands.h"
#include "cli/fixes.h"
#include "cli/results.h"
#include "cli/writes.h"

static enum exit_code write_repaired(const struct cli_job *job, const inlay_layout *layout,
                                     const inlay_report *report)
{
    const struct request *request = job->request;
    const char *picture = request->given[OPTION_PICTURE];
    if (!writes_begin(job))
        return EXIT_UNDECIDED;
    enum exit_code code = write_outputs_of(job, layout);
    if (code == EXIT_YES && picture)
        code = tell(job, inlay_write_picture(job->context, report, picture));
    code = writes_end(job, code, request->given[OPTION_DEPFILE]);
    if (code != EXIT_YES)
        return code;
    if (request->output_count > 0 || request->given[OPTION_JSON]) {
        print_report(request, report);
        return code;
    }
    code = print_layout(job, layout);
    if (code == EXIT_YES && !request->given[OPTION_QUIET])
        fputs(inlay_report_text(report), stderr);
    return code;
}

static enum exit_code repair(struct cli_job *job, const inlay_layout *from, const inlay_layout *was)
{
    const struct request *request = job->request;
    const uint64_t seed = request->given[OPTION_SEED] ? request->first_seed : inlay_seed(from);
    inlay_layout *layout;
    inlay_report *report;
    watch_search(job);
    leave_time_for_fixes(job, false);
    const inlay_status status =
        inlay_repair(job->context, from, was, request->given[OPTION_KEEP], seed, &layout, &report);
    enum exit_code code = tell(job, status);
    if (code != EXIT_ERROR)
        tell_stats(job);
    if (code == EXIT_YES) {
        code = write_repaired(job, layout, report);
    } else if (report && (code == EXIT_NO || status == INLAY_UNDECIDED)) {
        FILE *file = code == EXIT_NO || request->given[OPTION_JSON] ? stdout : stderr;
        tell_verdict(job, file, report);
        if (write_evidence(job, report, NULL, NULL) == EXIT_ERROR)
            code = EXIT_ERROR;
        tell_fixes(job, file, report);
    }
    inlay_layout_free(layout);
    inlay_report_free(report);
    return code;
}

static enum exit_code read_old(const struct cli_job *job, const char *name, inlay_layout **layout)
{
    const struct request *request = job->request;
    return tell(job, inlay_read_old_layout(job->context, request->scenario, name, request->at_x,
                                           request->at_y, layout));
}

enum exit_code run_repair(const struct request *request)
{
    struct cli_job job = main_job(request);
    inlay_layout *from = NULL, *was = NULL;
    if (!request->operands[1]) {
        usage_error("repair needs a layout after the rule file");
        return EXIT_ERROR;
    }
    enum exit_code code = read_old(&job, request->operands[1], &from);
    if (code == EXIT_YES && request->given[OPTION_WAS])
        code = read_old(&job, request->given[OPTION_WAS], &was);
    if (code == EXIT_YES)
        code = check_outputs(request, inlay_seed(from), inlay_seed(from)) ? repair(&job, from, was)
                                                                          : EXIT_ERROR;
    inlay_layout_free(from);
    inlay_layout_free(was);
    return code;
}
