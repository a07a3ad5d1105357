/* Holds each method, and all of them together, to brute force on random scenarios. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "decide/shrink.h"
#include "load/load.h"
#include "prove/exhaust.h"
#include "prove/export.h"
#include "support/brute.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"

enum { EFFORT = 1 << 22 };

/* $INLAY_ROUNDS multiplies the number of scenarios, for a long run. */
static uint64_t seeds(uint64_t usual)
{
    const char *rounds = getenv("INLAY_ROUNDS");
    return usual / (uint64_t)test_step() * (rounds ? strtoull(rounds, NULL, 10) : 1);
}

struct sample {
    char text[RANDOM_SCENARIO_SIZE];
    struct scenario scenario;
    struct question question;
    bool exists;
};

/* Seeds from here on give hexagons or storeys. */
enum { OFF_SQUARES = 1 << 30 };

static uint64_t on_any_grid(uint64_t seed)
{
    return seed % 5 < 2 ? OFF_SQUARES + seed : seed;
}

static void load_sample(struct sample *sample, uint64_t seed)
{
    (seed >= OFF_SQUARES ? random_grid_scenario : random_scenario)(seed, sample->text);
    scenario_from_text(&sample->scenario, sample->text);
    sample->question = (struct question){.scenario = &sample->scenario};
    sample->exists = brute_exists(&sample->scenario);
}

/* Check's own assertions write to a pipe each time that they pass. */
#define EXPECT(condition, sample)                                                                  \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s\n%s", #condition, (sample)->text);                                    \
    } while (0)

static bool is_sound(const struct sample *sample, enum outcome outcome)
{
    return outcome != OUTCOME_NO_MEMORY && (outcome != OUTCOME_NONE || !sample->exists);
}

static enum outcome deduce_fully(const struct sample *sample, uint64_t nodes, struct proof *proof)
{
    struct facesets sets;
    struct budget budget = budget_new(NULL, nodes);
    EXPECT(facesets_init(&sets, &sample->scenario), sample);
    struct deducing deducing = {&sets, DEPTH_PAIRS, .is_explaining = true};
    const enum outcome outcome = prove_by_deduction(&sample->question, &deducing, &budget, proof);
    facesets_free(&sets);
    return outcome;
}

START_TEST(deduction_never_refutes_a_scenario_with_a_layout)
{
    uint64_t impossible = 0, refuted = 0, by_method[METHODS] = {0};
    for (uint64_t seed = 0; seed < seeds(2000); seed++) {
        struct sample sample;
        struct proof proof = {0};
        load_sample(&sample, seed);
        const enum outcome outcome = deduce_fully(&sample, NO_NODE_LIMIT, &proof);
        EXPECT(is_sound(&sample, outcome), &sample);
        EXPECT(outcome != OUTCOME_NONE || strlen(proof.reason) > 10, &sample);
        impossible += !sample.exists;
        refuted += outcome == OUTCOME_NONE;
        by_method[proof.method] += outcome == OUTCOME_NONE;
        arena_free(&proof.arena);
        scenario_free(&sample.scenario);
    }
    ck_assert_uint_gt(refuted, impossible * 9 / 10);
    for (enum method method = METHOD_PROPAGATION; is_deduction(method); method++)
        ck_assert_uint_gt(by_method[method], 0);
}
END_TEST

/* Whether the search or the clauses find a layout with a little effort. */
static bool has_known_layout(const struct question *question)
{
    struct exhaustion exhaustion = {0};
    struct budget budget = budget_new(NULL, EFFORT / 200);
    struct proof proof = {0};
    enum outcome outcome = exhaust_compile(&exhaustion, question, EFFORT, &budget);
    if (outcome == OUTCOME_FOUND)
        outcome = exhaust_search(&exhaustion, &(struct layout_search){.any_layout = true},
                                 EFFORT / 2000, &budget, NULL, &proof);
    if (outcome == OUTCOME_UNDECIDED && exhaustion.is_compiled)
        outcome = solver_run(&exhaustion.solver, &exhaustion.compiled, &budget, NULL);
    /* A watcher allows a layout with more gates than it can judge. */
    if (outcome == OUTCOME_FOUND)
        outcome = compiled_certainty(&exhaustion.compiled);
    exhaustion_free(&exhaustion);
    return outcome == OUTCOME_FOUND;
}

