#include "generate/cost/misfit.h"

#include "generate/board/masks.h"
#include "scenario/symmetry.h"

uint32_t misfit_sides(const struct board *board, const struct layer *layer, uint32_t cell,
                      uint32_t face)
{
    uint32_t sides = 0;
    EACH_SIDE (side, board->map)
        sides |= (uint32_t)!board_fits(board, layer, cell, face, side) << side;
    return sides;
}

bool fits_image(const struct board *board, const struct layer *layer, uint32_t cell)
{
    EACH_MOTION (motion, board->map)
        if (!face_has_image(board->scenario, layer->grid[cell], motion,
                            layer->grid[map_image(board->map, cell, motion)]))
            return false;
    return true;
}

/* Both cells of a side or of an image bear half. */
static void measure(struct draft *draft, struct tracker *tracker, uint32_t number, uint32_t cell)
{
    const struct board *board = draft->board;
    const struct layer *layer = &board->layers[number];
    if (cell == NO_CELL || map_is_hole(board->map, cell))
        return;
    const uint32_t face = layer->grid[cell];
    const bool is_masked =
        !masks_allow(board, layer, cell, face) && !orientation_of(board, face)->is_cut;
    const uint32_t halves = word_count(misfit_sides(board, layer, cell, face)) +
                            !fits_image(board, layer, cell) + 16U * is_masked +
                            2U * (masks_unmet_on(board, cell, face) != NULL);
    draft_report(draft, tracker, (uint64_t)number * board->cells + cell, halves * MISFIT_UNIT / 2);
}

static bool update(struct draft *draft, struct tracker *tracker)
{
    const struct board *board = draft->board;
    const struct face *faces = board->scenario->faces;
    EACH_CHANGE (change, draft) {
        const uint32_t face = change_new_face(draft, change);
        for (uint32_t layer = change->layer; layer <= draft->stage; layer++)
            if (layer == change->layer || board->layers[layer].grid[change->cell] != BLANK)
                measure(draft, tracker, layer, change->cell);
        EACH_MOTION (motion, board->map)
            measure(draft, tracker, change->layer, map_image(board->map, change->cell, motion));
        EACH_SIDE (side, board->map) {
            const uint32_t next = board_step(board, change->cell, side);
            const bool is_alike = faces[face].edges[side] == faces[change->old_face].edges[side] &&
                                  faces[face].inner[side] == faces[change->old_face].inner[side] &&
                                  face != BLANK && change->old_face != BLANK;
            if (!is_alike && (tracker->total || !board_fits(board, &board->layers[change->layer],
                                                            change->cell, face, side)))
                measure(draft, tracker, change->layer, next);
        }
    }
    return board_spend(draft->board, draft->net.count);
}

static void recount(struct draft *draft, struct tracker *tracker)
{
    for (uint32_t layer = 0; layer <= draft->stage; layer++)
        for (uint32_t cell = 0;
             cell < draft->board->cells && board_spend(draft->board, cell % 8 == 0); cell++)
            measure(draft, tracker, layer, cell);
}

const struct tracker_steps misfit_steps = {.recount = recount, .update = update};
