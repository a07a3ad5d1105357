/* What the layers, tiles and pieces of a scenario are called in LDtk, which allows few names. */
#ifndef INLAY_FORMATS_LDTK_IDENTIFIERS_H
#define INLAY_FORMATS_LDTK_IDENTIFIERS_H

#include "base/names.h"
#include "scenario/scenario.h"

/* Each table has its names in order, so the place of a name is the number of what it names. */
struct ldtk_identifiers {
    struct names layers, parts, indices;
    uint32_t first_value; /* the IntGrid value of index 0 */
};

/* False when memory runs out. */
bool ldtk_identifiers_init(struct ldtk_identifiers *identifiers, const struct scenario *scenario,
                           struct arena *arena);

/* Adds a name of ASCII letters, digits and `_` to `taken`. When memory runs out it is harmless. */
const char *ldtk_identifier(struct arena *arena, struct names *taken, const char *text);

/* The face of the tile that an empty cell of the lowest layer stands for, or BLANK. */
uint32_t ldtk_empty_face(const struct scenario *scenario);

#endif
