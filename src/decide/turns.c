/*
 * In each round the sampler makes attempts, and then each method of proof has a turn, with twice
 * the effort of the round before. Neither the time nor an optional solver chooses a designed
 * layout.
 */
#include "decide/turns.h"

#include <inttypes.h>
#include <stdlib.h>

#include "decide/tuning.h"
#include "generate/generate.h"
#include "generate/repair/repair.h"
#include "prove/exhaust.h"
#include "prove/window.h"
#include "verify/verify.h"

#define LARGEST_EFFORT (UINT64_C(1) << 50)

static const struct {
    uint64_t share;  /* of the sampler in a round, in efforts */
    uint32_t growth; /* how often its attempts in a round double from one to the next */
    uint64_t limit_for_a_slot, spare_slots; /* of an attempt */
} SAMPLING[] = {[AIM_DESIGN] = {DESIGN_SHARE, 2, DESIGN_NODES_FOR_A_SLOT, DESIGN_SPARE_SLOTS},
                [AIM_WITNESS] = {WITNESS_SHARE, 1, WITNESS_NODES_FOR_A_SLOT, WITNESS_SPARE_SLOTS},
                [AIM_PROOF] = {1, 1, WITNESS_NODES_FOR_A_SLOT, WITNESS_SPARE_SLOTS}};

struct turns {
    struct job *job;
    const struct question *question;
    enum aim aim;
    struct budget *budget;
    struct answer *answer;
    uint32_t round, attempt;
    bool ground_held; /* in the attempt before */
    uint64_t effort;
    /*
     * The most that an attempt may take before the proofs get a turn. For a designed layout it then
     * starts again with more, and so still gives what it would have given.
     */
    uint64_t attempt_limit;
    bool must_yield;

    struct layout draft;
    size_t fewest_faults;
    struct layout reserve;           /* what the complete search found, while the sampler goes on */
    const struct original *original; /* in a repair */
    LIST(uint32_t) flaws;            /* the cells in which it breaks a rule */
    struct troubles troubles;
    enum depth depth;
    bool has_deduced_all, has_guessed;
    uint64_t deduction_effort;
    struct exhaustion whole;
};

static void swap_layouts(struct layout *a, struct layout *b)
{
    const struct layout held = *a;
    *a = *b;
    *b = held;
}

static bool has_draft(struct turns *turns)
{
    return turns->draft.faces || layout_init(&turns->draft, turns->question->scenario);
}

/* If judging quests takes more than the node limit allows, the budget is spent with it. */
static enum outcome verify_for_job(const struct turns *turns, const struct layout *layout,
                                   struct faults *faults)
{
    struct job *job = turns->job;
    struct budget *budget = turns->budget;
    const struct verifying how = {faults, job->deciding->threads, budget->clock, &job->quest_steps,
                                  job->deciding->max_nodes};
    const enum outcome outcome = verify(turns->question->scenario, layout, how);
    if (job->quest_steps > quest_steps_allowed(how.max_nodes) && budget_left(budget))
        budget_spend(budget, budget->limit - budget->spent + 1);
    return outcome;
}

/* FOUND if the draft may be handed out, UNDECIDED if not. */
static enum outcome check_draft(const struct turns *turns)
{
    const struct question *question = turns->question;
    const size_t slots = layout_slots(&turns->draft);
    for (size_t slot = 0; question->kept && slot < slots; slot++)
        if (question->keep[slot] && turns->draft.faces[slot] != question->kept->faces[slot])
            return OUTCOME_UNDECIDED;
    const enum outcome outcome = verify_for_job(turns, &turns->draft, NULL);
    return outcome == OUTCOME_NONE ? OUTCOME_UNDECIDED : outcome;
}

/* Makes a draft that a method has found into `*layout`, once it is verified. */
static enum outcome accept(struct turns *turns, enum outcome outcome, struct layout *layout)
{
    if (outcome == OUTCOME_FOUND)
        outcome = check_draft(turns);
    if (outcome == OUTCOME_FOUND)
        swap_layouts(&turns->draft, layout);
    return outcome;
}

