/*
 * Which face each sprite of an atlas stands for. In Tiled a sprite is all that tells tiles apart,
 * so where two tiles share one, the later gets it from a further copy of the atlas.
 */
#ifndef INLAY_FORMATS_TILED_SPRITE_USES_H
#define INLAY_FORMATS_TILED_SPRITE_USES_H

#include "scenario/art.h"

struct sprite_use {
    uint32_t atlas, copy, sprite, pose, face;
    uint32_t number; /* among the scenario's sprites */
};

/* Sorted by the members above in turn. */
struct sprite_uses {
    struct sprite_use *at;  /* each face with art that is its own look, and each variant */
    struct sprite_use *all; /* those, and with BLANK for a face the sprites that tell no tile */
    size_t count, all_count;
};

/* False when memory runs out. */
bool sprite_uses_find(const struct scenario *scenario, struct arena *arena,
                      struct sprite_uses *uses);

/* The use of that sprite in that pose, or else in any; NULL if it has none. */
const struct sprite_use *sprite_uses_get(const struct sprite_uses *uses, struct sprite_use wanted);

/*
 * What an empty cell of Tiled's lowest layer stands for: the face of the first tile there that has
 * no art and a wholly transparent colour, or else BLANK.
 */
uint32_t clear_face(const struct scenario *scenario);

#endif
