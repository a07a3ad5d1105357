#include "generate/search/sites.h"

#include "generate/areas/trackers.h"
#include "generate/board/masks.h"
#include "generate/cost/field.h"
#include "generate/cost/proximity.h"
#include "generate/dual/dual.h"
#include "generate/quests/quests.h"
#include "generate/search/edits.h"
#include "generate/search/jigsaw.h"
#include "generate/search/looks.h"

struct wanted wanted_for_key(const struct tracker *tracker, uint32_t key)
{
    const struct group_tally *tally = tracker->tally;
    return (struct wanted){&tracker->constraint->group.of, tally->parts[key / tally->group_count],
                           tally_group(tally, key)->box, tracker, .key = key};
}

static bool is_wanted(const struct wanted *wanted, uint32_t part)
{
    return wanted->part ? part == wanted->part : selector_has(wanted->of, part);
}

static bool has_cell(const struct board *board, const struct wanted *wanted, uint32_t cell)
{
    return cell != NO_CELL && box_holds(board->map, wanted->box, cell) &&
           (!wanted->tally || (wanted->tally->kind == SUM_AREAS
                                   ? census_group_has(board, wanted->tally, wanted->key, cell)
                                   : tally_group_has(board, wanted->tally, wanted->key, cell)));
}

uint32_t draw_cell(struct search *search, struct box box)
{
    const int32_t x = box.x + (int32_t)search_draw(search, (uint64_t)MAX(box.width, 1));
    return map_cell(search->board->map, x,
                    box.y + (int32_t)search_draw(search, (uint64_t)MAX(box.height, 1)));
}

struct box draw_box_round(struct search *search, struct item item, int32_t reach)
{
    const struct map *map = search->board->map;
    struct box box = box_grown(item_box(search->board, item), reach);
    if (!map_is_3d(map) || search_chance(search, 2))
        return box;
    /* What a box has beyond a seam lies a storey further on, so those next to it are drawn too. */
    const int32_t z = map_position(map, item.cell).z;
    const int32_t top =
        z + (item.is_piece ? orientation_of(search->board, item.face)->depth - 1 : 0);
    const int32_t lowest = MAX(z - reach, 0) - map->wrap_y;
    const int32_t highest = MIN(top + reach, map_depth(map) - 1) + map->wrap_y;
    const int32_t storey = lowest + (int32_t)search_draw(search, (uint64_t)(highest - lowest) + 1);
    box.y += (storey - z) * map_rows(map);
    return box;
}

struct reservoir {
    struct search *search;
    const struct wanted *wanted;
    struct item *item;
    uint32_t count;
};

static bool offer_thing(void *data, struct item item)
{
    struct reservoir *reservoir = data;
    struct board *board = reservoir->search->board;
    bool is_in = false;
    for (uint32_t i = 0; !is_in && i < item_size(board, item); i++)
        is_in = has_cell(board, reservoir->wanted, item_cell(board, item, i));
    if (is_in && (!reservoir->wanted->part || item_part(board, item) == reservoir->wanted->part) &&
        search_chance(reservoir->search, ++reservoir->count))
        *reservoir->item = item;
    return board_spend(board, reservoir->count % 4 == 0);
}

/* It looks in ever larger boxes round a random point, so the work does not grow with the map. */
bool draw_thing(struct search *search, const struct index *index, const struct wanted *wanted,
                struct item *item)
{
    const struct box whole = box_clipped(search->board->map, wanted->box);
    const int32_t longest = MAX(whole.width, whole.height);
    const int32_t x = whole.x + (int32_t)search_draw(search, (uint64_t)MAX(whole.width, 1));
    const struct box point = {
        x, whole.y + (int32_t)search_draw(search, (uint64_t)MAX(whole.height, 1)), 1, 1};
    struct reservoir reservoir = {search, wanted, item, 0};
    for (int32_t reach = index_count(index) > 16 ? 2 : longest; reservoir.count < 2; reach *= 2) {
        reservoir.count = 0;
        index_scan(search->board, index, reach < longest ? box_grown(point, reach) : whole,
                   offer_thing, &reservoir);
        if (!board_spend(search->board, 1 + (uint64_t)MIN(reach, longest) / 4) || reach >= longest)
            break;
    }
    return reservoir.count > 0;
}

