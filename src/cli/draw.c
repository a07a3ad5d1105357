/* inlay draw. */
#include "cli/commands.h"
#include "cli/results.h"

static void warn_if_broken(const struct cli_job *job, const inlay_layout *layout)
{
    const struct request *request = job->request;
    if (!request->given[OPTION_QUIET] &&
        inlay_check(job->context, request->scenario, layout, NULL) == INLAY_BROKEN)
        print_warning("%s breaks the rules, as 'inlay check' shows", request->operands[1]);
}

enum exit_code run_draw(const struct request *request)
{
    const struct cli_job job = main_job(request);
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
