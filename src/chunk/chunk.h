/* Endless worlds: ranges of chunks as scenarios, and drawing and checking them. */
#ifndef INLAY_CHUNK_CHUNK_H
#define INLAY_CHUNK_CHUNK_H

#include "chunk/tract.h"
#include "decide/decide.h"
#include "verify/verify.h"

/*
 * Makes the scenario of some chunks of `home`, which must outlive it. It has the tiles and the art
 * on an open map, and no rules: those are its `world`'s. It ends with scenario_free(). False after
 * an error, such as rules that have no meaning in an endless world.
 */
bool chunks_scenario(const struct scenario *home, struct box chunks, struct scenario *range,
                     struct messages *messages);

/* As decide_generate(), for such a scenario. Nothing can be kept. */
enum outcome decide_chunks(const struct scenario *range, const struct deciding *deciding,
                           struct decision *decision);

/* As verify(), for such a scenario or any other. */
enum outcome verify_map_or_chunks(const struct scenario *scenario, const struct layout *layout,
                                  struct verifying how);

/* Whether a rule applies to each chunk by itself, and not across the seams. */
bool binds_each_chunk(const struct scenario *home, const struct rule *rule);

#endif
