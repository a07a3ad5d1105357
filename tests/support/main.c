/* The main() of each test program: runs what its add_tests() adds. */
#include <stdbool.h>
#include <stdlib.h>

#include "support/suite.h"

/* Only there to end a hang: no test is about time. */
enum { TIMEOUT_SECONDS = 300 };

int test_step(void)
{
    const char *given = getenv("INLAY_STEP");
    const long step = given ? strtol(given, NULL, 10) : 1;
    return step > 1 ? (int)step : 1;
}

void add_test_loop(TCase *tests, const TTest *test, int first, int end)
{
    for (int number = first; number < end; number += test_step())
        _tcase_add_test(tests, test, 0, 0, number, number + 1);
}

int main(int argc, char **argv)
{
    Suite *suite = suite_create(argc > 0 ? argv[0] : "inlay");
    TCase *tests = tcase_create("tests");
    tcase_set_timeout(tests, TIMEOUT_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
