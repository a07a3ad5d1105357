/* Fills duals, and carries what they show over to the layers of the map. */
#include "generate/dual/dual.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/fill/fill.h"

/* A lack of memory in a dual ends the attempt. */
static bool dual_is_well(const struct dual *dual, bool has_succeeded)
{
    return board_had_memory(dual->primal,
                            !dual->board.out_of_memory && !dual->board.arena.failed) &&
           has_succeeded;
}

static bool start_dual(struct dual *dual)
{
    struct board *primal = dual->primal, *board = &dual->board;
    struct sampling *sampling = BOARD_NEW(primal, struct sampling, 1);
    if (!sampling || !board_had_memory(primal, layout_init(&dual->layout, &dual->scenario)))
        return false;
    *sampling = *primal->sampling;
    sampling->seed =
        purpose_of(sampling->seed + (uint64_t)dual->origin.x + ((uint64_t)dual->origin.y << 32),
                   dual->constraint->rule->section);
    sampling->kept = NULL;
    sampling->keep = NULL;
    sampling->original = NULL;
    *board = (struct board){&dual->scenario, &dual->scenario.map, sampling, primal->budget,
                            .report = primal->report};
    dual->draft.board = board;
    dual->frame.board = board;
    return dual_is_well(dual,
                        board_start(board, &dual->layout) &&
                            (count_constraints(&dual->scenario) == 0 || board_survey(board)) &&
                            draft_start(&dual->draft) && odds_start(&dual->odds, &dual->draft));
}

bool duals_start(struct duals *duals, struct board *primal)
{
    size_t tables = 0;
    EACH_CONSTRAINT (each, primal->scenario)
        tables += each->primitive == TABLE_WINDOWS;
    duals->at = BOARD_NEW(primal, struct dual, tables);
    if (!duals->at)
        return false;
    EACH_CONSTRAINT (each, primal->scenario) {
        if (each->primitive != TABLE_WINDOWS)
            continue;
        struct dual *dual = &duals->at[duals->count];
        *dual = (struct dual){primal, each, .table = &each->table};
        if (!dual_encode(dual))
            return false;
        if (dual->scenario.map.width == 0)
            continue;
        duals->count++;
        if (dual->scenario.face_count == 1 || !start_dual(dual))
            return false;
    }
    return true;
}

void duals_free(struct duals *duals)
{
    EACH_IN (struct dual, dual, *duals) {
        frame_free(&dual->frame);
        draft_free(&dual->draft);
        board_free(&dual->board);
        layout_free(&dual->layout);
        free(dual->demanded.at);
        free(dual->shown.at);
        free(dual->order.at);
    }
}

/* Where a look cannot stand by itself, any face with it marks the cell until the layer is filled.
 */
static void show_stack(const struct dual *dual, uint32_t cell, uint32_t stack)
{
    const struct scenario *scenario = dual->primal->scenario;
    for (uint32_t left = dual->table->layers; left; left &= left - 1) {
        const struct layer *layer = &dual->primal->layers[word_lowest(left)];
        const uint32_t look = tuple_at(&dual->table->stacks, stack)[layer->number];
        uint32_t face = scenario->orientations[look].first_face;
        while (look_of(scenario->faces, face) != look)
            face++;
        if (layer->states[cell] == CELL_KEPT)
            continue;
        layer->grid[cell] = face;
        layer->states[cell] = CELL_FILLED;
    }
}

static bool lacks_a_neighbour(const struct map *map, struct point at)
{
    EACH_SIDE (side, map)
        if ((map_is_of_hexagons(map) || side_leads_on(map->lattice, side)) &&
            map_locate(map, position_shifted(map, at, map->lattice->steps[side])) == NO_CELL)
            return true;
    return false;
}

