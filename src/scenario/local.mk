libcore_la_SOURCES += \
	src/scenario/bfs.c \
	src/scenario/bfs.h \
	src/scenario/constraint.c \
	src/scenario/constraint.h \
	src/scenario/decision.c \
	src/scenario/decision.h \
	src/scenario/kinds.h \
	src/scenario/lattice.c \
	src/scenario/lattice.h \
	src/scenario/layout.c \
	src/scenario/layout.h \
	src/scenario/map.h \
	src/scenario/placement.h \
	src/scenario/pose.h \
	src/scenario/rules.h \
	src/scenario/scenario.c \
	src/scenario/scenario.h \
	src/scenario/table.c \
	src/scenario/table.h \
	src/scenario/tiles.h \
	src/scenario/vicinity.c \
	src/scenario/vicinity.h
