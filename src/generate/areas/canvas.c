/* The cells that a proposal may take for an area, and painting them. */
#include <stdlib.h>
#include <string.h>

#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/odds/logarithm.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"
#include "generate/search/window.h"

void shape_begin(struct search *search)
{
    struct shaper *shaper = search->shaper;
    shaper->shape.count = shaper->heap.count = 0;
    shaper->era += MARKS;
    if (shaper->era == 0)
        memset(shaper->marks, 0, search->board->cells * sizeof *shaper->marks);
}

void shape_take(struct search *search, uint32_t cell)
{
    struct shaper *shaper = search->shaper;
    uint32_t orbit[MAX_ORBIT];
    if (cell != NO_CELL && mark_of(shaper, cell) != TAKEN &&
        BOARD_PUSH(search->board, shaper->shape, cell))
        for (uint32_t i = map_orbit(search->board->map, cell, orbit); i-- > 0;)
            shaper->marks[orbit[i]] = shaper->era + TAKEN;
}

void shape_take_prism(struct search *search, struct prism prism)
{
    for (int32_t i = 0; i < prism_volume(prism); i++)
        shape_take(search, prism_cell(search->board->map, prism, i));
}

/* Which cells an area may take */

/* Whether what a cell has may be painted over, and one of the own tiles may stand there. */
static bool can_bear(struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const struct board *board = search->board;
    const struct figure *figure = recipe->figure;
    const uint32_t old = recipe->layer->grid[cell], words = tile_words(recipe->layer);
    if (recipe->layer->states[cell] == CELL_KEPT ||
        (board->roles[old] & (ROLE_SCARCE | ROLE_HELD_BACK)) ||
        !area_has(&recipe->shapes->of->in, cell) ||
        (figure->casting == FIGURE &&
         (figure->outer ? !figure->outer->is_own[old]
                        : (board->roles[old] & (ROLE_WAY | ROLE_FRINGE)) == ROLE_WAY)))
        return false;
    EACH_CONSTRAINT (each, board->scenario)
        if (each->primitive == SUM_PATTERN && each->pattern.pattern_count &&
            each->pattern.patterns->cell_count == 1 && area_has(&each->in, cell) &&
            selector_covers(each->pattern.patterns->cells->selector,
                            &board->scenario->faces[figure->face]))
            return false;
    rows_copy(search->rows, recipe->own_rows, words);
    masks_narrow(board, recipe->layer, cell, search->rows, words);
    return bitset_meets(search->rows, search->rows, words);
}

/* An area that is not its own image stays on its side of the line half way to each image. */
static bool is_clear_of_images(const struct map *map, const struct proposal *proposal,
                               uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    const int64_t x = map_x(map, cell), y = map_y(map, cell), gap = proposal->recipe->gap + 1;
    for (uint32_t i = map_orbit(map, proposal->seed, orbit); i-- > 1;) {
        const int64_t own_x = map_x(map, *orbit), far_x = map_x(map, orbit[i]);
        const int64_t own_y = map_y(map, *orbit), far_y = map_y(map, orbit[i]);
        if ((own_x + far_x - 2 * x) * (far_x - own_x) + (own_y + far_y - 2 * y) * (far_y - own_y) <
            gap * (llabs(far_x - own_x) + llabs(far_y - own_y)))
            return false;
    }
    for (uint32_t i = map_orbit(map, cell, orbit); i-- > 1;)
        if (cells_apart(map, cell, orbit[i]) < gap)
            return false;
    return true;
}

static bool is_in_berth(const struct board *board, const struct recipe *recipe, uint32_t face,
                        struct point offset)
{
    for (const struct berth *each = recipe->berths; each < recipe->berths + recipe->berth_count;
         each++)
        if (selector_covers(each->from, &board->scenario->faces[face]) &&
            vicinity_reaches(each->shape, offset))
            return true;
    return false;
}

/* From another storey, only a spacing keeps a new area out, or an area that it would join. */
static bool crowds_through_floor(const struct board *board, const struct proposal *proposal,
                                 uint32_t other, struct point offset)
{
    const struct recipe *recipe = proposal->recipe;
    if (other == NO_CELL || (proposal->self && label_at(recipe->areas, other) == proposal->self))
        return false;
    const uint32_t face = recipe->layer->grid[other];
    return is_in_berth(board, recipe, face, offset) ||
           (!offset.x && !offset.y && abs(offset.z) == 1 && (recipe->sides >> UP & 1) &&
            figure_has(board, recipe->figure, face));
}

