/* Moves for areas, and for the sums that speak of them. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/edits.h"
#include "generate/search/placing.h"
#include "scenario/sight.h"

static struct recipe *recipe_of(const struct search *search, const struct labelling *areas)
{
    EACH_RECIPE (each, search)
        if (each->areas == areas)
            return each;
    return NULL;
}

/* Edits of one area */

bool erase_area(struct search *search, const struct recipe *recipe, uint32_t label)
{
    if (!recipe || !label ||
        recipe->areas->tracts.at[label].cells > LARGEST_ERASED + search->scope / 4)
        return false;
    if (recipe->sample && !search_chance(search, 4))
        return copy_area(search, recipe, label, true, NULL);
    shape_begin(search);
    EACH_CELL_OF (cell, recipe->areas, label)
        shape_take(search, cell);
    return paint(search, recipe, false);
}

struct recipe *evict(struct search *search, const struct recipe *recipe, struct box *box)
{
    const uint32_t cell = draw_cell(search, *box);
    EACH_RECIPE (each, search) {
        const uint32_t label = label_at(each->areas, cell);
        if (label && each != recipe && each->layer == recipe->layer &&
            each->figure->casting == FIGURE && each->figure->outer == recipe->figure->outer) {
            const struct box old = tract_box(search->board, each->areas, label);
            *box = old;
            return erase_area(search, each, label) ? each : NULL;
        }
    }
    return NULL;
}

/* A new room would only trade one violation for another, unless it comes with its corridor. */
static bool join_network(struct search *search, const struct recipe *recipe)
{
    EACH_RECIPE (each, search)
        if (each != recipe && each->figure->casting == NETWORK && each->figure->is_joined &&
            each->areas->count && !recipe->figure->outer &&
            figure_has(search->board, each->figure, recipe->figure->face))
            return search_chance(search, 4) || link_shape(search, each);
    return true;
}

static bool add_area(struct search *search, struct recipe *recipe, struct box box)
{
    if (!recipe)
        return false;
    if (recipe->sample && recipe->areas->count && !search_chance(search, 8))
        return copy_area(search, recipe, draw_area(search, recipe->areas), false, &box);
    struct proposal proposal = {recipe, .cells = draw_cells(search, recipe, recipe->usual)};
    proposal.cells =
        search_chance(search, 2) ? proposal.cells : (proposal.cells + 2 * recipe->least) / 3;
    proposal.hugs = search->stall > 2 && search_chance(search, 3);
    proposal.is_central = search->board->map->symmetry && search_chance(search, 4);
    const bool is_snug = search_chance(search, 4) != recipe->is_bridged;
    if (search->stall > 4 && search_chance(search, 3))
        evict(search, recipe, &box);
    if (range_has((struct range){recipe->least, recipe->most}, (int64_t)box.width * box.height) &&
        search_chance(search, 2)) {
        proposal.cells = (int64_t)box.width * box.height;
        proposal.hugs = true;
    }
    return find_seed(search, &proposal, box, is_snug) && propose(search, &proposal) &&
           join_network(search, recipe);
}

/* Near by, anywhere, or in exchange for an area of another figure. */
static bool relay_area(struct search *search, struct recipe *recipe, uint32_t label)
{
    if (!recipe || !label || (recipe->figure->casting != FIGURE && !recipe->sample))
        return false;
    const struct box old = tract_box(search->board, recipe->areas, label);
    struct box box = recipe->shapes->of->in.box;
    if (recipe->sample)
        return copy_area(search, recipe, label, true, search_chance(search, 2) ? &old : &box);
    if (!erase_area(search, recipe, label))
        return false;
    struct recipe *other = search_chance(search, 3) ? evict(search, recipe, &box) : NULL;
    if (other)
        return add_area(search, recipe, box) && add_area(search, other, old);
    return add_area(search, recipe, search_chance(search, 2) ? box_grown(old, 2) : box);
}

/* The same form, a few cells on. */
static bool shift_area(struct search *search, const struct recipe *recipe, uint32_t label)
{
    const enum side side = search_draw(search, search->board->map->lattice->side_count);
    const int32_t steps = search_draw_size(search, 1, 3);
    if (!erase_area(search, recipe, label))
        return false;
    shape_begin(search);
    EACH_CELL_OF (cell, recipe->areas, label)
        shape_take(search, map_step(search->board->map, cell, side, steps));
    return paint(search, recipe, true);
}

/* Straight on from a cell of an area, to its last. */
static uint32_t walk_to_rim(struct search *search, const struct labelling *areas, uint32_t cell)
{
    const enum side side = search_draw(search, search->board->map->lattice->turn_count);
    for (uint32_t left = FIRST_HORIZON; left && (areas->cells[cell].bits >> side & 1); left--)
        cell = board_step(search->board, cell, side);
    return cell;
}

/* A bulge of so many cells, or for fewer than none a dent. */
static bool resize_at(struct search *search, struct recipe *recipe, uint32_t cell, int64_t cells)
{
    const struct proposal proposal = {recipe,
                                      cell,
                                      MAX(cells, -cells),
                                      label_at(recipe->areas, cell),
                                      cells < 0,
                                      .hugs = search_chance(search, 3)};
    return propose(search, &proposal);
}

