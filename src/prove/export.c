#include "prove/export.h"

#include "prove/clauses/encoding.h"

enum { MOST_LITERALS = 60000000 };

bool name_row_variables(const struct compiled *compiled, struct clock *clock,
                        struct clauses *clauses)
{
    struct budget work = budget_new(clock, NO_NODE_LIMIT);
    for (uint32_t row = 0; row < compiled->matrix.row_count; row++) {
        const char *name = row_name(compiled, row, &clauses->arena);
        const char *comment = name ? arena_format(&clauses->arena, "%u: %s", row + 1, name) : NULL;
        if (!comment || !LIST_PUSH(clauses->comments, comment) || !budget_spend(&work, 1))
            return false;
    }
    return LIST_PUSH(clauses->comments, "Each further variable is a function of those.");
}

enum outcome encode_matrix(const struct compiled *compiled, struct clock *clock,
                           struct clauses *clauses)
{
    struct encoding encoding;
    const enum outcome outcome = encode(compiled, MOST_LITERALS, clock, clauses, &encoding);
    encoding_free(&encoding);
    return outcome;
}

static const char *subject_of(const struct constraint *constraint)
{
    if (constraint->primitive == SUM_SIGHT)
        return constraint->sight.blocked_by.parts ? "a line of sight" : "an area";
    if (constraint->primitive == SUM_AREAS)
        return constraint->area_sum.per_piece.parts ? "a count in each piece" : "an area";
    return constraint->primitive == GRAPH_AREAS ? "an area" : "a walk";
}

static bool refuse_walks(const struct scenario *scenario, struct messages *messages)
{
    const struct rule *refused = NULL;
    EACH_CONSTRAINT (constraint, scenario)
        if (needs_cuts(constraint) && constraint->rule != refused) {
            refused = constraint->rule;
            messages_error(messages, refused->source,
                           ".cnf cannot hold [%s]: it has no form for %s", refused->section,
                           subject_of(constraint));
        }
    if (refused)
        messages_hint(messages, EXPORT_HINT);
    return !refused;
}

bool export_clauses(const struct scenario *scenario, struct clock *clock, struct clauses *clauses,
                    struct messages *messages)
{
    struct compiled compiled;
    *clauses = (struct clauses){0};
    if (!refuse_walks(scenario, messages))
        return false;
    enum outcome outcome =
        compile_scenario(scenario, &(struct compile_options){0}, clock, &compiled);
    if (outcome == OUTCOME_FOUND)
        outcome = encode_matrix(&compiled, clock, clauses);
    if (outcome == OUTCOME_FOUND && !name_row_variables(&compiled, clock, clauses))
        outcome = outcome_of_failure(clock);
    compiled_free(&compiled);
    if (outcome == OUTCOME_NO_MEMORY)
        return messages_no_memory(messages);
    return outcome == OUTCOME_FOUND ||
           messages_error(messages, FILE_SOURCE(scenario->path),
                          clock_running(clock) ? "the scenario is too large to export as clauses"
                                               : "the export was stopped");
}