/* Whether what lies at an offset within the storey keeps a new area out of a cell. */
static bool crowds(const struct board *board, const struct proposal *proposal, uint32_t other,
                   struct point offset)
{
    const struct recipe *recipe = proposal->recipe;
    const struct figure *figure = recipe->figure;
    const int32_t apart = (int32_t)board->map->lattice->compare(METRIC_CHEBYSHEV, offset, 0);
    const int32_t margin = figure->fringe + (proposal->hugs ? 0 : recipe->clearance);
    if (other == NO_CELL)
        return apart <= margin && (!proposal->hugs || layer_border_limits(recipe->layer, NORTH));
    const uint32_t face = recipe->layer->grid[other], roles = board->roles[face];
    const bool is_alike = figure_has(board, figure, face);
    if (!figure->outer && !roles)
        return apart > 0 && apart <= margin &&
               (apart <= figure->fringe
                    ? !masks_allow(board, recipe->layer, other, figure->shore)
                    : recipe->layer->background != NO_FACE &&
                          !masks_allow(board, recipe->layer, other, recipe->layer->background));
    if (is_alike && proposal->self && label_at(recipe->areas, other) == proposal->self)
        return false;
    /* What it may not touch of its own ring gives way to a wall. */
    if (is_in_berth(board, recipe, face, offset))
        return !figure->outer || !recipe->outer->ringed || !figure->outer->is_own[face];
    if (figure->outer && !is_alike && !figure_has(board, figure->outer, face))
        return apart > 0 && apart <= margin;
    if (is_alike || (figure->outer && figure->outer->is_own[face]))
        return is_alike && apart <= recipe->gap + proposal->spare;
    return roles & ROLE_SHAPED ? apart <= 2 * figure->fringe + recipe->clearance
                               : !(roles & ROLE_FRINGE) && apart <= margin;
}

static bool has_room(struct search *search, const struct proposal *proposal, uint32_t cell)
{
    const struct recipe *recipe = proposal->recipe;
    struct proposal own = *proposal;
    if (recipe->is_bridged)
        own.spare = MIN(own.spare, (int32_t)cells_apart(search->board->map, cell, own.seed) / 4);
    const int32_t reach = MAX(recipe->reach, recipe->gap + own.spare);
    if (search->board->map->symmetry && !proposal->is_central && !proposal->self &&
        !is_clear_of_images(search->board->map, proposal, cell))
        return false;
    board_spend(search->board, 1 + (uint64_t)(reach * reach) / 16);
    for (int32_t dy = -reach; dy <= reach; dy++)
        for (int32_t dx = -reach; dx <= reach; dx++)
            if (crowds(search->board, &own, board_offset(search->board, cell, dx, dy),
                       (struct point){dx, dy, 0}))
                return false;
    const int32_t storeys = MIN(MAX(recipe->reach, 1), map_depth(search->board->map) - 1),
                  across = recipe->berth_count ? recipe->reach : 0;
    for (struct point at = {.z = -storeys}; at.z <= storeys; at.z++)
        for (at.y = -across; at.z && at.y <= across; at.y++)
            for (at.x = -across; at.x <= across; at.x++)
                if (crowds_through_floor(search->board, &own, board_shift(search->board, cell, at),
                                         at))
                    return false;
    return true;
}

static bool may_take(struct search *search, const struct proposal *proposal, uint32_t cell)
{
    const struct recipe *recipe = proposal->recipe;
    const bool keeps_apart = recipe->figure->casting == FIGURE;
    if (proposal->erases)
        return recipe->layer->states[cell] != CELL_KEPT;
    if (is_member(search->board, recipe->areas, cell))
        return proposal->self && (!keeps_apart || label_at(recipe->areas, cell) == proposal->self);
    return can_bear(search, recipe, cell) && (!keeps_apart || has_room(search, proposal, cell));
}

bool admits(struct search *search, const struct proposal *proposal, uint32_t cell)
{
    struct shaper *shaper = search->shaper;
    if (cell == NO_CELL)
        return false;
    if (mark_of(shaper, cell) == UNSEEN)
        shaper->marks[cell] = shaper->era + (may_take(search, proposal, cell) ? ADMITTED : REFUSED);
    return mark_of(shaper, cell) != REFUSED;
}

