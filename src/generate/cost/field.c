/*
 * Dynamic breadth-first search, after Ramalingam and Reps. A bearing stands while a neighbour has
 * the same one step nearer. An update drops those that have lost that support, and then spreads
 * bearings into the cells that were emptied or altered, the nearest first.
 */
#include "generate/cost/field.h"

#include <stdlib.h>
#include <string.h>

enum { AT_FROM = AT_END, AT_TO = AT_END << 1 };
#define ONE_STEP (UINT64_C(1) << 32)

bearing field_bearing(const struct distance_field *field, uint32_t cell, uint32_t but)
{
    const bearing *own = field->bearings + (size_t)cell * field->depth;
    return field->depth > 1 && (uint32_t)own[0] == but ? own[1] : own[0];
}

bearing field_bearing_of(const struct board *board, const struct distance_field *field,
                         struct item item, uint32_t *cell)
{
    bearing best = NO_BEARING;
    *cell = item.cell;
    for (uint32_t i = 0; i < item_size(board, item); i++) {
        const bearing own = field_bearing(field, item_cell(board, item, i), item_key(board, item));
        if (own < best) {
            best = own;
            *cell = item_cell(board, item, i);
        }
    }
    return best;
}

/* Having no way is worse than a way that is as short as can be. */
uint32_t distance_amount(const struct distance *predicate, uint32_t steps)
{
    const uint32_t shortest = range_gap(predicate->length, 0);
    if (predicate->none)
        return steps == UNREACHED ? 0 : UNIT;
    if (steps == UNREACHED)
        return 3 * UNIT + (shortest + LONGEST_EXCESS) * STEP_UNIT;
    const uint32_t gap = range_gap(predicate->length, steps);
    if (steps > predicate->length.high && gap > LONGEST_EXCESS)
        return UNIT / 2 + LONGEST_EXCESS * STEP_UNIT + 2 * UNIT - 2 * UNIT * LONGEST_EXCESS / gap;
    return gap ? UNIT / 2 + gap * STEP_UNIT : 0;
}

static void write_bearing(struct draft *draft, struct distance_field *field, size_t place,
                          bearing own)
{
    if (draft->changes.count)
        BOARD_PUSH(draft->board, field->trail,
                   (struct bearing_at){field->bearings[place], (uint32_t)place});
    field->bearings[place] = own;
}

static bool holds(const struct distance_field *field, uint32_t cell, bearing own)
{
    const bearing *all = field->bearings + (size_t)cell * field->depth;
    return all[0] == own || all[field->depth - 1] == own;
}

/* The bearings of the things of `to` that cover a cell. Returns how many. */
static uint32_t sources_at(const struct board *board, const struct distance_field *field,
                           uint32_t cell, bearing sources[MOST_ITEMS_IN_CELL])
{
    struct item items[MOST_ITEMS_IN_CELL];
    const uint32_t count = field->graph.nodes[cell] & AT_TO
                               ? items_covering(board, field->graph.ends[1], cell, items)
                               : 0;
    for (uint32_t i = 0; i < count; i++)
        sources[i] = field->depth > 1 ? item_key(board, items[i]) : 0;
    return count;
}

static bool is_supported(const struct board *board, const struct distance_field *field,
                         uint32_t cell, bearing own)
{
    bearing sources[MOST_ITEMS_IN_CELL];
    for (uint32_t i = own < ONE_STEP ? sources_at(board, field, cell, sources) : 0; i-- > 0;)
        if (sources[i] == own)
            return true;
    for (uint32_t sides = own < ONE_STEP ? 0 : field->graph.nodes[cell] & SIDE_BITS; sides;)
        if (holds(field, next_linked(board, cell, &sides), own - ONE_STEP))
            return true;
    return false;
}

