/*
 * A play on the chart holds the keys of the districts between which it can go to and fro, less
 * those that it has spent on their gates. So it leaves behind what it could leave behind, and a
 * mission in which such plays are never stuck has no trap. The tracker has the last word.
 */
#include "generate/quests/mission.h"

#include <stdlib.h>
#include <string.h>

struct chart_state {
    uint64_t here, open;
};

struct rehearsal {
    struct search *search;
    const struct quest *quest;
    const struct chart *chart;
    const struct cast *cast;
    const struct mission *first, *mission;
    uint64_t goals, gates[MAX_QUEST_GATES]; /* the second for each lock */

    /* What the latest plays have come to */
    struct chart_state positions[MOST_POSITIONS];
    uint32_t count;
    uint64_t banned, reached, opened, early; /* the last are gates that can open out of order */
    uint32_t stuck, fewest_opened;           /* positions; gates in a win, or UINT32_MAX */
};

static uint64_t bit(uint32_t number)
{
    return UINT64_C(1) << number;
}

/* The shut gates that can be opened next: those that spend a key, and those that do not. */
static void find_openable(const struct rehearsal *plays, struct chart_state at, uint64_t *spending,
                          uint64_t *others)
{
    const struct cast *cast = plays->cast;
    uint8_t keys[MAX_QUEST_GATES] = {0};
    uint64_t beside = 0;
    for (uint32_t i = 0; i < cast->count; i++)
        if (cast->things[i].facts == IS_KEY && (at.here & bit(plays->mission->districts[i])))
            keys[cast->things[i].lock]++;
    for (uint32_t gate = 0; gate < plays->chart->gate_count; gate++)
        beside |= plays->chart->gates[gate].before & at.here ? bit(gate) : 0;
    *spending = *others = 0;
    for (uint32_t lock = 0; lock < plays->quest->lock_count; lock++) {
        const uint64_t gates = plays->gates[lock],
                       shut = gates & beside & ~at.open & ~plays->banned;
        if (plays->quest->locks[lock].is_spent)
            *spending |= keys[lock] > word_count(gates & beside & at.open) ? shut : 0;
        else
            *others |= keys[lock] || (gates & at.open) ? shut : 0;
    }
}

static void note_early(struct rehearsal *plays, uint64_t open, uint64_t openable)
{
    bool is_due = true;
    for (uint32_t lock = 0; plays->quest->is_ordered && lock < plays->quest->lock_count; lock++) {
        plays->early |= is_due ? 0 : openable & plays->gates[lock];
        is_due &= (open & plays->gates[lock]) != 0;
    }
}

static void arrive(struct rehearsal *plays, uint64_t from, uint64_t open)
{
    const struct chart_state at = {chart_reach(plays->chart, from, open, false) &
                                       chart_reach(plays->chart, from, open, true),
                                   open};
    board_spend(plays->search->board, 1 + plays->count / 128);
    for (uint32_t i = plays->count; i-- > 0;)
        if (plays->positions[i].here == at.here && plays->positions[i].open == open)
            return;
    if (plays->count < MOST_POSITIONS)
        plays->positions[plays->count++] = at;
}

/* What spends no key is opened first, since that can do no harm. */
static void go_on(struct rehearsal *plays, struct chart_state at)
{
    uint64_t spending, others;
    find_openable(plays, at, &spending, &others);
    note_early(plays, at.open, spending | others);
    plays->reached |= at.here;
    plays->opened |= at.open;
    if (at.here & plays->goals)
        plays->fewest_opened = MIN(plays->fewest_opened, word_count(at.open));
    if (others) {
        arrive(plays, at.here, at.open | others);
        return;
    }
    const uint64_t beyond = chart_reach(plays->chart, at.here, at.open, false) & ~at.here;
    plays->stuck += !spending && !beyond && !(at.here & plays->goals);
    for (uint64_t left = spending; left; left &= left - 1)
        arrive(plays, at.here, at.open | bit(word_lowest(left)));
    for (uint64_t left = beyond; left; left &= left - 1)
        arrive(plays, bit(word_lowest(left)), at.open);
}

/* All plays in which some gates never open. Returns whether one is won. */
static bool rehearse(struct rehearsal *plays, uint64_t banned)
{
    plays->banned = banned;
    plays->reached = plays->opened = plays->early = 0;
    plays->count = plays->stuck = 0;
    plays->fewest_opened = UINT32_MAX;
    arrive(plays, bit(*plays->mission->districts), 0);
    for (uint32_t i = 0; i < plays->count && !(banned && (plays->reached & plays->goals)); i++)
        go_on(plays, plays->positions[i]);
    return plays->reached & plays->goals;
}

/* Things that share a district, which a count may forbid, and changes that may not fit the map. */
static int64_t score_taste(const struct rehearsal *plays)
{
    const struct mission *mission = plays->mission;
    uint8_t keys[MOST_DISTRICTS] = {0};
    int64_t score = *mission->districts != *plays->first->districts ? UPHEAVAL_SCORE : 0;
    for (uint32_t i = 0; i < plays->cast->count; i++)
        if (plays->cast->things[i].facts == IS_KEY)
            score += keys[mission->districts[i]]++ * CROWD_SCORE +
                     (plays->goals & bit(mission->districts[i]) ? CROWD_SCORE / 2 : 0);
    for (uint32_t gate = 0; gate < plays->chart->gate_count; gate++)
        score += mission->locks[gate] != plays->first->locks[gate] ? UPHEAVAL_SCORE : 0;
    return score;
}

