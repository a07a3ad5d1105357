#include "generate/search/construct.h"

#include <stdlib.h>

#include "generate/areas/areas.h"
#include "generate/cost/proximity.h"
#include "generate/quests/quests.h"
#include "generate/search/anneal.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

/* Whether a vicinity has things on a layer, and all that they look for lies on it or below. */
static bool looks_no_higher(const struct tracker *tracker, uint32_t layer)
{
    return tracker->kind == SUM_VICINITY && (tracker->proximity->of->layers >> layer & 1) &&
           top_layer(tracker->proximity->to->layers) <= layer;
}

/* Such a vicinity, like a sum for each of several parts, begins anew with each of their layers. */
static void activate(struct search *search, uint32_t kinds)
{
    const uint32_t stage = search->draft->stage;
    EACH_TRACKER (tracker, search->draft) {
        if (looks_no_higher(tracker, stage) ||
            (tracker->kind == SUM_GROUP && tracker->constraint->group.each &&
             (tracker->tally->things->layers >> stage & 1)))
            tracker->stage = stage;
        if ((kinds >> tracker->kind & 1) && tracker->stage == stage && tracker->constraint)
            draft_activate(search->draft, tracker);
    }
}

void stamp_pins(struct search *search)
{
    draft_activate(search->draft, search->draft->trackers);
    const struct violations *misfits = &search->draft->trackers->violations;
    for (size_t i = misfits->list.count; i-- > 0 && board_spend(search->board, 1);)
        if (i < misfits->list.count)
            keep_within(search, stamp_masked(search, misfits->list.at[i].key), TOO_COSTLY - 1);
}

/* What the things of one subject of a tally are like. */
struct thing_batch {
    struct tracker *tracker;
    uint32_t subject;
    uint32_t size, aim;
    uint32_t part;    /* one of them */
    bool flocks;      /* each must be near another, so now and then one begins a new flock */
    bool is_confined; /* to a small part of the map */
    bool has_ends;    /* they belong to a network, which is to be routed round them */
    bool has_joints;  /* they have arms, and wait for a network to go into */
};

/* A tile with two arms in line can begin a network, as a station does. */
static bool is_joint(const struct search *search, uint32_t number, bool has_ways)
{
    const struct face *face = &search->board->scenario->faces[number];
    const uint32_t arms = search->looks[number].arms;
    if (face->piece != BLANK || word_count(arms) < 2)
        return false;
    const enum side first = (enum side)word_lowest(arms);
    return has_ways || face->layer > 0 ||
           arms != (1U << first | 1U << board_opposite(search->board, first));
}

static void describe_face(const struct search *search, struct thing_batch *batch, uint32_t number,
                          bool has_ways)
{
    const struct board *board = search->board;
    const struct face *face = &board->scenario->faces[number];
    bool is_joined = search->looks[number].arms;
    EACH_TRACKER (each, search->draft)
        is_joined |= each->kind == GRAPH_CONNECTED && each->stage == face->layer &&
                     selector_covers(constraint_profile(each->constraint).obliged, face);
    EACH_CONSTRAINT (each, board->scenario) {
        batch->flocks |= each->primitive == SUM_VICINITY && each->vicinity.is.low > 0 &&
                         selector_covers(&each->vicinity.of, face) &&
                         selector_covers(&each->vicinity.to, face);
        batch->is_confined |= each->primitive == MASK_CONFINE && each->in.size < board->cells / 4 &&
                              selector_covers(&each->selector, face);
    }
    batch->size = MAX(batch->size, orientation_of(board, number)->face_count);
    batch->part = orientation_of(board, number)->part;
    batch->has_joints |= is_joint(search, number, has_ways);
    batch->has_ends |= is_joined && !is_joint(search, number, has_ways);
}

