/* What the moves for quests and those for paths share. */
#ifndef INLAY_GENERATE_QUESTS_COMMON_MOVES_H
#define INLAY_GENERATE_QUESTS_COMMON_MOVES_H

#include "generate/quests/mover.h"
#include "generate/search/sites.h"

/* A thing of an index, from anywhere on the map. False if there is none. */
bool draw_any(struct search *search, const struct index *index, struct item *item);

/* Moves a thing to anywhere on the map, unless it must stay. `toll` may be NULL. */
bool shift_thing(struct search *search, struct item item, site_toll *toll, const void *data);

/* Whether the terrain may change. Once moving things has long failed, any layer of it may. */
bool may_reshape(struct search *search, const struct mover *mover);

/* Opens or closes a cell near another. In a side view it is a short platform. */
bool toggle_near(struct search *search, struct mover *mover, uint32_t near);

#endif
