#include "prove/grid/equations.h"

#include <stdlib.h>
#include <string.h>

/* Entries stay below this, so that the difference of two products fits. */
#define LARGEST (INT64_C(1) << 30)

/* An inequality has a row for each bound, and one for its parity. */
enum { MOST_ROWS = 3 * MAX_INEQUALITIES };

static int64_t floor_divide(int64_t a, int64_t b)
{
    return a / b - (a % b < 0);
}

static int64_t amount(const struct equations *equations, uint32_t i, uint32_t unknown)
{
    return equations->amounts.at[(size_t)unknown * equations->count + i];
}

static int64_t common_divisor(const struct equations *equations, uint32_t i)
{
    int64_t divisor = 0;
    for (uint32_t u = 0; divisor != 1 && u < equations->unknown_count; u++)
        divisor = gcd(amount(equations, i, u), divisor);
    return MAX(divisor, 1);
}

static void find_divisor(const struct equations *equations, struct clash *clash)
{
    for (uint32_t i = 0; i < equations->count; i++) {
        const struct range bounds = equations->bounds[i];
        const int64_t divisor = common_divisor(equations, i);
        if (bounds.high != RANGE_OPEN && divisor > 1 &&
            floor_divide(bounds.high, divisor) * divisor < bounds.low) {
            clash->kind = CLASH_DIVISOR;
            clash->divisor = divisor;
            clash->uses[i] = USES_LOW | USES_HIGH;
            return;
        }
    }
}

/*
 * Rows of numbers: the unknowns, then a column for each row that says how much of it the row
 * holds, then the right-hand side.
 */
struct table {
    uint32_t rows, unknowns;
    size_t width;
    int64_t *at;
    uint32_t inequalities[MOST_ROWS], basis[MOST_ROWS];
    uint8_t uses[MOST_ROWS];
};

/* It ends with free(table.at). */
static struct table table_new(struct grid *grid, uint32_t unknowns, uint32_t most_rows)
{
    struct table table = {.unknowns = unknowns, .width = (size_t)unknowns + most_rows + 1};
    table.at = grid_scratch(grid, table.width * most_rows, sizeof *table.at);
    grid_work(grid, table.width * most_rows / 8);
    return table;
}

static int64_t *table_row(const struct table *table, uint32_t row)
{
    return table->at + row * table->width;
}

static int64_t *add_row(struct table *table, uint32_t i, uint8_t uses, int64_t right)
{
    int64_t *row = table_row(table, table->rows);
    table->inequalities[table->rows] = i;
    table->uses[table->rows] = uses;
    table->basis[table->rows] = table->unknowns + table->rows;
    row[table->basis[table->rows++]] = 1;
    row[table->width - 1] = right;
    return row;
}

/* Notes the inequalities that a row holds: with a `modulus` other than 0, no multiple of it. */
static void blame(const struct table *table, const int64_t *row, int64_t modulus,
                  struct clash *clash)
{
    for (uint32_t r = 0; r < table->rows; r++)
        if (modulus ? row[table->unknowns + r] % modulus : row[table->unknowns + r])
            clash->uses[table->inequalities[r]] |= table->uses[r];
}

/* Makes a column 0 in the rows that are not done. Its entries there are multiples of `power`. */
static void clear_column(struct grid *grid, struct table *table, const int64_t *row,
                         uint32_t column, const bool *is_done, int64_t power, int64_t modulus)
{
    for (uint32_t r = 0; r < table->rows && grid_work(grid, 1); r++) {
        int64_t *other = table_row(table, r);
        if (is_done[r] || !other[column])
            continue;
        const int64_t factor = modulus - other[column] / power, unit = row[column] / power;
        for (size_t i = 0; i < table->width; i++)
            other[i] = (other[i] * unit + row[i] * factor) % modulus;
        grid_work(grid, table->width / 2);
    }
}

/*
 * Gaussian elimination of the inequalities with one value, modulo a power of a prime. The pivots
 * that the prime divides least often come first. A row is left that it divides more often, and
 * then it must divide the right-hand side as often.
 */
static void eliminate(struct grid *grid, struct table *table, int64_t prime, int64_t modulus,
                      struct clash *clash)
{
    bool is_done[MOST_ROWS] = {false};
    for (int64_t power = 1; power < modulus; power *= prime)
        for (uint32_t r = 0; r < table->rows && grid_work(grid, 1); r++) {
            const int64_t *row = table_row(table, r);
            uint32_t pivot = 0;
            if (is_done[r])
                continue;
            while (pivot < table->unknowns && row[pivot] % (power * prime) == 0)
                pivot++;
            grid->sets->work += pivot / 4;
            is_done[r] = pivot < table->unknowns;
            if (is_done[r]) {
                clear_column(grid, table, row, pivot, is_done, power, modulus);
            } else if (row[table->width - 1] % (power * prime)) {
                clash->kind = CLASH_REMAINDER;
                clash->divisor = power * prime;
                blame(table, row, clash->divisor, clash);
                return;
            }
        }
}

