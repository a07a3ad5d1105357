/*
 * Proof by cases. A thing that must exist is put on each of its places in turn, and a place that
 * ends in a contradiction is taken away. Probing a thing stops at the first place that survives.
 */
#include "prove/grid/deduction.h"
#include "prove/grid/explain.h"
#include "prove/grid/wording.h"

/* A case is some tiles, or one face of a piece. */
static const char *case_text(struct grid *grid, faceset faces)
{
    const uint32_t piece = grid->scenario->faces[faceset_next(grid->sets, faces, 0)].piece;
    return faceset_size(grid->sets, faces) == 1 && piece != BLANK
               ? grid->scenario->parts[piece].name
               : faces_text(grid, faces);
}

/* True if the faces survive on the slot. Otherwise it takes them away. */
static bool try_faces(struct grid *grid, uint32_t slot, faceset faces, uint32_t depth)
{
    const size_t mark = grid_assume(grid);
    grid->applied = NULL;
    grid_keep(grid, slot, faces, GLOBAL);
    propagate(grid);
    /* What fails close by is spared the sweeps over the whole map. */
    check_company(grid, slot);
    settle(grid);
    if (depth > 1)
        probe(grid, depth - 1);
    const bool survives = !grid->is_refuted;
    if (!survives && grid->is_explaining && grid->assumptions == 1 && !grid->failed_case)
        grid->failed_case =
            grid_text(grid, "%s at %s. %s", case_text(grid, faces),
                      cell_text(grid, slot % grid->cells), contradiction_text(grid));
    grid_retract(grid, mark);
    grid->applied = NULL;
    if (!survives)
        grid_remove(grid, slot, faces, GLOBAL);
    propagate(grid);
    return survives;
}

/* Tries the tiles of a slot as one case, and each piece's face by itself, until one survives. */
static bool probe_slot(struct grid *grid, uint32_t slot, faceset tiles, faceset pieces,
                       uint32_t depth)
{
    struct facesets *sets = grid->sets;
    tiles = faceset_and(sets, tiles, grid->at[slot]);
    if (tiles != NO_FACES && tiles != grid->at[slot] && try_faces(grid, slot, tiles, depth))
        return true;
    pieces = faceset_and(sets, pieces, grid->at[slot]);
    EACH_FACE (f, sets, pieces)
        if (grid_goes_on(grid) && faceset_has(sets, grid->at[slot], f) &&
            faceset_size(sets, grid->at[slot]) > 1 &&
            try_faces(grid, slot, faceset_of(sets, f), depth))
            return true;
    return false;
}

static void probe_tally(struct grid *grid, const struct tally *tally, uint32_t depth)
{
    const faceset pieces = tally->in->cells ? tally->of.pieces : tally->of.anchors;
    for (uint32_t slot = 0; slot < grid->slots && grid_goes_on(grid); slot++)
        if (area_has(tally->in, slot % grid->cells) && grid_work(grid, 1) &&
            probe_slot(grid, slot, tally->of.tiles, pieces, depth))
            break;
    settle(grid);
}

/* One choice can decide a whole map, as the first square of a chessboard does. */
static void probe_first_choice(struct grid *grid)
{
    for (uint32_t slot = 0; slot < grid->cells; slot++) {
        const uint32_t size = faceset_size(grid->sets, grid->at[slot]);
        if (size > 1 && size <= MOST_PROBED_FACES) {
            probe_slot(grid, slot, NO_FACES, grid->at[slot], 1);
            break;
        }
    }
    settle(grid);
}

void probe(struct grid *grid, uint32_t depth)
{
    const bool is_first = grid->assumptions == 0;
    if (is_first)
        probe_first_choice(grid);
    EACH_TALLY (tally, grid) {
        if (is_first) {
            grid->failed_case = NULL;
            grid->probed = tally;
        }
        if (tally->certain < tally->demand)
            probe_tally(grid, tally, depth);
    }
}
