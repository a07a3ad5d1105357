check_PROGRAMS += tests/rules/sample_test
