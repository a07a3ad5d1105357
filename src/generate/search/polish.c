/* The finish of a layer. Each change is kept only if it breaks nothing. */
#include <stdlib.h>

#include "generate/areas/areas.h"
#include "generate/board/masks.h"
#include "generate/cost/misfit.h"
#include "generate/search/construct.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

/* Pieces that ways end at were brought to their aim before those ways were laid. */
static bool counts_ends_of_ways(const struct search *search, const struct tracker *tracker)
{
    for (uint32_t face = 1; face < search->board->scenario->face_count; face++)
        if (search->looks[face].arms && search->looks[face].walks &&
            search->board->scenario->faces[face].piece != BLANK &&
            !tracker->constraint->group.each &&
            selector_covers(&tracker->constraint->group.of, &search->board->scenario->faces[face]))
            return true;
    return false;
}

static void reach_aims(struct search *search, const struct tracker *tracker)
{
    struct draft *draft = search->draft;
    const struct group_tally *tally = tracker->tally;
    for (uint32_t key = 0; key < tally_keys(tally); key++)
        for (uint32_t failures = 0;
             tally->counters[key].number != tally->counters[key].aim && failures < 6 &&
             subject_layer(search->board, tally, key / tally->group_count) == draft->stage;) {
            const int64_t gap = draft->aim_gap;
            search->stall = failures / 2;
            const bool is_made = change_count(
                search, tracker, key, tally->counters[key].number < tally->counters[key].aim);
            failures = keep_within(search, is_made && draft->aim_gap < gap, 0) ? failures / 2
                                                                               : failures + 1;
        }
    search->stall = 0;
}

static bool remove_clutter(struct search *search, const struct layer *layer, uint32_t cell)
{
    struct draft *draft = search->draft;
    const int64_t gap = draft->aim_gap;
    bool is_made = retract(search, layer->number, cell, true) && draft_gather(draft) &&
                   draft_estimate(draft) <= 0;
    if (!is_made && search->looks[layer->grid[cell]].clutter == 0 && search->chain.count <= 4)
        is_made = heal_within(search, layer->number, 0, 0);
    return keep_within(search,
                       is_made && draft->aim_gap <= gap && draft_gather(draft) &&
                           clutter_added(search, true) < 0,
                       0);
}

/* A chain that had to stay is not tried again from each of its cells. */
static bool sweep_clutter(struct search *search, const struct layer *layer, uint64_t *is_needed)
{
    bool has_removed = false;
    for (uint32_t cell = 0;
         cell < search->board->cells && board_spend(search->board, cell % 64 == 0); cell++) {
        if (!search->looks[layer->grid[cell]].clutter || bitset_has(is_needed, cell) ||
            layer->states[cell] == CELL_KEPT || areas_need(search, layer, cell))
            continue;
        const bool is_removed = remove_clutter(search, layer, cell);
        for (size_t i = 0; !is_removed && word_count(search->looks[layer->grid[cell]].arms) == 2 &&
                           i < search->chain.count;
             i++)
            if (word_count(search->looks[layer->grid[search->chain.at[i]]].arms) == 2)
                bitset_add(is_needed, search->chain.at[i]);
        has_removed |= is_removed;
    }
    return has_removed;
}

void clear_clutter(struct search *search, const struct layer *layer)
{
    struct board *board = search->board;
    for (bool again = true; again && board_spend(board, 0);) {
        uint64_t *is_needed = memory_new(bitset_words(board->cells), sizeof *is_needed);
        again = board_had_memory(board, is_needed) && sweep_clutter(search, layer, is_needed);
        free(is_needed);
    }
}

/* Grows or shrinks each patch whose count a change has taken out of its range. */
static void rebalance_terrain(struct search *search)
{
    EACH_TRACKER (tracker, search->draft) {
        const struct group_tally *tally = tracker->kind == SUM_GROUP ? tracker->tally : NULL;
        if (tally && tally->is_dense && tally_keys(tally) == 1 &&
            !range_has(tally->groups->bounds, tally->counters->number))
            change_count(search, tracker, 0, tally->counters->number < tally->groups->bounds.low);
    }
}

