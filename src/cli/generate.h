/* The work on one seed, and on a batch of them. */
#ifndef INLAY_CLI_GENERATE_H
#define INLAY_CLI_GENERATE_H

#include "cli/console.h"

static inline bool is_batch(const struct request *request)
{
    return request->first_seed != request->last_seed;
}

/* `from` is the layout of --from, or NULL. */
enum exit_code generate_seed(struct task *job, const inlay_layout *from, uint64_t seed);
enum exit_code generate_batch(const struct request *request, const inlay_layout *from);

#endif