bool resize(struct search *search, struct recipe *recipe, uint32_t label, int64_t cells)
{
    const int32_t most =
        (int32_t)MIN(MAX(cells, -cells), MAX(recipe->areas->tracts.at[label].cells / 2, 8));
    const int64_t some = search_chance(search, 2) ? most : search_draw_size(search, 1, most);
    const uint32_t cell =
        walk_to_rim(search, recipe->areas, draw_cell_of(search, recipe->areas, label));
    return resize_at(search, recipe, cell, cells < 0 ? -some : some);
}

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

/* Takes what is not of an area and touches a cell, at corners too. False if that is no small hole.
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

static bool is_of_ways(const struct recipe *recipe)
{
    return recipe->figure->casting == NETWORK || recipe->is_line;
}

bool add_loop(struct search *search, struct recipe *recipe, uint32_t label)
{
    const int32_t size = MAX(search_draw_size(search, 2, 4) - (int32_t)search->stall, 1),
                  room = recipe->areas->thickness + 1 + size / 2 + recipe->figure->fringe;
    uint32_t cell = draw_cell_of(search, recipe->areas, label);
    if (recipe->ringed && search->stall < 16)
        return add_area(search, recipe->ringed, tract_box(search->board, recipe->areas, label));
    if (is_of_ways(recipe) || (search->stall > 4 && search_chance(search, 4)))
        return link_loop(search, recipe, cell,
                         MAX((uint32_t)LOOP_WALK >> MIN(search->stall / 8, 3), 4U));
    for (int32_t i = 0, try = 0, side = 2 * room + 1; i < side * side && try < FEWEST_SITES; i++)
        if (label_at(recipe->areas, board_offset(search->board, cell, i % side - room,
                                                 i / side - room)) != label) {
            cell = draw_cell_of(search, recipe->areas, label);
            i = -1;
            try++;
        }
    return resize_at(search, recipe, cell, -(int64_t)size * (size + 1));
}

bool reshape_near(struct search *search, uint32_t cell)
{
    struct recipe *recipe = NULL;
    uint32_t found = NO_CELL, seen = 0;
    for (int32_t try = 0; cell != NO_CELL && !recipe && try < FEWEST_SITES; try++) {
        found = draw_cell(search, box_grown(cell_box(search->board->map, cell), (try + 3) / 4));
        EACH_RECIPE (each, search)
            if ((each->figure->casting == FIGURE || each->sample) && label_at(each->areas, found) &&
                search_may_change(search, 1U << each->layer->number) &&
                search_chance(search, ++seen))
                recipe = each;
    }
    if (!recipe)
        return false;
    if (recipe->sample || (search->stall > 4 && search_chance(search, 8)))
        return relay_area(search, recipe, label_at(recipe->areas, found));
    if (search->stall > 2 && search_chance(search, recipe->figure->is_box ? 3 : 12))
        return shift_area(search, recipe, label_at(recipe->areas, found));
    const int64_t cells =
        search_draw_size(search, 1, 4 + (int32_t)MIN(search->stall, SMOOTH_CELLS));
    return resize_at(search, recipe, found, search_chance(search, 2) ? cells : -cells);
}

/* The number and the measures of areas */

/* How many cells an area should gain to meet its measures, or lose. */
static int64_t cells_lacking(const struct area_shapes *shapes, const struct tract *own)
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
    const struct tract *own = &areas->tracts.at[number];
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

/* Other primitives */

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

/* Counts in areas, and of areas */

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

/* Areas and sight in vicinities */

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
    const struct lookout *watch = tracker->watch;
    const struct labelling *areas = thing_areas(search->draft, key);
    const int64_t count = watch_count(search->draft, tracker, key,
                                      is.high == RANGE_OPEN ? is.low : is.high + DEEPEST_EXCESS);
    struct sighting own = {.lacks = count < is.low || count == 0, .things = {key, key}};
    if (!own.lacks) {
        const struct violation other =
            watch->found.list.at[search_draw(search, watch->found.list.count)];
        own.things[1] = other.key;
        own.cells[1] = other.amount - 1;
    }
    if (areas && watch->is_by_cell)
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
    const struct thing_set *to = &tracker->watch->to;
    const struct box box = box_grown(cell_box(search->board->map, own.cells[0]),
                                     tracker->watch->reach + to->index->extent + 1);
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
                              box_grown(cell_box(map, own.cells[0]), tracker->watch->reach / 2)),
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
    const struct thing_set *things = other ? &tracker->watch->to : &tracker->watch->of;
    const struct selector *of =
        things->class_count ? &(*things->classes)->class->walk.through : things->selector;
    const uint32_t cell = own.cells[other && !own.lacks];
    return search_chance(search, 2) ? flip(search, of, &cell, 1) : stir(search, of, cell);
}

static bool reshape_sighted(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return reshape_near(search, draw_sighting(search, tracker, key).cells[0]);
}

const struct move watch_moves[MOST_MOVES] = {{"move", move_sighted, .least_stall = 0},
                                             {"partner", change_partners, .least_stall = 0},
                                             {"block", change_blockers, .least_stall = 2},
                                             {"reshape", reshape_sighted, .least_stall = 4},
                                             {"stir", stir_sighted, .least_stall = 16}};
