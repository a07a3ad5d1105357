#include "generate/draft/count.h"

#include <stdlib.h>

#include "generate/board/limits.h"
#include "generate/draft/things.h"

/* A dense count is cheap to break, since any of many cells will mend it. */
enum { PRICE_DENSE = 8 };

/* Adds what a group's number costs to the score, or with a sign of -1 takes it out. */
static void score_group(struct draft *draft, const struct count_tracker *count,
                        const struct group *group, int64_t sign)
{
    draft->score.surplus += sign * MAX(group->number - group->bounds.high, 0);
    if (count->has_aim && !count->is_dense)
        draft->score.aim_gap += sign * llabs(group->number - group->aim);
}

static void add_to_group(struct draft *draft, struct count_tracker *count, uint32_t key,
                         int32_t sign)
{
    struct group *group = &count->groups[key];
    score_group(draft, count, group, -1);
    draft_store(draft, &group->number, group->number + (uint32_t)sign);
    score_group(draft, count, group, 1);
    draft_fault(draft, &count->tracker, key, range_gap(group->bounds, group->number));
}

/* Counts a cell in each of its groups that is not yet marked as seen. */
static void count_cell(struct draft *draft, struct count_tracker *count, uint32_t cell,
                       int32_t sign)
{
    const struct constraint *rule = count->tracker.rule;
    if (cell == NO_CELL || !area_has(&rule->in, cell))
        return;
    uint32_t keys[2];
    const uint32_t key_count = count_groups_of(&rule->group, draft->board->map, cell, keys);
    for (uint32_t i = 0; i < key_count; i++)
        if (count->groups[keys[i]].seen != count->pieces_seen) {
            count->groups[keys[i]].seen = count->pieces_seen;
            add_to_group(draft, count, keys[i], sign);
        }
}

static void see_thing(struct draft *draft, struct tracker *tracker, struct thing thing,
                      int32_t sign)
{
    struct count_tracker *count = as_count(tracker);
    if (!selector_has(&count->of, thing_part(draft->board, thing)))
        return;
    if (!count->is_dense)
        roster_follow(draft, &count->things, &count->of, thing, sign);
    if (tracker->rule->group.is_share)
        return;
    count->pieces_seen++;
    for (uint32_t i = 0; i < thing_size(draft->board, thing); i++)
        count_cell(draft, count, thing_cell(draft->board, thing, i), sign);
}

static void see_cell(struct draft *draft, struct tracker *tracker, uint32_t cell, uint32_t layer,
                     uint32_t old_face)
{
    struct count_tracker *count = as_count(tracker);
    const struct board *board = draft->board;
    uint32_t before = selector_marks(&count->of, &board->scenario->faces[old_face]);
    for (uint32_t other = 0; other < board->layer_count; other++)
        before |= other == layer ? 0 : selector_marks(&count->of, board_face(board, other, cell));
    const int32_t sign = board_matches(board, &count->of, cell) - marks_match(before);
    count->pieces_seen++;
    if (sign)
        count_cell(draft, count, cell, sign);
}

/* Sizes the groups, and with `cells` lists the cells of each. */
static void sort_cells(const struct board *board, struct count_tracker *count, uint32_t *cells)
{
    const struct constraint *rule = count->tracker.rule;
    for (uint32_t key = 0, first = 0; key < count->group_count; key++) {
        count->groups[key].first = first;
        first += count->groups[key].size;
        count->groups[key].size = 0;
    }
    for (uint32_t cell = 0; cell < board->cells; cell++) {
        if (map_is_hole(board->map, cell) || !area_has(&rule->in, cell))
            continue;
        uint32_t keys[2];
        for (uint32_t i = count_groups_of(&rule->group, board->map, cell, keys); i-- > 0;) {
            struct group *group = &count->groups[keys[i]];
            if (cells)
                cells[group->first + group->size] = cell;
            group->size++;
        }
    }
}