static void drop_unsupported(struct draft *draft, struct distance_field *field, uint32_t cell)
{
    struct board *board = draft->board;
    const size_t first = (size_t)cell * field->depth, last = first + field->depth - 1;
    for (size_t place = last + 1; place-- > first;) {
        const bearing own = field->bearings[place];
        if (own == NO_BEARING || is_supported(board, field, cell, own))
            continue;
        if (place < last)
            write_bearing(draft, field, place, field->bearings[last]);
        write_bearing(draft, field, last, NO_BEARING);
        BOARD_PUSH(board, field->emptied, cell);
        for (uint32_t sides = field->graph.nodes[cell] & SIDE_BITS; sides;) {
            const uint32_t next = next_linked(board, cell, &sides);
            if (holds(field, next, own + ONE_STEP))
                BOARD_PUSH(board, field->suspects, next);
        }
    }
}

static bool would_take(const struct distance_field *field, uint32_t cell, bearing offered)
{
    const bearing *own = field->bearings + (size_t)cell * field->depth;
    return offered < own[field->depth - 1] &&
           (offered < own[0] || (uint32_t)offered != (uint32_t)own[0]);
}

static bool take(struct draft *draft, struct distance_field *field, uint32_t cell, bearing offered)
{
    const size_t first = (size_t)cell * field->depth;
    const bearing nearest = field->bearings[first];
    if (!would_take(field, cell, offered))
        return false;
    if (offered < nearest && field->depth > 1 && (uint32_t)offered != (uint32_t)nearest)
        write_bearing(draft, field, first + 1, nearest);
    write_bearing(draft, field, first + (offered > nearest), offered);
    return true;
}

static void gather_offers(struct draft *draft, struct distance_field *field, uint32_t cell)
{
    bearing offered[MOST_ITEMS_IN_CELL + 2 * MAX_SIDES];
    uint32_t count = sources_at(draft->board, field, cell, offered);
    for (uint32_t sides = field->graph.nodes[cell] & SIDE_BITS; sides;) {
        const bearing *own =
            field->bearings + (size_t)next_linked(draft->board, cell, &sides) * field->depth;
        for (uint32_t i = 0; i < field->depth && own[i] != NO_BEARING; i++)
            offered[count++] = own[i] + ONE_STEP;
    }
    while (count--)
        if (would_take(field, cell, offered[count]))
            BOARD_PUSH(draft->board, field->offers, (struct bearing_at){offered[count], cell});
}

static int by_bearing(const void *a, const void *b)
{
    const struct bearing_at *first = a, *second = b;
    return first->bearing != second->bearing ? compare_uint64(&first->bearing, &second->bearing)
                                             : compare_uint32(&first->place, &second->place);
}

/* The first offers are sorted, and those taken later come in order, so merging the two keeps it. */
static bool spread(struct draft *draft, struct distance_field *field, uint64_t most)
{
    const size_t first = field->offers.count;
    if (first)
        qsort(field->offers.at, first, sizeof *field->offers.at, by_bearing);
    for (size_t early = 0, late = first; early < first || late < field->offers.count;) {
        const bool is_early =
            early < first && (late == field->offers.count ||
                              field->offers.at[early].bearing <= field->offers.at[late].bearing);
        const struct bearing_at offer = field->offers.at[is_early ? early++ : late++];
        if (is_early ? !take(draft, field, offer.place, offer.bearing)
                     : !holds(field, offer.place, offer.bearing))
            continue;
        for (uint32_t sides = field->graph.nodes[offer.place] & SIDE_BITS; sides;) {
            const uint32_t next = next_linked(draft->board, offer.place, &sides);
            if (take(draft, field, next, offer.bearing + ONE_STEP))
                BOARD_PUSH(draft->board, field->offers,
                           (struct bearing_at){offer.bearing + ONE_STEP, next});
        }
        if (!board_spend(draft->board, late % 4 == 0) || late > most)
            return false;
    }
    field->offers.count = 0;
    return true;
}

