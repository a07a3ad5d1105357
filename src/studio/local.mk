# `inlay studio` runs this program, which is the same command with the studio linked in.
if HAVE_STUDIO
bin_PROGRAMS += inlay-studio
endif
inlay_studio_LDADD = $(inlay_LDADD) $(STUDIO_LIBS)
inlay_studio_DEPENDENCIES = $(inlay_DEPENDENCIES)
nodist_inlay_studio_SOURCES = src/studio/page_files.c
inlay_studio_SOURCES = \
	$(COMMAND_FILES) \
	src/studio/call.c \
	src/studio/call.h \
	src/studio/command.c \
	src/studio/download.c \
	src/studio/download.h \
	src/studio/edits.c \
	src/studio/files.c \
	src/studio/files.h \
	src/studio/grid.c \
	src/studio/grid.h \
	src/studio/http.c \
	src/studio/inspect.c \
	src/studio/page.h \
	src/studio/pieces.c \
	src/studio/pieces.h \
	src/studio/reply.c \
	src/studio/reply.h \
	src/studio/results.c \
	src/studio/results.h \
	src/studio/rules.c \
	src/studio/shelf.c \
	src/studio/shelf.h \
	src/studio/studio.h

PAGE_FILES = \
	src/studio/page/dom.js \
	src/studio/page/edits.js \
	src/studio/page/export.js \
	src/studio/page/gallery.js \
	src/studio/page/grid.js \
	src/studio/page/history.js \
	src/studio/page/icon.svg \
	src/studio/page/index.html \
	src/studio/page/inspector.js \
	src/studio/page/keys.js \
	src/studio/page/layers.js \
	src/studio/page/main.js \
	src/studio/page/overlay.js \
	src/studio/page/palette.js \
	src/studio/page/picture.js \
	src/studio/page/problems.js \
	src/studio/page/rules.js \
	src/studio/page/server.js \
	src/studio/page/session.js \
	src/studio/page/state.js \
	src/studio/page/studio.css \
	src/studio/page/thumbnail.js \
	src/studio/page/tools.js \
	src/studio/page/viewport.js \
	src/studio/page/work.js
EXTRA_DIST += $(PAGE_FILES) src/studio/tsconfig.json
CLEANFILES += src/studio/page_files.c

src/studio/page_files.c: $(PAGE_FILES) scripts/embed
	$(AM_V_GEN)$(MKDIR_P) src/studio && \
		$(srcdir)/scripts/embed $(addprefix $(srcdir)/,$(PAGE_FILES)) >$@.new && mv $@.new $@
