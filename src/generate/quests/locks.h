/*
 * The three steps that arrange the gates and keys of a quest before the search, in their order.
 * The tracker must not be active. docs/generating-quests.md describes them.
 */
#ifndef INLAY_GENERATE_LOCKS_H
#define INLAY_GENERATE_LOCKS_H

#include "generate/quests/mover.h"
#include "generate/search/search.h"

struct joining {
    uint32_t cutting_gates; /* that lie between rooms, or 0 if one can get round some */
    bool is_split;          /* whether a joint is left over, and no wall lets it join the rest */
};

/* joints.c. Makes a tree of the gates and openings between rooms. */
struct joining join_rooms(struct search *search, const struct tracker *tracker);

/* locks.c. Puts each gate on a cut, and the keys and the goal where the order of play wants. */
void arrange_locks(struct search *search, const struct tracker *tracker);

/*
 * staging.c. Where a play could be stuck, moves things and gates to where none can. Unless they
 * have been arranged, it puts each goal and key anew. Returns whether it knows of no flaw.
 */
bool stage_mission(struct search *search, const struct tracker *tracker, bool is_arranged);

#endif
