#include "generate/quests/travel.h"

#include <stdlib.h>

#include "generate/cost/field.h"

static bool has_other_goal(const struct mover *mover, struct item item, uint32_t cell)
{
    const struct board *board = mover->draft->board;
    struct item goals[MOST_ITEMS_IN_CELL];
    const uint32_t count = items_covering(board, mover->to->selector, cell, goals);
    return count > 1 || (count && item_key(board, *goals) != item_key(board, item));
}

uint32_t travel_from(struct mover *mover, struct item item)
{
    mover_begin(mover);
    mover_seed(mover, item);
    for (uint32_t place = 0; place < mover->visits.count; place++)
        if (has_other_goal(mover, item, mover->visits.at[place].cell))
            return place;
    return mover_flood(mover, false, IS_GOAL);
}

uint32_t travel_amount(const struct tracker *tracker, uint32_t length)
{
    const struct distance *asked = &tracker->constraint->travel.distance;
    return distance_amount(
        &(struct distance){.none = asked->none, .length = tracker->mover->length}, length);
}

/* Where no start is a goal too, one flood from the goals serves them all. */
static bool flood_backward(struct mover *mover)
{
    const struct board *board = mover->draft->board;
    if (index_count(mover->from) < 2)
        return false;
    EACH_THING (item, board, mover->from)
        if (selector_has(mover->to->selector, item_part(board, item)))
            return false;
    mover_begin(mover);
    EACH_THING (goal, board, mover->to)
        mover_seed(mover, goal);
    mover_flood(mover, true, 0);
    return true;
}

static uint32_t length_of(struct mover *mover, struct item item, bool is_flooded)
{
    const struct board *board = mover->draft->board;
    uint32_t least = UNREACHED;
    if (!is_flooded) {
        const uint32_t end = travel_from(mover, item);
        return end == NO_VISIT ? UNREACHED : mover->visits.at[end].length;
    }
    for (uint32_t i = 0; i < item_size(board, item); i++) {
        const struct visit *visit = visit_of(mover, item_cell(board, item, i));
        least = visit ? MIN(least, visit->length) : least;
    }
    return least;
}

/* The part of `length` that is `spread` wide and lies round the middle of the walks. */
static struct range fair_range(const struct travel *travel, uint32_t *lengths, size_t count)
{
    const struct range asked = travel->distance.length;
    qsort(lengths, count, sizeof *lengths, compare_uint32);
    while (count && lengths[count - 1] == UNREACHED)
        count--;
    if (count == 0 || travel->spread >= asked.high - asked.low || travel->spread > INT32_MAX)
        return asked;
    const int64_t least = lengths[0], most = lengths[count - 1];
    int64_t low = ((int64_t)lengths[count / 2] + lengths[(count - 1) / 2] - travel->spread) / 2;
    low = most - least <= travel->spread ? least : MIN(MAX(low, least), most - travel->spread);
    low = MAX(MIN(low, asked.high - travel->spread), asked.low);
    return (struct range){low, low + travel->spread};
}

static void measure(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    struct mover *mover = tracker->mover;
    const size_t count = index_count(mover->from);
    uint32_t *lengths = memory_new(2 * count, sizeof *lengths), *next = lengths;
    if (!board_had_memory(board, lengths))
        return;
    const bool is_flooded = flood_backward(mover);
    EACH_THING (item, board, mover->from) {
        next[0] = next[count] = length_of(mover, item, is_flooded);
        next++;
    }
    mover->length = fair_range(&tracker->constraint->travel, lengths + count, count);
    draft_clear_reports(draft, tracker);
    next = lengths;
    EACH_THING (item, board, mover->from)
        draft_report(draft, tracker, item_key(board, item), travel_amount(tracker, *next++));
    free(lengths);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    if (mover_is_concerned(tracker->mover, 0))
        measure(draft, tracker);
    return board_spend(draft->board, 1);
}

static void settle(struct draft *draft, struct tracker *tracker, bool keep)
{
    struct mover *mover = tracker->mover;
    (void)draft;
    mover->length = mover->kept_length = keep ? mover->length : mover->kept_length;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    measure(draft, tracker);
    settle(draft, tracker, true);
}

static void free_travel(struct tracker *tracker)
{
    mover_free(tracker->mover);
}

const struct tracker_steps travel_steps = {mover_start, recount, update, .settle = settle,
                                           .free = free_travel};
