/*
 * Guesses a plain layout: what counts demand goes where it survives, and the rest is whatever no
 * rule speaks of. It takes no choice back, so it proves nothing. A conflict less one rule often
 * leaves just such a layout, which a sampler that spreads things about is slow to hit on.
 */
#include "prove/grid/quests.h"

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

/* Puts a thing on the first cell from `*cell` on where it survives, and moves `*cell` past it. */
static bool place_next(struct grid *grid, const struct selection *things, const struct area *in,
                       uint32_t *cell)
{
    for (uint32_t i = 0; i < grid->slots && grid_work(grid, 1); i++) {
        const uint32_t at = (*cell + i / grid->layers) % grid->cells,
                       slot = grid_slot(grid, at, i % grid->layers);
        const faceset faces = faceset_and(grid->sets, grid->at[slot], things->anchored.one);
        if (faces == NO_FACES || faceset_size(grid->sets, grid->at[slot]) == 1 || !area_has(in, at))
            continue;
        choose(grid, slot, faceset_next(grid->sets, faces, 0), settle);
        if (faceset_within(grid->sets, grid->at[slot], faces)) {
            *cell = at + 1;
            return true;
        }
    }
    return false;
}

static void meet_demand(struct grid *grid, const struct tally *tally, uint32_t *cell)
{
    while (tally->demand <= MOST_GUESSED_THINGS && tally->certain < tally->demand &&
           place_next(grid, &tally->of, tally->in, cell))
        continue;
}

/* Meets the demands for some things. For a lock's gates it lays the keys first. */
static void line_up(struct grid *grid, const struct selection *things, const struct lock_sets *lock,
                    uint32_t *cell)
{
    EACH_TALLY (tally, grid) {
        if (!faceset_within(grid->sets, tally->of.chosen, things->chosen))
            continue;
        const int64_t keys =
            !lock ? 0 : MIN(tally->demand, lock->lock->is_spent ? MOST_GUESSED_THINGS : 1);
        for (int64_t k = 0; k < keys; k++)
            place_next(grid, &lock->key, &(struct area){0}, cell);
        meet_demand(grid, tally, cell);
    }
}

/* Opens the cells from the first start up to `end`, if that survives. */
static void pave(struct grid *grid, const struct constraint_sets *sets, uint32_t end)
{
    const size_t mark = grid_assume(grid);
    for (uint32_t cell = first_showing(grid, sets->of.chosen); cell < end && grid_work(grid, 1);
         cell++) {
        const faceset open = faceset_and(grid->sets, grid->at[cell], sets->through.chosen);
        if (open != NO_FACES &&
            cell / (uint32_t)grid->map->width == (end - 1) / (uint32_t)grid->map->width)
            grid_keep(grid, cell, faceset_of(grid->sets, faceset_next(grid->sets, open, 0)),
                      GLOBAL);
    }
    settle(grid);
    conclude(grid, mark);
}

/* A flood from all the places that a further start might have would excuse a bad first one. */
static void allow_no_more_starts(struct grid *grid, struct constraint_sets *sets)
{
    const struct selector *from = constraint_profile(sets->constraint).of;
    int64_t starts = 0;
    EACH_TALLY (tally, grid)
        if (tally_within(grid, tally, from))
            starts = MAX(starts, MAX(tally->total.low, tally->certain));
    grid->applied = sets;
    add_implied_tally(grid, &(struct group_sum){.of = *from}, &sets->constraint->in,
                      (struct range){0, starts}, sets->section, "");
}

