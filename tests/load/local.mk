check_PROGRAMS += \
	tests/load/errors_test \
	tests/load/files_test \
	tests/load/levels_test \
	tests/load/meaning_test

EXTRA_DIST += \
	tests/data/released \
	tests/data/small
