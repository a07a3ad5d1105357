libcore_la_SOURCES += \
	src/generate/dual/dual.c \
	src/generate/dual/dual.h \
	src/generate/dual/encoding.c \
	src/generate/dual/frames.c \
	src/generate/dual/redraw.c \
	src/generate/dual/sowing.c \
	src/generate/dual/supports.c \
	src/generate/dual/tuning.h