static bool gather_groups(struct board *board, struct count_tracker *count)
{
    const struct constraint *rule = count->tracker.rule;
    count->groups = BOARD_NEW(board, struct group, count->group_count);
    if (!count->groups)
        return false;
    if (rule->group.per == PER_MAP && rule->in.size == board->cells) {
        count->groups[0].size = board->cells;
        return true;
    }
    uint32_t *cells = BOARD_NEW(board, uint32_t, (size_t)2 * rule->in.size);
    if (!cells)
        return false;
    sort_cells(board, count, NULL);
    sort_cells(board, count, cells);
    count->cells = cells;
    return true;
}

static void draw_aims(struct draft *draft, struct count_tracker *count)
{
    struct board *board = draft->board;
    const struct group_sum *rule = &count->tracker.rule->group;
    const bool is_drawn = rule->is.high != RANGE_OPEN && !board->sampling->any_layout;
    count->has_aim = is_drawn || !(count->layers & 1);
    for (uint32_t key = 0; key < count->group_count; key++) {
        struct group *group = &count->groups[key];
        group->bounds = group->size || rule->per == PER_MAP ? count_bounds(rule, group->size)
                                                            : (struct range){0, 0};
        const int64_t most =
            MIN(group->bounds.high, (int64_t)group->size * word_count(count->layers));
        group->aim = MIN(group->bounds.low, (int64_t)UINT32_MAX);
        if (is_drawn && most > group->aim)
            group->aim += board_draw(board, (uint64_t)(most - group->aim + 1));
        score_group(draft, count, group, 1);
        draft_fault(draft, &count->tracker, key, range_gap(group->bounds, 0));
    }
}

static bool track_selector(struct draft *draft, const struct constraint *rule, struct selector of,
                           bool is_dense)
{
    static const struct tracker_steps BY_THINGS = {.thing = see_thing},
                                      BY_CELLS = {see_thing, see_cell, NULL};
    struct board *board = draft->board;
    const bool is_bound = count_is_bound(board->scenario, &rule->group);
    const uint32_t groups = count_group_total(&rule->group, board->map);
    const uint32_t marks = SELECTOR_CHOSEN | (rule->group.is_share ? SELECTOR_BARRED : 0);
    const struct tracker start = {
        .kind = TRACK_COUNT,
        .steps = rule->group.is_share ? &BY_CELLS : &BY_THINGS,
        .rule = rule,
        .layer = top_layer(selector_layers(board->scenario, &of, marks)),
        .price = is_dense || rule->group.is_share || is_bound ? PRICE_DENSE : PRICE_LOCAL};
    struct count_tracker *count = draft_add(draft, start, sizeof *count, groups);
    if (!count)
        return false;
    count->of = of;
    count->is_bound = is_bound;
    count->layers = selector_layers(board->scenario, &of, SELECTOR_CHOSEN);
    count->is_dense = is_dense && (count->layers & 1);
    count->group_count = groups;
    if (!gather_groups(board, count) ||
        (!count->is_dense && !roster_start(board, &count->things, thing_keys(board))))
        return false;
    draw_aims(draft, count);
    return true;
}

bool count_track(struct draft *draft, const struct constraint *rule)
{
    const struct scenario *scenario = draft->board->scenario;
    const struct selector *of = &rule->group.of;
    const bool is_dense = count_is_dense(draft->board, rule);
    if (!rule->group.each)
        return track_selector(draft, rule, *of, is_dense);
    for (uint32_t part = 1; part < scenario->part_count; part++) {
        if (!selector_has(of, part))
            continue;
        uint8_t *parts = BOARD_NEW(draft->board, uint8_t, scenario->part_count);
        if (!parts)
            return false;
        for (uint32_t other = 1; other < scenario->part_count; other++)
            parts[other] = other == part ? SELECTOR_CHOSEN : of->parts[other] & SELECTOR_BARRED;
        if (!track_selector(draft, rule, (struct selector){parts, of->text}, is_dense))
            return false;
    }
    return true;
}
