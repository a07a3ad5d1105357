#include "prove/farkas.h"

#include <stdlib.h>

#include "base/tuning.h"
#include "config.h"

#ifdef HAVE_CLP
#include <Clp_C_Interface.h>
#include <float.h>
#include <math.h>

enum { CLP_INFEASIBLE = 1, CLP_STOPPED = 3 };

bool farkas_is_built_in(void)
{
    return true;
}

/*
 * Only feasibility matters, but among equal costs the simplex method wanders. So a row costs the
 * room that it takes in sums with no lower bound, and more the later it comes, which packs a
 * corner.
 */
static void set_costs(const struct linear *linear, double *costs)
{
    for (const struct sum *sum = linear->sums.at; sum < linear->sums.at + linear->sum_count; sum++)
        for (uint32_t a = sum->first_addend; sum->bounds.low <= 0 && a < sum[1].first_addend; a++) {
            const uint32_t row = linear->addends.at[a].row;
            costs[row] += 1 + (double)row / linear->row_count;
        }
}

/* Clp calls our rows its columns. It gets them empty, and then the sums as its rows. */
static bool load(struct farkas *farkas)
{
    const struct linear *linear = &farkas->linear;
    struct arena arena = {0};
    CoinBigIndex *starts =
        ARENA_NEW(&arena, CoinBigIndex, (size_t)MAX(linear->row_count, linear->sum_count) + 1);
    double *ones = ARENA_NEW(&arena, double, linear->row_count);
    double *costs = ARENA_NEW(&arena, double, linear->row_count);
    double *lows = ARENA_NEW(&arena, double, linear->sum_count),
           *highs = ARENA_NEW(&arena, double, linear->sum_count);
    int *rows = ARENA_NEW(&arena, int, linear->addends.count);
    double *amounts = ARENA_NEW(&arena, double, linear->addends.count);
    farkas->multipliers = memory_new(linear->sum_count, sizeof *farkas->multipliers);
    if (!arena.failed && farkas->multipliers) {
        for (uint32_t row = 0; row < linear->row_count; row++)
            ones[row] = 1;
        set_costs(linear, costs);
        farkas->clp = Clp_newModel();
        Clp_setLogLevel(farkas->clp, 0);
        Clp_loadProblem(farkas->clp, (int)linear->row_count, 0, starts, rows, amounts, NULL, ones,
                        costs, NULL, NULL);
        for (uint32_t s = 0; s < linear->sum_count; s++) {
            const struct sum *sum = &linear->sums.at[s];
            starts[s + 1] = (CoinBigIndex)sum[1].first_addend;
            lows[s] = sum->bounds.low > 0 ? (double)sum->bounds.low : -DBL_MAX;
            highs[s] = sum->bounds.high == RANGE_OPEN ? DBL_MAX : (double)sum->bounds.high;
        }
        for (size_t a = 0; a < linear->addends.count; a++) {
            rows[a] = (int)linear->addends.at[a].row;
            amounts[a] = linear->addends.at[a].amount;
        }
        Clp_addRows(farkas->clp, (int)linear->sum_count, lows, highs, starts, rows, amounts);
    }
    arena_free(&arena);
    return farkas->clp != NULL;
}

/* Small whole numbers are tried first, since they make a certificate that can be read. */
static enum outcome round_ray(struct farkas *farkas, const double *ray)
{
    static const int32_t scales[] = {1, 2, 3, 4, 6, 12, 60, 840, 1 << 16, LARGEST_MULTIPLIER};
    const struct linear *linear = &farkas->linear;
    double largest = 0;
    for (uint32_t s = 0; s < linear->sum_count; s++)
        largest = isfinite(ray[s]) ? fmax(largest, fabs(ray[s])) : INFINITY;
    enum outcome outcome = OUTCOME_UNDECIDED;
    for (size_t i = 0; i < 2 * COUNT_OF(scales) && outcome == OUTCOME_UNDECIDED && largest > 0 &&
                       isfinite(largest);
         i++) {
        const int32_t scale = i % 2 ? scales[i / 2] : -scales[i / 2];
        for (uint32_t s = 0; s < linear->sum_count; s++) {
            const int32_t multiplier = (int32_t)lround(ray[s] / largest * scale);
            farkas->multipliers[s] =
                multiplier < 0 && linear->sums.at[s].bounds.high == RANGE_OPEN ? 0 : multiplier;
        }
        outcome = check_farkas(linear, farkas->multipliers);
    }
    return outcome;
}