/* A cell that no window begins at lies in one that lacks a neighbour further on. */
static void project(const struct dual *dual)
{
    const struct map *map = &dual->scenario.map;
    const struct window_table *table = dual->table;
    for (uint32_t cell = 0; cell < map_cells(map) && board_polls(dual->primal, cell); cell++) {
        if (map_is_hole(map, cell))
            continue;
        const uint32_t *stacks =
            tuple_at(&table->patterns, dual->patterns[dual->layout.faces[cell]]);
        const struct point at = map_position(map, cell);
        show_stack(dual, map_locate(dual->primal->map, point_plus(dual->origin, at)), *stacks);
        for (uint32_t i = lacks_a_neighbour(map, at) ? 1 : table->patterns.length;
             i < table->patterns.length; i++)
            show_stack(dual, dual_member(dual, cell, i), stacks[i]);
    }
}

/* Whether the masks of a cell and its neighbours allow the tiles of a stack. `rows` is scratch. */
static bool may_show(const struct dual *dual, uint32_t cell, uint32_t stack, uint64_t *rows)
{
    const struct board *board = dual->primal;
    for (uint32_t left = dual->table->layers; left; left &= left - 1) {
        const struct layer *layer = &board->layers[word_lowest(left)];
        const uint32_t words = (uint32_t)bitset_words(layer->row_count);
        const uint32_t face =
            face_alone(board, layer->number, tuple_at(&dual->table->stacks, stack)[layer->number]);
        memset(rows, 0xFF, words * sizeof *rows);
        masks_narrow(board, layer, cell, rows, words);
        if (face == NO_FACE || !bitset_has(rows, layer->rows[face]))
            return false;
        EACH_SIDE (side, board->map) {
            const uint32_t next = map_neighbour(board->map, cell, side);
            if (next == NO_CELL ? !face_fits_border(board->scenario, face, side)
                                : layer->states[next] != CELL_OPEN &&
                                      !faces_fit(board->scenario, face, side, layer->grid[next]))
                return false;
        }
    }
    return true;
}

/*
 * The stagger can leave a corner of the map in no window, where any tile would do. It takes the
 * middle of the pattern that is most like what lies round it.
 */
static void blend_corner(const struct dual *dual, struct point at)
{
    struct board *board = dual->primal;
    const struct window_table *table = dual->table;
    const uint32_t cell = map_locate(board->map, at), middle = table_middle(table);
    if (cell == NO_CELL || !area_has(&dual->constraint->in, cell) ||
        board->layers[word_lowest(table->layers)].states[cell] != CELL_OPEN)
        return;
    const struct point first = table_start(board->map, table, at, middle);
    uint32_t shown[MAX_WINDOW_CELLS], best = NO_TUPLE;
    uint64_t highest = 0, *rows = BOARD_NEW(board, uint64_t, board->most_words);
    for (uint32_t i = 0; i < table->patterns.length; i++) {
        const uint32_t own = map_locate(
            board->map, position_shifted(board->map, first, table_offset(board->map, table, i)));
        shown[i] = own == NO_CELL || own == cell
                       ? NO_TUPLE
                       : table_stack_at(board->scenario, table, board->layers->grid, own);
    }
    for (uint32_t pattern = 0; rows && pattern < table->patterns.count; pattern++) {
        const uint32_t *stacks = tuple_at(&table->patterns, pattern);
        uint64_t likeness = table->facts[pattern].count;
        for (uint32_t i = 0; i < table->patterns.length; i++)
            likeness += (uint64_t)(stacks[i] == shown[i]) << 32;
        if (likeness > highest && may_show(dual, cell, stacks[middle], rows)) {
            highest = likeness;
            best = stacks[middle];
        }
    }
    if (best != NO_TUPLE)
        show_stack(dual, cell, best);
}

static void blend_corners(const struct dual *dual)
{
    const struct box box = dual->constraint->in.box;
    for (int32_t i = 0; map_is_of_hexagons(dual->primal->map) && i < 4; i++)
        blend_corner(dual, (struct point){box.x + i % 2 * (box.width - 1),
                                          box.y + i / 2 * (box.height - 1), 0});
}

