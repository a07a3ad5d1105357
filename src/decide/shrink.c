/*
 * Leaves rules out for as long as the rest stay impossible. A rule is needed once there is a layout
 * without it, and stays so as others go, since fewer rules never lose a layout.
 */
#include "decide/shrink.h"

#include <stdlib.h>
#include <string.h>

#include "decide/tuning.h"
#include "prove/window.h"
#include "verify/verify.h"

enum status { RULE_OPEN, RULE_NEEDED, RULE_LEFT_OUT };

struct shrinking {
    struct job *job;
    const struct question *whole;
    struct budget *budget;
    struct subset subset;
    uint8_t *statuses;
    bool needs_kept;
    struct proof proof; /* the latest, for the rules that are not left out */
    enum depth depth;
    bool is_explained, needs_symmetry, no_memory;
    struct arena arena;
    const char *example; /* of a window that a needed table lacks, or NULL */
};

bool subset_init(struct subset *subset, const struct question *whole)
{
    *subset = (struct subset){*whole->scenario, *whole,
                              memory_new(whole->scenario->rule_count, sizeof(struct rule))};
    subset->scenario.rules = subset->rules;
    subset->scenario.rule_count = 0;
    subset->question.scenario = &subset->scenario;
    return subset->rules != NULL;
}

void subset_add(struct subset *subset, const struct rule *rule)
{
    subset->rules[subset->scenario.rule_count++] = *rule;
}

/* The question without the open rules from `start` to `end`. Returns how many those are. */
static uint32_t pose(struct shrinking *shrinking, uint32_t start, uint32_t end)
{
    const struct scenario *scenario = shrinking->whole->scenario;
    uint32_t skipped = 0;
    shrinking->subset.scenario.rule_count = 0;
    shrinking->subset.question.kept = shrinking->needs_kept ? shrinking->whole->kept : NULL;
    for (uint32_t r = 0; r < scenario->rule_count; r++)
        if (r >= start && r < end && shrinking->statuses[r] == RULE_OPEN)
            skipped++;
        else if (shrinking->statuses[r] != RULE_LEFT_OUT)
            subset_add(&shrinking->subset, &scenario->rules[r]);
    return skipped;
}

static void adopt(struct shrinking *shrinking, const struct answer *answer)
{
    arena_free(&shrinking->proof.arena);
    shrinking->proof = (struct proof){.method = answer->proof.method,
                                      .window = answer->proof.window,
                                      .worst_cell = answer->proof.worst_cell};
    shrinking->depth = answer->depth;
    shrinking->is_explained = false;
}

/* Whether the latest proof is quick to try again by itself. */
static bool is_repeatable(const struct shrinking *shrinking)
{
    return is_deduction(shrinking->proof.method) || shrinking->proof.window.width > 0;
}

static enum outcome repeat_proof(struct shrinking *shrinking, struct budget *budget,
                                 struct answer *answer)
{
    const struct question *question = &shrinking->subset.question;
    if (!is_deduction(shrinking->proof.method))
        return prove_in_window(question, shrinking->proof.window, budget->limit / 4, budget,
                               &answer->proof);
    struct deducing deducing = {.depth = shrinking->depth};
    const enum outcome outcome =
        deduce(shrinking->job, question, &deducing, NO_NODE_LIMIT, budget, &answer->proof);
    answer->depth = deducing.depth;
    return outcome;
}

/* A layout that only a table rules out shows a window which that lacks. */
static void take_example(struct shrinking *shrinking, const struct rule *rule,
                         const struct layout *layout)
{
    struct scenario alone = *shrinking->whole->scenario;
    struct faults faults = {0};
    alone.rules = rule;
    alone.rule_count = 1;
    const enum outcome outcome =
        verify(&alone, layout, (struct verifying){&faults, .clock = shrinking->budget->clock});
    if (outcome == OUTCOME_NONE)
        shrinking->example = arena_format(
            &shrinking->arena, "In a layout that keeps all else but [%s], %s, at %s.",
            rule->section, faults.list.at->text, cell_name(&alone.map, faults.list.at->cell).text);
    shrinking->no_memory |= outcome == OUTCOME_NO_MEMORY || shrinking->arena.failed;
    faults_free(&faults);
}

/*
 * Decides the question that was posed, by all methods or only in the way of the latest proof.
 * `skipped` is the one rule that it lacks, or NULL.
 */
