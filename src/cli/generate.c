/* inlay generate, inlay draw and inlay refute. */
#include "cli/generate.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/fixes.h"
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

static enum exit_code draw_found(const struct task *job, const inlay_layout *layout)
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

enum exit_code write_outputs_of(const struct task *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    enum exit_code code = EXIT_YES;
    for (size_t i = 0; code == EXIT_YES && i < request->output_count; i++)
        code = tell(job, inlay_write_layout(job->context, layout, request->outputs[i].format,
                                            request->outputs[i].name));
    return code;
}

enum exit_code write_layout_as_asked(const struct task *job, const inlay_layout *layout)
{
    const enum exit_code code = write_outputs_of(job, layout);
    return code == EXIT_YES && job->request->given[OPTION_PICTURE] ? draw_found(job, layout) : code;
}

static enum exit_code write_layout_files(const struct task *job, const inlay_layout *layout)
{
    const char *depfile = is_batch(job->request) ? NULL : job->request->given[OPTION_DEPFILE];
    return writes_begin(job) ? writes_end(job, write_layout_as_asked(job, layout), depfile)
                             : EXIT_UNDECIDED;
}

enum exit_code print_layout(const struct task *job, const inlay_layout *layout)
{
    const char *text;
    const enum exit_code code = tell(job, inlay_layout_text(job->context, layout, &text));
    if (code == EXIT_YES)
        print_to(job->out, text);
    return code;
}

enum exit_code write_evidence(const struct task *job, const inlay_report *report,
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

/* A batch prints no map but the one that it chooses. */
static enum exit_code hand_out(const struct task *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    enum exit_code code = EXIT_YES;
    if (request->output_count || request->given[OPTION_PICTURE])
        code = write_layout_files(job, layout);
    return code == EXIT_YES && !request->output_count && !is_batch(request)
               ? print_layout(job, layout)
               : code;
}

enum exit_code generate_seed(struct task *job, struct series *series, uint64_t seed)
{
    const struct request *request = job->request;
    const inlay_layout *from = series->from;
    inlay_layout *layout;
    inlay_report *report;
    /* A proof holds for each seed of a batch, and so does the need of a fix. */
    const bool is_first = seed == request->first_seed;
    watch_search(job);
    leave_time_for_fixes(job, is_first && !from && !request->world);
    const inlay_status status =
        from ? inlay_redo(job->context, from, request->given[OPTION_REDO], seed, &layout, &report)
             : inlay_generate(job->context, request->scenario, seed, &layout, &report);
    enum exit_code code = tell(job, status);
    if (code != EXIT_ERROR)
        tell_stats(job);
    if (code == EXIT_YES) {
        code = choice_add(&series->choice, job, &layout);
        if (code == EXIT_YES && !chosen_by(request))
            code = hand_out(job, layout);
    } else if (code != EXIT_ERROR) {
        FILE *file = code == EXIT_NO ? job->out : job->err;
        const bool is_told = code == EXIT_NO || status == INLAY_UNDECIDED;
        if (is_told) {
            fputs(code == EXIT_NO ? "" : job->label, file);
            tell_verdict(job, file, report);
        }
        if ((code == EXIT_NO || !chosen_by(request)) &&
            write_evidence(job, report, NULL, NULL) == EXIT_ERROR)
            code = EXIT_ERROR;
        if (is_told && is_first)
            tell_fixes(job, file, report);
    }
    inlay_layout_free(layout);
    inlay_report_free(report);
    return code;
}

static bool check_generate(const struct request *request)
{
    const char *picture = request->given[OPTION_PICTURE];
    if (!request->given[OPTION_FROM] != !request->given[OPTION_REDO])
        return usage_error("--from LAYOUT and --redo LIST go together");
    if (request->given[OPTION_FROM] && request->given[OPTION_CHUNK])
        return usage_error("a chunk depends on its place alone, so --chunk takes no --from");
    if (is_batch(request) && request->output_count == 0 && !is_choosing(request) &&
        !request->splits_chunks)
        return usage_error("a batch needs files with {seed} in their name: -o 'map-{seed}.png'");
    if (request->first_seed != request->last_seed && !chosen_by(request) && picture &&
        !strstr(picture, "{seed"))
        return usage_error("in a batch, --picture needs {seed} in its name");
    return true;
}

enum exit_code run_generate(const struct request *request)
{
    struct task job = main_job(request);
    const char *from_name = request->given[OPTION_FROM];
    const uint64_t last_seed = chosen_by(request) ? request->first_seed : request->last_seed;
    struct series series = {0};
    if (!check_generate(request))
        return EXIT_ERROR;
    enum exit_code code = EXIT_YES;
    if (from_name)
        code =
            tell(&job, inlay_read_layout(job.context, request->scenario, from_name, &series.from));
    if (code == EXIT_YES && !(choice_start(&series.choice, request) &&
                              check_outputs(request, request->first_seed, last_seed)))
        code = EXIT_ERROR;
    if (code == EXIT_YES)
        code = is_batch(request) ? generate_batch(request, &series)
                                 : generate_seed(&job, &series, request->first_seed);
    choice_free(&series.choice);
    inlay_layout_free(series.from);
    return code;
}

static void warn_if_broken(const struct task *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    if (!request->given[OPTION_QUIET] &&
        inlay_check(job->context, request->scenario, layout, NULL) == INLAY_BROKEN)
        print_warning("%s breaks the rules, as 'inlay check' shows", request->operands[1]);
}

enum exit_code run_draw(const struct request *request)
{
    const struct task job = main_job(request);
    inlay_layout *layout;
    if (!request->operands[1]) {
        usage_error("draw needs a layout after the rule file");
        usage_hint("to draw a new map: inlay generate %s", request->operands[0]);
        return EXIT_ERROR;
    }
    enum exit_code code = tell(
        &job, inlay_read_layout(job.context, request->scenario, request->operands[1], &layout));
    if (code == EXIT_YES) {
        if (request->given[OPTION_SEED])
            inlay_set_seed(layout, request->first_seed);
        warn_if_broken(&job, layout);
        code = hand_out(&job, layout);
    }
    inlay_layout_free(layout);
    return code;
}

/* Writes what goes with the verdict, which `code` is as generate would exit with it. */
static enum exit_code conclude_refutation(const struct task *job, enum exit_code code,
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
    struct task job = main_job(request);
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
