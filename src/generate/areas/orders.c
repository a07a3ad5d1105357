/* How many areas of a figure construction is to lay, and how large. */
#include "generate/areas/shaper.h"
#include "generate/odds/logarithm.h"
#include "generate/search/sites.h"

int64_t draw_aim(struct search *search, struct range range)
{
    return range.high == RANGE_OPEN
               ? range.low
               : range.low +
                     search_draw(search,
                                 (uint64_t)clamped(range.high - range.low, 0, INT32_MAX) + 1);
}

int64_t draw_cells(struct search *search, const struct recipe *recipe, int64_t mean)
{
    mean = clamped(mean, recipe->least, recipe->most);
    const int64_t spread = MIN(MIN(mean - recipe->least, recipe->most - mean), 2 * mean / 3);
    return MAX(mean - spread + search_draw(search, 2 * (uint64_t)spread + 1), 1);
}

int32_t draw_depth(struct search *search, const struct recipe *recipe, int64_t cells)
{
    int64_t high = recipe->depths.low;
    while (high < recipe->depths.high && 2 * (high + 1) * (high + 1) * (high + 1) <= cells)
        high++;
    return high > recipe->depths.low ? draw_between(search, recipe->depths.low, high)
                                     : (int32_t)high;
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
struct order draw_order(struct search *search, struct recipe *recipe, enum manner manner,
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
