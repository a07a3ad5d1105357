libcore_la_SOURCES += \
	src/art/artwork.c \
	src/art/artwork.h \
	src/art/autotile.c \
	src/art/chance.h \
	src/art/easel.c \
	src/art/easel.h \
	src/art/paint.c \
	src/art/things.c \
	src/scenario/art.h
