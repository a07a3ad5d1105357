/*
 * Proof by cases. A thing that must exist is put on each of its places in turn, and a place that
 * ends in a contradiction is taken away. Probing a thing stops at the first place that survives.
 */
#include "prove/grid/deduction.h"
#include "prove/grid/explain.h"
#include "prove/grid/wording.h"

/* Sets `*survives`, or else takes the faces away from the slot. */
static bool try_faces(struct deduction *deduction, uint32_t slot, faceset faces, uint32_t depth,
                      bool *survives)
{
    struct grid *grid = &deduction->grid;
    const size_t mark = grid_assume(grid);
    grid->constraint = NULL;
    /* What fails close by is spared the sweeps over the whole map. */
    *survives = grid_keep(grid, slot, faces, GLOBAL) && propagate(deduction) &&
                check_company(deduction, slot) && settle(deduction) && probe(deduction, depth - 1);
    if (!*survives && grid_outcome(grid) != OUTCOME_NONE)
        return false;
    if (!*survives && grid->is_explaining && grid->assumptions == 1 && !deduction->failed_case)
        deduction->failed_case =
            grid_text(grid, "%s at %s. %s", faces_text(grid, faces),
                      cell_text(grid, slot % grid->cells), contradiction_text(deduction));
    grid_retract(grid, mark);
    grid->constraint = NULL;
    return *survives || (grid_remove(grid, slot, faces, GLOBAL) && propagate(deduction));
}

/* Tries the tiles of a slot as one case, and each piece's face by itself. */
static bool probe_slot(struct deduction *deduction, uint32_t slot, faceset tiles, faceset pieces,
                       uint32_t depth, bool *survives)
{
    struct grid *grid = &deduction->grid;
    struct facesets *sets = grid->sets;
    tiles = faceset_and(sets, tiles, grid->at[slot]);
    if (tiles != NO_FACES && tiles != grid->at[slot] &&
        !try_faces(deduction, slot, tiles, depth, survives))
        return false;
    pieces = faceset_and(sets, pieces, grid->at[slot]);
    EACH_FACE (f, sets, pieces)
        if (!*survives && faceset_has(sets, grid->at[slot], f) &&
            faceset_size(sets, grid->at[slot]) > 1 &&
            !try_faces(deduction, slot, faceset_of(sets, f), depth, survives))
            return false;
    return grid_work(grid, 1);
}

static bool probe_tally(struct deduction *deduction, const struct tally *tally, uint32_t depth)
{
    struct grid *grid = &deduction->grid;
    const faceset pieces = tally->in->cells ? tally->of.pieces : tally->of.anchors;
    bool survives = false;
    for (uint32_t slot = 0; !survives && slot < grid->cells * grid->layers; slot++)
        if (area_has(tally->in, slot % grid->cells) &&
            !probe_slot(deduction, slot, tally->of.tiles, pieces, depth, &survives))
            return false;
    return settle(deduction);
}

/* One choice can decide a whole map, as the first square of a chessboard does. */
static bool probe_first_choice(struct deduction *deduction, uint32_t depth)
{
    struct grid *grid = &deduction->grid;
    bool survives = false;
    for (uint32_t slot = 0; slot < grid->cells; slot++) {
        const uint32_t size = faceset_size(grid->sets, grid->at[slot]);
        if (size > 1 && size <= MOST_PROBED_FACES)
            return probe_slot(deduction, slot, NO_FACES, grid->at[slot], depth, &survives) &&
                   settle(deduction);
    }
    return true;
}

bool probe(struct deduction *deduction, uint32_t depth)
{
    const bool is_first = deduction->grid.assumptions == 0;
    if (depth == 0)
        return true;
    if (is_first && !probe_first_choice(deduction, 1))
        return false;
    for (size_t t = 0; t < deduction->tallies.count; t++) {
        const struct tally *tally = &deduction->tallies.at[t];
        if (is_first) {
            deduction->failed_case = NULL;
            deduction->probed = tally;
        }
        if (tally->certain < tally->demand && !probe_tally(deduction, tally, depth))
            return false;
    }
    return true;
}
