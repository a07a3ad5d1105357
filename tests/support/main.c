/* The main() of each test program: runs what its add_tests() adds. */
#include <stdbool.h>
#include <stdlib.h>

#include "support/suite.h"

/* Only there to end a hang: no test is about time. */
enum { TIMEOUT_SECONDS = 300 };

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
