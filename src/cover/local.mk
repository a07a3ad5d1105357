libcore_la_SOURCES += \
	src/cover/bits.c \
	src/cover/bits.h \
	src/cover/bits_kernels.c \
	src/cover/bits_pack.c \
	src/cover/certificate.c \
	src/cover/certificate.h \
	src/cover/count.c \
	src/cover/driver.c \
	src/cover/driver.h \
	src/cover/engine.h \
	src/cover/links.c \
	src/cover/links.h \
	src/cover/links_build.c \
	src/cover/links_propagate.c \
	src/cover/matrix.c \
	src/cover/matrix.h \
	src/cover/search.h \
	src/cover/state.h \
	src/cover/tuning.h
