/* Fills a block whose first try has failed. */
#include "generate/board/masks.h"
#include "generate/fill/filler.h"

bool fill_stubborn_block(struct filler *filler, struct box block)
{
    struct board *board = filler->board;
    const uint32_t tries =
        filler->care->tries + TRIES_AN_ATTEMPT * MIN(board->sampling->attempt, 8);
    const bool has_given = filler->layer->has_kept || masks_have_scarce(filler->layer);
    const uint32_t furthest = filler->care->is_fenced ? FENCED_BACK : (uint32_t)FURTHEST_BACK;
    for (uint32_t number = 1, doomed = 0; number <= tries; number++) {
        const int32_t back = (int32_t)MIN(number * number / 4 + number, furthest);
        struct block_try try = filler_plan(filler, box_grown(block, back), number);
        try.plan.redraws = true;
        if (!try.plan.is_fenced) {
            try.plan.scan |= (uint32_t)random_below(&try.random, SCANS);
            try.max_failures += number * try.max_failures / 4;
        }
        try.calm = number % 2 ? filler->calm : NULL;
        if (number >= TRIES_BEFORE_SCARCE && has_given)
            try.plan.leeway = ALLOW_SCARCE | IGNORE_DOMAINS;
        block_fill(filler->odds, filler->frames, filler->layer, &try);
        filler->restarts++;
        board->report->restarts++;
        if (!filler_account(filler, &try) || try.outcome == OUTCOME_FOUND)
            return try.outcome == OUTCOME_FOUND;
        doomed = try.outcome == OUTCOME_NONE && try.failures == 0 ? doomed + 1 : 0;
        if ((doomed == DOOMED_TRIES && filler->can_fence) || !clock_running(board->budget->clock))
            return false;
    }
    return false;
}
