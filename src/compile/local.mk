libcore_la_SOURCES += \
	src/compile/board.c \
	src/compile/board.h \
	src/compile/builder.c \
	src/compile/builder.h \
	src/compile/compile.c \
	src/compile/compile.h \
	src/compile/connected.c \
	src/compile/distance.c \
	src/compile/edges.c \
	src/compile/export.c \
	src/compile/group.c \
	src/compile/masks.c \
	src/compile/matching.c \
	src/compile/matching.h \
	src/compile/on.c \
	src/compile/patches.c \
	src/compile/pattern.c \
	src/compile/primitives.h \
	src/compile/rows.c \
	src/compile/share.c \
	src/compile/table.c \
	src/compile/vicinity.c \
	src/compile/walker.c \
	src/compile/walker.h
