/* Changes single cells of the terrain so that they have the facts that moves need. */
#ifndef INLAY_GENERATE_PAVING_H
#define INLAY_GENERATE_PAVING_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

/* Gives a cell some facts, and keeps those that are claimed there. `liked` may be NO_FACE. */
bool pave(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
          uint32_t liked);

/* Whether some tiles could give it those facts. It heeds no claims, and changes nothing. */
bool may_pave(const struct search *search, const struct mover *mover, uint32_t cell,
              uint64_t facts);

/* As pave(), and claims the facts: no later paving takes them away. */
bool claim(struct search *search, struct mover *mover, uint32_t cell, uint64_t facts,
           uint32_t liked);

/* The facts of need number `i` on a route. B must also be safe, since the route goes on from it. */
static inline uint64_t needed_facts(const struct stride *stride, uint32_t i)
{
    return stride->needs[i].facts | (i ? 0 : IS_SAFE);
}

/* Claims all that a move needs. Returns where it leads, or NO_CELL. */
uint32_t claim_stride(struct search *search, struct mover *mover, const struct stride *stride,
                      uint32_t cell, uint32_t liked);

/* Takes claims back until there are `count`. */
void drop_claims(struct mover *mover, size_t count);

/* Makes the edges fit round the changes since the draft had `since`, and keeps the facts. */
void fit_edges(struct search *search, struct mover *mover, size_t since);

#endif
