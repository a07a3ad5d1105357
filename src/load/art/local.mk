libcore_la_SOURCES += \
	src/load/art/art.c \
	src/load/art/art.h \
	src/load/art/atlas.c \
	src/load/art/autotile.c \
	src/load/art/layers.c \
	src/load/art/paint.c \
	src/load/art/property.c
