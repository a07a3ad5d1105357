/* Looks for a small part of the map that cannot be filled, whatever lies round it. */
#ifndef INLAY_PROVE_WINDOW_H
#define INLAY_PROVE_WINDOW_H

#include "base/tuning.h"
#include "prove/proof.h"

/* Cells at which attempts or searches have failed. */
struct troubles {
    uint32_t cells[MAX_TROUBLES];
    uint32_t count;
};

/* Keeps the latest, and none that lies next to another. */
void troubles_add(struct troubles *troubles, const struct map *map, uint32_t cell);

/* NONE, NO_MEMORY or UNDECIDED. */
enum outcome prove_in_window(const struct question *question, struct box box, uint64_t effort,
                             struct budget *budget, struct proof *proof);

/*
 * Tries windows round the troubles, the sketches and the small regions of counts, the smallest
 * first, until `effort` nodes are spent. NONE, NO_MEMORY or UNDECIDED.
 */
enum outcome prove_by_windows(const struct question *question, const struct troubles *troubles,
                              uint64_t effort, struct budget *budget, struct proof *proof);

/*
 * After a proof by search: makes its window as small as `effort` nodes can. False without memory.
 */
bool narrow_window(const struct question *question, uint64_t effort, struct clock *clock,
                   struct proof *proof);

#endif
