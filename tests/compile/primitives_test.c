/*
 * Rules that no kind lowers to: several constraints in one rule, none, and values that no key
 * gives. Counts, proofs, exports and sampling are held to brute force.
 */
#include <stdlib.h>

#include "base/random.h"
#include "decide/shrink.h"
#include "prove/exhaust.h"
#include "prove/export.h"
#include "prove/search.h"
#include "support/brute.h"
#include "support/primitives.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"

/* $INLAY_ROUNDS asks for more rounds than these. */
enum { ROUNDS = 2, SCENARIOS_A_ROUND = 400, EFFORT = 1 << 22 };

struct trial {
    uint64_t seed, layouts;
    char text[RANDOM_SCENARIO_SIZE];
    struct scenario scenario;
};

/* Check reports each passed assertion to its parent process, which is slow. */
#define EXPECT(trial, condition)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s, for seed %d:\n%s", #condition, (int)(trial)->seed, (trial)->text);   \
    } while (0)

static void *need(void *memory)
{
    if (!memory)
        abort();
    return memory;
}

static void vary_vicinity(struct random *random, struct vicinity_sum *sum)
{
    static const struct range ranges[] = {{0, 0}, {0, 1}, {1, 1}, {1, 2}, {1, RANGE_OPEN}};
    sum->is = ranges[random_below(random, COUNT_OF(ranges))];
    sum->radius = (int32_t)random_below(random, 4);
    sum->is_strict = random_below(random, 3) > 0;
    sum->sides = random_below(random, 2) ? (uint32_t)random_below(random, 1 << SIDES) : 0;
}

/* Each sum gets no pattern, or those of all sums so far, whose selectors differ. */
static void vary_patterns(struct random *random, struct pattern_sum *sum,
                          struct pattern_sum *earlier, struct arena *arena)
{
    const uint32_t count = earlier->pattern_count + sum->pattern_count;
    struct pattern *patterns = need(ARENA_NEW(arena, struct pattern, count));
    for (uint32_t p = 0; p < count; p++)
        patterns[p] =
            p < sum->pattern_count ? sum->patterns[p] : earlier->patterns[p - sum->pattern_count];
    *earlier = (struct pattern_sum){patterns, count};
    *sum = random_below(random, 4) ? *earlier : (struct pattern_sum){0};
}

/* Pins on higher layers ask for the blank. */
static void vary_pins(struct pin_mask *mask, struct arena *arena)
{
    struct pin *pins = need(arena_copy(arena, mask->pins, mask->pin_count, sizeof *pins));
    for (uint32_t i = 0; i < mask->pin_count; i++)
        if (pins[i].layer > 0)
            pins[i] = (struct pin){pins[i].cell, pins[i].layer, .index = -1};
    mask->pins = pins;
}

/* Varies the constraints, and deals them out again: each rule gets some of those that are left. */
static void vary(struct scenario *scenario, struct random *random)
{
    struct arena *arena = &scenario->arena;
    struct constraint *next = need(copy_constraints(scenario, arena));
    struct rule *rules =
        need(arena_copy(arena, scenario->rules, scenario->rule_count, sizeof *rules));
    struct pattern_sum earlier = {0};
    uint32_t left = count_constraints(scenario);
    for (struct constraint *constraint = next; constraint < next + left; constraint++) {
        if (constraint->primitive == SUM_VICINITY)
            vary_vicinity(random, &constraint->vicinity);
        if (constraint->primitive == SUM_PATTERN)
            vary_patterns(random, &constraint->pattern, &earlier, arena);
        if (constraint->primitive == MASK_PINS)
            vary_pins(&constraint->pins, arena);
    }
    for (uint32_t r = 0; r < scenario->rule_count; r++) {
        const uint32_t count =
            r + 1 < scenario->rule_count ? (uint32_t)random_below(random, left + 1) : left;
        rule_of_constraints(&rules[r], next, count);
        next += count;
        left -= count;
    }
    scenario->rules = rules;
}

static void expect_the_count(const struct trial *trial)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct search_stats stats;
    prove_count(&trial->scenario, ENGINE_LINKS, &(struct counting){0}, &budget, &stats, NULL);
    EXPECT(trial, stats.solutions == trial->layouts);
}

static void expect_sound_deduction(const struct trial *trial)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct facesets sets;
    struct proof proof = {0};
    struct deducing deducing = {&sets, DEPTH_PAIRS, .is_explaining = true};
    EXPECT(trial, facesets_init(&sets, &trial->scenario));
    const enum outcome outcome = prove_by_deduction(
        &(struct question){.scenario = &trial->scenario}, &deducing, &budget, &proof);
    EXPECT(trial, outcome == OUTCOME_UNDECIDED || (outcome == OUTCOME_NONE && !trial->layouts));
    facesets_free(&sets);
    arena_free(&proof.arena);
}

