/* File names with {seed}, {seed:03}, {layer}, {x}, {y} and {z} in them. */
#ifndef INLAY_FORMATS_NAMES_H
#define INLAY_FORMATS_NAMES_H

#include "base/messages.h"
#include "scenario/scenario.h"

/* Each is NULL where the name may not ask for it. */
struct name_values {
    const uint64_t *seed;
    const char *layer;
    const struct scenario *scenario; /* {x} and {y} are its first chunk, if it is a range */
    const int32_t *storey;
};

bool name_has_seed(const char *name);
bool name_has_layer(const char *name);
bool name_has_storey(const char *name);
bool name_has_chunk(const char *name);

/* NULL after an error, such as an unknown word between braces. */
const char *name_fill(struct arena *arena, const char *name, struct name_values values,
                      struct messages *messages);

#endif
