/* Moves for the number and the measures of areas, and for the sums and graphs of their tiles. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/edits.h"
#include "generate/search/placing.h"

/* A straight wall from rim to rim. */
static bool split_area(struct search *search, const struct recipe *recipe, uint32_t label)
{
    if (!label)
        return false;
    const struct map *map = search->board->map;
    const uint32_t half = map->lattice->turn_count / 2;
    struct point start = map_position(map, draw_cell_of(search, recipe->areas, label));
    const uint32_t first = search_draw(search, half);
    shape_begin(search);
    for (start.z = 0; start.z < map_depth(map); start.z++)
        for (int32_t i = 0; map_locate(map, start) != NO_CELL && i < 2 * recipe->gap; i++) {
            uint32_t cell = map_step(map, map_locate(map, start), first + 1, i / 2);
            for (uint32_t left = FIRST_HORIZON; left && label_at(recipe->areas, cell) == label;
                 left--) {
                shape_take(search, cell);
                cell = board_step(search->board, cell, first + half * (uint32_t)(i % 2));
            }
        }
    return paint(search, recipe, false);
}

/* Takes all outside an area that hangs on a cell, by corners too. False unless it is a small hole.
 */
static bool take_hole(struct search *search, const struct labelling *areas, uint32_t label,
                      uint32_t cell)
{
    const struct shaper *shaper = search->shaper;
    const size_t most = (size_t)SMOOTH_CELLS << MIN(search->stall, 8);
    shape_begin(search);
    shape_take(search, cell);
    for (size_t i = 0; i < 9 * shaper->shape.count; i++) {
        if (map_is_of_hexagons(search->board->map) && i % 9 % 8 == 0)
            continue; /* two steps away */
        const uint32_t next = board_offset(search->board, shaper->shape.at[i / 9],
                                           (int32_t)(i % 3) - 1, (int32_t)(i / 3 % 3) - 1);
        if (next == NO_CELL || shaper->shape.count > most ||
            !board_spend(search->board, i % 16 == 0))
            return false;
        if (label_at(areas, next) != label)
            shape_take(search, next);
    }
    return true;
}

/*
 * The square over the top left of a hole has the area to the west, the east and the south-west. Any
 * hexagon at the rim may be beside one. Returns the cell of the hole, or NO_CELL.
 */
static uint32_t hole_beside(const struct board *board, const struct labelling *areas, uint32_t cell)
{
    const uint32_t bits = areas->cells[cell].bits, below = board_step(board, cell, SOUTH);
    if (map_is_of_hexagons(board->map))
        return (bits >> EAST & 3) == 1 ? below : NO_CELL;
    return (bits & ALL_SIDES & ~(1U << NORTH)) == (1U << EAST | 1U << WEST) && below != NO_CELL &&
                   label_at(areas, board_step(board, below, WEST)) == label_at(areas, cell)
               ? below
               : NO_CELL;
}

static bool fill_hole(struct search *search, const struct recipe *recipe, uint32_t label)
{
    const struct labelling *areas = recipe->areas;
    uint32_t cell = draw_cell_of(search, areas, label);
    for (uint32_t left = areas->tracts.at[label].cells;
         left && board_spend(search->board, left % 32 == 0); left--, cell = areas->after[cell]) {
        const uint32_t hole = hole_beside(search->board, areas, cell);
        if (hole != NO_CELL && take_hole(search, areas, label, hole))
            return paint(search, recipe, true);
    }
    return false;
}

/* Takes up a way as far as the next fork or room on either side. */
static bool cut_way(struct search *search, const struct recipe *recipe, uint32_t label)
{
    const struct labelling *areas = recipe->areas;
    const struct shaper *shaper = search->shaper;
    const uint32_t *grid = recipe->layer->grid;
    uint32_t cell = draw_cell_of(search, areas, label);
    for (uint32_t try = 0; try < FEWEST_SITES && !recipe->figure->is_own[grid[cell]]; try++)
        cell = draw_cell_of(search, areas, label);
    if (search->looks[grid[cell]].arms && search_may_change(search, 1U << recipe->layer->number))
        return retract(search, recipe->layer->number, cell, true) &&
               heal(search, recipe->layer->number, 0);
    shape_begin(search);
    shape_take(search, cell);
    for (size_t i = 0; i < shaper->shape.count; i++)
        for (uint32_t sides = areas->cells[shaper->shape.at[i]].bits & SIDE_BITS; sides;) {
            const uint32_t next = next_linked(search->board, shaper->shape.at[i], &sides);
            if (recipe->figure->is_own[grid[next]] &&
                word_count(areas->cells[next].bits & SIDE_BITS) <= 2)
                shape_take(search, next);
        }
    return paint(search, recipe, false);
}

