/* A flood over the arcs that may exist, whose gates open as keys are reached, holds every play. */
#include "prove/grid/quests.h"

#include <inttypes.h>

#include "prove/grid/company.h"

void prepare_quest(struct grid *grid, struct constraint_sets *sets)
{
    const struct quest *quest = &sets->constraint->quest;
    sets->walk = &quest->walk;
    prepare_moves(grid, sets, &quest->moves, &quest->deadly);
    sets->visit = selection_new(grid, &quest->visit);
    sets->trodden = faceset_or(grid->sets, sets->trodden, sets->visit.chosen);
    sets->locks = ARENA_NEW(&grid->arena, struct lock_sets, quest->lock_count);
    grid_has_memory(grid, !grid->arena.failed);
    EACH_LOCK (each, sets) {
        each->lock = &quest->locks[each - sets->locks];
        each->gate = selection_new(grid, &each->lock->gate);
        each->key = selection_new(grid, &each->lock->key);
        sets->gates = faceset_or(grid->sets, sets->gates, each->gate.chosen);
        sets->trodden = faceset_or(grid->sets, sets->trodden, each->key.chosen);
    }
}

/* Whether the latest flood has a cell that may show one of the faces, and is none of `barred`. */
static bool is_reached(struct grid *grid, faceset faces, uint8_t barred)
{
    for (uint32_t i = 0; i < grid->bfs.count && grid_work(grid, 1); i++) {
        const uint32_t cell = grid->bfs.queue[i];
        if (!(grid->ground[cell] & barred) && cell_may_show(grid, faces, cell))
            return true;
    }
    return false;
}

/* Whether the cell can only be entered by opening a gate with one of the faces. */
static bool takes_gate(struct grid *grid, faceset gates, uint32_t cell)
{
    const struct constraint_sets *sets = grid->applied;
    if (!cell_may_show(grid, gates, cell))
        return false;
    const faceset things = faceset_or(grid->sets, sets->trodden, sets->gates);
    return cell_must_show(grid, gates, cell) ||
           !(cell_may_match(grid, &sets->through, cell, grid->layers) ||
             cell_may_match(grid, &sets->deadly, cell, grid->layers) ||
             cell_may_show(grid, faceset_minus(grid->sets, things, gates), cell));
}

static void shut_gates(struct grid *grid, faceset gates)
{
    for (uint32_t cell = 0; gates != NO_FACES && cell < grid->cells && grid_work(grid, 1); cell++)
        if (takes_gate(grid, gates, cell))
            grid->ground[cell] |= GROUND_SHUT;
}

static faceset gates_that(struct grid *grid, const struct constraint_sets *sets, bool may_open)
{
    faceset gates = NO_FACES;
    EACH_LOCK (each, sets)
        if (each->may_open == may_open)
            gates = faceset_or(grid->sets, gates, each->gate.chosen);
    return gates;
}

/* The section of a rule that forbids each walk to such things through the gates that may open. */
static const char *barred_by(struct grid *grid, const struct constraint_sets *quest,
                             const struct selector *things)
{
    const struct selector *from = &quest->constraint->quest.from;
    const faceset gates = gates_that(grid, quest, true);
    EACH_SETS (sets, grid)
        if (sets->path && sets->path->none &&
            !faceset_meets(grid->sets, sets->of.chosen, sets->to.chosen) &&
            ((parts_within(grid, from, &sets->path->from) &&
              parts_within(grid, things, &sets->path->to)) ||
             (quest->moves->has_only_steps && sets->deadly.chosen == NO_FACES &&
              parts_within(grid, from, &sets->path->to) &&
              parts_within(grid, things, &sets->path->from))) &&
            arcs_within(grid, quest, gates, sets))
            return sets->section;
    return NULL;
}

