libcore_la_SOURCES += \
	src/chunk/background.c \
	src/chunk/check.c \
	src/chunk/chunk.c \
	src/chunk/chunk.h \
	src/chunk/climate.c \
	src/chunk/drafting.h \
	src/chunk/endless.c \
	src/chunk/excerpt.c \
	src/chunk/excerpt.h \
	src/chunk/inside.c \
	src/chunk/passes.c \
	src/chunk/range.c \
	src/chunk/seam_counts.c \
	src/chunk/seam_ways.c \
	src/chunk/seams.c \
	src/chunk/terms.c \
	src/chunk/terms.h \
	src/chunk/tract.c \
	src/chunk/tract.h \
	src/chunk/tuning.h \
	src/chunk/ways.c \
	src/chunk/ways.h \
	src/chunk/world.c \
	src/chunk/world.h
