/* Moves for a count of areas, or for a count in each area or piece. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/placing.h"

static bool census_is_short(const struct tracker *tracker, uint64_t key)
{
    return violations_get(&tracker->census->numbers, key) <
           census_bounds(tracker, (uint32_t)key).low;
}

static struct wanted wanted_in_group(const struct search *search, const struct tracker *tracker,
                                     uint64_t key)
{
    return (struct wanted){tracker->census->things.selector, tracker->census->parts[key >> 32],
                           census_box(search->board, tracker, (uint32_t)key), tracker,
                           .key = (uint32_t)key};
}

bool change_census(struct search *search, const struct tracker *tracker, uint64_t key, bool adds)
{
    const struct thing_set *things = &tracker->census->things;
    const struct wanted wanted = wanted_in_group(search, tracker, key);
    const uint32_t class =
        tracker->constraint->area_sum.sum.each
            ? (uint32_t)(key >> 32)
            : search_draw(search, things->class_count + (things->index->layers != 0));
    if (class >= things->class_count)
        return adds ? add_thing(search, &wanted)
                    : remove_some_thing(search, things->index, &wanted);
    struct recipe *recipe = recipe_of(search, things->classes[class]);
    uint32_t label = 0;
    if (adds && (!recipe || recipe->areas->count < recipe->shapes->is.high))
        return add_area(search, recipe, wanted.box);
    for (uint32_t try = 0; !adds && !label && try < SEED_TRIES; try++) {
        const uint32_t cell = draw_cell(search, wanted.box);
        label = census_group_has(search->board, tracker, wanted.key, cell)
                    ? label_at(things->classes[class], cell)
                    : 0;
    }
    if (!erase_area(search, recipe, adds ? draw_area(search, recipe->areas) : label))
        return false;
    return (!adds && recipe->areas->count > recipe->shapes->is.low) ||
           add_area(search, recipe, adds ? wanted.box : recipe->shapes->of->in.box);
}

static bool recount(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return change_census(search, tracker, key, census_is_short(tracker, key));
}

/* Out of a group that has too many, or into one that has too few. */
static bool move_counted(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct wanted group = wanted_in_group(search, tracker, key);
    const struct wanted anywhere = {.part = group.part, .box = map_box(search->board->map)};
    const bool is_short = census_is_short(tracker, key);
    struct item item;
    return draw_thing(search, tracker->census->things.index, is_short ? &anywhere : &group,
                      &item) &&
           move_thing(search, item, is_short ? &group : &anywhere);
}

static bool reshape_group(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct item piece =
        item_of_key(board, tracker->constraint->area_sum.per_piece.parts ? (uint32_t)key : 0);
    return piece.is_piece
               ? move_thing(search, piece, NULL)
               : reshape_near(search, draw_cell(search, census_box(board, tracker, (uint32_t)key)));
}

static bool stir_group(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct census *census = tracker->census;
    const uint32_t cell = draw_cell(search, census_box(search->board, tracker, (uint32_t)key));
    const struct labelling *areas =
        census->things.class_count ? *census->things.classes : census->per;
    return cell != NO_CELL && stir(search,
                                   areas && search_chance(search, 2) ? &areas->class->walk.through
                                                                     : census->things.selector,
                                   cell);
}

const struct move census_moves[MOST_MOVES] = {{"count", recount, .least_stall = 0},
                                              {"move", move_counted, .least_stall = 1},
                                              {"reshape", reshape_group, .least_stall = 8},
                                              {"stir", stir_group, .least_stall = 16}};