/* Arithmetic passes over the parts of a map that repeat, which those of brute force's size lack. */
START_TEST(deduction_refutes_no_larger_map_that_has_a_layout)
{
    uint64_t refuted = 0;
    for (uint64_t seed = 0; seed < seeds(200); seed++) {
        struct sample sample = {.question.scenario = &sample.scenario};
        struct messages messages = {0};
        char size[32];
        const char *setting = size;
        snprintf(size, sizeof size, "map.size=%d x %d", (int)(4 + seed % 13),
                 (int)(3 + seed / 13 % 11));
        random_scenario(400000000 + seed, sample.text);
        const struct load_request request = {"larger.ini", sample.text, strlen(sample.text),
                                             .settings = &setting, .setting_count = 1};
        if (load_scenario(&request, &sample.scenario, &messages)) {
            struct proof proof = {0};
            const bool is_refuted = deduce_fully(&sample, EFFORT / 200, &proof) == OUTCOME_NONE;
            if (is_refuted && has_known_layout(&sample.question))
                ck_abort_msg("%s: %s\n%s", size, proof.reason, sample.text);
            refuted += is_refuted;
            arena_free(&proof.arena);
        }
        messages_free(&messages);
        scenario_free(&sample.scenario);
    }
    ck_assert_uint_gt(refuted, 0);
}
END_TEST

struct tally_of_proofs {
    uint64_t searched, weighed, solved;
};

static void try_matrix(const struct sample *sample, struct box box, struct tally_of_proofs *proofs)
{
    struct exhaustion exhaustion = {.box = box};
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct proof proof = {0};
    struct layout layout;
    EXPECT(layout_init(&layout, &sample->scenario), sample);
    EXPECT(exhaust_compile(&exhaustion, &sample->question, EFFORT, &budget) == OUTCOME_FOUND,
           sample);
    const enum outcome searched =
        exhaust_search(&exhaustion, &(struct layout_search){0}, EFFORT, &budget, NULL, &proof);
    const enum outcome weighed = farkas_run(&exhaustion.farkas, &exhaustion.compiled, &budget);
    const enum outcome solved =
        solver_run(&exhaustion.solver, &exhaustion.compiled, &budget, &layout);
    EXPECT(is_sound(sample, searched) && is_sound(sample, weighed) && is_sound(sample, solved),
           sample);
    if (!box.width && solver_is_built_in()) {
        EXPECT(solved == (sample->exists ? OUTCOME_FOUND : OUTCOME_NONE), sample);
        if (sample->exists)
            assert_layout_holds(&sample->scenario, &layout);
    }
    proofs->searched += searched == OUTCOME_NONE;
    proofs->weighed += weighed == OUTCOME_NONE;
    proofs->solved += solved == OUTCOME_NONE;
    layout_free(&layout);
    exhaustion_free(&exhaustion);
}

START_TEST(no_method_on_a_matrix_or_a_window_refutes_a_scenario_with_a_layout)
{
    struct tally_of_proofs whole = {0}, windows = {0};
    for (uint64_t seed = 0; seed < seeds(400); seed++) {
        struct sample sample;
        load_sample(&sample, on_any_grid(100000000 + seed));
        const struct box window = {(int32_t)(seed % 3) - 1, (int32_t)(seed / 3 % 3) - 1,
                                   2 + (int32_t)(seed / 9 % 2), 2};
        try_matrix(&sample, (struct box){0}, &whole);
        try_matrix(&sample, window, &windows);
        scenario_free(&sample.scenario);
    }
    ck_assert_uint_gt(windows.searched, 0);
    ck_assert(!farkas_is_built_in() || (whole.weighed > 0 && windows.weighed > 0));
    ck_assert(!solver_is_built_in() || (whole.solved == whole.searched && windows.solved > 0));
}
END_TEST

/* Whether the rules of a conflict, less the one at `skipped`, have a layout. */
static bool conflict_has_layout(const struct sample *sample, const struct conflict *conflict,
                                uint32_t skipped)
{
    struct subset subset;
    EXPECT(subset_init(&subset, &sample->question), sample);
    for (uint32_t r = 0; r < conflict->rule_count; r++)
        if (r != skipped)
            subset_add(&subset, conflict->rules[r]);
    const bool exists = brute_exists(&subset.scenario);
    free(subset.rules);
    return exists;
}

