/*
 * Guesses a plain layout: what counts demand goes where it survives, and the rest is whatever no
 * rule speaks of. It takes no choice back, so it proves nothing. A conflict less one rule often
 * leaves just such a layout, which a sampler that spreads things about is slow to hit on.
 */
#include "prove/grid/deduction.h"

/* Makes an assumption final if it `holds`, and else takes it back. False if the work must end. */
static bool conclude(struct grid *grid, size_t mark, bool holds)
{
    if (holds) {
        grid->assumptions--;
        grid->trail.count = mark;
    } else if (grid_outcome(grid) == OUTCOME_NONE) {
        grid_retract(grid, mark);
    } else {
        return false;
    }
    return true;
}

/* Keeps the face if `apply` finds nothing against that, and else takes it away. */
static bool choose(struct deduction *deduction, uint32_t slot, uint32_t face,
                   bool (*apply)(struct deduction *))
{
    struct grid *grid = &deduction->grid;
    const faceset faces = faceset_of(grid->sets, face);
    const size_t mark = grid_assume(grid);
    const bool holds = grid_keep(grid, slot, faces, GLOBAL) && apply(deduction);
    return conclude(grid, mark, holds) &&
           (holds || (grid_remove(grid, slot, faces, GLOBAL) && apply(deduction)));
}

/* It starts a third of the way down, where there is room on every side. */
static bool meet_demand(struct deduction *deduction, const struct tally *tally)
{
    struct grid *grid = &deduction->grid;
    const uint32_t start =
        (uint32_t)(grid->map->height / 3 * grid->map->width + grid->map->width / 8);
    for (uint32_t i = 0; i < grid->cells * grid->layers && tally->certain < tally->demand; i++) {
        const uint32_t cell = (start + i / grid->layers) % grid->cells,
                       slot = grid_slot(grid, cell, i % grid->layers);
        const faceset faces = faceset_and(grid->sets, grid->at[slot], tally->of.anchored.one);
        if (!grid_work(grid, 1))
            return false;
        if (faces != NO_FACES && faceset_size(grid->sets, grid->at[slot]) > 1 &&
            area_has(tally->in, cell) &&
            !choose(deduction, slot, faceset_next(grid->sets, faces, 0), settle))
            return false;
    }
    return true;
}

static uint32_t plainest(struct grid *grid, uint32_t slot, faceset named)
{
    const faceset plain = faceset_minus(grid->sets, grid->at[slot], named);
    return faceset_next(grid->sets, plain != NO_FACES ? plain : grid->at[slot], 0);
}

/* On a large map it is far quicker to choose for all slots at once, where that works. */
static bool fill_at_once(struct deduction *deduction, faceset named)
{
    struct grid *grid = &deduction->grid;
    const size_t mark = grid_assume(grid);
    bool holds = true;
    for (uint32_t slot = 0; holds && slot < grid->cells * grid->layers; slot++)
        holds =
            grid->at[slot] == NO_FACES ||
            (grid_work(grid, 1) &&
             grid_keep(grid, slot, faceset_of(grid->sets, plainest(grid, slot, named)), GLOBAL));
    return conclude(grid, mark, holds && propagate(deduction));
}

static bool fill_plainly(struct deduction *deduction)
{
    struct grid *grid = &deduction->grid;
    faceset named = NO_FACES;
    EACH_SETS (sets, deduction)
        if (sets->constraint->primitive != MASK_MATCH)
            named = faceset_or(grid->sets, named,
                               faceset_or(grid->sets, sets->of.chosen, sets->through.chosen));
    if (!fill_at_once(deduction, named))
        return false;
    for (uint32_t slot = 0; slot < grid->cells * grid->layers; slot++)
        while (faceset_size(grid->sets, grid->at[slot]) > 1)
            if (!grid_work(grid, 1) ||
                !choose(deduction, slot, plainest(grid, slot, named), propagate))
                return false;
    return true;
}

bool guess_faces(struct deduction *deduction, uint32_t *faces)
{
    struct grid *grid = &deduction->grid;
    for (size_t t = 0; t < deduction->tallies.count; t++)
        if (deduction->tallies.at[t].demand <= MOST_GUESSED_THINGS &&
            !meet_demand(deduction, &deduction->tallies.at[t]))
            return false;
    if (!fill_plainly(deduction))
        return false;
    for (uint32_t slot = 0; slot < grid->cells * grid->layers; slot++)
        faces[slot] =
            grid->at[slot] == NO_FACES ? BLANK : faceset_next(grid->sets, grid->at[slot], 0);
    return true;
}
