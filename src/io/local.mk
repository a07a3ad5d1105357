libcore_la_SOURCES += \
	src/io/bands.c \
	src/io/bands.h \
	src/io/csv.c \
	src/io/csv.h \
	src/io/file.c \
	src/io/file.h \
	src/io/output.c \
	src/io/output.h \
	src/io/path.c \
	src/io/path.h \
	src/io/png.h \
	src/io/png_load.c \
	src/io/png_save.c \
	src/io/stream.c \
	src/io/stream.h \
	src/io/text.c \
	src/io/text.h \
	src/io/vox.h \
	src/io/vox_load.c \
	src/io/vox_save.c
