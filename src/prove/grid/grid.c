#include "prove/grid/grid.h"

#include <assert.h>
#include <stdlib.h>

void grid_init(struct grid *grid, const struct scenario *scenario, struct facesets *sets,
               struct budget *budget)
{
    const uint64_t slots = (uint64_t)map_cells(&scenario->map) * scenario->layer_count;
    *grid = (struct grid){.scenario = scenario,
                          .map = &scenario->map,
                          .sets = sets,
                          .budget = budget,
                          .cells = map_cells(&scenario->map),
                          .layers = scenario->layer_count,
                          .slots = (uint32_t)slots,
                          .is_stopped = slots > MOST_DEDUCED_SLOTS};
    if (grid->is_stopped || !grid_work(grid, slots))
        return;
    grid->at = ARENA_NEW(&grid->arena, faceset, slots);
    grid->queue = ARENA_NEW(&grid->arena, uint32_t, slots);
    grid->queued = ARENA_NEW(&grid->arena, uint64_t, bitset_words(slots));
    grid->live_parts = ARENA_NEW(&grid->arena, bool, scenario->part_count);
    grid_has_memory(grid, !grid->arena.failed);
}

void grid_free(struct grid *grid)
{
    free(grid->trail.at);
    free(grid->locals.at);
    free(grid->tallies.at);
    free(grid->footings.at);
    arena_free(&grid->arena);
}

enum outcome grid_outcome(const struct grid *grid)
{
    if (grid->no_memory || grid->arena.failed || grid->sets->no_memory)
        return OUTCOME_NO_MEMORY;
    return grid->is_refuted && !grid->sets->is_full ? OUTCOME_NONE : OUTCOME_UNDECIDED;
}

bool grid_has_memory(struct grid *grid, bool succeeded)
{
    grid->no_memory |= !succeeded;
    grid->is_stopped |= !succeeded;
    return succeeded;
}

void *grid_scratch(struct grid *grid, size_t count, size_t size)
{
    void *room = memory_new(count, size);
    grid_has_memory(grid, room);
    return room;
}

void grid_charge(struct grid *grid)
{
    const uint64_t nodes = grid->sets->work / STEPS_IN_A_NODE;
    grid->sets->work %= STEPS_IN_A_NODE;
    grid->is_stopped |=
        !budget_spend(grid->budget, nodes) || grid->sets->is_full || grid->sets->no_memory;
}

void grid_enqueue(struct grid *grid, uint32_t slot)
{
    if (bitset_has(grid->queued, slot))
        return;
    bitset_add(grid->queued, slot);
    const uint32_t end = grid->queue_start + grid->queue_size++;
    grid->queue[end < grid->slots ? end : end - grid->slots] = slot;
}

uint32_t grid_dequeue(struct grid *grid)
{
    const uint32_t slot = grid->queue[grid->queue_start++];
    if (grid->queue_start == grid->slots)
        grid->queue_start = 0;
    grid->queue_size--;
    bitset_remove(grid->queued, slot);
    return slot;
}

void grid_change(struct grid *grid, uint32_t slot, faceset after, struct cause cause)
{
    const struct narrowing change = {slot, grid->at[slot], after, cause, grid->applied};
    if (!grid_goes_on(grid))
        return;
    grid->changes++;
    if (after == NO_FACES) {
        grid->is_refuted = true;
        grid->contradiction = (struct contradiction){.change = change, .applied = grid->applied};
        return;
    }
    if (grid->is_explaining || grid->assumptions)
        grid_has_memory(grid, LIST_PUSH(grid->trail, change));
    grid->at[slot] = after;
    grid_enqueue(grid, slot);
}

void grid_banish(struct grid *grid, faceset faces)
{
    for (uint32_t slot = 0; faces != NO_FACES && slot < grid->slots && grid_work(grid, 1); slot++)
        grid_remove(grid, slot, faces, GIVEN);
}

size_t grid_assume(struct grid *grid)
{
    grid->assumptions++;
    return grid->trail.count;
}

void grid_retract(struct grid *grid, size_t mark)
{
    assert(grid->assumptions > 0 && mark <= grid->trail.count);
    while (grid->queue_size)
        grid_dequeue(grid);
    while (grid->trail.count > mark) {
        const struct narrowing *change = &grid->trail.at[--grid->trail.count];
        grid->at[change->slot] = change->before;
    }
    grid->assumptions--;
    grid->is_refuted = false;
}

PRINTF_LIKE(2, 0)
static const char *format_text(struct grid *grid, const char *format, va_list arguments)
{
    const char *text = grid->is_explaining ? arena_vformat(&grid->arena, format, arguments) : NULL;
    return text ? text : "";
}

void grid_refute(struct grid *grid, const char *format, ...)
{
    if (!grid_goes_on(grid))
        return;
    va_list arguments;
    va_start(arguments, format);
    grid->contradiction = (struct contradiction){.text = format_text(grid, format, arguments)};
    va_end(arguments);
    grid->is_refuted = true;
}

const char *grid_text(struct grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(grid, format, arguments);
    va_end(arguments);
    return text;
}