/*
 * Lists the faces by which wanted things are known. Those that a count has enough of are a last
 * resort.
 */
static void list_faces(struct search *search, const struct wanted *wanted)
{
    struct board *board = search->board;
    size_t with_room = 0;
    search->faces.count = 0;
    for (uint32_t layers = search_may_change(search, UINT32_MAX); layers; layers &= layers - 1) {
        const struct layer *layer = &board->layers[word_lowest(layers)];
        for (uint32_t row = 0; row < layer->row_count; row++) {
            const uint32_t number = layer->faces[row];
            const struct face *face = &board->scenario->faces[number];
            const struct orientation *shape = orientation_of(board, number);
            if (!(is_wanted(wanted, face->tile) ||
                  (shape->first_face == number && is_wanted(wanted, face->piece))) ||
                !BOARD_PUSH(board, search->faces, number) ||
                (!wanted->part && tallies_are_full(search->draft, shape->part)))
                continue;
            search->faces.at[search->faces.count - 1] = search->faces.at[with_room];
            search->faces.at[with_room++] = number;
        }
        board_spend(board, layer->row_count / 32);
    }
    search->faces.count = with_room ? with_room : search->faces.count;
}

/* A box, or a smaller one to which all the listed faces are confined. */
static struct box confined_box(const struct search *search, struct box box)
{
    const struct map *map = search->board->map;
    box = box_clipped(map, box);
    EACH_CONSTRAINT (each, search->board->scenario) {
        bool is_for_all =
            each->primitive == MASK_CONFINE &&
            (int64_t)each->in.box.width * each->in.box.height < (int64_t)box.width * box.height;
        for (size_t i = 0; is_for_all && i < search->faces.count; i++)
            is_for_all = selector_covers(&each->selector,
                                         &search->board->scenario->faces[search->faces.at[i]]);
        box = is_for_all ? each->in.box : box;
    }
    return box;
}

static uint32_t draw_face(struct search *search)
{
    const uint32_t *face = search->faces.at;
    uint64_t odds = 0;
    if (search->stall > 2 && search_chance(search, 2))
        return face[search_draw(search, search->faces.count)];
    for (size_t i = 0; i < search->faces.count; i++)
        odds += search->looks[face[i]].odds;
    for (odds = random_below(&search->random, odds); odds >= search->looks[*face].odds; face++)
        odds -= search->looks[*face].odds;
    return *face;
}

/*
 * Another face of the same tile or piece. Drawing the part anew at each site would favour the
 * smaller.
 */
static uint32_t draw_turned(struct search *search, uint32_t face)
{
    const uint32_t other = search->faces.at[search_draw(search, search->faces.count)];
    return orientation_of(search->board, other)->part == orientation_of(search->board, face)->part
               ? other
               : face;
}

struct site_neighbours {
    bool has_fixture;
    uint64_t walks;
};

/* Whether a side would not fit a cell that cannot change. Adds what is round it to `*beside`. */
static bool is_blocked(const struct search *search, const struct layer *layer, uint32_t cell,
                       uint32_t face, bool evicts, struct site_neighbours *beside)
{
    const struct board *board = search->board;
    EACH_SIDE (side, board->map) {
        if (board->scenario->faces[face].inner[side] != BLANK)
            continue;
        const uint32_t next = board_step(board, cell, side);
        const bool is_fixed = next == NO_CELL || is_fixture(board, layer, next);
        if (is_fixed && (next == NO_CELL || !evicts) && !board_fits(board, layer, cell, face, side))
            return true;
        beside->has_fixture |= is_fixed && next != NO_CELL;
        beside->walks |= next == NO_CELL ? 0
                                         : search->looks[layer->grid[next]].walks &
                                               search->draft->interests[face];
    }
    return false;
}

