libcore_la_SOURCES += \
	src/generate/cost/components.c \
	src/generate/cost/components.h \
	src/generate/cost/draft.c \
	src/generate/cost/draft.h \
	src/generate/cost/field.c \
	src/generate/cost/field.h \
	src/generate/cost/graph.c \
	src/generate/cost/graph.h \
	src/generate/cost/match.c \
	src/generate/cost/misfit.c \
	src/generate/cost/misfit.h \
	src/generate/cost/pattern.c \
	src/generate/cost/proximity.c \
	src/generate/cost/proximity.h \
	src/generate/cost/table.c \
	src/generate/cost/tally.c \
	src/generate/cost/tally.h \
	src/generate/cost/things.c \
	src/generate/cost/things.h \
	src/generate/cost/violations.c \
	src/generate/cost/violations.h
