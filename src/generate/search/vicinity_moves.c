/* Moves for a thing that has too many or too few others near it. */
#include "generate/areas/areas.h"
#include "generate/cost/proximity.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

struct partner_draw {
    struct search *search;
    struct item item;
    uint32_t count;
};

static bool offer_partner(void *data, struct item item)
{
    struct partner_draw *draw = data;
    if (search_chance(draw->search, ++draw->count))
        draw->item = item;
    return draw->count < MOST_SITES;
}

/* The thing of a key or, where it has too many near it, just as well one of those. */
static struct item draw_culprit(struct search *search, const struct tracker *tracker, uint64_t key,
                                const struct selector **of, bool *lacks)
{
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    const struct item item = item_of_key(search->board, key);
    struct partner_draw draw = {search, item, 0};
    proximity_scan(search->board, tracker->proximity, item, false, offer_partner, &draw);
    *lacks = proximity_count(search->board, tracker->proximity, item, sum->is.low) < sum->is.low;
    const bool takes_partner =
        !*lacks && search_may_change(search, 1U << draw.item.layer) &&
        (!search_may_change(search, 1U << item.layer) || search_chance(search, 2));
    *of = takes_partner ? &sum->to : &sum->of;
    return takes_partner ? draw.item : item;
}

static bool is_counted(const struct search *search, struct item item)
{
    return is_fixture(search->board, &search->board->layers[item.layer], item.cell) ||
           item.layer > 0;
}

static bool bring_partner(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *of, *to = &tracker->constraint->vicinity.to;
    bool lacks;
    const struct item item = draw_culprit(search, tracker, key, &of, &lacks);
    if (!lacks)
        return (is_counted(search, item) || search->looks[item.face].arms) &&
               remove_thing(search, item);
    const struct box box =
        draw_box_round(search, item, tracker->proximity->reach + tracker->proximity->to->extent);
    return add_thing(
        search,
        &(struct wanted){to, .box = box, .evicts = search->stall > 4 && search_chance(search, 2)});
}

static bool move_culprit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *of;
    bool lacks;
    const struct item item = draw_culprit(search, tracker, key, &of, &lacks);
    return is_counted(search, item) && move_thing(search, item, NULL);
}

static bool flip_culprit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *of;
    bool lacks;
    struct item item = draw_culprit(search, tracker, key, &of, &lacks);
    if (lacks && search_chance(search, 2)) {
        of = &tracker->constraint->vicinity.to;
        item.cell = draw_cell(search, draw_box_round(search, item, tracker->proximity->reach));
    }
    return item.cell != NO_CELL && flip(search, of, &item.cell, 1);
}

static bool stir_vicinity(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct vicinity_sum *sum = &tracker->constraint->vicinity;
    return stir(search, search_chance(search, 2) ? &sum->of : &sum->to,
                item_of_key(search->board, key).cell);
}

static bool reshape_vicinity(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *of;
    bool lacks;
    return reshape_near(search, draw_culprit(search, tracker, key, &of, &lacks).cell);
}

const struct move vicinity_moves[MOST_MOVES] = {
    {"move", move_culprit, .least_stall = 0},
    {"partner", bring_partner, .least_stall = 0},
    {"flip", flip_culprit, .least_stall = 0},
    {"stir", stir_vicinity, .least_stall = 2},
    {"reshape", reshape_vicinity, .least_stall = 2, .needs_figures = true}};
