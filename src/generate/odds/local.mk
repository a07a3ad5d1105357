libcore_la_SOURCES += \
	src/generate/odds/balance.c \
	src/generate/odds/balance.h \
	src/generate/odds/gaps.c \
	src/generate/odds/gaps.h \
	src/generate/odds/logarithm.h \
	src/generate/odds/noise.c \
	src/generate/odds/noise.h \
	src/generate/odds/odds.c \
	src/generate/odds/odds.h \
	src/generate/odds/orbits.c \
	src/generate/odds/orbits.h \
	src/generate/odds/terraces.c \
	src/generate/odds/terraces.h \
	src/generate/odds/tuning.h \
	src/generate/odds/wishes.c \
	src/generate/odds/wishes.h