static void note_faults(struct turns *turns, const struct faults *faults)
{
    const struct scenario *scenario = turns->question->scenario;
    struct answer *answer = turns->answer;
    size_t of_tiles = faults->total;
    for (uint32_t r = 0; faults->rule_totals && r < scenario->rule_count; r++) {
        answer->breaches[r] += faults->rule_totals[r] > 0;
        of_tiles -= faults->rule_totals[r];
    }
    answer->breaches[scenario->rule_count] += of_tiles > 0;
    answer->attempts++;
    for (size_t i = faults->list.count; i-- > 0;)
        if (i == 0 || faults->list.at[i].rule != faults->list.at[i - 1].rule)
            troubles_add(&turns->troubles, &scenario->map, faults->list.at[i].cell);
    if (!answer->layout.faces || faults->total < turns->fewest_faults) {
        turns->fewest_faults = faults->total;
        swap_layouts(&turns->draft, &answer->layout);
    }
}

static enum outcome learn_from_failure(struct turns *turns)
{
    const struct scenario *scenario = turns->question->scenario;
    struct answer *answer = turns->answer;
    struct faults faults = {0};
    if (!answer->breaches)
        answer->breaches = memory_new((size_t)scenario->rule_count + 1, sizeof *answer->breaches);
    const enum outcome outcome =
        answer->breaches ? verify_for_job(turns, &turns->draft, &faults) : OUTCOME_NO_MEMORY;
    if (outcome == OUTCOME_FOUND || outcome == OUTCOME_NONE)
        note_faults(turns, &faults);
    faults_free(&faults);
    return outcome == OUTCOME_NO_MEMORY ? outcome : OUTCOME_UNDECIDED;
}

static struct sampling next_sampling(const struct turns *turns)
{
    const struct deciding *deciding = turns->job->deciding;
    return (struct sampling){deciding->seed,
                             turns->attempt,
                             deciding->threads,
                             deciding->engine,
                             turns->aim != AIM_DESIGN,
                             turns->question->kept,
                             .keep = turns->question->keep,
                             .ground_held = turns->ground_held};
}

static enum outcome sample(struct turns *turns)
{
    struct decision_stats *stats = &turns->job->stats;
    const struct sampling sampling = next_sampling(turns);
    struct sample_report report = {0};
    struct budget part = budget_part(turns->budget, turns->attempt_limit);
    enum outcome outcome =
        turns->original
            ? repair_attempt(turns->original, &sampling, turns->flaws.at, turns->flaws.count, &part,
                             &turns->draft, &report)
            : generate_attempt(turns->question->scenario, &sampling, &part, &turns->draft, &report);
    const bool was_cut_short = !budget_left(&part);
    budget_spend(turns->budget, part.spent);
    stats->restarts += report.restarts;
    stats->repairs += report.repairs;
    stats->used_links |= report.used_links;
    stats->used_bits |= report.used_bits;

    outcome = accept(turns, outcome, &turns->answer->layout);
    turns->answer->attempts += outcome == OUTCOME_FOUND;
    if (was_cut_short) {
        turns->effort = MAX(turns->effort, part.spent / MAX(SAMPLING[turns->aim].share, 2));
        turns->attempt_limit =
            MIN(turns->attempt_limit *
                    (turns->aim == AIM_DESIGN ? DESIGN_LIMIT_GROWTH : WITNESS_LIMIT_GROWTH),
                LARGEST_EFFORT);
    }
    if (!was_cut_short || turns->aim != AIM_DESIGN) {
        turns->attempt++;
        turns->ground_held = report.ground_held;
    }
    turns->must_yield = was_cut_short;
    /* An attempt that was cut short says little, unless it is the only one. */
    if (outcome == OUTCOME_UNDECIDED && (!was_cut_short || turns->answer->attempts == 0))
        return learn_from_failure(turns);
    return outcome;
}

static bool is_out_of_patience(const struct turns *turns)
{
    return turns->reserve.faces && turns->attempt >= ATTEMPTS_BEFORE_RESERVE;
}

/*
 * Makes attempts until the sampler has had its share, and raises the effort if they overshoot it.
 */
static enum outcome sample_in_turn(struct turns *turns)
{
    const uint64_t share = SAMPLING[turns->aim].share, start = turns->budget->spent;
    const uint32_t last = turns->attempt + (1U << MIN(SAMPLING[turns->aim].growth * turns->round,
                                                      MOST_ATTEMPT_DOUBLINGS));
    enum outcome outcome;
    do
        outcome = sample(turns);
    while (outcome == OUTCOME_UNDECIDED && !turns->must_yield && turns->attempt < last &&
           !is_out_of_patience(turns) && turns->budget->spent - start < share * turns->effort &&
           budget_left(turns->budget));
    turns->effort = MAX(turns->effort, (turns->budget->spent - start) / share);
    return outcome;
}

