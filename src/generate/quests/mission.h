/*
 * The mission of a quest: which district holds its start, each goal and each key, and which lock
 * each gate has. It is searched on the chart, where a trial costs no flood of the map.
 */
#ifndef INLAY_GENERATE_MISSION_H
#define INLAY_GENERATE_MISSION_H

#include "generate/quests/chart.h"

enum { MOST_MISSION_THINGS = 2 * MAX_QUEST_KEYS };

struct mission_thing {
    struct item item;
    uint32_t facts; /* IS_START, IS_GOAL or IS_KEY */
    uint32_t lock;  /* of a key */
    uint64_t homes; /* the districts that it may be moved to */
};

/* The first thing is the start. */
struct cast {
    struct mission_thing things[MOST_MISSION_THINGS];
    uint32_t count;
    uint64_t swappable; /* the gates that may change places */
    bool is_arranged;   /* whether they are to stay where they are, unless that has a flaw */
};

struct mission {
    uint8_t districts[MOST_MISSION_THINGS]; /* of each thing */
    uint8_t locks[MAX_QUEST_GATES];         /* of each gate of the chart */
};

/* Replaces a mission by the best that it finds. Returns whether that has no flaw. */
bool improve_mission(struct search *search, const struct quest *quest, const struct chart *chart,
                     const struct cast *cast, struct mission *mission);

#endif