/* Why no play of the latest flood can open a gate of the lock, or NULL if one may. */
static const char *why_shut(struct grid *grid, const struct constraint_sets *sets,
                            const struct lock_sets *lock)
{
    const char *key = lock->lock->key.text, *gate = lock->lock->gate.text;
    if (!faceset_meets(grid->sets, lock->key.chosen, grid->all_live))
        return grid_text(grid, "there can be no %s to open a %s", key, gate);
    if (!is_reached(grid, lock->key.chosen, GROUND_SHUT))
        return grid_text(grid, "no %s can be reached before a %s is open", key, gate);
    const char *section = barred_by(grid, sets, &lock->lock->key);
    if (section)
        return grid_text(grid, "[%s] forbids the way to a %s before a %s is open", section, key,
                         gate);
    for (const struct lock_sets *earlier = sets->locks;
         sets->constraint->quest.is_ordered && earlier < lock; earlier++)
        if (!earlier->may_open || !is_reached(grid, earlier->gate.chosen, 0))
            return grid_text(grid, "by `order` no %s may be opened before a %s", gate,
                             earlier->lock->gate.text);
    return NULL;
}

/* Floods until no further lock may open. The gates of the others are left shut. */
static void open_locks(struct grid *grid, const struct constraint_sets *sets)
{
    EACH_LOCK (each, sets)
        each->may_open = false;
    uint32_t turn = 0;
    for (bool has_opened = true; has_opened && grid_goes_on(grid);) {
        for (uint32_t cell = 0; cell < grid->cells; cell++)
            grid->ground[cell] &= (uint8_t)~GROUND_SHUT;
        shut_gates(grid, gates_that(grid, sets, false));
        flood_from(grid, sets->of.chosen, false, FORWARD);
        has_opened = false;
        EACH_LOCK (each, sets)
            if (!each->may_open) {
                each->why_shut = why_shut(grid, sets, each);
                each->may_open = !each->why_shut;
                each->turn = each->may_open ? turn++ : UINT32_MAX;
                has_opened |= each->may_open;
            }
    }
}

static void open_piece(struct grid *grid, uint32_t face, uint32_t cell, uint32_t layer)
{
    const struct placement piece = placement_showing(grid->scenario, face, cell, layer);
    for (uint32_t i = 0; i < placement_size(grid->scenario, &piece) && grid_work(grid, 1); i++) {
        const uint32_t covered = placement_cell(grid->scenario, &piece, i);
        if (covered != NO_CELL)
            grid->ground[covered] &= (uint8_t)~GROUND_SHUT;
    }
}

/* Whether the flood has come to a shut gate of the lock. Unless it only looks, those open. */
static bool open_next_gates(struct grid *grid, const struct lock_sets *lock, bool only_looks)
{
    bool has_any = false;
    for (uint32_t i = 0; i < grid->bfs.count && grid_work(grid, 1); i++) {
        const uint32_t cell = grid->bfs.queue[i];
        if (!takes_gate(grid, lock->gate.chosen, cell))
            continue;
        has_any |= (grid->ground[cell] & GROUND_SHUT) != 0;
        for (uint32_t layer = 0; !only_looks && layer < grid->layers; layer++) {
            const faceset pieces =
                faceset_and(grid->sets, grid_at(grid, cell, layer), lock->gate.pieces);
            grid->ground[cell] &= (uint8_t)~GROUND_SHUT;
            EACH_FACE (f, grid->sets, pieces)
                open_piece(grid, f, cell, layer);
        }
    }
    return has_any;
}

static int64_t keys_reached(struct grid *grid, const struct lock_sets *lock)
{
    int64_t keys = 0;
    for (uint32_t i = 0; i < grid->bfs.count && grid_work(grid, grid->layers); i++)
        for (uint32_t layer = 0; layer < grid->layers; layer++)
            if (!(grid->ground[grid->bfs.queue[i]] & GROUND_SHUT))
                keys += weight_at_most(grid->sets, grid_at(grid, grid->bfs.queue[i], layer),
                                       lock->key.covering);
    return keys;
}

/* A gate that lies behind n others takes n + 1 keys. Those that take too many are left shut. */
static void spend_keys(struct grid *grid, const struct constraint_sets *sets,
                       struct lock_sets *lock)
{
    const int64_t most = most_things(grid, &lock->lock->key).most;
    shut_gates(grid, lock->gate.chosen);
    flood_from(grid, sets->of.chosen, false, FORWARD);
    for (int64_t spent = 0; open_next_gates(grid, lock, true); spent++) {
        if (spent >= MIN(most, keys_reached(grid, lock))) {
            lock->why_shut =
                grid_text(grid,
                          "%" PRId64 " of %s lie one behind the other, and only %" PRId64
                          " of %s can be had for them",
                          spent + 1, lock->lock->gate.text, spent, lock->lock->key.text);
            return;
        }
        open_next_gates(grid, lock, false);
        flood_on(grid, false, FORWARD);
    }
}

