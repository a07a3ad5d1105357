/* The work on one seed, and on a batch of them. */
#ifndef INLAY_CLI_GENERATE_H
#define INLAY_CLI_GENERATE_H

#include "cli/choice.h"

static inline bool is_batch(const struct request *request)
{
    return request->first_seed != request->last_seed || is_choosing(request) ||
           request->splits_chunks;
}

/* What the seeds of a run share. */
struct series {
    inlay_layout *from; /* of --from, or NULL */
    struct choice choice;
};

enum exit_code generate_seed(struct task *job, struct series *series, uint64_t seed);
enum exit_code generate_batch(const struct request *request, struct series *series);

/* A name that will be refused must not wait for a search. */
bool check_outputs(const struct request *request, uint64_t first_seed, uint64_t last_seed);

/* What shows why there is no layout. `certificate` and `depfile` may be NULL. */
enum exit_code write_evidence(const struct task *job, const inlay_report *report,
                              const char *certificate, const char *depfile);

/* Within a group of writes: each output; and those with --picture. */
enum exit_code write_outputs_of(const struct task *job, const inlay_layout *layout);
enum exit_code write_layout_as_asked(const struct task *job, const inlay_layout *layout);

enum exit_code print_layout(const struct task *job, const inlay_layout *layout);

#endif
