/*
 * Tracks a group sum in which areas are things or groups, or pieces are groups. All is counted cell
 * by cell, so it does not matter whether a thing or its group has changed.
 */
#include <stdlib.h>

#include "generate/areas/trackers.h"

/* Returns how many. */
static uint32_t census_groups_at(const struct board *board, const struct tracker *tracker,
                                 uint32_t cell, uint32_t groups[MOST_GROUPS_IN_CELL])
{
    const struct area_sum *sum = &tracker->constraint->area_sum;
    if (cell == NO_CELL || map_is_hole(board->map, cell) ||
        !area_has(&tracker->constraint->in, cell))
        return 0;
    if (sum->per_area)
        return (groups[0] = label_at(tracker->census->per, cell)) != 0;
    if (!sum->per_piece.parts)
        return count_groups_of(&sum->sum, board->map, cell, groups);
    struct item pieces[MOST_ITEMS_IN_CELL];
    const uint32_t count = items_covering(board, &sum->per_piece, cell, pieces);
    for (uint32_t i = 0; i < count; i++)
        groups[i] = item_key(board, pieces[i]);
    return count;
}

bool census_group_has(const struct board *board, const struct tracker *tracker, uint32_t group,
                      uint32_t cell)
{
    uint32_t groups[MOST_GROUPS_IN_CELL];
    for (uint32_t i = census_groups_at(board, tracker, cell, groups); i-- > 0;)
        if (groups[i] == group)
            return true;
    return false;
}

struct box census_box(const struct board *board, const struct tracker *tracker, uint32_t group)
{
    const struct area_sum *sum = &tracker->constraint->area_sum;
    const struct box all = tracker->constraint->in.box;
    const int32_t number = (int32_t)group;
    if (groups_are_things(sum))
        return sum->per_area ? tract_box(board, tracker->census->per, group)
                             : item_box(board, item_of_key(board, group));
    if (group < tracker->census->boxes.count)
        return tracker->census->boxes.at[group];
    if (sum->sum.per == PER_BLOCK) {
        const int32_t width = sum->sum.block_width, height = sum->sum.block_height;
        const int32_t across = (board->map->width + width - 1) / width;
        return (struct box){number % across * width, number / across * height, width, height};
    }
    return sum->sum.per == PER_ROW      ? (struct box){all.x, number, all.width, 1}
           : sum->sum.per == PER_COLUMN ? (struct box){number, all.y, 1, all.height}
                                        : all;
}

struct range census_bounds(const struct tracker *tracker, uint32_t group)
{
    const struct area_sum *sum = &tracker->constraint->area_sum;
    const uint32_t size = violations_get(&tracker->census->sizes, group);
    return size || (sum->sum.per == PER_MAP && !groups_are_things(sum))
               ? count_bounds(&sum->sum, size)
               : (struct range){0, RANGE_OPEN};
}

/* A `thing` of 0 has one cell. Any other counts once, however many it has in the group. */
static void add(struct board *board, struct census *census, uint64_t key, uint64_t thing,
                int32_t sign)
{
    if (!thing || violations_add(&census->shared, random_hash(key, thing), sign,
                                 &board->out_of_memory) == (sign > 0))
        violations_add(&census->numbers, key, sign, &board->out_of_memory);
}

static void count_in(struct board *board, const struct tracker *tracker, uint32_t cell,
                     uint32_t group, int32_t sign)
{
    const struct group_sum *sum = &tracker->constraint->area_sum.sum;
    struct census *census = tracker->census;
    struct item items[MOST_ITEMS_IN_CELL];
    violations_add(&census->sizes, group, sign, &board->out_of_memory);
    uint32_t count = items_covering(board, &sum->of, cell, items);
    if (sum->is_share && count)
        count = !board_matches(board, &sum->of, cell) ? 0 : sum->each ? count : 1;
    for (const struct item *item = items; item < items + count; item++)
        add(board, census, key_of(census->subjects[item_part(board, *item)], group),
            item->is_piece && !sum->is_share ? item_key(board, *item) : 0, sign);
    if (sum->is_share && (board_marks(board, &sum->of, cell, board->layer_count) & SELECTOR_BARRED))
        return;
    /* A share counts cells, each once for a subject. */
    for (uint32_t i = 0; i < census->things.class_count && (!sum->is_share || sum->each || !count);
         i++) {
        const uint32_t label = label_at(census->things.classes[i], cell);
        if (label)
            add(board, census, key_of(sum->each ? i : 0, group),
                sum->is_share ? 0 : key_of(i + 1, label), sign);
        count += label != 0;
    }
}

static void see(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell,
                int32_t sign)
{
    uint32_t groups[MOST_GROUPS_IN_CELL];
    (void)layer;
    for (uint32_t i = tracker->is_active ? census_groups_at(draft->board, tracker, cell, groups)
                                         : 0;
         i-- > 0;)
        count_in(draft->board, tracker, cell, groups[i], sign);
}