/* How many cells an area should gain to meet its measures, or lose. */
static int64_t cells_lacking(const struct area_shapes *shapes, const struct area_tract *own)
{
    if (own->cells > shapes->cells.high)
        return shapes->cells.high - own->cells;
    if (own->spans[0] > shapes->width.high || own->spans[1] > shapes->height.high)
        return -MIN(own->spans[0], own->spans[1]);
    if (own->spans[2] > shapes->depth.high)
        return -(int64_t)own->cells / own->spans[2];
    if (own->cells < shapes->cells.low)
        return shapes->cells.low - own->cells;
    return own->spans[0] &&
                   (own->spans[0] < shapes->width.low || own->spans[1] < shapes->height.low ||
                    MAX(own->spans[2], 1) < shapes->depth.low)
               ? MIN(own->spans[0], own->spans[1])
               : 0;
}

static bool square_off(struct search *search, const struct recipe *recipe, uint32_t label)
{
    struct prism own = tract_prism(search->board, recipe->areas, label);
    const bool fills = search_chance(search, 2);
    shape_begin(search);
    own =
        fills ? own : prism_side(own, search_draw(search, own.depth > 1 ? MAX_SIDES : SIDES), true);
    for (int32_t i = 0; i < prism_volume(own) && board_spend(search->board, i % 8 == 0); i++) {
        const uint32_t cell = prism_cell(search->board->map, own, i);
        if ((label_at(recipe->areas, cell) == label) != fills)
            shape_take(search, cell);
    }
    return paint(search, recipe, fills);
}

/* The gentler remedy keeps the areas that there are. */
static bool remedy(struct search *search, const struct tracker *tracker, uint64_t key,
                   bool is_gentle)
{
    const struct area_shapes *shapes = &tracker->constraint->areas;
    struct labelling *areas = tracker->areas;
    struct recipe *recipe = recipe_of(search, areas);
    const uint32_t number = (uint32_t)key;
    if (key == WRONG_NUMBER && areas->count < shapes->is.low)
        return is_gentle ? add_area(search, recipe, shapes->of->in.box)
                         : split_area(search, recipe, draw_area(search, areas));
    if (key == WRONG_NUMBER) {
        /* A pocket of the ground is not worth a canal. */
        const uint32_t label = draw_small_area(search, areas);
        const bool is_pocket = recipe->figure->face == recipe->layer->background &&
                               areas->tracts.at[label].cells < USUAL_CELLS && search->stall < 8;
        return is_gentle && !is_pocket ? link_some_area(search, recipe)
                                       : erase_area(search, recipe, label);
    }
    if (key >> 32 == THIN_CELL) {
        shape_begin(search);
        shape_take(search, number);
        return is_gentle ? resize_at(search, recipe, number, 1) : paint(search, recipe, false);
    }
    const struct area_tract *own = &areas->tracts.at[number];
    const int64_t lacking = cells_lacking(shapes, own);
    if (shapes->is_rectangle && own->cells < tract_volume(own) && is_gentle)
        return square_off(search, recipe, number);
    if (lacking && is_gentle)
        return resize(search, recipe, number, lacking);
    if (lacking < 0 && own->spans[2] <= shapes->depth.high)
        return split_area(search, recipe, number);
    if (lacking || range_has(shapes->loops, tract_loops(own)))
        return erase_area(search, recipe, number);
    if (tract_loops(own) < shapes->loops.low)
        return is_gentle || !recipe->ringed ? add_loop(search, recipe, number)
               : search_chance(search, 2)   ? resize(search, recipe, number, own->cells)
                                            : erase_area(search, recipe, number);
    return is_gentle == is_of_ways(recipe) ? cut_way(search, recipe, number)
                                           : fill_hole(search, recipe, number);
}

