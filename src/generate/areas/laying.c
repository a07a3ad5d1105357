/* The construction and the polish of areas: how many to lay, how large, and in what manner. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/board/masks.h"
#include "generate/odds/logarithm.h"
#include "generate/search/anneal.h"
#include "generate/search/construct.h"
#include "generate/search/edits.h"
#include "generate/search/sites.h"

enum manner { SCATTERED, SNUG, PARTITIONED, MANNERS };

/* What is to be laid of one recipe. */
struct order {
    struct recipe *recipe;
    int64_t free;        /* cells that it may take */
    int64_t favoured;    /* those of them that noise or a mask gives to it */
    int64_t outer_cells; /* of the areas that it lies in */
    int64_t count;       /* of areas */
    int64_t cells;       /* in all of them */
    bool is_share;       /* a sum asks for those cells */
};

static int64_t clamped(int64_t number, int64_t low, int64_t high)
{
    return MAX(MIN(number, high), low);
}

int64_t draw_cells(struct search *search, const struct recipe *recipe, int64_t mean)
{
    mean = clamped(mean, recipe->least, recipe->most);
    const int64_t spread = MIN(MIN(mean - recipe->least, recipe->most - mean), 2 * mean / 3);
    return MAX(mean - spread + search_draw(search, 2 * (uint64_t)spread + 1), 1);
}

/* Sets the cells that are free, and of those the ones where a [weight] makes its tile the heavier.
 */
static void survey(struct search *search, struct order *order)
{
    const struct board *board = search->board;
    struct recipe *recipe = order->recipe;
    const struct box box = recipe->shapes->of->in.box;
    const uint32_t own = recipe->figure->face, ground = ground_of(recipe);
    const int64_t odds = ground == NO_FACE
                             ? 0
                             : log_of(board->weights[own] + 1) - log_of(board->weights[ground] + 1);
    int64_t admitted = 0, favoured = 0;
    for (uint32_t i = 0; i < ROOM_SAMPLES; i++) {
        const struct proposal proposal = {recipe, draw_cell(search, box), .is_central = true};
        shape_begin(search);
        if (admits(search, &proposal, proposal.seed)) {
            const int64_t drift = drift_over_ground(search, recipe, proposal.seed);
            admitted++;
            favoured += drift > MAX(-odds, 0);
        }
    }
    order->free = MAX(admitted * box.width * box.height / ROOM_SAMPLES, 1);
    order->outer_cells = recipe->outer ? MAX(recipe->outer->areas->members.count, 1) : 1;
    order->favoured = favoured * box.width * box.height / ROOM_SAMPLES;
}

/* The cells that the dense sums want of a recipe, or -1. Those that are still to come share them.
 */
static int64_t cells_wanted(const struct search *search, const struct recipe *recipe)
{
    int64_t fewest = -1;
    EACH_TRACKER (each, search->draft) {
        const int64_t sign = sum_sign(search, each, recipe);
        int64_t cells = 0, sharers = 0, size = 0;
        for (uint32_t key = 0; sign && key < each->tally->group_count; key++) {
            const struct range bounds = each->tally->groups[key].bounds;
            const int64_t high = MIN(bounds.high, each->tally->groups[key].size);
            const int64_t inset = MAX(high - bounds.low, 0) / (each->tally->has_aim ? 6 : 3);
            cells +=
                sign * (clamped(each->tally->counters[key].aim, bounds.low + inset, high - inset) -
                        each->tally->counters[key].number);
            size += each->tally->groups[key].size;
        }
        EACH_RECIPE (other, search)
            sharers += other == recipe || (!other->areas->count && sum_sign(search, each, other));
        if (sign && !each->constraint->group.each && 2 * size > recipe->shapes->of->in.size)
            fewest = MIN(MAX(cells / MAX(sharers, 1), 0), fewest < 0 ? INT64_MAX : fewest);
    }
    return fewest;
}

static int64_t share_by_weight(const struct search *search, const struct recipe *recipe,
                               int64_t free)
{
    const struct board *board = search->board;
    const uint32_t ground = ground_of(recipe);
    const uint64_t own = board->weights[recipe->figure->face],
                   other = ground == NO_FACE ? own : board->weights[ground];
    if (recipe->layer->number > 0)
        return 0;
    return free *
           (int64_t)MIN(own * 100 / (own + other + 1), recipe->is_line ? 30 : GROUND_PERCENT) / 100;
}

