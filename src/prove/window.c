#include "prove/window.h"

#include <stdlib.h>
#include <string.h>

#include "prove/exhaust.h"

void troubles_add(struct troubles *troubles, const struct map *map, uint32_t cell)
{
    if (cell == NO_CELL)
        return;
    for (uint32_t i = 0; i < troubles->count; i++)
        if (abs(map_x(map, cell) - map_x(map, troubles->cells[i])) < TROUBLE_DISTANCE &&
            abs(map_y(map, cell) - map_y(map, troubles->cells[i])) < TROUBLE_DISTANCE)
            return;
    troubles->count = MIN(troubles->count + 1, MAX_TROUBLES);
    memmove(troubles->cells + 1, troubles->cells, (troubles->count - 1) * sizeof cell);
    troubles->cells[0] = cell;
}

/* The box round the cells that are pinned, or else that of the area. */
static struct box constraint_box(const struct map *map, const struct constraint *constraint)
{
    if (constraint->primitive != MASK_PINS)
        return constraint->in.box;
    struct box box = {0};
    for (uint32_t i = 0; i < constraint->pins.pin_count; i++)
        box = box_union(box, cell_box(map, constraint->pins.pins[i].cell));
    return box;
}

static struct box widened(const struct map *map, struct box box, int32_t margin)
{
    const struct box grown = box_grown(box, margin);
    return compiled_box(map, &grown);
}

static bool confines_all(const struct scenario *scenario, const struct constraint *confine,
                         const struct selector *things)
{
    for (uint32_t part = 1; part < scenario->part_count; part++)
        if (selector_has(things, part) && !selector_has(&confine->selector, part))
            return false;
    return true;
}

/* A window drops a lower bound that reaches outside it, so confined things are counted in place. */
static void count_where_confined(const struct scenario *scenario, struct constraint *sum)
{
    if (sum->primitive != SUM_GROUP || sum->in.cells || sum->group.per != PER_MAP ||
        sum->group.is_share)
        return;
    EACH_CONSTRAINT (mask, scenario)
        if (mask->primitive == MASK_CONFINE && mask->in.size > 0 && mask->in.size < sum->in.size &&
            confines_all(scenario, mask, &sum->group.of))
            sum->in = mask->in;
}

/* FOUND if the window can be filled, or is the whole map. */
static enum outcome try_window(const struct question *question, struct box box, uint64_t effort,
                               bool with_optional, struct budget *budget, struct proof *proof)
{
    struct scenario scenario = *question->scenario;
    if (box.width == scenario.map.width && box.height == scenario.map.height)
        return OUTCOME_FOUND;
    struct arena arena = {0};
    struct constraint *copies = copy_constraints(&scenario, &arena);
    const struct rule all = {.constraints = copies,
                             .constraint_count = count_constraints(&scenario)};
    if (!copies)
        return OUTCOME_NO_MEMORY;
    for (uint32_t i = 0; i < all.constraint_count; i++)
        count_where_confined(&scenario, &copies[i]);
    scenario.rules = &all;
    scenario.rule_count = 1;
    struct exhaustion exhaustion = {.box = box};
    enum outcome outcome = exhaust_compile(
        &exhaustion, &(struct question){&scenario, question->kept, question->keep}, effort, budget);
    if (outcome == OUTCOME_FOUND)
        outcome = exhaust_search(&exhaustion, &(struct layout_search){.any_layout = true}, effort,
                                 budget, NULL, proof);
    if (outcome == OUTCOME_UNDECIDED && exhaustion.is_compiled && with_optional)
        outcome = exhaust_optional(&exhaustion, effort / 4, budget->clock, NULL, proof);
    exhaustion_free(&exhaustion);
    arena_free(&arena);
    return outcome;
}

enum outcome prove_in_window(const struct question *question, struct box box, uint64_t effort,
                             struct budget *budget, struct proof *proof)
{
    const enum outcome outcome = try_window(question, box, effort, true, budget, proof);
    return outcome == OUTCOME_FOUND ? OUTCOME_UNDECIDED : outcome;
}

static uint32_t list_foci(const struct scenario *scenario, const struct troubles *troubles,
                          struct box foci[MAX_FOCI])
{
    uint32_t count = 0;
    for (; count < troubles->count; count++)
        foci[count] = cell_box(&scenario->map, troubles->cells[count]);
    EACH_CONSTRAINT (constraint, scenario) {
        const struct box box = constraint_box(&scenario->map, constraint);
        if (count < MAX_FOCI && box.width > 0 && MIN(box.width, box.height) <= LARGEST_FOCUS &&
            box.width * box.height <= LARGEST_FOCUS * LARGEST_FOCUS &&
            box.width * box.height < scenario->map.width * scenario->map.height)
            foci[count++] = box;
    }
    return count;
}

enum outcome prove_by_windows(const struct question *question, const struct troubles *troubles,
                              uint64_t effort, struct budget *budget, struct proof *proof)
{
    struct box foci[MAX_FOCI];
    const uint32_t count =
        map_is_3d(&question->scenario->map) ? 0 : list_foci(question->scenario, troubles, foci);
    const uint64_t start = budget->spent;
    for (int32_t margin = 2; margin <= LARGEST_MARGIN; margin *= 2)
        for (uint32_t i = 0; i < count && budget->spent - start < effort && budget_left(budget);
             i++) {
            const enum outcome outcome =
                prove_in_window(question, widened(&question->scenario->map, foci[i], margin),
                                effort / 4, budget, proof);
            if (outcome != OUTCOME_UNDECIDED)
                return outcome;
        }
    return OUTCOME_UNDECIDED;
}

/* The box with `cells` taken off one side. */
static struct box trimmed(struct box box, enum side side, int32_t cells)
{
    box.x += side == WEST ? cells : 0;
    box.y += side == NORTH ? cells : 0;
    *(side_dx(side) ? &box.width : &box.height) -= cells;
    return box;
}

bool narrow_window(const struct question *question, uint64_t effort, struct clock *clock,
                   struct proof *proof)
{
    const struct map *map = &question->scenario->map;
    struct budget budget = budget_new(clock, effort);
    struct box box = proof->window.width ? proof->window : map_box(map);
    for (int32_t cells = map_is_3d(map) ? 0 : MAX(box.width, box.height) / 2; cells > 0; cells /= 2)
        for (enum side side = NORTH; side < SIDES; side++)
            while (budget_left(&budget)) {
                const struct box smaller = trimmed(box, side, cells);
                const enum outcome outcome =
                    smaller.width > 0 && smaller.height > 0
                        ? try_window(question, smaller, effort / 8, false, &budget, proof)
                        : OUTCOME_FOUND;
                if (outcome == OUTCOME_NO_MEMORY)
                    return false;
                if (outcome != OUTCOME_NONE)
                    break;
                box = smaller;
            }
    return true;
}
