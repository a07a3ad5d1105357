#include "compile/surveyor.h"

#include <string.h>

#include "compile/tuning.h"

/* Writes the faces that matter, and blanks for the rest. False if one of them is still open. */
static bool read_board(const struct surveyor *surveyor, struct watch_board *board)
{
    board->inquiry->work += board->place_count;
    for (uint32_t place = board->place_count; place-- > 0;) {
        const struct view *views = sensor_views(board, surveyor->sensor, place);
        const uint32_t cell = compiled_cell(board->compiled, place);
        for (uint32_t layer = 0; layer < board->layer_count; layer++) {
            const bool matters = views[layer].traits[MAYBE] & TRAIT_MATCHES;
            if (matters && views[layer].face == BLANK)
                return false;
            layout_layer(&surveyor->layout, layer)[cell] = matters ? views[layer].face : BLANK;
        }
    }
    return true;
}

static bool allows(struct watch_board *board, void *data)
{
    const struct surveyor *surveyor = data;
    const struct layout *layout = &surveyor->layout;
    const bool is_known = read_board(surveyor, board);
    survey_judge *judge = is_known ? surveyor->judge_layout : surveyor->judge_board;
    if (!judge)
        return true;
    if (!is_known)
        memset(layout->faces, 0, layout_slots(layout) * sizeof *layout->faces);
    struct arena arena = {0};
    struct budget work = budget_with_grace(board->inquiry->clock);
    const enum outcome outcome = judge(&(struct survey){board->scenario, layout, &arena, &work},
                                       board, surveyor->constraint, surveyor->data);
    if (arena.failed || (is_known && outcome == OUTCOME_UNDECIDED))
        atomic_store(board->compiled->certainty,
                     arena.failed ? OUTCOME_NO_MEMORY : OUTCOME_UNDECIDED);
    arena_free(&arena);
    board->inquiry->work += WORK_OF_A_SURVEY + WORK_OF_A_SURVEY_STEP * work.spent;
    return outcome != OUTCOME_NONE;
}

struct surveyor *surveyor_new(struct watch_board *board, const struct constraint *constraint,
                              survey_judge *judge_layout)
{
    const uint32_t cells = map_cells(&board->scenario->map);
    struct surveyor *surveyor = ARENA_NEW(&board->arena, struct surveyor, 1);
    uint8_t *parts = ARENA_NEW(&board->arena, uint8_t, board->scenario->part_count);
    uint32_t *faces = ARENA_NEW(&board->arena, uint32_t, (size_t)cells * board->layer_count);
    board_watch(board, constraint, allows, surveyor);
    if (board->arena.failed)
        return NULL;
    *surveyor = (struct surveyor){constraint, judge_layout, .parts = parts,
                                  .layout = {.faces = faces, cells, board->layer_count}};
    return surveyor;
}

void surveyor_heed(struct surveyor *surveyor, const struct watch_board *board,
                   const struct selector *selector, const bool *via)
{
    for (uint32_t part = BLANK + 1; part < board->scenario->part_count; part++)
        if (via || (selector->parts && selector->parts[part]))
            surveyor->parts[part] = SELECTOR_CHOSEN;
}

void surveyor_finish(struct surveyor *surveyor, struct watch_board *board)
{
    surveyor->sensor = board_sense(
        board, (struct senses){&(struct selector){.parts = surveyor->parts}, .any_face = true});
}
