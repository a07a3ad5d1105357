libcore_la_SOURCES += \
	src/generate/search/anneal.c \
	src/generate/search/anneal.h \
	src/generate/search/columns.c \
	src/generate/search/columns.h \
	src/generate/search/connected_moves.c \
	src/generate/search/construct.c \
	src/generate/search/construct.h \
	src/generate/search/distance_moves.c \
	src/generate/search/edits.c \
	src/generate/search/edits.h \
	src/generate/search/local_moves.c \
	src/generate/search/looks.c \
	src/generate/search/looks.h \
	src/generate/search/mainland.c \
	src/generate/search/moves.h \
	src/generate/search/placing.c \
	src/generate/search/placing.h \
	src/generate/search/polish.c \
	src/generate/search/router.c \
	src/generate/search/router.h \
	src/generate/search/search.h \
	src/generate/search/sites.c \
	src/generate/search/sites.h \
	src/generate/search/walks.c \
	src/generate/search/walks.h \
	src/generate/search/window.c \
	src/generate/search/window.h
