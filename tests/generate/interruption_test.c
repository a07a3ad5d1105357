/* An attempt may run out of memory, nodes or time anywhere. The sanitizers see what it leaves. */
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "generate/generate.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"

#define NO_FAILURE UINT64_MAX

static uint64_t allocations, failing_allocation = NO_FAILURE;

static void *failing_calloc(size_t count, size_t size)
{
    return allocations++ == failing_allocation ? NULL : calloc(count, size);
}

static void *failing_realloc(void *block, size_t size)
{
    return allocations++ == failing_allocation ? NULL : realloc(block, size);
}

/* This copy takes the place of the library's. */
#define calloc failing_calloc
#define realloc failing_realloc
#include "base/memory.c" /* NOLINT(bugprone-suspicious-include) */

enum { SCENARIOS = 24, MOST_NODES = 3000, STOPS = 40 };

struct result {
    enum outcome outcome;
    struct layout layout;
    uint64_t nodes, allocations;
};

static struct result attempt(const struct scenario *scenario, uint64_t nodes, uint64_t failing,
                             struct clock *clock)
{
    struct result result = {0};
    struct budget budget = budget_new(clock, nodes);
    struct sample_report report;
    allocations = 0;
    failing_allocation = failing;
    result.outcome = generate_attempt(scenario, &(struct sampling){.seed = 1, .threads = 1},
                                      &budget, &result.layout, &report);
    failing_allocation = NO_FAILURE;
    result.nodes = budget.spent;
    result.allocations = allocations;
    return result;
}

static bool is_same(const struct result *a, const struct result *b)
{
    const size_t size = sizeof *a->layout.faces * a->layout.cells * a->layout.layer_count;
    return a->outcome == b->outcome && memcmp(a->layout.faces, b->layout.faces, size) == 0;
}

static void load_random(struct scenario *scenario, int number)
{
    char text[RANDOM_SCENARIO_SIZE];
    random_large_scenario((uint64_t)number, text);
    scenario_from_text(scenario, text);
}

START_TEST(a_failed_allocation_is_told_or_changes_nothing)
{
    struct scenario scenario;
    load_random(&scenario, _i);
    struct result whole = attempt(&scenario, MOST_NODES, NO_FAILURE, NULL);
    ck_assert_int_ne(whole.outcome, OUTCOME_NO_MEMORY);
    for (uint64_t failing = 0; failing < whole.allocations; failing++) {
        struct result result = attempt(&scenario, MOST_NODES, failing, NULL);
        ck_assert_msg(result.outcome == OUTCOME_NO_MEMORY || is_same(&result, &whole),
                      "allocation %" PRIu64 " changes the answer", failing);
        layout_free(&result.layout);
    }
    layout_free(&whole.layout);
    scenario_free(&scenario);
}
END_TEST

START_TEST(a_node_limit_ends_an_attempt_undecided_or_changes_nothing)
{
    struct scenario scenario;
    load_random(&scenario, _i);
    struct result whole = attempt(&scenario, MOST_NODES, NO_FAILURE, NULL);
    for (uint64_t limit = 0; limit < whole.nodes; limit += whole.nodes / STOPS + 1) {
        struct result result = attempt(&scenario, limit, NO_FAILURE, NULL);
        ck_assert_msg(result.outcome == OUTCOME_UNDECIDED || is_same(&result, &whole),
                      "a limit of %" PRIu64 " changes the answer", limit);
        layout_free(&result.layout);
    }
    layout_free(&whole.layout);
    scenario_free(&scenario);
}
END_TEST

struct countdown {
    struct clock clock;
    uint64_t polls;
};

/* Makes the clock call back at each poll, whatever the time. */
static bool count_down(void *data, const char *stage, double done)
{
    struct countdown *countdown = data;
    (void)stage, (void)done;
    countdown->clock.last_report = -1;
    return countdown->polls-- > 0;
}

START_TEST(a_stopped_clock_ends_an_attempt_undecided_or_changes_nothing)
{
    struct scenario scenario;
    load_random(&scenario, _i);
    struct result whole = attempt(&scenario, MOST_NODES, NO_FAILURE, NULL);
    for (uint64_t polls = 0, was_stopped = true; was_stopped; polls += 1 + polls / STOPS) {
        struct countdown countdown = {.polls = polls};
        clock_start(&countdown.clock, 0, count_down, &countdown);
        countdown.clock.last_report = -1;
        struct result result = attempt(&scenario, MOST_NODES, NO_FAILURE, &countdown.clock);
        ck_assert_msg(result.outcome == OUTCOME_UNDECIDED || is_same(&result, &whole),
                      "a stop at poll %" PRIu64 " changes the answer", polls);
        was_stopped = countdown.polls > polls;
        layout_free(&result.layout);
    }
    layout_free(&whole.layout);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    /* $INLAY_SCENARIOS asks for a longer hunt. */
    const char *asked = getenv("INLAY_SCENARIOS");
    const int count = asked ? (int)strtol(asked, NULL, 10) : SCENARIOS;
    tcase_add_loop_test(tests, a_failed_allocation_is_told_or_changes_nothing, 0, count);
    tcase_add_loop_test(tests, a_node_limit_ends_an_attempt_undecided_or_changes_nothing, 0, count);
    tcase_add_loop_test(tests, a_stopped_clock_ends_an_attempt_undecided_or_changes_nothing, 0,
                        count);
}