static void find_remainder(struct grid *grid, const struct equations *equations, int64_t prime,
                           struct clash *clash)
{
    struct table table = table_new(grid, equations->unknown_count, equations->count);
    int64_t modulus = prime;
    while (modulus * prime <= LARGEST_MODULUS)
        modulus *= prime;
    for (uint32_t i = 0; i < equations->count && grid_goes_on(grid); i++) {
        const struct range bounds = equations->bounds[i];
        if (bounds.low != bounds.high)
            continue;
        const int64_t divisor = common_divisor(equations, i);
        int64_t *row = add_row(&table, i, USES_LOW | USES_HIGH,
                               phase_of(bounds.low / divisor, (int32_t)modulus));
        for (uint32_t u = 0; u < table.unknowns; u++)
            row[u] = phase_of(amount(equations, i, u) / divisor, (int32_t)modulus);
    }
    eliminate(grid, &table, prime, modulus, clash);
    free(table.at);
}

/* Adds an inequality as rows of the form "sum + slack = right", rounded to whole numbers. */
static void add_inequality(struct table *table, const struct equations *equations, uint32_t i)
{
    const struct range bounds = equations->bounds[i];
    const int64_t divisor = common_divisor(equations, i);
    int64_t *high = NULL, *low = NULL, *odd = NULL;
    if (bounds.high != RANGE_OPEN)
        high = add_row(table, i, USES_HIGH, floor_divide(bounds.high, divisor));
    if (bounds.low != NO_LOW)
        low = add_row(table, i, USES_LOW, floor_divide(-bounds.low, divisor));
    /* An odd total needs an unknown with an odd amount. */
    if (bounds.low == bounds.high && bounds.low / divisor % 2)
        odd = add_row(table, i, USES_PARITY, -1);
    for (uint32_t u = 0; u < table->unknowns; u++) {
        const int64_t value = amount(equations, i, u) / divisor;
        if (high)
            high[u] = value;
        if (low)
            low[u] = -value;
        if (odd)
            odd[u] = -(value & 1);
    }
}

/* Divides out the row's common factor. False if an entry is too large even so. */
static bool reduce(int64_t *row, size_t width)
{
    int64_t divisor = 0;
    for (size_t i = width; divisor != 1 && i-- > 0;)
        divisor = row[i] ? gcd(row[i], divisor) : divisor;
    bool is_small = true;
    for (size_t i = 0; i < width; i++) {
        if (divisor > 1)
            row[i] /= divisor;
        is_small &= llabs(row[i]) < LARGEST;
    }
    return is_small;
}

/* The entry is negative. Rows are only ever scaled by positive numbers. False on overflow. */
static bool pivot_on(struct table *table, uint32_t r, uint32_t column)
{
    int64_t *row = table_row(table, r);
    for (size_t i = 0; i < table->width; i++)
        row[i] = -row[i];
    table->basis[r] = column;
    for (uint32_t o = 0; o < table->rows; o++) {
        int64_t *other = table_row(table, o);
        const int64_t factor = other[column];
        if (o == r || !factor)
            continue;
        for (size_t i = 0; i < table->width; i++)
            other[i] = other[i] * row[column] - row[i] * factor;
        if (!reduce(other, table->width))
            return false;
    }
    return true;
}

/*
 * The dual simplex method with Bland's rule. Each row is an equation that every solution meets, so
 * one with no negative entry and a negative right-hand side shows that there is none.
 */
static void run_simplex(struct grid *grid, struct table *table, struct clash *clash)
{
    for (uint32_t r = 0; r < table->rows; r++)
        if (!reduce(table_row(table, r), table->width))
            memset(table_row(table, r), 0, table->width * sizeof *table->at);
    for (uint32_t pivots = 0; pivots < PIVOTS_PER_ROW * table->rows; pivots++) {
        uint32_t worst = table->rows, column = 0;
        for (uint32_t r = 0; r < table->rows; r++)
            if (table_row(table, r)[table->width - 1] < 0 &&
                (worst == table->rows || table->basis[r] < table->basis[worst]))
                worst = r;
        if (worst == table->rows)
            break;
        const int64_t *row = table_row(table, worst);
        while (row[column] >= 0)
            column++;
        if (column == table->width - 1) {
            clash->kind = CLASH_BOUNDS;
            blame(table, row, 0, clash);
            break;
        }
        if (!pivot_on(table, worst, column) || !grid_work(grid, table->width * table->rows / 8))
            break;
    }
}

static void find_bounds(struct grid *grid, const struct equations *equations, struct clash *clash)
{
    uint32_t rows = 0;
    for (uint32_t i = 0; i < equations->count; i++)
        rows += equations->bounds[i].low == equations->bounds[i].high ? 3 : 2;
    struct table table = table_new(grid, equations->unknown_count, rows);
    for (uint32_t i = 0; i < equations->count && grid_goes_on(grid); i++)
        add_inequality(&table, equations, i);
    run_simplex(grid, &table, clash);
    free(table.at);
}

struct clash find_clash(struct grid *grid, const struct equations *equations)
{
    static const int64_t primes[] = {2, 3, 5};
    struct clash clash = {.kind = CLASH_NONE};
    find_divisor(equations, &clash);
    if (clash.kind == CLASH_NONE)
        find_bounds(grid, equations, &clash);
    for (size_t p = 0; clash.kind == CLASH_NONE && p < COUNT_OF(primes); p++)
        find_remainder(grid, equations, primes[p], &clash);
    return clash;
}