/* Gives a cell the tile that it rests on, or that of a neighbour, if that is smoother. */
static bool smooth_cell(struct search *search, uint32_t cell)
{
    const struct board *board = search->board;
    const struct layer *layer = board->layers;
    for (uint32_t side = 0; side <= board->map->lattice->side_count; side++) {
        const uint32_t next = side ? board_step(board, cell, (enum side)(side - 1)) : cell;
        if (next == NO_CELL || is_fixture(board, layer, next))
            continue;
        const uint32_t face = side ? layer->grid[next] : resting_face(search, layer, cell);
        if (face == layer->grid[cell] || search->looks[face].clutter ||
            !masks_allow(board, layer, cell, face) || misfit_sides(board, layer, cell, face))
            continue;
        const bool is_smoother = stamp(search, cell, face) && draft_gather(search->draft) &&
                                 clutter_added(search, true) < -ROUGHNESS;
        if (is_smoother)
            rebalance_terrain(search);
        if (keep_within(
                search,
                is_smoother && draft_gather(search->draft) && clutter_added(search, true) < 0, 0))
            return true;
    }
    return false;
}

/* Only where the search has changed what the fill drew. */
static void smooth_terrain(struct search *search)
{
    struct board *board = search->board;
    const uint32_t *terrain = search->terrain[0], *grid = board->layers->grid;
    bool again = terrain && search->lowest == 0;
    for (uint32_t pass = 0; again && pass < MOST_SMOOTHINGS; pass++) {
        again = false;
        for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 16 == 0); cell++) {
            bool is_near_change = false;
            for (uint32_t side = 0; side <= board->map->lattice->side_count; side++) {
                const uint32_t next = side ? board_step(board, cell, (enum side)(side - 1)) : cell;
                is_near_change |= next != NO_CELL && grid[next] != terrain[next];
            }
            again |= is_near_change && !is_fixture(board, board->layers, cell) &&
                     !search->looks[grid[cell]].clutter && smooth_cell(search, cell);
        }
    }
}

/*
 * Where spacing keeps the forks of a network apart, the fill brings far fewer ways than their
 * weights ask for. So forks are added, each with a new way, until they have half their share or
 * none fits.
 */
static void thicken_network(struct search *search)
{
    const struct board *board = search->board;
    const struct layer *layer = board->layers;
    uint64_t weights[2] = {1, 1}, ways = 0;
    uint32_t fork = BLANK;
    for (uint32_t row = 0; row < layer->tile_count; row++) {
        const uint32_t face = layer->faces[row];
        const struct face_looks *looks = &search->looks[face];
        weights[looks->arms != 0] += board->weights[face];
        if (word_count(looks->arms) == 3 && looks->spacing && looks->walks && !board->roles[face] &&
            board->weights[face])
            fork = face;
    }
    for (uint32_t cell = 0; fork && cell < board->cells; cell++)
        ways += search->looks[layer->grid[cell]].arms != 0;
    const struct wanted wanted = {.part = board->scenario->faces[fork].tile,
                                  .box = map_box(board->map)};
    const uint64_t share = board->cells / (2 + 2 * weights[false] / weights[true]);
    for (uint32_t failures = 0; fork && ways < share && failures < FEWEST_SITES;) {
        const bool is_made = add_thing(search, &wanted);
        const size_t added = is_made ? draft_gather(search->draft) : 0;
        const bool is_kept = keep_within(search, is_made, 0);
        ways += is_kept ? added : 0;
        failures = is_kept ? 0 : failures + 1;
    }
}

void polish(struct search *search)
{
    struct board *board = search->board;
    struct draft *draft = search->draft;
    search->random = board_stream(board, purpose_of(draft->stage, "polish"));
    draft->horizon = POLISH_HORIZON;
    EACH_TRACKER (tracker, draft)
        if (tracker->kind == SUM_GROUP && tracker->tally->has_aim &&
            !counts_ends_of_ways(search, tracker) && !tracker->tally->is_dense)
            reach_aims(search, tracker);
    search->lowest = search->lowest_changed;
    for (uint32_t layer = search->lowest; layer <= draft->stage; layer++)
        clear_clutter(search, &board->layers[layer]);
    smooth_terrain(search);
    areas_polish(search);
    if (draft->stage == 0)
        thicken_network(search);
}