/* ": no red-key can be reached before a red-gate is open", or how far `is_walkable` reaches. */
static const char *obstacle_text(struct grid *grid, const struct constraint_sets *sets)
{
    const char *text = "";
    EACH_LOCK (each, sets)
        if (each->why_shut && faceset_meets(grid->sets, each->gate.chosen, grid->all_live))
            text = grid_text(grid, "%s%s %s", text, *text ? ";" : ":", each->why_shut);
    struct box box = {0};
    for (uint32_t cell = 0; grid->is_explaining && cell < grid->cells; cell++)
        if (grid->is_walkable[cell])
            box = box_union(box, cell_box(grid->map, cell));
    if (*text || box.width == 0 || map_is_3d(grid->map) ||
        (box.width == grid->map->width && box.height == grid->map->height))
        return text;
    return grid_text(grid, ": by %s, such a play keeps to x = %d..%d, y = %d..%d",
                     moves_text(grid, sets->moves), box.x, box.x + box.width - 1, box.y,
                     box.y + box.height - 1);
}

/* `data` says for each cell whether a play that is won may enter it. */
static bool is_on_the_way(struct grid *grid, void *data, const struct placement *thing)
{
    const bool *is_entered = data;
    for (uint32_t i = 0; i < placement_size(grid->scenario, thing); i++)
        if (is_entered[placement_cell(grid->scenario, thing, i)])
            return true;
    return false;
}

static void keep_on_the_way(struct grid *grid, const struct selection *things, const char *name,
                            const char *obstacle)
{
    const uint64_t before = grid->changes;
    sift_things(grid, things, is_on_the_way, grid->is_walkable, -1);
    if (grid->changes != before)
        grid->applied->note =
            grid_text(grid, "[%s] rules out %s wherever no play that is won can enter it%s.",
                      grid->applied->section, name, obstacle);
}

static void sweep_possible_plays(struct grid *grid, struct constraint_sets *sets)
{
    const struct quest *quest = &sets->constraint->quest;
    map_ground(grid, sets, false);
    open_locks(grid, sets);
    EACH_LOCK (each, sets)
        if (each->may_open && each->lock->is_spent)
            spend_keys(grid, sets, each);
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        grid->is_walkable[cell] =
            grid->bfs.distances[cell] != UNREACHED && !(grid->ground[cell] & GROUND_SHUT);
    const char *obstacle = obstacle_text(grid, sets), *section = barred_by(grid, sets, &quest->to);
    if (!is_reached(grid, sets->to.chosen, GROUND_SHUT))
        grid_refute(grid, "No play of [%s] can lead from %s to %s%s.", sets->section,
                    quest->from.text, quest->to.text, obstacle);
    if (section)
        grid_refute(grid, "The way from %s to %s that [%s] needs is one that [%s] forbids%s.",
                    quest->from.text, quest->to.text, sets->section, section,
                    sets->gates != NO_FACES ? obstacle : "");

    flood_from(grid, sets->to.chosen, false, BACKWARD);
    for (uint32_t cell = 0; cell < grid->cells; cell++)
        grid->is_walkable[cell] &= grid->bfs.distances[cell] != UNREACHED;
    obstacle = obstacle_text(grid, sets);
    keep_on_the_way(grid, &sets->of, quest->from.text, obstacle);
    if (grid->may_visit)
        keep_on_the_way(grid, &sets->visit, quest->visit.text, obstacle);
    EACH_LOCK (each, sets) {
        if (!quest->gates_are_needed ||
            !faceset_meets(grid->sets, each->gate.chosen, grid->all_live))
            continue;
        if (each->may_open) {
            keep_on_the_way(grid, &each->gate, each->lock->gate.text, obstacle);
        } else {
            sets->note = grid_text(grid, "In [%s] each gate must be opened, and some cannot%s.",
                                   sets->section, obstacle);
            grid_banish(grid, each->gate.chosen);
        }
    }
}

void sweep_quest(struct grid *grid, struct constraint_sets *sets)
{
    sweep_possible_plays(grid, sets);
    sweep_certain_plays(grid, sets);
}
