/*
 * Proves a conflict again, in a form that others can check: for its place, or else the whole map.
 */
#include <stdlib.h>

#include "decide/shrink.h"
#include "prove/exhaust.h"
#include "prove/export.h"

struct certifying {
    const struct conflict *conflict;
    struct clock *clock;
    struct exhaustion exhaustion;
    struct certificate *certificate;
};

static bool is_counting(enum method method)
{
    return method == METHOD_ARITHMETIC || method == METHOD_FARKAS;
}

static bool has_walks(const struct compiled *compiled)
{
    for (uint32_t i = 0; i < compiled->watched_count; i++)
        if (needs_cuts(compiled->watched[i]))
            return true;
    return false;
}

/*
 * Clauses that say all of the conflict have no model. Yet a solver may never finish with those of a
 * counting argument, so they are handed out only after a search has finished.
 */
static enum outcome find_clauses(struct certifying *certifying)
{
    const enum method method = certifying->conflict->method;
    struct exhaustion *exhaustion = &certifying->exhaustion;
    const struct compiled *compiled = &exhaustion->compiled;
    struct clauses *clauses = &certifying->certificate->clauses;
    struct budget budget = budget_new(certifying->clock, method == METHOD_CLAUSES ? NO_NODE_LIMIT
                                                         : is_counting(method)    ? COUNTING_EFFORT
                                                                               : CONFIRMING_EFFORT);
    const bool is_sure = !compiled->is_relaxed && !has_walks(compiled) && !is_counting(method);
    enum outcome outcome = OUTCOME_NONE;
    if (!is_sure && solver_is_built_in()) {
        exhaustion->solver.may_shift = false;
        exhaustion->solver.is_certifying = true;
        outcome = solver_run(&exhaustion->solver, compiled, &budget, NULL);
        if (outcome == OUTCOME_NONE) {
            *clauses = exhaustion->solver.clauses;
            exhaustion->solver.clauses = (struct clauses){0};
        }
        return outcome;
    }
    /* Without CaDiCaL, a search speaks for the clauses only if columns say every rule. */
    if (!is_sure)
        outcome = compiled->watched_count
                      ? OUTCOME_UNDECIDED
                      : prove_search(compiled, &(struct layout_search){.any_layout = true}, &budget,
                                     NULL, &exhaustion->worst_cell);
    if (outcome != OUTCOME_NONE)
        return outcome;
    outcome = encode_matrix(compiled, certifying->clock, clauses);
    return outcome == OUTCOME_FOUND ? OUTCOME_NONE : outcome;
}

static enum outcome certify_by_clauses(struct certifying *certifying)
{
    struct clauses *clauses = &certifying->certificate->clauses;
    const enum outcome outcome = find_clauses(certifying);
    if (outcome != OUTCOME_NONE) {
        clauses_free(clauses);
        return outcome;
    }
    return LIST_PUSH(clauses->comments,
                     "These clauses have no model, and each layout would give them one.") &&
                   name_row_variables(&certifying->exhaustion.compiled, certifying->clock, clauses)
               ? OUTCOME_NONE
               : outcome_of_failure(certifying->clock);
}

static enum outcome certify_by_farkas(struct certifying *certifying)
{
    struct exhaustion *exhaustion = &certifying->exhaustion;
    struct farkas *farkas = &exhaustion->farkas;
    struct sums *sums = &certifying->certificate->sums;
    struct budget budget =
        budget_new(certifying->clock,
                   certifying->conflict->method == METHOD_FARKAS ? NO_NODE_LIMIT : FARKAS_EFFORT);
    farkas->is_certifying = true;
    const enum outcome outcome = farkas_run(farkas, &exhaustion->compiled, &budget);
    if (outcome != OUTCOME_NONE)
        return outcome;
    return export_farkas(&exhaustion->compiled, &farkas->sums, sums) ? outcome : OUTCOME_NO_MEMORY;
}

/* NONE once the certificate is made. */
static enum outcome certify_box(struct certifying *certifying, const struct question *question,
                                struct box box)
{
    struct budget budget = budget_new(certifying->clock, NO_NODE_LIMIT);
    certifying->exhaustion.box = box;
    enum outcome outcome =
        exhaust_compile(&certifying->exhaustion, question, NO_NODE_LIMIT, &budget);
    if (outcome == OUTCOME_FOUND)
        outcome =
            (certifying->certificate->form == CERTIFICATE_CLAUSES ? certify_by_clauses
                                                                  : certify_by_farkas)(certifying);
    exhaustion_free(&certifying->exhaustion);
    return outcome == OUTCOME_FOUND ? OUTCOME_UNDECIDED : outcome;
}

static const char *refusal(enum certificate_form form, enum method method)
{
    if (form == CERTIFICATE_FARKAS)
        return farkas_is_built_in()
                   ? "this proof has no form as weights; a .cnf certificate may hold it"
                   : "weights need Clp, which this build of inlay lacks; a .cnf certificate may "
                     "hold the proof";
    if (is_counting(method))
        return "this proof counts, and has no form as clauses that a solver would finish; a .txt "
               "certificate may hold it";
    return solver_is_built_in()
               ? "this proof has no form as clauses of a size that a solver would finish"
               : "clauses for this proof need CaDiCaL, which this build of inlay lacks";
}

enum outcome decide_certify(const struct scenario *scenario, const struct conflict *conflict,
                            enum certificate_form form, struct clock *clock,
                            struct certificate *certificate)
{
    struct certifying certifying = {conflict, clock, .certificate = certificate};
    struct subset subset;
    *certificate = (struct certificate){.form = form};
    if (conflict->needs_kept) {
        certificate->refusal = "a proof that rests on kept placements has no certificate";
        return OUTCOME_NONE;
    }
    if (!subset_init(&subset, &(struct question){.scenario = scenario}))
        return OUTCOME_NO_MEMORY;
    for (uint32_t r = 0; r < conflict->rule_count; r++)
        subset_add(&subset, conflict->rules[r]);
    const struct box where = conflict->where;
    enum outcome outcome = OUTCOME_UNDECIDED;
    if (!map_is_3d(&scenario->map) &&
        (where.width + 2 < scenario->map.width || where.height + 2 < scenario->map.height))
        outcome =
            certify_box(&certifying, &subset.question,
                        (struct box){where.x - 1, where.y - 1, where.width + 2, where.height + 2});
    if (outcome == OUTCOME_UNDECIDED)
        outcome = certify_box(&certifying, &subset.question, (struct box){0});
    free(subset.rules);
    if (outcome != OUTCOME_UNDECIDED || !clock_running(clock))
        return outcome == OUTCOME_NONE ? OUTCOME_FOUND : outcome;
    certificate->refusal = refusal(form, conflict->method);
    return OUTCOME_NONE;
}
