libcore_la_SOURCES += \
	src/verify/check.c \
	src/verify/check.h \
	src/verify/edges.c \
	src/verify/nearby.c \
	src/verify/nearby.h \
	src/verify/placements.c \
	src/verify/things.c \
	src/verify/things.h \
	src/verify/verify.c \
	src/verify/verify.h \
	src/verify/walk.c \
	src/verify/walk.h