static void check_conflict(const struct sample *sample, const struct conflict *conflict)
{
    const struct box where = conflict->where;
    const struct map *map = &sample->scenario.map;
    EXPECT(conflict->minimal && *conflict->reason, sample);
    EXPECT(where.x >= 0 && where.width > 0 && where.x + where.width <= map->width, sample);
    EXPECT(where.y >= 0 && where.height > 0 && where.y + where.height <= map->height, sample);
    for (uint32_t r = 0; r <= conflict->rule_count; r++)
        EXPECT(conflict_has_layout(sample, conflict, r) == (r < conflict->rule_count), sample);
}

START_TEST(refute_and_generate_say_impossible_just_when_brute_force_finds_nothing)
{
    for (uint64_t seed = 0; seed < seeds(600); seed++) {
        const struct deciding deciding = {.seed = seed, .threads = 1, .max_nodes = NO_NODE_LIMIT};
        struct sample sample;
        struct decision decision;
        load_sample(&sample, on_any_grid(200000000 + seed));
        const enum outcome outcome =
            (seed % 4 ? decide_refute : decide_generate)(&sample.scenario, &deciding, &decision);
        EXPECT(outcome == (sample.exists ? OUTCOME_FOUND : OUTCOME_NONE), &sample);
        if (sample.exists)
            assert_layout_holds(&sample.scenario, &decision.layout);
        else
            check_conflict(&sample, &decision.conflict);
        decision_free(&decision);
        scenario_free(&sample.scenario);
    }
}
END_TEST

/* Sets each literal that a clause leaves no choice about. False at a clause that is broken. */
static bool propagate_units(const struct clauses *clauses, int8_t *values)
{
    for (bool has_changed = true; has_changed;) {
        has_changed = false;
        EACH_IN (const int32_t, at, clauses->literals) {
            int32_t open = 0, last = 0;
            for (; *at; at++) {
                const int value = *at > 0 ? values[*at] : -values[-*at];
                open += value > 0 ? 2 : value == 0 && *at != last;
                last = value == 0 ? *at : last;
            }
            if (open == 0)
                return false;
            if (open == 1)
                values[abs(last)] = last > 0 ? 1 : -1;
            has_changed |= open == 1;
        }
    }
    return true;
}

static uint64_t count_models(const struct clauses *clauses, int8_t *values)
{
    const size_t size = (size_t)clauses->variables + 1;
    if (!propagate_units(clauses, values))
        return 0;
    int8_t *open = memchr(values + 1, 0, size - 1);
    if (!open)
        return 1;
    int8_t *copy = malloc(size);
    if (!copy)
        abort();
    *open = 1;
    const uint64_t with = count_models(clauses, memcpy(copy, values, size));
    free(copy);
    *open = -1;
    return with + count_models(clauses, values);
}

START_TEST(exported_clauses_have_as_many_models_as_there_are_layouts)
{
    uint64_t exported = 0, refused = 0;
    for (uint64_t seed = 0; seed < seeds(300); seed++) {
        struct sample sample;
        struct clauses clauses;
        struct messages messages = {0};
        load_sample(&sample, on_any_grid(300000000 + seed));
        if (export_clauses(&sample.scenario, NULL, &clauses, &messages)) {
            int8_t *values = memory_new((size_t)clauses.variables + 1, 1);
            EXPECT(count_models(&clauses, values) == brute_count(&sample.scenario), &sample);
            free(values);
            exported++;
        } else {
            const char *error = messages.list.at[0].text;
            EXPECT(strstr(error, ".cnf cannot hold ["), &sample);
            refused++;
        }
        messages_free(&messages);
        clauses_free(&clauses);
        scenario_free(&sample.scenario);
    }
    ck_assert(exported > refused / 2 && refused > 0);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, deduction_never_refutes_a_scenario_with_a_layout);
    tcase_add_test(tests, deduction_refutes_no_larger_map_that_has_a_layout);
    tcase_add_test(tests, no_method_on_a_matrix_or_a_window_refutes_a_scenario_with_a_layout);
    tcase_add_test(tests, refute_and_generate_say_impossible_just_when_brute_force_finds_nothing);
    tcase_add_test(tests, exported_clauses_have_as_many_models_as_there_are_layouts);
}
