#include "generate/search/edits.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/dual/dual.h"
#include "generate/search/looks.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"
#include "generate/search/window.h"
#include "scenario/symmetry.h"

bool mend_tables(struct search *search, const struct constraint *focus)
{
    if (!search->duals)
        return true;
    const int32_t margin =
        search->stall && search_chance(search, 4) ? WIDEST_MENDING / 2 : MENDING_MARGIN;
    return duals_mend(search->duals, search->draft, focus, margin, &search->random);
}

bool keep_within(struct search *search, bool is_made, int64_t most)
{
    struct draft *draft = search->draft;
    const bool is_kept = is_made && mend_tables(search, NULL) && draft_gather(draft) &&
                         board_spend(search->board, 1) && draft_evaluate(draft, most) != TOO_COSTLY;
    draft_settle(draft, is_kept);
    return is_kept;
}

static bool lift_one(struct search *search, const struct layer *layer, uint32_t cell)
{
    const struct item item = placement_at(search->board, layer->number, cell, layer->grid[cell]);
    if (layer->states[cell] == CELL_KEPT)
        return false;
    for (uint32_t i = 0; i < item_size(search->board, item); i++) {
        const uint32_t own = item_cell(search->board, item, i);
        draft_put(search->draft, layer->number, own, resting_face(search, layer, own));
    }
    return true;
}

bool lift(struct search *search, uint32_t layer, uint32_t cell)
{
    uint32_t orbit[MAX_ORBIT];
    for (uint32_t i = 0, size = map_orbit(search->board->map, cell, orbit); i < size; i++)
        if (!lift_one(search, &search->board->layers[layer], orbit[i]))
            return false;
    return true;
}

static bool stamp_one(struct search *search, const struct layer *layer, uint32_t cell,
                      uint32_t face)
{
    const struct orientation *shape = orientation_of(search->board, face);
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++) {
        const uint32_t at = face_cell(search->board, cell, face, own);
        if (at == NO_CELL ||
            (is_fixture(search->board, layer, at) && !lift(search, layer->number, at)))
            return false;
    }
    for (uint32_t own = shape->first_face; own < shape->first_face + shape->face_count; own++)
        draft_put(search->draft, layer->number, face_cell(search->board, cell, face, own), own);
    return true;
}

bool stamp(struct search *search, uint32_t cell, uint32_t face)
{
    const struct board *board = search->board;
    const struct layer *layer = &board->layers[board->scenario->faces[face].layer];
    const struct scenario *scenario = board->scenario;
    assert(face != BLANK);
    if (!stamp_one(search, layer, cell, face))
        return false;
    if (fits_image(board, layer, cell))
        return true;
    const struct placement_orbit orbit =
        likest_orbit(scenario, placement_showing(scenario, face, cell, layer->number));
    for (const struct placement *image = orbit.placements + 1;
         image < orbit.placements + orbit.count; image++) {
        const uint32_t first = placement_cell(scenario, image, 0);
        if (first == NO_CELL ||
            !stamp_one(search, layer, first, scenario->orientations[image->orientation].first_face))
            return false;
    }
    return layer->grid[cell] == face && fits_image(board, layer, cell);
}

static bool misfits(const struct board *board, const struct layer *layer, uint32_t cell)
{
    return misfit_sides(board, layer, cell, layer->grid[cell]) || !fits_image(board, layer, cell) ||
           !masks_allow(board, layer, cell, layer->grid[cell]);
}

/* A layer that its pieces may have to cover. */
static bool needs_pieces(struct search *search, const struct layer *layer)
{
    return layer->row_count > layer->tile_count &&
           (layer->background == NO_FACE || (search->stall > 2 && search_chance(search, 4)));
}

bool heal_within(struct search *search, uint32_t layer, size_t since, int32_t margin)
{
    const struct board *board = search->board;
    const struct draft *draft = search->draft;
    const struct layer *own = &board->layers[layer];
    struct window_style style = {.places_pieces = needs_pieces(search, own)};
    style.is_soft = search->stall > 2 && search_chance(search, 4);
    window_begin(search, layer, since, style);
    for (size_t i = since; i < draft->changes.count; i++) {
        const struct face_change change = draft->changes.at[i];
        if (change.layer == layer &&
            (draft->changes.count - since <= 2 || misfits(board, own, change.cell) || i % 3 == 0))
            window_add_box(search, box_grown(cell_box(board->map, change.cell), margin));
    }
    return window_solve(search);
}

