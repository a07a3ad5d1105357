#include "prove/farkas.h"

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
static double cost_of(const struct sums *sums, struct sum_entry entry)
{
    return sums->columns.at[entry.column].low <= 0 ? 1 + (double)entry.row / sums->row_count : 0;
}

/* Clp calls our rows its columns. It gets them empty, and then the sums as its rows. */
static bool load(struct farkas *farkas)
{
    const struct sums *sums = &farkas->sums;
    const size_t sum_count = sums->columns.count;
    struct arena arena = {0};
    CoinBigIndex *empty = ARENA_NEW(&arena, CoinBigIndex, (size_t)sums->row_count + 1);
    CoinBigIndex *starts = ARENA_NEW(&arena, CoinBigIndex, sum_count + 1);
    double *ones = ARENA_NEW(&arena, double, sums->row_count);
    double *costs = ARENA_NEW(&arena, double, sums->row_count);
    double *lows = ARENA_NEW(&arena, double, sum_count);
    double *highs = ARENA_NEW(&arena, double, sum_count);
    int *rows = ARENA_NEW(&arena, int, sums->entries.count);
    double *amounts = ARENA_NEW(&arena, double, sums->entries.count);
    if (!arena.failed) {
        for (uint32_t row = 0; row < sums->row_count; row++)
            ones[row] = 1;
        for (size_t e = 0; e < sums->entries.count; e++) {
            const struct sum_entry entry = sums->entries.at[e];
            rows[e] = (int)entry.row;
            amounts[e] = entry.amount;
            costs[entry.row] += cost_of(sums, entry);
            starts[entry.column + 1]++;
        }
        for (size_t s = 0; s < sum_count; s++) {
            const struct sum_column *sum = &sums->columns.at[s];
            starts[s + 1] += starts[s];
            lows[s] = sum->low > 0 ? (double)sum->low : -DBL_MAX;
            highs[s] = sum->high == SUM_OPEN ? DBL_MAX : (double)sum->high;
        }
        farkas->clp = Clp_newModel();
        Clp_setLogLevel(farkas->clp, 0);
        Clp_loadProblem(farkas->clp, (int)sums->row_count, 0, empty, rows, amounts, NULL, ones,
                        costs, NULL, NULL);
        Clp_addRows(farkas->clp, (int)sum_count, lows, highs, starts, rows, amounts);
    }
    arena_free(&arena);
    return farkas->clp != NULL;
}

/* Small whole numbers are tried first, since they make a certificate that can be read. */
static enum outcome round_ray(struct sums *sums, const double *ray)
{
    static const int32_t scales[] = {1, 2, 3, 4, 6, 12, 60, 840, 1 << 16, LARGEST_MULTIPLIER};
    double largest = 0;
    for (size_t s = 0; s < sums->columns.count; s++)
        largest = isfinite(ray[s]) ? fmax(largest, fabs(ray[s])) : INFINITY;
    enum outcome outcome = OUTCOME_UNDECIDED;
    for (size_t i = 0; i < 2 * COUNT_OF(scales) && outcome == OUTCOME_UNDECIDED && largest > 0 &&
                       isfinite(largest);
         i++) {
        const int32_t scale = i % 2 ? scales[i / 2] : -scales[i / 2];
        for (size_t s = 0; s < sums->columns.count; s++) {
            struct sum_column *sum = &sums->columns.at[s];
            const int32_t multiplier = (int32_t)lround(ray[s] / largest * scale);
            sum->multiplier = multiplier < 0 && sum->high == SUM_OPEN ? 0 : multiplier;
        }
        outcome = check_farkas(sums);
    }
    return outcome;
}

/* Clp gives no ray for a sum that cannot hold by itself. */
static enum outcome try_single_sums(struct sums *sums)
{
    for (size_t s = 0, e = 0; s < sums->columns.count; s++) {
        int64_t most = 0;
        for (; e < sums->entries.count && sums->entries.at[e].column == s; e++)
            most += MAX(sums->entries.at[e].amount, 0);
        if (most < sums->columns.at[s].low) {
            sums->columns.at[s].multiplier = 1;
            return check_farkas(sums);
        }
    }
    return OUTCOME_UNDECIDED;
}

static enum outcome start(struct farkas *farkas, const struct compiled *compiled,
                          struct clock *clock)
{
    struct sums *sums = &farkas->sums;
    const enum outcome outcome = sums_from_matrix(compiled, clock, sums);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    if (sums->entries.count + sums->columns.count > MOST_FARKAS_TERMS && !farkas->is_certifying)
        return OUTCOME_UNDECIDED;
    uint64_t negatives = 0;
    for (size_t e = 0; e < sums->entries.count; e++)
        negatives += sums->entries.at[e].amount < 0;
    farkas->iteration_nodes = NODES_IN_AN_ITERATION +
                              sums->entries.count / ENTRIES_FOR_A_NODE_MORE +
                              negatives / NEGATIVES_FOR_A_NODE_MORE;
    return load(farkas) ? try_single_sums(sums) : OUTCOME_NO_MEMORY;
}

enum outcome farkas_run(struct farkas *farkas, const struct compiled *compiled,
                        struct budget *budget)
{
    enum outcome outcome = OUTCOME_UNDECIDED;
    if (!farkas->clp && !farkas->is_spent) {
        outcome = start(farkas, compiled, budget->clock);
        farkas->is_spent =
            !farkas->clp || outcome != OUTCOME_UNDECIDED || farkas->sums.entries.count == 0;
    }
    const uint64_t cost = farkas->iteration_nodes;
    while (!farkas->is_spent && budget_left(budget)) {
        const uint64_t slice = MIN(budget->limit - budget->spent, SLICE_NODES) / cost;
        Clp_setMaximumIterations(farkas->clp, (int)MAX(slice, SHORTEST_SLICE));
        Clp_dual(farkas->clp, 0);
        budget->spent += cost * (uint64_t)MAX(Clp_numberIterations(farkas->clp), SHORTEST_SLICE);
        farkas->is_spent = Clp_status(farkas->clp) != CLP_STOPPED;
        double *ray =
            Clp_status(farkas->clp) == CLP_INFEASIBLE ? Clp_infeasibilityRay(farkas->clp) : NULL;
        if (ray) {
            outcome = round_ray(&farkas->sums, ray);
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
    sums_free(&farkas->sums);
    *farkas = (struct farkas){0};
}
