/*
 * A jigsaw is a layer that pieces must cover, since counts limit each tile that could fill it. It
 * has no free ground, so a thing comes or goes only if the pieces round it are laid anew.
 */
#ifndef INLAY_GENERATE_JIGSAW_H
#define INLAY_GENERATE_JIGSAW_H

#include "generate/search/search.h"

/* Whether the layer that is being drawn is one. */
bool in_jigsaw(const struct search *search);

/*
 * Covers with pieces what has been lifted since the draft had `since` changes, and what lies round
 * it. `item` has just been stamped if it `stays`, and else lifted.
 */
bool jigsaw_mend(struct search *search, size_t since, struct item item, bool stays);

#endif
