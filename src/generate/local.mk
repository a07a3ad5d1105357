libcore_la_SOURCES += \
	src/generate/generate.c \
	src/generate/generate.h