/*
 * TOO_COSTLY where a thing cannot go. It likes room for its ways out, and to be off walks that may
 * have to be cut.
 */
static int64_t site_harm(const struct search *search, uint32_t cell, uint32_t face, bool evicts,
                         bool heeds_on)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    const struct orientation *shape = orientation_of(board, face);
    struct site_neighbours beside = {0};
    uint32_t arms = 0;
    const uint32_t end = shape->first_face + shape->face_count;
    for (uint32_t own = shape->first_face; own < end; own++) {
        const uint32_t at = face_cell(board, cell, face, own);
        if (at == NO_CELL || layer->states[at] == CELL_KEPT ||
            (!evicts && is_fixture(board, layer, at)) ||
            (heeds_on && masks_unmet_on(board, at, own)) || !masks_allow(board, layer, at, own))
            return TOO_COSTLY;
    }
    if (heeds_on && lacks_areas(search->draft, face_cell(board, cell, face, shape->first_face),
                                shape->first_face))
        return TOO_COSTLY;
    for (uint32_t own = shape->first_face; own < end; own++) {
        if (is_blocked(search, layer, face_cell(board, cell, face, own), own, evicts, &beside))
            return TOO_COSTLY;
        arms |= search->looks[own].arms;
    }
    if (search->terrain[layer->number] && resting_face(search, layer, cell) != layer->background &&
        !arms && odds_drift(search->odds, resting_face(search, layer, cell), cell))
        return VIOLATION / 2;
    return (arms && shape->face_count > 1 && beside.has_fixture) ||
                   (beside.walks & search->severing)
               ? VIOLATION / 2
               : 0;
}

/* Round something that a face must be near, or that lacks one near it. Else `box`. */
static struct box box_near_partner(struct search *search, uint32_t number, struct box box)
{
    const struct board *board = search->board;
    const struct face *face = &board->scenario->faces[number];
    uint32_t seen = 0;
    EACH_TRACKER (tracker, search->draft) {
        if (tracker->kind != SUM_VICINITY ||
            !(search->draft->interests[number] & tracker->interest) ||
            tracker->constraint->vicinity.is.low == 0)
            continue;
        const struct violations *lacking = &tracker->violations;
        struct item item;
        if (lacking->list.count && selector_covers(&tracker->constraint->vicinity.to, face) &&
            search_chance(search, ++seen))
            item =
                item_of_key(board, lacking->list.at[search_draw(search, lacking->list.count)].key);
        else if (!selector_covers(&tracker->constraint->vicinity.of, face) ||
                 !search_chance(search, ++seen) ||
                 !draw_thing(search, tracker->proximity->to, &(struct wanted){.box = box}, &item))
            continue;
        return draw_box_round(search, item,
                              tracker->proximity->reach + orientation_of(board, number)->width - 1);
    }
    return box;
}

struct site {
    uint32_t cell, face;
    int64_t harm;
};

struct nearest {
    const struct board *board;
    struct item from;
    uint32_t cells;
};

static bool note_nearest(void *data, struct item item)
{
    struct nearest *nearest = data;
    if (item.cell != nearest->from.cell)
        nearest->cells =
            MIN(nearest->cells, cells_apart(nearest->board->map, item.cell, nearest->from.cell));
    return true;
}