enum outcome deduce(struct job *job, const struct question *question, struct deducing *deducing,
                    uint64_t nodes, struct budget *budget, struct proof *proof)
{
    if (job->sets.is_full)
        facesets_free(&job->sets);
    if (job->sets.no_memory || (!job->sets.scenario && !facesets_init(&job->sets, job->scenario)))
        return OUTCOME_NO_MEMORY;
    struct budget part = budget_part(budget, nodes);
    deducing->sets = &job->sets;
    const enum outcome outcome = prove_by_deduction(question, deducing, &part, proof);
    budget_spend(budget, part.spent);
    return outcome;
}

bool is_deduction(enum method method)
{
    return method <= METHOD_PROBING;
}

/* Deduction starts anew each time, so it waits until it can have twice the effort. */
static enum outcome deduce_further(struct turns *turns, uint64_t effort)
{
    if (turns->has_deduced_all || effort < 2 * turns->deduction_effort)
        return OUTCOME_UNDECIDED;
    struct deducing deducing = {.depth = turns->depth};
    clock_progress(turns->budget->clock, "deducing", -1);
    const enum outcome outcome = deduce(turns->job, turns->question, &deducing, effort,
                                        turns->budget, &turns->answer->proof);
    turns->answer->depth = deducing.depth;
    turns->deduction_effort = deducing.is_done ? 0 : effort;
    turns->has_deduced_all = deducing.is_done && turns->depth == DEPTH_PAIRS;
    turns->depth += deducing.is_done && !turns->has_deduced_all;
    return outcome;
}

static enum outcome guess(struct turns *turns)
{
    /* Whoever asked to refute may want to see the layout, so the sampler goes first there. */
    if (turns->aim == AIM_DESIGN || turns->has_guessed ||
        (turns->aim == AIM_PROOF && turns->round == 0))
        return OUTCOME_UNDECIDED;
    if (!has_draft(turns))
        return OUTCOME_NO_MEMORY;
    struct deducing deducing = {.depth = DEPTH_FLOODS, .guess = &turns->draft};
    const enum outcome outcome =
        deduce(turns->job, turns->question, &deducing,
               GUESSING_SHARE * (turns->effort + question_slots(turns->question)), turns->budget,
               &turns->answer->proof);
    turns->has_guessed = deducing.is_done;
    turns->answer->depth = deducing.depth;
    return accept(turns, outcome, &turns->answer->layout);
}

static enum outcome deduce_in_turn(struct turns *turns)
{
    return deduce_further(turns, DEDUCING_SHARE * turns->effort);
}

static enum outcome search_whole(struct turns *turns)
{
    const bool is_design = turns->aim == AIM_DESIGN;
    const struct layout_search search = {
        .seed = turns->job->deciding->seed, .attempt = turns->round, .any_layout = !is_design};
    clock_progress(turns->budget->clock, "searching", -1);
    enum outcome outcome =
        exhaust_compile(&turns->whole, turns->question, turns->effort, turns->budget);
    if (outcome != OUTCOME_FOUND)
        return outcome;
    if (!has_draft(turns))
        return OUTCOME_NO_MEMORY;
    outcome = exhaust_search(&turns->whole, &search, turns->effort, turns->budget, &turns->draft,
                             &turns->answer->proof);
    turns->job->stats.used_links = true;
    troubles_add(&turns->troubles, &turns->question->scenario->map, turns->whole.worst_cell);
    outcome = accept(turns, outcome, is_design ? &turns->reserve : &turns->answer->layout);
    return is_design && outcome == OUTCOME_FOUND ? OUTCOME_UNDECIDED : outcome;
}

static enum outcome search_windows(struct turns *turns)
{
    return prove_by_windows(turns->question, &turns->troubles, turns->effort / 2, turns->budget,
                            &turns->answer->proof);
}

static enum outcome ask_solvers(struct turns *turns)
{
    if (!turns->whole.is_compiled || (turns->aim == AIM_DESIGN && turns->round == 0))
        return OUTCOME_UNDECIDED;
    if (!has_draft(turns))
        return OUTCOME_NO_MEMORY;
    clock_progress(turns->budget->clock, "proving", -1);
    const enum outcome outcome = exhaust_optional(
        &turns->whole, turns->effort / (turns->aim == AIM_DESIGN ? 2 : 1), turns->budget->clock,
        turns->aim == AIM_DESIGN ? NULL : &turns->draft, &turns->answer->proof);
    return accept(turns, outcome, &turns->answer->layout);
}