/* The more often laying has failed, the smaller the areas: fewer of them, or more for one share. */
static struct order draw_order(struct search *search, struct recipe *recipe, enum manner manner,
                               uint32_t setbacks)
{
    const struct range is = recipe->shapes->is;
    const int64_t there = recipe->areas->count, wanted = cells_wanted(search, recipe);
    struct order order = {recipe, .cells = wanted, .is_share = wanted >= 0};
    survey(search, &order);
    const bool has_size =
        recipe->most < order.free / MAX(is.low, 1) * 2 && recipe->most < search->board->cells / 2;
    int64_t mean = has_size ? (recipe->least + recipe->most) / 2 : recipe->usual;
    if (!order.is_share && (!has_size || is.high == RANGE_OPEN))
        order.cells = order.favoured && !recipe->figure->is_box
                          ? order.favoured
                          : share_by_weight(search, recipe, order.free) /
                                (!recipe->outer && (recipe->figure->is_box || is.high > 1) ? 2 : 1);
    order.count =
        is.high == RANGE_OPEN
            ? order.cells / mean
            : is.low + search_draw(
                           search,
                           (uint64_t)MAX(MIN(is.high, order.free / recipe->least) - is.low, 0) + 1);
    if (is.high != RANGE_OPEN)
        order.count += ((order.is_share ? MIN(is.high, order.free) : is.low) - order.count) *
                       setbacks / LAYOUT_ROUNDS;
    if (order.is_share)
        order.count =
            clamped(order.count, order.cells * 4 / (recipe->least + 3 * recipe->most) + 1,
                    order.cells * 4 / (3 * recipe->least + MIN(recipe->most, 5 * recipe->least)));
    /* Each outer area gets one, if there may be so many. */
    if (recipe->outer && !order.is_share && recipe->outer->areas->count <= is.high)
        order.count =
            MAX(recipe->fills_outer || recipe->outer->shapes->loops.high == 1 ? 0 : order.count,
                recipe->outer->areas->count);
    order.count =
        clamped(order.count, MAX(is.low, recipe->layer->number == 0 && is.high > 0), is.high) -
        there;
    if (!order.is_share && order.count > 0) {
        mean = has_size ? mean : MAX(order.cells / order.count, mean);
        const int64_t side = square_root(mean), pitch = side + recipe->gap;
        const int64_t percent =
            is.high == 1 ? 100
                         : FILLED_PERCENT + (manner == SCATTERED ? 0 : 10) - 8 * (int64_t)setbacks;
        order.cells =
            MIN(order.count * mean, order.free * percent / 100 * side / pitch * side / pitch);
        order.count = clamped(order.cells / recipe->least, is.low - there, order.count);
    }

    recipe->usual = clamped(order.cells / MAX(order.count, 1), recipe->least, recipe->most);
    order.cells += recipe->areas->members.count;
    order.count += there;
    return order;
}

int64_t harm_of(struct search *search, bool is_made)
{
    struct draft *draft = search->draft;
    int64_t harm = 0;
    if (!is_made || !mend_tables(search, NULL) || !draft_gather(draft) ||
        draft_evaluate(draft, TOO_COSTLY - 1) == TOO_COSTLY)
        return TOO_COSTLY;
    EACH_TRACKER (each, draft)
        harm += MAX(each->total - each->settled_total, 0);
    return harm;
}

/* What masks have begun, such as a sea along one side, grows like any other area. */
static void grow_begun(struct search *search, struct recipe *recipe)
{
    const struct labelling *areas = recipe->areas;
    for (uint32_t label = 1;
         !recipe->figure->is_box && !recipe->is_line && label < areas->tracts.count; label++) {
        const int64_t cells =
            areas->tracts.at[label].cells ? draw_cells(search, recipe, recipe->usual) : 0;
        for (uint32_t failures = 0; areas->tracts.at[label].cells &&
                                    areas->tracts.at[label].cells < cells &&
                                    failures < PROPOSALS_COMPARED;) {
            const uint32_t before = areas->tracts.at[label].cells;
            const bool is_kept =
                harm_of(search, resize(search, recipe, label, cells - before)) <= FINE_UNIT &&
                areas->tracts.at[label].cells > before;
            draft_settle(search->draft, is_kept);
            failures += !is_kept;
        }
    }
}