static enum outcome try_posed(struct shrinking *shrinking, const struct rule *skipped,
                              bool as_before, uint64_t effort)
{
    struct answer answer = {0};
    struct budget part = budget_part(shrinking->budget, effort);
    const enum outcome outcome = as_before ? repeat_proof(shrinking, &part, &answer)
                                           : take_turns(shrinking->job, &shrinking->subset.question,
                                                        AIM_WITNESS, &part, &answer);
    budget_spend(shrinking->budget, part.spent);
    if (outcome == OUTCOME_NONE)
        adopt(shrinking, &answer);
    if (outcome == OUTCOME_FOUND && skipped && skipped->constraint_count &&
        skipped->constraints->primitive == TABLE_WINDOWS)
        take_example(shrinking, skipped, &answer.layout);
    shrinking->no_memory |= outcome == OUTCOME_NO_MEMORY;
    answer_free(&answer);
    return outcome;
}

static bool goes_on(struct shrinking *shrinking)
{
    clock_progress(shrinking->budget->clock, "shrinking the conflict", -1);
    return !shrinking->no_memory && budget_left(shrinking->budget);
}

/* Leaves out runs of `length` rules, from the end of the file on. */
static void leave_out_runs(struct shrinking *shrinking, uint32_t length, bool as_before,
                           uint64_t effort)
{
    for (uint32_t end = shrinking->whole->scenario->rule_count, start;
         end > 0 && goes_on(shrinking); end = start) {
        start = end - MIN(length, end);
        const uint32_t skipped = pose(shrinking, start, end);
        if (skipped == 0 || (skipped == 1 && length > 1))
            continue;
        const enum outcome outcome =
            try_posed(shrinking, length == 1 ? &shrinking->whole->scenario->rules[start] : NULL,
                      as_before, effort);
        for (uint32_t r = start; r < end; r++)
            if (shrinking->statuses[r] == RULE_OPEN && outcome == OUTCOME_NONE)
                shrinking->statuses[r] = RULE_LEFT_OUT;
            else if (shrinking->statuses[r] == RULE_OPEN && outcome == OUTCOME_FOUND &&
                     skipped == 1)
                shrinking->statuses[r] = RULE_NEEDED;
    }
}

static void leave_out_halves(struct shrinking *shrinking, uint64_t effort)
{
    const bool as_before = is_repeatable(shrinking);
    for (uint32_t length = shrinking->whole->scenario->rule_count; length > 1;
         length = (length + 1) / 2)
        leave_out_runs(shrinking, length, as_before, effort);
    if (as_before)
        leave_out_runs(shrinking, 1, true, effort);
}

/* The conflict is worth more if it holds whatever is kept. */
static void leave_out_kept(struct shrinking *shrinking, uint64_t effort)
{
    if (!shrinking->needs_kept || !goes_on(shrinking))
        return;
    shrinking->needs_kept = false;
    pose(shrinking, 0, 0);
    shrinking->needs_kept =
        try_posed(shrinking, NULL, is_repeatable(shrinking), effort) != OUTCOME_NONE;
}

/*
 * Deduction has the best reasons, so it gets a try even after another proof. Nodes are not charged.
 */
static void explain(struct shrinking *shrinking)
{
    if (shrinking->is_explained || shrinking->no_memory)
        return;
    const bool was_deduced = is_deduction(shrinking->proof.method);
    struct budget budget =
        budget_new(shrinking->budget->clock, was_deduced ? NO_NODE_LIMIT : EXPLAINING_EFFORT);
    struct deducing deducing = {.depth = was_deduced ? shrinking->depth : DEPTH_CASES,
                                .is_explaining = true};
    pose(shrinking, 0, 0);
    const struct question *question = &shrinking->subset.question;
    const enum outcome outcome =
        deduce(shrinking->job, question, &deducing, NO_NODE_LIMIT, &budget, &shrinking->proof);
    if (outcome == OUTCOME_NONE)
        shrinking->depth = deducing.depth;
    const enum method method = shrinking->proof.method;
    shrinking->no_memory =
        outcome == OUTCOME_NO_MEMORY ||
        ((method == METHOD_SEARCH || method == METHOD_WINDOW) &&
         !narrow_window(question, EXPLAINING_EFFORT, budget.clock, &shrinking->proof));
    shrinking->is_explained = true;
}

/*
 * Whether the proof fails without the symmetry or, where it is slow to repeat, a layout is found.
 */
