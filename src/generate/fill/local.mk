libcore_la_SOURCES += \
	src/generate/fill/block.c \
	src/generate/fill/block.h \
	src/generate/fill/calm.c \
	src/generate/fill/calm.h \
	src/generate/fill/fill.c \
	src/generate/fill/fill.h \
	src/generate/fill/filler.h \
	src/generate/fill/frame.c \
	src/generate/fill/frame.h \
	src/generate/fill/pilots.c \
	src/generate/fill/spiral.c \
	src/generate/fill/spiral.h \
	src/generate/fill/spread.c \
	src/generate/fill/spread.h \
	src/generate/fill/stretch.c \
	src/generate/fill/stretch.h \
	src/generate/fill/stubborn.c \
	src/generate/fill/sweep.c \
	src/generate/fill/sweep.h \
	src/generate/fill/tuning.h \
	src/generate/fill/waves.c
