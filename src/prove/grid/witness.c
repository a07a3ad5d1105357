/*
 * Guesses a plain layout: what counts demand goes where it survives, and the rest is whatever no
 * rule speaks of. It takes no choice back, so it proves nothing. A conflict less one rule often
 * leaves just such a layout, which a sampler that spreads things about is slow to hit on.
 */
#include "prove/grid/deduction.h"

/* Takes an assumption back if it was refuted, and returns false. Otherwise it becomes final. */
static bool conclude(struct grid *grid, size_t mark)
{
    if (grid->is_refuted) {
        grid_retract(grid, mark);
        return false;
    }
    grid->assumptions--;
    grid->trail.count = mark;
    return true;
}

/* Keeps the face if `apply` finds nothing against that, and else takes it away. */
static void choose(struct grid *grid, uint32_t slot, uint32_t face, void (*apply)(struct grid *))
{
    const faceset faces = faceset_of(grid->sets, face);
    const size_t mark = grid_assume(grid);
    grid_keep(grid, slot, faces, GLOBAL);
    apply(grid);
    if (!conclude(grid, mark)) {
        grid_remove(grid, slot, faces, GLOBAL);
        apply(grid);
    }
}

/* It starts a third of the way down, where there is room on every side. */
static void meet_demand(struct grid *grid, const struct tally *tally)
{
    const uint32_t start =
        (uint32_t)(grid->map->height / 3 * grid->map->width + grid->map->width / 8);
    for (uint32_t i = 0; i < grid->slots && tally->certain < tally->demand && grid_work(grid, 1);
         i++) {
        const uint32_t cell = (start + i / grid->layers) % grid->cells,
                       slot = grid_slot(grid, cell, i % grid->layers);
        const faceset faces = faceset_and(grid->sets, grid->at[slot], tally->of.anchored.one);
        if (faces != NO_FACES && faceset_size(grid->sets, grid->at[slot]) > 1 &&
            area_has(tally->in, cell))
            choose(grid, slot, faceset_next(grid->sets, faces, 0), settle);
    }
}

static uint32_t plainest(struct grid *grid, uint32_t slot, faceset named)
{
    const faceset plain = faceset_minus(grid->sets, grid->at[slot], named);
    return faceset_next(grid->sets, plain != NO_FACES ? plain : grid->at[slot], 0);
}

/* On a large map it is far quicker to choose for all slots at once, where that works. */
static void fill_at_once(struct grid *grid, faceset named)
{
    const size_t mark = grid_assume(grid);
    for (uint32_t slot = 0; slot < grid->slots; slot++)
        if (grid->at[slot] != NO_FACES && grid_work(grid, 1))
            grid_keep(grid, slot, faceset_of(grid->sets, plainest(grid, slot, named)), GLOBAL);
    propagate(grid);
    conclude(grid, mark);
}

static void fill_plainly(struct grid *grid)
{
    faceset named = NO_FACES;
    EACH_SETS (sets, grid)
        if (sets->constraint->primitive != MASK_MATCH)
            named = faceset_or(grid->sets, named,
                               faceset_or(grid->sets, sets->of.chosen, sets->through.chosen));
    fill_at_once(grid, named);
    for (uint32_t slot = 0; slot < grid->slots && grid_goes_on(grid); slot++)
        while (faceset_size(grid->sets, grid->at[slot]) > 1 && grid_work(grid, 1))
            choose(grid, slot, plainest(grid, slot, named), propagate);
}

bool guess_faces(struct grid *grid, uint32_t *faces)
{
    EACH_TALLY (tally, grid)
        if (tally->demand <= MOST_GUESSED_THINGS)
            meet_demand(grid, tally);
    if (grid_goes_on(grid))
        fill_plainly(grid);
    const bool is_guessed = grid_goes_on(grid);
    for (uint32_t slot = 0; is_guessed && slot < grid->slots; slot++)
        faces[slot] =
            grid->at[slot] == NO_FACES ? BLANK : faceset_next(grid->sets, grid->at[slot], 0);
    grid->is_refuted = false;
    return is_guessed;
}
