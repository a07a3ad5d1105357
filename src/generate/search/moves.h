/* The moves that the search may try for a violation, by the primitive that is violated. */
#ifndef INLAY_GENERATE_MOVES_H
#define INLAY_GENERATE_MOVES_H

#include "generate/cost/graph.h"
#include "generate/search/search.h"

/* False if it came to nothing. Either way the caller settles the draft. */
typedef bool move_maker(struct search *search, const struct tracker *tracker, uint64_t key);

struct move {
    const char *name;
    move_maker *make;
    uint32_t least_stall; /* it is first tried when moves have failed so often for each violation */
    bool paves_way;       /* it may take several to help, so none is charged for spoiling terrain */
    bool needs_figures;   /* it is never tried where the rules have no areas */
};

enum { MOST_MOVES = 6 };

/* Each list ends at MOST_MOVES or at a move with no name. */
extern const struct move misfit_moves[MOST_MOVES], match_moves[MOST_MOVES], group_moves[MOST_MOVES],
    vicinity_moves[MOST_MOVES], pattern_moves[MOST_MOVES], table_moves[MOST_MOVES],
    connected_moves[MOST_MOVES], distance_moves[MOST_MOVES];
extern const struct move travel_moves[MOST_MOVES], quest_moves[MOST_MOVES], shape_moves[MOST_MOVES],
    census_moves[MOST_MOVES], sight_moves[MOST_MOVES];

/* Stamps what the masks of a cell ask for, whether it fits or not. The key is a misfit's. */
bool stamp_masked(struct search *search, uint64_t key);

/*
 * Joins what the changes since the draft had `since` have laid on a lower layer to the ways that
 * are there, if it can. Left alone, it would be filled in again.
 */
void link_strays(struct search *search, size_t since);

/* Adds to what a key of a group sum counts, or takes from it. */
bool change_count(struct search *search, const struct tracker *tracker, uint32_t key, bool adds);

/*
 * A window round a cell, on a layer that bears on a selector: with a cell or two forced, or anew.
 */
bool stir(struct search *search, const struct selector *selector, uint32_t cell);

#define NO_LAYER UINT32_MAX

/* One that bears on a selector and that the move may change, or NO_LAYER. */
uint32_t draw_layer(struct search *search, const struct selector *selector);

/* As draw_box(), but seldom large: drawing a box anew costs all its cells. */
struct box draw_small_box(struct search *search, uint32_t cell);

/* Moves the fixture in a cell. False if there is none. */
bool move_fixture(struct search *search, uint32_t layer, uint32_t cell);

/* Makes the flood the search's `cells`. False if there are none. */
bool list_flood(struct search *search);

/* One of the search's `cells`, which must have some. */
static inline uint32_t draw_listed(struct search *search)
{
    return search->cells.at[search_draw(search, search->cells.count)];
}

#endif
