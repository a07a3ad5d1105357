/* The matrices of random scenarios, against brute force over the verifier. */
#include <stdlib.h>
#include <string.h>

#include "base/random.h"
#include "formats/dlx.h"
#include "prove/search.h"
#include "support/brute.h"
#include "support/random_scenario.h"
#include "support/scenarios.h"
#include "support/suite.h"
#include "verify/verify.h"

/* $INLAY_ROUNDS asks for more rounds than these. */
enum { ROUNDS = 4, SCENARIOS_A_ROUND = 500 };

struct trial {
    uint64_t seed;
    char text[RANDOM_SCENARIO_SIZE];
    struct scenario scenario;
    struct compiled compiled;
    struct layout layout, witness;
    uint64_t layouts, hashes; /* by brute force; the hashes of the layouts are added up */
    uint64_t found_hashes;
};

/* Check reports each passed assertion to its parent process, which is slow. */
#define EXPECT(trial, condition)                                                                   \
    do {                                                                                           \
        if (!(condition))                                                                          \
            ck_abort_msg("%s, for seed %d:\n%s", #condition, (int)(trial)->seed, (trial)->text);   \
    } while (0)

static size_t slots_of(const struct layout *layout)
{
    return (size_t)layout->cells * layout->layer_count;
}

static uint64_t hash_of(const struct layout *layout)
{
    uint64_t hash = 0;
    for (size_t i = 0; i < slots_of(layout); i++)
        hash = random_hash(hash, layout->faces[i]);
    return hash;
}

/* Keeps one of the layouts as the witness, each with the same odds. */
static bool note_layout(void *data, const struct layout *layout)
{
    struct trial *trial = data;
    trial->hashes += hash_of(layout);
    if (hash_of(layout) % ++trial->layouts == 0)
        memcpy(trial->witness.faces, layout->faces, slots_of(layout) * sizeof *layout->faces);
    return true;
}

static bool note_solution(void *data, const uint32_t *rows, uint32_t row_count)
{
    struct trial *trial = data;
    compiled_layout(&trial->compiled, rows, row_count, &trial->layout);
    trial->found_hashes += hash_of(&trial->layout);
    return true;
}

static bool note_if_allowed(void *data, const uint32_t *rows, uint32_t row_count)
{
    struct trial *trial = data;
    const struct constraint *broken = NULL;
    compiled_layout(&trial->compiled, rows, row_count, &trial->layout);
    const enum outcome outcome = compiled_allows(&trial->compiled, rows, row_count, &broken);
    EXPECT(trial, outcome == verify_layout(&trial->scenario, &trial->layout, NULL));
    if (outcome == OUTCOME_NONE) {
        struct scenario alone = trial->scenario;
        alone.rules = broken->rule;
        alone.rule_count = 1;
        EXPECT(trial, verify_layout(&alone, &trial->layout, NULL) == OUTCOME_NONE);
    }
    return true;
}

static bool recompile(struct trial *trial, struct compile_options options)
{
    compiled_free(&trial->compiled);
    const enum outcome outcome =
        compile_scenario(&trial->scenario, &options, NULL, &trial->compiled);
    EXPECT(trial, outcome == OUTCOME_FOUND || (options.max_entries && trial->compiled.too_large));
    return outcome == OUTCOME_FOUND;
}

static struct search_stats count(const struct trial *trial, const struct matrix *matrix,
                                 struct counting counting)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct watcher watcher;
    const struct search_options options = {.watcher = compiled_watcher(&trial->compiled, &watcher)};
    struct search_stats stats;
    search_count(matrix, &options, &counting, &budget, &stats);
    return stats;
}

static void expect_just_the_layouts(struct trial *trial)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    struct watcher watcher;
    const struct search_options options = {.watcher = compiled_watcher(&trial->compiled, &watcher)};
    struct search_stats stats;
    trial->found_hashes = 0;
    search_each(&trial->compiled.matrix, &options, note_solution, trial, &budget, &stats);
    EXPECT(trial, stats.solutions == trial->layouts);
    EXPECT(trial, trial->found_hashes == trial->hashes);
    if (trial->seed % 8 == 0) {
        const struct search_stats split =
            count(trial, &trial->compiled.matrix, (struct counting){.threads = 2});
        EXPECT(trial, split.solutions == stats.solutions && split.nodes == stats.nodes);
    }
}

static void expect_watchers_to_judge_as_the_verifier(struct trial *trial)
{
    struct budget budget = budget_new(NULL, 100);
    struct search_stats stats;
    const struct search_order order = {.seed = trial->seed};
    search_each(&trial->compiled.matrix, &(struct search_options){.order = &order}, note_if_allowed,
                trial, &budget, &stats);
}