/* Lays the things of a walk along a row, in the order of play. */
static void line_up_walk(struct grid *grid, struct constraint_sets *sets, uint32_t cell)
{
    const struct selection visit = {
        .chosen = faceset_minus(grid->sets, sets->visit.chosen, sets->to.chosen)};
    allow_no_more_starts(grid, sets);
    line_up(grid, &sets->of, NULL, &cell);
    line_up(grid, &visit, NULL, &cell);
    for (uint32_t turn = 0; sets->locks && turn < sets->constraint->quest.lock_count; turn++)
        EACH_LOCK (each, sets)
            if (each->turn == turn) {
                line_up(grid, &each->gate, each, &cell);
                break;
            }
    line_up(grid, &sets->to, NULL, &cell);
    if (grid_goes_on(grid))
        pave(grid, sets, cell);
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

/* Makes a run of slots plain, or else each half of it, so that only what a way needs is left. */
static void fill_round_ways(struct grid *grid, faceset named, uint32_t first, uint32_t end)
{
    const uint64_t before = grid->changes;
    const size_t mark = grid_assume(grid);
    for (uint32_t slot = first; slot < end && grid_work(grid, 1); slot++)
        if (grid->at[slot] != NO_FACES)
            grid_keep(grid, slot, faceset_of(grid->sets, plainest(grid, slot, named)), GLOBAL);
    if (grid->changes != before)
        settle(grid);
    if (conclude(grid, mark) || !grid_goes_on(grid))
        return;
    if (end - first > 1) {
        fill_round_ways(grid, named, first + (end - first) / 2, end);
        fill_round_ways(grid, named, first, first + (end - first) / 2);
        return;
    }
    grid_remove(grid, first, faceset_of(grid->sets, plainest(grid, first, named)), GLOBAL);
    settle(grid);
    while (faceset_size(grid->sets, grid->at[first]) > 1 && grid_work(grid, 1))
        choose(grid, first, plainest(grid, first, named), settle);
}

/* The row of the first start comes last, so that a way keeps to it where it can. */
static void fill_round_row(struct grid *grid, faceset named, uint32_t cell)
{
    const uint32_t width = (uint32_t)grid->map->width, row = cell / width * width;
    for (uint32_t first = 0; first < grid->slots && grid_goes_on(grid); first += grid->cells) {
        fill_round_ways(grid, named, first, first + row);
        fill_round_ways(grid, named, first + row + width, first + grid->cells);
        fill_round_ways(grid, named, first + row, first + row + width);
    }
}

static void fill_plainly(struct grid *grid)
{
    faceset named = NO_FACES;
    uint32_t start = NO_CELL;
    EACH_SETS (sets, grid) {
        if (sets->constraint->primitive != MASK_MATCH)
            named = faceset_or(grid->sets, named,
                               faceset_or(grid->sets, sets->of.chosen, sets->through.chosen));
        if (!sets->moves)
            continue;
        named = faceset_or(grid->sets, faceset_or(grid->sets, named, sets->deadly.chosen),
                           faceset_or(grid->sets, sets->trodden, sets->gates));
        start = MIN(start, first_showing(grid, sets->of.chosen));
    }
    if (start != NO_CELL)
        fill_round_row(grid, named, start);
    else if (grid_goes_on(grid))
        fill_at_once(grid, named);
    for (uint32_t slot = 0; slot < grid->slots && grid_goes_on(grid); slot++)
        while (faceset_size(grid->sets, grid->at[slot]) > 1 && grid_work(grid, 1))
            choose(grid, slot, plainest(grid, slot, named), propagate);
}

bool guess_faces(struct grid *grid, uint32_t *faces)
{
    /* A third of the way down there is room on every side. */
    const uint32_t start =
        (uint32_t)(grid->map->height / 3 * grid->map->width + grid->map->width / 8);
    grid->may_visit = true;
    EACH_SETS (sets, grid)
        if (sets->moves && !(sets->path && sets->path->none))
            line_up_walk(grid, sets, start);
    EACH_TALLY (tally, grid)
        meet_demand(grid, tally, &(uint32_t){start});
    if (grid_goes_on(grid))
        fill_plainly(grid);
    const bool is_guessed = grid_goes_on(grid);
    for (uint32_t slot = 0; is_guessed && slot < grid->slots; slot++)
        faces[slot] =
            grid->at[slot] == NO_FACES ? BLANK : faceset_next(grid->sets, grid->at[slot], 0);
    grid->is_refuted = false;
    return is_guessed;
}
