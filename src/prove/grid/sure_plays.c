/* Plays that nothing can prevent: they break an order, go round a gate, or end in a trap. */
#include "prove/grid/quests.h"
#include "prove/grid/wording.h"

/* A cell that a play is sure to be able to enter, and that must show one of the faces. */
static uint32_t sure_cell(struct grid *grid, faceset faces, bool must_go_on)
{
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (grid->bfs.distances[cell] != UNREACHED && cell_must_show(grid, faces, cell) &&
            (!must_go_on || (grid->ground[cell] & ~GROUND_SOLID) == GROUND_WALKABLE))
            return cell;
    return NO_CELL;
}

/* Steps can be taken back, so one play fetches a key and goes on to any gate of the flood. */
static void check_order(struct grid *grid, const struct constraint_sets *sets)
{
    EACH_LOCK (each, sets) {
        const faceset others = faceset_minus(grid->sets, sets->gates, each->gate.chosen);
        const uint32_t key = sure_cell(grid, each->key.chosen, true);
        const uint32_t gate = sure_cell(grid, each->gate.tiles, false);
        if (each == sets->locks || key == NO_CELL || gate == NO_CELL ||
            cell_may_show(grid, faceset_or(grid->sets, others, each->gate.pieces), gate) ||
            (each->lock->is_spent && only_layer(grid, each->gate.chosen) == MAX_LAYERS))
            continue;
        grid_refute(grid,
                    "Against the `order` of [%s], the %s at %s opens the %s at %s before any %s.",
                    sets->section, each->lock->key.text, cell_text(grid, key),
                    each->lock->gate.text, cell_text(grid, gate), sets->locks->lock->gate.text);
    }
}

static void check_traps(struct grid *grid, const struct constraint_sets *sets)
{
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        grid->is_walkable[cell] =
            grid->bfs.distances[cell] != UNREACHED && grid->ground[cell] & GROUND_WALKABLE;
    map_ground(grid, sets, false);
    flood_from(grid, faceset_or(grid->sets, sets->to.chosen, sets->deadly.chosen), false, BACKWARD);
    for (uint32_t cell = 0; cell < grid->cells && grid_work(grid, 1); cell++)
        if (grid->is_walkable[cell] && grid->bfs.distances[cell] == UNREACHED)
            grid_refute(grid,
                        "Cell %s is a trap in [%s]: nothing can keep a play from it, and by %s no "
                        "way leads on to %s.",
                        cell_text(grid, cell), sets->section, moves_text(grid, sets->moves),
                        sets->constraint->quest.to.text);
}

/* These are the plays from one cell that open no gate. */
void sweep_certain_plays(struct grid *grid, struct constraint_sets *sets)
{
    const struct quest *quest = &sets->constraint->quest;
    const uint32_t start = first_showing(grid, sets->of.chosen);
    if (start == NO_CELL)
        return;
    map_ground(grid, sets, true);
    bfs_clear(&grid->bfs);
    bfs_start_at(&grid->bfs, start);
    flood_on(grid, true, FORWARD);
    if (quest->is_ordered && quest->moves.has_only_steps)
        check_order(grid, sets);
    const uint32_t goal = sure_cell(grid, sets->to.chosen, false);
    if (quest->gates_are_needed && faceset_meets(grid->sets, sets->gates, grid->all_live) &&
        goal != NO_CELL && grid->ground[goal] & GROUND_WALKABLE &&
        !faceset_meets(grid->sets, sets->visit.chosen, grid->all_live) &&
        most_plays(grid, sets) == 1) {
        sets->note = grid_text(grid, "In [%s] no gate is needed on the way from %s to %s.",
                               sets->section, cell_text(grid, start), cell_text(grid, goal));
        grid_banish(grid, sets->gates);
    }
    if (!quest->allows_traps)
        check_traps(grid, sets);
}
