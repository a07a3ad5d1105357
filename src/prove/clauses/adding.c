/* Bounds on sums: counted in unary, which solvers reason about well, or if large in binary. */
#include <stdlib.h>

#include "base/tuning.h"
#include "prove/clauses/formula.h"

enum { BITS = 62 };

/* Digit i says that the sum is more than i. */
struct unary {
    literal *digits;
    size_t length;
};

static literal at_least(struct unary number, size_t value)
{
    return value == 0 ? ALWAYS : value > number.length ? NEVER : number.digits[value - 1];
}

static struct unary unary_new(struct formula *formula, size_t length)
{
    literal *digits = memory_new(length, sizeof *digits);
    formula->no_memory |= !digits;
    return (struct unary){digits, digits ? length : 0};
}

/* The sum of the terms from `start` to `end`, counted up to `cap`. */
static struct unary count_terms(struct formula *formula, size_t start, size_t end, size_t cap)
{
    if (end - start == 1) {
        const struct term term = formula->stack.at[start];
        const struct unary one = unary_new(formula, MIN(term.amount, cap));
        for (size_t i = 0; i < one.length; i++)
            one.digits[i] = term.literal;
        return one;
    }
    const size_t middle = start + (end - start) / 2;
    const struct unary a = count_terms(formula, start, middle, cap);
    const struct unary b = count_terms(formula, middle, end, cap);
    const struct unary sum = unary_new(formula, MIN(a.length + b.length, cap));
    for (size_t i = 0; i < sum.length; i++)
        sum.digits[i] = formula_variable(formula);
    for (size_t i = 0; i <= a.length && formula_goes_on(formula); i++)
        for (size_t j = 0; j <= b.length && i + j <= sum.length; j++) {
            require_one_of(formula, -at_least(a, i), -at_least(b, j), at_least(sum, i + j));
            if (i + j < sum.length)
                require_one_of(formula, at_least(a, i + 1), at_least(b, j + 1),
                               -at_least(sum, i + j + 1));
        }
    free(a.digits);
    free(b.digits);
    return sum;
}

struct binary {
    literal bits[BITS];
};

static literal define_odd(struct formula *formula, literal a, literal b)
{
    return define_both(formula, define_either(formula, a, b), -define_both(formula, a, b));
}

static struct binary add_terms(struct formula *formula, size_t start, size_t end)
{
    struct binary sum;
    if (end - start == 1) {
        const struct term term = formula->stack.at[start];
        for (int bit = 0; bit < BITS; bit++)
            sum.bits[bit] = (uint64_t)term.amount >> bit & 1 ? term.literal : NEVER;
        return sum;
    }
    const size_t middle = start + (end - start) / 2;
    const struct binary a = add_terms(formula, start, middle), b = add_terms(formula, middle, end);
    literal carry = NEVER;
    for (int bit = 0; bit < BITS; bit++) {
        if (a.bits[bit] == NEVER && b.bits[bit] == NEVER) {
            sum.bits[bit] = carry;
            carry = NEVER;
            continue;
        }
        const literal both = define_both(formula, a.bits[bit], b.bits[bit]);
        const literal odd =
            define_both(formula, define_either(formula, a.bits[bit], b.bits[bit]), -both);
        sum.bits[bit] = define_odd(formula, odd, carry);
        carry = define_either(formula, both, define_both(formula, odd, carry));
    }
    return sum;
}

static literal define_at_least(struct formula *formula, const struct binary *number, int64_t value)
{
    literal result = ALWAYS;
    for (int bit = 0; bit < BITS; bit++)
        result =
            (value >> bit & 1 ? define_both : define_either)(formula, number->bits[bit], result);
    return result;
}

/* Both bounds are within what the terms can come to, or `high` is open. */
static void require_by_counting(struct formula *formula, size_t mark, struct range bounds,
                                literal condition)
{
    const size_t end = formula->stack.count;
    const bool has_high = bounds.high != RANGE_OPEN;
    const size_t cap = (size_t)(has_high ? bounds.high + 1 : bounds.low);
    if (cap <= LARGEST_UNARY / (end - mark) || cap <= 8) {
        const struct unary sum = count_terms(formula, mark, end, cap);
        require_one_of(formula, -condition, at_least(sum, (size_t)bounds.low), NEVER);
        require_one_of(formula, -condition, has_high ? -at_least(sum, cap) : ALWAYS, NEVER);
        free(sum.digits);
        return;
    }
    const struct binary sum = add_terms(formula, mark, end);
    require_one_of(formula, -condition, define_at_least(formula, &sum, bounds.low), NEVER);
    if (has_high)
        require_one_of(formula, -condition, -define_at_least(formula, &sum, bounds.high + 1),
                       NEVER);
}

void require_sum(struct formula *formula, size_t mark, struct range bounds, literal condition)
{
    const size_t end = formula->stack.count;
    int64_t total = 0, smallest = INT64_MAX;
    for (size_t i = mark; i < end; i++) {
        total += formula->stack.at[i].amount;
        smallest = MIN(smallest, formula->stack.at[i].amount);
    }
    if (bounds.low > MIN(bounds.high, total)) {
        formula->stack.count = mark;
        require_one_of(formula, -condition, NEVER, NEVER);
        return;
    }
    if (bounds.low > 0 && bounds.low <= smallest) {
        for (size_t i = mark; i < end; i++)
            push(formula, formula->stack.at[i].literal);
        push(formula, -condition);
        require_any(formula, end);
        bounds.low = 0;
    }
    if (bounds.high >= total)
        bounds.high = RANGE_OPEN;
    if (bounds.low == 0 && bounds.high < smallest) {
        for (size_t i = mark; i < end; i++)
            require_one_of(formula, -condition, -formula->stack.at[i].literal, NEVER);
    } else if (bounds.low == 0 && bounds.high == 1 && total == (int64_t)(end - mark) &&
               condition == ALWAYS) {
        require_at_most_one(formula, mark);
    } else if (end > mark && (bounds.low > 0 || bounds.high != RANGE_OPEN)) {
        require_by_counting(formula, mark, bounds, condition);
    }
    formula->stack.count = mark;
}