static bool route_loose_ends(struct search *search, const struct layer *layer, size_t since)
{
    uint32_t routes = 0;
    for (size_t i = since, end = search->draft->changes.count; i < end; i++) {
        const struct face_change change = search->draft->changes.at[i];
        for (uint32_t sides = 0;
             change.layer == layer->number &&
             (sides = misfit_sides(search->board, layer, change.cell, layer->grid[change.cell]));)
            if (++routes > MOST_MADE_GOOD ||
                !route_loose_end(search, layer, change.cell, search_draw_bit(search, sides),
                                 (2 + (uint64_t)search->reach + search->stall) * FIRST_HORIZON))
                return false;
    }
    return true;
}

bool has_misfit(const struct search *search, uint32_t layer, size_t since)
{
    const struct draft *draft = search->draft;
    for (size_t i = since; i < draft->changes.count; i++)
        if (draft->changes.at[i].layer == layer &&
            misfits(search->board, &search->board->layers[layer], draft->changes.at[i].cell))
            return true;
    return false;
}

bool heal(struct search *search, uint32_t layer, size_t since)
{
    struct draft *draft = search->draft;
    const struct layer *own = &search->board->layers[layer];
    const bool is_needed = has_misfit(search, layer, since);
    /*
     * A local sum that is broken is mended too if that can be done, and else left to the
     * acceptance.
     */
    if (!is_needed && search->stall > 1 && draft_breaks_firm(draft))
        heal_within(search, layer, since, search_draw_size(search, 2, WIDEST_WINDOW / 2));
    if (!is_needed || heal_within(search, layer, since, 1))
        return true;
    if (!search_chance(search, search->terrain[layer] ? 2 : 4))
        return route_loose_ends(search, own, since);
    return heal_within(search, layer, since, search_draw_size(search, 2, WIDEST_WINDOW / 2));
}

/* The tile with the least clutter that fits a cell as its neighbours are now, or NO_FACE. */
static uint32_t plainest_fitting(struct search *search, const struct layer *layer, uint32_t cell)
{
    const struct board *board = search->board;
    const uint32_t words = tile_words(layer), resting = resting_face(search, layer, cell);
    uint32_t best = NO_FACE;
    rows_copy(search->rows, layer->all, words);
    masks_narrow(board, layer, cell, search->rows, words);
    EACH_SIDE (side, board->map)
        rows_narrow(search->rows, rows_fitting_across(board, layer, cell, side), words);
    FOR_EACH_ROW (row, search->rows, words) {
        const uint32_t face = layer->faces[row];
        if (row < layer->tile_count && !(board->roles[face] & ROLE_SCARCE) &&
            (best == NO_FACE || face == resting ||
             search->looks[face].clutter < search->looks[best].clutter))
            best = face;
    }
    return best;
}

bool retract(struct search *search, uint32_t layer, uint32_t cell, bool lifts_scarce)
{
    struct board *board = search->board;
    const struct draft *draft = search->draft;
    const struct layer *own = &board->layers[layer];
    size_t done = draft->changes.count;
    search->chain.count = 0;
    if (!lift(search, layer, cell))
        return false;
    for (; done < draft->changes.count; done++) {
        const uint32_t from = draft->changes.at[done].cell;
        /* A cell that borders on itself or on its image can change back and forth for ever. */
        if (search->chain.count > (size_t)SIDES * board->cells ||
            !BOARD_PUSH(board, search->chain, from) || !board_spend(board, 1))
            return false;
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, from, side);
            if (next == NO_CELL || board_fits(board, own, from, own->grid[from], side) ||
                own->states[next] == CELL_KEPT || own->rows[own->grid[next]] >= own->tile_count ||
                (!lifts_scarce && is_fixture(board, own, next)))
                continue;
            const uint32_t face = plainest_fitting(search, own, next);
            if (face != NO_FACE && face != BLANK)
                stamp(search, next, face);
            else if (masks_allow(board, own, next, resting_face(search, own, next)) &&
                     search->looks[own->grid[next]].arms)
                lift(search, layer, next);
        }
    }
    return true;
}

/* A place along a side that is at neither end, and more often near the middle. */
static int32_t draw_inner(struct search *search, int32_t length)
{
    const uint32_t first = search_draw(search, (uint64_t)length - 2);
    return 1 + (int32_t)(first + search_draw(search, (uint64_t)length - 1)) / 2;
}

struct box draw_box(struct search *search, uint32_t cell)
{
    const int32_t most = search_chance(search, 4)
                             ? WIDEST_WINDOW
                             : (int32_t)MIN(5 + 2 * (search->stall + search->reach), WIDEST_WINDOW);
    const int32_t size = search->window_size = search->window_size && search_chance(search, 2)
                                                   ? search->window_size
                                                   : search_draw_size(search, 3, most);
    struct box box = cell_box(search->board->map, cell);
    box.width = search_chance(search, 4) ? search_draw_size(search, 3, most) : size;
    box.height = search_chance(search, 4) ? search_draw_size(search, 3, most) : size;
    box.x -= draw_inner(search, box.width);
    box.y -= draw_inner(search, box.height);
    return box;
}

