/* inlay generate. */
#include "cli/generate.h"

#include <string.h>

#include "cli/commands.h"
#include "cli/fixes.h"
#include "cli/results.h"

enum exit_code generate_seed(struct cli_job *job, struct series *series, uint64_t seed)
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
    struct cli_job job = main_job(request);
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
