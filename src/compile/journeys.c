/*
 * Watches travels and quests. While the board is open, each sure start must have a way to what may
 * be a goal, by the moves that may be made if every gate is open or shut as suits it.
 */
#include "compile/primitives.h"
#include "compile/surveyor.h"
#include "scenario/moves.h"
#include "scenario/quest/quest.h"

/* What a cell may be. */
enum { MAY_WALK = 1, MAY_BLOCK = 2, MAY_LEAD_ON = 4 };

struct journey_watch {
    struct move_table moves;
    const struct sensor *ground; /* `through`, the starts and the goals */
    const struct sensor *deadly;
    const struct sensor *props; /* what is to be visited; and keys and gates */
};

static uint8_t prospects_of(const struct watch_board *board, const struct journey_watch *watch,
                            uint32_t place)
{
    const bool may_have_prop = sensor_matches(board, watch->props, place, MAYBE);
    const bool may_be_ground = may_have_prop || sensor_matches(board, watch->ground, place, MAYBE);
    const bool is_deadly = sensor_matches(board, watch->deadly, place, SURELY);
    const bool is_walkable = is_deadly || sensor_matches(board, watch->ground, place, SURELY);
    return (may_be_ground || sensor_matches(board, watch->deadly, place, MAYBE) ? MAY_WALK : 0) |
           (may_have_prop || !is_walkable ? MAY_BLOCK : 0) |
           (may_be_ground && !is_deadly ? MAY_LEAD_ON : 0);
}

static bool may_move(const struct map *map, const uint8_t *prospects, const struct posed_move *move,
                     uint32_t from)
{
    for (uint32_t i = 0; i < move->cell_count; i++) {
        const struct move_cell *need = &move->cells[i];
        const uint32_t cell = map_shift(map, from, move_cell_offset(need));
        if (cell == NO_CELL ||
            (need->need != NEED_MATCH &&
             !(prospects[cell] & (need->need == NEED_WALKABLE ? MAY_WALK : MAY_BLOCK))))
            return false;
    }
    return true;
}

/* For each cell, whether a goal may be reached from it. NULL if the survey fails. */
static const bool *flood_from_goals(const struct survey *survey, const struct watch_board *board,
                                    const struct journey_watch *watch)
{
    const struct map *map = &survey->scenario->map;
    uint8_t *prospects = SURVEY_NEW(survey, uint8_t, map_cells(map));
    bool *is_reached = SURVEY_NEW(survey, bool, map_cells(map));
    uint32_t *queue = SURVEY_NEW(survey, uint32_t, map_cells(map)), count = 0;
    for (uint32_t place = 0; place < board->place_count && survey_goes_on(survey, 2); place++) {
        const uint32_t cell = compiled_cell(board->compiled, place);
        prospects[cell] = prospects_of(board, watch, place);
        if (sensor_traits(board, watch->ground, place, MAYBE) & TRAIT_GOAL)
            is_reached[queue[count++] = cell] = true;
    }
    for (uint32_t done = 0; done < count && survey_goes_on(survey, watch->moves.count); done++) {
        for (uint32_t m = 0; m < watch->moves.count; m++) {
            const struct posed_move *move = &watch->moves.moves[m];
            const uint32_t from = map_shift(map, queue[done], point_times(move_offset(move), -1));
            if (from != NO_CELL && !is_reached[from] && prospects[from] & MAY_LEAD_ON &&
                may_move(map, prospects, move, from))
                is_reached[queue[count++] = from] = true;
        }
    }
    return survey_goes_on(survey, 1) ? is_reached : NULL;
}

/* Whether each sure subject of a sensor has a cell that is reached. */
static bool are_reached(struct watch_board *board, const struct sensor *sensor,
                        const bool *is_reached)
{
    for (uint32_t t = list_subjects(board, sensor); t-- > 0;) {
        const struct placement *thing = &board->subjects[t];
        bool has_way = false;
        for (uint32_t i = 0; i < placement_size(board->scenario, thing); i++)
            has_way |= is_reached[placement_cell(board->scenario, thing, i)];
        if (!has_way)
            return board_blame(board, thing_place(board, thing, 0));
    }
    return true;
}

