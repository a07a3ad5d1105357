libcore_la_SOURCES += \
	src/api/call.c \
	src/api/check.c \
	src/api/contents.c \
	src/api/context.c \
	src/api/context.h \
	src/api/count.c \
	src/api/edit.c \
	src/api/fixes.c \
	src/api/import.c \
	src/api/layout.c \
	src/api/layout.h \
	src/api/matrix.c \
	src/api/measures.c \
	src/api/pixels.c \
	src/api/places.c \
	src/api/places.h \
	src/api/redo.c \
	src/api/repair.c \
	src/api/report.c \
	src/api/report.h \
	src/api/rules.c \
	src/api/scenario.c \
	src/api/scenario.h \
	src/api/search.c \
	src/api/search.h \
	src/api/sheet.c \
	src/api/templates.c \
	src/api/write.c \
	src/api/write.h

TEMPLATE_FLAG = -DTEMPLATE_FOLDER='"$(templatesdir)"'
src/api/templates.lo: AM_CPPFLAGS += $(TEMPLATE_FLAG)
src/api/templates.lo: config.status

# Only what inlay.h declares is exported: all else is compiled with hidden visibility.
include_HEADERS = src/inlay.h
lib_LTLIBRARIES = libinlay.la
libinlay_la_SOURCES =
libinlay_la_LIBADD = libcore.la
libinlay_la_LDFLAGS = -version-info 0:0:0 -no-undefined -export-symbols-regex '^inlay_'

# The same objects, joined into one so that all that is hidden can be made local.
if STATIC_LIBRARY
noinst_DATA = libinlay.a
CLEANFILES += libinlay.a

libinlay.a: libcore.la
	$(AM_V_GEN)$(LD) -r -o libinlay.o --whole-archive .libs/libcore.a
	$(AM_V_at)$(OBJCOPY) --localize-hidden libinlay.o
	$(AM_V_at)rm -f $@ && $(AR) crs $@ libinlay.o && rm libinlay.o

# After Libtool, which has an archive of its own where there is no shared library.
install-exec-hook: libinlay.a
	$(INSTALL_DATA) libinlay.a '$(DESTDIR)$(libdir)'

uninstall-local:
	rm -f '$(DESTDIR)$(libdir)/libinlay.a'
endif

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = inlay.pc
