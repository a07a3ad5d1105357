check_LTLIBRARIES = tests/libsupport.la
tests_libsupport_la_SOURCES = \
	tests/support/brute.c \
	tests/support/brute.h \
	tests/support/files.c \
	tests/support/files.h \
	tests/support/loading.c \
	tests/support/loading.h \
	tests/support/main.c \
	tests/support/outputs.c \
	tests/support/outputs.h \
	tests/support/primitives.c \
	tests/support/primitives.h \
	tests/support/random_levels.c \
	tests/support/random_rules.c \
	tests/support/random_scenario.c \
	tests/support/random_scenario.h \
	tests/support/random_writer.c \
	tests/support/random_writer.h \
	tests/support/scenarios.c \
	tests/support/scenarios.h \
	tests/support/suite.h

# What a test program links. Tests find their data under $INLAY_SOURCE.
LDADD = tests/libsupport.la libcore.la $(CHECK_LIBS)
AM_DEFAULT_SOURCE_EXT = .c
AM_TESTS_ENVIRONMENT = export INLAY_SOURCE='$(abs_top_srcdir)' INLAY_BUILD='$(abs_top_builddir)';
