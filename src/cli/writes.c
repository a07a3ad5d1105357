#include "cli/writes.h"

#include <stdlib.h>
#include <string.h>

#include "cli/signals.h"

bool writes_begin(const struct cli_job *job)
{
    signals_hold();
    if (is_interrupted()) {
        signals_release();
        return false;
    }
    inlay_begin_writes(job->context);
    return true;
}

enum exit_code writes_end(const struct cli_job *job, enum exit_code code, const char *depfile)
{
    struct targets targets = {0};
    if (code == EXIT_YES && depfile)
        code = targets_add_written(&targets, job->context)
                   ? write_depfile_for(job, depfile, &targets)
                   : print_no_memory();
    targets_free(&targets);
    const bool keep = code == EXIT_YES && !is_interrupted();
    const inlay_status status = inlay_end_writes(job->context, keep);
    signals_release();
    return code == EXIT_YES ? tell(job, status) : code;
}

bool targets_add(struct targets *targets, const char *name)
{
    if (targets->count == targets->capacity) {
        char **larger = realloc(targets->at, (2 * targets->capacity + 1) * sizeof *larger);
        if (!larger)
            return false;
        targets->at = larger;
        targets->capacity = 2 * targets->capacity + 1;
    }
    targets->at[targets->count] = strdup(name);
    return targets->at[targets->count++];
}

bool targets_add_written(struct targets *targets, const inlay_context *context)
{
    const char *name;
    for (size_t i = 0; (name = inlay_written_at(context, i)); i++)
        if (!targets_add(targets, name))
            return false;
    return true;
}

void targets_free(struct targets *targets)
{
    for (size_t i = 0; i < targets->count; i++)
        free(targets->at[i]);
    free(targets->at);
    *targets = (struct targets){0};
}

enum exit_code write_depfile_for(const struct cli_job *job, const char *depfile,
                                 const struct targets *targets)
{
    if (targets->count == 0)
        return EXIT_YES;
    return tell(job, inlay_write_depfile(job->context, depfile, (const char *const *)targets->at,
                                         targets->count));
}
