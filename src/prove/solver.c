#include "prove/solver.h"

#include <stdlib.h>

#include "base/tuning.h"
#include "config.h"

#ifdef HAVE_CADICAL
#include <ccadical.h>

enum { SATISFIABLE = 10, UNSATISFIABLE = 20 };

bool solver_is_built_in(void)
{
    return true;
}

struct meter {
    struct budget *budget;
    uint64_t conflict_nodes;
};

static int must_stop(void *data)
{
    const struct meter *meter = data;
    return !budget_left(meter->budget);
}

/* NOLINTNEXTLINE(readability-non-const-parameter): the type is CaDiCaL's */
static void on_conflict(void *data, int *clause)
{
    const struct meter *meter = data;
    (void)clause;
    meter->budget->spent += meter->conflict_nodes;
}

/* Giving clauses is not held to the budget, so that a turn always gets somewhere. */
static bool give_clauses(struct solver *solver, struct clock *clock)
{
    struct budget steps = budget_new(clock, NO_NODE_LIMIT);
    while (solver->literals_given < solver->clauses.literals.count && budget_spend(&steps, 1))
        ccadical_add(solver->cadical, solver->clauses.literals.at[solver->literals_given++]);
    return solver->literals_given == solver->clauses.literals.count;
}

static void rule_out_rows(struct formula *formula, const uint32_t *rows, uint32_t count)
{
    const size_t mark = formula_mark(formula);
    for (uint32_t i = 0; i < count; i++)
        push(formula, -(literal)rows[i] - 1);
    require_any(formula, mark);
}

/* `flags` has room for two for each variable, and `rows` for all. UNDECIDED if it was cut off. */
static enum outcome judge_model(struct solver *solver, bool *flags, uint32_t *rows,
                                struct layout *layout)
{
    const struct compiled *compiled = solver->encoding.compiled;
    const int32_t variables = solver->clauses.variables;
    bool *is_true = flags, *is_fixed = flags + variables + 1;
    uint32_t count = 0;
    for (int32_t v = 1; v <= variables; v++) {
        is_true[v] = ccadical_val(solver->cadical, v) > 0;
        is_fixed[v] = ccadical_fixed(solver->cadical, v) != 0;
        if (is_true[v] && (uint32_t)v <= compiled->matrix.row_count)
            rows[count++] = (uint32_t)v - 1;
    }
    const size_t before = solver->clauses.count;
    add_cuts(&solver->encoding, &(struct sat_model){is_true, is_fixed});
    if (solver->clauses.count > before || !formula_goes_on(&solver->encoding.formula))
        return OUTCOME_UNDECIDED;
    const struct constraint *broken;
    const enum outcome outcome = solver->encoding.walks.count
                                     ? compiled_allows(compiled, rows, count, &broken)
                                     : OUTCOME_FOUND;
    if (outcome == OUTCOME_FOUND && layout)
        compiled_layout(compiled, rows, count, layout);
    if (outcome != OUTCOME_NONE)
        return outcome;
    rule_out_rows(&solver->encoding.formula, rows, count);
    return OUTCOME_UNDECIDED;
}

static enum outcome take_model(struct solver *solver, struct layout *layout)
{
    bool *flags = memory_new((size_t)solver->clauses.variables + 1, 2 * sizeof *flags);
    uint32_t *rows = memory_new(solver->encoding.compiled->matrix.row_count, sizeof *rows);
    const enum outcome outcome =
        flags && rows ? judge_model(solver, flags, rows, layout) : OUTCOME_NO_MEMORY;
    free(flags);
    free(rows);
    return encoding_outcome(&solver->encoding) == OUTCOME_NO_MEMORY ? OUTCOME_NO_MEMORY : outcome;
}

/* A layout that has the first row's orientation anywhere can be shifted to have it on the seams. */
static void break_shifts(struct formula *formula, const struct compiled *compiled)
{
    const struct map *map = &compiled->scenario->map;
    uint32_t orientation = BLANK;
    const size_t mark = formula_mark(formula);
    for (uint32_t r = 0; r < compiled->matrix.row_count; r++) {
        const struct placement *placement = compiled->rows[r].placements;
        orientation = orientation == BLANK ? placement->orientation : orientation;
        if (placement->orientation == orientation && orientation != BLANK &&
            (!map->wrap_x || placement->x == 0) && (!map->wrap_y || placement->y == 0))
            push(formula, (literal)r + 1);
    }
    const literal on_seams = define_any(formula, mark);
    for (uint32_t r = 0; orientation != BLANK && r < compiled->matrix.row_count; r++)
        if (compiled->rows[r].placements[0].orientation == orientation)
            require_one_of(formula, -(literal)r - 1, on_seams, NEVER);
}

static enum outcome start(struct solver *solver, const struct compiled *compiled,
                          struct budget *budget)
{
    const uint64_t most = solver->is_certifying ? MOST_CERTIFIED_LITERALS : MOST_SOLVED_LITERALS;
    if (encode(compiled, most, budget->clock, &solver->clauses, &solver->encoding) ==
            OUTCOME_FOUND &&
        solver->may_shift)
        break_shifts(&solver->encoding.formula, compiled);
    const enum outcome outcome = encoding_outcome(&solver->encoding);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    solver->cadical = ccadical_init();
    ccadical_set_option(solver->cadical, "quiet", 1);
    return OUTCOME_FOUND;
}

enum outcome solver_run(struct solver *solver, const struct compiled *compiled,
                        struct budget *budget, struct layout *layout)
{
    if (!solver->cadical && !solver->is_spent &&
        start(solver, compiled, budget) == OUTCOME_NO_MEMORY)
        return OUTCOME_NO_MEMORY;
    enum outcome outcome = OUTCOME_UNDECIDED;
    const uint64_t literals = solver->clauses.literals.count;
    struct meter meter = {budget, NODES_IN_A_CONFLICT + literals / LITERALS_FOR_A_NODE_MORE};
    solver->is_spent |= !solver->cadical;
    while (outcome == OUTCOME_UNDECIDED && !solver->is_spent && budget_left(budget) &&
           give_clauses(solver, budget->clock)) {
        ccadical_set_terminate(solver->cadical, &meter, must_stop);
        ccadical_set_learn(solver->cadical, &meter, INT32_MAX, on_conflict);
        const int result = ccadical_solve(solver->cadical);
        budget->spent += 1 + literals / LITERALS_IN_A_NODE;
        if (result == UNSATISFIABLE)
            outcome = OUTCOME_NONE;
        else if (result == SATISFIABLE)
            outcome = take_model(solver, layout);
        solver->is_spent =
            outcome != OUTCOME_UNDECIDED || !formula_goes_on(&solver->encoding.formula);
    }
    return outcome;
}

#else

bool solver_is_built_in(void)
{
    return false;
}

enum outcome solver_run(struct solver *solver, const struct compiled *compiled,
                        struct budget *budget, struct layout *layout)
{
    (void)compiled, (void)budget, (void)layout;
    solver->is_spent = true;
    return OUTCOME_UNDECIDED;
}

#endif

void solver_free(struct solver *solver)
{
#ifdef HAVE_CADICAL
    if (solver->cadical)
        ccadical_release(solver->cadical);
#endif
    encoding_free(&solver->encoding);
    clauses_free(&solver->clauses);
    *solver = (struct solver){0};
}