/* The label of an outer area in which none of the recipe's lies yet, or 0. */
static uint32_t draw_vacant(struct search *search, const struct recipe *recipe)
{
    struct labelling *outer = recipe->outer ? recipe->outer->areas : NULL;
    const uint32_t first = outer ? draw_area(search, outer) : 0;
    for (size_t i = 0; first && (recipe->areas->count < outer->count || recipe->outer->ringed) &&
                       i < outer->tracts.count;
         i++) {
        const uint32_t label = (uint32_t)((first + i) % outer->tracts.count);
        bool is_vacant = outer->tracts.at[label].cells &&
                         board_spend(search->board, 1 + outer->tracts.at[label].cells / 64);
        if (recipe->outer->ringed)
            is_vacant &= tract_loops(&outer->tracts.at[label]) < recipe->outer->shapes->loops.low;
        else
            EACH_CELL_OF (cell, outer, label)
                is_vacant = is_vacant && !label_at(recipe->areas, cell);
        if (is_vacant)
            return label;
    }
    return 0;
}

/* Aims a proposal at the middle of a vacant outer area. One that is ringed, or of any size, fills
 * most of it. */
static struct box aim_within(struct search *search, const struct order *order,
                             struct proposal *proposal)
{
    const struct recipe *recipe = order->recipe;
    const uint32_t label = draw_vacant(search, recipe);
    if (!label)
        return recipe->shapes->of->in.box;
    struct labelling *outer = recipe->outer->areas;
    const struct box box = tract_box(search->board, outer, label);
    if (!order->is_share && order->count == outer->count &&
        (!is_bounded(recipe->shapes) || recipe->outer->ringed))
        proposal->cells = clamped(order->free * outer->tracts.at[label].cells / order->outer_cells *
                                      INNER_PERCENT / 100,
                                  recipe->least, recipe->most);
    return box_grown(box, -MIN(box.width, box.height) / 3);
}

/* An area may do as much harm as the last one did, and after a few proposals as the best of those.
 */
static void lay_areas(struct search *search, const struct order *order, enum manner manner)
{
    struct recipe *recipe = order->recipe;
    const struct labelling *areas = recipe->areas;
    const struct range is = recipe->shapes->is;
    uint32_t orbit[4];
    const int64_t images = map_orbit(search->board->map, 0, orbit);
    const bool has_middle = recipe->is_bridged || search_chance(search, 3);
    int64_t usual = 0, least = TOO_COSTLY;
    for (uint32_t failures = 0; failures < LAYING_FAILURES && board_spend(search->board, 1);
         failures++) {
        const int64_t left = order->count - areas->count,
                      cells = order->cells - areas->members.count;
        if (left <= 0 && !(order->is_share && cells >= recipe->least && areas->count < is.high))
            break;
        struct proposal proposal = {recipe,
                                    .cells = draw_cells(search, recipe, cells / MAX(left, 1))};
        if (left <= images && (order->is_share || (order->favoured && is.high == 1)))
            proposal.cells = clamped(cells / MAX(left, 1), recipe->least, recipe->most);
        proposal.cells -=
            (proposal.cells - recipe->least) * MAX(failures, PROPOSALS_COMPARED * 2) /
                LAYING_FAILURES -
            (proposal.cells - recipe->least) * PROPOSALS_COMPARED * 2 / LAYING_FAILURES;
        const bool is_loose =
            manner == SCATTERED || (recipe->is_bridged && !recipe->figure->is_box);
        proposal.spare = is_loose && !(order->is_share && recipe->figure->is_box)
                             ? MAX(SPARE_GAP - (int32_t)failures / 2, 0)
                             : 0;
        proposal.is_picky = manner == SCATTERED && !recipe->outer && is.high > 1 &&
                            failures < PROPOSALS_COMPARED / 2;
        proposal.hugs = failures > PROPOSALS_COMPARED && failures % 2;
        proposal.is_central =
            images > 1 && left < images && (areas->count + images > is.high || failures % 2 == 0);
        proposal.is_central |=
            images > 1 && !areas->count && is.high > is.low && failures < 4 && has_middle;
        const bool is_split = manner == PARTITIONED && !proposal.is_central &&
                              failures < PROPOSALS_COMPARED && left > 0;
        proposal.cells = is_split ? order->free : proposal.cells;
        proposal.hugs |= is_split;
        const uint32_t count = areas->count;
        struct box box = failures < PROPOSALS_COMPARED || (recipe->outer && recipe->outer->ringed)
                             ? aim_within(search, order, &proposal)
                             : recipe->shapes->of->in.box;
        if (failures > LAYING_FAILURES / 2 && count < is.low)
            evict(search, recipe, &box);
        const int64_t harm =
            harm_of(search, find_seed(search, &proposal, box, manner != SCATTERED && !is_split) &&
                                (is_split ? partition(search, &proposal, order->count)
                                          : propose(search, &proposal)));
        const int64_t added = (int64_t)areas->count - count;
        const int64_t each = harm == TOO_COSTLY || added <= 0 ? TOO_COSTLY : harm / added;
        if (failures >= PROPOSALS_COMPARED && least != TOO_COSTLY &&
            (count < is.low || (order->is_share && cells >= recipe->least)))
            usual = MAX(usual, least + (failures - PROPOSALS_COMPARED) * least / 8);
        /* Its loops are made later. */
        const int64_t loops = MIN(recipe->shapes->loops.low, INT32_MAX);
        const int64_t excused =
            loops ? loops * UNIT + FLAW_AMOUNT - (count < is.low ? UNIT : 0) : 0;
        const bool is_kept =
            each <= MAX(usual, excused) + (recipe->figure->is_box ? 0 : proposal.cells / 8) &&
            areas->count <= is.high;
        draft_settle(search->draft, is_kept);
        least = is_kept ? TOO_COSTLY : MIN(least, each);
        usual = is_kept ? MIN(usual, each) : usual;
        failures = is_kept ? UINT32_MAX : failures;
    }
}

