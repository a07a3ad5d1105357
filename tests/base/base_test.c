/* Memory, messages, random numbers, threads and the other helpers of base/. */
#include <stdlib.h>

#include "base/messages.h"
#include "base/random.h"
#include "base/threads.h"
#include "support/suite.h"

START_TEST(sizes_that_overflow_are_refused)
{
    struct arena arena = {0};
    ck_assert_ptr_null(memory_new(SIZE_MAX / 2, 8));
    ck_assert_ptr_null(arena_new(&arena, SIZE_MAX / 2, 8));
    ck_assert(arena.failed);
    arena_free(&arena);
}
END_TEST

START_TEST(messages_hold_no_control_characters)
{
    struct messages messages = {0};
    messages_error(&messages, (struct source){"a\nb", 3, "x\x1b[2J"}, "%s", "y\xC2\x9Bz");
    ck_assert_str_eq(messages.list.at[0].source.file, "a?b");
    ck_assert_str_eq(messages.list.at[0].source.text, "x?[2J");
    ck_assert_str_eq(messages.list.at[0].text, "y?z");
    messages_free(&messages);
}
END_TEST

START_TEST(the_random_stream_is_splitmix64)
{
    struct random random = {0};
    ck_assert_uint_eq(random_next(&random), 0xE220A8397B1DCDAFU);
}
END_TEST

START_TEST(a_budget_ends_just_past_its_limit)
{
    struct budget budget = budget_new(NULL, 1000);
    while (budget_spend(&budget, 1))
        continue;
    ck_assert_uint_eq(budget.spent, 1001);
    ck_assert_uint_eq(budget_part(&budget, 5).limit, 0);
}
END_TEST

static void mark_task(void *data, size_t task, uint32_t worker)
{
    ((uint32_t *)data)[task] += worker < 7 ? 1 : 100;
}

START_TEST(each_task_runs_once)
{
    uint32_t runs[500] = {0};
    threads_run(7, COUNT_OF(runs), mark_task, runs, NULL);
    for (size_t task = 0; task < COUNT_OF(runs); task++)
        ck_assert_uint_eq(runs[task], 1);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sizes_that_overflow_are_refused);
    tcase_add_test(tests, messages_hold_no_control_characters);
    tcase_add_test(tests, the_random_stream_is_splitmix64);
    tcase_add_test(tests, a_budget_ends_just_past_its_limit);
    tcase_add_test(tests, each_task_runs_once);
}
