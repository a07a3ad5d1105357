libcore_la_SOURCES += \
	src/api/call.c \
	src/api/check.c \
	src/api/contents.c \
	src/api/context.c \
	src/api/context.h \
	src/api/count.c \
	src/api/edit.c \
	src/api/layout.c \
	src/api/layout.h \
	src/api/matrix.c \
	src/api/measures.c \
	src/api/pixels.c \
	src/api/places.c \
	src/api/places.h \
	src/api/repair.c \
	src/api/report.c \
	src/api/report.h \
	src/api/scenario.c \
	src/api/scenario.h \
	src/api/search.c \
	src/api/search.h \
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

pkgconfigdir = $(libdir)/pkgconfig
pkgconfig_DATA = inlay.pc
