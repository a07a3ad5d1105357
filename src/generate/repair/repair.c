#include "generate/repair/repair.h"

#include <stdlib.h>
#include <string.h>

#include "generate/board/masks.h"
#include "generate/dual/dual.h"
#include "generate/generate.h"
#include "generate/repair/revert.h"
#include "generate/repair/tuning.h"
#include "generate/search/anneal.h"
#include "generate/search/looks.h"

static uint32_t neighbours_showing(const struct board *board, const struct layer *layer,
                                   uint32_t cell, uint32_t face)
{
    uint32_t count = 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        count += next != NO_CELL && layer->grid[next] == face;
    }
    return count;
}

/* The plain tile that most neighbours of an open cell have, else the one that it rests on. */
static uint32_t blend(const struct search *search, const struct layer *layer, uint32_t cell)
{
    const struct board *board = search->board;
    uint32_t best = layer->background != NO_FACE ? layer->background : layer->faces[0], most = 0;
    EACH_SIDE (side, board->map) {
        const uint32_t next = board_step(board, cell, side);
        if (next == NO_CELL || layer->grid[next] == BLANK || is_fixture(board, layer, next) ||
            search->looks[layer->grid[next]].clutter)
            continue;
        const uint32_t votes = neighbours_showing(board, layer, cell, layer->grid[next]);
        best = votes > most ? layer->grid[next] : best;
        most = MAX(votes, most);
    }
    return best;
}

/* Has every tracker measure the layout as it is. */
static bool take_stock(struct search *search, const struct layout *layout)
{
    struct board *board = search->board;
    struct draft *draft = search->draft;
    for (struct layer *layer = board->layers; layer < board->layers + board->layer_count; layer++) {
        masks_heed_pins(layer);
        for (uint32_t cell = 0; cell < board->cells && board_polls(board, cell); cell++) {
            if (layer->states[cell] == CELL_KEPT)
                continue;
            layer->states[cell] = CELL_FILLED;
            if (layer->number == 0 && layer->grid[cell] == BLANK)
                layer->grid[cell] = blend(search, layer, cell);
        }
        draft_catch_up(draft, layer->number);
    }
    search->lowest = draft->stage = board->layer_count - 1;
    draft->changed = original_changes(board->sampling->original, layout->faces);
    EACH_TRACKER (tracker, draft)
        draft_activate(draft, tracker);
    return looks_remember_terrain(search, board->layers) && board_goes_on(board);
}

/* Faces that the board has no row for, such as those of a piece that the map cannot hold, go. */
static void drop_unplaceable(const struct board *board)
{
    for (struct layer *layer = board->layers; layer < board->layers + board->layer_count; layer++)
        for (uint32_t cell = 0; cell < board->cells; cell++)
            if (layer->rows[layer->grid[cell]] == NO_ROW)
                layer->grid[cell] = BLANK;
}

/* No fill has come before the search to do this. */
static bool ready_duals(struct duals *duals)
{
    EACH_IN (struct dual, dual, *duals)
        if (!stencil_prepare(&dual->board.layers->stencil, dual->primal->sampling->engine,
                             &dual->primal->arena))
            return false;
    duals_restrict(duals);
    return true;
}

enum outcome repair_from(const struct original *original, const struct sampling *sampling,
                         struct budget *budget, struct layout *layout, struct sample_report *report)
{
    struct sampling own = *sampling;
    struct board board = {original->scenario, &original->scenario->map, &own, budget,
                          .report = report};
    struct draft draft = {.board = &board};
    struct odds odds = {0};
    struct duals duals = {0};
    struct search search = {&board, &draft, &odds, .most_changed = INT64_MAX};
    own.original = original;
    own.any_layout = true;
    bool holds = board_start(&board, layout) && board_survey(&board);
    if (holds)
        drop_unplaceable(&board);
    holds = holds && duals_start(&duals, &board) && draft_start(&draft) &&
            odds_start(&odds, &draft) && search_start(&search) && take_stock(&search, layout);
    search.duals = duals.count ? &duals : NULL;
    search.random = board_stream(&board, purpose_of(0, "repair"));
    holds = holds && ready_duals(&duals) && anneal(&search, UINT32_MAX, search.patience);
    if (holds)
        revert_changes(&search);
    report->faults = holds ? 0 : 1 + (uint64_t)draft_total(&draft);
    holds &= board_spend(&board, 0);
    const bool had_memory = !board.out_of_memory && !board.arena.failed;
    search_free(&search);
    duals_free(&duals);
    draft_free(&draft);
    board_free(&board);
    return !had_memory ? OUTCOME_NO_MEMORY : holds ? OUTCOME_FOUND : OUTCOME_UNDECIDED;
}

