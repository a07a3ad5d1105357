libcore_la_SOURCES += \
	src/formats/ldtk/atlas.c \
	src/formats/ldtk/export.c \
	src/formats/ldtk/export.h \
	src/formats/ldtk/identifiers.c \
	src/formats/ldtk/identifiers.h \
	src/formats/ldtk/import.c \
	src/formats/ldtk/importer.h \
	src/formats/ldtk/ldtk.h \
	src/formats/ldtk/paint.c \
	src/formats/ldtk/project.c \
	src/formats/ldtk/project.h \
	src/formats/ldtk/read.c \
	src/formats/ldtk/sheets.c \
	src/formats/ldtk/sheets.h \
	src/formats/ldtk/write.c
