EXTRA_DIST += \
	examples/c/game.c \
	examples/c/level.c \
	examples/certificate/check-weights.py \
	examples/ci/level.ini \
	examples/ci/shortcut.ini \
	examples/ci/stays-impossible.sh \
	examples/cmake/CMakeLists.txt \
	examples/make/Makefile \
	examples/parallel/batch.sh \
	examples/parallel/count.sh \
	examples/parallel/hamlets.ini \
	examples/parallel/world.sh
