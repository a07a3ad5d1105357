#include "prove/sums.h"

#include <stdlib.h>

#include "prove/members.h"

/* With these limits no total of multipliers times amounts can overflow. */
enum { MOST_ENTRIES = 1 << 22, LARGEST_ENTRY = 1 << 14, LARGEST_BOUND = 1 << 30 };

/* One column of the matrix, while it is turned into sums. */
struct summing {
    struct sums *sums;
    uint32_t column;
    sorted_members members;
    bool no_memory;
};

static void begin_sum(struct summing *summing, int64_t low, int64_t high)
{
    summing->no_memory |= !LIST_PUSH(
        summing->sums->columns, (struct sum_column){summing->column, .low = low, .high = high});
}

static void add_row(struct summing *summing, uint32_t row, int32_t amount)
{
    const struct sum_entry entry = {row, (uint32_t)summing->sums->columns.count - 1, amount};
    summing->no_memory |= !LIST_PUSH(summing->sums->entries, entry);
}

static void add_members(struct summing *summing, size_t start, size_t end)
{
    for (size_t m = start; m < end; m++)
        add_row(summing, summing->members.at[m].row, 1);
}

/* Each group of rows that exclude each other needs its colour, and the column takes one. */
static void expand_colours(struct summing *summing)
{
    const sorted_members *members = &summing->members;
    struct sums *sums = summing->sums;
    const size_t plain =
        members->count && members->at[0].value == NO_COLOR ? members_end(members, 0, false) : 0;
    const uint32_t first_colour = sums->row_count;
    for (size_t start = plain, end; start < members->count; start = end) {
        sums->row_count +=
            start == plain || members->at[start].value != members->at[start - 1].value;
        end = members_end(members, start, true);
        begin_sum(summing, -1, 0);
        add_members(summing, start, end);
        add_row(summing, sums->row_count - 1, -1);
    }
    begin_sum(summing, 0, 1);
    add_members(summing, 0, plain);
    for (uint32_t colour = first_colour; colour < sums->row_count; colour++)
        add_row(summing, colour, 1);
}

/* A colour is shown no more often than those that fit it. */
static void expand_edge(struct summing *summing, const struct fit_table *table)
{
    const sorted_members *members = &summing->members;
    for (size_t start = 0, end; start < members->count; start = end) {
        const uint64_t *partners = fit_partners(table, members->at[start].value);
        end = members_end(members, start, false);
        begin_sum(summing, -1, 0);
        add_members(summing, start, end);
        for (size_t m = 0; m < members->count; m++)
            if (bitset_has(partners, members->at[m].value))
                add_row(summing, members->at[m].row, -1);
    }
}

static void add_column(struct summing *summing, const struct column *column)
{
    const sorted_members *members = &summing->members;
    if (column->kind == COLUMN_EDGE) {
        expand_edge(summing, column->fits);
    } else if (column->kind == COLUMN_SECONDARY) {
        expand_colours(summing);
    } else if (members->count == 0 || members->at[members->count - 1].value <= LARGEST_ENTRY) {
        begin_sum(summing, MIN(column->low, LARGEST_BOUND),
                  column->high > LARGEST_BOUND ? SUM_OPEN : column->high);
        for (size_t m = 0; m < members->count; m++)
            add_row(summing, members->at[m].row, (int32_t)members->at[m].value);
    }
}

enum outcome sums_from_matrix(const struct compiled *compiled, struct clock *clock,
                              struct sums *sums)
{
    const struct matrix *matrix = &compiled->matrix;
    struct budget steps = budget_new(clock, MOST_ENTRIES);
    struct summing summing = {.sums = sums};
    bool goes_on = true;
    sums->row_count = matrix->row_count;
    for (; summing.column < matrix->column_count && goes_on; summing.column++) {
        summing.no_memory = !sort_members(compiled, summing.column, &summing.members);
        add_column(&summing, &matrix->columns[summing.column]);
        goes_on = !summing.no_memory && budget_spend(&steps, sums->entries.count - steps.spent);
    }
    free(summing.members.at);
    return goes_on ? OUTCOME_FOUND : summing.no_memory ? OUTCOME_NO_MEMORY : OUTCOME_UNDECIDED;
}

enum outcome check_farkas(const struct sums *sums)
{
    int64_t shortfall = 0;
    for (size_t s = 0; s < sums->columns.count; s++) {
        const struct sum_column *sum = &sums->columns.at[s];
        const int64_t bound = sum->multiplier >= 0 ? sum->low : sum->high;
        if (bound == SUM_OPEN || llabs(sum->multiplier) > LARGEST_MULTIPLIER ||
            __builtin_add_overflow(shortfall, sum->multiplier * bound, &shortfall))
            return OUTCOME_UNDECIDED;
    }
    int64_t *row_totals = memory_new(sums->row_count, sizeof *row_totals);
    if (!row_totals)
        return OUTCOME_NO_MEMORY;
    for (size_t e = 0; e < sums->entries.count; e++) {
        const struct sum_entry entry = sums->entries.at[e];
        row_totals[entry.row] += (int64_t)sums->columns.at[entry.column].multiplier * entry.amount;
    }
    for (uint32_t row = 0; shortfall > 0 && row < sums->row_count; row++)
        shortfall -= MAX(row_totals[row], 0);
    free(row_totals);
    return shortfall > 0 ? OUTCOME_NONE : OUTCOME_UNDECIDED;
}

static int by_row(const void *left, const void *right)
{
    const struct sum_entry *a = left, *b = right;
    return a->row != b->row ? compare_uint32(&a->row, &b->row)
                            : compare_uint32(&a->column, &b->column);
}

/* Sorts the entries, and numbers and names the rows that have some. */
static bool name_rows(const struct compiled *compiled, struct sums *sums)
{
    if (sums->entries.count > 0)
        qsort(sums->entries.at, sums->entries.count, sizeof *sums->entries.at, by_row);
    for (size_t e = 0; e < sums->entries.count; sums->row_count++) {
        const uint32_t row = sums->entries.at[e].row;
        const char *name = row < compiled->matrix.row_count ? row_name(compiled, row, &sums->arena)
                                                            : "a column takes one colour";
        if (!name || !LIST_PUSH(sums->row_names, name))
            return false;
        while (e < sums->entries.count && sums->entries.at[e].row == row)
            sums->entries.at[e++].row = sums->row_count;
    }
    return true;
}

bool export_farkas(const struct compiled *compiled, const struct sums *all,
                   struct sums *certificate)
{
    const char *const *names = compiled_column_names(compiled, NULL, &certificate->arena);
    struct summing copying = {certificate, .no_memory = !names};
    for (size_t s = 0, e = 0; names && s < all->columns.count; s++) {
        struct sum_column sum = all->columns.at[s];
        sum.name = names[sum.origin];
        if (sum.multiplier)
            copying.no_memory |= !LIST_PUSH(certificate->columns, sum);
        for (; e < all->entries.count && all->entries.at[e].column == s; e++)
            if (sum.multiplier)
                add_row(&copying, all->entries.at[e].row, all->entries.at[e].amount);
    }
    return !copying.no_memory && name_rows(compiled, certificate);
}