/* What the walks to and from the ports of a new thing would cost, routed nearly straight. */
static int64_t harm_of_walks(struct search *search, size_t since)
{
    const struct draft *draft = search->draft;
    int64_t harm = 0;
    for (size_t i = since; i < draft->changes.count; i++) {
        const struct face_change *change = &draft->changes.at[i];
        const struct item port = {change->cell, change_new_face(draft, change), change->layer,
                                  false};
        for (const struct tracker *each = draft->trackers;
             search->looks[port.face].arms && each < draft->trackers + draft->tracker_count;
             each++) {
            const uint32_t ends = each->kind == GRAPH_DISTANCE
                                      ? each->field->graph.traits[port.face] / AT_END % 4
                                      : 0;
            const struct index *others = !ends      ? NULL
                                         : ends & 1 ? each->field->to
                                                    : each->field->from;
            if (!others || each->constraint->distance.length.high > LONGEST_GUESSED_WALK ||
                each->constraint->distance.none || !index_count(others))
                continue;
            struct nearest nearest = {search->board, port,
                                      2 * (uint32_t)each->constraint->distance.length.high};
            index_scan(search->board, others,
                       box_grown(cell_box(search->board->map, port.cell), (int32_t)nearest.cells),
                       note_nearest, &nearest);
            harm += range_gap(each->constraint->distance.length,
                              nearest.cells + nearest.cells / 8 + 2) *
                    STEP_UNIT * FIRST_WEIGHT / 2;
            board_spend(search->board, 2 + nearest.cells / 8);
        }
    }
    return harm;
}

/* `before` is the estimate without the thing. In a jigsaw, what it lifts is yet to be covered. */
static void try_site(struct search *search, const struct wanted *wanted, struct site *site,
                     int64_t before)
{
    struct draft *draft = search->draft;
    const size_t since = draft->changes.count;
    const int64_t surplus = draft->surplus, shortfall = draft->shortfall;
    const int64_t toll = is_out_of_play(search, site->cell, site->face) ? TOO_COSTLY
                         : wanted->toll ? wanted->toll(search, wanted->data, site->cell)
                                        : 0;
    /* No walk can be forecast from ground that is yet to be laid. */
    if (toll != TOO_COSTLY && !masks_unmet_on(search->board, site->cell, site->face))
        site->harm += toll_of_play(search, site->cell, site->face);
    if (toll != TOO_COSTLY && stamp(search, site->cell, site->face))
        site->harm += toll + harm_of_walks(search, since) + draft_estimate(draft) - before +
                      ((in_jigsaw(search) ? 0 : draft->surplus - surplus) +
                       MAX(draft->shortfall - shortfall, 0)) *
                          VIOLATION / 2;
    else
        site->harm = TOO_COSTLY;
    draft_rewind(draft, since);
}

/* A step with which to visit each of `count` numbers once, in no plain order. */
static uint64_t draw_stride(struct search *search, uint64_t count)
{
    uint64_t stride = 1 + search_draw(search, count);
    while (gcd((int64_t)stride, (int64_t)count) != 1)
        stride++;
    return stride;
}

/*
 * Goes through the cells of a box, each once. After the first site that will do, every other step
 * tries a cell near a partner instead.
 */
struct tour {
    struct box box, near;
    uint64_t cells, stride, place, step;
};

static uint32_t tour_next(struct search *search, struct tour *tour, uint32_t face, bool has_site)
{
    if (has_site && tour->cells > 64 && tour->step % 2) {
        if (!tour->near.width || tour->step % 8 == 1)
            tour->near = box_near_partner(search, face, tour->box);
        return draw_cell(search, tour->near);
    }
    tour->place = (tour->place + tour->stride) % tour->cells;
    return map_cell(search->board->map,
                    tour->box.x + (int32_t)(tour->place % (uint64_t)tour->box.width),
                    tour->box.y + (int32_t)(tour->place / (uint64_t)tour->box.width));
}

/*
 * The least harmful of some sites. The fewer things a count asks for, the more sites each tries. It
 * stops early at one that is no worse than what the last thing of that part got.
 */
