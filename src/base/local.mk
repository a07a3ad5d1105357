libcore_la_SOURCES += \
	src/base/ascii.h \
	src/base/bitset.h \
	src/base/budget.c \
	src/base/budget.h \
	src/base/memory.c \
	src/base/memory.h \
	src/base/messages.c \
	src/base/messages.h \
	src/base/names.c \
	src/base/names.h \
	src/base/numbers.h \
	src/base/pixel.h \
	src/base/random.h \
	src/base/texts.c \
	src/base/texts.h \
	src/base/threads.c \
	src/base/threads.h \
	src/base/tuning.h \
	src/base/tuples.c \
	src/base/tuples.h \
	src/base/typos.c \
	src/base/typos.h \
	src/base/voxels.h
