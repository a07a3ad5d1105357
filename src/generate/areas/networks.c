/* Links the parts of each network, and gives areas their loops. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/construct.h"

/* The number and the size of the passages cannot be right until all links are there. */
static int64_t harm_of_link(struct search *search, const struct recipe *recipe)
{
    int64_t harm = harm_of(search, link_some_area(search, recipe));
    EACH_RECIPE (passage, search)
        if (harm != TOO_COSTLY && passage->tracker && passage->figure->casting == LOOSE &&
            passage->shapes->is.high == 1 && passage->figure->face == recipe->figure->face)
            harm -= MAX(passage->tracker->total - passage->tracker->settled_total, 0);
    return harm;
}

/* The areas that a network may be left with. */
static uint32_t parts_of(const struct board *board, const struct recipe *recipe)
{
    return recipe->figure->is_by_storey ? (uint32_t)map_depth(board->map) : 1;
}

int64_t link_all(struct search *search, const struct recipe *recipe)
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
    return MAX((int64_t)recipe->areas->count - parts_of(search->board, recipe), 0);
}

void reach_loops(struct search *search, struct recipe *recipe)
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

void areas_watch_networks(struct search *search, bool watches)
{
    EACH_RECIPE (each, search) {
        if (!each->waits || each->tracker->stage != search->draft->stage)
            continue;
        each->tracker->is_active = false;
        if (!watches)
            continue;
        draft_activate(search->draft, each->tracker);
        search->lowest = search->lowest_changed = 0;
        search->draft->horizon = UINT32_MAX;
        reach_loops(search, each);
        search->draft->horizon = FIRST_HORIZON;
        search->lowest = search->draft->stage;
    }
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
        if (each->tracker && each->tracker->is_active && is_at_hand(search, each) &&
            each->figure->casting == NETWORK && each->shapes->of->walk.via &&
            each->shapes->loops.low > 0) {
            each->tracker->is_active = false;
            clear_clutter(search, each->layer);
            draft_activate(search->draft, each->tracker);
            reach_loops(search, each);
        }
}