/* Sets `rows` to the tiles with which a cell would match or not. False if there are none. */
static bool rows_that_make(struct search *search, const struct layer *layer,
                           const struct selector *selector, uint32_t cell, bool matches)
{
    const struct board *board = search->board;
    const uint32_t words = tile_words(layer);
    uint32_t others = 0;
    for (uint32_t other = 0; other < board->layer_count; other++)
        others |=
            other == layer->number ? 0 : selector_marks(selector, board_face(board, other, cell));
    memset(search->rows, 0, words * sizeof *search->rows);
    for (uint32_t row = 0; row < layer->tile_count; row++)
        if (marks_match(others |
                        selector_marks(selector, &board->scenario->faces[layer->faces[row]])) ==
            matches)
            bitset_add(search->rows, row);
    masks_narrow(board, layer, cell, search->rows, words);
    board_spend(search->board, layer->tile_count / 16);
    return layer->states[cell] != CELL_KEPT && bitset_meets(search->rows, search->rows, words);
}

/* Of `rows`: the face that the cell rests on, or else that of a neighbour. */
static uint32_t blending_face(struct search *search, const struct layer *layer, uint32_t cell)
{
    uint32_t face = resting_face(search, layer, cell);
    const uint32_t sides = search->board->map->lattice->side_count,
                   first = search_draw(search, sides);
    for (uint32_t turn = 0; turn <= sides; turn++) {
        if (layer->rows[face] < layer->tile_count && bitset_has(search->rows, layer->rows[face]) &&
            (!turn || (layer->number == 0 && !search->board->roles[face])))
            return face;
        const uint32_t next = board_step(search->board, cell, (enum side)((first + turn) % sides));
        face = next == NO_CELL ? face : layer->grid[next];
    }
    if (!search->terrain[layer->number] || layer->background == NO_FACE)
        return NO_FACE;
    if (bitset_has(search->rows, layer->rows[layer->background]))
        return layer->background;
    const uint32_t row =
        bitset_next(search->rows, tile_words(layer), search_draw(search, layer->tile_count));
    return layer->is_free && row != NO_ROW && !search->board->roles[layer->faces[row]] &&
                   search->board->weights[layer->faces[row]]
               ? layer->faces[row]
               : NO_FACE;
}

/* Those that no count limits. */
static void lift_pieces(struct search *search, const struct layer *layer, struct box box)
{
    for (int32_t i = 0; i < box.width * box.height; i++) {
        const uint32_t cell =
            map_cell(search->board->map, box.x + i % box.width, box.y + i / box.width);
        if (cell != NO_CELL && is_fixture(search->board, layer, cell) &&
            !(search->board->roles[layer->grid[cell]] & ROLE_SCARCE))
            lift(search, layer->number, cell);
    }
}

bool flip(struct search *search, const struct selector *selector, const uint32_t *cells,
          size_t count)
{
    const struct board *board = search->board;
    const size_t since = search->draft->changes.count;
    const bool matches = !board_matches(board, selector, *cells);
    uint32_t layers = search_may_change(
        search, selector_layers(board->scenario, selector, SELECTOR_CHOSEN | SELECTOR_BARRED));
    const struct layer *layer = NULL;
    while (layers && !layer) {
        const struct layer *drawn = &board->layers[search_draw_bit(search, layers)];
        layers &= ~(1U << drawn->number);
        layer = rows_that_make(search, drawn, selector, *cells, matches) ? drawn : NULL;
    }
    if (!layer)
        return false;
    const bool shakes = search->stall > 2 && count == 1 && layer->row_count > layer->tile_count &&
                        search_chance(search, is_fixture(board, layer, *cells) ? 2 : 8);
    if (shakes)
        lift_pieces(search, layer,
                    box_grown(cell_box(board->map, *cells), search_draw_size(search, 1, 4)));
    struct window_style style = {.lifts_scarce = search_chance(search, 2),
                                 .excess = MOST_MADE_GOOD / 2};
    style.places_pieces = shakes || needs_pieces(search, layer);
    style.is_soft = search->stall > 2 && search_chance(search, 4);
    style.is_even = search->stall > 2 && search_chance(search, 4);
    window_begin(search, layer->number, since, style);
    uint32_t face = NO_FACE;
    for (const uint32_t *cell = cells; cell < cells + count; cell++) {
        if ((!shakes && board_matches(board, selector, *cell) == matches) ||
            !rows_that_make(search, layer, selector, *cell, matches))
            continue;
        face = count > 2 && layer->is_free && face != NO_FACE ? face
                                                              : blending_face(search, layer, *cell);
        if (is_fixture(board, layer, *cell) && !lift(search, layer->number, *cell))
            return false;
        window_redraw(search, *cell, face);
        window_force(search, *cell, search->rows);
        if (!layer->is_free || search->stall > 0)
            window_add_box(search, count > 2 ? box_grown(cell_box(board->map, *cell), 2)
                                             : draw_box(search, *cell));
    }
    return window_solve(search);
}