/* The number and the size of the passages cannot be right until all links are there. */
static int64_t harm_of_link(struct search *search, const struct recipe *recipe)
{
    int64_t harm = harm_of(search, link_some_area(search, recipe));
    EACH_RECIPE (passage, search)
        EACH_TRACKER (each, search->draft)
            if (harm != TOO_COSTLY && each->kind == GRAPH_AREAS && each->areas == passage->areas &&
                passage->figure->casting == LOOSE && passage->shapes->is.high == 1 &&
                passage->figure->face == recipe->figure->face)
                harm -= MAX(each->total - each->settled_total, 0);
    return harm;
}

/* The areas that a network may be left with. */
static uint32_t parts_of(const struct board *board, const struct recipe *recipe)
{
    return recipe->figure->is_by_storey ? (uint32_t)map_depth(board->map) : 1;
}

static void link_all(struct search *search, const struct recipe *recipe)
{
    for (uint32_t failures = 0;
         recipe->areas->count > parts_of(search->board, recipe) && failures < LINK_FAILURES;) {
        const uint32_t count = recipe->areas->count;
        search->stall = failures / 3;
        const bool is_kept = harm_of_link(search, recipe) <= (int64_t)(failures / 8) * UNIT &&
                             recipe->areas->count < count;
        draft_settle(search->draft, is_kept);
        failures = is_kept ? 0 : failures + 1;
    }
    search->stall = 0;
}

int64_t draw_aim(struct search *search, struct range range)
{
    return range.high == RANGE_OPEN
               ? range.low
               : range.low +
                     search_draw(search,
                                 (uint64_t)clamped(range.high - range.low, 0, INT32_MAX) + 1);
}

static void reach_loops(struct search *search, struct recipe *recipe)
{
    const struct labelling *areas = recipe->areas;
    for (uint32_t label = 1; label < areas->tracts.count; label++) {
        search->random = board_stream(search->board, purpose_of(label, recipe->shapes->of->name));
        const int64_t drawn = draw_aim(search, recipe->shapes->loops);
        const int64_t aim =
            MIN(drawn, MAX(areas->tracts.at[label].cells / USUAL_CELLS, recipe->shapes->loops.low));
        for (uint32_t failures = 0; areas->tracts.at[label].cells && failures < LINK_FAILURES &&
                                    tract_loops(&areas->tracts.at[label]) < aim;) {
            const int64_t loops = tract_loops(&areas->tracts.at[label]);
            search->stall = failures / 6;
            const bool is_kept = harm_of(search, add_loop(search, recipe, label)) == 0 &&
                                 tract_loops(&areas->tracts.at[label]) > loops;
            draft_settle(search->draft, is_kept);
            failures = is_kept ? 0 : failures + 1;
        }
    }
    search->stall = 0;
}

