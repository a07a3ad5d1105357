/* The construction of a layer's areas: in which order and manner they are laid, and which are kept.
 */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/board/masks.h"
#include "generate/search/edits.h"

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

/* A size round the mean of what is still to be laid. Late proposals shrink toward the least. */
static int64_t draw_next_size(struct search *search, const struct order *order, uint32_t failures)
{
    const struct recipe *recipe = order->recipe;
    const int64_t left = order->count - recipe->areas->count;
    const int64_t mean = (order->cells - recipe->areas->members.count) / MAX(left, 1);
    int64_t cells = draw_cells(search, recipe, mean);
    /* The last one makes up the sum. */
    if (left <= full_orbit(search->board->map) &&
        (order->is_share || (order->favoured && recipe->shapes->is.high == 1)))
        cells = clamped(mean, recipe->least, recipe->most);
    const int64_t excess = cells - recipe->least, late = INT64_C(2) * PROPOSALS_COMPARED;
    return cells -
           (excess * MAX(failures, late) / LAYING_FAILURES - excess * late / LAYING_FAILURES);
}

/* Under a symmetry an area is its own image where no whole set of images is wanted any more. */
static bool goes_in_middle(const struct map *map, const struct order *order, uint32_t failures,
                           bool begins_there)
{
    const int64_t images = full_orbit(map), count = order->recipe->areas->count;
    const struct range is = order->recipe->shapes->is;
    if (images == 1)
        return false;
    return (order->count - count < images && (count + images > is.high || failures % 2 == 0)) ||
           (begins_there && count == 0 && is.high > is.low && failures < PROPOSALS_COMPARED / 2);
}

/* The more proposals have failed in a row, the less the next one asks for. It has no seed yet. */
static struct proposal draw_proposal(struct search *search, const struct order *order,
                                     enum manner manner, uint32_t failures, bool begins_in_middle)
{
    struct recipe *recipe = order->recipe;
    const bool is_box = recipe->figure->is_box;
    const bool keeps_apart = is_box ? manner == SCATTERED && !order->is_share
                                    : manner == SCATTERED || recipe->is_bridged;
    return (struct proposal){
        recipe,
        .cells = draw_next_size(search, order, failures),
        .spare = keeps_apart ? MAX(SPARE_GAP - (int32_t)failures / 2, 0) : 0,
        .hugs = failures > PROPOSALS_COMPARED && failures % 2,
        .is_picky = manner == SCATTERED && !recipe->outer && recipe->shapes->is.high > 1 &&
                    failures < PROPOSALS_COMPARED / 2,
        .is_central = goes_in_middle(search->board->map, order, failures, begins_in_middle)};
}

/* Finds a place for a proposal and paints it. Returns the harm for each new area, or TOO_COSTLY. */
static int64_t try_proposal(struct search *search, const struct order *order, enum manner manner,
                            uint32_t failures, struct proposal *proposal)
{
    const struct recipe *recipe = order->recipe;
    const int64_t count = recipe->areas->count;
    const bool is_split = manner == PARTITIONED && !proposal->is_central &&
                          failures < PROPOSALS_COMPARED && count < order->count;
    if (is_split) {
        proposal->cells = order->free;
        proposal->hugs = true;
    }
    struct box box = failures < PROPOSALS_COMPARED || (recipe->outer && recipe->outer->ringed)
                         ? aim_within(search, order, proposal)
                         : recipe->shapes->of->in.box;
    if (failures > LAYING_FAILURES / 2 && count < recipe->shapes->is.low)
        evict(search, recipe, &box);
    const bool is_made =
        find_seed(search, proposal, box, manner != SCATTERED && !is_split) &&
        (is_split ? partition(search, proposal, order->count) : propose(search, proposal));
    const int64_t harm = harm_of(search, is_made), added = recipe->areas->count - count;
    return harm == TOO_COSTLY || added <= 0 ? TOO_COSTLY : harm / added;
}

/*
 * An area may do as much harm as the last one did. One that a rule needs may, after a few
 * proposals, do as much as the best of those.
 */
