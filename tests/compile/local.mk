check_PROGRAMS += tests/compile/compile_test tests/compile/random_test
check_PROGRAMS += tests/compile/primitives_test
