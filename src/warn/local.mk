libcore_la_SOURCES += \
	src/warn/corners.c \
	src/warn/kinds.h \
	src/warn/unusable.c \
	src/warn/walks.c \
	src/warn/warn.c \
	src/warn/warn.h
