/* Moves for masks, sums and tables. */
#include "generate/areas/areas.h"
#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/cost/proximity.h"
#include "generate/dual/dual.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"
#include "generate/search/router.h"
#include "generate/search/window.h"

static uint32_t draw_layer(struct search *search, const struct selector *selector)
{
    const uint32_t layers =
        search_may_change(search, selector_layers(search->board->scenario, selector,
                                                  SELECTOR_CHOSEN | SELECTOR_BARRED));
    return layers ? search_draw_bit(search, layers) : NO_ROW;
}

/*
 * Drawing a box anew costs all its cells, where a window round a forced cell costs only what
 * changes.
 */
static struct box draw_small_box(struct search *search, uint32_t cell)
{
    struct box box = draw_box(search, cell);
    while (box.width * box.height > WIDEST_WINDOW * 2 && !search_chance(search, 8)) {
        search->window_size = 0;
        box = draw_box(search, cell);
    }
    return box;
}

bool stir(struct search *search, const struct selector *selector, uint32_t cell)
{
    const struct box round =
        box_grown(cell_box(search->board->map, cell), search_draw_size(search, 1, 3));
    const uint32_t first = draw_cell(search, round), cells[] = {first, draw_cell(search, round)};
    if (search_chance(search, 2))
        return cells[0] != NO_CELL && flip(search, selector, cells,
                                           1U + (cells[1] != NO_CELL && search_chance(search, 4)));
    const uint32_t layer = draw_layer(search, selector);
    return layer != NO_ROW && redraw(search, layer, draw_small_box(search, cell), NULL, 0);
}

/* Moves the fixture in a cell, if there is one. */
static bool move_fixture(struct search *search, uint32_t layer, uint32_t cell)
{
    const struct board *board = search->board;
    return is_fixture(board, &board->layers[layer], cell) &&
           move_thing(search, placement_at(board, layer, cell, board->layers[layer].grid[cell]),
                      NULL);
}

/* Misfits */

static const struct layer *misfit_layer(const struct search *search, uint64_t key)
{
    const uint32_t layer = (uint32_t)(key / search->board->cells);
    return search_may_change(search, 1U << layer) ? &search->board->layers[layer] : NULL;
}

bool stamp_masked(struct search *search, uint64_t key)
{
    struct board *board = search->board;
    struct draft *draft = search->draft;
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % board->cells);
    const size_t since = draft->changes.count;
    uint32_t best = NO_FACE;
    int64_t least = TOO_COSTLY;
    if (!layer || masks_allow(board, layer, cell, layer->grid[cell]))
        return false;
    for (uint32_t i = 0, row = search_draw(search, layer->row_count), tries = 0;
         i < layer->row_count && tries < MOST_SITES; i++, row = (row + 1) % layer->row_count) {
        const uint32_t face = layer->faces[row];
        if (!masks_allow(board, layer, cell, face))
            continue;
        const int64_t harm =
            (face == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, face))
                ? draft_estimate(draft) + draft->surplus * VIOLATION + search->looks[face].clutter
                : TOO_COSTLY;
        draft_rewind(draft, since);
        best = harm < least ? face : best;
        least = MIN(harm, least);
        tries++;
    }
    board_spend(board, layer->row_count / 16);
    return best != NO_FACE &&
           (best == BLANK ? lift(search, layer->number, cell) : stamp(search, cell, best));
}

static bool meet_mask(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const uint32_t cell = (uint32_t)(key % board->cells), layer = (uint32_t)(key / board->cells);
    const struct selector *on = masks_unmet_on(board, cell, board->layers[layer].grid[cell]);
    (void)tracker;
    if (on && search->lowest < layer)
        return flip(search, on, &cell, 1);
    if (!stamp_masked(search, key))
        return false;
    heal_within(search, layer, 0, search_draw_size(search, 1, WIDEST_WINDOW / 2));
    return true;
}

static bool lead_on(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % search->board->cells);
    const uint32_t sides = layer ? misfit_sides(search->board, layer, cell, layer->grid[cell]) : 0;
    (void)tracker;
    return sides && route_loose_end(search, layer, cell, search_draw_bit(search, sides),
                                    route_limit(search));
}

static bool refit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct board *board = search->board;
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % board->cells);
    (void)tracker;
    if (!layer)
        return false;
    window_begin(search, layer->number, 0,
                 (struct window_style){.is_soft = search->stall > 2 && search_chance(search, 3),
                                       .excess = 1});
    window_add_box(search, draw_box(search, cell));
    window_force(search, cell, NULL);
    EACH_SIDE (side, board->map)
        if (!board_fits(board, layer, cell, layer->grid[cell], side))
            window_force(search, board_step(board, cell, side), NULL);
    return window_solve(search);
}