/* The complete search knows nothing of an original, so its layout is then brought closer. */
static enum outcome take_reserve(struct turns *turns)
{
    const struct sampling sampling = next_sampling(turns);
    struct sample_report report = {0};
    if (!turns->original) {
        swap_layouts(&turns->reserve, &turns->answer->layout);
        return OUTCOME_FOUND;
    }
    swap_layouts(&turns->reserve, &turns->draft);
    layout_free(&turns->reserve);
    return accept(turns,
                  repair_from(turns->original, &sampling, turns->budget, &turns->draft, &report),
                  &turns->answer->layout);
}

/* FOUND if the original needs no repair. */
static enum outcome list_flaws(struct turns *turns)
{
    const struct layout *whole = &turns->original->whole;
    struct faults faults = {0};
    enum outcome outcome = verify_for_job(turns, whole, &faults);
    for (size_t i = 0; outcome == OUTCOME_NONE && i < faults.list.count; i++)
        if (faults.list.at[i].cell != NO_CELL && !LIST_PUSH(turns->flaws, faults.list.at[i].cell))
            outcome = OUTCOME_NO_MEMORY;
    faults_free(&faults);
    if (outcome == OUTCOME_FOUND &&
        !layout_copy(&turns->answer->layout, whole, turns->question->scenario))
        return OUTCOME_NO_MEMORY;
    return outcome == OUTCOME_NONE ? OUTCOME_UNDECIDED : outcome;
}

static enum outcome play_round(struct turns *turns)
{
    static const struct {
        const char *name;
        enum outcome (*take_turn)(struct turns *);
    } proofs[] = {{"deduction", deduce_in_turn},
                  {"the complete search", search_whole},
                  {"the search of windows", search_windows},
                  {"the solvers", ask_solvers}};
    enum outcome outcome = guess(turns);
    if (outcome == OUTCOME_UNDECIDED && budget_left(turns->budget))
        outcome = sample_in_turn(turns);
    for (size_t i = 0; i < COUNT_OF(proofs); i++)
        if (outcome == OUTCOME_UNDECIDED && !turns->reserve.faces && budget_left(turns->budget)) {
            clock_trace(turns->budget->clock,
                        "round %" PRIu32 ": a turn for %s, with an effort of %" PRIu64 " nodes",
                        turns->round, proofs[i].name, turns->effort);
            outcome = proofs[i].take_turn(turns);
        }
    if (outcome == OUTCOME_UNDECIDED && is_out_of_patience(turns) && budget_left(turns->budget))
        return take_reserve(turns);
    return outcome;
}

enum outcome take_turns(struct job *job, const struct question *question, enum aim aim,
                        struct budget *budget, struct answer *answer)
{
    struct turns turns = {job,
                          question,
                          aim,
                          budget,
                          answer,
                          .original = aim == AIM_DESIGN ? job->deciding->original : NULL,
                          .effort = FIRST_EFFORT,
                          .attempt_limit = SAMPLING[aim].limit_for_a_slot *
                                           (SAMPLING[aim].spare_slots + question_slots(question)),
                          .depth = aim == AIM_PROOF ? DEPTH_CASES : DEPTH_ARITHMETIC};
    enum outcome outcome = turns.original ? list_flaws(&turns) : OUTCOME_UNDECIDED;
    if (aim == AIM_PROOF)
        outcome = deduce_further(&turns, OPENING_EFFORT +
                                             OPENING_EFFORT_FOR_A_SLOT * question_slots(question));
    for (; outcome == OUTCOME_UNDECIDED && budget_left(budget); turns.round++) {
        outcome = play_round(&turns);
        turns.effort = MIN(2 * turns.effort, LARGEST_EFFORT);
    }
    exhaustion_free(&turns.whole);
    layout_free(&turns.draft);
    layout_free(&turns.reserve);
    free(turns.flaws.at);
    return outcome;
}

void answer_free(struct answer *answer)
{
    layout_free(&answer->layout);
    arena_free(&answer->proof.arena);
    free(answer->breaches);
    *answer = (struct answer){0};
}
