/* Searches a box of a dual again, outward from some of its cells. */
#include <string.h>

#include "generate/dual/dual.h"

/* Until the search, `frame.rows` tells how far a place has come. Outside the frame it is NO_ROW. */
enum { WAITING, ORDERED };

bool dual_open_frame(struct dual *dual, struct box box, uint32_t leeway)
{
    struct frame *frame = &dual->frame;
    const struct box clipped = box_clipped_to_storey(&dual->scenario.map, box);
    const struct frame_plan plan = {box, box, box, .redraws = true, .leeway = leeway};
    const bool is_open =
        clipped.width > 0 && clipped.height > 0 && frame_over(frame, dual->board.layers, &plan);
    if (!dual->places)
        dual->places = BOARD_NEW(dual->primal, uint32_t, dual->board.cells);
    if (!board_had_memory(dual->primal,
                          !frame->out_of_memory && LIST_RESERVE(dual->order, frame->cells.count)) ||
        !board_spend(dual->primal, 1 + frame->cells.count / 4) || !is_open)
        return false;
    dual->order.count = 0;
    memset(frame->rows.at, 0xFF, frame->cells.count * sizeof *frame->rows.at);
    for (size_t i = 0; i < frame->order.count; i++) {
        dual->places[frame->cells.at[frame->order.at[i]]] = frame->order.at[i];
        frame->rows.at[frame->order.at[i]] = WAITING;
    }
    return true;
}

uint32_t dual_place(const struct dual *dual, uint32_t cell)
{
    const struct frame *frame = &dual->frame;
    const uint32_t place = cell == NO_CELL ? ABSENT : dual->places[cell];
    return place < frame->cells.count && frame->cells.at[place] == cell &&
                   frame->rows.at[place] != NO_ROW
               ? place
               : ABSENT;
}

void dual_put_next(struct dual *dual, uint32_t place)
{
    if (place < dual->frame.cells.count && dual->frame.rows.at[place] == WAITING) {
        dual->frame.rows.at[place] = ORDERED;
        dual->order.at[dual->order.count++] = place;
    }
}

bool dual_solve_frame(struct dual *dual, struct stencil_hooks hooks, uint32_t max_failures,
                      struct random *random)
{
    struct frame *frame = &dual->frame;
    const uint32_t ties = frame->layer->stencil.tie_count;
    for (size_t next = 0, spare = 0; next < frame->order.count; next++) {
        while (next == dual->order.count)
            dual_put_next(dual, frame->order.at[spare++]);
        for (uint32_t tie = 0; tie < ties; tie++)
            dual_put_next(dual, frame->next.at[(size_t)dual->order.at[next] * ties + tie]);
    }
    struct patch patch = frame_patch(frame);
    patch.order = dual->order.at;
    const struct shuffle shuffle = {frame->layer->all, 1, dual->odds.layers->weights,
                                    .hooks = hooks};
    const enum outcome outcome =
        stencil_solve(&frame->search, &patch, &shuffle, random, max_failures, dual->primal->budget);
    return board_had_memory(dual->primal, outcome != OUTCOME_NO_MEMORY) && outcome == OUTCOME_FOUND;
}
