/* Writing and printing what a command has found: a layout, or why there is none. */
#ifndef INLAY_CLI_RESULTS_H
#define INLAY_CLI_RESULTS_H

#include "cli/console.h"

/* Before a search, so that a name that will be refused does not wait for it. */
bool check_outputs(const struct request *request, uint64_t first_seed, uint64_t last_seed);

/* What shows why there is no layout. `certificate` and `depfile` may be NULL. */
enum exit_code write_evidence(const struct cli_job *job, const inlay_report *report,
                              const char *certificate, const char *depfile);

/* Within a group of writes: the files of -o and --index-png. */
enum exit_code write_outputs_of(const struct cli_job *job, const inlay_layout *layout);

/* Likewise, those and the file of --picture. */
enum exit_code write_layout_as_asked(const struct cli_job *job, const inlay_layout *layout);

/* All of them as a group of their own, with the depfile unless a batch writes that at its end. */
enum exit_code write_layout_files(const struct cli_job *job, const inlay_layout *layout);

enum exit_code print_layout(const struct cli_job *job, const inlay_layout *layout);

/* Writes the files that were asked for. Without -o, and outside a batch, it prints the map. */
enum exit_code hand_out(const struct cli_job *job, const inlay_layout *layout);

#endif
