/* The order of work of one attempt: layer by layer, scarce things, ways, the fill, and repairs. */
#include "generate/generate.h"

#include "generate/board/domains.h"
#include "generate/draft/connect.h"
#include "generate/draft/matches.h"
#include "generate/draft/pairs.h"
#include "generate/draft/path.h"
#include "generate/fill/fill.h"
#include "generate/fill/rooms.h"
#include "generate/mend/mainland.h"
#include "generate/mend/repair.h"
#include "generate/mend/route.h"
#include "generate/mend/scarce.h"
#include "generate/mend/tidy.h"
#include "generate/mend/ways.h"
#include "generate/odds/wishes.h"

enum { MOST_FILLS = 3 };

struct attempt {
    struct board board;
    struct draft draft;
    struct odds odds;
    struct editor editor;
    bool has_failed; /* the repair of the layer below */
};

static bool start_trackers(struct draft *draft)
{
    static bool (*const TRACK[PRIMITIVES])(struct draft *, const struct constraint *) = {
        [MASK_MATCH] = fill_track,         [SUM_GROUP] = count_track,
        [SUM_VICINITY] = pairs_track,      [SUM_PATTERN] = forbid_track,
        [GRAPH_CONNECTED] = connect_track, [GRAPH_DISTANCE] = path_track};
    const struct scenario *scenario = draft->board->scenario;
    EACH_CONSTRAINT (rule, scenario)
        if (TRACK[rule->primitive] && !TRACK[rule->primitive](draft, rule))
            return false;
    return on_track(draft);
}

static void place_kept(struct draft *draft)
{
    const struct board *board = draft->board;
    const struct layout *kept = board->sampling->kept;
    for (uint32_t layer = 0; kept && layer < board->layer_count; layer++)
        for (uint32_t cell = 0; cell < board->cells; cell++)
            if (board->layers[layer].states[cell] == CELL_KEPT)
                draft_set(draft, layer, cell, layout_layer(kept, layer)[cell]);
}

static bool fill(struct attempt *attempt, struct layer *layer)
{
    draft_pause(&attempt->draft);
    for (uint32_t round = 0; fill_layer(&attempt->odds, layer, round); round++) {
        if (layer->number == 0 && round + 1 < MOST_FILLS && wishes_correct(&attempt->odds)) {
            fill_clear(&attempt->odds, layer);
            continue;
        }
        domains_free(layer->domains);
        for (uint32_t cell = 0; layer->has_pinned && cell < attempt->board.cells; cell++)
            if (layer->states[cell] == CELL_PINNED)
                layer->states[cell] = CELL_FILLED;
        return true;
    }
    return false;
}

static bool draw_layer(struct attempt *attempt, struct layer *layer)
{
    attempt->draft.stage = layer->number;
    if (layer->number > 0)
        draft_resume(&attempt->draft);
    attempt->editor.is_pinning = true;
    mainland_choose(&attempt->editor, layer);
    scarce_place(&attempt->editor, layer);
    if (layer->number == 0)
        rooms_place(&attempt->odds);
    ways_lay(&attempt->editor, layer);
    attempt->editor.is_pinning = false;
    if (!fill(attempt, layer))
        return false;
    if (layer->number == 0 && scarce_any_waits(&attempt->editor)) {
        repair_ahead(&attempt->editor, true);
        scarce_place(&attempt->editor, layer);
    }
    attempt->has_failed =
        !repair(&attempt->editor, !attempt->has_failed || attempt->board.tactics.trusts_next_layer);
    return board_spend(&attempt->board, 0);
}

static uint64_t count_open_cells(const struct board *board)
{
    uint64_t open = 0;
    for (uint32_t layer = 0; layer < board->layer_count; layer++)
        for (uint32_t cell = 0; cell < board->cells; cell++)
            open += board->layers[layer].states[cell] == CELL_OPEN;
    return open;
}

static enum outcome draw(struct attempt *attempt)
{
    struct board *board = &attempt->board;
    bool is_drawn = true;
    place_kept(&attempt->draft);
    for (uint32_t layer = 0; is_drawn && layer < board->layer_count; layer++)
        is_drawn = draw_layer(attempt, &board->layers[layer]);
    board->report->faults =
        draft_faults(&attempt->draft) + (is_drawn ? 0 : count_open_cells(board));
    if (is_drawn && board->report->faults == 0 && !board->sampling->any_layout)
        tidy(&attempt->editor);
    if (board->out_of_memory || board->arena.failed)
        return OUTCOME_NO_MEMORY;
    return board->report->faults == 0 && is_drawn && board_spend(board, 0) ? OUTCOME_FOUND
                                                                           : OUTCOME_UNDECIDED;
}

enum outcome generate_attempt(const struct scenario *scenario, const struct sampling *sampling,
                              struct budget *budget, struct layout *layout,
                              struct sample_report *report)
{
    struct attempt attempt = {
        .board = {.scenario = scenario,
                  .map = &scenario->map,
                  .sampling = sampling,
                  .tactics = tactics_of(sampling->attempt),
                  .budget = budget,
                  .report = report,
                  .random = random_stream(sampling->seed, UINT64_MAX, sampling->attempt)},
        .draft.board = &attempt.board};
    *report = (struct sample_report){0};
    /* New memory is cleared by whichever thread comes to it first. */
    layout_free(layout);
    if (!layout_init(layout, scenario))
        return OUTCOME_NO_MEMORY;
    layout->seed = sampling->seed;
    enum outcome outcome = OUTCOME_NO_MEMORY;
    if (board_start(&attempt.board, layout) && start_trackers(&attempt.draft) &&
        odds_start(&attempt.odds, &attempt.draft) && editor_start(&attempt.editor, &attempt.odds))
        outcome = draw(&attempt);
    router_free(attempt.editor.router);
    editor_free(&attempt.editor);
    draft_free(&attempt.draft);
    board_free(&attempt.board);
    return outcome;
}
