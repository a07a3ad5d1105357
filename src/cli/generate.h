/* The work on one seed, and on a batch of them. */
#ifndef INLAY_CLI_GENERATE_H
#define INLAY_CLI_GENERATE_H

#include "cli/choice.h"

/* What the seeds of a run share. */
struct series {
    inlay_layout *from; /* of --from, or NULL */
    struct choice choice;
};

enum exit_code generate_seed(struct cli_job *job, struct series *series, uint64_t seed);
enum exit_code generate_batch(const struct request *request, struct series *series);

#endif
