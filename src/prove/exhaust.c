#include "prove/exhaust.h"

#include "base/tuning.h"

/* Whether the map has a seam, and nothing that tells one place along it from another. */
static bool is_alike_everywhere(const struct question *question)
{
    const struct scenario *scenario = question->scenario;
    const struct map *map = &scenario->map;
    EACH_CONSTRAINT (constraint, scenario)
        if (!constraint_profile(constraint).is_same_under_shifts)
            return false;
    return (map->wrap_x || map->wrap_y) && map_is_of_squares(map) && !map->holes &&
           !map->symmetry && !question->kept;
}

enum outcome exhaust_compile(struct exhaustion *exhaustion, const struct question *question,
                             uint64_t effort, struct budget *budget)
{
    const struct box *box = exhaustion->box.width ? &exhaustion->box : NULL;
    if (exhaustion->is_compiled)
        return OUTCOME_FOUND;
    const uint64_t entries = compile_estimate(question->scenario, box);
    if (exhaustion->is_too_large || entries / ENTRIES_BUILT_IN_A_NODE > effort ||
        !budget_spend(budget, entries / ENTRIES_BUILT_IN_A_NODE))
        return OUTCOME_UNDECIDED;
    const struct compile_options options = {
        .box = box, .kept = question->kept, .keep = question->keep};
    const enum outcome outcome =
        compile_scenario(question->scenario, &options, budget->clock, &exhaustion->compiled);
    exhaustion->is_compiled = outcome == OUTCOME_FOUND;
    exhaustion->is_too_large = exhaustion->compiled.too_large;
    exhaustion->solver.may_shift = !box && is_alike_everywhere(question);
    if (!exhaustion->is_compiled)
        compiled_free(&exhaustion->compiled);
    return outcome;
}

static enum outcome conclude(const struct exhaustion *exhaustion, enum outcome outcome,
                             enum method method, struct proof *proof)
{
    if (outcome == OUTCOME_NONE) {
        const bool is_window = exhaustion->compiled.is_relaxed;
        proof->method = is_window && method == METHOD_SEARCH ? METHOD_WINDOW : method;
        proof->window = is_window ? exhaustion->box : (struct box){0};
        proof->worst_cell = exhaustion->worst_cell;
    }
    return outcome;
}

enum outcome exhaust_search(struct exhaustion *exhaustion, const struct layout_search *search,
                            uint64_t effort, struct budget *budget, struct layout *layout,
                            struct proof *proof)
{
    struct budget part = budget_part(budget, effort);
    const enum outcome outcome =
        prove_search(&exhaustion->compiled, search, &part, layout, &exhaustion->worst_cell);
    budget_spend(budget, part.spent);
    return conclude(exhaustion, outcome, METHOD_SEARCH, proof);
}

enum outcome exhaust_optional(struct exhaustion *exhaustion, uint64_t effort, struct clock *clock,
                              struct layout *layout, struct proof *proof)
{
    const struct compiled *compiled = &exhaustion->compiled;
    if (exhaustion->has_model ||
        compiled->matrix.entry_count / ENTRIES_FOR_A_NODE_OF_SOLVERS > effort)
        return OUTCOME_UNDECIDED;
    struct budget budget = budget_new(clock, effort);
    enum outcome outcome = farkas_run(&exhaustion->farkas, compiled, &budget);
    if (outcome != OUTCOME_UNDECIDED)
        return conclude(exhaustion, outcome, METHOD_FARKAS, proof);
    budget = budget_new(clock, 4 * effort);
    outcome = solver_run(&exhaustion->solver, compiled, &budget, layout);
    exhaustion->has_model = outcome == OUTCOME_FOUND;
    return exhaustion->has_model && !layout ? OUTCOME_UNDECIDED
                                            : conclude(exhaustion, outcome, METHOD_CLAUSES, proof);
}

void exhaustion_free(struct exhaustion *exhaustion)
{
    solver_free(&exhaustion->solver);
    farkas_free(&exhaustion->farkas);
    compiled_free(&exhaustion->compiled);
    *exhaustion = (struct exhaustion){0};
}