/* Painting */

/* What takes the place of an area: the figure that it lay in, the ground, or what is beside it. */
static uint32_t ground_under(struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const struct board *board = search->board;
    const uint32_t face = recipe->figure->outer ? recipe->figure->outer->face
                                                : resting_face(search, recipe->layer, cell);
    if (!figure_has(board, recipe->figure, face))
        return face;
    for (uint32_t try = 0; try < FEWEST_SITES; try++) {
        const uint32_t from =
            search->shaper->shape.at[search_draw(search, search->shaper->shape.count)];
        const uint32_t next =
            board_step(board, from, search_draw(search, board->map->lattice->turn_count));
        if (next != NO_CELL && !is_fixture(board, recipe->layer, next) &&
            !figure_has(board, recipe->figure, recipe->layer->grid[next]))
            return recipe->layer->grid[next];
    }
    const uint32_t row = bitset_next(recipe->other_rows, tile_words(recipe->layer), 0);
    return row == NO_ROW ? NO_FACE : recipe->layer->faces[row];
}

static bool is_on_coast(struct board *board, const struct recipe *recipe, uint32_t cell)
{
    const int32_t reach = recipe->coast.shape.distance;
    board_spend(board, (uint64_t)(reach * reach) / 4);
    const int32_t storeys = MIN(reach, map_depth(board->map) - 1);
    for (struct point at = {.z = -storeys}; at.z <= storeys; at.z++)
        for (at.y = -reach; at.y <= reach; at.y++)
            for (at.x = -reach; at.x <= reach; at.x++) {
                const uint32_t other = board_shift(board, cell, at);
                if (other != NO_CELL && vicinity_reaches(recipe->coast.shape, at) &&
                    board_matches(board, recipe->coast.from, other))
                    return true;
            }
    return false;
}

uint32_t draw_own(struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const struct board *board = search->board;
    const bool is_beach = recipe->inland && is_on_coast(search->board, recipe, cell);
    uint32_t drawn = recipe->figure->face;
    uint64_t total = 0;
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer)) {
        const uint32_t face = recipe->layer->faces[row];
        if (!can_stand_in(board, recipe, face) ||
            (recipe->inland &&
             selector_covers(recipe->inland, &board->scenario->faces[face]) == is_beach) ||
            !masks_allow(board, recipe->layer, cell, face) || masks_unmet_on(board, cell, face))
            continue;
        const uint64_t odds = log_scale(search->looks[face].odds,
                                        DRIFT_SHARPNESS * odds_drift(search->odds, face, cell));
        total += odds;
        if (random_below(&search->random, total) < odds)
            drawn = face;
    }
    return drawn;
}

/* Moves the beach to where the coast now is, in and round the shape. */
static bool line_coast(struct search *search, const struct recipe *recipe)
{
    const struct board *board = search->board;
    const int32_t reach = recipe->coast.shape.distance, side = 2 * reach + 1;
    if (!flood_begin(search->draft))
        return false;
    for (size_t i = 0; i < search->shaper->shape.count; i++)
        for (int32_t j = 0; j < side * side; j++) {
            const uint32_t cell = board_offset(board, search->shaper->shape.at[i], j % side - reach,
                                               j / side - reach);
            const uint32_t face = cell == NO_CELL ? BLANK : recipe->layer->grid[cell];
            if (recipe->figure->is_own[face] && !is_fixture(board, recipe->layer, cell) &&
                flood_add(search->draft, cell, 0) &&
                selector_covers(recipe->inland, &board->scenario->faces[face]) ==
                    is_on_coast(search->board, recipe, cell) &&
                !stamp(search, cell, draw_own(search, recipe, cell)))
                return false;
        }
    return true;
}

/* With `via`, a cell must open toward the rest of its area. */
static const uint64_t *rows_inside(struct search *search, const struct recipe *recipe,
                                   uint32_t cell)
{
    uint32_t sides = 0;
    EACH_SIDE (side, search->board->map) {
        const uint32_t next = board_step(search->board, cell, side);
        sides |= (uint32_t)(next != NO_CELL && mark_of(search->shaper, next) == TAKEN) << side;
    }
    sides &= recipe->sides;
    rows_copy(search->rows, recipe->own_rows, tile_words(recipe->layer));
    FOR_EACH_ROW (row, recipe->own_rows, tile_words(recipe->layer))
        if (sides & ~(uint32_t)recipe->areas->traits[recipe->layer->faces[row]])
            bitset_remove(search->rows, row);
    return search->rows;
}

