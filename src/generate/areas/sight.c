/* Tracks a vicinity sum in which areas are things, or cells block the line of sight. */
#include "scenario/sight.h"
#include "generate/areas/trackers.h"
#include "generate/cost/graph.h"
#include "generate/cost/proximity.h"

bool thing_set_start(struct draft *draft, struct tracker *tracker, struct thing_set *things,
                     const struct selector *selector, struct area_classes classes)
{
    *things = (struct thing_set){selector, index_for(draft, selector),
                                 BOARD_NEW(draft->board, struct labelling *, classes.count),
                                 classes.count};
    if (!things->index || draft->board->arena.failed)
        return false;
    draft_watch(draft, tracker, selector);
    tracker->stage = MAX(tracker->stage, top_layer(things->index->layers));
    for (uint32_t i = 0; i < classes.count; i++) {
        tracker->stage = MAX(tracker->stage, class_stage(draft->board, classes.at[i]));
        things->classes[i] = labelling_for(draft, tracker, classes.at[i]);
        if (!things->classes[i])
            return false;
    }
    return true;
}

struct labelling *thing_areas(const struct draft *draft, uint64_t thing)
{
    struct labelling *areas = draft->labellings;
    while (areas && areas->number != thing >> 32)
        areas = areas->next;
    return areas;
}

/* A look round an item or a cell, for the things of `to` or, backward, for the keys of `of`. */
struct look {
    struct draft *draft;
    const struct tracker *tracker;
    bool backward;
    bool takes_box; /* whether anything within reach will do */
    int64_t most;
    uint64_t self[2];              /* things to pass over */
    struct item from;              /* or a cell of an area, as a tile */
    const struct labelling *areas; /* those being scanned, or NULL */
};

static bool is_clear(struct board *board, const struct selector *blocked_by, uint32_t a, uint32_t b)
{
    struct sight_line line = sight_line_of(board->map, a, b);
    for (uint32_t i = 0; sight_line_next(&line) && board_spend(board, i % 16 == 0); i++)
        if (board_matches(board, blocked_by, sight_line_cell(board->map, &line)))
            return false;
    return true;
}

static bool is_within_reach(const struct map *map, struct vicinity shape, uint32_t from,
                            uint32_t to)
{
    return map_is_of_squares(map) ? offset_is_close(map, shape, map_x(map, to) - map_x(map, from),
                                                    map_y(map, to) - map_y(map, from))
                                  : cell_is_near(map, shape, from, to);
}

static bool is_close(const struct look *look, uint32_t cell)
{
    struct board *board = look->draft->board;
    const struct map *map = board->map;
    const struct selector *blocked_by = &look->tracker->constraint->sight.blocked_by;
    for (uint32_t i = 0; cell != NO_CELL && i < item_size(board, look->from); i++) {
        const uint32_t own = item_cell(board, look->from, i);
        if (look->takes_box ||
            (own != NO_CELL &&
             is_within_reach(map, look->tracker->sight->shape, look->backward ? cell : own,
                             look->backward ? own : cell) &&
             (look->backward || !blocked_by->parts || is_clear(board, blocked_by, own, cell))))
            return true;
    }
    return false;
}

static bool note(void *data, struct item item)
{
    const struct look *look = data;
    struct board *board = look->draft->board;
    struct sight_tracker *sight = look->tracker->sight;
    struct violations *set = look->backward ? &sight->due : &sight->found;
    uint64_t thing = look->areas ? key_of(look->areas->number, label_at(look->areas, item.cell))
                                 : item_key(board, item);
    if (thing == look->self[0] || thing == look->self[1])
        return true;
    if (look->areas && look->backward && sight->is_by_cell)
        thing = key_of(look->areas->number, item.cell);
    for (uint32_t i = 0; i < item_size(board, item) && !violations_get(set, thing); i++)
        if (is_close(look, item_cell(board, item, i)))
            board_had_memory(board, violations_set(set, thing, item_cell(board, item, i) + 1));
    return (int64_t)set->list.count < look->most;
}

static struct item cell_item(uint32_t cell)
{
    return (struct item){.cell = cell};
}

static void look_round(struct look *look, struct item from, int32_t reach)
{
    struct board *board = look->draft->board;
    const struct sight_tracker *sight = look->tracker->sight;
    const struct thing_set *things = look->backward ? &sight->of : &sight->to;
    if (from.cell == NO_CELL ||
        (!look->backward && (int64_t)sight->found.list.count >= look->most) ||
        !board_spend(board, reach ? 1 + (uint64_t)reach / 8 : from.cell % 4 == 0))
        return;
    look->from = from;
    look->areas = NULL;
    for (const struct thing_plane *plane = things->index->planes;
         plane < things->index->planes + things->index->plane_count; plane++)
        if (!plane_scan_round(board, plane, from,
                              reach + (plane->is_piece ? things->index->extent : 0), note, look))
            break;
    for (uint32_t i = 0; i < things->class_count; i++)
        plane_scan_round(board, &(look->areas = things->classes[i])->members, from, reach, note,
                         look);
}

