#include "generate/quests/travel.h"

#include <stdlib.h>
#include <string.h>

#include "generate/cost/field.h"

struct walked {
    uint32_t key, length; /* of a start */
};

struct forecast {
    uint32_t horizon; /* a longer walk counts as none, so that a change has a limited reach */
    LIST(struct walked) walks[2];   /* in order of their keys: before the move, and after */
    bool is_measured;               /* whether the move has filled the second */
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

struct box travel_box(const struct mover *mover, struct item item)
{
    const struct board *board = mover->draft->board;
    const uint64_t radius =
        (uint64_t)(mover->forecast ? mover->forecast->horizon : UINT32_MAX) * mover->reach;
    return !map_is_3d(board->map) && radius < (uint64_t)MAX(board->map->width, board->map->height)
               ? box_grown(item_box(board, item), (int32_t)radius)
               : map_box(board->map);
}

static void begin_walks(struct mover *mover)
{
    mover_begin(mover);
    mover->horizon = mover->forecast ? mover->forecast->horizon : UINT32_MAX;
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
    begin_walks(mover);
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
    begin_walks(mover);
    EACH_THING (goal, mover->draft->board, mover->to)
        mover_seed(mover, goal);
    mover_flood(mover, true, 0);
}

/* Where no start is a goal too, one flood from the goals serves them all. */
static bool flood_backward(struct mover *mover)
{
    const struct board *board = mover->draft->board;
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

/* The walk of a start before the move, if no change is near enough to alter it. Or NULL. */
static const struct walked *recall_walk(const struct mover *mover, struct item item)
{
    const struct board *board = mover->draft->board;
    const struct forecast *forecast = mover->forecast;
    const uint64_t radius = ((uint64_t)forecast->horizon + 1) * mover->reach;
    const uint32_t key = item_key(board, item);
    if (forecast->walks->count == 0 || mover->draft->net.count > MOST_RECALLED_CHANGES)
        return NULL;
    EACH_CHANGE (change, mover->draft)
        for (uint32_t i = 0; i < item_size(board, item); i++)
            if (cells_apart(board->map, change->cell, item_cell(board, item, i)) <= radius)
                return NULL;
    return bsearch(&key, forecast->walks->at, forecast->walks->count, sizeof *forecast->walks->at,
                   compare_uint32);
}

/* Each start that a change concerns has its own flood, unless one from the goals is less work. */
static void measure(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    struct mover *mover = tracker->mover;
    struct forecast *forecast = mover->forecast;
    const size_t count = index_count(mover->from);
    uint32_t *lengths = memory_new(count, sizeof *lengths);
    uint64_t unknown = 0;
    forecast->walks[1].count = 0;
    if (!board_had_memory(board, lengths && LIST_RESERVE(forecast->walks[1], count))) {
        free(lengths);
        return;
    }
    EACH_THING (item, board, mover->from)
        unknown += !recall_walk(mover, item);
    const bool is_flooded = unknown > 1 &&
                            (unknown * 2 > count || unknown > index_count(mover->to)) &&
                            flood_backward(mover);
    struct walked *walks = forecast->walks[1].at;
    EACH_THING (item, board, mover->from) {
        const struct walked *known = recall_walk(mover, item);
        const size_t i = forecast->walks[1].count++;
        lengths[i] = known ? known->length : length_of(mover, item, is_flooded);
        walks[i] = (struct walked){item_key(board, item), lengths[i]};
    }
    if (count)
        qsort(walks, count, sizeof *walks, compare_uint32);
    forecast->is_measured = true;
    forecast->range = fair_range(&tracker->constraint->travel, lengths, count);
    draft_clear_reports(draft, tracker);
    for (size_t i = 0; i < count; i++)
        draft_report(draft, tracker, walks[i].key,
                     amount_of(tracker, forecast->range, walks[i].length));
    board_spend(board, count / 4);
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
    forecast->range = forecast->kept_range = keep ? forecast->range : forecast->kept_range;
    forecast->kept += keep;
    if (keep && forecast->is_measured) {
        forecast->walks->count = 0;
        for (size_t i = 0; i < forecast->walks[1].count; i++)
            BOARD_PUSH(draft->board, forecast->walks[0], forecast->walks[1].at[i]);
    }
    forecast->is_measured = false;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    tracker->mover->forecast->walks->count = 0;
    measure(draft, tracker);
    settle(draft, tracker, true);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct distance *distance = &tracker->constraint->travel.distance;
    const int64_t high = distance->none ? INT32_MAX : MIN(distance->length.high, INT32_MAX);
    if (!mover_start(draft, tracker) ||
        !(tracker->mover->forecast = BOARD_NEW(draft->board, struct forecast, 1)))
        return false;
    tracker->mover->forecast->horizon = (uint32_t)(high + high / 2 + HORIZON_SLACK);
    return true;
}

static void free_travel(struct tracker *tracker)
{
    struct forecast *forecast = tracker->mover ? tracker->mover->forecast : NULL;
    mover_free(tracker->mover);
    for (uint32_t i = 0; forecast && i < 2; i++)
        free(forecast->walks[i].at);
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

/* Among many goals a walk is short, and a few of them are less work than a field. */
static bool floods_each_site(const struct mover *mover)
{
    return index_count(mover->to) > 2 * MOST_FORECAST;
}

static uint32_t length_from_site(struct mover *mover, uint32_t cell)
{
    if (!floods_each_site(mover))
        return mover->forecast->fields[MOST_FORECAST][cell];
    if (facts_at(mover, cell) & IS_GOAL)
        return 0;
    begin_walks(mover);
    mover_offer(mover, (struct visit){cell, .before = NO_VISIT});
    const uint32_t end = mover_flood(mover, false, IS_GOAL);
    return end == NO_VISIT ? UNREACHED : mover->visits.at[end].length;
}

/* Of many starts, only some whose walks are wrong have a say. */
static void prepare_forecast(const struct tracker *tracker, uint64_t facts)
{
    struct mover *mover = tracker->mover;
    struct forecast *forecast = mover->forecast;
    const struct board *board = mover->draft->board;
    const bool has_many = index_count(mover->from) > MOST_FORECAST;
    const bool heeds_others =
        (facts & IS_GOAL) || (!has_many && tracker->constraint->travel.spread != RANGE_OPEN);
    forecast->start_count = 0;
    EACH_THING (item, board, mover->from) {
        if (!heeds_others || forecast->start_count == MOST_FORECAST ||
            (has_many && (facts & IS_GOAL) &&
             !violations_get(&tracker->violations, item_key(board, item))))
            continue;
        forecast->lengths[forecast->start_count] = length_of(mover, item, false);
        if (facts & IS_GOAL) {
            begin_walks(mover);
            mover_seed(mover, item);
            mover_flood(mover, false, 0);
            keep_flood(mover, &forecast->fields[forecast->start_count]);
        }
        forecast->start_count++;
    }
    if ((facts & IS_START) && !floods_each_site(mover)) {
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
        lengths[count++] = length_from_site(tracker->mover, cell);
    const struct range range = index_count(mover->from) > MOST_FORECAST
                                   ? forecast->kept_range
                                   : fair_range(&tracker->constraint->travel, lengths, count);
    int64_t amount = 0;
    while (count--)
        amount += amount_of(tracker, range, lengths[count]);
    return amount * tracker->weight;
}
