#include "cli/results.h"

#include "cli/writes.h"

bool check_outputs(const struct request *request, uint64_t first_seed, uint64_t last_seed)
{
    bool is_well = true;
    for (size_t i = 0; i < request->output_count; i++) {
        const struct named_output *output = &request->outputs[i];
        if (!succeeded(request,
                       inlay_check_output(request->context, request->scenario, output->format,
                                          output->name, first_seed, last_seed)))
            is_well = false;
    }
    return is_well;
}

static enum exit_code draw_found(const struct cli_job *job, const inlay_layout *layout)
{
    const char *picture = job->request->given[OPTION_PICTURE];
    inlay_report *report;
    enum exit_code code =
        tell(job, inlay_check(job->context, job->request->scenario, layout, &report));
    if (code == EXIT_YES)
        code = tell(job, inlay_write_picture(job->context, report, picture));
    inlay_report_free(report);
    return code;
}

enum exit_code write_outputs_of(const struct cli_job *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    enum exit_code code = EXIT_YES;
    for (size_t i = 0; code == EXIT_YES && i < request->output_count; i++)
        code = tell(job, inlay_write_layout(job->context, layout, request->outputs[i].format,
                                            request->outputs[i].name));
    return code;
}

enum exit_code write_layout_as_asked(const struct cli_job *job, const inlay_layout *layout)
{
    const enum exit_code code = write_outputs_of(job, layout);
    return code == EXIT_YES && job->request->given[OPTION_PICTURE] ? draw_found(job, layout) : code;
}

enum exit_code write_layout_files(const struct cli_job *job, const inlay_layout *layout)
{
    const char *depfile = is_batch(job->request) ? NULL : job->request->given[OPTION_DEPFILE];
    return writes_begin(job) ? writes_end(job, write_layout_as_asked(job, layout), depfile)
                             : EXIT_UNDECIDED;
}

enum exit_code print_layout(const struct cli_job *job, const inlay_layout *layout)
{
    const char *text;
    const enum exit_code code = tell(job, inlay_layout_text(job->context, layout, &text));
    if (code == EXIT_YES)
        print_to(job->out, text);
    return code;
}

enum exit_code write_evidence(const struct cli_job *job, const inlay_report *report,
                              const char *certificate, const char *depfile)
{
    const char *picture = job->request->given[OPTION_PICTURE];
    if (!writes_begin(job))
        return EXIT_UNDECIDED;
    enum exit_code code = EXIT_YES;
    if (certificate)
        code = tell(job, inlay_write_certificate(job->context, report, certificate));
    if (code == EXIT_UNDECIDED)
        tell_undecided(job, " while the certificate was made");
    /* The picture matters most where the time has run out. */
    inlay_set_option(job->context, INLAY_DEADLINE_MS, 0);
    if (picture && code == EXIT_YES)
        code = tell(job, inlay_write_picture(job->context, report, picture));
    return writes_end(job, code, depfile);
}

enum exit_code hand_out(const struct cli_job *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    enum exit_code code = EXIT_YES;
    if (request->output_count || request->given[OPTION_PICTURE])
        code = write_layout_files(job, layout);
    return code == EXIT_YES && !request->output_count && !is_batch(request)
               ? print_layout(job, layout)
               : code;
}