/* The clauses of the whole map are exact. Those of a window, and its search, are a relaxation. */
static void expect_a_sound_matrix(const struct trial *trial, struct box box)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct exhaustion exhaustion = {.box = box};
    struct proof proof = {0};
    struct layout layout;
    EXPECT(trial, layout_init(&layout, &trial->scenario));
    EXPECT(trial, exhaust_compile(&exhaustion, &(struct question){.scenario = &trial->scenario},
                                  EFFORT, &budget) == OUTCOME_FOUND);
    const enum outcome searched =
        exhaust_search(&exhaustion, &(struct layout_search){0}, EFFORT, &budget, NULL, &proof);
    const enum outcome solved =
        solver_run(&exhaustion.solver, &exhaustion.compiled, &budget, &layout);
    EXPECT(trial, !trial->layouts || (searched == OUTCOME_FOUND && solved != OUTCOME_NONE));
    if (!box.width && solved == OUTCOME_FOUND)
        assert_layout_holds(&trial->scenario, &layout);
    layout_free(&layout);
    exhaustion_free(&exhaustion);
}

static void expect_the_verdict(const struct trial *trial)
{
    const struct deciding deciding = {
        .seed = trial->seed, .threads = 1, .max_nodes = NO_NODE_LIMIT};
    struct decision decision;
    const enum outcome outcome =
        (trial->seed % 2 ? decide_refute : decide_generate)(&trial->scenario, &deciding, &decision);
    EXPECT(trial, outcome == (trial->layouts ? OUTCOME_FOUND : OUTCOME_NONE));
    for (uint32_t r = 0; !trial->layouts && r < decision.conflict.rule_count; r++)
        EXPECT(trial, decision.conflict.rules[r]->constraint_count > 0);
    decision_free(&decision);
}

static void expect_each_refusal_once(const struct trial *trial)
{
    struct messages messages = {0};
    struct clauses clauses;
    size_t refused = 0;
    for (uint32_t r = 0; r < trial->scenario.rule_count; r++) {
        const struct rule *rule = &trial->scenario.rules[r];
        bool has_graph = false;
        for (uint32_t i = 0; i < rule->constraint_count; i++)
            has_graph |= rule->constraints[i].primitive >= GRAPH_CONNECTED;
        refused += has_graph;
    }
    EXPECT(trial, export_clauses(&trial->scenario, NULL, &clauses, &messages) == (refused == 0));
    EXPECT(trial, messages.errors == refused);
    clauses_free(&clauses);
    messages_free(&messages);
}

START_TEST(any_constraints_in_any_rules_are_counted_proved_and_drawn_as_brute_force_says)
{
    uint32_t possible = 0;
    for (uint64_t i = 0; i < SCENARIOS_A_ROUND; i++) {
        struct trial trial = {.seed = 500000000 + (uint64_t)_i * SCENARIOS_A_ROUND + i};
        random_scenario(trial.seed, trial.text);
        scenario_from_text(&trial.scenario, trial.text);
        vary(&trial.scenario, &(struct random){trial.seed});
        trial.layouts = brute_count(&trial.scenario);
        expect_the_count(&trial);
        expect_sound_deduction(&trial);
        expect_a_sound_matrix(&trial, (struct box){0});
        expect_a_sound_matrix(&trial, (struct box){(int32_t)(i % 3) - 1, 0, 2, 2});
        expect_the_verdict(&trial);
        expect_each_refusal_once(&trial);
        possible += trial.layouts > 0;
        scenario_free(&trial.scenario);
    }
    ck_assert(possible > SCENARIOS_A_ROUND / 5 && possible < SCENARIOS_A_ROUND * 4 / 5);
}
END_TEST

START_TEST(a_sum_of_patterns_is_watched_if_any_of_them_speaks_of_two_layers)
{
    struct trial trial = {0};
    scenario_from_text(&trial.scenario,
                       "[map]\nsize = 3x2\nlayers = ground top\n[tile floor]\n[tile wall]\n"
                       "[tile crate]\nlayer = top\n"
                       "[forbid]\nlegend = w = wall\nshape = |www|\n"
                       "[forbid]\nlegend = f = floor !crate\nshape = |ff|\n");
    trial.layouts = brute_count(&trial.scenario);
    const struct rule *loaded = trial.scenario.rules;
    const struct pattern patterns[] = {loaded[0].constraints->pattern.patterns[0],
                                       loaded[1].constraints->pattern.patterns[0]};
    struct constraint both = {SUM_PATTERN, loaded->constraints->in, .pattern = {patterns, 2}};
    struct rule rule = *loaded;
    rule_of_constraints(&rule, &both, 1);
    trial.scenario.rules = &rule;
    trial.scenario.rule_count = 1;
    expect_the_count(&trial);
    scenario_free(&trial.scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_sum_of_patterns_is_watched_if_any_of_them_speaks_of_two_layers);
    const char *rounds = getenv("INLAY_ROUNDS");
    tcase_add_loop_test(
        tests, any_constraints_in_any_rules_are_counted_proved_and_drawn_as_brute_force_says, 0,
        rounds ? (int)strtol(rounds, NULL, 10) : ROUNDS);
}