static bool move_misfit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    const uint32_t cell = (uint32_t)(key % search->board->cells);
    (void)tracker;
    return layer && (is_fixture(search->board, layer, cell) && !search_chance(search, 8)
                         ? move_fixture(search, layer->number, cell)
                         : retract(search, layer->number, cell, true));
}

static bool redraw_misfit(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct layer *layer = misfit_layer(search, key);
    (void)tracker;
    if (!layer)
        return false;
    const struct box box = draw_small_box(search, (uint32_t)(key % search->board->cells));
    return redraw(search, search->lowest + search_draw(search, layer->number - search->lowest + 1),
                  box, NULL, 0);
}

const struct move misfit_moves[MOST_MOVES] = {{"mask", meet_mask, .least_stall = 0},
                                              {"route", lead_on, .least_stall = 0},
                                              {"refit", refit, .least_stall = 0},
                                              {"move", move_misfit, .least_stall = 3},
                                              {"redraw", redraw_misfit, .least_stall = 6}};

/* Masks on several layers */

static bool flip_match(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *with = &tracker->constraint->selector;
    const uint32_t cell = (uint32_t)key;
    return search_chance(search, 2)
               ? flip(search, with, &cell, 1)
               : add_thing(search,
                           &(struct wanted){with,
                                            .box = box_grown(cell_box(search->board->map, cell), 1),
                                            .evicts = true});
}

static bool stir_match(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return stir(search, &tracker->constraint->selector, (uint32_t)key);
}

const struct move match_moves[MOST_MOVES] = {{"flip", flip_match, .least_stall = 0},
                                             {"stir", stir_match, .least_stall = 2}};

/* Group sums */

static bool is_short(const struct tracker *tracker, uint64_t key)
{
    return tracker->tally->counters[key].number < tally_group(tracker->tally, key)->bounds.low;
}

/* A cell of the group that matches or not, with as many neighbours as can be found that differ. */
static uint32_t draw_rim_cell(struct search *search, const struct tracker *tracker, uint32_t key,
                              bool matches)
{
    const struct board *board = search->board;
    const struct wanted wanted = wanted_for_key(tracker, key);
    uint32_t best = NO_CELL, most = 0;
    const uint32_t enough = search->terrain[0] ? 3 : tracker->tally->is_chained ? 2 : 1;
    for (uint32_t try = 0; try < MOST_SITES && most < enough - (try > MOST_SITES / 4); try++) {
        const uint32_t cell = draw_cell(search, wanted.box);
        if (cell == NO_CELL || !tally_group_has(board, tracker, key, cell) ||
            board_matches(board, wanted.of, cell) != matches)
            continue;
        const uint32_t sides = board->map->lattice->side_count;
        uint32_t score = 1;
        for (uint32_t i = 0; i < sides; i++) {
            const uint32_t next = map_step(board->map, cell, (enum side)i,
                                           board->layers->is_free ? 1 : 1 + (int32_t)(try % 2));
            score += next != NO_CELL && board_matches(board, wanted.of, next) != matches;
        }
        best = score > most ? cell : best;
        most = MAX(score, most);
        board_spend(search->board, 1);
    }
    return best;
}

bool change_count(struct search *search, const struct tracker *tracker, uint32_t key, bool adds)
{
    const struct group_tally *tally = tracker->tally;
    const struct wanted wanted = wanted_for_key(tracker, key);
    if (!tally->is_dense || wanted.part)
        return adds ? add_thing(search, &wanted)
                    : remove_some_thing(search, tally->things, &wanted);
    const uint32_t cell = draw_rim_cell(search, tracker, key, !adds);
    return cell != NO_CELL && flip(search, wanted.of, &cell, 1);
}

static bool recount(struct search *search, const struct tracker *tracker, uint64_t key)
{
    return change_count(search, tracker, (uint32_t)key, is_short(tracker, key));
}

/* Patches of terrain grow and shrink at their rims, for as long as that works. */
static bool keeps_to_rims(const struct search *search, const struct tracker *tracker)
{
    return (search->terrain[0] || search->board->figure_count) && tracker->tally->is_dense &&
           search->stall < 16;
}