static int64_t count_round_item(struct draft *draft, const struct tracker *tracker,
                                struct item item, int64_t most)
{
    const uint64_t key = item_key(draft->board, item);
    struct look look = {draft, tracker, .most = most, .self = {key, key}};
    violations_clear(&tracker->sight->found);
    look_round(&look, item, tracker->sight->reach);
    return MIN((int64_t)tracker->sight->found.list.count, most);
}

/* By a metric alone, whatever is close to an inner cell is in it or as close to the rim. */
int64_t sight_count(struct draft *draft, const struct tracker *tracker, uint64_t key, int64_t most)
{
    struct sight_tracker *sight = tracker->sight;
    const struct labelling *areas = thing_areas(draft, key);
    if (!areas)
        return count_round_item(draft, tracker, item_of_key(draft->board, key), most);
    const uint32_t label = sight->is_by_cell ? label_at(areas, (uint32_t)key) : (uint32_t)key;
    const uint64_t self = key_of(areas->number, label);
    const bool is_plain = !sight->shape.sides && !tracker->constraint->sight.blocked_by.parts;
    struct look look = {draft, tracker, .most = most, .self = {self, self}};
    violations_clear(&sight->found);
    if (sight->is_by_cell)
        look_round(&look, cell_item((uint32_t)key), sight->reach);
    else
        EACH_CELL_OF (cell, areas, label)
            look_round(&look, cell_item(cell),
                       is_plain && is_inmost(areas, cell) ? 0 : sight->reach);
    return MIN((int64_t)sight->found.list.count, most);
}

static bool is_subject(const struct draft *draft, const struct sight_tracker *sight, uint64_t key)
{
    const struct labelling *areas = thing_areas(draft, key);
    const uint32_t number = (uint32_t)key;
    if (areas)
        return sight->is_by_cell ? label_at(areas, number)
                                 : number && areas->tracts.at[number].cells;
    const struct item item = item_of_key(draft->board, key);
    return selector_has(sight->of.selector, item_part(draft->board, item)) &&
           (!item.is_piece || orientation_of(draft->board, item.face)->first_face == item.face);
}

static bool measure_due(struct draft *draft, struct tracker *tracker)
{
    struct sight_tracker *sight = tracker->sight;
    const struct range is = tracker->constraint->sight.sum.is;
    for (size_t i = 0; i < sight->due.list.count; i++) {
        const uint64_t key = sight->due.list.at[i].key;
        const bool is_cell = sight->is_by_cell && key >> 32;
        const int64_t most = is_cell ? 1 : most_worth_counting(is);
        draft_report(draft, tracker, key,
                     is_subject(draft, sight, key)
                         ? range_gap(is, sight_count(draft, tracker, key, most)) *
                               (is_cell ? FINE_UNIT : UNIT)
                         : 0);
    }
    violations_clear(&sight->due);
    return board_spend(draft->board, 0);
}

static void make_due(struct draft *draft, const struct tracker *tracker, uint64_t key)
{
    board_had_memory(draft->board, violations_set(&tracker->sight->due, key, 1));
}

static void see_change(struct draft *draft, const struct tracker *tracker,
                       const struct face_change *change)
{
    const struct board *board = draft->board;
    const struct sight_sum *sum = &tracker->constraint->sight;
    const uint32_t faces[] = {change->old_face, change_new_face(draft, change)};
    const struct face *old = &board->scenario->faces[faces[0]],
                      *now = &board->scenario->faces[faces[1]];
    struct look look = {draft, tracker, true, .most = INT64_MAX, .self = {UINT64_MAX, UINT64_MAX}};
    struct item items[2];
    for (size_t f = faces[0] == faces[1]; f < COUNT_OF(faces); f++) {
        for (uint32_t i = items_anchored(board, &sum->sum.of, change->cell, faces[f], items); i--;)
            make_due(draft, tracker, item_key(board, items[i]));
        for (uint32_t i = items_anchored(board, &sum->sum.to, change->cell, faces[f], items); i--;)
            look_round(&look, items[i], tracker->sight->reach);
    }
    look.takes_box = true;
    if (sum->blocked_by.parts &&
        selector_marks(&sum->blocked_by, old) != selector_marks(&sum->blocked_by, now))
        look_round(&look, cell_item(change->cell), tracker->sight->reach);
}

