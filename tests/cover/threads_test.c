/* Counting in parts: threads, shards and limits. */
#include "cover/random_matrix.h"
#include "formats/dlx.h"
#include "prove/search.h"
#include "support/scenarios.h"
#include "support/suite.h"

static void assert_same_stats(struct search_stats a, struct search_stats b)
{
    ck_assert_uint_eq(a.solutions, b.solutions);
    ck_assert_uint_eq(a.nodes, b.nodes);
    ck_assert_uint_eq(a.updates, b.updates);
}

START_TEST(threads_change_no_figure)
{
    struct dlx_problem problem;
    read_problem(&problem, "domino6x6");
    const struct search_stats alone =
        count_solutions(&problem.matrix, (enum engine)_i, (struct counting){0});
    ck_assert_uint_eq(alone.solutions, 6728);
    for (uint32_t threads = 2; threads <= 7; threads += 5)
        assert_same_stats(count_solutions(&problem.matrix, (enum engine)_i,
                                          (struct counting){.threads = threads}),
                          alone);
    dlx_free(&problem);
}
END_TEST

START_TEST(shards_add_up_and_are_the_same_on_each_engine)
{
    struct dlx_problem problem;
    uint64_t total = 0;
    read_problem(&problem, "domino6x6");
    for (uint32_t shard = 0; shard < 5; shard++) {
        const uint64_t part =
            count_solutions(&problem.matrix, ENGINE_LINKS, (struct counting){0, shard, 5, 1})
                .solutions;
        ck_assert_uint_eq(
            count_solutions(&problem.matrix, ENGINE_BITS, (struct counting){0, shard, 5, 3})
                .solutions,
            part);
        ck_assert(part > 6728 / 10 && part < 6728 / 3);
        total += part;
    }
    ck_assert_uint_eq(total, 6728);
    dlx_free(&problem);
}
END_TEST

START_TEST(shards_add_up_with_bounds_and_edges_and_in_tiny_trees)
{
    for (uint32_t seed = 0; seed < 24; seed++) {
        struct matrix matrix;
        uint64_t total = 0;
        random_matrix(&matrix, (struct recipe){6 + 2 * seed, 9, 1, seed % 3, seed % 2, 2}, seed);
        for (uint32_t shard = 0; shard < 3; shard++)
            total +=
                count_solutions(&matrix, ENGINE_AUTO, (struct counting){0, shard, 3, 1 + shard})
                    .solutions;
        ck_assert_uint_eq(total,
                          count_solutions(&matrix, ENGINE_LINKS, (struct counting){0}).solutions);
        matrix_free(&matrix);
    }
}
END_TEST

START_TEST(a_limit_gives_just_that_many)
{
    static const uint64_t limits[] = {1, 700, 6728, 7000};
    struct dlx_problem problem;
    read_problem(&problem, "domino6x6");
    for (size_t i = 0; i < COUNT_OF(limits); i++)
        for (uint32_t threads = 1; threads <= 3; threads += 2)
            ck_assert_uint_eq(count_solutions(&problem.matrix, (enum engine)_i,
                                              (struct counting){limits[i], 0, 0, threads})
                                  .solutions,
                              MIN(limits[i], 6728));
    dlx_free(&problem);
}
END_TEST

START_TEST(a_node_limit_decides_at_the_same_node_whatever_runs)
{
    enum { NODES = 25695 };
    const struct search_options options = {.engine = (enum engine)_i};
    struct dlx_problem problem;
    struct search_stats stats;
    read_problem(&problem, "domino6x6");
    for (uint32_t threads = 1; threads <= 3; threads += 2) {
        const struct counting counting = {.threads = threads};
        struct budget enough = budget_new(NULL, NODES), short_by_one = budget_new(NULL, NODES - 1);
        ck_assert_int_eq(search_count(&problem.matrix, &options, &counting, &enough, &stats),
                         OUTCOME_FOUND);
        ck_assert_int_eq(search_count(&problem.matrix, &options, &counting, &short_by_one, &stats),
                         OUTCOME_UNDECIDED);
    }
    dlx_free(&problem);
}
END_TEST

START_TEST(each_thread_has_watchers_of_its_own)
{
    struct scenario scenario;
    struct messages messages = {0};
    struct search_stats stats[2];
    scenario_from_source(&scenario, "tests/data/small/near-side.ini");
    for (uint32_t i = 0; i < 2; i++) {
        struct budget budget = budget_new(NULL, NO_NODE_LIMIT);
        ck_assert_int_eq(prove_count(&scenario, ENGINE_AUTO,
                                     &(struct counting){.threads = 1 + 3 * i}, &budget, &stats[i],
                                     &messages),
                         OUTCOME_FOUND);
    }
    ck_assert_uint_eq(stats[0].solutions, 1369);
    assert_same_stats(stats[0], stats[1]);
    scenario_free(&scenario);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, threads_change_no_figure, ENGINE_LINKS, ENGINE_BITS + 1);
    tcase_add_test(tests, shards_add_up_and_are_the_same_on_each_engine);
    tcase_add_test(tests, shards_add_up_with_bounds_and_edges_and_in_tiny_trees);
    tcase_add_loop_test(tests, a_limit_gives_just_that_many, ENGINE_LINKS, ENGINE_BITS + 1);
    tcase_add_loop_test(tests, a_node_limit_decides_at_the_same_node_whatever_runs, ENGINE_LINKS,
                        ENGINE_BITS + 1);
    tcase_add_test(tests, each_thread_has_watchers_of_its_own);
}
