/* Moves for a count that is too high or too low. */
#include "generate/areas/areas.h"
#include "generate/search/edits.h"
#include "generate/search/moves.h"
#include "generate/search/placing.h"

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
    if (layer == NO_LAYER || cell == NO_CELL || keeps_to_rims(search, tracker) ||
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