static void measure(struct draft *draft, struct tracker *tracker, uint32_t group)
{
    const struct range bounds = census_bounds(tracker, group);
    for (uint32_t subject = 0; subject < tracker->census->subject_count; subject++) {
        const uint64_t key = key_of(subject, group);
        draft_report(draft, tracker, key,
                     range_gap(bounds, violations_get(&tracker->census->numbers, key)) *
                         (tracker->constraint->area_sum.sum.is_share ? FINE_UNIT : UNIT));
    }
}

static void measure_at(struct draft *draft, struct tracker *tracker, uint32_t cell)
{
    uint32_t groups[MOST_GROUPS_IN_CELL];
    for (uint32_t i = census_groups_at(draft->board, tracker, cell, groups); i-- > 0;)
        measure(draft, tracker, groups[i]);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct board *board = draft->board;
    const struct census *census = tracker->census;
    EACH_CHANGE (change, draft) {
        if (selector_has(&tracker->constraint->area_sum.per_piece,
                         board->scenario->faces[change->old_face].piece))
            measure(draft, tracker,
                    item_key(board,
                             placement_at(board, change->layer, change->cell, change->old_face)));
        if (change_interests(draft, change, tracker))
            measure_at(draft, tracker, change->cell);
    }
    for (uint32_t i = 0; i <= census->things.class_count; i++) {
        const struct labelling *areas = i ? census->things.classes[i - 1] : census->per;
        for (size_t n = 0; areas && n < areas->log.count; n++) {
            const struct relabelling each = areas->log.at[n];
            if (each.old.label != label_at(areas, each.cell))
                measure_at(draft, tracker, each.cell);
            if (each.old.label != label_at(areas, each.cell) && each.old.label && !i)
                measure(draft, tracker, each.old.label);
        }
    }
    return board_spend(draft->board, draft->net.count / 4);
}

static void free_census(struct tracker *tracker)
{
    if (tracker->census) {
        violations_free(&tracker->census->numbers);
        violations_free(&tracker->census->sizes);
        violations_free(&tracker->census->shared);
        free(tracker->census->boxes.at);
    }
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    struct census *census = tracker->census;
    violations_clear(&census->numbers);
    violations_clear(&census->sizes);
    violations_clear(&census->shared);
    EACH_CELL (cell, &tracker->constraint->in, draft->board->map)
        if (board_spend(draft->board, cell % 16 == 0))
            see(draft, tracker, 0, cell, 1);
    measure(draft, tracker, 0);
    for (size_t i = 0; i < census->sizes.list.count; i++)
        measure(draft, tracker, (uint32_t)census->sizes.list.at[i].key);
}

static bool find_boxes(struct board *board, const struct tracker *tracker)
{
    struct census *census = tracker->census;
    uint32_t groups[MOST_GROUPS_IN_CELL];
    EACH_CELL (cell, &tracker->constraint->in, board->map)
        for (uint32_t i = census_groups_at(board, tracker, cell, groups); i-- > 0;) {
            while (census->boxes.count <= groups[i])
                if (!BOARD_PUSH(board, census->boxes, (struct box){0}))
                    return false;
            census->boxes.at[groups[i]] =
                box_union(census->boxes.at[groups[i]], cell_box(board->map, cell));
        }
    return true;
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    const struct scenario *scenario = board->scenario;
    const struct area_sum *sum = &tracker->constraint->area_sum;
    struct census *census = tracker->census = BOARD_NEW(board, struct census, 1);
    if (!census || !thing_set_start(draft, tracker, &census->things, &sum->sum.of, sum->of_areas))
        return false;
    census->subject_count = sum->sum.each ? sum->of_areas.count : 1;
    census->subjects = BOARD_NEW(board, uint32_t, scenario->part_count);
    census->parts = BOARD_NEW(board, uint32_t, (size_t)scenario->part_count + sum->of_areas.count);
    if (board->arena.failed ||
        (map_is_3d(board->map) && !groups_are_things(sum) && !find_boxes(board, tracker)))
        return false;
    for (uint32_t part = 1; sum->sum.each && part < scenario->part_count; part++)
        if (selector_has(&sum->sum.of, part)) {
            census->parts[census->subject_count] = part;
            census->subjects[part] = census->subject_count++;
        }
    draft_watch(draft, tracker, &sum->per_piece);
    const uint32_t stage =
        sum->per_area ? class_stage(board, sum->per_area)
                      : top_layer(selector_layers(scenario, &sum->per_piece, SELECTOR_CHOSEN));
    tracker->stage = MAX(tracker->stage, stage);
    return !sum->per_area || (census->per = labelling_for(draft, tracker, sum->per_area));
}

const struct tracker_steps census_steps = {start, recount, update, see, .free = free_census};
