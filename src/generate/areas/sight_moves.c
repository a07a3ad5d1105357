/* Moves for a vicinity sum in which areas are things, or cells block the line of sight. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/edits.h"
#include "generate/search/placing.h"
#include "scenario/sight.h"

/* A thing of `of` that has too many close to it or too few. */
struct sighting {
    bool lacks;
    uint64_t things[2]; /* itself and, if it has too many, one of those */
    uint32_t cells[2];  /* of each; near the other, or at its rim */
};

static struct sighting draw_sighting(struct search *search, const struct tracker *tracker,
                                     uint64_t key)
{
    const struct range is = tracker->constraint->sight.sum.is;
    const struct sight_tracker *sight = tracker->sight;
    const struct labelling *areas = thing_areas(search->draft, key);
    const int64_t count = sight_count(search->draft, tracker, key, most_worth_counting(is));
    struct sighting own = {.lacks = count < is.low || count == 0, .things = {key, key}};
    if (!own.lacks) {
        const struct violation other =
            sight->found.list.at[search_draw(search, sight->found.list.count)];
        own.things[1] = other.key;
        own.cells[1] = other.amount - 1;
    }
    if (areas && sight->is_by_cell)
        own.things[0] = key_of(areas->number, label_at(areas, own.cells[0] = (uint32_t)key));
    else
        own.cells[0] = areas
                           ? walk_to_rim(search, areas, draw_cell_of(search, areas, (uint32_t)key))
                           : item_of_key(search->board, key).cell;
    return own;
}

static bool move_sighted(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct sighting own = draw_sighting(search, tracker, key);
    const uint64_t thing = own.things[!own.lacks && search_chance(search, 2)];
    const struct labelling *areas = thing_areas(search->draft, thing);
    if (areas)
        return search->stall > 4 && relay_area(search, recipe_of(search, areas), (uint32_t)thing);
    const struct item item = item_of_key(search->board, thing);
    return (item.layer > 0 || is_fixture(search->board, search->board->layers, item.cell)) &&
           move_thing(search, item, NULL);
}

/* An area that lacks a door gets a corridor with it. */
static bool bring_partner(struct search *search, const struct tracker *tracker, struct sighting own)
{
    const struct thing_set *to = &tracker->sight->to;
    const struct box box = draw_box_round(search, (struct item){.cell = own.cells[0]},
                                          tracker->sight->reach + to->index->extent + 1);
    const uint32_t class = search_draw(search, to->class_count + (to->index->layers != 0));
    struct item item;
    if (class < to->class_count)
        return search_chance(search, 2)
                   ? add_area(search, recipe_of(search, to->classes[class]), box)
                   : reshape_near(search, draw_cell(search, box));
    EACH_RECIPE (each, search)
        if (each->figure->is_joined && label_at(each->areas, own.cells[0]) &&
            selector_has_own(search, to->selector, each) && each->figure->casting == NETWORK &&
            (search->stall < 16 || search_chance(search, 2)))
            return link_loop(search, each, own.cells[0], LOOP_WALK / 2);
    if (search_chance(search, 3) &&
        draw_thing(search, to->index, &(struct wanted){.box = map_box(search->board->map)},
                   &item) &&
        is_fixture(search->board, &search->board->layers[item.layer], item.cell))
        return move_thing(search, item, &(struct wanted){.box = box});
    return add_thing(search, &(struct wanted){to->selector, .box = box});
}

static bool change_partners(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct sighting own = draw_sighting(search, tracker, key);
    if (own.lacks)
        return bring_partner(search, tracker, own);
    const bool other = search_chance(search, 2);
    struct recipe *recipe = recipe_of(search, thing_areas(search->draft, own.things[other]));
    if (recipe)
        return resize_at(search, recipe, own.cells[other],
                         -search_draw_size(search, 1, SMOOTH_CELLS / 2));
    return !(own.things[other] >> 32) &&
           remove_thing(search, item_of_key(search->board, own.things[other]));
}

/* Puts something in the line of sight, or takes something out of the way. */
static bool change_blockers(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct map *map = search->board->map;
    const struct selector *blocked_by = &tracker->constraint->sight.blocked_by;
    if (!blocked_by->parts)
        return false;
    const struct sighting own = draw_sighting(search, tracker, key);
    uint32_t cell = draw_cell(search,
                              box_grown(cell_box(map, own.cells[0]), tracker->sight->reach / 2)),
             seen = 0;
    for (struct sight_line line = sight_line_of(map, own.cells[0], own.cells[1]);
         !own.lacks && sight_line_next(&line);)
        cell = search_chance(search, ++seen)
                   ? map_locate(map, (struct point){line.x, line.y, line.z})
                   : cell;
    if (cell == NO_CELL || board_matches(search->board, blocked_by, cell) != own.lacks)
        return false;
    EACH_RECIPE (each, search)
        if (each->figure->casting == FIGURE && selector_has_own(search, blocked_by, each))
            return own.lacks || search_chance(search, 2)
                       ? reshape_near(search, cell)
                       : add_area(search, each, cell_box(map, cell));
    return own.lacks || search_chance(search, 2)
               ? flip(search, blocked_by, &cell, 1)
               : add_thing(search, &(struct wanted){blocked_by, .box = cell_box(map, cell)});
}

static bool stir_sighted(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct sighting own = draw_sighting(search, tracker, key);
    const bool other = search_chance(search, 2);
    const struct thing_set *things = other ? &tracker->sight->to : &tracker->sight->of;
    const struct selector *of =
        things->class_count ? &(*things->classes)->class->walk.through : things->selector;
    const uint32_t cell = own.cells[other && !own.lacks];
    return search_chance(search, 2) ? flip(search, of, &cell, 1) : stir(search, of, cell);
}

static bool reshape_sighted(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return reshape_near(search, draw_sighting(search, tracker, key).cells[0]);
}

const struct move sight_moves[MOST_MOVES] = {{"move", move_sighted, .least_stall = 0},
                                             {"partner", change_partners, .least_stall = 0},
                                             {"block", change_blockers, .least_stall = 2},
                                             {"reshape", reshape_sighted, .least_stall = 4},
                                             {"stir", stir_sighted, .least_stall = 16}};