/* Those that others lie in come first, then those that need no partner, and then the larger. */
static uint64_t rank_of(const struct search *search, const struct recipe *recipe)
{
    uint64_t depth = 0, leans = 0;
    for (const struct figure *outer = recipe->figure->outer; outer; outer = outer->outer)
        depth++;
    EACH_CONSTRAINT (each, search->board->scenario)
        leans |=
            each->primitive == SUM_SIGHT && each->sight.sum.is.low > 0 &&
            classes_have(each->sight.of_areas, recipe->shapes->of) &&
            (each->sight.to_areas.count ||
             (selector_layers(search->board->scenario, &each->sight.sum.to, SELECTOR_CHOSEN) & 1));
    const bool takes_rest = !is_bounded(recipe->shapes) && recipe->shapes->is.high == 1;
    const bool is_free = recipe->shapes->of->in.size > search->board->cells / 2;
    return (depth << 3 | (uint64_t)is_free << 2 | leans << 1 | takes_rest) << 48 |
           (uint64_t)(INT32_MAX - recipe->least) << 16 |
           (uint64_t)(recipe - search->shaper->recipes) % (1U << 16);
}

static enum manner manner_of(struct search *search, struct recipe *recipe, uint32_t round)
{
    const bool fills =
        recipe->figure->is_box && MIN(recipe->shapes->is.high, INT32_MAX) * recipe->most * 100 >=
                                      (int64_t)recipe->shapes->of->in.size * FILLED_PERCENT;
    const uint32_t first = !recipe->is_bridged ? SCATTERED : fills ? PARTITIONED : SNUG;
    const enum manner manner = (first + round + search->board->sampling->attempt / 3) % MANNERS;
    return manner == PARTITIONED && (!recipe->figure->is_box || recipe->fills_outer) ? first
                                                                                     : manner;
}

static bool is_at_hand(const struct search *search, const struct recipe *recipe)
{
    return recipe->layer->number == search->draft->stage;
}

static void lay_recipe(struct search *search, struct recipe *recipe, uint32_t round)
{
    const enum manner manner = manner_of(search, recipe, round);
    const struct order order = draw_order(
        search, recipe, manner, MIN(round + search->board->sampling->attempt % 3, LAYOUT_ROUNDS));
    if (!recipe->ringed && !recipe->outer)
        grow_begun(search, recipe);
    lay_areas(search, &order, manner);
}

/* Takes away the rings that had no room for an inner area. Returns whether too few are left. */
static bool erase_vacant(struct search *search, const struct recipe *inner)
{
    for (uint32_t label;
         (label = draw_vacant(search, inner)) &&
         keep_within(search, erase_area(search, inner->outer, label), TOO_COSTLY - 1);)
        ;
    return inner->outer->areas->count < inner->outer->shapes->is.low ||
           inner->areas->count < inner->shapes->is.low;
}

/* Returns how far the layer is from having the areas that it needs, in areas. */
static int64_t lay_all(struct search *search, uint32_t round)
{
    /* Every other attempt paints even a mosaic area by area, which heeds more kinds of rule. */
    const bool is_divided =
        search->draft->stage == 0 && search->board->sampling->attempt % 2 == 0 && is_mosaic(search);
    int64_t lack = is_divided ? lay_mosaic(search) : 0;
    for (uint64_t done = 0;;) {
        struct recipe *next = NULL;
        EACH_RECIPE (each, search)
            if (is_at_hand(search, each) && each->figure->casting == FIGURE &&
                (!is_divided || each->outer) && rank_of(search, each) > done &&
                (!next || rank_of(search, each) < rank_of(search, next)))
                next = each;
        if (!next || !board_goes_on(search->board))
            break;
        done = rank_of(search, next);
        lay_recipe(search, next, round);
        for (uint32_t try = 0; next->outer && next->outer->ringed && try < LAYOUT_ROUNDS &&
                               erase_vacant(search, next);
             try++) {
            lay_recipe(search, next->outer, round);
            lay_recipe(search, next, round);
        }
        lack += MAX(next->shapes->is.low - next->areas->count, 0);
    }
    EACH_RECIPE (each, search) {
        if (is_at_hand(search, each) && each->figure->is_joined && !each->shapes->of->walk.via) {
            link_all(search, each);
            lack += each->figure->casting == NETWORK && each->figure->shore == NO_FACE
                        ? MAX((int64_t)each->areas->count - parts_of(search->board, each), 0)
                        : 0;
        }
        EACH_TRACKER (tracker, search->draft)
            if (is_at_hand(search, each) && sum_sign(search, tracker, each))
                lack +=
                    tracker->total / FINE_UNIT / MAX(2 * each->usual, search->board->cells / 32);
    }
    EACH_TRACKER (tracker, search->draft)
        if (tracker->kind == SUM_PATTERN && tracker->is_active)
            lack += tracker->total / UNIT * 16 / search->board->cells;
    return lack;
}

