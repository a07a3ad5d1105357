/* How many areas of a figure construction is to lay, and how large. */
#include "generate/areas/shaper.h"
#include "generate/odds/logarithm.h"
#include "generate/search/sites.h"

int64_t draw_aim(struct search *search, struct range range)
{
    return range.high == RANGE_OPEN ? range.low : draw_between(search, range.low, range.high);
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

/* Estimates `free` and `favoured` from some cells drawn at random. */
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

/* The cells that the dense sums want of a recipe, or -1. It shares them with those yet unlaid. */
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

/* The cells that its weight earns it against the ground, where no sum says how many. */
static int64_t cells_by_weight(const struct board *board, const struct order *order)
{
    const struct recipe *recipe = order->recipe;
    const uint32_t ground = ground_of(recipe);
    const uint64_t own = board->weights[recipe->figure->face],
                   other = ground == NO_FACE ? own : board->weights[ground];
    if (order->favoured && !recipe->figure->is_box)
        return order->favoured;
    if (recipe->layer->number > 0)
        return 0;
    const int64_t percent = (int64_t)MIN(own * 100 / (own + other + 1),
                                         recipe->is_line ? LINE_PERCENT : GROUND_PERCENT);
    const bool needs_gaps =
        !recipe->outer && (recipe->figure->is_box || recipe->shapes->is.high > 1);
    return order->free * percent / 100 / (needs_gaps ? 2 : 1);
}

/* The areas that there are to be in all. Setbacks make them fewer, or more for one share. */
static int64_t draw_count(struct search *search, const struct order *order, int64_t mean,
                          uint32_t setbacks)
{
    const struct recipe *recipe = order->recipe, *outer = recipe->outer;
    const struct range is = recipe->shapes->is;
    int64_t count = order->cells / mean;
    if (is.high != RANGE_OPEN) {
        const int64_t easiest = order->is_share ? MIN(is.high, order->free) : is.low;
        count = draw_between(search, is.low, MIN(is.high, order->free / recipe->least));
        count += (easiest - count) * setbacks / LAYOUT_ROUNDS;
    }
    /* The mean size of a share's areas stays a quarter off either end of its range. */
    if (order->is_share)
        count =
            clamped(count, order->cells * 4 / (recipe->least + 3 * recipe->most) + 1,
                    order->cells * 4 / (3 * recipe->least + MIN(recipe->most, 5 * recipe->least)));
    /* Each outer area gets one, if there may be so many. */
    if (outer && !order->is_share && outer->areas->count <= is.high)
        count = MAX(recipe->fills_outer || outer->shapes->loops.high == 1 ? 0 : count,
                    outer->areas->count);
    return clamped(count, MAX(is.low, recipe->layer->number == 0 && is.high > 0), is.high);
}

/* The cells that areas of a mean size can have, if their gaps are to fit in the free ground too. */
static int64_t cells_fitting(const struct order *order, int64_t mean, enum manner manner,
                             uint32_t setbacks)
{
    const int64_t side = square_root(mean), pitch = side + order->recipe->gap;
    const int64_t percent = order->recipe->shapes->is.high == 1
                                ? 100
                                : FILLED_PERCENT + (manner == SCATTERED ? 0 : SNUG_PERCENT) -
                                      SETBACK_PERCENT * (int64_t)setbacks;
    return order->free * percent / 100 * side / pitch * side / pitch;
}

/* Until the end, the order's `count` and `cells` leave out the areas that are there already. */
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
        order.cells = cells_by_weight(search->board, &order);
    order.count = draw_count(search, &order, mean, setbacks) - there;
    if (!order.is_share && order.count > 0) {
        mean = has_size ? mean : MAX(order.cells / order.count, mean);
        const int64_t fitting = cells_fitting(&order, mean, manner, setbacks);
        order.cells = MIN(order.count * mean, fitting);
        order.count = clamped(order.cells / recipe->least, is.low - there, order.count);
    }
    recipe->usual = clamped(order.cells / MAX(order.count, 1), recipe->least, recipe->most);
    order.cells += recipe->areas->members.count;
    order.count += there;
    return order;
}
