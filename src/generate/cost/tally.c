#include "generate/cost/tally.h"

#include <stdlib.h>

#include "generate/board/roles.h"

/* The groups that hold a cell of the area. Returns how many. */
static uint32_t groups_at(const struct board *board, const struct tracker *tracker, uint32_t cell,
                          uint32_t groups[2])
{
    const struct constraint *constraint = tracker->constraint;
    if (cell == NO_CELL || !area_has(&constraint->in, cell))
        return 0;
    groups[0] = 0;
    return constraint->group.per == PER_MAP
               ? 1
               : count_groups_of(&constraint->group, board->map, cell, groups);
}

bool tally_group_has(const struct board *board, const struct tracker *tracker, uint64_t key,
                     uint32_t cell)
{
    uint32_t groups[2];
    for (uint32_t i = groups_at(board, tracker, cell, groups); i-- > 0;)
        if (groups[i] == key % tracker->tally->group_count)
            return !map_is_hole(board->map, cell);
    return false;
}

uint32_t tally_key_at(const struct board *board, const struct tracker *tracker, uint32_t part,
                      uint32_t cell)
{
    uint32_t groups[2];
    return groups_at(board, tracker, cell, groups)
               ? tracker->tally->subjects[part] * tracker->tally->group_count + groups[0]
               : NO_KEY;
}

static bool tallies_reach(const struct draft *draft, uint32_t part, bool by_aim)
{
    EACH_TRACKER (tracker, draft) {
        const struct group_tally *tally = tracker->kind == SUM_GROUP ? tracker->tally : NULL;
        if (tally && tally->group_count == 1 && !tracker->constraint->in.cells &&
            selector_has(&tracker->constraint->group.of, part) &&
            tally->counters[tally->subjects[part]].number >=
                (by_aim && tally->has_aim ? tally->counters[tally->subjects[part]].aim
                                          : tally->groups->bounds.high))
            return true;
    }
    return false;
}

bool tallies_are_full(const struct draft *draft, uint32_t part)
{
    return tallies_reach(draft, part, false);
}

bool tallies_have_aim(const struct draft *draft, uint32_t part)
{
    return tallies_reach(draft, part, true);
}

static void score(struct draft *draft, const struct group_tally *tally,
                  const struct tally_group *group, const struct tally_counter *counter,
                  int64_t sign)
{
    const int64_t number = counter->number, over = sign * MAX(number - group->bounds.high, 0);
    if (tally->is_dense)
        return;
    draft->surplus += over;
    draft->shortfall += sign * MAX(counter->aim - number, 0);
    draft->aim_gap += tally->has_aim ? sign * llabs(number - counter->aim) : 0;
}

static void add(struct draft *draft, struct group_tally *tally, uint32_t part, uint32_t group,
                int32_t step)
{
    const uint32_t key = tally->subjects[part] * tally->group_count + group;
    struct tally_counter *counter = &tally->counters[key];
    score(draft, tally, &tally->groups[group], counter, -1);
    counter->number += (uint32_t)step;
    score(draft, tally, &tally->groups[group], counter, 1);
    if (step > 0 && counter->number > tally->groups[group].bounds.high)
        tally->latest_over = key;
}

/* A piece counts once in each group that it touches. */
static void count_item(struct draft *draft, const struct tracker *tracker, struct item item,
                       int32_t sign)
{
    const struct board *board = draft->board;
    struct group_tally *tally = tracker->tally;
    const uint32_t size =
        tally->group_count == 1 && !tracker->constraint->in.cells ? 1 : item_size(board, item);
    tally->pieces_seen++;
    for (uint32_t i = 0, groups[2]; i < size; i++)
        for (uint32_t g = groups_at(board, tracker, item_cell(board, item, i), groups); g-- > 0;)
            if (tally->groups[groups[g]].seen != tally->pieces_seen) {
                tally->groups[groups[g]].seen = tally->pieces_seen;
                add(draft, tally, item_part(board, item), groups[g], sign);
            }
}

