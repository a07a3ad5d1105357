libcore_la_SOURCES += \
	src/generate/areas/areas.h \
	src/generate/areas/canvas.c \
	src/generate/areas/census.c \
	src/generate/areas/copies.c \
	src/generate/areas/forms.c \
	src/generate/areas/labels.c \
	src/generate/areas/labels.h \
	src/generate/areas/laying.c \
	src/generate/areas/links.c \
	src/generate/areas/mosaic.c \
	src/generate/areas/moves.c \
	src/generate/areas/plan.c \
	src/generate/areas/plan.h \
	src/generate/areas/recipes.c \
	src/generate/areas/prism.h \
	src/generate/areas/shaper.h \
	src/generate/areas/shapes.c \
	src/generate/areas/trackers.h \
	src/generate/areas/tuning.h \
	src/generate/areas/watch.c
