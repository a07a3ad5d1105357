#include "prove/sums.h"

#include <stdlib.h>

#include "prove/members.h"

/* With these limits no total of multipliers times amounts can overflow. */
enum { MOST_ADDENDS = 1 << 22, LARGEST_AMOUNT = 1 << 14, LARGEST_BOUND = 1 << 30 };

static bool begin_sum(struct linear *linear, uint32_t column, int64_t low, int64_t high)
{
    return LIST_PUSH(linear->sums,
                     (struct sum){{low, high}, column, (uint32_t)linear->addends.count});
}

/* With `amount` 0, each adds its value. */
static bool add_members(struct linear *linear, const sorted_members *members, size_t start,
                        size_t end, int32_t amount)
{
    for (size_t m = start; m < end; m++)
        if (!LIST_PUSH(linear->addends,
                       (struct addend){members->at[m].row,
                                       amount ? amount : (int32_t)members->at[m].value}))
            return false;
    return true;
}

/* Each group of rows that exclude each other needs its colour, and the column takes one. */
static bool expand_colours(struct linear *linear, uint32_t column, const sorted_members *members)
{
    const size_t plain =
        members->count && members->at[0].value == NO_COLOR ? members_end(members, 0, false) : 0;
    const uint32_t first_colour = linear->row_count;
    for (size_t start = plain, end; start < members->count; start = end) {
        linear->row_count +=
            start == plain || members->at[start].value != members->at[start - 1].value;
        end = members_end(members, start, true);
        if (!begin_sum(linear, column, -1, 0) || !add_members(linear, members, start, end, 1) ||
            !LIST_PUSH(linear->addends, (struct addend){linear->row_count - 1, -1}))
            return false;
    }
    if (!begin_sum(linear, column, 0, 1) || !add_members(linear, members, 0, plain, 1))
        return false;
    for (uint32_t colour = first_colour; colour < linear->row_count; colour++)
        if (!LIST_PUSH(linear->addends, (struct addend){colour, 1}))
            return false;
    return true;
}

/* A colour is shown no more often than those that fit it. */
static bool expand_edge(struct linear *linear, uint32_t column, const struct fit_table *table,
                        const sorted_members *members)
{
    for (size_t start = 0, end; start < members->count; start = end) {
        end = members_end(members, start, false);
        if (!begin_sum(linear, column, -1, 0) || !add_members(linear, members, start, end, 1))
            return false;
        const uint64_t *partners = fit_partners(table, members->at[start].value);
        for (size_t m = 0; m < members->count; m++)
            if (bitset_has(partners, members->at[m].value) &&
                !add_members(linear, members, m, m + 1, -1))
                return false;
    }
    return true;
}

static bool add_column(struct linear *linear, const struct column *column, uint32_t number,
                       const sorted_members *members)
{
    if (column->kind == COLUMN_EDGE)
        return expand_edge(linear, number, column->fits, members);
    if (column->kind == COLUMN_SECONDARY)
        return expand_colours(linear, number, members);
    if (members->count && members->at[members->count - 1].value > LARGEST_AMOUNT)
        return true;
    return begin_sum(linear, number, MIN(column->low, LARGEST_BOUND),
                     column->high > LARGEST_BOUND ? RANGE_OPEN : column->high) &&
           add_members(linear, members, 0, members->count, 0);
}

enum outcome linear_from_matrix(const struct compiled *compiled, struct clock *clock,
                                struct linear *linear)
{
    const struct matrix *matrix = &compiled->matrix;
    struct budget steps = budget_new(clock, MOST_ADDENDS);
    sorted_members members = {0};
    enum outcome outcome = OUTCOME_FOUND;
    linear->row_count = matrix->row_count;
    for (uint32_t c = 0; c < matrix->column_count && outcome == OUTCOME_FOUND; c++) {
        const size_t before = linear->addends.count;
        if (!sort_members(compiled, c, &members) ||
            !add_column(linear, &matrix->columns[c], c, &members))
            outcome = OUTCOME_NO_MEMORY;
        else if (!budget_spend(&steps, linear->addends.count - before))
            outcome = OUTCOME_UNDECIDED;
    }
    free(members.at);
    for (size_t a = 0; a < linear->addends.count; a++)
        linear->negative_addends += linear->addends.at[a].amount < 0;
    linear->sum_count = (uint32_t)linear->sums.count;
    return begin_sum(linear, NO_COLUMN, 0, 0) ? outcome : OUTCOME_NO_MEMORY;
}