/* A cell that joins or leaves an area is no news to the other cells of that area. */
static void see_relabelling(struct draft *draft, const struct tracker *tracker,
                            const struct labelling *areas, struct relabelling each, bool is_of)
{
    const uint32_t labels[] = {each.old.label, label_at(areas, each.cell)};
    const uint64_t own = key_of(areas->number, labels[0] && labels[1] ? 0 : labels[0] | labels[1]);
    if (labels[0] == labels[1])
        return;
    for (size_t i = 0; is_of && i < COUNT_OF(labels); i++)
        make_due(draft, tracker,
                 key_of(areas->number, tracker->sight->is_by_cell ? each.cell : labels[i]));
    if (!is_of)
        look_round(&(struct look){draft, tracker, true, .most = INT64_MAX, .self = {own, own}},
                   cell_item(each.cell), tracker->sight->reach);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct sight_tracker *sight = tracker->sight;
    EACH_CHANGE (change, draft)
        if (change_interests(draft, change, tracker))
            see_change(draft, tracker, change);
    for (uint32_t i = 0; i < sight->of.class_count; i++)
        EACH_RELABELLING (each, sight->of.classes[i])
            see_relabelling(draft, tracker, sight->of.classes[i], *each, true);
    for (uint32_t i = 0; i < sight->to.class_count; i++)
        EACH_RELABELLING (each, sight->to.classes[i])
            see_relabelling(draft, tracker, sight->to.classes[i], *each, false);
    return measure_due(draft, tracker);
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    const struct map *map = draft->board->map;
    look_round(
        &(struct look){draft, tracker, true, true, INT64_MAX, .self = {UINT64_MAX, UINT64_MAX}},
        cell_item(0), MAX(map->width, map->height));
    measure_due(draft, tracker);
}

static bool clashes(struct draft *draft, struct tracker *tracker, uint32_t layer, uint32_t cell)
{
    const struct board *board = draft->board;
    const struct vicinity_sum *sum = &tracker->constraint->sight.sum;
    const uint32_t face = board->layers[layer].grid[cell];
    struct sight_tracker *sight = tracker->sight;
    bool does = false;
    if (!tracker->is_active || sum->is.high == RANGE_OPEN)
        return false;
    see_change(draft, tracker, &(struct face_change){cell, layer, face});
    for (size_t i = 0; !does && i < sight->due.list.count; i++)
        does =
            sight_count(draft, tracker, sight->due.list.at[i].key, sum->is.high + 1) > sum->is.high;
    violations_clear(&sight->due);
    return does;
}

bool lacks_areas(struct draft *draft, uint32_t cell, uint32_t face)
{
    const struct board *board = draft->board;
    if (!draft->labellings)
        return false;
    EACH_TRACKER (each, draft) {
        struct item items[2];
        if (each->kind != SUM_SIGHT || !each->is_active || each->sight->to.index->layers)
            continue;
        const int64_t least = each->constraint->sight.sum.is.low;
        for (uint32_t i = items_anchored(board, each->sight->of.selector, cell, face, items); i--;)
            if (count_round_item(draft, each, items[i], least) < least)
                return true;
    }
    return false;
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct map *map = draft->board->map;
    const struct sight_sum *sum = &tracker->constraint->sight;
    struct sight_tracker *sight = tracker->sight = BOARD_NEW(draft->board, struct sight_tracker, 1);
    if (!sight)
        return false;
    sight->shape = vicinity_of(map, &sum->sum);
    sight->reach =
        MAX(MIN(sight->shape.distance - sight->shape.is_strict, MAX(map->width, map->height)), 0);
    sight->is_by_cell = sum->sum.is.low == 0 && sum->sum.is.high == 0;
    draft_watch(draft, tracker, &sum->blocked_by);
    tracker->stage =
        top_layer(selector_layers(draft->board->scenario, &sum->blocked_by, SELECTOR_CHOSEN));
    return thing_set_start(draft, tracker, &sight->of, &sum->sum.of, sum->of_areas) &&
           thing_set_start(draft, tracker, &sight->to, &sum->sum.to, sum->to_areas);
}

static void free_sight(struct tracker *tracker)
{
    if (tracker->sight) {
        violations_free(&tracker->sight->due);
        violations_free(&tracker->sight->found);
    }
}

const struct tracker_steps sight_steps = {start, recount, update, .clashes = clashes,
                                          .free = free_sight};
