/* --chunk: one map of some chunks, or a batch with files for each. */
#ifndef INLAY_CLI_CHUNKS_H
#define INLAY_CLI_CHUNKS_H

#include "cli/console.h"

/* Puts the chunks in the place of the request's scenario. */
enum exit_code take_chunks(struct request *request);

/* How many maps each seed of a batch has. */
static inline size_t maps_of_seed(const struct request *request)
{
    const struct chunk_range *chunks = &request->chunks;
    return request->splits_chunks ? (size_t)chunks->columns * (size_t)chunks->rows : 1;
}

#endif