/* Clp gives no ray for a sum that cannot hold by itself. */
static enum outcome try_single_sums(struct farkas *farkas)
{
    const struct linear *linear = &farkas->linear;
    for (uint32_t s = 0; s < linear->sum_count; s++) {
        const struct sum *sum = &linear->sums.at[s];
        int64_t most = 0;
        for (uint32_t a = sum->first_addend; a < sum[1].first_addend; a++)
            most += MAX(linear->addends.at[a].amount, 0);
        if (most < sum->bounds.low) {
            farkas->multipliers[s] = 1;
            return check_farkas(linear, farkas->multipliers);
        }
    }
    return OUTCOME_UNDECIDED;
}

static enum outcome start(struct farkas *farkas, const struct compiled *compiled,
                          struct clock *clock)
{
    const enum outcome outcome = linear_from_matrix(compiled, clock, &farkas->linear);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    const size_t terms = farkas->linear.addends.count + farkas->linear.sum_count;
    if (terms > MOST_FARKAS_TERMS && !farkas->is_certifying)
        return OUTCOME_UNDECIDED;
    return load(farkas) ? try_single_sums(farkas) : OUTCOME_NO_MEMORY;
}

enum outcome farkas_run(struct farkas *farkas, const struct compiled *compiled,
                        struct budget *budget)
{
    enum outcome outcome = OUTCOME_UNDECIDED;
    if (!farkas->clp && !farkas->is_spent) {
        outcome = start(farkas, compiled, budget->clock);
        farkas->is_spent =
            !farkas->clp || outcome != OUTCOME_UNDECIDED || farkas->linear.addends.count == 0;
    }
    const uint64_t addends = farkas->linear.addends.count;
    const uint64_t cost = NODES_IN_AN_ITERATION + addends / ADDENDS_FOR_A_NODE_MORE +
                          farkas->linear.negative_addends / NEGATIVES_FOR_A_NODE_MORE;
    while (!farkas->is_spent && budget_left(budget)) {
        const uint64_t slice = MIN(budget->limit - budget->spent, SLICE_NODES) / cost;
        Clp_setMaximumIterations(farkas->clp, (int)MAX(slice, SHORTEST_SLICE));
        Clp_dual(farkas->clp, 0);
        budget->spent += cost * (uint64_t)MAX(Clp_numberIterations(farkas->clp), SHORTEST_SLICE);
        farkas->is_spent = Clp_status(farkas->clp) != CLP_STOPPED;
        double *ray =
            Clp_status(farkas->clp) == CLP_INFEASIBLE ? Clp_infeasibilityRay(farkas->clp) : NULL;
        if (ray) {
            outcome = round_ray(farkas, ray);
            Clp_freeRay(farkas->clp, ray);
        }
    }
    return outcome;
}

#else

bool farkas_is_built_in(void)
{
    return false;
}

enum outcome farkas_run(struct farkas *farkas, const struct compiled *compiled,
                        struct budget *budget)
{
    (void)compiled, (void)budget;
    farkas->is_spent = true;
    return OUTCOME_UNDECIDED;
}

#endif

void farkas_free(struct farkas *farkas)
{
#ifdef HAVE_CLP
    if (farkas->clp)
        Clp_deleteModel(farkas->clp);
#endif
    linear_free(&farkas->linear);
    free(farkas->multipliers);
    *farkas = (struct farkas){0};
}