/* The rows of the fill that have a look, or NULL if there are none. */
static const uint64_t *rows_with_look(struct board *board, const struct layer *layer, uint32_t look)
{
    uint64_t *rows = BOARD_NEW(board, uint64_t, layer->words);
    for (uint32_t row = 0; rows && row < layer->stencil.row_count; row++)
        if (look_of(board->scenario->faces, layer->faces[row]) == look)
            bitset_add(rows, row);
    return rows && bitset_meets(rows, rows, layer->words) ? rows : NULL;
}

/* Pieces are still to be put together, and other cells to be filled: the looks become masks. */
static bool fill_to_match(struct odds *odds, struct layer *layer)
{
    struct board *board = odds->draft->board;
    const uint64_t **given = BOARD_NEW(board, const uint64_t *, board->cells);
    const uint64_t **by_look =
        BOARD_NEW(board, const uint64_t *, board->scenario->orientation_count);
    for (uint32_t cell = 0; given && by_look && cell < board->cells; cell++) {
        if (layer->states[cell] != CELL_FILLED)
            continue;
        const uint32_t look = look_of(board->scenario->faces, layer->grid[cell]);
        if (!by_look[look] && board_polls(board, cell))
            by_look[look] = rows_with_look(board, layer, look);
        given[cell] = by_look[look];
        layer->grid[cell] = BLANK;
        layer->states[cell] = CELL_OPEN;
    }
    masks_give(layer, given);
    const bool is_full = board_goes_on(board) && fill_layer(odds, layer, 0);
    domains_free(layer->domains);
    return is_full;
}

static bool needs_fill(const struct board *board, const struct layer *layer)
{
    return layer->row_count > layer->tile_count ||
           (!masks_allow_all_blank(layer) && memchr(layer->states, CELL_OPEN, board->cells));
}

bool duals_fill(struct duals *duals, struct odds *odds, uint32_t layer)
{
    struct board *board = odds->draft->board;
    uint32_t drawn = 0;
    bool is_full = true;
    for (struct dual *dual = duals->at; is_full && dual < duals->at + duals->count; dual++) {
        if (word_lowest(dual->table->layers) != layer)
            continue;
        is_full = dual_restrict(dual, true) &&
                  dual_is_well(dual, fill_layer(&dual->odds, dual->board.layers, 0));
        if (is_full) {
            dual_sow(dual);
            project(dual);
            blend_corners(dual);
        }
        domains_free(dual->board.layers->domains);
        drawn |= is_full ? dual->table->layers : 0;
        for (uint32_t left = drawn; left; left &= left - 1)
            board->layers[word_lowest(left)].is_sampled = true;
    }
    for (uint32_t left = drawn; left; left &= left - 1) {
        struct layer *own = &board->layers[word_lowest(left)];
        is_full &= !needs_fill(board, own) || fill_to_match(odds, own);
        draft_catch_up(odds->draft, own->number);
    }
    if (drawn && duals->count > 1)
        duals_restrict(duals);
    return is_full;
}

bool duals_are_exact(const struct duals *duals)
{
    const struct dual *dual = duals->at;
    if (duals->count != 1)
        return false;
    const struct scenario *scenario = dual->primal->scenario;
    return count_constraints(scenario) == 1 && !dual->constraint->in.cells &&
           MIN(dual->table->width, dual->table->height) > 1 &&
           (dual->table->depth > 1 || map_depth(&scenario->map) == 1) &&
           !map_is_of_hexagons(&scenario->map) && !scenario->map.holes && !scenario->map.symmetry &&
           first_piece(scenario) == BLANK &&
           word_count(dual->table->layers) == scenario->layer_count;
}

void duals_restrict(struct duals *duals)
{
    EACH_IN (struct dual, dual, *duals)
        dual_restrict(dual, false);
}
