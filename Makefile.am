# One Makefile for the whole tree. Each folder lists its own files in a local.mk.
ACLOCAL_AMFLAGS = -I m4

AM_CPPFLAGS = -D_XOPEN_SOURCE=700 -I$(srcdir)/src -I$(srcdir)/tests \
	$(DEPS_CFLAGS) $(CHECK_CFLAGS) $(STUDIO_CFLAGS) $(patsubst -I%,-isystem %,$(CLP_CFLAGS))
AM_CFLAGS = -std=c11 -pthread -fvisibility=hidden $(WARNINGS)

# All of the library's code, with its inner symbols in reach of the tests.
noinst_LTLIBRARIES = libcore.la
libcore_la_SOURCES =
libcore_la_LIBADD = $(DEPS_LIBS) $(CLP_LIBS) $(CADICAL_LIBS) -lm

check_PROGRAMS =
dist_check_SCRIPTS =
TESTS = $(check_PROGRAMS) $(dist_check_SCRIPTS)
THREADED_TESTS =
EXTRA_DIST =
CLEANFILES =

include src/base/local.mk
include src/io/local.mk
include src/scenario/local.mk
include src/load/local.mk
include src/rules/local.mk
include src/art/local.mk
include src/load/art/local.mk
include src/formats/ldtk/local.mk
include src/cover/local.mk
include src/cover/stencil/local.mk
include src/compile/local.mk
include src/verify/local.mk
include src/warn/local.mk
include src/generate/local.mk
include src/generate/board/local.mk
include src/generate/cost/local.mk
include src/generate/odds/local.mk
include src/generate/fill/local.mk
include src/generate/dual/local.mk
include src/generate/search/local.mk
include src/generate/areas/local.mk
include src/generate/quests/local.mk
include src/prove/local.mk
include src/decide/local.mk
include src/chunk/local.mk
include src/render/local.mk
include src/formats/local.mk
include src/api/local.mk
include src/cli/local.mk
include src/studio/local.mk

include bench/local.mk
include tests/support/local.mk
include tests/base/local.mk
include tests/io/local.mk
include tests/load/local.mk
include tests/verify/local.mk
include tests/warn/local.mk
include tests/cover/local.mk
include tests/compile/local.mk
include tests/generate/local.mk
include tests/quests/local.mk
include tests/rules/local.mk
include tests/art/local.mk
include tests/ldtk/local.mk
include tests/prove/local.mk
include tests/render/local.mk
include tests/formats/local.mk
include tests/api/local.mk
include tests/cli/local.mk
include tests/studio/local.mk
include tests/docs/local.mk

include rules/local.mk
include templates/local.mk
include art/local.mk
include docs/local.mk
include examples/local.mk
include fuzz/local.mk
include scripts/local.mk
