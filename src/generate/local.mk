libcore_la_SOURCES += \
	src/generate/generate.c \
	src/generate/generate.h \
	src/generate/repair/repair.c \
	src/generate/repair/repair.h \
	src/generate/repair/revert.c \
	src/generate/repair/revert.h \
	src/generate/repair/tuning.h