/* Unmarks the cells of a line that lie within `radius` of an unmarked one. */
static void erode_line(bool *marks, int32_t length, ptrdiff_t stride, int32_t radius)
{
    for (int32_t pass = 0; pass < 2; pass++, marks += (length - 1) * stride, stride = -stride)
        for (int32_t i = 0, left = -1; i < length; i++) {
            left = marks[i * stride] ? left - 1 : radius;
            marks[i * stride] &= left < 0;
        }
}

/* The same along rows, columns and storeys. */
static void erode(const struct map *map, bool *marks, int32_t radius)
{
    const ptrdiff_t width = map->width, storey = width * map_rows(map);
    for (int32_t y = 0; y < map->height; y++)
        erode_line(marks + y * width, map->width, 1, radius);
    for (int32_t z = 0; z < map_depth(map); z++)
        for (int32_t x = 0; x < map->width; x++)
            erode_line(marks + z * storey + x, map_rows(map), width, radius);
    for (ptrdiff_t cell = 0; map_is_3d(map) && cell < storey; cell++)
        erode_line(marks + cell, map_depth(map), storey, radius);
}

/* Says which slots stay while the rest is drawn anew, and returns how many do not. */
static size_t choose_staying(const struct original *original, const struct sampling *sampling,
                             const uint32_t *faults, size_t fault_count, bool *stays)
{
    const struct map *map = &original->scenario->map;
    const size_t cells = original->whole.cells, slots = layout_slots(&original->whole);
    size_t open = 0;
    for (size_t slot = 0; slot < slots; slot++)
        stays[slot] = !original->is_open[slot];
    if (sampling->attempt >= PLAIN_ATTEMPTS) {
        const int32_t radius = 1 << MIN(sampling->attempt - PLAIN_ATTEMPTS + 1, 20);
        for (size_t slot = cells; slot < slots; slot++)
            stays[slot % cells] &= stays[slot];
        for (size_t i = 0; i < fault_count; i++)
            stays[faults[i]] = false;
        if (!memchr(stays, false, cells))
            stays[random_hash(sampling->seed, sampling->attempt) % cells] = false;
        erode(map, stays, radius);
        for (size_t slot = cells; slot < slots; slot++)
            stays[slot] = stays[slot - cells];
        spread_over_placements(original->scenario, &original->whole, stays, false);
    }
    for (size_t slot = 0; slot < slots; slot++) {
        stays[slot] |= sampling->keep && sampling->keep[slot];
        open += !stays[slot];
    }
    return open;
}

enum outcome repair_attempt(const struct original *original, const struct sampling *sampling,
                            const uint32_t *faults, size_t fault_count, struct budget *budget,
                            struct layout *layout, struct sample_report *report)
{
    const size_t slots = layout_slots(&original->whole);
    bool *stays = memory_new(slots, sizeof *stays);
    struct sampling drawing = *sampling;
    enum outcome outcome = OUTCOME_NO_MEMORY;
    *report = (struct sample_report){0};
    drawing.kept = &original->whole;
    drawing.keep = stays;
    drawing.is_provisional = sampling->attempt < PLAIN_ATTEMPTS;
    layout_free(layout);
    if (!stays)
        return outcome;
    const size_t open = choose_staying(original, sampling, faults, fault_count, stays);
    if (open > slots / OPEN_SHARE || sampling->attempt >= PLAIN_ATTEMPTS) {
        outcome = generate_attempt(original->scenario, &drawing, budget, layout, report);
    } else if (layout_init(layout, original->scenario)) {
        memcpy(layout->faces, original->whole.faces, slots * sizeof *layout->faces);
        outcome = OUTCOME_UNDECIDED;
    }
    free(stays);
    if (outcome == OUTCOME_NO_MEMORY || report->has_open_cells)
        return outcome;
    return repair_from(original, sampling, budget, layout, report);
}