/* A fill in trouble takes the tiles of figures and ways after all. They are in the way. */
static uint32_t bare_face(const struct search *search, uint32_t cell)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[search->draft->stage];
    const uint32_t face = layer->grid[cell], ground = layer->background;
    return (board->roles[face] & ROLE_WAY) && ground != NO_FACE && !search->looks[face].arms &&
                   !is_fixture(board, layer, cell) && masks_allow(board, layer, cell, ground)
               ? ground
               : face;
}

static void restore(struct search *search, const uint32_t *faces)
{
    for (uint32_t cell = 0; cell < search->board->cells; cell++)
        draft_put(search->draft, search->draft->stage, cell, faces[cell]);
    keep_within(search, true, TOO_COSTLY - 1);
}

void areas_construct(struct search *search)
{
    struct board *board = search->board;
    const uint32_t *grid = board->layers[search->draft->stage].grid;
    const size_t size = board->cells * sizeof *grid;
    bool has_work = false;
    EACH_TRACKER (tracker, search->draft)
        EACH_RECIPE (each, search)
            if (tracker->kind == GRAPH_AREAS && tracker->areas == each->areas &&
                tracker->is_active && each->sample && is_at_hand(search, each))
                lay_copies(search, each, tracker);
    EACH_RECIPE (each, search)
        has_work |= is_at_hand(search, each) &&
                    (each->figure->casting == FIGURE || each->figure->is_joined);
    uint32_t *bare = has_work ? memory_new(2, size) : NULL;
    if (!has_work || !board_had_memory(board, bare))
        return;
    uint32_t *best = bare + board->cells;
    int64_t least = INT64_MAX;
    for (uint32_t cell = 0; cell < board->cells; cell++)
        bare[cell] = bare_face(search, cell);
    search->draft->horizon = UINT32_MAX;
    for (uint32_t round = 0;
         round < LAYOUT_ROUNDS && least > 0 && board_spend(board, board->cells / 16); round++) {
        restore(search, bare);
        const int64_t lack = lay_all(search, round);
        clock_trace(board->budget->clock, "layer %" PRIu32 ": areas are laid, and %" PRId64 " lack",
                    search->draft->stage, lack);
        if (lack < least)
            memcpy(best, grid, size);
        least = MIN(least, lack);
    }
    if (least != INT64_MAX)
        restore(search, best);
    free(bare);
    EACH_RECIPE (each, search)
        if (is_at_hand(search, each) && each->figure->casting != LOOSE &&
            !each->shapes->of->walk.via)
            reach_loops(search, each);
    search->draft->horizon = FIRST_HORIZON;
}

void areas_link_ways(struct search *search)
{
    search->draft->horizon = UINT32_MAX;
    EACH_RECIPE (each, search)
        if (is_at_hand(search, each) && each->figure->is_joined && each->shapes->of->walk.via)
            link_all(search, each);
    search->draft->horizon = FIRST_HORIZON;
}

/* The loops that mending has left by chance are mostly tiny, so they make way for proper ones. */
void areas_loop_ways(struct search *search)
{
    EACH_RECIPE (each, search)
        EACH_TRACKER (tracker, search->draft)
            if (tracker->kind == GRAPH_AREAS && tracker->areas == each->areas &&
                tracker->is_active && is_at_hand(search, each) &&
                each->figure->casting == NETWORK && each->shapes->of->walk.via &&
                each->shapes->loops.low > 0) {
                tracker->is_active = false;
                clear_clutter(search, each->layer);
                draft_activate(search->draft, tracker);
                reach_loops(search, each);
            }
}

/* Polish */

