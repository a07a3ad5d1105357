check_PROGRAMS += \
	tests/api/api_test \
	tests/api/game_test \
	tests/api/measures_test \
	tests/api/memory_test
dist_check_SCRIPTS += tests/api/library_test.sh
THREADED_TESTS += tests/api/api_test
EXTRA_DIST += tests/api/calls.h tests/api/symbols.txt

tests_api_memory_test_LDFLAGS = -Wl,--wrap=free
AM_TESTS_ENVIRONMENT += export INLAY_CC='$(CC)' INLAY_CFLAGS='$(CFLAGS)' \
	INLAY_TEMPLATES='$(abs_top_srcdir)/templates';
