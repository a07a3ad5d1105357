#include "generate/search/placing.h"

#include "generate/cost/proximity.h"
#include "generate/search/edits.h"
#include "generate/search/jigsaw.h"
#include "generate/search/moves.h"
#include "generate/search/walks.h"

static bool list_cell(void *data, struct item item)
{
    struct search *search = data;
    return is_fixture(search->board, &search->board->layers[item.layer], item.cell) ||
           BOARD_PUSH(search->board, search->chain, item.cell);
}

/* Changes the terrain that is too close to a new thing. */
static void make_room(struct search *search, struct item item)
{
    struct board *board = search->board;
    EACH_TRACKER (tracker, search->draft)
        for (uint32_t backward = 0; backward < 2 && tracker->kind == SUM_VICINITY; backward++) {
            const struct vicinity_sum *sum = &tracker->constraint->vicinity;
            search->chain.count = 0;
            if (sum->is.high == 0 &&
                selector_has(backward ? &sum->to : &sum->of, item_part(board, item)))
                proximity_scan(board, tracker->proximity, item, backward, list_cell, search);
            if (search->chain.count)
                flip(search, backward ? &sum->of : &sum->to, search->chain.at, search->chain.count);
        }
}

/* Heals all that has changed since the draft had `since` changes. */
static bool add_and_heal(struct search *search, const struct wanted *wanted, size_t since)
{
    struct wanted own = *wanted;
    own.evicts |= in_jigsaw(search);
    const struct item item = stamp_thing(search, &own);
    if (item.cell == NO_CELL || (in_jigsaw(search) && !jigsaw_mend(search, since, item, true)) ||
        !heal(search, item.layer, since) || !lay_ground(search, item.layer, since))
        return false;
    if (search->lowest < item.layer || search->stall > 8)
        make_room(search, item);
    route_walks_of(search, item);
    link_strays(search, since);
    return true;
}

bool add_thing(struct search *search, const struct wanted *wanted)
{
    return add_and_heal(search, wanted, search->draft->changes.count);
}

bool remove_thing(struct search *search, struct item item)
{
    const size_t since = search->draft->changes.count;
    const uint32_t arms = search->looks[item.face].arms;
    if (!search_may_change(search, 1U << item.layer))
        return false;
    if (word_count(arms) > 2 && !item.is_piece && (search->looks[item.face].walks) &&
        !search_chance(search, 4)) {
        /* A fork goes with one of its ways. */
        const uint32_t next =
            board_step(search->board, item.cell, (enum side)search_draw_bit(search, arms));
        return next != NO_CELL && retract(search, item.layer, next, true);
    }
    if (!lift(search, item.layer, item.cell) ||
        (in_jigsaw(search) && !jigsaw_mend(search, since, item, false)))
        return false;
    if (search->board->layers[item.layer].is_free ? heal(search, item.layer, since)
                                                  : heal_within(search, item.layer, since, 0))
        return true;
    if (search_chance(search, 2) && heal(search, item.layer, since))
        return true;
    draft_rewind(search->draft, since);
    return retract(search, item.layer, item.cell, true) && heal(search, item.layer, since);
}

static bool has_changed(const struct draft *draft, uint32_t cell)
{
    for (size_t i = 0; i < draft->changes.count; i++)
        if (draft->changes.at[i].cell == cell)
            return true;
    return false;
}

bool remove_some_thing(struct search *search, const struct index *index,
                       const struct wanted *wanted)
{
    struct draft *draft = search->draft;
    const size_t since = draft->changes.count;
    const int64_t before = draft_estimate(draft);
    int64_t least = TOO_COSTLY;
    struct item item, best = {0};
    for (uint32_t try = 0;
         try < FEWEST_SITES / 4 && least > before && draw_thing(search, index, wanted, &item);
         try++) {
        if (has_changed(draft, item.cell) || !search_may_change(search, 1U << item.layer))
            continue;
        const int64_t harm =
            lift(search, item.layer, item.cell) ? draft_estimate(draft) : TOO_COSTLY;
        draft_rewind(draft, since);
        best = harm < least ? item : best;
        least = MIN(harm, least);
    }
    return least != TOO_COSTLY && remove_thing(search, best);
}