static enum outcome bound_journey(const struct survey *survey, struct watch_board *board,
                                  const struct constraint *constraint, void *data)
{
    const struct journey_watch *watch = data;
    const bool *is_reached = flood_from_goals(survey, board, watch);
    (void)constraint;
    return survey_outcome(survey, is_reached && are_reached(board, watch->ground, is_reached) &&
                                      are_reached(board, watch->props, is_reached));
}

/* A travel is watched as a quest without locks. */
static void watch_journey(struct watch_board *board, struct surveyor *surveyor,
                          const struct quest *quest)
{
    struct journey_watch *watch = ARENA_NEW(&board->arena, struct journey_watch, 1);
    uint8_t *locks = ARENA_NEW(&board->arena, uint8_t, board->scenario->part_count);
    if (!watch || !locks)
        return;
    for (uint32_t i = 0; i < quest->lock_count; i++)
        for (uint32_t part = 0; part < board->scenario->part_count; part++)
            if (selector_has(&quest->locks[i].gate, part) ||
                selector_has(&quest->locks[i].key, part))
                locks[part] = SELECTOR_CHOSEN;
    const struct selector props = {.parts = locks};
    const struct selector *heeded[] = {&quest->walk.through, &quest->from,   &quest->to,
                                       &quest->visit,        &quest->deadly, &props};
    for (size_t i = 0; i < COUNT_OF(heeded); i++)
        surveyor_heed(surveyor, board, heeded[i], quest->walk.via);
    for (uint32_t m = 0; m < quest->moves.count; m++)
        for (uint32_t i = 0; i < quest->moves.moves[m].cell_count; i++)
            if (quest->moves.moves[m].cells[i].selector)
                surveyor_heed(surveyor, board, quest->moves.moves[m].cells[i].selector, NULL);
    watch->moves = quest->moves;
    watch->ground = board_sense(
        board, (struct senses){.match = &quest->walk.through, {&quest->from, &quest->to}});
    watch->deadly =
        board_sense(board, (struct senses){.match = quest->deadly.parts ? &quest->deadly : NULL});
    watch->props = board_sense(board, (struct senses){.things = {&quest->visit, &props}});
    surveyor->data = watch;
    surveyor_finish(surveyor, board);
}

static enum outcome judge_travel(const struct survey *survey, struct watch_board *board,
                                 const struct constraint *constraint, void *data)
{
    const struct travel *travel = &constraint->travel;
    struct roster from;
    const int64_t *lengths = travel_lengths(survey, travel, &from);
    int64_t shortest = NO_LENGTH, longest = 0;
    (void)data;
    for (uint32_t t = 0; lengths && t < from.count; t++) {
        shortest = MIN(shortest, lengths[t]);
        longest = MAX(longest, lengths[t]);
        if ((lengths[t] == NO_LENGTH) != travel->distance.none ||
            !range_has(travel->distance.length, lengths[t]) || longest - shortest > travel->spread)
            return survey_outcome(
                survey, board_blame(board, compiled_place(board->compiled, from.at[t].cells[0])));
    }
    return survey_outcome(survey, true);
}

void watch_travel(struct watch_board *board, const struct constraint *constraint)
{
    const struct travel *travel = &constraint->travel;
    const struct distance *path = &travel->distance;
    struct surveyor *surveyor = surveyor_new(board, constraint, judge_travel);
    if (!surveyor)
        return;
    surveyor->judge_board = path->none ? NULL : bound_journey;
    watch_journey(
        board, surveyor,
        &(struct quest){path->walk, travel->moves, path->from, path->to, .deadly = travel->deadly});
}

static enum outcome judge_whole_quest(const struct survey *survey, struct watch_board *board,
                                      const struct constraint *constraint, void *data)
{
    const struct quest_verdict verdict = judge_quest(survey, &constraint->quest);
    (void)data;
    if (verdict.cell != NO_CELL)
        board_blame(board, compiled_place(board->compiled, verdict.cell));
    return verdict.flaw == QUEST_UNDECIDED ? OUTCOME_UNDECIDED
                                           : survey_outcome(survey, verdict.flaw == QUEST_HOLDS);
}

void watch_quest(struct watch_board *board, const struct constraint *constraint)
{
    struct surveyor *surveyor = surveyor_new(board, constraint, judge_whole_quest);
    if (!surveyor)
        return;
    surveyor->judge_board = bound_journey;
    watch_journey(board, surveyor, &constraint->quest);
}
