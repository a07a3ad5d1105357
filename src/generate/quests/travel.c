#include "generate/quests/travel.h"

#include <stdlib.h>
#include <string.h>

#include "generate/cost/field.h"

struct forecast {
    struct range range, kept_range; /* travel_range(): now, and before the move */

    /* What the rest was made for: the moves kept, the changes since, and the thing's facts. */
    uint64_t kept, made_for;
    uint32_t start_count;
    uint32_t lengths[MOST_FORECAST];
    uint32_t *fields[MOST_FORECAST + 1]; /* for each cell: from each start, and last to a goal */
};

struct range travel_range(const struct mover *mover)
{
    return mover->forecast->kept_range;
}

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

static uint32_t amount_of(const struct tracker *tracker, struct range range, uint32_t length)
{
    const bool none = tracker->constraint->travel.distance.none;
    return distance_amount(&(struct distance){.none = none, .length = range}, length);
}

static void flood_from_goals(struct mover *mover)
{
    mover_begin(mover);
    EACH_THING (goal, mover->draft->board, mover->to)
        mover_seed(mover, goal);
    mover_flood(mover, true, 0);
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
    flood_from_goals(mover);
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
    const struct range range = mover->forecast->range =
        fair_range(&tracker->constraint->travel, lengths + count, count);
    draft_clear_reports(draft, tracker);
    next = lengths;
    EACH_THING (item, board, mover->from)
        draft_report(draft, tracker, item_key(board, item), amount_of(tracker, range, *next++));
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
    struct forecast *forecast = tracker->mover->forecast;
    (void)draft;
    forecast->range = forecast->kept_range = keep ? forecast->range : forecast->kept_range;
    forecast->kept += keep;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    measure(draft, tracker);
    settle(draft, tracker, true);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    return mover_start(draft, tracker) &&
           (tracker->mover->forecast = BOARD_NEW(draft->board, struct forecast, 1));
}

static void free_travel(struct tracker *tracker)
{
    mover_free(tracker->mover);
}

const struct tracker_steps travel_steps = {start, recount, update, .settle = settle,
                                           .free = free_travel};

/* Forecasts */

static void keep_flood(struct mover *mover, uint32_t **field)
{
    struct board *board = mover->draft->board;
    if (!*field && !(*field = BOARD_NEW(board, uint32_t, board->cells)))
        return;
    memset(*field, 0xFF, board->cells * sizeof **field);
    for (size_t i = 0; i < mover->visits.count; i++)
        (*field)[mover->visits.at[i].cell] = mover->visits.at[i].length;
}

/* Of many starts, only some whose walks are wrong have a say. */
static void prepare_forecast(const struct tracker *tracker, uint64_t facts)
{
    struct mover *mover = tracker->mover;
    struct forecast *forecast = mover->forecast;
    const struct board *board = mover->draft->board;
    const bool has_many = index_count(mover->from) > MOST_FORECAST;
    const bool heeds_others = (facts & IS_GOAL) || tracker->constraint->travel.spread != RANGE_OPEN;
    forecast->start_count = 0;
    EACH_THING (item, board, mover->from) {
        if (!heeds_others || forecast->start_count == MOST_FORECAST ||
            (has_many && (facts & IS_GOAL) &&
             !violations_get(&tracker->violations, item_key(board, item))))
            continue;
        forecast->lengths[forecast->start_count] = length_of(mover, item, false);
        if (facts & IS_GOAL) {
            mover_begin(mover);
            mover_seed(mover, item);
            mover_flood(mover, false, 0);
            keep_flood(mover, &forecast->fields[forecast->start_count]);
        }
        forecast->start_count++;
    }
    if (facts & IS_START) {
        flood_from_goals(mover);
        keep_flood(mover, &forecast->fields[MOST_FORECAST]);
    }
}

int64_t travel_forecast(const struct tracker *tracker, uint32_t cell, uint64_t facts)
{
    const struct mover *mover = tracker->mover;
    const struct draft *draft = mover->draft;
    struct forecast *forecast = mover->forecast;
    const uint64_t things = (uint64_t)index_count(mover->from) << 32 | index_count(mover->to);
    const uint64_t latest =
        draft->changes.count ? draft->changes.at[draft->changes.count - 1].cell : 0;
    const uint64_t purpose = random_hash(random_hash(forecast->kept << 8 | facts, things),
                                         latest << 32 | draft->changes.count);
    if (!((facts & IS_START) && index_count(mover->to)) &&
        !((facts & IS_GOAL) && index_count(mover->from)))
        return 0;
    if (forecast->made_for != purpose)
        prepare_forecast(tracker, facts);
    forecast->made_for = purpose;
    if (draft->board->arena.failed)
        return 0;
    uint32_t lengths[MOST_FORECAST + 1], count = forecast->start_count;
    for (uint32_t i = 0; i < count; i++)
        lengths[i] =
            MIN(forecast->lengths[i], facts & IS_GOAL ? forecast->fields[i][cell] : UNREACHED);
    if (facts & IS_START)
        lengths[count++] = forecast->fields[MOST_FORECAST][cell];
    const struct range range = fair_range(&tracker->constraint->travel, lengths, count);
    int64_t amount = 0;
    while (count--)
        amount += amount_of(tracker, range, lengths[count]);
    return amount * tracker->weight;
}
