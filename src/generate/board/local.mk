libcore_la_SOURCES += \
	src/generate/board/board.c \
	src/generate/board/board.h \
	src/generate/board/brush.h \
	src/generate/board/domains.c \
	src/generate/board/domains.h \
	src/generate/board/masks.c \
	src/generate/board/masks.h \
	src/generate/board/roles.c \
	src/generate/board/roles.h \
	src/generate/board/sampling.h \
	src/generate/board/stagger.h \
	src/generate/board/ties.c \
	src/generate/board/ties.h