/* Cut in the middle, a link would leave two stubs that lead nowhere. */
static bool carries_link(const struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const uint32_t face = recipe->layer->grid[cell];
    const struct labelled *cells = recipe->areas->cells;
    bool is_in_square = false;
    if (!recipe->figure->is_joined || !recipe->figure->is_own[face] || search->looks[face].arms)
        return false;
    for (int32_t i = 0; recipe->brush == 1 && i < 4; i++) {
        const uint32_t head = board_offset(search->board, cell, -(i % 2), -(i / 2));
        is_in_square |= head != NO_CELL && (cells[head].bits & HEADS_SQUARE);
    }
    const uint32_t arms = word_count(cells[cell].bits & SIDE_BITS);
    return map_is_of_squares(search->board->map) ? !is_in_square && arms > 1 : arms == 2;
}

bool areas_need(const struct search *search, const struct layer *layer, uint32_t cell)
{
    const struct board *board = search->board;
    const int32_t side = 2 * WIDEST_FRINGE + 1;
    for (int32_t i = 0; (board->roles[layer->grid[cell]] & ROLE_FRINGE) && i < side * side; i++) {
        const uint32_t near = board_offset(board, cell, i % side - side / 2, i / side - side / 2);
        if (near != NO_CELL && (board->roles[layer->grid[near]] & ROLE_SHAPED))
            return true;
    }
    EACH_RECIPE (each, search)
        if (each->layer == layer && carries_link(search, each, cell))
            return true;
    return false;
}

static void reach_aims(struct search *search, const struct tracker *tracker)
{
    const struct census *census = tracker->census;
    for (size_t i = 0; i < census->sizes.list.count * census->subject_count; i++) {
        const uint32_t group = (uint32_t)census->sizes.list.at[i / census->subject_count].key;
        const uint64_t key = key_of((uint32_t)(i % census->subject_count), group);
        const int64_t aim = draw_aim(search, census_bounds(tracker, group)),
                      gap = search->draft->aim_gap;
        for (uint32_t failures = 0; violations_get(&census->numbers, key) < aim && failures < 3;) {
            const uint32_t number = violations_get(&census->numbers, key);
            failures += !keep_within(search,
                                     change_census(search, tracker, key, true) &&
                                         search->draft->aim_gap <= gap &&
                                         violations_get(&census->numbers, key) > number,
                                     0);
        }
    }
}

/* Moves of single cells leave specks and spikes. Each goes if no rule needs it. */
static void smooth_outlines(struct search *search, const struct recipe *recipe)
{
    struct board *board = search->board;
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 16 == 0); cell++) {
        const bool is_inside = label_at(recipe->areas, cell);
        const int64_t gap = search->draft->aim_gap;
        uint32_t unlike = 0;
        EACH_UPRIGHT_SIDE(side, board->map)
        {
            const uint32_t next = board_step(board, cell, side);
            unlike += next != NO_CELL && !label_at(recipe->areas, next) == is_inside;
        }
        if (unlike + 1 < board->map->lattice->turn_count || map_is_hole(board->map, cell) ||
            recipe->layer->grid[cell] != (is_inside ? recipe->figure->face : ground_of(recipe)))
            continue;
        shape_begin(search);
        shape_take(search, cell);
        keep_within(search, paint(search, recipe, !is_inside) && search->draft->aim_gap <= gap, 0);
    }
}

/* Mending may have left a rectangle smaller than its place. */
static void fill_places(struct search *search, struct recipe *recipe)
{
    const struct labelling *areas = recipe->areas;
    for (uint32_t label = 1; label < areas->tracts.count; label++)
        while (areas->tracts.at[label].cells &&
               keep_within(search, resize(search, recipe, label, 1), 0))
            ;
}

void areas_polish(struct search *search)
{
    EACH_RECIPE (each, search)
        if (each->fills_outer && each->figure->casting == FIGURE && is_at_hand(search, each))
            fill_places(search, each);
    EACH_RECIPE (each, search)
        if (each->figure->casting == FIGURE && !each->figure->is_box && !each->is_line &&
            each->least > 1 && search_may_change(search, 1U << each->layer->number))
            smooth_outlines(search, each);
    EACH_RECIPE (each, search)
        if (is_at_hand(search, each) && each->figure->casting == NETWORK)
            reach_loops(search, each);
    EACH_TRACKER (each, search->draft)
        if (each->kind == SUM_AREAS && each->stage == search->draft->stage &&
            !each->census->things.class_count)
            reach_aims(search, each);
}
