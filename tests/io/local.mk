check_PROGRAMS += tests/io/reading_test
check_PROGRAMS += tests/io/vox_test
check_PROGRAMS += tests/io/writing_test
THREADED_TESTS += tests/io/writing_test
