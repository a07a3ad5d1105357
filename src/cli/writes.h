/* The files of a job appear together, with their depfile, or not at all. */
#ifndef INLAY_CLI_WRITES_H
#define INLAY_CLI_WRITES_H

#include "cli/console.h"

/* False, with nothing begun, after Ctrl-C. */
bool writes_begin(const struct cli_job *job);

/* Keeps the files if `code` is EXIT_YES, and returns what it has become. `depfile` may be NULL. */
enum exit_code writes_end(const struct cli_job *job, enum exit_code code, const char *depfile);

/* Copies of file names. Starts zeroed. */
struct targets {
    char **at;
    size_t count, capacity;
};

/* Adds the files of the context's latest group. False when memory runs out. */
bool targets_add_written(struct targets *targets, const inlay_context *context);
bool targets_add(struct targets *targets, const char *name);
void targets_free(struct targets *targets);

enum exit_code write_depfile_for(const struct cli_job *job, const char *depfile,
                                 const struct targets *targets);

#endif
