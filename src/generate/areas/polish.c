/* The last touches to areas, none of which breaks a rule, and the cells that other polish spares.
 */
#include "generate/areas/areas.h"
#include "generate/areas/shaper.h"
#include "generate/search/edits.h"

/* Cut in the middle, a link would leave two stubs that lead nowhere. */
static bool carries_link(const struct search *search, const struct recipe *recipe, uint32_t cell)
{
    const uint32_t face = recipe->layer->grid[cell];
    const struct labelled *cells = recipe->areas->cells;
    bool is_in_square = false;
    if (!recipe->figure->is_joined || !recipe->figure->is_own[face] || search->looks[face].arms)
        return false;
    for (int32_t i = 0; recipe->brush == 1 && i < 4; i++) {
        const uint32_t head = board_offset(search->board, cell, -(i % 2), -(i / 2));
        is_in_square |= head != NO_CELL && (cells[head].bits & HEADS_SQUARE);
    }
    const uint32_t arms = word_count(cells[cell].bits & SIDE_BITS);
    return map_is_of_squares(search->board->map) ? !is_in_square && arms > 1 : arms == 2;
}

bool areas_need(const struct search *search, const struct layer *layer, uint32_t cell)
{
    const struct board *board = search->board;
    const int32_t side = 2 * WIDEST_FRINGE + 1;
    for (int32_t i = 0; (board->roles[layer->grid[cell]] & ROLE_FRINGE) && i < side * side; i++) {
        const uint32_t near = board_offset(board, cell, i % side - side / 2, i / side - side / 2);
        if (near != NO_CELL && (board->roles[layer->grid[near]] & ROLE_SHAPED))
            return true;
    }
    EACH_RECIPE (each, search)
        if (each->layer == layer && carries_link(search, each, cell))
            return true;
    return false;
}

static void reach_aims(struct search *search, const struct tracker *tracker)
{
    const struct census *census = tracker->census;
    for (size_t i = 0; i < census->sizes.list.count * census->subject_count; i++) {
        const uint32_t group = (uint32_t)census->sizes.list.at[i / census->subject_count].key;
        const uint64_t key = key_of((uint32_t)(i % census->subject_count), group);
        const int64_t aim = draw_aim(search, census_bounds(tracker, group)),
                      gap = search->draft->aim_gap;
        for (uint32_t failures = 0; violations_get(&census->numbers, key) < aim && failures < 3;) {
            const uint32_t number = violations_get(&census->numbers, key);
            failures += !keep_within(search,
                                     change_census(search, tracker, key, true) &&
                                         search->draft->aim_gap <= gap &&
                                         violations_get(&census->numbers, key) > number,
                                     0);
        }
    }
}

/* Moves of single cells leave specks and spikes. Each goes if no rule needs it. */
static void smooth_outlines(struct search *search, const struct recipe *recipe)
{
    struct board *board = search->board;
    for (uint32_t cell = 0; cell < board->cells && board_spend(board, cell % 16 == 0); cell++) {
        const bool is_inside = label_at(recipe->areas, cell);
        const int64_t gap = search->draft->aim_gap;
        uint32_t unlike = 0;
        EACH_UPRIGHT_SIDE (side, board->map) {
            const uint32_t next = board_step(board, cell, side);
            unlike += next != NO_CELL && !label_at(recipe->areas, next) == is_inside;
        }
        if (unlike + 1 < board->map->lattice->turn_count || map_is_hole(board->map, cell) ||
            recipe->layer->grid[cell] != (is_inside ? recipe->figure->face : ground_of(recipe)))
            continue;
        shape_begin(search);
        shape_take(search, cell);
        keep_within(search, paint(search, recipe, !is_inside) && search->draft->aim_gap <= gap, 0);
    }
}

/* Mending may have left a rectangle smaller than its place. */
static void fill_places(struct search *search, struct recipe *recipe)
{
    const struct labelling *areas = recipe->areas;
    for (uint32_t label = 1; label < areas->tracts.count; label++)
        while (areas->tracts.at[label].cells &&
               keep_within(search, resize(search, recipe, label, 1), 0))
            ;
}

void areas_polish(struct search *search)
{
    EACH_RECIPE (each, search)
        if (each->fills_outer && each->figure->casting == FIGURE && is_at_hand(search, each))
            fill_places(search, each);
    EACH_RECIPE (each, search)
        if (each->figure->casting == FIGURE && !each->figure->is_box && !each->is_line &&
            each->least > 1 && search_may_change(search, 1U << each->layer->number))
            smooth_outlines(search, each);
    EACH_RECIPE (each, search)
        if (is_at_hand(search, each) && each->figure->casting == NETWORK)
            reach_loops(search, each);
    EACH_TRACKER (each, search->draft)
        if (each->kind == SUM_AREAS && each->stage == search->draft->stage &&
            !each->census->things.class_count)
            reach_aims(search, each);
}