static void measure_at(struct draft *draft, struct tracker *tracker, uint32_t cell)
{
    const struct distance_field *field = tracker->field;
    struct item items[MOST_ITEMS_IN_CELL];
    if (!(field->graph.nodes[cell] & AT_FROM))
        return;
    for (uint32_t i = items_covering(draft->board, field->graph.ends[0], cell, items), nearest;
         i-- > 0;) {
        const uint32_t steps =
            bearing_steps(field_bearing_of(draft->board, field, items[i], &nearest));
        draft_report(draft, tracker, item_key(draft->board, items[i]),
                     distance_amount(&tracker->constraint->distance, steps));
    }
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    struct distance_field *field = tracker->field;
    graph_update(draft, &field->graph);
    for (size_t i = 0; i < field->graph.altered.count; i++) {
        BOARD_PUSH(board, field->suspects, field->graph.altered.at[i].cell);
        BOARD_PUSH(board, field->emptied, field->graph.altered.at[i].cell);
    }
    const uint64_t most = draft->horizon + 8 * field->suspects.count;
    for (size_t i = 0; i < field->suspects.count; i++) {
        drop_unsupported(draft, field, field->suspects.at[i]);
        if (!board_spend(board, i % 4 == 0) || field->emptied.count > most)
            return false;
    }
    for (size_t i = 0; i < field->emptied.count; i++)
        gather_offers(draft, field, field->emptied.at[i]);
    if (!spread(draft, field, most + field->offers.count))
        return false;
    tracker->newcomers = 0;
    EACH_CHANGE (change, draft) {
        struct item items[2];
        tracker->newcomers += (int32_t)items_anchored(board, field->graph.ends[0], change->cell,
                                                      change_new_face(draft, change), items);
        for (uint32_t i =
                 items_anchored(board, field->graph.ends[0], change->cell, change->old_face, items);
             i-- > 0; tracker->newcomers--)
            draft_report(draft, tracker, item_key(board, items[i]), 0);
    }

    for (size_t i = 0; i < field->graph.altered.count; i++)
        measure_at(draft, tracker, field->graph.altered.at[i].cell);
    for (size_t i = 0; i < field->trail.count; i++)
        measure_at(draft, tracker, field->trail.at[i].place >> (field->depth - 1));
    return true;
}

static void settle(struct draft *draft, struct tracker *tracker, bool keep)
{
    struct distance_field *field = tracker->field;
    (void)draft;
    for (size_t i = field->trail.count; !keep && i-- > 0;)
        field->bearings[field->trail.at[i].place] = field->trail.at[i].bearing;
    field->trail.count = field->offers.count = field->suspects.count = field->emptied.count = 0;
    graph_settle(&field->graph, keep);
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    struct board *board = draft->board;
    struct distance_field *field = tracker->field;
    const size_t places = (size_t)board->cells * field->depth;
    if (!field->bearings)
        field->bearings = BOARD_NEW(board, bearing, places);
    if (!graph_build(draft, &field->graph))
        return;
    memset(field->bearings, 0xFF, places * sizeof *field->bearings);
    for (uint32_t cell = 0; cell < board->cells && board_polls(board, cell); cell++)
        if (field->graph.nodes[cell] & AT_TO)
            gather_offers(draft, field, cell);
    spread(draft, field, UINT64_MAX);
    for (uint32_t cell = 0; cell < board->cells && board_polls(board, cell); cell++)
        measure_at(draft, tracker, cell);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct distance *predicate = &tracker->constraint->distance;
    struct distance_field *field = tracker->field =
        BOARD_NEW(draft->board, struct distance_field, 1);
    if (!field)
        return false;
    *field = (struct distance_field){
        .graph = {&predicate->walk, .ends = {&predicate->from, &predicate->to}},
        .from = index_for(draft, &predicate->from),
        .to = index_for(draft, &predicate->to),
        .depth =
            selectors_overlap(draft->board->scenario, &predicate->from, &predicate->to) ? 2 : 1};
    if (!field->from || !field->to || !graph_start(draft, tracker, &field->graph))
        return false;
    /* It may take things in the way to make a walk long enough. */
    const uint32_t barring =
        selector_layers(draft->board->scenario, &predicate->walk.through, SELECTOR_BARRED);
    if (predicate->none || predicate->length.low > 0)
        tracker->stage = MAX(tracker->stage, top_layer(barring));
    return true;
}

static void free_field(struct tracker *tracker)
{
    struct distance_field *field = tracker->field;
    if (!field)
        return;
    free(field->graph.altered.at);
    free(field->trail.at);
    free(field->offers.at);
    free(field->suspects.at);
    free(field->emptied.at);
}

const struct tracker_steps field_steps = {start, recount, update, .settle = settle,
                                          .free = free_field};