static struct site find_site(struct search *search, const struct wanted *wanted, bool heeds_on)
{
    struct board *board = search->board;
    list_faces(search, wanted);
    struct tour tour = {.box = confined_box(search, wanted->box)};
    struct site best = {.harm = TOO_COSTLY};
    if (search->faces.count == 0 || tour.box.width <= 0 || tour.box.height <= 0)
        return best;
    tour.cells = (uint64_t)tour.box.width * (uint64_t)tour.box.height;
    tour.stride = draw_stride(search, tour.cells);
    tour.place = search_draw(search, tour.cells);
    const int64_t before = draft_estimate(search->draft);
    const uint64_t sharers = wanted->tally && wanted->tally->kind == SUM_GROUP
                                 ? 1 + wanted->tally->tally->counters[wanted->key].aim
                                 : UINT32_MAX;
    const uint64_t steps =
        MIN(tour.cells * MIN(search->faces.count, 4),
            (FEWEST_TOURED + 8 * tour.cells / sharers + search->scope) << MIN(search->stall, 16));
    uint64_t sites =
        MAX(MIN(FEWEST_SITES * (1 + search->stall / 2), MOST_SITES), MOST_SITES / sharers);
    uint32_t face = draw_face(search);
    int64_t *usual = &search->usual_harms[orientation_of(board, face)->part];
    for (; tour.step < steps && sites && best.harm > *usual && board_spend(board, tour.step % 2);
         tour.step++) {
        struct site site = {tour_next(search, &tour, face, best.harm != TOO_COSTLY), face,
                            TOO_COSTLY};
        if (has_cell(board, wanted, site.cell))
            site.harm = site_harm(search, site.cell, face, wanted->evicts, heeds_on);
        if (site.harm != TOO_COSTLY && search->duals)
            site.harm = duals_upheaval(search->duals, site.cell, face, site.harm);
        if (site.harm != TOO_COSTLY) {
            site.harm +=
                odds_accept(search->odds, &search->random, face, site.cell) ? 0 : VIOLATION / 8;
            try_site(search, wanted, &site, before);
            best = site.harm < best.harm ? site : best;
            sites -= site.harm != TOO_COSTLY || search_chance(search, 8);
        }
        const bool tries_others = best.harm == TOO_COSTLY
                                      ? tour.step >= MIN(FIRST_HORIZON, tour.cells) / 4
                                      : search->stall > 2;
        face = tries_others && tour.step % 4 == 0 ? draw_face(search) : draw_turned(search, face);
    }
    if (best.harm != TOO_COSTLY)
        *usual = best.harm > *usual ? (*usual + best.harm + 1) / 2 : best.harm;
    return best;
}

struct item stamp_thing(struct search *search, const struct wanted *wanted)
{
    struct site site = find_site(search, wanted, true);
    /* New ground may be laid for it, where all that there is would break a rule. */
    const bool is_choosy = search->board->ways_wait || search->stall >= NEW_GROUND_STALL;
    if (site.harm >= (is_choosy ? VIOLATION : TOO_COSTLY) &&
        search->lowest < search->draft->stage) {
        const struct site bare = find_site(search, wanted, false);
        site = bare.harm < site.harm ? bare : site;
    }
    const struct face *face = &search->board->scenario->faces[site.face];
    return (struct item){site.harm != TOO_COSTLY && stamp(search, site.cell, site.face) ? site.cell
                                                                                        : NO_CELL,
                         site.face, face->layer, !is_wanted(wanted, face->tile)};
}

void pack_in_rows(struct search *search, const struct wanted *wanted, int64_t most)
{
    const struct box box = wanted->box;
    list_faces(search, wanted);
    random_shuffle(&search->random, search->faces.at, (uint32_t)search->faces.count);
    const bool by_columns = search_chance(search, 2);
    for (int32_t i = 0;
         i < box.width * box.height && wanted->tally->tally->counters[wanted->key].number < most &&
         board_spend(search->board, 1);
         i++) {
        const uint32_t cell =
            by_columns
                ? map_cell(search->board->map, box.x + i / box.height, box.y + i % box.height)
                : map_cell(search->board->map, box.x + i % box.width, box.y + i / box.width);
        for (size_t f = 0; f < search->faces.count && has_cell(search->board, wanted, cell); f++)
            if (site_harm(search, cell, search->faces.at[f], false, true) != TOO_COSTLY &&
                keep_within(search, stamp(search, cell, search->faces.at[f]), 0))
                break;
    }
}