static struct thing_batch describe_batch(const struct search *search, struct tracker *tracker,
                                         uint32_t subject, bool has_ways)
{
    const struct layer *layer = &search->board->layers[search->draft->stage];
    const struct group_tally *tally = tracker->tally;
    const uint32_t part = tally->parts[subject];
    struct thing_batch batch = {tracker, subject,
                                .aim = tally->counters[(size_t)subject * tally->group_count].aim};
    for (uint32_t row = 0; row < layer->row_count; row++) {
        const struct face *face = &search->board->scenario->faces[layer->faces[row]];
        if (part ? face->tile == part || face->piece == part
                 : selector_covers(&tracker->constraint->group.of, face))
            describe_face(search, &batch, layer->faces[row], has_ways);
    }
    return batch;
}

/* Pieces that cover much of their area. */
static bool is_crowded(const struct thing_batch *batch)
{
    return !batch->has_ends && batch->size > 1 &&
           (uint64_t)batch->size * batch->aim * 100 >
               (uint64_t)batch->tracker->tally->groups->size * CROWDED_PERCENT;
}

/* Whether the fill has left ways, or there are ends to route them from. */
static bool layer_has_ways(const struct search *search, const struct layer *layer)
{
    for (uint32_t row = 0; row < layer->row_count; row++) {
        const uint32_t face = layer->faces[row];
        if (word_count(search->looks[face].arms) == 1 && search->looks[face].walks &&
            (search->board->roles[face] & ROLE_SCARCE))
            return true;
    }
    for (uint32_t cell = 0; cell < search->board->cells; cell++) {
        const struct face_looks *looks = &search->looks[layer->grid[cell]];
        if (looks->arms && (looks->walks || is_fixture(search->board, layer, cell)))
            return true;
    }
    return false;
}

/* The confined first, then the larger, and then the fewer. */
static int by_urgency(const void *a, const void *b)
{
    const struct thing_batch *first = a, *second = b;
    const int64_t keys[] = {second->is_confined - first->is_confined,
                            (int64_t)second->size - first->size, (int64_t)first->aim - second->aim,
                            first->tracker - second->tracker,
                            (int64_t)first->subject - second->subject};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (keys[i])
            return keys[i] < 0 ? -1 : 1;
    return 0;
}

/*
 * Places the things of one key of a tally, one by one. A thing may break a local sum but no graph.
 * Those that ways lead to are brought to their aim, and the others only to the lower end.
 */
static void scatter(struct search *search, const struct thing_batch *batch, uint32_t key)
{
    struct draft *draft = search->draft;
    const struct group_tally *tally = batch->tracker->tally;
    struct wanted wanted = wanted_for_key(batch->tracker, key);
    wanted.toll = batch->has_ends && search->lands ? toll_off_mainland : NULL;
    const int64_t wish = batch->has_ends || batch->has_joints ? tally->counters[key].aim
                                                              : tally_group(tally, key)->bounds.low;
    for (search->stall = 0;
         tally->counters[key].number < wish &&
         search->stall < (batch->has_joints ? JOINT_FAILURES : SCATTER_FAILURES) +
                             top_layer(tally->counters[key].number) / 2;) {
        const bool is_needed = tally->counters[key].number < tally_group(tally, key)->bounds.low;
        if (!is_needed && !batch->has_joints && search->stall > 1)
            break;
        const int64_t surplus = draft->surplus, number = tally->counters[key].number;
        if (batch->flocks && batch->aim > FLOCK_SIZE && search_chance(search, FLOCK_SIZE))
            search->usual_harms[batch->part] = UNIT * FIRM_WEIGHT / 2;
        const bool is_made = (batch->has_ends ? stamp_thing(search, &wanted).cell != NO_CELL
                                              : add_thing(search, &wanted)) &&
                             draft->surplus <= surplus && tally->counters[key].number > number;
        int64_t most = is_made && (is_needed || batch->has_joints || batch->has_ends)
                           ? MAX(draft_estimate(draft), 0) - is_needed
                           : 0;
        most += batch->has_joints ? 4 * VIOLATION : 0;
        search->stall =
            keep_within(search, is_made && (batch->has_ends || !draft_breaks_firm(draft)), most)
                ? search->stall / 2
                : search->stall + 1;
    }
    search->stall = 0;
}

static bool lift_item(void *data, struct item item)
{
    struct search *search = data;
    if (item.layer == search->draft->stage)
        lift(search, item.layer, item.cell);
    return board_spend(search->board, 1);
}

