/* inlay tileset and inlay compile, which write what the rules alone decide. */
#include "cli/commands.h"
#include "cli/writes.h"

typedef inlay_status scenario_writer(inlay_context *, const inlay_scenario *, const char *path);

static enum exit_code write_outputs(const struct cli_job *job, scenario_writer *write_one)
{
    const struct request *request = job->request;
    if (!writes_begin(job))
        return EXIT_UNDECIDED;
    enum exit_code code = EXIT_YES;
    for (size_t i = 0; code == EXIT_YES && i < request->output_count; i++)
        code = tell(job, write_one(job->context, request->scenario, request->outputs[i].name));
    return writes_end(job, code, request->given[OPTION_DEPFILE]);
}

enum exit_code run_tileset(const struct request *request)
{
    const struct cli_job job = main_job(request);
    inlay_set_option(job.context, INLAY_SPRITES, request->given[OPTION_SPRITES] != NULL);
    if (request->output_count > 0)
        return write_outputs(&job, inlay_write_tileset);
    usage_error("tileset needs a file to write: -o tiles.png");
    return EXIT_ERROR;
}

enum exit_code run_compile(const struct request *request)
{
    const struct cli_job job = main_job(request);
    const char *size;
    enum exit_code code = write_outputs(&job, inlay_write_matrix);
    if (code == EXIT_YES)
        code = tell(&job, inlay_describe_matrix(job.context, request->scenario, &size));
    if (code == EXIT_YES)
        fputs(size, stdout);
    if (code == EXIT_UNDECIDED)
        tell_undecided(&job, "");
    return code;
}
