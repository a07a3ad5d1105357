/* Moves for a forbidden pattern, and for a window that its table lacks. */
#include "generate/areas/areas.h"
#include "generate/dual/dual.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"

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
    return layer != NO_LAYER && (move_fixture(search, layer, cell) ||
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