static void expect_an_exact_export_or_a_refusal(struct trial *trial)
{
    struct messages messages = {0};
    struct arena arena = {0};
    if (compiled_is_exportable(&trial->compiled, &messages)) {
        struct stream stream = MEMORY_STREAM;
        struct dlx_problem problem;
        EXPECT(trial, dlx_write(&stream, &trial->compiled.matrix,
                                compiled_column_names(&trial->compiled, NULL, &arena)));
        EXPECT(trial,
               dlx_read("f.dlx", stream.buffer.at, stream.buffer.count, &problem, &messages));
        EXPECT(trial, messages.list.count == 0);
        EXPECT(trial,
               count(trial, &problem.matrix, (struct counting){0}).solutions == trial->layouts);
        dlx_free(&problem);
        stream_free(&stream);
    } else {
        EXPECT(trial, messages.errors > 0 && messages.list.at[0].source.line > 0);
    }
    arena_free(&arena);
    messages_free(&messages);
}

static enum outcome decide(struct trial *trial)
{
    struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
    const struct layout_search search = {.seed = trial->seed, .any_layout = trial->seed % 2};
    uint32_t worst_cell;
    return prove_search(&trial->compiled, &search, &budget, &trial->layout, &worst_cell);
}

static void expect_a_layout_just_if_there_is_one(struct trial *trial)
{
    EXPECT(trial, decide(trial) == (trial->layouts ? OUTCOME_FOUND : OUTCOME_NONE));
    EXPECT(trial, !trial->layouts ||
                      verify_layout(&trial->scenario, &trial->layout, NULL) == OUTCOME_FOUND);
}

/* With all cells kept, the box must still have the rows of the witness, and accept them. */
static void expect_a_box_to_admit_a_layout(struct trial *trial)
{
    const uint64_t bits = random_hash(trial->seed, 1);
    const struct box box = {(int32_t)(bits & 3) - 1, (int32_t)(bits >> 2 & 3) - 1,
                            (int32_t)(bits >> 4 & 3) + 1, (int32_t)(bits >> 6 & 3) + 1};
    bool keep[3 * 5 * 5 * 3];
    EXPECT(trial, slots_of(&trial->witness) <= COUNT_OF(keep));
    memset(keep, true, sizeof keep);
    recompile(trial, (struct compile_options){.box = &box, .kept = &trial->witness, .keep = keep});
    EXPECT(trial, decide(trial) == OUTCOME_FOUND);
    recompile(trial, (struct compile_options){.box = &box});
    EXPECT(trial, decide(trial) == OUTCOME_FOUND);
    recompile(trial, (struct compile_options){.kept = &trial->witness, .keep = keep});
    EXPECT(trial,
           decide(trial) == OUTCOME_FOUND && hash_of(&trial->layout) == hash_of(&trial->witness));
}

static void try_scenario(struct trial *trial)
{
    brute_visit(&trial->scenario, note_layout, trial);
    recompile(trial, (struct compile_options){0});
    expect_just_the_layouts(trial);
    expect_watchers_to_judge_as_the_verifier(trial);
    expect_an_exact_export_or_a_refusal(trial);
    expect_a_layout_just_if_there_is_one(trial);
    /* With little room, a watcher takes the place of the patches of a spacing. */
    if (strstr(trial->text, "[spacing]") &&
        recompile(trial,
                  (struct compile_options){.max_entries = trial->compiled.matrix.entry_count + 1}))
        expect_just_the_layouts(trial);
    if (trial->layouts > 0)
        expect_a_box_to_admit_a_layout(trial);
}

START_TEST(the_solutions_of_a_matrix_are_the_layouts_of_its_scenario)
{
    uint32_t possible = 0;
    for (uint64_t i = 0; i < SCENARIOS_A_ROUND; i++) {
        struct trial trial = {.seed = (uint64_t)_i * SCENARIOS_A_ROUND + i};
        (i % 4 ? random_scenario : random_grid_scenario)(trial.seed, trial.text);
        scenario_from_text(&trial.scenario, trial.text);
        EXPECT(&trial, layout_init(&trial.layout, &trial.scenario) &&
                           layout_init(&trial.witness, &trial.scenario));
        try_scenario(&trial);
        possible += trial.layouts > 0;
        layout_free(&trial.layout);
        layout_free(&trial.witness);
        compiled_free(&trial.compiled);
        scenario_free(&trial.scenario);
    }
    ck_assert(possible > SCENARIOS_A_ROUND / 5 && possible < SCENARIOS_A_ROUND * 4 / 5);
}
END_TEST

void add_tests(TCase *tests)
{
    const char *rounds = getenv("INLAY_ROUNDS");
    tcase_add_loop_test(tests, the_solutions_of_a_matrix_are_the_layouts_of_its_scenario, 0,
                        rounds ? (int)strtol(rounds, NULL, 10) : ROUNDS);
}
