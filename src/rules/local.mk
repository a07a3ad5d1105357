# The two files of each kind in src/scenario/kinds.h.
libcore_la_SOURCES += src/rules/area.c src/verify/area.c
libcore_la_SOURCES += src/rules/confine.c src/verify/confine.c
libcore_la_SOURCES += src/rules/connect.c src/verify/connect.c
libcore_la_SOURCES += src/rules/count.c src/verify/count.c
libcore_la_SOURCES += src/rules/fill.c src/verify/fill.c
libcore_la_SOURCES += src/rules/forbid.c src/verify/forbid.c
libcore_la_SOURCES += src/rules/near.c src/verify/near.c
libcore_la_SOURCES += src/rules/path.c src/verify/path.c
libcore_la_SOURCES += src/rules/quest.c src/verify/quest.c
libcore_la_SOURCES += src/rules/sample.c src/verify/sample.c
libcore_la_SOURCES += src/rules/sample/layer.c src/rules/sample/layer.h
libcore_la_SOURCES += src/rules/sample/learning.c src/rules/sample/pictures.c src/rules/sample/sample.h
libcore_la_SOURCES += src/rules/sketch.c src/verify/sketch.c
libcore_la_SOURCES += src/rules/spacing.c src/verify/spacing.c
