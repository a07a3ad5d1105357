/* A list of regions and layers, such as "west things !border", as places of a layout. */
#ifndef INLAY_API_PLACES_H
#define INLAY_API_PLACES_H

#include "api/context.h"
#include "scenario/scenario.h"

/*
 * For each cell of each layer, whether the list has it. A region has its cells on every layer, and
 * wins over a layer of its name. It lives until the next call. NULL after an error.
 */
const bool *listed_places(inlay_context *context, const struct scenario *scenario,
                          const char *list);

/* `flags` if there are `count` of them, one for each cell of each layer. NULL after an error. */
const bool *flagged_places(inlay_context *context, const struct scenario *scenario,
                           const bool *flags, size_t count);

#endif
