/* The order of work of one attempt. Each layer is filled, built on, searched and polished. */
#include "generate/generate.h"

#include <inttypes.h>

#include "generate/board/domains.h"
#include "generate/board/masks.h"
#include "generate/dual/dual.h"
#include "generate/fill/fill.h"
#include "generate/odds/wishes.h"
#include "generate/search/anneal.h"
#include "generate/search/construct.h"
#include "generate/search/edits.h"
#include "generate/search/looks.h"

struct attempt {
    struct board board;
    struct draft draft;
    struct odds odds;
    struct duals duals;
    struct search search;
    uint64_t start;  /* the nodes spent before it */
    bool is_plain;   /* the fill is all that it takes */
    bool has_failed; /* on some layer */
};

static bool needs_only_a_fill(const struct board *board)
{
    bool is_plain = board->layer_count == 1 && count_constraints(board->scenario) == 0;
    for (uint32_t face = 1; face < board->scenario->face_count; face++)
        is_plain &= !board->roles[face];
    return is_plain;
}

/* The lowest layer is filled again while a count under noise is far from its aim. */
static bool fill(struct attempt *attempt, struct layer *layer)
{
    for (uint32_t round = 0; fill_layer(&attempt->odds, layer, round); round++) {
        draft_catch_up(&attempt->draft, layer->number);
        if (layer->number > 0 || round + 1 == MOST_FILLS || !wishes_correct(&attempt->odds)) {
            domains_free(layer->domains);
            return true;
        }
        fill_clear(&attempt->odds, layer);
    }
    return false;
}

/* The rim of a chunk may ask a higher layer for ways that only a route can end. */
static bool leave_to_search(struct attempt *attempt, const struct layer *layer)
{
    if (!attempt->board.map->is_open || layer->number == 0 || !board_spend(&attempt->board, 0))
        return false;
    fill_clear(&attempt->odds, layer);
    domains_free(layer->domains);
    return true;
}

/* Term `number` of Luby's sequence, from 0: 1 1 2 1 1 2 4 1 1 2 1 1 2 4 8 and so on. */
static uint64_t luby(uint64_t number)
{
    for (number++; number & (number + 1);)
        number -= (UINT64_C(1) << (63 - __builtin_clzll(number))) - 1;
    return (number + 1) / 2;
}

/*
 * Builds a blank higher layer and searches briefly, without changing those below. While that is
 * cheap, it clears the layer and starts again. True once the rules hold.
 */
static bool try_above(struct search *search, const struct layer *layer)
{
    struct board *board = search->board;
    for (;; search->round++) {
        construct(search);
        if (anneal(search, UINT32_MAX, search->patience / 32))
            return true;
        if (board->budget->spent > search->below_from || search->round == MOST_ROUNDS ||
            search->gives_up || !board_spend(board, 0))
            return false;
        EACH_TRACKER (tracker, search->draft)
            tracker->is_active &= tracker->stage < layer->number;
        for (uint32_t cell = 0; cell < board->cells; cell++)
            if (layer->grid[cell] != BLANK)
                lift(search, layer->number, cell);
        search->draft->horizon = UINT32_MAX;
        keep_within(search, true, TOO_COSTLY - 1);
    }
}

static bool is_broken_below(const struct draft *draft)
{
    EACH_TRACKER (tracker, draft)
        if (tracker->is_active && tracker->total && tracker->stage < draft->stage)
            return true;
    return false;
}

/*
 * Constructs, searches and polishes a layer that is full, and sets `has_failed`. After a failure
 * the other layers get a short search too, so that the report can name the rules at fault.
 */
static void search_layer(struct attempt *attempt, const struct layer *layer, bool is_blank)
{
    struct board *board = &attempt->board;
    struct search *search = &attempt->search;
    const bool is_quickly_done = !attempt->has_failed && is_blank && try_above(search, layer);
    if (!is_blank || attempt->has_failed)
        construct(search);
    attempt->has_failed &= is_broken_below(&attempt->draft);
    search->below_from = attempt->has_failed ? UINT64_MAX : 0;
    /* The more an attempt has cost, the longer it is worth going on. */
    const uint64_t patience = attempt->has_failed || board->sampling->is_provisional
                                  ? search->patience / 8
                                  : search->patience * luby(board->sampling->attempt) +
                                        (board->budget->spent - attempt->start) / 2;
    attempt->has_failed = !is_quickly_done && !anneal(search, UINT32_MAX, patience);
    if (!attempt->has_failed && !board->sampling->any_layout)
        polish(search);
    if (masks_heed_pins(layer)) {
        duals_restrict(&attempt->duals);
        stamp_pins(search);
        attempt->has_failed |= !anneal(search, UINT32_MAX, patience);
    }
}

