libcore_la_SOURCES += \
	src/render/bitmaps.c \
	src/render/bitmaps.h \
	src/render/draw.c \
	src/render/drawing.h \
	src/render/hexagon.c \
	src/render/marks.c \
	src/render/motifs.c \
	src/render/motifs.h \
	src/render/outline.h \
	src/render/overlay.c \
	src/render/overlay.h \
	src/render/painter.c \
	src/render/painter.h \
	src/render/picture.c \
	src/render/picture.h \
	src/render/pixels.h \
	src/render/plan.c \
	src/render/plan.h \
	src/render/relief.c \
	src/render/relief.h \
	src/render/scene.c \
	src/render/scene.h \
	src/render/shapes.c \
	src/render/sheet.c \
	src/render/sheet.h \
	src/render/style.c \
	src/render/style.h
