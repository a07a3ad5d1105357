/* The steps that moves of areas are made of. Each adds, erases, shifts or reshapes one area. */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/edits.h"
#include "generate/search/sites.h"

bool propose(struct search *search, const struct proposal *proposal)
{
    const struct recipe *recipe = proposal->recipe;
    if (recipe->figure->face == NO_FACE && !proposal->erases)
        return false;
    shape_begin(search);
    bool is_made;
    if (recipe->figure->is_box)
        is_made =
            proposal->self ? resize_rectangle(search, proposal) : grow_rectangle(search, proposal);
    else if (recipe->is_line && !proposal->self)
        is_made = grow_line(search, proposal);
    else
        is_made = grow_blob(search, proposal);
    return is_made && paint(search, recipe, !proposal->erases);
}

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
            *box = tract_box(search->board, each->areas, label);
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

bool add_area(struct search *search, struct recipe *recipe, struct box box)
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

bool relay_area(struct search *search, struct recipe *recipe, uint32_t label)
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

uint32_t walk_to_rim(struct search *search, const struct labelling *areas, uint32_t cell)
{
    const enum side side = search_draw(search, search->board->map->lattice->turn_count);
    for (uint32_t left = FIRST_HORIZON; left && (areas->cells[cell].bits >> side & 1); left--)
        cell = board_step(search->board, cell, side);
    return cell;
}

bool resize_at(struct search *search, struct recipe *recipe, uint32_t cell, int64_t cells)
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

/* Whether all cells up to so many columns and rows from one have a label. */
static bool lies_deep_in(const struct board *board, const struct labelling *areas, uint32_t label,
                         uint32_t cell, int32_t reach)
{
    for (int32_t dy = -reach; dy <= reach; dy++)
        for (int32_t dx = -reach; dx <= reach; dx++)
            if (label_at(areas, board_offset(board, cell, dx, dy)) != label)
                return false;
    return true;
}

/* A ring gets an inner area, ways get a link, and any other area gets a hole. */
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
    for (uint32_t try = 0;
         try < FEWEST_SITES && !lies_deep_in(search->board, recipe->areas, label, cell, room);
         try++)
        cell = draw_cell_of(search, recipe->areas, label);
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
