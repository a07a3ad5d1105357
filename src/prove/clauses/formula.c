#include "prove/clauses/formula.h"

#include "base/tuning.h"

void formula_work(struct formula *formula, uint64_t steps)
{
    formula->is_stopped |= !budget_spend(&formula->steps, steps);
}

literal formula_variable(struct formula *formula)
{
    return formula_goes_on(formula) ? ++formula->clauses->variables : NEVER;
}

void push_term(struct formula *formula, literal term, uint32_t amount)
{
    if (term != NEVER && formula_goes_on(formula))
        formula->no_memory = !LIST_PUSH(formula->stack, (struct term){term, amount});
}

void push(struct formula *formula, literal term)
{
    push_term(formula, term, 1);
}

static bool has_always(const struct formula *formula, size_t mark)
{
    for (size_t i = mark; i < formula->stack.count; i++)
        if (formula->stack.at[i].literal == ALWAYS)
            return true;
    return false;
}

void require_any(struct formula *formula, size_t mark)
{
    struct clauses *clauses = formula->clauses;
    const size_t length = formula->stack.count - mark;
    if (formula_goes_on(formula) && !has_always(formula, mark)) {
        formula->no_memory = !LIST_RESERVE(clauses->literals, clauses->literals.count + length + 1);
        for (size_t i = 0; !formula->no_memory && i <= length; i++)
            clauses->literals.at[clauses->literals.count++] =
                i < length ? formula->stack.at[mark + i].literal : 0;
        clauses->count++;
        formula_work(formula, length + 1);
    }
    formula->stack.count = mark;
}

void require_one_of(struct formula *formula, literal a, literal b, literal c)
{
    const size_t mark = formula_mark(formula);
    push(formula, a);
    push(formula, b);
    push(formula, c);
    require_any(formula, mark);
}

literal define_any(struct formula *formula, size_t mark)
{
    const size_t end = formula->stack.count;
    if (end <= mark + 1 || has_always(formula, mark)) {
        const literal result = end == mark       ? NEVER
                               : end == mark + 1 ? formula->stack.at[mark].literal
                                                 : ALWAYS;
        formula->stack.count = mark;
        return result;
    }
    const literal any = formula_variable(formula);
    for (size_t i = mark; i < end; i++)
        require_one_of(formula, -formula->stack.at[i].literal, any, NEVER);
    push(formula, -any);
    require_any(formula, mark);
    return any;
}

literal define_either(struct formula *formula, literal a, literal b)
{
    const size_t mark = formula_mark(formula);
    push(formula, a);
    push(formula, b);
    return define_any(formula, mark);
}

literal define_both(struct formula *formula, literal a, literal b)
{
    return -define_either(formula, -a, -b);
}

/* Takes the terms as a table: at most one of its rows, or of its columns, has a true one. */
static void require_one_line(struct formula *formula, size_t mark, size_t line_step,
                             size_t line_length, size_t step)
{
    const size_t end = formula->stack.count;
    const size_t last = step == 1 ? end : MIN(mark + step, end);
    for (size_t first = mark; first < last; first += line_step) {
        const size_t line = formula_mark(formula);
        for (size_t i = 0; i < line_length && first + i * step < end; i++)
            push(formula, formula->stack.at[first + i * step].literal);
        push(formula, define_any(formula, line));
    }
    require_at_most_one(formula, end);
}

void require_at_most_one(struct formula *formula, size_t mark)
{
    const size_t end = formula->stack.count;
    if (end - mark > LARGEST_PAIRWISE) {
        size_t side = 1;
        while (side * side < end - mark)
            side++;
        require_one_line(formula, mark, side, side, 1);
        require_one_line(formula, mark, 1, side, side);
    } else {
        for (size_t i = mark; i < end; i++)
            for (size_t j = i + 1; j < end; j++)
                require_one_of(formula, -formula->stack.at[i].literal,
                               -formula->stack.at[j].literal, NEVER);
    }
    formula->stack.count = mark;
}