bool clear_above(struct search *search, uint32_t layer, size_t since)
{
    const struct board *board = search->board;
    for (size_t i = since; i < search->draft->changes.count; i++)
        for (uint32_t above = layer + 1; above <= search->draft->stage; above++) {
            const uint32_t cell = search->draft->changes.at[i].cell;
            if (masks_unmet_on(board, cell, board->layers[above].grid[cell]) &&
                !lift(search, above, cell))
                return false;
        }
    return true;
}

/* By a window or, since the ground may be part of a piece, by a new thing. */
static bool lay_ground_in(struct search *search, const struct selector *on, uint32_t cell)
{
    for (uint32_t try = 0; try < 2; try++)
        if (flip(search, on, &cell, 1))
            return true;
    return add_thing(
        search, &(struct wanted){on, .box = cell_box(search->board->map, cell), .evicts = true});
}

bool lay_ground(struct search *search, uint32_t layer, size_t since)
{
    const struct board *board = search->board;
    for (size_t i = since, end = search->draft->changes.count; i < end; i++) {
        const uint32_t cell = search->draft->changes.at[i].cell;
        const struct selector *on = masks_unmet_on(board, cell, board->layers[layer].grid[cell]);
        if (on && (search->lowest >= layer || !lay_ground_in(search, on, cell)))
            return false;
    }
    return true;
}

/* Adds the cells that it lifts to `search->cells`. */
static void lift_box(struct search *search, const struct layer *layer, struct box box,
                     bool lifts_fixtures)
{
    struct board *board = search->board;
    box = box_clipped(board->map, box);
    for (int32_t i = 0; i < box.width * box.height; i++) {
        const uint32_t cell = map_cell(board->map, box.x + i % box.width, box.y + i / box.width);
        if (cell != NO_CELL && (lifts_fixtures || !is_fixture(board, layer, cell)) &&
            lift(search, layer->number, cell))
            BOARD_PUSH(board, search->cells, cell);
    }
}

bool redraw(struct search *search, uint32_t layer, struct box box, const struct selector *wanted,
            uint32_t gain)
{
    struct board *board = search->board;
    const struct draft *draft = search->draft;
    const struct layer *own = &board->layers[layer];
    const size_t since = draft->changes.count;
    const bool moves_things = wanted || search_chance(search, 2),
               rests = !wanted && (search->terrain[layer] || search_chance(search, 2));
    const int32_t storeys =
        map_is_3d(board->map) ? search_draw_size(search, 1, MAX(MIN(box.width, box.height), 1)) : 1;
    box.y -=
        storeys > 1 ? (int32_t)search_draw(search, (uint64_t)storeys) * map_rows(board->map) : 0;
    search->cells.count = 0;
    for (int32_t z = 0; z < storeys; z++, box.y += map_rows(board->map))
        lift_box(search, own, box, moves_things);
    for (size_t i = since; i < draft->changes.count; i++) {
        gain += wanted &&
                selector_covers(wanted, &board->scenario->faces[draft->changes.at[i].old_face]);
        BOARD_PUSH(board, search->cells, draft->changes.at[i].cell);
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, draft->changes.at[i].cell, side);
            if (wanted && next != NO_CELL && !is_fixture(board, own, next) &&
                !selector_covers(wanted, board_face(board, layer, next)))
                BOARD_PUSH(board, search->cells, next);
        }
    }
    if (search->cells.count == 0)
        return false;
    qsort(search->cells.at, search->cells.count, sizeof *search->cells.at, compare_uint32);
    struct window_style style = {.wanted = wanted, .quota = gain};
    style.places_pieces = moves_things && own->row_count > own->tile_count &&
                          (wanted || !rests || own->background == NO_FACE);
    style.is_soft = search->stall > 8 && search_chance(search, 8);
    style.looseness = rests ? 0 : search_draw(search, STICKINESS + 1);
    window_begin(search, layer, since, style);
    /* Packing always the same way drives the gaps together. */
    const bool is_backward = !wanted && search_chance(search, 2);
    for (size_t i = 0; i < search->cells.count; i++) {
        const uint32_t cell = search->cells.at[is_backward ? search->cells.count - 1 - i : i];
        window_redraw(search, cell, rests || (layer > 0 && !wanted) ? own->grid[cell] : NO_FACE);
    }
    return window_solve(search);
}