/* Takes all the things of a tally away, and brings them anew: in rows, or scattered for seed 0. */
static uint32_t place_anew(struct search *search, const struct thing_batch *batch, uint64_t seed)
{
    struct tracker *tracker = batch->tracker;
    const struct wanted wanted = wanted_for_key(tracker, 0);
    search->draft->horizon = UINT32_MAX;
    index_scan(search->board, tracker->tally->things, wanted.box, lift_item, search);
    keep_within(search, true, TOO_COSTLY - 1);
    search->draft->horizon = FIRST_HORIZON;
    search->random.state = seed;
    tracker->is_active = false;
    if (seed)
        pack_in_rows(search, &wanted, RANGE_OPEN);
    draft_activate(search->draft, tracker);
    if (!seed)
        scatter(search, batch, 0);
    return tracker->tally->counters->number;
}

/* Scattered things jam long before the map is full. Where they do, rows may hold enough. */
static void place_batch(struct search *search, const struct thing_batch *batch)
{
    const struct group_tally *tally = batch->tracker->tally;
    struct random random = search->random = board_stream(
        search->board, random_hash(batch->tracker->purpose + batch->subject, search->round));
    for (uint32_t key = batch->subject * tally->group_count;
         key < (batch->subject + 1) * tally->group_count; key++) {
        const struct wanted wanted = wanted_for_key(batch->tracker, key);
        if (search->board->sampling->attempt % 2 && is_crowded(batch))
            pack_in_rows(search, &wanted, tally_group(tally, key)->bounds.low);
        scatter(search, batch, key);
    }
    const int64_t needed = tally->groups->bounds.low;
    uint32_t most = tally->counters->number;
    uint64_t best = 0, latest = 0;
    if (tally_keys(tally) > 1 || batch->has_joints || batch->has_ends || most < DENSE_NUMBER ||
        most >= needed - needed / 16 || is_visited_on_course(search, batch->part))
        return;
    for (uint32_t try = 0; try < MOST_PACKINGS && most < needed; try++) {
        const uint32_t number = place_anew(search, batch, latest = random_next(&random) | 1);
        best = number > most ? latest : best;
        most = MAX(most, number);
    }
    if (best != latest)
        place_anew(search, batch, best);
}

/* Pieces that are held back from the fill, and that no count holds, come as their weights say. */
static void place_by_weight(struct search *search)
{
    const struct board *board = search->board;
    const struct layer *layer = board->layers;
    uint64_t total = 1;
    for (uint32_t row = 0; row < layer->row_count; row++)
        total += board->roles[layer->faces[row]] & ~(uint32_t)ROLE_HELD_BACK
                     ? 0
                     : board->weights[layer->faces[row]];
    for (uint32_t number = 1; number < board->scenario->part_count; number++) {
        const struct part *part = &board->scenario->parts[number];
        const uint32_t face = board->scenario->orientations[part->first_orientation].first_face;
        const uint64_t weight = board->weights[face] * part->orientation_count;
        const struct wanted wanted = {.part = number, .box = map_box(board->map)};
        if (part->layer > 0 || board->roles[face] != ROLE_HELD_BACK || !weight)
            continue;
        uint64_t left =
            (board->cells + search_draw(search, total / weight + 1)) / (total / weight + 1);
        while (left-- && keep_within(search,
                                     stamp_thing(search, &wanted).cell != NO_CELL &&
                                         search->draft->surplus == 0,
                                     TOO_COSTLY - 1))
            ;
    }
}

static size_t list_batches(struct search *search, struct thing_batch **batches)
{
    const bool has_ways = layer_has_ways(search, &search->board->layers[search->draft->stage]);
    size_t count = 0;
    EACH_TRACKER (tracker, search->draft)
        count += tracker->kind == SUM_GROUP ? tracker->tally->subject_count : 0;
    *batches = BOARD_NEW(search->board, struct thing_batch, count);
    count = 0;
    EACH_TRACKER (tracker, search->draft)
        if (*batches && tracker->kind == SUM_GROUP && !tracker->tally->is_dense)
            for (uint32_t subject = 0;
                 subject < tracker->tally->subject_count && board_goes_on(search->board); subject++)
                if (subject_layer(search->board, tracker->tally, subject) == search->draft->stage)
                    (*batches)[count++] = describe_batch(search, tracker, subject, has_ways);
    if (count)
        qsort(*batches, count, sizeof **batches, by_urgency);
    return count;
}

