#include "generate/draft/path.h"

#include "generate/draft/things.h"

/* Amounts. A walk of the wrong length costs more the further off it is, and no way costs more than
 * a short one. */
enum { PRICE_STEP = 8, WRONG_LENGTH = 8, MOST_STEPS_OFF = 4096, NO_WAY = 80, A_WAY = 24 };

uint32_t path_flood(struct draft *draft, const struct walk_tracker *walker, struct thing from)
{
    struct flood *flood = draft->flood;
    struct thing found;
    flood_begin(draft);
    flood_add_thing(draft, from);
    for (uint32_t place = 0; place < flood->count; place++) {
        const uint32_t cell = flood->queue[place];
        if ((walker->links[cell] & AT_END) &&
            thing_at(draft->board, walker->ends[TO], cell, thing_key(draft->board, from), &found))
            return cell;
        flood_spread(flood, walker->links, place);
    }
    return NO_CELL;
}

/* `steps` is negative where there is no way. */
static uint32_t amount_for(const struct distance *path, int64_t steps)
{
    if (path->none)
        return steps < 0 ? 0 : A_WAY;
    if (steps < 0)
        return NO_WAY + (uint32_t)MIN(path->length.low, MOST_STEPS_OFF);
    const uint32_t gap = range_gap(path->length, steps);
    return gap ? WRONG_LENGTH + MIN(gap, (uint32_t)MOST_STEPS_OFF) : 0;
}

static int64_t steps_in_flood(const struct draft *draft, struct thing thing)
{
    int64_t least = -1;
    for (uint32_t i = 0; i < thing_size(draft->board, thing); i++) {
        const uint32_t cell = thing_cell(draft->board, thing, i);
        if (flood_has(draft->flood, cell) && (least < 0 || draft->flood->values[cell] < least))
            least = draft->flood->values[cell];
    }
    return least;
}

/* With several things of `from`, one flood from `to` serves all those that are not of `to` too. */
static void measure(struct draft *draft, struct tracker *tracker, bool afresh)
{
    struct walk_tracker *walker = (struct walk_tracker *)tracker;
    const struct board *board = draft->board;
    const struct roster *from = &walker->things[FROM], *to = &walker->things[TO];
    walk_update(draft, walker, afresh);
    if (!afresh && !draft->flood->altered_count && !walker->ends_moved)
        return;
    walker->ends_moved = false;
    bool is_shared = false;
    for (uint32_t i = 0; i < from->count; i++) {
        const uint32_t key = from->members[i];
        if (from->count > 1 && !to->places[key]) {
            is_shared = true;
            continue;
        }
        const uint32_t end =
            to->count ? path_flood(draft, walker, thing_of_key(board, key)) : NO_CELL;
        draft_fault(draft, tracker, key,
                    amount_for(&tracker->rule->distance,
                               end == NO_CELL ? -1 : (int64_t)draft->flood->values[end]));
    }
    if (!is_shared)
        return;
    flood_begin(draft);
    for (uint32_t i = 0; i < to->count; i++)
        flood_add_thing(draft, thing_of_key(board, to->members[i]));
    flood_run(draft, walker->links, UINT32_MAX);
    for (uint32_t i = 0; i < from->count; i++) {
        const uint32_t key = from->members[i];
        if (!to->places[key])
            draft_fault(draft, tracker, key,
                        amount_for(&tracker->rule->distance,
                                   steps_in_flood(draft, thing_of_key(board, key))));
    }
}

static void see_thing(struct draft *draft, struct tracker *tracker, struct thing thing,
                      int32_t sign)
{
    walk_see_thing(draft, tracker, thing, sign);
    if (sign < 0 && selector_has(&tracker->rule->distance.from, thing_part(draft->board, thing)))
        draft_fault(draft, tracker, thing_key(draft->board, thing), 0);
}

/* What blocks the way matters from the start only to a rule that needs the way to be blocked. */
bool path_track(struct draft *draft, const struct constraint *rule)
{
    static const struct tracker_steps STEPS = {.thing = see_thing, .measure = measure};
    const struct board *board = draft->board;
    const struct distance *path = &rule->distance;
    struct tracker start = {.kind = TRACK_PATH, .steps = &STEPS, .rule = rule, .price = PRICE_STEP};
    if (path->none || path->length.low > 0)
        start.layer =
            top_layer(selector_layers(board->scenario, &path->walk.through, SELECTOR_BARRED));
    struct walk_tracker *walker = draft_add(draft, start, sizeof *walker, thing_keys(board));
    if (!walker)
        return false;
    walker->walk = &path->walk;
    walker->ends[FROM] = &path->from;
    walker->ends[TO] = &path->to;
    return walk_start(draft, walker);
}
