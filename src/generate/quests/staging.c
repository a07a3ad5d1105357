/* Reads the mission of a quest off the map, and moves its gates and things to a better one. */
#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/quests/gates.h"
#include "generate/quests/locks.h"
#include "generate/quests/mission.h"
#include "generate/quests/plays.h"
#include "generate/search/edits.h"

struct staging {
    struct search *search;
    const struct tracker *tracker;
    struct chart chart;
    struct cast cast;
    struct mission present;
    uint32_t district, deepest; /* that a thing is to go to */
};

static uint64_t find_homes(const struct staging *staging, struct item item)
{
    struct board *board = staging->search->board;
    const struct layer *layer = &board->layers[item.layer];
    uint64_t homes = 0;
    if (!may_move(staging->search, item) || !is_fixture(board, layer, item.cell))
        return 0;
    for (const struct mission_thing *other = staging->cast.things;
         other < staging->cast.things + staging->cast.count; other++)
        if (other->item.face == item.face && other->homes)
            return other->homes;
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 64 == 0); cell++)
        if ((district_at(&staging->chart, cell) & ~homes) &&
            masks_allow(board, layer, cell, item.face) && !masks_unmet_on(board, cell, item.face))
            homes |= district_at(&staging->chart, cell);
    return homes;
}

/* One that lies off the chart counts as in the district of the start. */
static bool add_to_cast(struct staging *staging, const struct index *index, uint32_t facts,
                        uint32_t lock)
{
    struct cast *cast = &staging->cast;
    EACH_THING (item, staging->search->board, index) {
        const uint64_t district = district_at(&staging->chart, item.cell);
        const uint64_t homes = find_homes(staging, item);
        if (cast->count == MOST_MISSION_THINGS)
            return false;
        if (!district && !homes)
            continue;
        staging->present.districts[cast->count] = (uint8_t)(district ? word_lowest(district) : 0);
        cast->things[cast->count++] = (struct mission_thing){item, facts, lock, homes};
    }
    return cast->count > 0;
}

static bool read_mission(struct staging *staging)
{
    const struct mover *mover = staging->tracker->mover;
    const struct chart *chart = &staging->chart;
    bool is_read = add_to_cast(staging, mover->from, IS_START, 0) &&
                   add_to_cast(staging, mover->to, IS_GOAL, 0);
    for (uint32_t lock = 0; is_read && lock < staging->tracker->constraint->quest.lock_count;
         lock++)
        is_read = add_to_cast(staging, lock_things(mover, lock, true), IS_KEY, lock);
    for (uint32_t i = 0; i < chart->gate_count; i++) {
        const struct item gate = chart->gates[i].item;
        staging->present.locks[i] = (uint8_t)chart->gates[i].lock;
        if (may_move(staging->search, gate) && gate.layer == chart->gates->item.layer)
            staging->cast.swappable |= UINT64_C(1) << i;
    }
    return is_read;
}

/* A gate that has changed places lies at or beside where the other did. */
static struct item gate_of(const struct staging *staging, uint32_t number)
{
    const struct board *board = staging->search->board;
    const uint32_t cell = staging->chart.gates[number].item.cell;
    struct item best = {.cell = NO_CELL};
    EACH_THING (item, board,
                lock_things(staging->tracker->mover, staging->present.locks[number], false))
        if (best.cell == NO_CELL ||
            cells_apart(board->map, item.cell, cell) < cells_apart(board->map, best.cell, cell))
            best = item;
    return best;
}

static bool swap_locks(struct staging *staging, uint32_t first, uint32_t second)
{
    struct search *search = staging->search;
    const struct item gate = gate_of(staging, first), other = gate_of(staging, second);
    uint8_t *locks = staging->present.locks;
    if (gate.cell == NO_CELL || other.cell == NO_CELL ||
        !keep_within(search,
                     swap_gates(search, staging->tracker->mover, gate, other).cell != NO_CELL, 0))
        return false;
    const uint8_t lock = locks[first];
    locks[first] = locks[second];
    locks[second] = lock;
    return true;
}

