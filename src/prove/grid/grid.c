#include "prove/grid/grid.h"

#include <assert.h>
#include <stdlib.h>

bool grid_init(struct grid *grid, const struct scenario *scenario, struct facesets *sets,
               struct budget *budget)
{
    *grid = (struct grid){.scenario = scenario,
                          .map = &scenario->map,
                          .sets = sets,
                          .budget = budget,
                          .cells = map_cells(&scenario->map),
                          .layers = scenario->layer_count};
    const uint64_t slots = (uint64_t)grid->cells * grid->layers;
    if (slots > MOST_DEDUCED_SLOTS || !grid_work(grid, slots))
        return false;
    grid->at = ARENA_NEW(&grid->arena, faceset, slots);
    grid->queue = ARENA_NEW(&grid->arena, uint32_t, slots);
    grid->queued = ARENA_NEW(&grid->arena, uint64_t, bitset_words(slots));
    grid->constraints = copy_constraints(scenario, &grid->arena);
    grid->constraint_count = count_constraints(scenario);
    grid->notes = ARENA_NEW(&grid->arena, const char *, grid->constraint_count);
    return !grid->arena.failed;
}

void grid_free(struct grid *grid)
{
    free(grid->trail.at);
    arena_free(&grid->arena);
}

enum outcome grid_outcome(const struct grid *grid)
{
    if (grid->no_memory || grid->arena.failed || grid->sets->no_memory)
        return OUTCOME_NO_MEMORY;
    return grid->is_refuted && !grid->sets->is_full ? OUTCOME_NONE : OUTCOME_UNDECIDED;
}

bool grid_no_memory(struct grid *grid)
{
    grid->no_memory = true;
    return false;
}

void *grid_scratch(struct grid *grid, size_t count, size_t size)
{
    void *room = memory_new(count, size);
    grid->no_memory |= !room;
    return room;
}

bool grid_charge(struct grid *grid)
{
    const uint64_t nodes = grid->sets->work / STEPS_IN_A_NODE;
    grid->sets->work %= STEPS_IN_A_NODE;
    return budget_spend(grid->budget, nodes) && !grid->sets->is_full && !grid->sets->no_memory;
}

void grid_enqueue(struct grid *grid, uint32_t slot)
{
    if (bitset_has(grid->queued, slot))
        return;
    bitset_add(grid->queued, slot);
    const uint32_t slots = grid->cells * grid->layers;
    const uint32_t end = grid->queue_start + grid->queue_size++;
    grid->queue[end < slots ? end : end - slots] = slot;
}

uint32_t grid_dequeue(struct grid *grid)
{
    const uint32_t slot = grid->queue[grid->queue_start++];
    if (grid->queue_start == grid->cells * grid->layers)
        grid->queue_start = 0;
    grid->queue_size--;
    bitset_remove(grid->queued, slot);
    return slot;
}

bool grid_change(struct grid *grid, uint32_t slot, faceset after, struct cause cause)
{
    const struct change change = {slot, grid->at[slot], after, cause};
    if (after == NO_FACES) {
        grid->is_refuted = true;
        grid->contradiction =
            (struct contradiction){.change = change, .constraint = grid->constraint};
        return false;
    }
    if ((grid->is_explaining || grid->assumptions) && !LIST_PUSH(grid->trail, change))
        return grid_no_memory(grid);
    grid->at[slot] = after;
    grid->changes++;
    grid_enqueue(grid, slot);
    return true;
}

bool grid_banish(struct grid *grid, faceset faces)
{
    if (faces == NO_FACES)
        return true;
    for (uint32_t slot = 0; slot < grid->cells * grid->layers; slot++)
        if (!grid_work(grid, 1) || !grid_remove(grid, slot, faces, GIVEN))
            return false;
    return true;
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
        const struct change *change = &grid->trail.at[--grid->trail.count];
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

bool grid_refute(struct grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    grid->contradiction = (struct contradiction){.text = format_text(grid, format, arguments)};
    va_end(arguments);
    grid->is_refuted = true;
    return false;
}

void grid_note(struct grid *grid, const char *format, ...)
{
    assert(grid->constraint);
    va_list arguments;
    va_start(arguments, format);
    grid->notes[grid->constraint - grid->constraints] = format_text(grid, format, arguments);
    va_end(arguments);
}

const char *grid_text(struct grid *grid, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const char *text = format_text(grid, format, arguments);
    va_end(arguments);
    return text;
}