static void count_cell(struct draft *draft, const struct tracker *tracker, uint32_t cell,
                       int32_t sign)
{
    const struct board *board = draft->board;
    const struct group_sum *sum = &tracker->constraint->group;
    uint32_t groups[2];
    if (!board_matches(board, &sum->of, cell))
        return;
    for (uint32_t g = groups_at(board, tracker, cell, groups); g-- > 0;) {
        if (!sum->each)
            add(draft, tracker->tally, BLANK, groups[g], sign);
        for (uint32_t i = 0; sum->each && i < 2 * board->layer_count; i++) {
            const struct face *face = board_face(board, i / 2, cell);
            const uint32_t part = i % 2 ? face->piece : face->tile;
            if (selector_has(&sum->of, part))
                add(draft, tracker->tally, part, groups[g], sign);
        }
    }
}

static void see(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell,
                int32_t sign)
{
    const struct group_sum *sum = &tracker->constraint->group;
    struct item items[2];
    if (sum->is_share) {
        count_cell(draft, tracker, cell, sign);
        return;
    }
    const uint32_t face = draft->board->layers[layer].grid[cell];
    for (uint32_t i = items_anchored(draft->board, &sum->of, cell, face, items); i-- > 0;)
        count_item(draft, tracker, items[i], sign);
}

static void measure(struct draft *draft, struct tracker *tracker, uint32_t key)
{
    const struct group_tally *tally = tracker->tally;
    const bool is_fine =
        tally->is_dense || tally->is_chained || tracker->constraint->group.is_share;
    const bool is_begun =
        draft->board->scenario->parts[tally->parts[key / tally->group_count]].layer <= draft->stage;
    draft_report(draft, tracker, key,
                 is_begun *
                     range_gap(tally_group(tally, key)->bounds, tally->counters[key].number) *
                     (is_fine ? FINE_UNIT : UNIT));
}

static void measure_part(struct draft *draft, struct tracker *tracker, uint32_t face,
                         uint32_t group)
{
    const struct group_tally *tally = tracker->tally;
    const struct face *own = &draft->board->scenario->faces[face];
    measure(draft, tracker, tally->subjects[own->tile] * tally->group_count + group);
    if (tally->subjects[own->piece] != tally->subjects[own->tile])
        measure(draft, tracker, tally->subjects[own->piece] * tally->group_count + group);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct board *board = draft->board;
    uint32_t groups[2];
    /* One with no key has no interest, but is called for a tracker that shares its bit. */
    if (tally_keys(tracker->tally) <= 1) {
        if (tally_keys(tracker->tally))
            measure(draft, tracker, 0);
        return true;
    }
    EACH_CHANGE (change, draft) {
        if (!change_interests(draft, change, tracker))
            continue;
        for (uint32_t g = groups_at(board, tracker, change->cell, groups); g-- > 0;) {
            measure_part(draft, tracker, change->old_face, groups[g]);
            for (uint32_t layer = 0; layer < board->layer_count; layer++)
                measure_part(draft, tracker, board->layers[layer].grid[change->cell], groups[g]);
        }
    }
    return true;
}

struct counting_items {
    struct draft *draft;
    const struct tracker *tracker;
};

static bool count_found(void *data, struct item item)
{
    const struct counting_items *counting = data;
    count_item(counting->draft, counting->tracker, item, 1);
    return board_polls(counting->draft->board, counting->tracker->tally->pieces_seen);
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    const struct board *board = draft->board;
    const struct constraint *constraint = tracker->constraint;
    struct group_tally *tally = tracker->tally;
    for (uint32_t key = 0; key < tally_keys(tally); key++)
        add(draft, tally, tally->parts[key / tally->group_count], key % tally->group_count,
            -(int32_t)tally->counters[key].number);
    if (!constraint->group.is_share)
        index_scan(board, tally->things, constraint->in.box, count_found,
                   &(struct counting_items){draft, tracker});
    else if (index_count(tally->things))
        EACH_CELL (cell, &constraint->in, board->map) {
            if (!board_polls(draft->board, cell))
                return;
            count_cell(draft, tracker, cell, 1);
        }
    for (uint32_t key = 0; key < tally_keys(tally); key++)
        measure(draft, tracker, key);
}

