libcore_la_SOURCES += \
	src/generate/quests/chart.c \
	src/generate/quests/chart.h \
	src/generate/quests/course.c \
	src/generate/quests/course.h \
	src/generate/quests/joints.c \
	src/generate/quests/landscape.c \
	src/generate/quests/locks.c \
	src/generate/quests/locks.h \
	src/generate/quests/mission.c \
	src/generate/quests/mission.h \
	src/generate/quests/mover.c \
	src/generate/quests/mover.h \
	src/generate/quests/paving.c \
	src/generate/quests/paving.h \
	src/generate/quests/plays.c \
	src/generate/quests/plays.h \
	src/generate/quests/quest_moves.c \
	src/generate/quests/quests.h \
	src/generate/quests/staging.c \
	src/generate/quests/stunts.c \
	src/generate/quests/travel.c \
	src/generate/quests/travel.h \
	src/generate/quests/tuning.h