/* False if some gate does not fit where it should go. */
static bool move_gates(struct staging *staging, const struct mission *mission)
{
    const uint8_t *locks = staging->present.locks;
    for (uint32_t i = 0; i < staging->chart.gate_count; i++)
        for (uint32_t other = i + 1;
             locks[i] != mission->locks[i] && other < staging->chart.gate_count; other++)
            if (locks[other] == mission->locks[i] && locks[other] != mission->locks[other] &&
                !swap_locks(staging, i, other))
                return false;
    return true;
}

/* How far a cell is from the gates and the start, as the latest flood has it. */
static uint32_t depth_of(const struct staging *staging, uint32_t cell)
{
    const struct visit *visit = visit_of(staging->tracker->mover, cell);
    return visit ? visit->length : 0;
}

static int64_t toll_of_district(struct search *search, const void *data, uint32_t cell)
{
    const struct staging *staging = data;
    const int64_t lack = (int64_t)staging->deepest * 3 / 4 - depth_of(staging, cell);
    (void)search;
    return staging->chart.labels[cell] != staging->district + 1
               ? TOO_COSTLY
               : MAX(lack, 0) * VIOLATION / (staging->deepest + 1);
}

static void put_in_district(struct staging *staging, struct item item, uint32_t district)
{
    struct search *search = staging->search;
    struct mover *mover = staging->tracker->mover;
    staging->district = district;
    staging->deepest = 0;
    EACH_IN (const struct visit, at, mover->visits)
        if (staging->chart.labels[at->cell] == district + 1)
            staging->deepest = MAX(staging->deepest, at->length);
    put_prize(search, &(struct wanted){.part = item_part(search->board, item),
                                       .box = staging->chart.districts[district].box,
                                       .toll = toll_of_district,
                                       .data = staging});
}

/* All are lifted first, since a count may allow only one of them in each room. */
static void move_things(struct staging *staging, const struct mission *mission)
{
    struct mover *mover = staging->tracker->mover;
    const struct cast *cast = &staging->cast;
    bool is_lifted[MOST_MISSION_THINGS] = {false};
    for (uint32_t i = 0; i < cast->count; i++)
        is_lifted[i] = (mission->districts[i] != staging->present.districts[i] ||
                        (i > 0 && !cast->is_arranged) ||
                        !district_at(&staging->chart, cast->things[i].item.cell)) &&
                       lift_prize(staging->search, mover, cast->things[i].item);
    mover_begin(mover);
    for (uint32_t i = 0; i < staging->chart.gate_count; i++)
        mover_offer(mover, (struct visit){staging->chart.gates[i].item.cell, .before = NO_VISIT});
    if (!is_lifted[0])
        mover_seed(mover, cast->things->item);
    mover_flood(mover, false, 0);
    for (uint32_t i = 0; i < cast->count; i++)
        if (is_lifted[i])
            put_in_district(staging, cast->things[i].item, mission->districts[i]);
}

static bool restage(struct staging *staging)
{
    const struct quest *quest = &staging->tracker->constraint->quest;
    struct mission mission = staging->present;
    bool is_sound =
        improve_mission(staging->search, quest, &staging->chart, &staging->cast, &mission);
    if (staging->cast.is_arranged ? !memcmp(&mission, &staging->present, sizeof mission)
                                  : !is_sound)
        return is_sound;
    if (!move_gates(staging, &mission)) {
        staging->cast.swappable = 0;
        mission = staging->present;
        is_sound =
            improve_mission(staging->search, quest, &staging->chart, &staging->cast, &mission);
    }
    move_things(staging, &mission);
    return is_sound;
}

bool stage_mission(struct search *search, const struct tracker *tracker, bool is_arranged)
{
    const struct mover *mover = tracker->mover;
    struct item start = {.cell = NO_CELL};
    if (tracker->constraint->quest.lock_count > MAX_QUEST_GATES || mover->has_course ||
        search->board->map->symmetry || index_count(mover->from) != 1 ||
        !index_next(search->board, mover->from, &start))
        return false;
    struct staging *staging = memory_new(1, sizeof *staging);
    if (!board_had_memory(search->board, staging))
        return false;
    *staging = (struct staging){search, tracker, .cast.is_arranged = is_arranged};
    const bool is_sound = chart_draw(&staging->chart, search, tracker, start.cell) &&
                          district_at(&staging->chart, start.cell) && read_mission(staging) &&
                          restage(staging);
    free(staging->chart.labels);
    free(staging);
    return is_sound;
}
