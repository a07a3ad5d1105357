/* The inlay command: reads the request, loads its rule file, and runs it. */
#include <inttypes.h>
#include <limits.h>
#include <stdlib.h>

#include "cli/chunks.h"
#include "cli/process.h"
#include "cli/progress.h"
#include "cli/signals.h"

static enum exit_code load_rules(struct request *request)
{
    const struct cli_job job = main_job(request);
    const enum exit_code code =
        tell(&job, inlay_load_file(job.context, request->operands[0], &request->scenario));
    if (code == EXIT_YES && !request->given[OPTION_SEED])
        request->first_seed = request->last_seed = inlay_default_seed(request->scenario);
    return code == EXIT_YES && request->given[OPTION_CHUNK] ? take_chunks(request) : code;
}

static enum exit_code run(struct request *request)
{
    if (request->given[OPTION_HELP]) {
        print_help(stdout, request->command);
        return EXIT_YES;
    }
    if (request->given[OPTION_VERSION]) {
        printf("inlay %s (generator %" PRIu32 ")\n", inlay_version(), inlay_generator());
        return EXIT_YES;
    }
    if (!request->command) {
        print_help(stderr, NULL);
        return EXIT_ERROR;
    }
    if (!request->given[OPTION_QUIET])
        progress_start();
    inlay_set_progress(request->context, progress_show, NULL);
    const bool has_rules = option_applies(&OPTION_TABLE[OPTION_SET], request->command) &&
                           !request->command->loads_by_itself;
    const enum exit_code code = has_rules ? load_rules(request) : EXIT_YES;
    return code == EXIT_YES ? request->command->run(request) : code;
}

/* Lets a program that was moved, or never installed, find the templates near its own file. */
static void locate_templates(void)
{
    /* In a build tree, where Make leaves this link, and below a prefix. */
    static const char *const PLACES[] = {"inlay-templates", "../share/inlay/templates"};
    char program[PATH_MAX], place[2 * PATH_MAX], folder[PATH_MAX];
    if (!process_folder(program))
        return;
    for (size_t i = 0; i < sizeof PLACES / sizeof *PLACES; i++) {
        snprintf(place, sizeof place, "%s/%s", program, PLACES[i]);
        if (realpath(place, folder))
            setenv("INLAY_TEMPLATES", folder, 0);
    }
}

int main(int argc, char **argv)
{
    struct request request = {0};
    process_prepare();
    signals_catch();
    locate_templates();
    enum exit_code code = request_parse(&request, argc, argv) ? run(&request) : EXIT_ERROR;
    if (!is_interrupted() && !finish_output())
        code = EXIT_ERROR;
    request_free(&request);
    signals_finish();
    return (int)code;
}
