# The command calls only what inlay.h declares, but holds its own copy of the library: it then
# starts sooner, and runs from the build tree or any prefix with no wrapper and no library path.
# It names the archive, since libcore.la would bring the solvers' shared libraries along.
bin_PROGRAMS = inlay
inlay_LDADD = .libs/libcore.a $(COMMAND_SOLVER_LIBS) $(DEPS_LIBS) -lm
inlay_DEPENDENCIES = libcore.la inlay-templates
inlay_SOURCES = $(COMMAND_FILES) src/cli/studio.c
COMMAND_FILES = \
	src/cli/batch.c \
	src/cli/check.c \
	src/cli/choice.c \
	src/cli/choice.h \
	src/cli/chunks.c \
	src/cli/chunks.h \
	src/cli/commands.c \
	src/cli/commands.h \
	src/cli/console.c \
	src/cli/console.h \
	src/cli/count.c \
	src/cli/draw.c \
	src/cli/export.c \
	src/cli/fixes.c \
	src/cli/fixes.h \
	src/cli/generate.c \
	src/cli/generate.h \
	src/cli/help.c \
	src/cli/main.c \
	src/cli/options.c \
	src/cli/process.c \
	src/cli/process.h \
	src/cli/progress.c \
	src/cli/progress.h \
	src/cli/refute.c \
	src/cli/repair.c \
	src/cli/request.c \
	src/cli/request.h \
	src/cli/results.c \
	src/cli/results.h \
	src/cli/signals.c \
	src/cli/signals.h \
	src/cli/start.c \
	src/cli/writes.c \
	src/cli/writes.h

# Where the command finds the templates before it is installed.
CLEANFILES += inlay-templates
inlay-templates:
	$(AM_V_GEN)$(LN_S) $(srcdir)/templates $@

completionsdir = $(datadir)/bash-completion/completions
dist_completions_DATA = src/cli/completion/inlay