static void shape_groups(const struct board *board, const struct tracker *tracker)
{
    const struct constraint *constraint = tracker->constraint;
    struct tally_group *all = tracker->tally->groups;
    uint32_t groups[2];
    if (constraint->group.per == PER_MAP)
        *all = (struct tally_group){.box = constraint->in.box, .size = constraint->in.size};
    else
        EACH_CELL (cell, &constraint->in, board->map)
            for (uint32_t g = groups_at(board, tracker, cell, groups); g-- > 0;) {
                all[groups[g]].size++;
                all[groups[g]].box = box_union(all[groups[g]].box, cell_box(board->map, cell));
            }
    for (struct tally_group *group = all; group < all + tracker->tally->group_count; group++)
        if (group->size || constraint->group.per == PER_MAP)
            group->bounds = count_bounds(&constraint->group, group->size);
}

static void draw_aims(struct draft *draft, const struct tracker *tracker)
{
    const struct board *board = draft->board;
    struct group_tally *tally = tracker->tally;
    const bool is_drawn =
        tracker->constraint->group.is.high != RANGE_OPEN && !board->sampling->any_layout;
    struct random random = board_stream(board, tracker->purpose);
    tally->has_aim = is_drawn || !(tally->things->layers & 1);
    for (uint32_t key = 0; key < tally_keys(tally); key++) {
        const struct tally_group *group = tally_group(tally, key);
        const int64_t most =
            MIN(group->bounds.high, (int64_t)group->size * word_count(tally->things->layers));
        int64_t aim = MIN(group->bounds.low, (int64_t)INT32_MAX);
        if (is_drawn && most > aim)
            aim += (int64_t)random_below(&random, (uint64_t)(most - aim + 1));
        tally->counters[key].aim = (uint32_t)aim;
        score(draft, tally, group, &tally->counters[key], 1);
    }
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    const struct scenario *scenario = board->scenario;
    const struct group_sum *sum = &tracker->constraint->group;
    struct group_tally *tally = tracker->tally = BOARD_NEW(board, struct group_tally, 1);
    if (!tally)
        return false;
    *tally = (struct group_tally){
        .things = index_for(draft, &sum->of),
        .group_count = count_group_total(sum, board->map),
        .subject_count = !sum->each,
        .subjects = BOARD_NEW(board, uint32_t, scenario->part_count),
        .parts = BOARD_NEW(board, uint32_t, sum->each ? scenario->part_count : 1),
        .is_dense = sum_is_dense(board, tracker->constraint),
        .is_chained = sum_is_chained(board, sum)};
    if (!tally->things || board->arena.failed)
        return false;
    for (uint32_t part = 1; sum->each && part < scenario->part_count; part++)
        if (selector_has(&sum->of, part)) {
            tally->parts[tally->subject_count] = part;
            tally->subjects[part] = tally->subject_count++;
        }
    tally->groups = BOARD_NEW(board, struct tally_group, tally->group_count);
    tally->counters = BOARD_NEW(board, struct tally_counter, (size_t)tally_keys(tally));
    if (board->arena.failed)
        return false;
    const uint32_t marks = SELECTOR_CHOSEN | (sum->is_share ? SELECTOR_BARRED : 0);
    tracker->stage = top_layer(selector_layers(scenario, &sum->of, marks));
    if (tally->subject_count)
        draft_watch(draft, tracker, &sum->of);
    shape_groups(board, tracker);
    draw_aims(draft, tracker);
    return true;
}

const struct tracker_steps tally_steps = {start, recount, update, .see = see};