/* False if cells are left open, or the attempt must end. */
static bool draw_layer(struct attempt *attempt, struct layer *layer)
{
    struct board *board = &attempt->board;
    struct search *search = &attempt->search;
    attempt->draft.stage = layer->number;
    search->round = 0;
    search->below_from = board->sampling->any_layout || board->ways_wait
                             ? 0
                             : board->budget->spent + search->patience / 2;
    if (attempt->has_failed)
        search->below_from = UINT64_MAX;
    const bool has_its_samples = duals_fill(&attempt->duals, &attempt->odds, layer->number);
    const bool is_blank = masks_allow_all_blank(layer) &&
                          (!layer->has_kept || board->map->is_open) && !layer->is_sampled &&
                          layer_tiles_alone(layer, 0);
    const bool is_full =
        has_its_samples &&
        (is_blank || layer->is_sampled || fill(attempt, layer) || leave_to_search(attempt, layer));
    clock_trace(board->budget->clock, "attempt %" PRIu32 ", layer %" PRIu32 ": %s",
                board->sampling->attempt, layer->number, is_full ? "filled" : "the fill gave up");
    if (!is_full || attempt->is_plain || !board_goes_on(board) ||
        !looks_remember_terrain(search, layer))
        return is_full;
    search_layer(attempt, layer, is_blank);
    board->report->ground_held |= layer->number == 0 && !attempt->has_failed;
    return board_spend(board, 0);
}

static enum outcome draw(struct attempt *attempt)
{
    struct board *board = &attempt->board;
    bool is_drawn = true;
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        if (board->layers[layer].has_kept)
            draft_catch_up(&attempt->draft, layer);
    for (uint32_t layer = 0; is_drawn && layer < board->layer_count; layer++)
        is_drawn = draw_layer(attempt, &board->layers[layer]);
    board->report->has_open_cells = !is_drawn;
    board->report->faults = (uint64_t)draft_total(&attempt->draft) + !is_drawn;
    return board->report->faults == 0 && board_spend(board, 0) ? OUTCOME_FOUND : OUTCOME_UNDECIDED;
}

static bool start(struct attempt *attempt, struct layout *layout)
{
    struct board *board = &attempt->board;
    if (!board_start(board, layout) || !duals_start(&attempt->duals, board))
        return false;
    attempt->is_plain = needs_only_a_fill(board) || duals_are_exact(&attempt->duals);
    attempt->search.duals = attempt->duals.count ? &attempt->duals : NULL;
    return (attempt->is_plain || board_survey(board)) && draft_start(&attempt->draft) &&
           odds_start(&attempt->odds, &attempt->draft) && board_goes_on(board) &&
           (attempt->is_plain || search_start(&attempt->search));
}

enum outcome generate_attempt(const struct scenario *scenario, const struct sampling *sampling,
                              struct budget *budget, struct layout *layout,
                              struct sample_report *report)
{
    struct attempt attempt = {
        .board = {scenario, &scenario->map, sampling, budget, .report = report},
        .draft.board = &attempt.board,
        .start = budget->spent,
        .search = {&attempt.board, &attempt.draft, .odds = &attempt.odds}};
    *report = (struct sample_report){0};
    /* New memory is cleared by whichever thread comes to it first. */
    layout_free(layout);
    if (!layout_init(layout, scenario))
        return OUTCOME_NO_MEMORY;
    layout->seed = sampling->seed;
    enum outcome outcome = start(&attempt, layout) ? draw(&attempt) : OUTCOME_UNDECIDED;
    if (attempt.board.out_of_memory || attempt.board.arena.failed)
        outcome = OUTCOME_NO_MEMORY;
    search_free(&attempt.search);
    duals_free(&attempt.duals);
    draft_free(&attempt.draft);
    board_free(&attempt.board);
    return outcome;
}