/* Has the window keep a cell in the recipe's areas, or out. One of an inner figure stays free. */
static void hold_cell(struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const uint32_t face = recipe->layer->grid[cell];
    if (recipe->figure->is_own[face])
        window_force(search, cell, recipe->own_rows);
    else if (!figure_has(search->board, recipe->figure, face))
        window_force(search, cell, recipe->other_rows);
}

/* If it `holds`, the cells round the shape stay in the recipe's areas, or out of them. */
static bool paint_by_window(struct search *search, const struct recipe *recipe, uint32_t ground,
                            bool holds)
{
    const struct board *board = search->board;
    const struct shaper *shaper = search->shaper;
    const struct window *window = search->window;
    const uint32_t *grid = recipe->layer->grid;
    window_begin(search, recipe->layer->number, search->draft->changes.count,
                 (struct window_style){.is_soft = !holds, .excess = MOST_MADE_GOOD});
    for (size_t i = 0; i < shaper->shape.count; i++) {
        const uint32_t cell = shaper->shape.at[i];
        window_redraw(search, cell, ground == NO_FACE ? draw_own(search, recipe, cell) : ground);
        window_force(search, cell,
                     ground == NO_FACE ? rows_inside(search, recipe, cell) : recipe->other_rows);
        window_add_box(search,
                       box_grown(cell_box(board->map, cell), recipe->figure->fringe + 2 - holds));
    }
    for (size_t i = 0; i < window->slots.count; i++) {
        const uint32_t cell = window->slots.at[i].cell;
        if (mark_of(shaper, cell) == TAKEN)
            continue;
        if (board->roles[grid[cell]] & ROLE_FRINGE)
            window_redraw(search, cell, ground == NO_FACE ? grid[cell] : ground);
        if (holds)
            hold_cell(search, recipe, cell);
    }
    return window_solve(search);
}

bool areas_hold_cell(const struct search *search, uint32_t cell)
{
    EACH_RECIPE (each, search)
        if (each->figure->casting == FIGURE && label_at(each->areas, cell))
            return search->stall < HOLDING_STALL;
    return false;
}

void areas_hold_boxes(struct search *search, const struct layer *layer)
{
    const struct window *window = search->window;
    EACH_RECIPE (each, search) {
        if (each->layer != layer || each->figure->casting != FIGURE || !each->figure->is_box ||
            search->stall >= HOLDING_STALL)
            continue;
        for (size_t i = 0; i < window->slots.count; i++)
            hold_cell(search, each, window->slots.at[i].cell);
    }
}

bool paint(struct search *search, const struct recipe *recipe, bool inside)
{
    const struct board *board = search->board;
    const struct shaper *shaper = search->shaper;
    const struct layer *layer = recipe->layer;
    const size_t since = search->draft->changes.count;
    if (!shaper->shape.count || !search_may_change(search, 1U << layer->number))
        return false;
    const uint32_t ground = inside ? NO_FACE : ground_under(search, recipe, *shaper->shape.at);
    if ((inside ? recipe->figure->face : ground) == NO_FACE)
        return false;
    for (size_t i = 0; i < shaper->shape.count; i++) {
        const uint32_t cell = shaper->shape.at[i];
        const uint32_t face = inside ? draw_own(search, recipe, cell) : ground;
        if (!(face == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, face)))
            return false;
    }
    if (recipe->inland && !line_coast(search, recipe))
        return false;
    bool fits = true, clashes = false;
    for (size_t i = 0; fits && i < shaper->shape.count; i++) {
        const uint32_t cell = shaper->shape.at[i], face = layer->grid[cell];
        fits = !misfit_sides(board, layer, cell, face) && masks_allow(board, layer, cell, face);
        clashes = clashes || draft_clashes(search->draft, shaper->locals, layer->number, cell);
    }
    /* A clash that no window mends is left to the cost of the move. A misfit is not. */
    if (fits && clashes)
        paint_by_window(search, recipe, ground, true);
    if (!fits && !paint_by_window(search, recipe, ground, true) &&
        !paint_by_window(search, recipe, ground, false))
        return false;
    return clear_above(search, layer->number, since) &&
           board_spend(search->board, shaper->shape.count / 2);
}
