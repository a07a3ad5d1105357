/* Judges a quest on a layout, and finds a play that wins it. */
#ifndef INLAY_SCENARIO_QUEST_QUEST_H
#define INLAY_SCENARIO_QUEST_QUEST_H

#include "scenario/survey.h"

/* On one map. All keys of a lock that does not spend them count as one. */
enum { MAX_QUEST_GATES = 64, MAX_QUEST_KEYS = 64 };

enum quest_flaw {
    QUEST_HOLDS,
    QUEST_UNDECIDED, /* the survey failed, or the quest is past a limit */
    QUEST_NO_START,
    QUEST_START_ON_GATE, /* `thing` is the gate */
    QUEST_UNWINNABLE,    /* `cell` is as far as a play gets, and `thing` a gate it leaves shut */
    QUEST_UNVISITED,     /* `thing` is not entered by a play from `start` that is won */
    QUEST_TRAP,          /* at `cell` a play can be neither won nor lost */
    QUEST_OUT_OF_ORDER,  /* the gate `thing` can be opened before any of `lock` */
    QUEST_NEEDLESS_GATE  /* `thing` */
};

struct quest_verdict {
    enum quest_flaw flaw;             /* the first in that order */
    uint32_t start, cell;             /* or NO_CELL */
    const struct listed_thing *thing; /* or NULL */
    const struct lock *lock;          /* or NULL */
    /* For each lock, where a play is stuck at `cell`: the keys in hand and the open gates. */
    const uint32_t *held, *opened;
};

struct quest_verdict judge_quest(const struct survey *survey, const struct quest *quest);

/* The cells that are entered, from a start to a goal. Each is one move from the one before. */
struct play {
    const uint32_t *cells;
    uint32_t count;
};

/*
 * From the first start, opening no gate that it can do without. NONE if there is no such play;
 * UNDECIDED if the budget is spent or the quest is past a limit.
 */
enum outcome find_winning_play(const struct survey *survey, const struct quest *quest,
                               struct play *play);

/* The same outcomes for the fewest `steps` that win, from any start. Its limits are lower. */
enum outcome shortest_winning_play(const struct survey *survey, const struct quest *quest,
                                   int64_t *steps);

#endif