/* What a count holds to a group stays in it. */
bool move_thing(struct search *search, struct item item, const struct wanted *where)
{
    const struct board *board = search->board;
    struct wanted wanted = where ? *where : (struct wanted){.box = map_box(board->map)};
    wanted.part = item_part(board, item);
    wanted.evicts = search->stall > 8 && search_chance(search, 3);
    if (!where && search_chance(search, 2))
        wanted.box = box_grown(item_box(board, item), search_draw_size(search, 1, WIDEST_WINDOW));
    EACH_TRACKER (tracker, search->draft) {
        if (tracker->kind != SUM_GROUP ||
            !selector_has(&tracker->constraint->group.of, wanted.part) ||
            (tracker->tally->group_count == 1 && !tracker->constraint->in.cells))
            continue;
        const uint32_t key = tally_key_at(board, tracker, wanted.part, item.cell);
        if (key != NO_KEY &&
            tracker->tally->counters[key].number <= tally_group(tracker->tally, key)->bounds.low) {
            wanted.tally = tracker;
            wanted.key = key;
            wanted.box = wanted.box.width == board->map->width
                             ? tally_group(tracker->tally, key)->box
                             : wanted.box;
        }
    }
    /* Ways that end at a thing are taken up, and laid anew to where it goes. */
    const size_t since = search->draft->changes.count;
    const bool ends_ways = board->scenario->faces[item.face].piece != BLANK
                               ? !search->terrain[item.layer] || search_chance(search, 2)
                               : word_count(search->looks[item.face].arms) == 1;
    if (ends_ways && search_may_change(search, 1U << item.layer))
        return retract(search, item.layer, item.cell, false) &&
               add_and_heal(search, &wanted, since);
    return remove_thing(search, item) && add_thing(search, &wanted);
}

/* The key of a tally that the move has taken a thing from, and that is now short. Or NO_KEY. */
static uint32_t key_run_short(const struct draft *draft, const struct tracker *tracker)
{
    const struct board *board = draft->board;
    for (size_t i = 0; i < draft->changes.count; i++) {
        const struct face_change change = draft->changes.at[i];
        struct item items[2];
        if (!items_anchored(board, &tracker->constraint->group.of, change.cell, change.old_face,
                            items))
            continue;
        const uint32_t key = tally_key_at(board, tracker, item_part(board, *items), change.cell);
        if (key != NO_KEY &&
            tracker->tally->counters[key].number < tally_group(tracker->tally, key)->bounds.low)
            return key;
    }
    return NO_KEY;
}

void make_good(struct search *search, int64_t surplus, int64_t shortfall)
{
    struct draft *draft = search->draft;
    uint32_t tries = MOST_MADE_GOOD;
    EACH_TRACKER (tracker, draft) {
        if (tracker->kind != SUM_GROUP || tracker->tally->is_dense || !tracker->is_active)
            continue;
        for (; tries && (draft->surplus > surplus || draft->shortfall > shortfall); tries--) {
            const struct group_tally *tally = tracker->tally;
            const size_t since = draft->changes.count;
            const bool is_over =
                draft->surplus > surplus && tally->counters[tally->latest_over].number >
                                                tally_group(tally, tally->latest_over)->bounds.high;
            const uint32_t key = is_over                        ? tally->latest_over
                                 : draft->shortfall > shortfall ? key_run_short(draft, tracker)
                                                                : NO_KEY;
            if (key == NO_KEY)
                break;
            const struct wanted wanted = wanted_for_key(tracker, key);
            if (!(is_over ? remove_some_thing(search, tally->things, &wanted)
                          : add_thing(search, &wanted))) {
                draft_rewind(draft, since);
                break;
            }
        }
    }
}
