/* The sums that a quest puts on its keys, where each gate is needed. */
#include <inttypes.h>

#include "prove/grid/company.h"
#include "prove/grid/quests.h"
#include "prove/grid/relaxation.h"

int64_t most_plays(struct grid *grid, const struct constraint_sets *sets)
{
    const struct quest *quest = &sets->constraint->quest;
    uint32_t size = 1;
    /* Where one can step about freely on a start, all of its cells need the same gates. */
    const faceset special = faceset_or(grid->sets, sets->deadly.chosen, sets->visit.chosen);
    if (!quest->moves.has_only_steps || quest->walk.via || sets->has_broken_end ||
        faceset_meets(grid->sets, special, grid->all_live))
        EACH_FACE (f, grid->sets, sets->of.anchors)
            size = MAX(size, shape_of(grid, f)->face_count);
    const int64_t starts = MIN(most_things(grid, &quest->from).most * size, LARGEST_AMOUNT);
    return starts * MAX(most_things(grid, &quest->visit).most, 1);
}

/* Each gate is one that some play of the first demand cannot do without. */
void add_keys(struct relaxation *lp, const struct constraint_sets *sets)
{
    struct grid *grid = lp->grid;
    if (!sets->constraint->quest.gates_are_needed)
        return;
    const int64_t plays = most_plays(grid, sets);
    const char *which =
        plays == 1 ? "the way that wins"
                   : grid_text(grid, "one of at most %" PRId64 " ways to a goal or a visit", plays);
    EACH_LOCK (each, sets) {
        const char *gate = each->lock->gate.text, *key = each->lock->key.text;
        if (must_exist(grid, &each->lock->gate, each->gate.chosen))
            add_for_each_thing(grid,
                               new_inequality(lp, 1, RANGE_OPEN,
                                              grid_text(grid, "in [%s] a %s needs a %s",
                                                        sets->section, gate, key)),
                               &each->key, 1);
        if (!each->lock->is_spent || plays >= LARGEST_AMOUNT)
            continue;
        struct inequality *inequality = new_inequality(
            lp, NO_LOW, 0,
            grid_text(grid, "in [%s] each %s is needed, so it lies on %s and uses up a %s",
                      sets->section, gate, which, key));
        add_for_each_thing(grid, inequality, &each->gate, 1);
        add_for_each_thing(grid, inequality, &each->key, -plays);
    }
}
