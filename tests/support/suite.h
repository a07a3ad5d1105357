/* Each test program defines add_tests(); main.c runs them. */
#ifndef INLAY_TESTS_SUITE_H
#define INLAY_TESTS_SUITE_H

#include <check.h>

void add_tests(TCase *tests);

/* $INLAY_STEP, or 1. A slow build may run only one in so many cases of each loop. */
int test_step(void);

void add_test_loop(TCase *tests, const TTest *test, int first, int end);
#undef tcase_add_loop_test
#define tcase_add_loop_test add_test_loop

#endif
