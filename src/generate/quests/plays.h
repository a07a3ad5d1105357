/* Tracks a quest: which plays there are, and how they end. */
#ifndef INLAY_GENERATE_PLAYS_H
#define INLAY_GENERATE_PLAYS_H

#include "generate/quests/mover.h"
#include "scenario/quest/quest.h"

/* A violation's key has one of these in its high half, and in its low half what is said here. */
enum flaw {
    FLAW_UNWON,     /* the cell of a start, or NO_CELL where there is none */
    FLAW_UNVISITED, /* the key of a thing */
    FLAW_TRAP,      /* a cell */
    FLAW_NEEDLESS,  /* the key of a gate */
    FLAW_DISORDER   /* the number of a lock */
};

static inline uint64_t flaw_key(enum flaw flaw, uint32_t detail)
{
    return (uint64_t)flaw << 32 | detail;
}

static inline enum flaw flaw_of(uint64_t key)
{
    return (enum flaw)(key >> 32);
}

/*
 * Whether a play that is won enters a cell, from every start. Where none is won, whether any
 * play does. It speaks of the board before the move.
 */
bool plays_enter(const struct mover *mover, uint32_t cell);

/* The gates or the keys of a lock. */
const struct index *lock_things(const struct mover *mover, uint32_t lock, bool wants_keys);

#endif