static void lay_areas(struct search *search, const struct order *order, enum manner manner)
{
    const struct recipe *recipe = order->recipe;
    const struct labelling *areas = recipe->areas;
    const struct range is = recipe->shapes->is;
    const int64_t loops = recipe->shapes->loops.low;
    const bool begins_in_middle = recipe->is_bridged || search_chance(search, 3);
    int64_t usual = 0, least = TOO_COSTLY;
    for (uint32_t failures = 0; failures < LAYING_FAILURES && board_spend(search->board, 1);) {
        const bool lacks_number = areas->count < is.low;
        const bool lacks_cells =
            order->is_share && order->cells - areas->members.count >= recipe->least;
        if (areas->count >= order->count && !(lacks_cells && areas->count < is.high))
            break;
        struct proposal proposal = draw_proposal(search, order, manner, failures, begins_in_middle);
        const int64_t harm = try_proposal(search, order, manner, failures, &proposal);
        if (failures >= PROPOSALS_COMPARED && least != TOO_COSTLY && (lacks_number || lacks_cells))
            usual = MAX(usual, least + (failures - PROPOSALS_COMPARED) * least / 8);
        /* Its loops are made later, so it is no harm that it has none. */
        const int64_t excused = loops ? loops * UNIT + FLAW_AMOUNT - (lacks_number ? UNIT : 0) : 0;
        const bool is_kept =
            harm <= MAX(usual, excused) + (recipe->figure->is_box ? 0 : proposal.cells / 8) &&
            areas->count <= is.high;
        draft_settle(search->draft, is_kept);
        least = is_kept ? TOO_COSTLY : MIN(least, harm);
        usual = is_kept ? MIN(usual, harm) : usual;
        failures = is_kept ? 0 : failures + 1;
    }
}

/*
 * The lowest is laid first: those that others lie in, then those of a small region, those that need
 * no partner, those that leave room for others, and the larger. No two are equal.
 */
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
    const bool fills = recipe->figure->is_box &&
                       MIN(recipe->shapes->is.high, search->board->cells) * recipe->most * 100 >=
                           (int64_t)recipe->shapes->of->in.size * FILLED_PERCENT;
    const uint32_t first = !recipe->is_bridged ? SCATTERED : fills ? PARTITIONED : SNUG;
    const enum manner manner = (first + round + search->board->sampling->attempt / 3) % MANNERS;
    return manner == PARTITIONED && (!recipe->figure->is_box || recipe->fills_outer) ? first
                                                                                     : manner;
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

/* The figure of the layer that is next after the rank `done`, or NULL. */
static struct recipe *next_to_lay(const struct search *search, uint64_t done, bool only_inner)
{
    struct recipe *next = NULL;
    EACH_RECIPE (each, search)
        if (is_at_hand(search, each) && each->figure->casting == FIGURE &&
            (!only_inner || each->outer) && rank_of(search, each) > done &&
            (!next || rank_of(search, each) < rank_of(search, next)))
            next = each;
    return next;
}

/* Returns how far the layer is from having the areas that it needs, in areas. */
static int64_t lay_all(struct search *search, uint32_t round)
{
    /* Every other attempt paints even a mosaic area by area, which heeds more kinds of rule. */
    const bool is_divided =
        search->draft->stage == 0 && search->board->sampling->attempt % 2 == 0 && is_mosaic(search);
    int64_t lack = is_divided ? lay_mosaic(search) : 0;
    for (struct recipe *next = next_to_lay(search, 0, is_divided);
         next && board_goes_on(search->board);
         next = next_to_lay(search, rank_of(search, next), is_divided)) {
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
            const int64_t unlinked = link_all(search, each);
            if (each->figure->casting == NETWORK && each->figure->shore == NO_FACE)
                lack += unlinked;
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
    EACH_TRACKER (tracker, search->draft) {
        const struct recipe *recipe =
            tracker->kind == GRAPH_AREAS ? recipe_of(search, tracker->areas) : NULL;
        if (recipe && recipe->sample && tracker->is_active && is_at_hand(search, recipe))
            lay_copies(search, recipe);
    }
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
