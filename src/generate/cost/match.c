/* Tracks a mask that each cell must match, which may take several layers. A key is a cell. */
#include "generate/cost/draft.h"

static void measure(struct draft *draft, struct tracker *tracker, uint32_t cell)
{
    const struct constraint *mask = tracker->constraint;
    if (!map_is_hole(draft->board->map, cell) && area_has(&mask->in, cell))
        draft_report(draft, tracker, cell,
                     !board_matches(draft->board, &mask->selector, cell) * UNIT);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    EACH_CHANGE (change, draft)
        measure(draft, tracker, change->cell);
    return true;
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    EACH_CELL (cell, &tracker->constraint->in, draft->board->map)
        measure(draft, tracker, cell);
}

static bool start(struct draft *draft, struct tracker *tracker)
{
    const struct selector *with = &tracker->constraint->selector;
    tracker->stage = top_layer(selector_layers(draft->board->scenario, with, SELECTOR_CHOSEN));
    draft_watch(draft, tracker, with);
    return true;
}

const struct tracker_steps match_steps = {start, recount, .update = update};
