libcore_la_SOURCES += \
	src/cover/stencil/bits.c \
	src/cover/stencil/chain.c \
	src/cover/stencil/chain.h \
	src/cover/stencil/changes.h \
	src/cover/stencil/chunks.c \
	src/cover/stencil/chunks.h \
	src/cover/stencil/colours.c \
	src/cover/stencil/colours.h \
	src/cover/stencil/dense.c \
	src/cover/stencil/driver.h \
	src/cover/stencil/guide.c \
	src/cover/stencil/guide.h \
	src/cover/stencil/links.c \
	src/cover/stencil/memo.c \
	src/cover/stencil/memo.h \
	src/cover/stencil/spans.c \
	src/cover/stencil/stencil.c \
	src/cover/stencil/stencil.h \
	src/cover/stencil/tuning.h