/* Where there are things to visit, a gate that guards nothing else can be given one. */
static int64_t count_flaws(struct rehearsal *plays, const struct mission *mission, int64_t *taste)
{
    const struct quest *quest = plays->quest;
    const struct chart *chart = plays->chart;
    plays->mission = mission;
    plays->goals = 0;
    memset(plays->gates, 0, sizeof plays->gates);
    for (uint32_t i = 0; i < plays->cast->count; i++)
        plays->goals |= plays->cast->things[i].facts == IS_GOAL ? bit(mission->districts[i]) : 0;
    for (uint32_t gate = 0; gate < chart->gate_count; gate++)
        plays->gates[mission->locks[gate]] |= bit(gate);
    const bool is_won = rehearse(plays, 0);
    /* Stuck plays count by their logarithm, so that they do not outweigh all else. */
    int64_t flaws = (is_won ? 0U : 2U) + word_count(plays->early) + chart->gate_count -
                    word_count(plays->opened) +
                    (quest->allows_traps || !plays->stuck ? 0 : 1 + top_layer(plays->stuck) / 2);
    for (uint32_t i = 0; i < chart->district_count; i++)
        flaws += !(plays->reached & bit(i)) && chart->districts[i].size >= SMALLEST_ZONE;
    *taste = score_taste(plays) + chart->gate_count - (is_won ? plays->fewest_opened : 0);
    for (uint32_t gate = 0;
         quest->gates_are_needed && !quest->visit.parts && gate < chart->gate_count; gate++)
        flaws += !is_won || rehearse(plays, bit(gate));
    return flaws;
}

/* Two gates or two things change places, or a thing goes to another district. */
static void vary(const struct rehearsal *plays, struct mission *mission)
{
    struct search *search = plays->search;
    const struct cast *cast = plays->cast;
    if (cast->swappable && search_chance(search, 4)) {
        const uint32_t first = search_draw(search, plays->chart->gate_count);
        const uint32_t second = search_draw(search, plays->chart->gate_count);
        const uint8_t lock = mission->locks[first];
        if (has_facts(cast->swappable, bit(first) | bit(second))) {
            mission->locks[first] = mission->locks[second];
            mission->locks[second] = lock;
        }
        return;
    }
    const uint32_t thing = search_draw(search, cast->count);
    const uint8_t from = mission->districts[thing];
    const uint8_t to = (uint8_t)search_draw(search, plays->chart->district_count);
    if (!(cast->things[thing].homes & bit(to)))
        return;
    for (uint32_t i = 1; i < cast->count; i++)
        if (mission->districts[i] == to && (cast->things[i].homes & bit(from)) &&
            search_chance(search, 2))
            mission->districts[i] = from;
    mission->districts[thing] = to;
}

/* Simulated annealing, until it has long found nothing better. */
static bool anneal_mission(struct rehearsal *plays, struct mission *best)
{
    struct search *search = plays->search;
    const uint64_t end = search->board->budget->spent + MISSION_NODES;
    const uint32_t patience = MISSION_TRIES * plays->cast->count * plays->chart->district_count;
    struct mission current = *best;
    int64_t taste, flaws = count_flaws(plays, &current, &taste);
    int64_t least = flaws * FLAW_SCORE + taste, score = least;
    bool is_sound = flaws == 0;
    for (uint32_t idle = is_sound && plays->cast->is_arranged ? patience : 0;
         idle < patience && search->board->budget->spent < end && board_spend(search->board, 1);
         idle += is_sound ? 4 : 1) {
        struct mission trial = current;
        do
            vary(plays, &trial);
        while (search_chance(search, 3));
        if (!memcmp(&trial, &current, sizeof trial))
            continue;
        flaws = count_flaws(plays, &trial, &taste);
        const int64_t own = flaws * FLAW_SCORE + taste;
        const int64_t slack = word_lowest(random_next(&search->random) | bit(16)) * FLAW_SCORE / 4;
        if (own <= score + slack) {
            current = trial;
            score = own;
        }
        if (is_sound == (flaws == 0) ? own < least : flaws == 0) {
            is_sound = flaws == 0;
            *best = trial;
            least = own;
            idle = 0;
        }
    }
    return is_sound;
}

bool improve_mission(struct search *search, const struct quest *quest, const struct chart *chart,
                     const struct cast *cast, struct mission *mission)
{
    const struct mission first = *mission;
    struct rehearsal *plays = memory_new(1, sizeof *plays);
    if (!board_had_memory(search->board, plays))
        return false;
    *plays = (struct rehearsal){search, quest, chart, cast, .first = &first};
    const bool is_sound = anneal_mission(plays, mission);
    free(plays);
    return is_sound;
}