/* Pieces of a network take their room before any area does, so that links lead to them. */
static bool goes_first(const struct board *board, const struct thing_batch *batch)
{
    return board->figure_count && batch->has_ends && batch->size > 3;
}

static bool has_both_ends(struct draft *draft, const struct tracker *tracker)
{
    const struct profile profile = constraint_profile(tracker->constraint);
    const struct index *from = index_for(draft, profile.of), *to = index_for(draft, profile.to);
    return from && to && index_count(from) && index_count(to);
}

/*
 * Places a batch, and lays the ways below that it needs. The next batch then finds sites along
 * those, and does not draw them aside.
 */
static void place_with_ways(struct search *search, const struct thing_batch *batch)
{
    struct draft *draft = search->draft;
    search->lowest = search->lowest_changed = 0;
    place_batch(search, batch);
    EACH_TRACKER (each, draft)
        if ((each->kind == GRAPH_DISTANCE || each->kind == GRAPH_TRAVEL) && !each->is_active &&
            each->stage == draft->stage && has_both_ends(draft, each))
            draft_activate(draft, each);
    anneal(search, ~(1U << SUM_GROUP | 1U << SUM_AREAS), search->patience / 2);
}

void construct(struct search *search)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[search->draft->stage];
    const uint32_t graphs = 1U << GRAPH_CONNECTED | 1U << GRAPH_DISTANCE;
    struct thing_batch *batches;
    search->lowest = search->lowest_changed = layer->number;
    search->draft->horizon = FIRST_HORIZON;
    search->random =
        board_stream(board, purpose_of(layer->number + MAX_LAYERS * search->round, "construction"));
    activate(search, ~(graphs | 1U << GRAPH_TRAVEL | 1U << GRAPH_QUEST));
    areas_watch_networks(search, false);
    stamp_pins(search);
    const bool has_course = lay_course(search);
    if (search->round == 0)
        find_mainland(search);
    const size_t count = list_batches(search, &batches);
    for (size_t i = 0; i < count; i++)
        if (goes_first(board, &batches[i]))
            place_batch(search, &batches[i]);
    if (!has_course)
        areas_construct(search);
    for (size_t i = 0; i < count; i++)
        if (batches[i].has_ends && !goes_first(board, &batches[i]))
            place_batch(search, &batches[i]);
    if (layer->number == 0)
        place_by_weight(search);
    activate(search, 1U << GRAPH_CONNECTED);
    anneal(search, 1U << MISFITS, search->patience / 2);
    areas_link_ways(search);
    anneal(search, 1U << MISFITS | 1U << GRAPH_CONNECTED, search->patience / 2);
    areas_loop_ways(search);
    for (size_t i = 0; i < count; i++)
        if (!batches[i].has_ends) {
            if (layer->number > 0 && board->ways_wait && search->below_from == 0)
                place_with_ways(search, &batches[i]);
            else
                place_batch(search, &batches[i]);
            if (batches[i].has_joints)
                anneal(search, 1U << DENSE_SUMS, search->patience / 2);
        }
    areas_watch_networks(search, true);
    stage_quests(search);
    activate(search, 1U << GRAPH_DISTANCE);
    /* A way with wishes is routed before other rules can ask for scraps of it. */
    EACH_TRACKER (tracker, search->draft)
        if (tracker->kind == GRAPH_DISTANCE && tracker->is_active && tracker->total &&
            has_wishes(&tracker->constraint->distance.walk))
            anneal(search, 1U << GRAPH_DISTANCE, search->patience / 8);
    search->random =
        board_stream(board, purpose_of(layer->number + MAX_LAYERS * search->round, "search"));
}
