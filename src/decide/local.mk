libcore_la_SOURCES += \
	src/decide/certify.c \
	src/decide/count.c \
	src/decide/decide.c \
	src/decide/decide.h \
	src/decide/describe.c \
	src/decide/fix/fix.c \
	src/decide/fix/fix.h \
	src/decide/fix/knob.c \
	src/decide/fix/knob.h \
	src/decide/fix/reshape.c \
	src/decide/fix/trial.c \
	src/decide/fix/trial.h \
	src/decide/fix/tuning.h \
	src/decide/shrink.c \
	src/decide/shrink.h \
	src/decide/tuning.h \
	src/decide/turns.c \
	src/decide/turns.h