static bool force_count(struct search *search, const struct tracker *tracker, uint64_t key)
{
    struct wanted wanted = wanted_for_key(tracker, (uint32_t)key);
    struct item item;
    if (keeps_to_rims(search, tracker))
        return false;
    if (!is_short(tracker, key))
        return draw_thing(search, tracker->tally->things, &wanted, &item) &&
               flip(search, wanted.of, &item.cell, 1);
    const uint32_t cell = draw_cell(search, wanted.box);
    wanted.evicts = true;
    return search_chance(search, 2)
               ? add_thing(search, &wanted)
               : cell != NO_CELL && !board_matches(search->board, wanted.of, cell) &&
                     flip(search, wanted.of, &cell, 1);
}

/* Packs a window at least as tightly as it was. It lies round a cell that the things leave free. */
static bool repack(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *of = &tracker->constraint->group.of;
    const uint32_t layer = draw_layer(search, of);
    const uint32_t cell =
        is_short(tracker, key) ? draw_rim_cell(search, tracker, (uint32_t)key, false) : NO_CELL;
    if (layer == NO_ROW || cell == NO_CELL || keeps_to_rims(search, tracker) ||
        (tracker->tally->is_chained && search->stall < 16))
        return false;
    const int32_t most = search_chance(search, 16) ? WIDEST_WINDOW / 2 : 5;
    struct box box = cell_box(search->board->map, cell);
    box.width = search_draw_size(search, 2, most);
    box.height = search_draw_size(search, 2, most);
    box.x -= (int32_t)search_draw(search, (uint64_t)box.width);
    box.y -= (int32_t)search_draw(search, (uint64_t)box.height);
    return redraw(search, layer, box, of, search_chance(search, 8));
}

static bool stir_group(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct wanted wanted = wanted_for_key(tracker, (uint32_t)key);
    struct item item = {.cell = draw_cell(search, wanted.box)};
    if (search_chance(search, 2))
        draw_thing(search, tracker->tally->things, &wanted, &item);
    return item.cell != NO_CELL && !keeps_to_rims(search, tracker) &&
           stir(search, wanted.of, item.cell);
}

const struct move group_moves[MOST_MOVES] = {
    {"count", recount, .least_stall = 0},
    {"force", force_count, .least_stall = 1},
    {"repack", repack, .least_stall = 1},
    {"stir", stir_group, .least_stall = 3},
    {"reshape", reshape_for_sum, .paves_way = true, .needs_figures = true}};

/* Vicinity sums */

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

/* Pattern sums */

static uint32_t draw_term(struct search *search, const struct tracker *tracker, uint64_t key,
                          const struct selector **selector)
{
    const struct pattern *pattern =
        &tracker->constraint->pattern.patterns[key / search->board->cells];
    const struct pattern_cell *term = &pattern->cells[search_draw(search, pattern->cell_count)];
    *selector = term->selector;
    return board_shift(search->board, (uint32_t)(key % search->board->cells),
                       pattern_offset(pattern->cells, term));
}

static bool flip_term(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *selector;
    const uint32_t cell = draw_term(search, tracker, key, &selector);
    return flip(search, selector, &cell, 1);
}

static bool stir_pattern(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *selector;
    const uint32_t cell = draw_term(search, tracker, key, &selector);
    return stir(search, selector, cell);
}

/* A way that breaks a pattern is taken up and laid again. */
static bool relay_term(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *selector;
    const uint32_t cell = draw_term(search, tracker, key, &selector),
                   layer = draw_layer(search, selector);
    return layer != NO_ROW && (move_fixture(search, layer, cell) ||
                               (search->looks[search->board->layers[layer].grid[cell]].clutter &&
                                retract(search, layer, cell, true) && heal(search, layer, 0)));
}

static bool reshape_term(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct selector *selector;
    return reshape_near(search, draw_term(search, tracker, key, &selector));
}

const struct move pattern_moves[MOST_MOVES] = {{"flip", flip_term, .least_stall = 0},
                                               {"stir", stir_pattern, .least_stall = 2},
                                               {"move", relay_term, .least_stall = 3},
                                               {"reshape", reshape_term, .needs_figures = true}};

/* Tables */

static bool redraw_windows(struct search *search, const struct tracker *tracker, uint64_t key)
{
    const struct map *map = search->board->map;
    const uint32_t lowest = (uint32_t)key % (uint32_t)(map->width * map_rows(map));
    return search->duals && duals_redraw(search->duals, search->draft, tracker->constraint,
                                         draw_box(search, lowest), &search->random);
}

const struct move table_moves[MOST_MOVES] = {{"redraw", redraw_windows, .least_stall = 0}};
