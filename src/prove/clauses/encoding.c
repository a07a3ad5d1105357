#include "prove/clauses/encoding.h"

#include <assert.h>
#include <stdlib.h>

static literal define_rows(struct formula *formula, const sorted_members *members, size_t start,
                           size_t end)
{
    const size_t mark = formula_mark(formula);
    for (size_t m = start; m < end; m++)
        push(formula, (literal)members->at[m].row + 1);
    return define_any(formula, mark);
}

/* Rows that exclude each other anyway are one term, and so are the rows of one colour. */
static void encode_sum(struct formula *formula, const struct column *column,
                       const sorted_members *members)
{
    const size_t mark = formula_mark(formula);
    const bool is_secondary = column->kind == COLUMN_SECONDARY;
    for (size_t start = 0, end; start < members->count; start = end) {
        const uint32_t value = members->at[start].value;
        end = members_end(members, start, !is_secondary || value == NO_COLOR);
        push_term(formula, define_rows(formula, members, start, end), is_secondary ? 1 : value);
    }
    require_sum(formula, mark, (struct range){column->low, column->high}, ALWAYS);
}

/* Each colour that is shown needs one that fits it on the other side. */
static void encode_edge(struct formula *formula, const struct fit_table *table,
                        const sorted_members *members)
{
    const size_t mark = formula_mark(formula);
    for (size_t start = 0, end; start < members->count; start = end) {
        end = members_end(members, start, false);
        push_term(formula, define_rows(formula, members, start, end), members->at[start].value);
    }
    const size_t end = formula_mark(formula);
    for (size_t i = mark; i < end; i++) {
        const uint64_t *partners = fit_partners(table, formula->stack.at[i].amount);
        push(formula, -formula->stack.at[i].literal);
        for (size_t other = mark; other < end; other++)
            if (bitset_has(partners, formula->stack.at[other].amount))
                push(formula, formula->stack.at[other].literal);
        require_any(formula, end);
    }
    formula->stack.count = mark;
}

static void encode_columns(struct encoding *encoding)
{
    const struct matrix *matrix = &encoding->compiled->matrix;
    struct formula *formula = &encoding->formula;
    sorted_members members = {0};
    for (uint32_t c = 0; c < matrix->column_count && formula_goes_on(formula); c++) {
        const struct column *column = &matrix->columns[c];
        if (!sort_members(encoding->compiled, c, &members))
            formula->no_memory = true;
        else if (column->kind == COLUMN_EDGE)
            encode_edge(formula, column->fits, &members);
        else
            encode_sum(formula, column, &members);
    }
    free(members.at);
}

/* It gets no clause and no cut. A model that breaks it is ruled out by itself. */
static void leave_to_watcher(struct encoding *encoding, const struct constraint *constraint)
{
    encoding->formula.no_memory |=
        !LIST_PUSH(encoding->walks, (struct walk_literals){.constraint = constraint});
}

/* Masks are never watched. */
static void (*const ENCODERS[])(struct encoding *, const struct constraint *) = {
    [SUM_GROUP] = encode_share,       [SUM_VICINITY] = encode_vicinity,
    [SUM_PATTERN] = encode_patterns,  [TABLE_WINDOWS] = encode_table,
    [GRAPH_CONNECTED] = encode_walk,  [GRAPH_DISTANCE] = encode_walk,
    [GRAPH_AREAS] = leave_to_watcher, [SUM_AREAS] = leave_to_watcher,
    [SUM_SIGHT] = leave_to_watcher,   [GRAPH_TRAVEL] = leave_to_watcher,
    [GRAPH_QUEST] = leave_to_watcher};
static_assert(COUNT_OF(ENCODERS) == PRIMITIVES, "each watched primitive has an encoder");

bool needs_cuts(const struct constraint *constraint)
{
    return ENCODERS[constraint->primitive] == encode_walk ||
           ENCODERS[constraint->primitive] == leave_to_watcher;
}

enum outcome encoding_outcome(const struct encoding *encoding)
{
    if (encoding->formula.no_memory || encoding->arena.failed)
        return OUTCOME_NO_MEMORY;
    return encoding->formula.is_stopped ? OUTCOME_UNDECIDED : OUTCOME_FOUND;
}

enum outcome encode(const struct compiled *compiled, uint64_t most_literals, struct clock *clock,
                    struct clauses *clauses, struct encoding *encoding)
{
    *encoding = (struct encoding){.compiled = compiled,
                                  .formula = {clauses, .steps = budget_new(clock, most_literals)}};
    clauses->variables = (int32_t)compiled->matrix.row_count;
    encode_columns(encoding);
    for (uint32_t i = 0; i < compiled->watched_count && encoding_outcome(encoding) == OUTCOME_FOUND;
         i++)
        ENCODERS[compiled->watched[i]->primitive](encoding, compiled->watched[i]);
    return encoding_outcome(encoding);
}

void encoding_free(struct encoding *encoding)
{
    free(encoding->formula.stack.at);
    free(encoding->walks.at);
    arena_free(&encoding->arena);
    *encoding = (struct encoding){0};
}