static bool needs_symmetry(struct shrinking *shrinking, uint64_t effort)
{
    struct map *map = &shrinking->subset.scenario.map;
    const enum symmetry symmetry = map->symmetry;
    const char *reason = shrinking->proof.reason;
    if (!symmetry || (reason && strstr(reason, symmetry_name(symmetry))) || !goes_on(shrinking))
        return false;
    struct answer answer = {0};
    struct budget part = budget_part(shrinking->budget, effort);
    const bool was_deduced = is_deduction(shrinking->proof.method);
    pose(shrinking, 0, 0);
    map->symmetry = SYMMETRY_NONE;
    const enum outcome outcome =
        was_deduced
            ? repeat_proof(shrinking, &part, &answer)
            : take_turns(shrinking->job, &shrinking->subset.question, AIM_WITNESS, &part, &answer);
    map->symmetry = symmetry;
    budget_spend(shrinking->budget, part.spent);
    shrinking->no_memory |= outcome == OUTCOME_NO_MEMORY;
    answer_free(&answer);
    return outcome == OUTCOME_FOUND ||
           (was_deduced && outcome == OUTCOME_UNDECIDED && budget_left(&part));
}

/*
 * Less one rule, such a conflict has a layout that is guessed at once or else a freak, such as one
 * with many starts that share a key. Except on a tiny map, the search for that takes many seconds.
 */
static bool is_plain_clash_of_plays(struct shrinking *shrinking)
{
    pose(shrinking, 0, 0);
    EACH_CONSTRAINT (each, &shrinking->subset.scenario)
        if (each->primitive == GRAPH_QUEST || each->primitive == GRAPH_TRAVEL)
            return is_deduction(shrinking->proof.method) &&
                   question_slots(shrinking->whole) > MOST_FREAK_SLOTS;
    return false;
}

static bool write_conflict(struct shrinking *shrinking, struct decision *decision)
{
    const struct scenario *scenario = shrinking->whole->scenario;
    const struct rule **rules =
        ARENA_NEW(&decision->arena, const struct rule *, scenario->rule_count);
    struct conflict *conflict = &decision->conflict;
    *conflict =
        (struct conflict){.rules = rules, .minimal = true, .needs_kept = shrinking->needs_kept};
    for (uint32_t r = 0; rules && r < scenario->rule_count; r++) {
        if (shrinking->statuses[r] != RULE_LEFT_OUT)
            rules[conflict->rule_count++] = &scenario->rules[r];
        conflict->minimal &= shrinking->statuses[r] != RULE_OPEN;
    }
    pose(shrinking, 0, 0);
    if (!rules || !describe_conflict(&shrinking->subset.question, &shrinking->proof,
                                     &decision->arena, conflict))
        return false;
    if (shrinking->example && !shrinking->proof.reason)
        conflict->reason =
            arena_format(&decision->arena, "%s %s", conflict->reason, shrinking->example);
    if (shrinking->needs_symmetry && conflict->reason)
        conflict->reason =
            arena_format(&decision->arena, "%s The proof rests on the map's symmetry, %s.",
                         conflict->reason, symmetry_name(scenario->map.symmetry));
    return conflict->reason != NULL;
}

bool shrink_conflict(struct job *job, const struct question *question, const struct answer *proved,
                     struct budget *budget, struct decision *decision)
{
    struct shrinking shrinking = {job, question, budget, .needs_kept = question->kept != NULL};
    const uint64_t effort = TRIAL_EFFORT + TRIAL_TIMES_THE_PROOF * budget->spent +
                            TRIAL_EFFORT_FOR_A_SLOT * question_slots(question);
    adopt(&shrinking, proved);
    shrinking.statuses = memory_new(question->scenario->rule_count, sizeof *shrinking.statuses);
    shrinking.no_memory = !subset_init(&shrinking.subset, question) || !shrinking.statuses;
    leave_out_kept(&shrinking, effort);
    leave_out_halves(&shrinking, effort);
    /* The trials to come may run into the time limit, which would leave none for the reason. */
    explain(&shrinking);
    leave_out_runs(&shrinking, 1, false, effort);
    explain(&shrinking);
    if (!shrinking.no_memory && !is_plain_clash_of_plays(&shrinking))
        leave_out_runs(&shrinking, 1, false, LAST_TRIAL_GROWTH * effort + LAST_TRIAL_EFFORT);
    explain(&shrinking);
    shrinking.needs_symmetry = needs_symmetry(&shrinking, effort);
    const bool is_written = !shrinking.no_memory && write_conflict(&shrinking, decision);
    arena_free(&shrinking.proof.arena);
    arena_free(&shrinking.arena);
    free(shrinking.subset.rules);
    free(shrinking.statuses);
    return is_written;
}