static bool mend_gently(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return remedy(search, tracker, key, true);
}

static bool mend_roughly(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return remedy(search, tracker, key, false);
}

/* A cell at which a key is wrong, or may be put right. */
static uint32_t draw_flawed(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct labelling *areas = tracker->areas;
    if (key >> 32 == THIN_CELL)
        return (uint32_t)key;
    const uint32_t label = key == WRONG_NUMBER ? draw_small_area(search, areas) : (uint32_t)key;
    return label ? walk_to_rim(search, areas, draw_cell_of(search, areas, label))
                 : draw_cell(search, areas->class->in.box);
}

static bool reshape_flawed(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return reshape_near(search, draw_flawed(search, tracker, key));
}

static bool relay_flawed(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const uint32_t label = label_at(tracker->areas, draw_flawed(search, tracker, key));
    return relay_area(search, recipe_of(search, tracker->areas), label);
}

/* For areas of pieces, and whatever cannot be painted. */
static bool place_flawed(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct selector *of = &tracker->areas->class->walk.through;
    const uint32_t cell = draw_flawed(search, tracker, key),
                   layer = recipe_of(search, tracker->areas)->layer->number;
    if (cell == NO_CELL)
        return false;
    if (is_fixture(board, &board->layers[layer], cell) && search_chance(search, 2))
        return move_thing(search, placement_at(board, layer, cell, board->layers[layer].grid[cell]),
                          NULL);
    const bool is_few =
        key == WRONG_NUMBER && tracker->areas->count < tracker->constraint->areas.is.low;
    return add_thing(
        search, &(struct wanted){of, .box = is_few ? tracker->areas->class->in.box
                                                   : box_grown(cell_box(board->map, cell), 2)});
}

static bool stir_flawed(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const uint32_t cell = draw_flawed(search, tracker, key);
    return cell != NO_CELL && stir(search, &tracker->areas->class->walk.through, cell);
}

const struct move shape_moves[MOST_MOVES] = {
    {"mend", mend_gently, .paves_way = true},      {"cut", mend_roughly, .paves_way = true},
    {"reshape", reshape_flawed, .least_stall = 3}, {"relay", relay_flawed, .least_stall = 8},
    {"place", place_flawed, .least_stall = 8},     {"stir", stir_flawed, .least_stall = 8}};

/* Sums and graphs */

bool reshape_for_sum(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct tally_group *group = tally_group(tracker->tally, key);
    const int64_t number = tracker->tally->counters[key].number;
    struct recipe *recipe = NULL;
    uint32_t seen = 0;
    EACH_RECIPE (each, search)
        if ((sum_sign(search, tracker, each) || (tracker->tally->is_dense && each->sample)) &&
            search_chance(search, ++seen))
            recipe = each;
    if (!recipe)
        return false;
    if (recipe->sample)
        return search_chance(search, 2)
                   ? relay_area(search, recipe, draw_area(search, recipe->areas))
                   : add_area(search, recipe, group->box);
    const int64_t cells = sum_sign(search, tracker, recipe) *
                          (MIN(MAX(number, group->bounds.low), group->bounds.high) - number);
    uint32_t label = 0;
    for (uint32_t try = 0; !label && try < FEWEST_SITES; try++)
        label = label_at(recipe->areas, draw_cell(search, group->box));
    if (cells > 0 && (!label || search_chance(search, 4)))
        return add_area(search, recipe, group->box);
    if (search_chance(search, 8))
        return cells > 0 ? relay_area(search, recipe, label) : erase_area(search, recipe, label);
    return label && resize(search, recipe, label, cells);
}

bool link_for_graph(struct search *search, const struct tracker *tracker, uint64_t key)
{
    (void)key;
    EACH_RECIPE (each, search)
        if (each->graph == tracker)
            return link_some_area(search, each);
    return false;
}
