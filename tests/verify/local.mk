check_PROGRAMS += tests/verify/layout_test tests/verify/levels_test
check_PROGRAMS += tests/verify/measures_test tests/verify/plays_test
check_PROGRAMS += tests/verify/threads_test
THREADED_TESTS += tests/verify/threads_test
dist_check_SCRIPTS += tests/verify/witness_test.sh
EXTRA_DIST += tests/data/unseen