void linear_free(struct linear *linear)
{
    free(linear->sums.at);
    free(linear->addends.at);
    *linear = (struct linear){0};
}

enum outcome check_farkas(const struct linear *linear, const int32_t *multipliers)
{
    int64_t *row_totals = memory_new(linear->row_count, sizeof *row_totals);
    if (!row_totals)
        return OUTCOME_NO_MEMORY;
    int64_t shortfall = 0;
    bool is_valid = true;
    for (uint32_t s = 0; is_valid && s < linear->sum_count; s++) {
        const struct sum *sum = &linear->sums.at[s];
        const int64_t multiplier = multipliers[s],
                      bound = multiplier >= 0 ? sum->bounds.low : sum->bounds.high;
        is_valid = bound != RANGE_OPEN && llabs(multiplier) <= LARGEST_MULTIPLIER &&
                   !__builtin_add_overflow(shortfall, multiplier * bound, &shortfall);
        for (uint32_t a = sum->first_addend; is_valid && a < sum[1].first_addend; a++)
            row_totals[linear->addends.at[a].row] += multiplier * linear->addends.at[a].amount;
    }
    for (uint32_t row = 0; shortfall > 0 && row < linear->row_count; row++)
        shortfall -= MAX(row_totals[row], 0);
    free(row_totals);
    return is_valid && shortfall > 0 ? OUTCOME_NONE : OUTCOME_UNDECIDED;
}

/* Counts the entries of each row or, given room for them, lists them. */
static void transpose(const struct linear *linear, const int32_t *multipliers, uint32_t *starts,
                      struct sum_entry *entries)
{
    for (uint32_t s = 0, column = 0; s < linear->sum_count; column += multipliers[s++] != 0)
        for (uint32_t a = linear->sums.at[s].first_addend;
             multipliers[s] && a < linear->sums.at[s + 1].first_addend; a++) {
            const struct addend addend = linear->addends.at[a];
            if (entries)
                entries[starts[addend.row + 1]++] = (struct sum_entry){column, addend.amount};
            else
                starts[addend.row + 2]++;
        }
}

static bool certify_rows(const struct compiled *compiled, const struct linear *linear,
                         const int32_t *multipliers, struct sums *sums)
{
    uint32_t *starts = ARENA_NEW(&sums->arena, uint32_t, (size_t)linear->row_count + 2);
    if (!starts)
        return false;
    transpose(linear, multipliers, starts, NULL);
    sizes_to_starts(starts, linear->row_count);
    sums->entries.count = starts[linear->row_count + 1];
    if (!LIST_RESERVE(sums->entries, sums->entries.count + 1))
        return false;
    transpose(linear, multipliers, starts, sums->entries.at);
    for (uint32_t row = 0; row < linear->row_count; row++) {
        if (starts[row] == starts[row + 1])
            continue;
        const char *name = row < compiled->matrix.row_count ? row_name(compiled, row, &sums->arena)
                                                            : "a column takes one colour";
        if (!name || !LIST_PUSH(sums->rows,
                                (struct sum_row){name, starts[row], starts[row + 1] - starts[row]}))
            return false;
    }
    return true;
}

bool export_farkas(const struct compiled *compiled, const struct linear *linear,
                   const int32_t *multipliers, struct sums *sums)
{
    const char *const *names = compiled_column_names(compiled, NULL, &sums->arena);
    for (uint32_t s = 0; names && s < linear->sum_count; s++) {
        const struct sum *sum = &linear->sums.at[s];
        if (multipliers[s] &&
            !LIST_PUSH(sums->columns, (struct sum_column){names[sum->column], sum->bounds.low,
                                                          sum->bounds.high, multipliers[s]}))
            return false;
    }
    return names && certify_rows(compiled, linear, multipliers, sums);
}
